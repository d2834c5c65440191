//! The `roster-spec` command. Only `main` is exported, and it is no part of the API.

mod advice;
mod answer;
mod args;
mod caret;
mod files;
mod list;
mod replay;
mod report;
mod run;
mod save;
mod task;
mod validate;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use self::args::{Cli, Command, ProblemName};
use crate::check::grades::Grades;
use crate::check::lineup::Lineup;
use crate::check::problem::NoLaunch;

/// Why a command ends without its result.
enum Stop {
    /// Bad usage, or a file or program that cannot be used.
    Refused(String),
    /// Bad input, as a whole message with its caret.
    BadInput(String),
    Output(io::Error),
}

impl From<String> for Stop {
    fn from(reason: String) -> Stop {
        Stop::Refused(reason)
    }
}

impl From<NoLaunch> for Stop {
    fn from((NoLaunch::CannotStart(reason) | NoLaunch::Ours(reason)): NoLaunch) -> Stop {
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
        _ if run::signals::is_interrupted() => return ExitCode::from(130),
        Ok(true) => return ExitCode::SUCCESS,
        Ok(false) => return ExitCode::from(1),
        Err(Stop::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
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
        Command::Lineup { source, format } => answer::lineup::print(&source, format)?,
        Command::Grades { source, columns, policy, format } => {
            answer::grades::print(&source, columns.columns.as_ref(), &policy.policy(), format)?
        }
        Command::Rules { id, format } => answer::rules(id, format)?,
        Command::Validate(command) => {
            let (problem, policy, dialect) = command.terms();
            return match (problem, command.grades_flags().first()) {
                (ProblemName::Grades, _) => {
                    validate::run(&Grades::new(policy.policy(), dialect), &command)
                }
                (ProblemName::Lineup, None) => validate::run(&Lineup, &command),
                (ProblemName::Lineup, Some(flag)) => {
                    Err(format!("{flag} is for grades, not for lineup").into())
                }
            };
        }
    }
    Ok(true)
}

/// Writes to standard error, in colour if that is a terminal. There is nowhere to report a failure.
fn tell(message: &str) {
    let _ = anstream::stderr().write_all(message.as_bytes());
}
