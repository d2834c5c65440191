//! `grades.input`: text to a class.

use std::io::Read;

use super::heading::{Shape, shape};
use super::model::Student;
use super::student_line::student;
use super::words::{Word, words};
use crate::RuleId::GradesInput;
use crate::diagnostic::Warnings;
use crate::lines::{Line, Lines};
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
    let mut lines = Lines::new(input, GradesInput);
    let mut headings = Headings::default();
    let mut class = Vec::new();
    while let Some(line) = lines.next()? {
        let words = words(line)?;
        if words.is_empty() {
            continue;
        }
        let student = student(line, &words);
        if class.is_empty() && headings.pass_over(line, &words, student.as_ref().err())? {
            let found = "this line is passed over as a title or header";
            warnings.add(line.all(Invalid::new(
                GradesInput,
                found,
                "two names and five scores",
            )))?;
            continue;
        }
        if class.len() == LARGEST_CLASS {
            let expected = "at most 5,000,000 students";
            return Err(line.all(Invalid::new(GradesInput, "the class is too large", expected)));
        }
        class.push(student?);
    }
    // Titles with no header or student under them are some other kind of file.
    match headings.first_title {
        Some(error) if class.is_empty() && !headings.header_seen => Err(error),
        _ => Ok(class),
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
    /// Whether the line is a heading. `error` says why it is no student, if it is none.
    fn pass_over(
        &mut self,
        line: Line,
        words: &[Word],
        error: Option<&Diagnostic>,
    ) -> Result<bool, Diagnostic> {
        if self.header_seen {
            return Ok(false);
        }
        self.count += 1;
        match shape(line.text, words, error.is_none()) {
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
                self.first_title = self.first_title.take().or(error.cloned());
                if shape == Shape::Doubtful {
                    self.first_doubtful = self.first_doubtful.take().or(error.cloned());
                }
            }
        }
        Ok(true)
    }
}
