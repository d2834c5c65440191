//! `grades.input`: text to a class. A roster has one reading, or it is refused with the cause.
//!
//! Lines are split into `cells`. At most one line is the `header`, whose `titles` say which `columns` hold
//! the names and the scores, unless the user has `chosen` them. The `rows` below it are students. A file
//! with nothing but `typed` student lines has no other reading, and is answered as it stands.

mod cells;
mod chosen;
mod columns;
mod header;
mod rows;
mod titles;
mod typed;
pub mod write;

use std::io::Read;

use self::cells::{Record, records};
pub use self::chosen::Chosen;
use self::rows::Table;
use super::diagnostic::{Diagnostic, Parsed, Result, Warnings};
use super::lines::Lines;
use crate::base::RuleId::GradesInput;
use crate::spec::grades::model::Student;

/// The most students in a class.
pub const LARGEST_CLASS: usize = 5_000_000;
/// So many rows, in at most so many bytes, are read ahead to see what the columns are.
const ROWS_AHEAD: usize = 1000;
const BYTES_AHEAD: usize = 1 << 20;

/// Reads a roster that is typed, or a table that a spreadsheet or a gradebook has exported.
///
/// Fails at the first place that breaks `grades.input` or `grades.score`, or that could be read in two
/// ways. A title, a header and a row that is no student, such as the class average, each get a warning.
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
) -> Result<Vec<Student>> {
    match open(input, chosen, warnings)? {
        (None, rows) => rows.map(|row| typed::student(row?.line())).collect(),
        (Some(table), rows) => table.class(rows, warnings),
    }
}

/// Refuses a class that is too large by counting its rows, without keeping them.
pub fn count(input: impl Read, chosen: Option<&Chosen>) -> Result<()> {
    open(input, chosen, &mut Warnings::default())?.1.try_for_each(|row| row.map(drop))
}

/// The table, unless the file starts with a student, and the rows below the header.
fn open<R: Read>(
    input: R,
    chosen: Option<&Chosen>,
    warnings: &mut Warnings,
) -> Result<(Option<Table>, impl Iterator<Item = Result<Record>> + use<R>)> {
    let mut rest = records(Lines::new(input, GradesInput));
    let (mut ahead, mut bytes) = (Vec::new(), 0);
    while ahead.len() < ROWS_AHEAD && bytes < BYTES_AHEAD {
        let Some(row) = rest.next().transpose()? else { break };
        bytes += row.text.len();
        ahead.push(row);
    }
    let (titles, header) = header::find(&ahead, chosen)?;
    let rows = ahead.split_off(titles + usize::from(header.is_some()));
    let titles = &ahead[..titles];
    for title in titles {
        warnings.add(title.refusal("this line is ignored as a title", "a student"))?;
    }
    let new = |(header, separator)| Table::new(header, separator, &rows, titles, chosen);
    let table = match (header, rows.first()) {
        (Some(header), _) => {
            let table = new(header::fitted(header, &rows))?;
            warnings.add(table.how()).map(|()| Some(table))?
        }
        // Without a header the columns have no titles, but they are held to the same checks.
        (None, Some(row)) if chosen.is_some() || !titles.is_empty() => {
            Some(new(header::untitled(row, chosen.is_some())?)?)
        }
        _ => None,
    };
    let too_many =
        |row: Record| row.refusal("the class is too large", "at most 5,000,000 students");
    let counted = move |(row, nth): (Result<Record>, _)| {
        if nth > LARGEST_CLASS { Err(too_many(row?)) } else { row }
    };
    Ok((table, rows.into_iter().map(Ok).chain(rest).zip(1..).map(counted)))
}
