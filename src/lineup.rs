//! Picks a football eleven and its captain. The rules in prose are in `spec/lineup.md`.

pub use crate::parse::lineup::parse;
pub use crate::parse::lineup::write::input;
pub use crate::spec::lineup::model::{Case, Formation, Lineup, Player, Role, Span};
pub use crate::spec::lineup::render::render;
pub use crate::spec::lineup::rules::select;
#[cfg(feature = "proptest")]
#[doc(inline)]
pub use crate::strategy::lineup as strategy;

use crate::base::finding::Values;
use crate::base::text::{joined, words};
#[cfg(feature = "serde")]
use crate::base::vector::{self, Vector};
use crate::base::{Compare, Finding};
use crate::judge::judgement::{Ending, Violation};
use crate::judge::lineup::{self as judge, CASE_LINES};

/// The expected output for these cases.
pub fn output(cases: &[Case]) -> String {
    cases.iter().map(|case| render(select(case).as_ref())).collect()
}

/// Judges a program's output for these cases. It conforms if there are no findings.
///
/// Each broken rule has one finding, for the first case that breaks it. An output does not show
/// records, so a miscounted one is found as `lineup.captain` or `lineup.captain-tie`.
pub fn judge(cases: &[Case], actual: &str, compare: Compare) -> Vec<Finding> {
    let violations = judge::judge(cases, actual, compare, Ending::Whole).violations;
    violations.iter().map(|violation| finding(cases, violation)).collect()
}

/// As [`judge()`], for one answer that is the eleven shirts, captain first, or `None` if impossible.
pub fn judge_answer(case: &Case, shirts: Option<&[u32]>) -> Vec<Finding> {
    let cases = std::slice::from_ref(case);
    let (_as_text, judgement) = judge::judge_typed(cases, vec![shirts.map(Vec::from)]);
    judgement.violations.iter().map(|violation| finding(cases, violation)).collect()
}

/// A violation, with the cases concerned as its input and the oracle's output for them.
pub(crate) fn finding(cases: &[Case], violation: &Violation) -> Finding {
    let concerned = violation.concerned(cases);
    let expected = output(&concerned);
    let values =
        Values { expected: single_spaced(&expected), actual: single_spaced(&violation.actual) };
    let mut finding = violation.finding(input(&concerned), expected, values);

    // The cases concerned follow one another, and the finding's lines are counted from the first of them.
    let cases_left_out = violation.items.first().copied().unwrap_or(0);
    for line in &mut finding.marked {
        *line -= cases_left_out * CASE_LINES;
    }
    finding
}

fn single_spaced(text: &str) -> String {
    text.lines().map(|line| joined(words(line), " ") + "\n").collect()
}

/// Every lineup vector, the worked example first.
#[cfg(feature = "serde")]
pub fn vectors() -> &'static [Vector] {
    static ALL: std::sync::OnceLock<Vec<Vector>> = std::sync::OnceLock::new();
    ALL.get_or_init(|| vector::read(include_str!("../spec/vectors/lineup.json")))
}
