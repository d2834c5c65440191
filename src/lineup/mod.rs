//! Picks a football eleven and its captain. The rules in prose are in `spec/lineup.md`.
//!
//! Build a case, and hold your own answer against [`select`]:
//!
//! ```
//! use roster_spec::lineup::{self, Case, Formation, Player, Role, Span};
//!
//! // Shirts 1 to 22 take the roles G, D, M, S in turn. Shirt 7 has played longest.
//! let squad = (1..=22).zip(Role::ALL.into_iter().cycle()).map(|(shirt, role)| {
//!     let since = if shirt == 7 { 1999 } else { 2004 };
//!     Player::new(shirt, "Name", role, [Span::new(since, 2006)?])
//! });
//! let case = Case::new(squad.collect::<Result<_, _>>()?, Formation::new(4, 4, 2)?)?;
//!
//! let mine = [7, 1, 2, 6, 10, 14, 3, 11, 15, 4, 8];
//! assert_eq!(lineup::select(&case).unwrap().shirts(), mine);
//!
//! // The same, from text to text.
//! let cases = lineup::parse(&lineup::input(&[case]))?.value;
//! assert!(lineup::output(&cases).starts_with("7 Name M\n1 Name G\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod model;
pub(crate) mod rules;

#[cfg(feature = "serde")]
pub(crate) mod data;
pub(crate) mod judge;
pub(crate) mod parse;
pub(crate) mod render;
#[cfg(feature = "proptest")]
pub mod strategy;

#[cfg(feature = "serde")]
pub use data::vectors;
pub use model::{Case, Formation, Lineup, Player, Role, Span};
pub use parse::parse;
pub use render::{input, render};
pub use rules::select;

use crate::base::finding::{Ending, Judgement};
use crate::{Compare, Finding};

/// The expected output for these cases.
pub fn output(cases: &[Case]) -> String {
    let mut out = String::new();
    for case in cases {
        render::push_answer(&mut out, select(case).as_ref().map(Lineup::players));
    }
    out
}

/// Judges a program's output for these cases. It conforms if there are no findings.
///
/// Each broken rule has one finding, for the first case that breaks it. An output does not show
/// records, so a miscounted one is found as `lineup.captain` or `lineup.captain-tie`.
pub fn judge(cases: &[Case], actual: &str, compare: Compare) -> Vec<Finding> {
    with_inputs(judge::judge(cases, actual, compare, Ending::Whole), cases).findings
}

/// As [`judge()`], for one answer that is the eleven shirts, captain first, or `None` if impossible.
///
/// ```
/// use roster_spec::{RuleId, lineup};
///
/// let case = &lineup::parse(include_str!("../../spec/examples/lineup.in"))?.value[0];
/// assert_eq!(lineup::judge_answer(case, Some(&[7, 15, 1, 3, 6, 10, 2, 4, 8, 9, 5])), []);
/// assert_eq!(lineup::judge_answer(case, None)[0].rule, RuleId::LineupImpossible);
/// # Ok::<(), roster_spec::Diagnostic>(())
/// ```
pub fn judge_answer(case: &Case, shirts: Option<&[u32]>) -> Vec<Finding> {
    let cases = std::slice::from_ref(case);
    with_inputs(judge::judge_typed(cases, &[shirts.map(<[u32]>::to_vec)]), cases).findings
}

/// Gives each finding the cases that it concerns, and the oracle's output for them.
pub(crate) fn with_inputs(mut judgement: Judgement, cases: &[Case]) -> Judgement {
    for finding in &mut judgement.findings {
        let concerned = finding.concerned(cases);
        (finding.input, finding.expected) = (input(&concerned), output(&concerned));
        finding.marked.iter_mut().for_each(|line| *line %= judge::CASE_LINES);
    }
    judgement
}
