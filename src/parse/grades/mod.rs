//! `grades.input`: text to a class. A roster has one reading, or it is refused with the cause.
//!
//! A file that starts with `Al Ash 90 80 70 60 50` has nothing but `typed` lines, each of them a student. One
//! that starts with a caption such as `Biology`, or with `ID,Student,Q1,Q2,Q3,Q4,Q5`, is a table. It takes
//! these steps:
//!
//! 1. `top` finds the `captions` and the `header`, which decides the separator.
//! 2. `records` groups the lines below it, and `cells` splits them. `fit` lines the header up with them.
//! 3. `table` looks at the first rows as `columns`. Their `titles` say which hold the `names` and the
//!    `scores`, unless the user has `chosen` them.
//! 4. `rows` reads each row as a student, unless it has one of the `labels`. Last, it looks for `suspects`.

mod captions;
mod cells;
mod chosen;
mod columns;
mod fit;
mod header;
mod labels;
mod marks;
mod maxima;
mod names;
mod phrase;
mod records;
mod results;
mod rows;
mod scores;
mod shifts;
mod stated;
mod summary;
mod suspects;
mod table;
mod titles;
mod top;
mod typed;
mod typed_header;
mod words;
pub mod write;

use std::io::Read;

use self::cells::Record;
pub use self::chosen::Chosen;
use self::records::{Records, read_ahead};
use self::table::Table;
use self::top::Top;
use super::diagnostic::{Diagnostic, Parsed, Result, Warnings};
use crate::spec::grades::model::Student;

/// The most students in a class.
pub const LARGEST_CLASS: usize = 5_000_000;

/// Reads a roster that is typed, or a table that a spreadsheet or a gradebook has exported.
///
/// A caption and a row that is no student, such as the class average, each get a warning. So does a header, to
/// say which columns were read.
///
/// # Errors
///
/// Fails at the first place that breaks `grades.input` or `grades.score`, or that could be read in two ways.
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
    let (top, mut records) = open(input, chosen)?;
    if top.captions.is_empty() && top.header.is_none() && chosen.is_none() {
        return records.map(|record| typed::student(record?.line())).collect();
    }

    for caption in &top.captions {
        warnings.add(caption.complaint("this line is ignored as a caption", "a student"))?;
    }
    let first = read_ahead(&mut records)?;
    let has_a_header = top.header.is_some();
    let layout = match (top.header, first.first()) {
        (Some(header), _) => fit::fitted(header, &first, top.separator),
        (None, Some(first_row)) => {
            // With neither a header nor a choice of columns, the rows can only be typed lines.
            if chosen.is_none() {
                typed::require_a_student(first_row.line())?;
            }
            fit::untitled(first_row, top.separator)
        }
        (None, None) => return Ok(Vec::new()),
    };

    let table = Table::new(&top.captions, layout, &first, chosen)?;
    if has_a_header && let Some(note) = table.note(chosen) {
        warnings.add(note)?;
    }
    rows::class(&table, first.into_iter().map(Ok).chain(records), warnings)
}

/// Refuses a class that is too large by counting its rows, without keeping them.
pub fn check_size(input: impl Read, chosen: Option<&Chosen>) -> Result<()> {
    let (_, records) = open(input, chosen)?;
    for record in records {
        record?;
    }
    Ok(())
}

/// The top of the file, and the records below it.
fn open<R: Read>(
    input: R,
    chosen: Option<&Chosen>,
) -> Result<(Top, impl Iterator<Item = Result<Record>> + use<R>)> {
    let mut lines = records::lines(input);
    let first_lines = read_ahead(&mut lines)?;
    let top = Top::find(&first_lines, chosen)?;

    let below = first_lines.into_iter().skip(top.lines()).map(Ok).chain(lines);
    let records = Records::new(below, top.separator).enumerate();
    Ok((top, records.map(|(earlier, record)| within_the_limit(record?, earlier))))
}

fn within_the_limit(record: Record, earlier_records: usize) -> Result<Record> {
    if earlier_records >= LARGEST_CLASS {
        return Err(record.complaint("the class is too large", "at most 5,000,000 students"));
    }
    Ok(record)
}
