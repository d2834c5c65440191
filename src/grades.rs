//! Averages, letters and ranks a class. The rules in prose are in `spec/grades.md`.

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

use crate::base::finding::{Ending, Judgement, Violation};
#[cfg(feature = "serde")]
use crate::base::vector::{self, Vector};
use crate::base::{Compare, Finding, RuleId};
use crate::base::{setting::debug_as_text, text::joined};
use crate::judge::grades as judge;
use crate::judge::grades_values::{Answer, judge_typed};

/// The expected output for this class, in the layout of the policy's profile.
pub fn output(class: &[Student], policy: &Policy) -> String {
    render(&rank(class, policy), policy.profile)
}

/// Judges a program's report on this class. It conforms if there are no findings.
///
/// Each broken rule has one finding, for the first row that breaks it. Letters and ranks are judged
/// against the percentages that the program printed, so that one mistake breaks one rule.
pub fn judge(class: &[Student], actual: &str, policy: &Policy, compare: Compare) -> Vec<Finding> {
    findings(class, policy, judge::judge(class, actual, policy, compare, Ending::Whole))
}

/// As [`judge()`], for rows that are values. Each name and letter must be exactly right.
pub fn judge_rows(class: &[Student], rows: &[Claim], policy: &Policy) -> Vec<Finding> {
    findings(class, policy, judge_typed(class, rows, policy))
}

fn findings(class: &[Student], policy: &Policy, all: Judgement<Answer>) -> Vec<Finding> {
    let dialect = policy.profile.dialect();
    all.violations.iter().map(|it| finding(class, policy, dialect, &all, it)).collect()
}

pub(crate) fn finding(
    all: &[Student],
    policy: &Policy,
    dialect: Dialect,
    judgement: &Judgement<Answer>,
    of: &Violation,
) -> Finding {
    let class = of.concerned(all);
    let expected = rank(&class, policy).iter().map(|row| format!("{row}\n")).collect();
    let is_concerned = |row: &&Answer| of.items.binary_search(&row.entry.student).is_ok();
    let line = |Answer { entry, percent }: &Answer| {
        let (student, scores) = (&all[entry.student], joined(entry.scores, " "));
        format!("{} {} ({percent}%) ({}) {scores}\n", student.first(), student.last(), entry.letter)
    };
    let rows = judgement.answers.iter().filter(is_concerned).map(line);
    // A row that is spare, or that could not be read, is shown as it was given.
    let shows_others = of.rule == RuleId::GradesComplete || of.rule.is_on_running();
    let others = judgement.unjudged.0.iter().filter(|_| shows_others).map(|it| format!("{it}\n"));
    // Rows that were never read out of a text are written alike already.
    let was_text = judgement.format.is_some();
    let actual = if was_text { rows.chain(others).collect() } else { of.actual.clone() };
    of.finding(input(&class, dialect), output(&class, policy), [expected, actual])
}

/// Every grades vector, of both profiles.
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
