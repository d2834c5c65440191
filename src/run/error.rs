//! Why a run has no outcome.

use std::fmt;
use std::io::{self, ErrorKind};

#[derive(Clone, Debug)]
pub enum Error {
    /// The program cannot be started. The message may have advice.
    Start(String),
    /// Trouble of our own, such as a full disk or too many open files. It says nothing about the program.
    Ours(String),
}

impl Error {
    /// For `map_err`: `Error::cannot("read a file")`.
    pub fn cannot(what: &'static str) -> impl Fn(io::Error) -> Error {
        move |error| Error::Ours(format!("cannot {what}: {error}"))
    }

    /// For a step on the way to a run. It fails the program, unless its cause is a shortage.
    pub fn in_preparing(message: String, cause: &io::Error) -> Error {
        if is_a_shortage(cause) { Error::Ours(message) } else { Error::Start(message) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Start(message) | Error::Ours(message) => f.write_str(message),
        }
    }
}

/// Whether the machine has run out of something, which is no fault of the program.
pub fn is_a_shortage(error: &io::Error) -> bool {
    // Unix's numbers for too many open files, in the system and in this process. They have no `ErrorKind`.
    const ENFILE: i32 = 23;
    const EMFILE: i32 = 24;
    let is_out_of_files = cfg!(unix) && matches!(error.raw_os_error(), Some(ENFILE | EMFILE));
    let shortages = [ErrorKind::WouldBlock, ErrorKind::OutOfMemory, ErrorKind::StorageFull];
    is_out_of_files || shortages.contains(&error.kind())
}
