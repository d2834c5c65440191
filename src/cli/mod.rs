//! The `roster-spec` command: arguments, files and exit codes.

mod answer;
mod args;
mod caret;
mod files;
mod list;
mod report;
mod run;
mod save;
mod task;
mod validate;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use args::{Cli, Command};

/// Why a command ends without its result.
enum Stop {
    /// Bad usage, or a file or program that cannot be used.
    Refused(String),
    /// Bad input, as a whole message with its caret.
    BadInput(String),
    Output(io::Error),
    Interrupted,
}

impl From<String> for Stop {
    fn from(reason: String) -> Stop {
        Stop::Refused(reason)
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Stop {
        Stop::Output(error)
    }
}

/// Runs the command that the arguments name.
pub fn main() -> ExitCode {
    let message = match run(Cli::parse().command) {
        Ok(true) => return ExitCode::SUCCESS,
        Ok(false) => return ExitCode::from(1),
        Err(Stop::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Stop::Interrupted) => return ExitCode::from(130),
        Err(Stop::Output(error)) => format!("error: cannot write the output: {error}\n"),
        Err(Stop::Refused(reason)) => format!("error: {reason}\n"),
        Err(Stop::BadInput(message)) => message,
    };
    tell(&message);
    ExitCode::from(2)
}

/// False if an implementation does not conform.
fn run(command: Command) -> Result<bool, Stop> {
    match command {
        Command::Lineup { source, format } => answer::lineup(&source, format)?,
        Command::Grades { source, policy, format } => {
            answer::grades(&source, &policy.policy(), format)?
        }
        Command::Rules { id, format } => answer::rules(id, format)?,
        Command::Generate { task, cases, seed } => validate::generate(&task.task()?, cases, seed)?,
        Command::Export { task, dir } => validate::export(&task.task()?, &dir)?,
        Command::Judge(args) => return validate::judge(&args),
        Command::Check(args) => return validate::check(&args),
    }
    Ok(true)
}

/// Writes to standard error, in colour if that is a terminal. There is nowhere to report a failure.
fn tell(message: &str) {
    let _ = anstream::stderr().write_all(message.as_bytes());
}
