//! Says why a program could not be started, with advice where the system's own words mislead.
//!
//! A script whose `#!` line names a missing interpreter gets "No such file or directory", although the
//! script is there.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, is_separator};

use super::error::{Error, is_a_shortage};
use crate::base::text::quoted;

/// `name` is the first word of the command, which was to start in `folder`.
pub fn start_failure(name: &str, folder: &Path, error: &io::Error) -> Error {
    let message = format!("cannot start {}: {error}", quoted(name));
    if is_a_shortage(error) {
        return Error::Ours(message);
    }
    match advice(name, folder, error) {
        Some(advice) => Error::Start(format!("{message}; {advice}")),
        None => Error::Start(message),
    }
}

/// For a script that begins `#!/usr/bin/env python3` and CRLF. The system does start `env`, which looks for
/// "python3" with a CR at its end, and ends with the status for a command that was not found.
pub fn failure_of_env(name: &str, folder: &Path) -> Option<Error> {
    let path = folder.join(name);
    if !name.contains(is_separator) || !path.is_file() {
        return None;
    }
    let line = first_line(&path)?;
    if !line.starts_with("#!") || !line.ends_with('\r') {
        return None;
    }
    let advice = or_name_the_interpreter(ENDS_IN_CRLF);
    Some(Error::Start(format!("cannot start {}: {advice}", quoted(name))))
}

fn advice(name: &str, folder: &Path, error: &io::Error) -> Option<String> {
    if !folder.is_dir() {
        return Some("its folder does not exist".to_owned());
    }
    let path = folder.join(name);
    if !path.is_file() {
        return None;
    }
    if !name.contains(is_separator) {
        let with_a_folder = quoted(&format!("./{name}"));
        return Some(format!("for the file in this folder, write {with_a_folder}"));
    }
    if error.kind() == ErrorKind::PermissionDenied {
        return Some(or_name_the_interpreter("make it executable"));
    }

    let line = first_line(&path)?;
    Some(or_name_the_interpreter(&match line.strip_prefix("#!") {
        Some(command) if command.ends_with('\r') => ENDS_IN_CRLF.to_owned(),
        Some(command) => format!("its `#!` line names {}; mend that", quoted(command.trim())),
        None => "it does not start with `#!`; add such a line".to_owned(),
    }))
}

const ENDS_IN_CRLF: &str = "its `#!` line ends in CRLF; save it with LF";

fn or_name_the_interpreter(remedy: &str) -> String {
    format!("{remedy}, or put its interpreter before it, as in `python3 main.py`")
}

/// The first line of a script, without its LF. `None` for a binary.
fn first_line(path: &Path) -> Option<String> {
    // Linux reads no more than this of a `#!` line.
    const LONGEST_LINE: u64 = 256;
    let mut start = Vec::new();
    File::open(path).ok()?.take(LONGEST_LINE).read_to_end(&mut start).ok()?;
    if start.contains(&0) {
        return None;
    }
    String::from_utf8_lossy(&start).split('\n').next().map(str::to_owned)
}
