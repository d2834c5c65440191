//! Opens inputs as UTF-8, and reports what is wrong with them.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::str::Utf8Chunk;

use annotate_snippets::Level;
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::Error;
use super::terminal::{eprint, with_caret};
use crate::base::text::{counted, visible};
use crate::grades::Student;
use crate::lineup::Case;
use crate::parse::diagnostic::{Diagnostic, Warnings};
use crate::parse::grades::{Chosen, LARGEST_CLASS};
use crate::parse::{grades, lineup};

const MOST_OUTPUT_MEBIBYTES: u64 = 512;
const WORKBOOKS: [&str; 6] = ["xlsx", "xlsm", "xlsb", "xls", "ods", "numbers"];

/// The encoding that `--encoding` names, if any.
type Named = Option<&'static Encoding>;

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// The path as printable text. Bytes that are not UTF-8 are spelt out, so that names stay apart.
pub fn name(path: &Path) -> String {
    let spelt = |it: Utf8Chunk| format!("{}{}", visible(it.valid()), it.invalid().escape_ascii());
    let chunks = path.as_os_str().as_encoded_bytes().utf8_chunks();
    if is_stdin(path) { "<stdin>".to_owned() } else { chunks.map(spelt).collect() }
}

/// The path without its `.` parts.
pub fn tidy(path: &Path) -> PathBuf {
    path.components().filter(|part| *part != Component::CurDir).collect()
}

/// The names in a folder, in order. One that cannot be read has none.
pub fn names(folder: &Path, with_hidden: bool) -> Vec<PathBuf> {
    let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
    let mut names = Vec::from_iter(entries.map(|entry| PathBuf::from(entry.file_name())));
    names.retain(|name| with_hidden || !name.to_string_lossy().starts_with('.'));
    names.sort();
    names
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
pub fn open_text(path: &Path, encoding: Named) -> Result<impl Read + use<>, String> {
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(encoding).bom_override(true).utf8_passthru(encoding.is_none()).strip_bom(true);
    Ok(decoder.build(open(path)?))
}

/// The size of a file, or 0 for a stream.
fn size(path: &Path) -> u64 {
    let file = path.metadata().ok().filter(|file| file.is_file() && !is_stdin(path));
    file.map_or(0, |file| file.len())
}

/// All the bytes of a file that has at most `mebibytes`. A larger file is refused unread.
pub fn read_all(path: &Path, reader: impl Read, mebibytes: u64) -> Result<Vec<u8>, String> {
    let limit = mebibytes << 20;
    if size(path) <= limit {
        let mut bytes = Vec::with_capacity(size(path) as usize);
        reader.take(limit + 1).read_to_end(&mut bytes).map_err(|error| unreadable(path, &error))?;
        if bytes.len() as u64 <= limit {
            return Ok(bytes);
        }
    }
    Err(format!("{} is larger than {mebibytes} MiB", name(path)))
}

/// The OUTPUT of `judge`.
pub fn output(path: &Path, encoding: Named) -> Result<String, String> {
    Ok(decoded(read_all(path, open(path)?, MOST_OUTPUT_MEBIBYTES)?, encoding))
}

/// A program's output as text, with U+FFFD for bytes that are none. A byte-order mark says how to
/// decode it, and stays, since it counts as layout.
pub fn decoded(bytes: Vec<u8>, encoding: Named) -> String {
    let encoding =
        Encoding::for_bom(&bytes).map(|(marked, _)| marked).or(encoding).unwrap_or(UTF_8);
    match encoding.decode_without_bom_handling(&bytes).0 {
        Cow::Owned(text) => text,
        Cow::Borrowed(_) => String::from_utf8(bytes).expect("it was borrowed as text"),
    }
}

/// Parses a file and prints its warnings. The error is a whole message, with a caret.
pub fn parsing<T>(
    path: &Path,
    strict: bool,
    parse: impl FnOnce(&mut Warnings) -> Result<T, Diagnostic>,
) -> Result<T, String> {
    let mut warnings = Warnings { strict, ..Warnings::default() };
    let parsed = parse(&mut warnings);
    warnings.kept.iter().for_each(|kept| eprint(&with_caret(Level::WARNING, kept, &name(path))));
    if warnings.unlisted > 0 {
        let more = counted(warnings.unlisted, "more warning");
        eprint(&format!("warning: {more} like those above\n"));
    }
    parsed.map_err(|error| with_caret(Level::ERROR, &error, &name(path)))
}

pub fn cases(path: &Path, encoding: Named) -> Result<Vec<Case>, Error> {
    let input = open_text(path, encoding)?;
    parsing(path, false, |warnings| lineup::read(input, warnings).collect()).map_err(Error::Message)
}

/// Reads a roster. A file with room for too many students is counted first, in constant memory.
pub fn class(
    path: &Path,
    encoding: Named,
    columns: Option<&Chosen>,
    strict: bool,
) -> Result<Vec<Student>, Error> {
    let extension = path.extension().unwrap_or_default();
    let is_a_workbook = WORKBOOKS.iter().any(|it| extension.eq_ignore_ascii_case(it));
    let help =
        if is_a_workbook { "help: if this file is a workbook, save it as CSV\n" } else { "" };
    let may_be_too_large = size(path) > (LARGEST_CLASS * "A B 1 2 3 4 5\n".len()) as u64;
    let to_count = may_be_too_large.then(|| open_text(path, encoding)).transpose()?;
    let input = open_text(path, encoding)?;
    let class = parsing(path, strict, |warnings| {
        to_count.map_or(Ok(()), |input| grades::count(input, columns))?;
        grades::read(input, columns, warnings)
    });
    let class = class.map_err(|message| Error::Message(message + help))?;
    // An empty roster is plain input, so this is no error even when strict.
    if class.is_empty() {
        eprint(&format!("warning: {} has no students\n", name(path)));
    }
    Ok(class)
}
