//! The way back: a class as input.

use std::fmt;

use crate::base::setting::named;
use crate::base::text::{is_separator, starts_like_number};
use crate::spec::grades::model::Student;
use crate::spec::grades::policy::Profile;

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

impl fmt::Display for Student {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(input(std::slice::from_ref(self), Dialect::Plain).trim_end())
    }
}

/// Whether a space alone can separate this student's names.
pub fn needs_no_comma(student: &Student) -> bool {
    [student.first(), student.last()].iter().all(|name| !name.contains(' ') && !needs_quotes(name))
}

fn needs_quotes(name: &str) -> bool {
    name.starts_with('"')
        || name.split(' ').any(|word| word.contains(is_separator) || starts_like_number(word))
}
