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

pub(crate) mod judge;
pub(crate) mod parse;
pub(crate) mod render;
#[cfg(feature = "proptest")]
pub mod strategy;

pub use model::{Row, Student};
pub use parse::parse;
pub use policy::{Dialect, Letter, Policy, Profile, Rounding, Scale, Ties};
pub use render::{input, render};
pub use rules::{grade, rank};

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
    let finding = |breach: &crate::base::finding::Breach| {
        let concerned = breach.concerned(class);
        Finding::new(
            breach,
            input(&concerned, policy.profile.dialect()),
            output(&concerned, policy),
        )
    };
    judge::breaches(class, actual, policy, compare).iter().map(finding).collect()
}
