//! Students and their rows. Constructors validate, so every value here is legal input.

use smol_str::{SmolStr, SmolStrBuilder};

use super::policy::Letter;
use crate::Invalid;
use crate::RuleId::{GradesInput, GradesScore};
use crate::base::text::{is_blank, is_dash, printable_name, quoted, words};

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
        tidied = words(name.trim_matches(is_separator)).collect::<Vec<_>>().join(" ");
        printable_name(&tidied, GradesInput)?;
        &tidied
    };
    if name.is_empty() || is_number(name) {
        return Err(not_a_name(name));
    }
    names.push_str(name);
    u16::try_from(name.len())
        .map_err(|_| Invalid::new(GradesInput, "the name is too long", "less than 64 KiB"))
}

/// The scores from low to high, for finding a student whatever their order.
pub(super) fn sorted(mut scores: [u8; 5]) -> [u8; 5] {
    scores.sort_unstable();
    scores
}

pub(super) fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';' | '，' | '；') || is_blank(c)
}

/// Digits, with at most a sign before them, decimal marks among them and `%` after them.
pub(super) fn is_number(text: &str) -> bool {
    let digits = unsigned(text).trim_end_matches('%');
    digits.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b','))
        && digits.bytes().any(|byte| byte.is_ascii_digit())
}

/// True for a score, and for a mistyped one such as `9O`.
pub(super) fn starts_like_number(text: &str) -> bool {
    unsigned(text).trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit())
}

pub(super) fn unsigned(text: &str) -> &str {
    text.strip_prefix(|c| c == '+' || is_dash(c)).unwrap_or(text)
}

pub(super) fn not_a_name(text: &str) -> Invalid {
    let found = format!("{} is not a name", quoted(text));
    Invalid::new(GradesInput, found, "a first and a last name, neither of them a number")
}

pub(super) fn out_of_range(score: &str) -> Invalid {
    Invalid::new(GradesScore, format!("the score {} is out of range", quoted(score)), "0 to 100")
}

/// One student's line of the report. It displays as a [`Claim`] does.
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

/// A row as an implementation under test gives it, right or wrong. It displays as
/// `Richie Rich (88%) (B+) 86 87 88 90 91`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Claim {
    /// The first name.
    pub first: String,
    /// The last name.
    pub last: String,
    /// The percentage.
    pub percent: u8,
    /// The letter.
    pub letter: String,
    /// The scores, in the order in which the row lists them.
    pub scores: [u8; 5],
}

impl From<Row<'_>> for Claim {
    fn from(Row { student, percent, letter, scores }: Row) -> Claim {
        let (first, last) = (student.first().to_owned(), student.last().to_owned());
        Claim { first, last, percent, letter: letter.to_string(), scores }
    }
}
