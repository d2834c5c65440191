//! Students and their rows. The constructor validates, so every student is legal input.

use std::borrow::Cow;
use std::fmt;

use smol_str::{SmolStr, SmolStrBuilder};

use super::policy::Letter;
use crate::base::Invalid;
use crate::base::RuleId::{GradesInput, GradesScore};
use crate::base::invalid::require_printable;
use crate::base::text::{is_number, is_separator, joined, quoted, words};

/// A student's names and five scores. It displays as its line of input.
// That `Display` is in `parse/grades/write.rs`, which knows when a line needs a comma.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Student {
    /// Both names end to end, which fits a student into 32 bytes.
    names: SmolStr,
    /// Where the first name ends in `names`.
    first_length: u16,
    scores: [u8; 5],
}

impl Student {
    /// Blanks, commas and semicolons around a name are dropped, and the blanks between its words
    /// become one space.
    ///
    /// # Errors
    ///
    /// `grades.input` if a name is empty, a number, not printable or 64 KiB long, and `grades.score`
    /// if a score is above 100.
    pub fn new(first: &str, last: &str, scores: [u8; 5]) -> Result<Student, Invalid> {
        let first = legal_name(first)?;
        let last = legal_name(last)?;
        let first_length = legal_length(&first)?;
        legal_length(&last)?;
        if let Some(score) = scores.iter().find(|&&score| score > 100) {
            return Err(out_of_range(&score.to_string()));
        }

        let mut names = SmolStrBuilder::new();
        names.push_str(&first);
        names.push_str(&last);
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

impl fmt::Debug for Student {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Student({:?}, {:?}, {:?})", self.first(), self.last(), self.scores)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Student {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;

        let mut object = serializer.serialize_struct("Student", 3)?;
        object.serialize_field("first", self.first())?;
        object.serialize_field("last", self.last())?;
        object.serialize_field("scores", &self.scores)?;
        object.end()
    }
}

/// The name with its blanks tidied, unless it is no name.
fn legal_name(name: &str) -> Result<Cow<'_, str>, Invalid> {
    // Most names are one word of ASCII letters, and need no copy.
    if !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return Ok(Cow::Borrowed(name));
    }

    let name = joined(words(name.trim_matches(is_separator)), " ");
    require_printable(&name, GradesInput)?;
    if name.is_empty() || is_number(&name) {
        return Err(not_a_name(&name));
    }
    Ok(Cow::Owned(name))
}

/// The name's length in bytes, unless it is too long.
fn legal_length(name: &str) -> Result<u16, Invalid> {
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

/// One student's line of the report, as the rules give it. It displays as a [`Claim`] does.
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

impl fmt::Display for Row<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Claim::from(*self).fmt(f)
    }
}

impl fmt::Debug for Row<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Row({self})")
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Row<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Claim::from(*self).serialize(serializer)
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
    fn from(row: Row) -> Claim {
        Claim {
            first: row.student.first().to_owned(),
            last: row.student.last().to_owned(),
            percent: row.percent,
            letter: row.letter.to_string(),
            scores: row.scores,
        }
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Claim { first, last, percent, letter, scores } = self;
        write!(f, "{first} {last} ({percent}%) ({letter}) {}", joined(scores, " "))
    }
}
