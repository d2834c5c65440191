//! Notices a first or a last row that was read as a student, but may be none.
//!
//! `Point value,50,50,50,50,50` has a label that we do not know. Its name is written as a label is, and its
//! numbers are round and never beaten. It takes both: `Al Ash,90,90,85,95,100` is just the best student.

use super::cells::{Row, Separator};
use super::columns::Roles;
use super::labels::has_words_of_a_label;
use super::marks::is_round;
use super::results::{ROUNDING, mean};
use crate::parse::diagnostic::Diagnostic;
use crate::spec::grades::model::Student;

/// A student who is the best in every test has more than this on average.
pub const POOR: f64 = 60.0;
/// Marks that differ by more than this have a mean that few students hit by chance.
const WIDE: f64 = 5.0;
/// It is no chance if a row hits the means of so many such tests.
const WIDE_TESTS: usize = 3;

const MAXIMA: &str = "nobody beats this row, so it may hold maxima";
const STATISTICS: &str = "this row may sum up the others";

/// The first or the last student of a class, beside the rest.
pub struct Suspect<'a> {
    pub student: &'a Student,
    pub others: &'a [Student],
    pub roles: &'a Roles,
    pub row: &'a Row,
    /// The row at the other end of the class, to show how a student's row looks.
    pub other_row: &'a Row,
}

impl Suspect<'_> {
    pub fn doubt(&self) -> Option<Diagnostic> {
        let found = self.suspicion()?;
        Some(self.row.record.complaint(found, "a student; delete the row if it is none"))
    }

    fn suspicion(&self) -> Option<&'static str> {
        if self.is_named_like_a_label() {
            return self.under_a_label();
        }

        // A label seldom fills two columns. In one, `Erreichbare Punkte` looks just like a name.
        if self.roles.names.len() == 2 && self.row.separator != Separator::Typed {
            return None;
        }
        if self.lacks_what_students_have() {
            return self.under_a_label();
        }
        if self.is_marked_in_fives() {
            return None;
        }
        self.under_any_name()
    }

    /// What the numbers could be, if the name is a label.
    fn under_a_label(&self) -> Option<&'static str> {
        if self.could_be_maxima() {
            return Some(MAXIMA);
        }
        if self.has(Test::mean) || self.has(Test::least) || self.has(Test::greatest) {
            return Some(STATISTICS);
        }
        None
    }

    /// What the numbers are, if no student would have them by chance.
    fn under_any_name(&self) -> Option<&'static str> {
        if self.could_be_maxima() && mean(self.scores().into_iter()) <= POOR {
            return Some(MAXIMA);
        }
        let wide_tests = self.tests().filter(|test| test.greatest() - test.least() > WIDE);
        if self.has(Test::mean) && wide_tests.count() >= WIDE_TESTS {
            return Some(STATISTICS);
        }
        None
    }

    /// `Point Value` has a word of our labels. `Moyenne générale` has a word without a capital, which counts
    /// unless most of the class is written so.
    fn is_named_like_a_label(&self) -> bool {
        let name = format!("{} {}", self.student.first(), self.student.last());
        if has_words_of_a_label(&name) {
            return true;
        }
        if !lacks_a_capital(self.student) {
            return false;
        }
        let alike = self.others.iter().filter(|other| lacks_a_capital(other)).count();
        2 * alike <= self.others.len()
    }

    /// `,Erreichbare Punkte` lacks both the id and the comma of `17,"Ash, Al"`.
    fn lacks_what_students_have(&self) -> bool {
        let name = self.roles.names[0];
        if self.other_row.cell(name).contains(',') && !self.row.cell(name).contains(',') {
            return true;
        }
        let mut before_scores = 0..self.roles.scores[0];
        before_scores.any(|at| self.row.cell(at).is_empty() && !self.other_row.cell(at).is_empty())
    }

    /// Where all marks are round, round numbers say nothing and equal ones are common.
    fn is_marked_in_fives(&self) -> bool {
        let class = self.others.iter().chain([self.student]);
        class.flat_map(Student::scores).all(|score| is_round(score.into()))
    }

    fn could_be_maxima(&self) -> bool {
        let are_round = self.scores().iter().all(|&score| score > 0.0 && is_round(score));
        are_round && self.tests().all(|test| test.greatest() <= test.own)
    }

    /// Whether the row has this figure of the others' marks in every test.
    fn has<'s>(&'s self, figure: fn(&Test<'s>) -> f64) -> bool {
        self.tests().all(|test| (figure(&test) - test.own).abs() < ROUNDING)
    }

    fn scores(&self) -> [f64; 5] {
        self.student.scores().map(f64::from)
    }

    fn tests(&self) -> impl Iterator<Item = Test<'_>> {
        let scores = self.scores().into_iter().enumerate();
        scores.map(|(index, own)| Test { index, own, others: self.others })
    }
}

fn lacks_a_capital(student: &Student) -> bool {
    let names = [student.first(), student.last()];
    names.iter().any(|name| name.contains(char::is_lowercase) && !name.contains(char::is_uppercase))
}

/// One of the five tests: the suspect's mark in it, and figures of the others' marks.
struct Test<'a> {
    index: usize,
    own: f64,
    others: &'a [Student],
}

impl Test<'_> {
    fn marks(&self) -> impl Iterator<Item = f64> {
        self.others.iter().map(|other| f64::from(other.scores()[self.index]))
    }

    fn mean(&self) -> f64 {
        mean(self.marks())
    }

    fn least(&self) -> f64 {
        self.marks().fold(f64::MAX, f64::min)
    }

    fn greatest(&self) -> f64 {
        self.marks().fold(0.0, f64::max)
    }
}
