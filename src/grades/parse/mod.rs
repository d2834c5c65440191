//! `grades.input`: text to a class.

mod heading;
mod typed;
mod words;

use std::io::Read;

use self::heading::{Shape, shape};
use self::typed::student;
use self::words::words;
use crate::RuleId::GradesInput;
use crate::base::diagnostic::Warnings;
use crate::base::lines::{Line, Lines};
use crate::grades::model::Student;
use crate::{Diagnostic, Invalid, Parsed};

/// The most students in a class.
pub const LARGEST_CLASS: usize = 5_000_000;
const MOST_HEADINGS: usize = 20;

/// Reads a roster, typed or exported from a spreadsheet.
///
/// Fails at the first place that breaks `grades.input` or `grades.score`. A title or a header
/// above the first student is passed over, with a warning.
pub fn parse(input: &str) -> Result<Parsed<Vec<Student>>, Diagnostic> {
    let mut warnings = Warnings::default();
    let value = read(input.as_bytes(), &mut warnings)?;
    Ok(Parsed { value, warnings: warnings.kept })
}

/// As [`parse`], from a stream of UTF-8.
pub fn read(input: impl Read, warnings: &mut Warnings) -> Result<Vec<Student>, Diagnostic> {
    let mut class = Vec::new();
    each_row(input, warnings, |line| {
        student(line, &words(line)?).map(|student| class.push(student))
    })?;
    Ok(class)
}

/// Refuses a class that is too large by counting its rows, without parsing or keeping them.
pub fn count(input: impl Read) -> Result<(), Diagnostic> {
    each_row(input, &mut Warnings::default(), |_| Ok(()))
}

/// Hands on each line that must be a student: all but empty rows and headings.
fn each_row(
    input: impl Read,
    warnings: &mut Warnings,
    mut take: impl FnMut(Line) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    let mut lines = Lines::new(input, GradesInput);
    let (mut headings, mut rows) = (Headings::default(), 0);
    while let Some(line) = lines.next()? {
        if !line.text.contains(char::is_alphanumeric) && words(line)?.is_empty() {
            continue;
        }
        if rows == 0 && headings.pass_over(line)? {
            let found = "this line is passed over as a title or header";
            warnings.add(line.all(Invalid::new(
                GradesInput,
                found,
                "two names and five scores",
            )))?;
            continue;
        }
        if rows == LARGEST_CLASS {
            let expected = "at most 5,000,000 students";
            return Err(line.all(Invalid::new(GradesInput, "the class is too large", expected)));
        }
        take(line)?;
        rows += 1;
    }
    // Titles with no header or student under them are some other kind of file.
    match headings.first_title {
        Some(error) if rows == 0 && !headings.header_seen => Err(error),
        _ => Ok(()),
    }
}

/// The lines above the first student: titles, then at most one header.
#[derive(Default)]
struct Headings {
    count: usize,
    header_seen: bool,
    /// Why these lines are not students, for when they prove not to be titles either.
    first_title: Option<Diagnostic>,
    first_doubtful: Option<Diagnostic>,
}

impl Headings {
    /// Whether the line is a heading.
    fn pass_over(&mut self, line: Line) -> Result<bool, Diagnostic> {
        if self.header_seen {
            return Ok(false);
        }
        self.count += 1;
        let words = words(line)?;
        let error = student(line, &words).err();
        match shape(line.text, &words, error.is_none()) {
            Shape::Header => self.header_seen = true,
            Shape::LastNameFirst => {
                let found = "the header puts the last name first";
                return Err(line.all(Invalid::new(
                    GradesInput,
                    found,
                    "first names in the first column",
                )));
            }
            shape if shape == Shape::Student || self.count > MOST_HEADINGS => {
                return self.first_doubtful.take().map_or(Ok(false), Err);
            }
            shape => {
                self.first_title = self.first_title.take().or(error.clone());
                if shape == Shape::Doubtful {
                    self.first_doubtful = self.first_doubtful.take().or(error);
                }
            }
        }
        Ok(true)
    }
}
