//! Students and their rows. Constructors validate, so every value here is legal input.

use smol_str::{SmolStr, SmolStrBuilder};

use super::policy::Letter;
use crate::base::Invalid;
use crate::base::RuleId::{GradesInput, GradesScore};
use crate::base::text::{is_number, is_separator, joined, quoted, words};

/// A student's names and five scores. It displays as its line of input.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Student {
    /// Both names end to end, which fits a student into 32 bytes.
    names: SmolStr,
    first_length: u16,
    scores: [u8; 5],
}

impl Student {
    /// Blanks, commas and semicolons around a name are dropped, and the blanks between its words
    /// become one space.
    ///
    /// Fails with `grades.input` if a name is empty, a number, not printable or 64 KiB long, and
    /// with `grades.score` if a score is above 100.
    pub fn new(first: &str, last: &str, scores: [u8; 5]) -> Result<Student, Invalid> {
        let mut names = SmolStrBuilder::new();
        let first_length = push_name(&mut names, first)?;
        push_name(&mut names, last)?;
        if let Some(score) = scores.iter().find(|&&score| score > 100) {
            return Err(out_of_range(&score.to_string()));
        }
        Ok(Student { names: names.finish(), first_length, scores })
    }

    /// The first name.
    pub fn first(&self) -> &str {
        &self.names[..usize::from(self.first_length)]
    }

    /// The last name.
    pub fn last(&self) -> &str {
        &self.names[usize::from(self.first_length)..]
    }

    /// The scores, in input order.
    pub fn scores(&self) -> [u8; 5] {
        self.scores
    }
}

/// Appends a name with its blanks tidied, and returns its length.
fn push_name(names: &mut SmolStrBuilder, name: &str) -> Result<u16, Invalid> {
    let tidied;
    let name = if name.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        name
    } else {
        tidied = joined(words(name.trim_matches(is_separator)), " ");
        Invalid::unless_printable(&tidied, GradesInput)?;
        &tidied
    };
    if name.is_empty() || is_number(name) {
        return Err(not_a_name(name));
    }
    names.push_str(name);
    u16::try_from(name.len())
        .map_err(|_| Invalid::new(GradesInput, "the name is too long", "less than 64 KiB"))
}

pub fn not_a_name(text: &str) -> Invalid {
    let found = format!("{} is not a name", quoted(text));
    Invalid::new(GradesInput, found, "a first and a last name, neither of them a number")
}

pub fn out_of_range(score: &str) -> Invalid {
    Invalid::new(GradesScore, format!("the score {} is out of range", quoted(score)), "0 to 100")
}

/// One student's line of the report. It displays as a `Claim` does.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Row<'a> {
    pub(crate) student: &'a Student,
    pub(crate) percent: u8,
    pub(crate) letter: &'a Letter,
    pub(crate) scores: [u8; 5],
}

impl<'a> Row<'a> {
    /// Whose row it is.
    pub fn student(&self) -> &'a Student {
        self.student
    }

    /// The rounded average, from 0 to 100.
    pub fn percent(&self) -> u8 {
        self.percent
    }

    /// The letter for that percentage.
    pub fn letter(&self) -> &'a Letter {
        self.letter
    }

    /// The scores, from low to high.
    pub fn scores(&self) -> [u8; 5] {
        self.scores
    }
}
