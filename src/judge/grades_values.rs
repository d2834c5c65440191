//! Holds the rows of a grade report to the relations. It reads no text: the rows come from a Rust
//! function, or from the reader in `grades`. It reports causes, and leaves out what follows from them.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use super::grades_words::{self as words, Evidence, full_name};
use super::judgement::{Judgement, Violation};
use crate::base::RuleId::{
    self, GradesAverage, GradesComplete, GradesLetter, GradesRank, GradesRankTie, GradesScoreOrder,
};
use crate::base::text::joined;
use crate::spec::grades::model::{Claim, Student};
use crate::spec::grades::policy::{Policy, Rounding};
use crate::spec::grades::relations::{self, Entry, Fault, sorted, sum};

/// A student's row.
#[derive(Clone, Default)]
pub struct Answer {
    pub entry: Entry,
    /// The percentage as it was given, with any fraction. If the row gives a second that differs, it is that
    /// one. The letter and the rank are judged against the entry's.
    pub percent: f64,
}

impl Answer {
    #[expect(clippy::float_cmp, reason = "both were read from text, and not worked out")]
    pub fn has_one_whole_percentage(&self) -> bool {
        self.percent == f64::from(self.entry.percent)
    }

    /// `grades.average`. A percentage with a fraction is never right, and nor are two that differ.
    pub fn average<'a>(&self, rounding: Rounding) -> Result<(), Fault<'a>> {
        if !self.has_one_whole_percentage() {
            let total = sum(self.entry.scores);
            return Err(Fault::Average { total, rounding, claimed: self.percent });
        }
        relations::average(&self.entry, rounding)
    }
}

/// Whether the answers stand in the order that the program meant for them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Known,
    /// The rules on ranking are not judged.
    InDoubt,
}

/// Judges rows that are values.
pub fn judge_typed(class: &[Student], claims: &[Claim], policy: &Policy) -> Judgement<Answer> {
    let owners = relations::owners(class, claims);

    let mut answers = Vec::new();
    let mut answered_claims = Vec::new();
    let mut spare_rows = String::new();
    for (claim, owner) in claims.iter().zip(&owners) {
        if let Some(student) = *owner {
            answers.push(answer(student, claim));
            answered_claims.push(claim);
        } else {
            spare_rows += &format!("{claim}\n");
        }
    }

    let violation = relations::complete(class, &owners).err().map(|fault| {
        let evidence = words::incomplete(class, claims, &owners, &fault);
        violation_of_complete(class, evidence, &spare_rows)
    });
    let text_of_row = |row| format!("{}\n", answered_claims[row]);
    judge_answers(class, answers, policy, violation, Order::Known, text_of_row)
}

fn answer(student: usize, claim: &Claim) -> Answer {
    let entry = Entry {
        student,
        percent: claim.percent.into(),
        letter: claim.letter.as_str().into(),
        scores: claim.scores,
    };
    Answer { entry, percent: claim.percent.into() }
}

/// Finds the first violation of each rule on values. `incomplete` is the violation of `grades.complete`, if
/// there is one, and `text_of_row` gives what was printed for the answer with an index.
pub fn judge_answers(
    class: &[Student],
    answers: Vec<Answer>,
    policy: &Policy,
    incomplete: Option<Violation>,
    order: Order,
    text_of_row: impl Fn(usize) -> String,
) -> Judgement<Answer> {
    let is_complete = incomplete.is_none() && answers.len() == class.len();
    let tested = tested_rules(&answers, is_complete, order);
    let mut judgement = Judgement { tested, ..Judgement::default() };

    let mut breaches = breaches_in_rows(&answers, policy);
    if order == Order::Known {
        breaches.extend(breaches_in_order(class, &answers, policy, is_complete));
    }
    for Breach { rule, rows, fault } in breaches {
        let students: Vec<usize> = rows.clone().map(|row| answers[row].entry.student).collect();
        let names = students.iter().map(|&student| full_name(&class[student]));
        let message = format!("{} {}", joined(names, " is listed above "), words::describe(&fault));
        let printed: String = rows.map(&text_of_row).collect();
        judgement.add(Violation::new(rule, message, students, &printed));
    }
    if let Some(violation) = incomplete {
        judgement.add(violation);
    }

    judgement.answers = answers;
    judgement
}

/// A relation that does not hold for one row, or for two neighbours.
struct Breach<'a> {
    rule: RuleId,
    /// Indices into the answers.
    rows: Range<usize>,
    fault: Fault<'a>,
}

