//! The way back: a class as input, and students and rows as `Display`, `Debug` and serde show them.

use std::fmt;

use crate::base::setting::{debug_as_text, named};
use crate::base::text::{is_separator, joined, starts_like_number};
use crate::spec::grades::model::{Row, Student};
use crate::spec::grades::policy::Profile;
use crate::spec::grades::relations::Claim;

named! {
    /// How input is written for other programs. Our own reader takes both forms.
    Dialect {
        /// `First Last 1 2 3 4 5`
        Plain "plain",
        /// `First , Last 1 2 3 4 5`
        Comma "comma",
    }
}

impl Profile {
    /// The form of input that this profile's programs read.
    pub fn dialect(self) -> Dialect {
        if self == Profile::Classic { Dialect::Plain } else { Dialect::Comma }
    }
}

/// This class as input. A student with a name of several words gets the comma in either dialect.
pub fn input(class: &[Student], dialect: Dialect) -> String {
    let line = |student: &Student| {
        let gap = if dialect == Dialect::Plain && needs_no_comma(student) { " " } else { " , " };
        let [first, last] = [student.first(), student.last()].map(|name| {
            if needs_quotes(name) {
                format!("\"{}\"", name.replace('"', "\"\""))
            } else {
                name.into()
            }
        });
        let [a, b, c, d, e] = student.scores();
        format!("{first}{gap}{last} {a} {b} {c} {d} {e}\n")
    };
    class.iter().map(line).collect()
}

/// Whether a space alone can separate this student's names.
pub fn needs_no_comma(student: &Student) -> bool {
    [student.first(), student.last()].iter().all(|name| !name.contains(' ') && !needs_quotes(name))
}

fn needs_quotes(name: &str) -> bool {
    name.starts_with('"')
        || name.split(' ').any(|word| word.contains(is_separator) || starts_like_number(word))
}

impl fmt::Display for Student {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(input(std::slice::from_ref(self), Dialect::Plain).trim_end())
    }
}

impl fmt::Debug for Student {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Student({:?}, {:?}, {:?})", self.first(), self.last(), self.scores())
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Student {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;
        let mut object = serializer.serialize_struct("Student", 3)?;
        object.serialize_field("first", self.first())?;
        object.serialize_field("last", self.last())?;
        object.serialize_field("scores", &self.scores())?;
        object.end()
    }
}

impl From<Row<'_>> for Claim {
    fn from(Row { student, percent, letter, scores }: Row) -> Claim {
        let [first, last, letter] =
            [student.first(), student.last(), letter.as_str()].map(String::from);
        Claim { first, last, percent, letter, scores }
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Claim { first, last, percent, letter, scores } = self;
        write!(f, "{first} {last} ({percent}%) ({letter}) {}", joined(scores, " "))
    }
}

impl fmt::Display for Row<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", Claim::from(*self))
    }
}

debug_as_text!(Row<'_>);

#[cfg(feature = "serde")]
impl serde::Serialize for Row<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Claim::from(*self).serialize(serializer)
    }
}
