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

pub(crate) mod judge;
pub(crate) mod parse;
pub(crate) mod render;
#[cfg(feature = "proptest")]
pub mod strategy;

pub use model::{Case, Formation, Lineup, Player, Role, Span};
pub use parse::parse;
pub use render::{input, render};
pub use rules::select;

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
    let finding = |breach: &crate::base::finding::Breach| {
        let concerned = breach.concerned(cases);
        Finding::new(breach, input(&concerned), output(&concerned))
    };
    judge::breaches(cases, actual, compare).iter().map(finding).collect()
}
