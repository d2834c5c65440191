//! Each student's percentage and letter, and the order of the class.

use std::cmp::Reverse;

use super::model::{Row, Student};
use super::policy::{Letter, Policy, Rounding, Scale};

/// The report on a class, best first.
///
/// `grades.complete`: each student has one row. `grades.rank`: the highest percentage comes first.
/// `grades.rank-tie`: the sort is stable, so equals stay in input order.
pub fn rank<'a>(class: &'a [Student], policy: &'a Policy) -> Vec<Row<'a>> {
    let mut rows: Vec<Row> = class.iter().map(|student| grade(student, policy)).collect();
    rows.sort_by_key(|row| Reverse(row.percent));
    rows
}

/// One student's row, which does not depend on the rest of the class.
pub fn grade<'a>(student: &'a Student, policy: &'a Policy) -> Row<'a> {
    let percent = average(student.total(), policy.rounding);
    let letter = letter(percent, &policy.scale);
    Row { student, percent, letter, scores: score_order(student.scores()) }
}

impl Student {
    /// The sum of the five scores, from 0 to 500.
    pub fn total(&self) -> u16 {
        self.scores().into_iter().map(u16::from).sum()
    }
}

/// `grades.average`: a fifth of the total, rounded.
fn average(total: u16, rounding: Rounding) -> u8 {
    let percent = match rounding {
        Rounding::Floor => total / 5,
        Rounding::Nearest => (total + 2) / 5,
        Rounding::Ceil => total.div_ceil(5),
    };
    u8::try_from(percent).expect("a total is at most 500")
}

/// `grades.letter`: the highest band whose minimum is reached.
fn letter(percent: u8, scale: &Scale) -> &Letter {
    let reached = scale.bands().find(|&(_, minimum)| percent >= minimum);
    reached.expect("the lowest band starts at 0").0
}

/// `grades.score-order`: from low to high.
fn score_order(mut scores: [u8; 5]) -> [u8; 5] {
    scores.sort_unstable();
    scores
}