/// The first breach of each rule on single rows.
fn breaches_in_rows<'a>(answers: &'a [Answer], policy: &'a Policy) -> Vec<Breach<'a>> {
    let mut breaches = Vec::new();
    for (index, row) in answers.iter().enumerate() {
        let rows = index..index + 1;
        note(&mut breaches, GradesAverage, &rows, row.average(policy.rounding));
        note(&mut breaches, GradesLetter, &rows, relations::letter(&row.entry, &policy.scale));
        note(&mut breaches, GradesScoreOrder, &rows, relations::score_order(&row.entry));
    }
    breaches
}

/// The first breach of each rule on neighbours.
fn breaches_in_order<'a>(
    class: &[Student],
    answers: &'a [Answer],
    policy: &'a Policy,
    is_complete: bool,
) -> Vec<Breach<'a>> {
    let mut breaches = Vec::new();
    // Finding these takes time and memory, so it waits until a tie seems to be in the wrong order.
    let is_unsure = LazyCell::new(|| unsure_places(class, answers, is_complete));
    for (index, [above, below]) in answers.array_windows().enumerate() {
        let rows = index..index + 2;
        note(&mut breaches, GradesRank, &rows, relations::rank(&above.entry, &below.entry));

        let tie = relations::rank_tie(&above.entry, &below.entry, policy.ties);
        if tie.is_err()
            && are_tied(above, below)
            && !is_unsure[above.entry.student]
            && !is_unsure[below.entry.student]
        {
            note(&mut breaches, GradesRankTie, &rows, tie);
        }
    }
    breaches
}

/// Keeps a relation's fault, if it is the first for its rule.
fn note<'a>(
    breaches: &mut Vec<Breach<'a>>,
    rule: RuleId,
    rows: &Range<usize>,
    result: Result<(), Fault<'a>>,
) {
    if let Err(fault) = result
        && breaches.iter().all(|breach| breach.rule != rule)
    {
        breaches.push(Breach { rule, rows: rows.clone(), fault });
    }
}

/// The rules that these rows put to the test.
fn tested_rules(answers: &[Answer], is_complete: bool, order: Order) -> BTreeSet<RuleId> {
    if answers.is_empty() {
        return BTreeSet::new();
    }
    let mut tested = BTreeSet::from([GradesAverage, GradesLetter, GradesScoreOrder]);
    if order == Order::Known {
        for [above, below] in answers.array_windows() {
            if above.entry.percent != below.entry.percent {
                tested.insert(GradesRank);
            } else if are_tied(above, below) {
                tested.insert(GradesRankTie);
            }
        }
    }
    if is_complete {
        tested.insert(GradesComplete);
    }
    tested
}

#[expect(clippy::float_cmp, reason = "both were read from text, and not worked out")]
fn are_tied(above: &Answer, below: &Answer) -> bool {
    above.percent == below.percent
}

/// For each student, whether their row could stand for another place in the input.
///
/// Twins, who share both names and all scores, take their rows in turn. That is sure only if the
/// report is complete and gives them one percentage. And a program that keeps students in a map by
/// name lists one in the place of a namesake whom it lost.
fn unsure_places(class: &[Student], answers: &[Answer], is_complete: bool) -> Vec<bool> {
    let mut percentages = vec![None; class.len()];
    for row in answers {
        percentages[row.entry.student] = Some(row.percent);
    }

    let mut latest_percentage = HashMap::new();
    let mut unsure_twins = HashSet::new();
    let mut lost_names = HashSet::new();
    for (student, percent) in class.iter().zip(percentages) {
        if let Some(twins_percent) = latest_percentage.insert(twin_key(student), percent)
            && (!is_complete || twins_percent != percent)
        {
            unsure_twins.insert(twin_key(student));
        }
        if percent.is_none() {
            lost_names.extend(names_of(student));
        }
    }

    let mut is_unsure = Vec::new();
    for student in class {
        let shares_a_lost_name = names_of(student).iter().any(|name| lost_names.contains(name));
        is_unsure.push(shares_a_lost_name || unsure_twins.contains(&twin_key(student)));
    }
    is_unsure
}

/// What twins have in common: their names and their scores, in any order.
fn twin_key(student: &Student) -> ([&str; 2], [u8; 5]) {
    (sorted(names_of(student)), sorted(student.scores()))
}

pub fn names_of(student: &Student) -> [&str; 2] {
    [student.first(), student.last()]
}

/// The violation of `grades.complete`. If nobody in particular shows it, the whole class does.
pub fn violation_of_complete(class: &[Student], evidence: Evidence, printed: &str) -> Violation {
    if evidence.students.is_empty() {
        return Violation::new(GradesComplete, evidence.message, whole_class(class), printed);
    }
    Violation::new(GradesComplete, evidence.message, evidence.students, printed)
}

/// The students of a violation that concerns nobody in particular.
pub fn whole_class(class: &[Student]) -> Range<usize> {
    // With more, a finding would take more memory than the judging did.
    const MOST_STUDENTS: usize = 10_000;
    0..class.len().min(MOST_STUDENTS)
}
