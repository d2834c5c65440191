//! Why a command ends without its result.

use std::io;

use crate::run;

#[derive(Clone)]
pub enum Error {
    /// Bad usage, bad input or trouble of our own, as the whole text for standard error.
    Message(String),
    /// In a list, this fails only that one program.
    NotRun(NotRun),
    /// Whatever read our output has stopped reading, as `head` does.
    ClosedPipe,
}

/// Why a program could not be checked.
#[derive(Clone, serde::Serialize)]
pub struct NotRun {
    /// `missing`, `build` or `start`.
    pub stage: &'static str,
    pub message: String,
    /// The end of what the build printed.
    pub output: String,
}

pub fn not_run(stage: &'static str, message: String) -> Error {
    Error::NotRun(NotRun { stage, message, output: String::new() })
}

/// For the checker's own trouble, such as a full disk. It says nothing about the program.
pub fn internal(what: &'static str) -> impl Fn(io::Error) -> Error {
    move |error| format!("cannot {what}: {error}").into()
}

impl From<String> for Error {
    fn from(reason: String) -> Error {
        Error::Message(format!("error: {reason}\n"))
    }
}

impl From<run::Error> for Error {
    fn from(error: run::Error) -> Error {
        match error {
            run::Error::Start(message) => not_run("start", message),
            run::Error::DiskFull | run::Error::Ours(_) => error.to_string().into(),
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        let is_closed = error.kind() == io::ErrorKind::BrokenPipe;
        if is_closed { Error::ClosedPipe } else { internal("write the output")(error) }
    }
}
