//! Opens inputs as UTF-8, and reports what is wrong with them.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufWriter, Read, StdoutLock};
use std::path::Path;

use super::caret;
use crate::Diagnostic;
use crate::base::{diagnostic::Warnings, text::visible};
use crate::grades::Student;
use crate::grades::parse::{self, Chosen, LARGEST_CLASS};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::cli::{Stop, tell};

const MOST_OUTPUT_MEBIBYTES: u64 = 512;
const WORKBOOKS: [&str; 6] = ["xlsx", "xlsm", "xlsb", "xls", "ods", "numbers"];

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

fn unreadable(path: &Path, error: &io::Error) -> String {
    format!("cannot read {}: {error}", name(path))
}

fn open(path: &Path) -> Result<Box<dyn Read>, String> {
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

/// The size of a file, or 0 for a stream.
fn size(path: &Path) -> u64 {
    path.metadata()
        .ok()
        .filter(|file| file.is_file() && !is_stdin(path))
        .map_or(0, |file| file.len())
}

/// All the bytes of a file that has at most `mebibytes`. A larger file is refused unread.
pub fn read_all(path: &Path, reader: impl Read, mebibytes: u64) -> Result<Vec<u8>, String> {
    let (limit, too_large) =
        (mebibytes << 20, || format!("{} is larger than {mebibytes} MiB", name(path)));
    let mut bytes = Vec::with_capacity(
        Some(size(path)).filter(|&size| size <= limit).ok_or_else(too_large)? as usize,
    );
    let count =
        reader.take(limit + 1).read_to_end(&mut bytes).map_err(|error| unreadable(path, &error))?;
    if count as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// The OUTPUT of `judge`.
pub fn output(path: &Path, encoding: Option<&'static Encoding>) -> Result<String, String> {
    Ok(decoded(read_all(path, open(path)?, MOST_OUTPUT_MEBIBYTES)?, encoding))
}

/// A program's output as text, with U+FFFD for bytes that are none. A byte-order mark says how to
/// decode it, and stays, since it counts as layout.
pub fn decoded(bytes: Vec<u8>, encoding: Option<&'static Encoding>) -> String {
    let encoding =
        Encoding::for_bom(&bytes).map(|(marked, _)| marked).or(encoding).unwrap_or(UTF_8);
    match encoding.decode_without_bom_handling(&bytes).0 {
        Cow::Owned(text) => text,
        Cow::Borrowed(_) => String::from_utf8(bytes).expect("it was borrowed as text"),
    }
}

/// Parses a file, prints its warnings, and gives its error a caret.
pub fn parsing<T>(
    path: &Path,
    strict: bool,
    parse: impl FnOnce(&mut Warnings) -> Result<T, Diagnostic>,
) -> Result<T, Stop> {
    let mut warnings = Warnings { strict, ..Warnings::default() };
    let parsed = parse(&mut warnings);
    tell(&caret::warnings(&warnings, &name(path)));
    parsed.map_err(|error| Stop::BadInput(caret::error(&error, &name(path))))
}

/// Reads a roster. A file with room for too many students is counted first, in constant memory.
pub fn class(
    path: &Path,
    encoding: Option<&'static Encoding>,
    columns: Option<&Chosen>,
    strict: bool,
) -> Result<Vec<Student>, Stop> {
    if is_workbook(path)? {
        return Err(
            format!("{} is a workbook, which is not read; save it as CSV", name(path)).into()
        );
    }
    if size(path) > (LARGEST_CLASS * "A B 1 2 3 4 5\n".len()) as u64 {
        let input = open_text(path, encoding)?;
        parsing(path, strict, |_| parse::count(input, columns))?;
    }
    let input = open_text(path, encoding)?;
    let class = parsing(path, strict, |warnings| parse::read(input, columns, warnings))?;
    // An empty roster is plain input, so this is no error even when strict.
    if class.is_empty() {
        tell(&format!("warning: {} has no students\n", name(path)));
    }
    Ok(class)
}

/// By its extension, unless it holds a roster as text: Blackboard gives its tables the name `.xls`.
fn is_workbook(path: &Path) -> Result<bool, String> {
    let is_named_so = path
        .extension()
        .is_some_and(|own| WORKBOOKS.iter().any(|other| own.eq_ignore_ascii_case(other)));
    let mut start = Vec::new();
    if is_named_so {
        open_text(path, None)?
            .take(64)
            .read_to_end(&mut start)
            .map_err(|error| unreadable(path, &error))?;
    }
    let is_binary = start.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    Ok(is_named_so
        && (is_binary || !start.iter().any(|byte| b",;\t".contains(byte) || byte.is_ascii_digit())))
}
