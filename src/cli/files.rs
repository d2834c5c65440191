//! Opens inputs as UTF-8, and reports what is wrong with them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use annotate_snippets::Level;
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::Error;
use super::terminal::{eprint, warn, with_caret};
use crate::base::decode::decoded;
use crate::base::invalid::Remedy;
use crate::base::text::counted;
use crate::class::paths::printable;
use crate::grades::Student;
use crate::lineup::Case;
use crate::parse::diagnostic::{Diagnostic, Warnings};
use crate::parse::grades::{Chosen, LARGEST_CLASS};
use crate::parse::{grades, lineup};

const MOST_OUTPUT_MEBIBYTES: u64 = 512;
/// The extensions of files that a spreadsheet saves in a format of its own.
const WORKBOOKS: [&str; 6] = ["xlsx", "xlsm", "xlsb", "xls", "ods", "numbers"];

/// The encoding that `--encoding` names, if any.
type Named = Option<&'static Encoding>;

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call the input at this path.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".to_owned() } else { printable(path) }
}

fn unreadable(path: &Path, error: &io::Error) -> String {
    format!("cannot read {}: {error}", name(path))
}

fn open(path: &Path) -> Result<Box<dyn Read>, String> {
    if is_stdin(path) {
        return Ok(Box::new(io::stdin().lock()));
    }
    let file = File::open(path).map_err(|error| unreadable(path, &error))?;
    Ok(Box::new(file))
}

/// A byte-order mark, or else `encoding`, says how to decode. UTF-8 passes as it is.
pub fn open_text(path: &Path, encoding: Named) -> Result<impl Read + use<>, String> {
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(encoding).bom_override(true).utf8_passthru(encoding.is_none()).strip_bom(true);
    Ok(decoder.build(open(path)?))
}

/// The size of a file, or 0 for a stream.
fn size(path: &Path) -> u64 {
    match path.metadata() {
        Ok(file) if file.is_file() && !is_stdin(path) => file.len(),
        _ => 0,
    }
}

/// All the bytes of a file that has at most `mebibytes`. A larger file is refused unread.
pub fn read_all(path: &Path, reader: impl Read, mebibytes: u64) -> Result<Vec<u8>, String> {
    let limit = mebibytes << 20;
    let too_large = format!("{} is larger than {mebibytes} MiB", name(path));
    let size = size(path);
    if size > limit {
        return Err(too_large);
    }

    // A stream has no size, so it is read to one byte past the limit.
    let mut bytes = Vec::with_capacity(usize::try_from(size).unwrap_or(0));
    let read = reader.take(limit + 1).read_to_end(&mut bytes);
    let length = read.map_err(|error| unreadable(path, &error))?;
    if length as u64 > limit {
        return Err(too_large);
    }
    Ok(bytes)
}

/// The OUTPUT of `judge`.
pub fn output(path: &Path, encoding: Named) -> Result<String, String> {
    let bytes = read_all(path, open(path)?, MOST_OUTPUT_MEBIBYTES)?;
    Ok(decoded(bytes, encoding))
}

/// Prints the warnings on a file that has been parsed, and turns its error into a whole message.
pub fn report<T>(
    path: &Path,
    warnings: &Warnings,
    parsed: Result<T, Diagnostic>,
) -> Result<T, String> {
    for warning in &warnings.kept {
        let level = if warning.is_a_note() { Level::NOTE } else { Level::WARNING };
        eprint(&message(level, warning, path));
    }
    if warnings.unlisted > 0 {
        let more = counted(warnings.unlisted, "more warning");
        warn(&format!("{more} like those above"));
    }
    parsed.map_err(|error| message(Level::ERROR, &error, path))
}

/// The library advises no flag, so the line of help is added here.
fn message(level: Level, diagnostic: &Diagnostic, path: &Path) -> String {
    let help = match diagnostic.0.cause.remedy {
        Some(Remedy::NameEncoding) => {
            "help: name the file's encoding with --encoding, such as windows-1252\n"
        }
        Some(Remedy::ChooseColumns) => {
            "help: to choose the columns of a table, give --columns: the names, then five scores\n"
        }
        Some(Remedy::ConfirmColumns) => {
            "help: if the table is right as it stands, confirm it with --columns: the names, then five scores\n"
        }
        None => "",
    };
    with_caret(level, diagnostic, &name(path)) + help
}

/// Reads all the cases of a lineup input.
pub fn cases(path: &Path, encoding: Named) -> Result<Vec<Case>, Error> {
    let mut warnings = Warnings::default();
    let parsed = lineup::read(open_text(path, encoding)?, &mut warnings).collect();
    report(path, &warnings, parsed).map_err(Error::Message)
}

/// Reads a roster. A file with room for too many students is counted first, in constant memory.
pub fn roster(
    path: &Path,
    encoding: Named,
    columns: Option<&Chosen>,
    mut warnings: Warnings,
) -> Result<Vec<Student>, Error> {
    const SHORTEST_LINE: &str = "A B 1 2 3 4 5\n";
    if size(path) > (LARGEST_CLASS * SHORTEST_LINE.len()) as u64 {
        let counted = grades::check_size(open_text(path, encoding)?, columns);
        report_on_roster(path, &warnings, counted)?;
    }

    let parsed = grades::read(open_text(path, encoding)?, columns, &mut warnings);
    let class = report_on_roster(path, &warnings, parsed)?;
    // An empty roster is plain input, so this is no error even when strict.
    if class.is_empty() {
        warn(&format!("{} has no students", name(path)));
    }
    Ok(class)
}

/// As [`report`]. Some gradebooks save plain text as `.xls`, so the extension counts only after an error.
fn report_on_roster<T>(
    path: &Path,
    warnings: &Warnings,
    parsed: Result<T, Diagnostic>,
) -> Result<T, Error> {
    report(path, warnings, parsed).map_err(|mut message| {
        if is_named_like_a_workbook(path) {
            message.push_str("help: if this file is a workbook, save it as CSV\n");
        }
        Error::Message(message)
    })
}

fn is_named_like_a_workbook(path: &Path) -> bool {
    let Some(extension) = path.extension() else { return false };
    WORKBOOKS.iter().any(|workbook| extension.eq_ignore_ascii_case(workbook))
}
