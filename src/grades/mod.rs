//! Averages, letters and ranks a class. The rules in prose are in `spec/grades.md`.
//!
//! Build a class, and hold your own answer against [`rank`]:
//!
//! ```
//! use roster_spec::grades::{self, Policy, Profile, Student};
//!
//! let class = [
//!     Student::new("Valerie", "Vetter", [79, 81, 78, 83, 80])?,
//!     Student::new("Richie", "Rich", [88, 90, 87, 91, 86])?,
//! ];
//! let policy = Policy::new(Profile::Challenge);
//! let best = grades::rank(&class, &policy)[0];
//! assert_eq!((best.student().last(), best.percent(), best.letter().as_str()), ("Rich", 88, "B+"));
//!
//! // The same, from text to text.
//! let class = grades::parse("Richie Rich 88 90 87 91 86")?.value;
//! assert_eq!(grades::output(&class, &policy), "Rich, Richie (88%) (B+): 86 87 88 90 91\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod model;
mod policy;
mod rules;

#[cfg(feature = "serde")]
mod data;
pub(crate) mod judge;
pub(crate) mod parse;
pub(crate) mod render;
#[cfg(feature = "proptest")]
pub mod strategy;

#[cfg(feature = "serde")]
pub use data::vectors;
pub use model::{Claim, Row, Student};
pub use parse::parse;
pub use policy::{Dialect, Letter, Policy, Profile, Rounding, Scale, Ties};
pub use render::{input, render};
pub use rules::{grade, rank};

use self::judge::Answer;
use crate::base::finding::{Ending, Judgement};
use crate::{Compare, Finding};

/// The expected output for this class, in the layout of the policy's profile.
pub fn output(class: &[Student], policy: &Policy) -> String {
    render(&rank(class, policy), policy.profile)
}

/// Judges a program's report on this class. It conforms if there are no findings.
///
/// Each broken rule has one finding, for the first row that breaks it. Letters and ranks are judged
/// against the percentages that the program printed, so that one mistake breaks one rule.
pub fn judge(class: &[Student], actual: &str, policy: &Policy, compare: Compare) -> Vec<Finding> {
    judgement(class, Answer::Text(actual, compare, Ending::Whole), policy).findings
}

/// As [`judge()`], for rows that are values. Each name and letter must be exactly right.
///
/// ```
/// use roster_spec::RuleId;
/// use roster_spec::grades::{self, Claim, Policy, Student};
///
/// let (class, policy) = ([Student::new("Al", "Ash", [90, 80, 70, 60, 50])?], Policy::default());
/// let scores = [50, 60, 70, 80, 90];
/// let row = Claim { first: "Al".into(), last: "Ash".into(), percent: 70, letter: "C".into(), scores };
/// assert_eq!(grades::judge_rows(&class, &[row], &policy)[0].rule, RuleId::GradesLetter);
/// # Ok::<(), roster_spec::Invalid>(())
/// ```
pub fn judge_rows(class: &[Student], rows: &[Claim], policy: &Policy) -> Vec<Finding> {
    judgement(class, Answer::Rows(rows), policy).findings
}

/// Judges an answer, and gives each finding the students that it concerns and the oracle's report
/// on them.
pub(crate) fn judgement(class: &[Student], answer: Answer, policy: &Policy) -> Judgement {
    let mut judgement = judge::judge(class, answer, policy);
    for finding in &mut judgement.findings {
        let concerned = finding.concerned(class);
        finding.input = input(&concerned, policy.profile.dialect());
        finding.expected = output(&concerned, policy);
    }
    judgement
}
