//! The way back: a class as input.

use std::fmt;

use crate::base::setting::named;
use crate::base::text::{is_separator, push_number, starts_like_number};
use crate::spec::grades::model::Student;
use crate::spec::grades::policy::Profile;

/// The titles of the report in CSV, which can be read back as a roster.
pub const CSV_HEADER: [&str; 9] =
    ["first", "last", "percent", "letter", "score1", "score2", "score3", "score4", "score5"];
/// The title of one more column, in a report that explains itself.
pub const CSV_EXPLANATION: &str = "explanation";

named! {
    /// How input is written for other programs. Our own reader takes both forms.
    #[derive(Default)]
    pub enum Dialect {
        /// `First Last 1 2 3 4 5`
        #[default]
        Plain = "plain",
        /// `First , Last 1 2 3 4 5`
        Comma = "comma",
    }
}

impl Profile {
    /// The form of input that this profile's programs read.
    #[must_use]
    pub fn dialect(self) -> Dialect {
        if self == Profile::Classic { Dialect::Plain } else { Dialect::Comma }
    }
}

/// This class as input. A student with a name of several words gets the comma in either dialect.
#[must_use]
pub fn input(class: &[Student], dialect: Dialect) -> String {
    let mut out = String::new();
    for student in class {
        let is_spaced = dialect == Dialect::Plain && needs_no_comma(student);
        push_name(&mut out, student.first());
        out.push_str(if is_spaced { " " } else { " , " });
        push_name(&mut out, student.last());
        for score in student.scores() {
            out.push(' ');
            push_number(&mut out, score.into());
        }
        out.push('\n');
    }
    out
}

fn push_name(out: &mut String, name: &str) {
    if needs_quotes(name) {
        out.push('"');
        out.push_str(&name.replace('"', "\"\""));
        out.push('"');
    } else {
        out.push_str(name);
    }
}

impl fmt::Display for Student {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(input(std::slice::from_ref(self), Dialect::Plain).trim_end())
    }
}

/// Whether a space alone can separate this student's names.
pub fn needs_no_comma(student: &Student) -> bool {
    [student.first(), student.last()].iter().all(|name| !name.contains(' ') && !needs_quotes(name))
}

/// Whether a reader would take a part of this name for a quote, a separator or a score.
fn needs_quotes(name: &str) -> bool {
    name.starts_with('"')
        || name.split(' ').any(|word| word.contains(is_separator) || starts_like_number(word))
}
