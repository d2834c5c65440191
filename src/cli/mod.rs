//! The `roster-spec` command. Only `main` is exported, and it is no part of the API.
//!
//! `args` reads the command line. `answer` has the commands that answer a problem, and `conformance` those that
//! serve other implementations. The largest of those is `check`, whose first comment names its parts.

mod advice;
mod answer;
mod args;
mod check;
mod checker;
mod conformance;
mod error;
mod explain;
mod files;
mod formats;
mod interrupt;
mod load;
mod mark;
mod prepare;
mod program;
mod replay;
mod reports;
mod schedule;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

use self::args::Command;
use self::error::Error;
use self::terminal::eprint;
use crate::check::terms::Verdict;

const DOES_NOT_CONFORM: u8 = 1;
/// For bad usage, bad input, and trouble of our own.
const NO_RESULT: u8 = 2;

/// Runs the command that the arguments name.
pub fn main() -> ExitCode {
    let result = run(Command::parse());
    crate::run::halt_if_interrupted();
    let message = match result {
        Ok(Verdict::Pass) | Err(Error::ClosedPipe) => return ExitCode::SUCCESS,
        Ok(Verdict::Fail) => return ExitCode::from(DOES_NOT_CONFORM),
        Err(Error::NotRun(why)) => format!("error: {}\n", why.message),
        Err(Error::Message(message)) => message,
    };
    eprint(&message);
    ExitCode::from(NO_RESULT)
}

/// A command that judges nothing passes.
fn run(command: Command) -> Result<Verdict, Error> {
    match command {
        Command::Lineup { source, format } => answer::lineup(&source, format)?,
        Command::Grades { source, columns, policy, format } => {
            answer::grades(&source, columns.as_ref(), &policy.policy(), format)?;
        }
        Command::Rules { id, format } => answer::rules(id, format)?,
        Command::Conformance(command) => return conformance::run(&command),
    }
    Ok(Verdict::Pass)
}
