//! Says why a program could not be started, where the system's own words mislead.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, is_separator};

use crate::base::text::quoted;
use crate::check::problem::NoLaunch;

/// Unix's numbers for too many open files, in the system and in this process.
const OUT_OF_FILES: [i32; 2] = [23, 24];

pub fn failure(name: &str, dir: &Path, error: &io::Error) -> NoLaunch {
    let message = format!("cannot start {}: {error}", quoted(name));
    let is_out_of_files =
        cfg!(unix) && error.raw_os_error().is_some_and(|code| OUT_OF_FILES.contains(&code));
    if is_out_of_files || matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::OutOfMemory) {
        return NoLaunch::Ours(message);
    }
    NoLaunch::CannotStart(match advice(name, dir, error.kind()) {
        Some(advice) => format!("{message}; {advice}"),
        None => message,
    })
}

fn advice(name: &str, dir: &Path, kind: ErrorKind) -> Option<String> {
    if !dir.is_dir() {
        return Some("its folder does not exist".to_owned());
    }
    let path = Some(dir.join(name)).filter(|path| path.is_file())?;
    if !name.contains(is_separator) {
        return Some(format!(
            "for the file in this folder, write {}",
            quoted(&format!("./{name}"))
        ));
    }
    if kind == ErrorKind::PermissionDenied {
        return Some("make it executable, or put its interpreter before it".to_owned());
    }
    let mut start = Vec::new();
    File::open(path).ok()?.take(256).read_to_end(&mut start).ok()?;
    let start = String::from_utf8_lossy(&start);
    let first_line = start.split('\n').next()?;
    Some(match first_line.strip_prefix("#!") {
        Some(line) if line.ends_with('\r') => "its `#!` line ends in CRLF; save it with LF line ends, or put its interpreter before it".to_owned(),
        Some(line) => format!("its `#!` line names {}, which cannot be started", quoted(line.trim())),
        None if start.contains('\0') => return None,
        None => "it does not start with `#!`; add such a line, or put its interpreter before it, as in `python3 main.py`".to_owned(),
    })
}
