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

pub use crate::parse::grades::parse;
pub use crate::parse::grades::write::{Dialect, input};
pub use crate::spec::grades::model::{Row, Student};
pub use crate::spec::grades::policy::{Letter, Policy, Profile, Rounding, Scale, Ties};
pub use crate::spec::grades::relations::Claim;
pub use crate::spec::grades::render::render;
pub use crate::spec::grades::rules::{grade, rank};
#[cfg(feature = "proptest")]
#[doc(inline)]
pub use crate::strategy::grades as strategy;

use std::fmt;

use crate::base::finding::Ending;
#[cfg(feature = "serde")]
use crate::base::vector::{self, Vector};
use crate::base::{Compare, Finding};
use crate::base::{setting::debug_as_text, text::joined};
use crate::judge::grades as judge;
use crate::judge::grades_values::judge_typed;

/// The expected output for this class, in the layout of the policy's profile.
pub fn output(class: &[Student], policy: &Policy) -> String {
    render(&rank(class, policy), policy.profile)
}

/// Judges a program's report on this class. It conforms if there are no findings.
///
/// Each broken rule has one finding, for the first row that breaks it. Letters and ranks are judged
/// against the percentages that the program printed, so that one mistake breaks one rule.
pub fn judge(class: &[Student], actual: &str, policy: &Policy, compare: Compare) -> Vec<Finding> {
    with_inputs(judge::judge(class, actual, policy, compare, Ending::Whole).findings, class, policy)
}

/// As [`judge()`], for rows that are values. Each name and letter must be exactly right.
///
/// ```
/// use roster_spec::RuleId;
/// use roster_spec::grades::{self, Claim, Policy, Student};
///
/// let class = [Student::new("Al", "Ash", [90, 80, 70, 60, 50])?];
/// let scores = [50, 60, 70, 80, 90];
/// let row = Claim { first: "Al".into(), last: "Ash".into(), percent: 70, letter: "C".into(), scores };
/// assert_eq!(grades::judge_rows(&class, &[row], &Policy::default())[0].rule, RuleId::GradesLetter);
/// # Ok::<(), roster_spec::Invalid>(())
/// ```
pub fn judge_rows(class: &[Student], rows: &[Claim], policy: &Policy) -> Vec<Finding> {
    with_inputs(judge_typed(class, rows, policy).1.findings, class, policy)
}

/// Gives each finding the students that it concerns, and the oracle's report on them.
pub(crate) fn with_inputs(
    mut all: Vec<Finding>,
    class: &[Student],
    policy: &Policy,
) -> Vec<Finding> {
    for finding in &mut all {
        let concerned = finding.concerned(class);
        finding.input = input(&concerned, policy.profile.dialect());
        finding.expected = output(&concerned, policy);
    }
    all
}

/// Every grades vector, of both profiles. The crate's front page has a loop over them.
#[cfg(feature = "serde")]
pub fn vectors() -> &'static [Vector<Profile>] {
    static ALL: std::sync::OnceLock<Vec<Vector<Profile>>> = std::sync::OnceLock::new();
    ALL.get_or_init(|| vector::read(include_str!("../spec/vectors/grades.json")))
}

impl fmt::Display for Student {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(input(std::slice::from_ref(self), Dialect::Plain).trim_end())
    }
}

impl fmt::Debug for Student {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Student({:?}, {:?}, {:?})", self.first(), self.last(), self.scores())
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Student {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;
        let mut object = serializer.serialize_struct("Student", 3)?;
        object.serialize_field("first", self.first())?;
        object.serialize_field("last", self.last())?;
        object.serialize_field("scores", &self.scores())?;
        object.end()
    }
}

impl From<Row<'_>> for Claim {
    fn from(Row { student, percent, letter, scores }: Row) -> Claim {
        let [first, last, letter] =
            [student.first(), student.last(), letter.as_str()].map(String::from);
        Claim { first, last, percent, letter, scores }
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Claim { first, last, percent, letter, scores } = self;
        write!(f, "{first} {last} ({percent}%) ({letter}) {}", joined(scores, " "))
    }
}

impl fmt::Display for Row<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", Claim::from(*self))
    }
}

debug_as_text!(Row<'_>);

#[cfg(feature = "serde")]
impl serde::Serialize for Row<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Claim::from(*self).serialize(serializer)
    }
}
