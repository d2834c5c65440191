//! Averages, letters and ranks a class. The rules in prose are in `spec/grades.md`.

pub use crate::parse::grades::parse;
pub use crate::parse::grades::write::{Dialect, input};
pub use crate::spec::grades::model::{Claim, Row, Student};
pub use crate::spec::grades::policy::{Letter, Policy, Profile, Rounding, Scale, Ties};
pub use crate::spec::grades::render::render;
pub use crate::spec::grades::rules::{grade, rank};
#[cfg(feature = "proptest")]
#[doc(inline)]
pub use crate::strategy::grades as strategy;

use crate::base::finding::Values;
use crate::base::text::joined;
#[cfg(feature = "serde")]
use crate::base::vector::{self, Vector};
use crate::base::{Compare, Finding, RuleId};
use crate::judge::grades as judge;
use crate::judge::grades_values::{Answer, judge_typed};
use crate::judge::judgement::{Ending, Judgement, Violation};

/// The expected output for this class, in the layout of the policy's profile.
pub fn output(class: &[Student], policy: &Policy) -> String {
    render(&rank(class, policy), policy.profile)
}

/// Judges a program's report on this class. It conforms if there are no findings.
///
/// Each broken rule has one finding, for the first row that breaks it. Letters and ranks are judged
/// against the percentages that the program printed, so that one mistake breaks one rule.
pub fn judge(class: &[Student], actual: &str, policy: &Policy, compare: Compare) -> Vec<Finding> {
    let judgement = judge::judge(class, actual, policy, compare, Ending::Whole, None);
    findings(class, policy, &judgement)
}

/// As [`judge()`], for rows that are values. Each name and letter must be exactly right.
pub fn judge_rows(class: &[Student], rows: &[Claim], policy: &Policy) -> Vec<Finding> {
    findings(class, policy, &judge_typed(class, rows, policy))
}

fn findings(class: &[Student], policy: &Policy, judgement: &Judgement<Answer>) -> Vec<Finding> {
    let dialect = policy.profile.dialect();
    let violations = judgement.violations.iter();
    violations.map(|violation| finding(class, policy, dialect, judgement, violation)).collect()
}

/// One of a judgement's violations, with the students concerned as its input and the oracle's report on them.
pub(crate) fn finding(
    class: &[Student],
    policy: &Policy,
    dialect: Dialect,
    judgement: &Judgement<Answer>,
    violation: &Violation,
) -> Finding {
    let concerned = violation.concerned(class);
    let values = Values {
        expected: rank(&concerned, policy).iter().map(|row| format!("{row}\n")).collect(),
        actual: actual_values(class, judgement, violation),
    };
    violation.finding(input(&concerned, dialect), output(&concerned, policy), values)
}

/// The program's rows for the students concerned, written as a [`Row`] displays.
fn actual_values(
    class: &[Student],
    judgement: &Judgement<Answer>,
    violation: &Violation,
) -> String {
    let was_read_from_text = judgement.format.is_some();
    if !was_read_from_text {
        return violation.actual.clone();
    }

    let mut text = String::new();
    for Answer { entry, percent } in &judgement.answers {
        if violation.items.binary_search(&entry.student).is_ok() {
            let student = &class[entry.student];
            let names = format!("{} {}", student.first(), student.last());
            let scores = joined(entry.scores, " ");
            text += &format!("{names} ({percent}%) ({}) {scores}\n", entry.letter);
        }
    }

    // A row that is spare, or that could not be read, is shown as it was given.
    if violation.rule == RuleId::GradesComplete || violation.rule.is_on_running() {
        for line in judgement.unjudged.lines() {
            text += &format!("{line}\n");
        }
    }
    text
}

/// Every grades vector, of both profiles.
#[cfg(feature = "serde")]
pub fn vectors() -> &'static [Vector<Profile>] {
    static ALL: std::sync::OnceLock<Vec<Vector<Profile>>> = std::sync::OnceLock::new();
    ALL.get_or_init(|| vector::read(include_str!("../spec/vectors/grades.json")))
}
