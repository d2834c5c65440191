//! Holds the rows of a grade report to the relations. It reads no text: the rows come from a Rust
//! function, or from the reader in `grades`. It reports causes, and leaves out what follows from them.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::base::RuleId::*;
use crate::base::text::joined;
use crate::judge::judgement::{Judgement, Violation};
use crate::spec::grades::model::{Claim, Student};
use crate::spec::grades::policy::{Policy, Rounding};
use crate::spec::grades::relations::*;

/// A student's row.
#[derive(Clone, Default)]
pub struct Answer {
    pub entry: Entry,
    /// The percentage as it was given, with any fraction.
    pub percent: f64,
}

impl Answer {
    /// What is wrong with the percentage. One with a fraction is never right.
    pub fn average(&self, rounding: Rounding) -> Option<String> {
        let fraction = || wrong_average(self.entry.scores, rounding, &self.percent.to_string());
        if self.percent.fract() == 0.0 { average(&self.entry, rounding) } else { Some(fraction()) }
    }
}

/// Judges rows that are values.
pub fn judge_typed(class: &[Student], claims: &[Claim], policy: &Policy) -> Judgement<Answer> {
    let (entries, fault) = complete(class, claims);
    let (own, spare): (Vec<_>, _) = claims.iter().zip(&entries).partition(|it| it.1.is_some());
    let spare = String::from_iter(spare.iter().map(|(claim, _)| format!("{claim}\n")));
    let answer = |entry: &Entry| Answer { percent: entry.percent.into(), entry: entry.clone() };
    let answers = entries.iter().flatten().map(answer).collect();
    let fault = fault.map(|fault| incomplete(class, fault, &spare));
    judge_answers(class, answers, policy, fault, |at| format!("{}\n", own[at].0))
}

/// Finds the first violation of each rule on values. `incomplete` is the violation for `grades.complete`, if
/// there is one, and `text` gives the text of a row.
pub fn judge_answers(
    class: &[Student],
    answers: Vec<Answer>,
    policy: &Policy,
    incomplete: Option<Violation>,
    text: impl Fn(usize) -> String,
) -> Judgement<Answer> {
    // A relation is on one row, or on two neighbours.
    let first = |rule, width: usize, relation: &dyn Fn(&[Answer]) -> Option<String>| {
        let mut windows = answers.windows(width).enumerate();
        let (at, wrong) = windows.find_map(|(at, rows)| Some((at, relation(rows)?)))?;
        let students = answers[at..at + width].iter().map(|row| row.entry.student);
        let names = joined(students.clone().map(|it| full_name(&class[it])), " is listed above ");
        let actual = String::from_iter((at..at + width).map(&text));
        Some(Violation::new(rule, format!("{names} {wrong}"), students, &actual))
    };
    let is_complete = incomplete.is_none() && answers.len() == class.len();
    let unsure = LazyCell::new(|| unsure_places(class, &answers, is_complete));
    let is_sure = |rows: &[Answer]| {
        rows[0].percent == rows[1].percent && !rows.iter().any(|it| unsure[it.entry.student])
    };
    let violations = [
        first(GradesAverage, 1, &|rows| rows[0].average(policy.rounding)),
        first(GradesLetter, 1, &|rows| letter(&rows[0].entry, &policy.scale)),
        first(GradesRank, 2, &|rows| rank(&rows[0].entry, &rows[1].entry)),
        first(GradesRankTie, 2, &|rows| {
            rank_tie(&rows[0].entry, &rows[1].entry, policy.ties).filter(|_| is_sure(rows))
        }),
        first(GradesScoreOrder, 1, &|rows| score_order(&rows[0].entry)),
        incomplete,
    ];
    let ties = || answers.array_windows().map(|[above, below]| above.percent == below.percent);
    let mut tested = Vec::new();
    if !answers.is_empty() {
        tested.extend([GradesAverage, GradesLetter, GradesScoreOrder]);
        tested.extend(ties().any(|is_tie| !is_tie).then_some(GradesRank));
        tested.extend(ties().any(|is_tie| is_tie).then_some(GradesRankTie));
        tested.extend(is_complete.then_some(GradesComplete));
    }
    let violations = violations.into_iter().flatten().collect();
    Judgement { violations, tested: tested.into_iter().collect(), answers, ..Judgement::default() }
}

/// For each student, whether their row could stand for another place in the input.
///
/// Twins, who share both names and all scores, take their rows in turn. That is sure only if the
/// report is complete and gives them one percentage. And a program that keeps students in a map by
/// name lists one in the place of a namesake whom it lost.
fn unsure_places(class: &[Student], rows: &[Answer], is_complete: bool) -> Vec<bool> {
    let mut claimed = vec![None; class.len()];
    rows.iter().for_each(|row| claimed[row.entry.student] = Some(row.percent));
    let likeness = |student| (sorted(names_of(student)), sorted(student.scores()));
    let (mut earlier, mut twins, mut lost_names) = (HashMap::new(), HashSet::new(), HashSet::new());
    for (student, percent) in class.iter().zip(claimed) {
        let other = earlier.insert(likeness(student), percent);
        if other.is_some_and(|other| !is_complete || other != percent) {
            twins.insert(likeness(student));
        }
        if percent.is_none() {
            lost_names.extend(names_of(student));
        }
    }
    let has_a_lost_name = |student| names_of(student).iter().any(|name| lost_names.contains(name));
    class.iter().map(|it| twins.contains(&likeness(it)) || has_a_lost_name(it)).collect()
}

pub fn names_of(student: &Student) -> [&str; 2] {
    [student.first(), student.last()]
}

/// The violation for `grades.complete`. If nobody in particular shows it, the whole class does.
pub fn incomplete(class: &[Student], (message, students): Incomplete, actual: &str) -> Violation {
    let students = if students.is_empty() { whole_class(class).collect() } else { students };
    Violation::new(GradesComplete, message, students, actual)
}

/// The students of a violation that concerns nobody in particular. The bound keeps it from costing
/// more memory than the judging did.
pub fn whole_class(class: &[Student]) -> Range<usize> {
    0..class.len().min(10_000)
}
