//! `grades.input`: text to a class.
//!
//! There are two grammars. A *typed* roster has a student to a line (`typed`). A
//! *table* has a header, whose `titles` say which `columns` to read (`table`, over `cells`). Either
//! may stand below a few lines of `heading`.

mod cells;
mod columns;
mod heading;
mod table;
mod titles;
mod typed;
pub mod write;

use std::io::Read;

pub use self::columns::Chosen;
use self::heading::{Start, find_start};
use self::typed::is_empty;
use crate::base::Invalid;
use crate::base::RuleId::GradesInput;
use crate::parse::diagnostic::{Diagnostic, Line, Parsed, Warnings};
use crate::parse::lines::Lines;
use crate::spec::grades::model::Student;

/// The most students in a class.
pub const LARGEST_CLASS: usize = 5_000_000;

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
    let mut class = Vec::new();
    each_student(input, chosen, warnings, |student| student().map(|student| class.push(student)))?;
    Ok(class)
}

/// Refuses a class that is too large by counting its rows, without keeping them.
pub fn count(input: impl Read, chosen: Option<&Chosen>) -> Result<(), Diagnostic> {
    each_student(input, chosen, &mut Warnings::default(), |_| Ok(()))
}

/// Hands on, for each row that must be a student, the function that reads it.
fn each_student(
    input: impl Read,
    chosen: Option<&Chosen>,
    warnings: &mut Warnings,
    mut take: impl FnMut(&dyn Fn() -> Result<Student, Diagnostic>) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    let mut lines = Lines::new(input, GradesInput);
    let mut students = 0;
    let mut count_one = |line: Line| {
        students += 1;
        let expected = "at most 5,000,000 students";
        let refusal = || line.all(Invalid::new(GradesInput, "the class is too large", expected));
        if students > LARGEST_CLASS { Err(refusal()) } else { Ok(()) }
    };
    match find_start(&mut lines, chosen, warnings)? {
        Start::Nothing => {}
        Start::Typed(number, text) => {
            let mut next = Some(Line { number, text: &text });
            while let Some(line) = next {
                if !is_empty(line) {
                    count_one(line)?;
                    take(&|| typed::student(line))?;
                }
                next = lines.next()?;
            }
        }
        Start::Table(mut table, mut first_row) => {
            while let Some(row) =
                first_row.take().map_or_else(|| table.next_row(&mut lines), |row| Ok(Some(row)))?
            {
                if table.is_student(&row, warnings)? {
                    count_one(row.line())?;
                    take(&|| table.student(&row))?;
                }
            }
        }
    }
    Ok(())
}
