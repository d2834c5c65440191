//! `grades.input`: text to a class.
//!
//! There are two grammars. A `typed` roster has a student to a line. A `table` has a header, whose
//! `titles` and `cells` say which `columns` to read. Either may stand below a `heading`.

mod cells;
mod columns;
mod heading;
mod table;
mod titles;
mod typed;
pub mod write;

use std::io::Read;

use self::cells::{Record, records};
pub use self::columns::Chosen;
use self::table::Table;
use super::diagnostic::{Diagnostic, Parsed, Warnings};
use super::lines::Lines;
use crate::base::RuleId::GradesInput;
use crate::spec::grades::model::Student;

/// The most students in a class.
pub const LARGEST_CLASS: usize = 5_000_000;
/// So many lines, in at most so many bytes, are read ahead to see what the columns are.
const LINES_AHEAD: usize = 1000;
const BYTES_AHEAD: usize = 1 << 20;

/// Reads a roster that is typed, or a table that a spreadsheet or a gradebook has exported.
///
/// Fails at the first place that breaks `grades.input` or `grades.score`. A title, a header and a
/// row that is no student, such as the class average, each get a warning.
pub fn parse(input: &str) -> Result<Parsed<Vec<Student>>, Diagnostic> {
    let mut warnings = Warnings::default();
    let value = read(input.as_bytes(), None, &mut warnings)?;
    Ok(Parsed { value, warnings: warnings.kept })
}

/// As [`parse`], from a stream of UTF-8. With `chosen`, it is a table with those columns.
pub fn read(
    input: impl Read,
    chosen: Option<&Chosen>,
    warnings: &mut Warnings,
) -> Result<Vec<Student>, Diagnostic> {
    match open(input, chosen, warnings)? {
        (None, rows) => rows.map(|row| typed::student(row?.line())).collect(),
        (Some(table), rows) => table.class(rows, warnings),
    }
}

/// Refuses a class that is too large by counting its rows, without keeping them.
pub fn count(input: impl Read, chosen: Option<&Chosen>) -> Result<(), Diagnostic> {
    open(input, chosen, &mut Warnings::default())?.1.try_for_each(|row| row.map(drop))
}

/// The table, if it is one, and the rows below the heading.
fn open<R: Read>(
    input: R,
    chosen: Option<&Chosen>,
    warnings: &mut Warnings,
) -> Result<(Option<Table>, impl Iterator<Item = cells::Read> + use<R>), Diagnostic> {
    let mut lines = Lines::new(input, GradesInput);
    let mut lines =
        std::iter::from_fn(move || lines.next().map(|it| it.map(Record::new)).transpose()).fuse();
    let mut ahead = Vec::new();
    let mut bytes = 0;
    while ahead.len() < LINES_AHEAD
        && bytes < BYTES_AHEAD
        && let Some(line) = lines.next()
    {
        bytes += line.as_ref().map_or(BYTES_AHEAD, |line| line.text.len());
        ahead.push(line);
    }
    let mut ahead = ahead.into_iter();
    let table = heading::pass(&mut ahead, chosen, warnings)?;
    let counted = table.clone();
    let mut students = 0;
    let rows = records(ahead.chain(lines), table.as_ref().map(|table| table.splitter.clone()));
    let rows = rows.map(move |row| {
        let row = row?;
        students += usize::from(counted.as_ref().is_none_or(|table| table.label(&row).is_none()));
        if students > LARGEST_CLASS {
            return Err(row.refusal("the class is too large", "at most 5,000,000 students"));
        }
        Ok(row)
    });
    Ok((table, rows))
}
