//! Judges a report: reads it into rows, and holds those to the `relations`.
//!
//! Text is read in steps: `infer` proposes layouts, `reader` picks one, `layout` reads a row by it, and
//! `outside` accounts for the text that is left. Rows that are values need only `typed`.

mod infer;
mod layout;
mod outside;
mod reader;
mod register;
pub mod relations;
mod tokens;
mod typed;

use std::borrow::Cow;
use std::ops::Range;

use self::relations::{findings, layout};
use super::model::{Claim, Student};
use super::policy::Policy;
use crate::RuleId::{
    GradesAverage, GradesComplete, GradesLayout, GradesLetter, GradesRank, GradesRankTie,
    GradesScoreOrder,
};
use crate::base::finding::{Ending, Judgement, PassedOver};
use crate::base::text::{counted, is_dash, joined, quoted};
use crate::{Compare, Finding};

/// A row that has a student's own names and scores. Its other values may be wrong.
#[derive(Clone, Default)]
pub struct Printed<'a> {
    /// The student's index in the class.
    pub student: usize,
    pub percent: f64,
    letter: &'a str,
    rank: Option<i32>,
    scores: [u8; 5],
    /// Where it stands in the text.
    part: Range<usize>,
}

/// A report as rows.
pub struct Reading<'a> {
    text: &'a str,
    pub rows: Vec<Printed<'a>>,
    /// The first way in which it breaks `grades.complete`.
    incomplete: Option<Finding>,
    passed_over: PassedOver,
    is_typed: bool,
}

/// What a program gave for a class.
#[derive(Clone, Copy)]
pub enum Answer<'a> {
    Text(&'a str, Compare, Ending),
    Rows(&'a [Claim]),
}

pub fn judge(class: &[Student], answer: Answer, policy: &Policy) -> Judgement {
    with_reading(class, answer, policy, |reading| {
        let (rows, mut findings) = (&reading.rows, findings(class, &reading, policy));
        let is_complete = reading.is_complete(class);
        let mut has_layout = false;
        if let Answer::Text(output, compare, Ending::Whole) = answer {
            has_layout = is_complete && compare != Compare::Values;
            findings.extend(
                has_layout.then(|| layout(class, &reading, output, policy, compare)).flatten(),
            );
        }
        let has_pair =
            |are_tied| rows.windows(2).any(|pair| (pair[0].percent == pair[1].percent) == are_tied);
        let tested = [
            (GradesAverage, true),
            (GradesLetter, true),
            (GradesRank, has_pair(false)),
            (GradesRankTie, has_pair(true)),
            (GradesScoreOrder, true),
            (GradesComplete, is_complete),
            (GradesLayout, has_layout),
        ];
        let tested = tested.into_iter().filter(|&(_, is_tested)| is_tested && !rows.is_empty());
        let tested = tested.map(|(rule, _)| rule).collect();
        Judgement { findings, tested, answered: rows.len(), passed_over: reading.passed_over }
    })
}

/// Reads the answer, and lends the reading to a function.
pub fn with_reading<T>(
    class: &[Student],
    answer: Answer,
    policy: &Policy,
    take: impl FnOnce(Reading) -> T,
) -> T {
    match answer {
        Answer::Rows(claims) => {
            let lines: Vec<String> = claims.iter().map(|claim| format!("{claim}\n")).collect();
            take(typed::read(class, claims, &lines, &lines.concat()))
        }
        Answer::Text(output, _, ending) => {
            let seen = tokens::as_seen(output, class);
            // A crash may cut the last value in two.
            let text = match ending {
                Ending::Whole => &seen,
                Ending::CutOff => seen.trim_end_matches(|c: char| c.is_alphanumeric() || c == '.'),
            };
            let broken = |reading: &Reading| findings(class, reading, policy).len();
            take(reader::read(class, text, &policy.scale, ending, broken))
        }
    }
}

impl<'a> Reading<'a> {
    fn is_complete(&self, class: &[Student]) -> bool {
        self.incomplete.is_none() && self.rows.len() == class.len()
    }

    /// A row's letter. In text, `B +` is `B+` and any dash is a minus.
    pub fn letter(&self, row: &Printed<'a>) -> Cow<'a, str> {
        if self.is_typed || row.letter.bytes().all(|byte| byte.is_ascii_graphic()) {
            return row.letter.into();
        }
        row.letter.replace(' ', "").replace(is_dash, "-").into()
    }
}

/// `grades.complete`: this student has no row. Their namesakes are part of the finding.
fn missing(class: &[Student], index: usize, rows: usize) -> Finding {
    let student = &class[index];

    let (name, scores) = (full_name(student), joined(student.scores(), " "));
    let all = counted(class.len(), "row");
    let message =
        format!("there is no row for {name}, who scored {scores}; the report has {rows} of {all}");
    Finding::new(GradesComplete, message, named(class, student.first(), student.last()), "")
}

/// The indices of the students who have exactly these names.
fn named(class: &[Student], first: &str, last: &str) -> Vec<usize> {
    (0..class.len()).filter(|&at| (class[at].first(), class[at].last()) == (first, last)).collect()
}

fn wrong_scores(student: &Student, listed: String) -> String {
    let (name, own) = (full_name(student), joined(student.scores(), " "));
    format!("{name} scored {own}; the program lists {listed}")
}

fn full_name(student: &Student) -> String {
    quoted(&format!("{} {}", student.first(), student.last()))
}

/// The students of a finding that concerns nobody in particular. The bound keeps it from costing
/// more memory than the judging did.
fn whole_class(class: &[Student]) -> Range<usize> {
    0..class.len().min(10_000)
}
