//! Why a command ends without its result.

use std::io;

use crate::base::setting::named;
use crate::run;

pub enum Error {
    /// Bad usage, bad input or trouble of our own, as the whole text for standard error.
    Message(String),
    /// In a list, this fails only that one program.
    NotRun(NotRun),
    /// Whatever read our output has stopped reading, as `head` does.
    ClosedPipe,
}

/// Why a program could not be checked.
#[derive(serde::Serialize)]
pub struct NotRun {
    pub stage: Stage,
    pub message: String,
    /// The end of what the build printed.
    pub output: String,
}

named! {
    /// How far a program got.
    pub enum Stage {
        /// The student's folder has none.
        Missing = "missing",
        /// Its build failed.
        Build = "build",
        /// It could not be copied, or not be started.
        Start = "start",
    }
}

impl Error {
    pub fn not_run(stage: Stage, message: String) -> Error {
        Error::NotRun(NotRun { stage, message, output: String::new() })
    }
}

impl From<String> for Error {
    fn from(reason: String) -> Error {
        Error::Message(format!("error: {reason}\n"))
    }
}

impl From<run::Error> for Error {
    fn from(error: run::Error) -> Error {
        match error {
            run::Error::Start(message) => Error::not_run(Stage::Start, message),
            run::Error::Ours(message) => message.into(),
        }
    }
}

/// A bare error of this type comes from writing to standard output.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        if error.kind() == io::ErrorKind::BrokenPipe {
            return Error::ClosedPipe;
        }
        format!("cannot write the output: {error}").into()
    }
}
