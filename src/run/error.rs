//! Why a run has no outcome.

use std::{fmt, io};

#[derive(Clone, Debug)]
pub enum Error {
    /// The program cannot be started. The message may have advice.
    Start(String),
    /// The disk of the temporary folder was full before the run began.
    DiskFull,
    /// Other trouble of our own, such as too many open files. It says nothing about the program.
    Ours(String),
}

impl Error {
    /// For `map_err`: `Error::cannot("read a file")`.
    pub fn cannot(what: &'static str) -> impl Fn(io::Error) -> Error {
        move |error| Error::Ours(format!("cannot {what}: {error}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Start(message) | Error::Ours(message) => f.write_str(message),
            Error::DiskFull => f.write_str(
                "the disk of the temporary folder is full; make room, or set TMPDIR to another",
            ),
        }
    }
}
