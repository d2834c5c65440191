//! Notices a row at either end of the class that was read as a student, but may be none.
//!
//! `Point value,50,50,50,50,50` has a label that we do not know. Its name is written as a label is, and its
//! numbers are round and never beaten. It takes both: `Al Ash,90,90,85,95,100` is just the best student.
//! Only where one cell has both names can the numbers alone raise a doubt, as `may_hide_a_label` says.

use std::collections::VecDeque;

use super::cells::{Record, Separator};
use super::labels::has_words_of_a_label;
use super::maxima::POOR;
use super::results::mean;
use super::summary::Summary;
use super::table::Table;
use crate::parse::diagnostic::Diagnostic;
use crate::spec::grades::model::Student;

/// Maxima and statistics stand above or below the students, so only this many rows at each end are looked at.
const ROWS_AT_AN_END: usize = 3;

const MAXIMA: &str = "nobody beats this row, so it may hold maxima";
const STATISTICS: &str = "this row may sum up the others";

/// The first and the last rows that were read as students.
#[derive(Default)]
pub struct Suspects(VecDeque<Suspect>);

struct Suspect {
    /// Its place in the class.
    index: usize,
    record: Record,
}

impl Suspects {
    /// Takes in the newest student's record, and forgets one that is no longer near an end.
    pub fn add(&mut self, index: usize, record: Record) {
        if self.0.len() == 2 * ROWS_AT_AN_END {
            self.0.remove(ROWS_AT_AN_END);
        }
        self.0.push_back(Suspect { index, record });
    }

    pub fn doubts(&self, class: &[Student], table: &Table) -> Vec<Diagnostic> {
        let labelled = self.labelled(class);

        // One row of statistics must not count among the students that another sums up.
        let mut students = Summary::of_nobody();
        for (index, student) in class.iter().enumerate() {
            if !labelled.contains(&index) {
                students.add(student);
            }
        }

        let has_rivals = class.len() > labelled.len() + 1;
        let mut doubts = Vec::new();
        for Suspect { index, record } in &self.0 {
            let numbers = class[*index].scores().map(f64::from);
            let has_a_label = labelled.contains(index);
            let may_have_one =
                has_a_label || (has_rivals && may_hide_a_label(*index, class, table));

            let found = if may_have_one && students.allows_as_maxima(numbers) {
                MAXIMA
            } else if has_a_label && students.explains(numbers.map(Some)) {
                STATISTICS
            } else {
                continue;
            };
            doubts.push(record.complaint(found, "a student; delete the row if it is none"));
        }
        doubts
    }

    /// The places of the rows that are named like labels, and have no student between them and their end.
    fn labelled(&self, class: &[Student]) -> Vec<usize> {
        let places = self.0.iter().map(|suspect| suspect.index);
        let above = places.clone().take_while(|&at| is_named_like_a_label(&class[at], class));
        let below = places.rev().take_while(|&at| is_named_like_a_label(&class[at], class));
        above.chain(below).collect()
    }
}

/// `Point Value` has a word of our labels. `Moyenne générale` has a word without a capital, which counts
/// unless most of the class is written so.
fn is_named_like_a_label(student: &Student, class: &[Student]) -> bool {
    if has_words_of_a_label(&format!("{} {}", student.first(), student.last())) {
        return true;
    }
    if !lacks_a_capital(student) {
        return false;
    }
    let alike = class.iter().filter(|other| lacks_a_capital(other)).count();
    alike <= class.len().div_ceil(2)
}

fn lacks_a_capital(student: &Student) -> bool {
    let names = [student.first(), student.last()];
    names.iter().any(|name| name.contains(char::is_lowercase) && !name.contains(char::is_uppercase))
}

/// In one cell, `Max Punkte` looks just like a name. Only its numbers can give it away, by being too poor for
/// the best student of a class.
fn may_hide_a_label(index: usize, class: &[Student], table: &Table) -> bool {
    let is_in_one_cell = table.roles.names.len() == 1 || table.separator == Separator::Typed;
    let is_first_or_last = index == 0 || index == class.len() - 1;
    let average = mean(class[index].scores().into_iter().map(f64::from));
    is_in_one_cell && is_first_or_last && average <= POOR
}
