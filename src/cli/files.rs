//! Opens inputs as UTF-8, and reports what is wrong with them.

use std::fs::File;
use std::io::{self, BufWriter, Read, StdoutLock};
use std::path::Path;

use super::caret;
use crate::Diagnostic;
use crate::base::{diagnostic::Warnings, text::visible};
use crate::grades::Student;
use crate::grades::parse::{self, LARGEST_CLASS};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::cli::{Stop, tell};

pub fn stdout() -> BufWriter<StdoutLock<'static>> {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// The path as messages show it.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".to_owned() } else { visible(&path.to_string_lossy()) }
}

pub fn unreadable(path: &Path, error: &io::Error) -> String {
    format!("cannot read {}: {error}", name(path))
}

pub fn open(path: &Path) -> Result<Box<dyn Read>, String> {
    if is_stdin(path) {
        return Ok(Box::new(io::stdin().lock()));
    }
    Ok(Box::new(File::open(path).map_err(|error| unreadable(path, &error))?))
}

/// A byte-order mark, or else `encoding`, says how to decode. UTF-8 passes as it is.
pub fn open_text(
    path: &Path,
    encoding: Option<&'static Encoding>,
) -> Result<impl Read + use<>, String> {
    let mut decoder = DecodeReaderBytesBuilder::new();
    Ok(decoder
        .encoding(encoding)
        .bom_override(true)
        .utf8_passthru(encoding.is_none())
        .strip_bom(true)
        .build(open(path)?))
}

/// All the bytes of a file that has at most `mebibytes`.
pub fn read_all(path: &Path, reader: impl Read, mebibytes: u64) -> Result<Vec<u8>, String> {
    let (mut bytes, limit) = (Vec::new(), mebibytes << 20);
    let count =
        reader.take(limit + 1).read_to_end(&mut bytes).map_err(|error| unreadable(path, &error))?;
    if count as u64 > limit {
        return Err(format!("{} is larger than {mebibytes} MiB", name(path)));
    }
    Ok(bytes)
}

/// Parses a file, prints its warnings, and gives its error a caret.
pub fn parsing<T>(
    path: &Path,
    strict: bool,
    parse: impl FnOnce(&mut Warnings) -> Result<T, Diagnostic>,
) -> Result<T, Stop> {
    let mut warnings = Warnings::new(strict);
    let parsed = parse(&mut warnings);
    tell(&warnings.render(&name(path)));
    parsed.map_err(|error| Stop::BadInput(caret::error(&error, &name(path))))
}

/// Reads a roster. A file with room for too many students is counted first, in constant memory.
pub fn class(
    path: &Path,
    encoding: Option<&'static Encoding>,
    strict: bool,
) -> Result<Vec<Student>, Stop> {
    let room = (LARGEST_CLASS * "A B 1 2 3 4 5\n".len()) as u64;
    if !is_stdin(path) && path.metadata().is_ok_and(|file| file.is_file() && file.len() > room) {
        let input = open_text(path, encoding)?;
        parsing(path, strict, |_| parse::count(input))?;
    }
    let input = open_text(path, encoding)?;
    parsing(path, strict, |warnings| parse::read(input, warnings))
}
