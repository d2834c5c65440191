//! `grades.score`: refuses a table which says that its marks are not out of 100.
//!
//! `Essay (25)` states a maximum of 25, and it counts if the essays' marks keep to it. But a row
//! `Points Possible` settles the matter. If that has 100 under `Essay (25)`, the 25 is the essay's id. A column
//! such as `Essay Max` states a maximum in each row.

use super::cells::{Record, Row};
use super::columns::{Column, Roles};
use super::labels::label_text;
use super::marks::{is_full, is_round, number};
use super::stated::stated_maximum;
use super::summary::Numbers;
use super::titles::Kind;
use crate::base::Invalid;
use crate::base::RuleId::GradesScore;
use crate::base::text::quoted;
use crate::parse::diagnostic::Result;

/// The best mark in a class is seldom this low, so such a number is more likely a maximum.
pub const POOR: f64 = 60.0;

/// What the start of a table says of maxima.
pub struct Maxima<'a> {
    pub captions: &'a [Record],
    pub header: &'a Row,
    /// The rows with a label such as `Points Possible`. Each is checked later, when it is read.
    pub rows: Vec<&'a Row>,
}

impl Maxima<'_> {
    /// Whether there is no need to guess from its marks what this column is out of.
    pub fn is_known(&self, column: &Column) -> bool {
        self.is_settled_by_a_row(column) || stated_maximum(column.title).is_some_and(is_full)
    }

    fn is_settled_by_a_row(&self, column: &Column) -> bool {
        self.rows.iter().any(|row| number(row.cell(column.at)).is_some())
    }

    /// Fails if a title or a caption states another maximum than 100 for these scores.
    pub fn check(&self, scores: &[&Column; 5]) -> Result<()> {
        // In `First,Last,50,50,50,50,50` the titles are the maxima.
        let are_maxima = scores.iter().all(|score| is_titled_by_its_maximum(score));
        for score in scores {
            let stated = if are_maxima { number(score.title) } else { stated_maximum(score.title) };
            if let Some(maximum) = stated
                && self.contradicts_100(maximum, score)
            {
                return Err(self.header.at(score.at, not_percentages(score.title, maximum)));
            }
        }

        // A line such as `Marks out of 50` speaks of all five.
        for caption in self.captions {
            if let Some(maximum) = stated_maximum(&caption.text)
                && scores.iter().all(|score| self.contradicts_100(maximum, score))
            {
                return Err(caption.line().all(not_percentages(&caption.text, maximum)));
            }
        }
        Ok(())
    }

    fn contradicts_100(&self, maximum: f64, score: &Column) -> bool {
        let is_borne_out = score.greatest > 0.0 && keeps_to(maximum, score);
        !is_full(maximum) && is_borne_out && !self.is_settled_by_a_row(score)
    }
}

fn is_titled_by_its_maximum(score: &Column) -> bool {
    number(score.title).is_some_and(|title| is_round(title) && keeps_to(title, score))
}

/// Whether at least half of the marks are within the number. So `Final 12/15` is a date over marks of 80,
/// while one bonus mark of 21 leaves `Essay (20)` a maximum.
fn keeps_to(maximum: f64, score: &Column) -> bool {
    score.is_mostly(|cell| number(cell) <= Some(maximum))
}

/// Fails unless a row of maxima has no other number than 100 under the scores.
pub fn check_row(row: &Row, roles: &Roles) -> Result<()> {
    let source = label_text(row, &roles.names);
    roles.scores.iter().try_for_each(|&column| check_cell(row, column, &source))
}

/// `Max,50,50,50,50,50` may have the best marks of the class, but those may well be full marks.
pub fn may_be_low_maxima(numbers: Numbers) -> bool {
    let are_round = numbers.into_iter().flatten().all(is_round);
    are_round && numbers.into_iter().flatten().any(|number| number <= POOR)
}

/// The columns such as `Q1 Max` that stand beside one of the scores.
pub fn maximum_columns(columns: &[Column], scores: [usize; 5]) -> Vec<usize> {
    let mut found = Vec::new();
    for column in columns.iter().filter(|column| column.kind == Kind::Maximum) {
        let is_beside_a_score = scores.iter().any(|score| score.abs_diff(column.at) == 1);
        if is_beside_a_score && !scores.contains(&column.at) {
            found.push(column.at);
        }
    }
    found
}

/// Fails unless a student's row has no other number than 100 in those columns.
pub fn check_columns(row: &Row, header: &Row, columns: &[usize]) -> Result<()> {
    columns.iter().try_for_each(|&column| check_cell(row, column, header.cell(column)))
}

fn check_cell(row: &Row, column: usize, source: &str) -> Result<()> {
    match number(row.cell(column)) {
        Some(maximum) if !is_full(maximum) => Err(row.at(column, not_percentages(source, maximum))),
        _ => Ok(()),
    }
}

fn not_percentages(source: &str, maximum: f64) -> Invalid {
    let found = format!("{} gives a maximum of {maximum}", quoted(source));
    Invalid::new(GradesScore, found, "marks out of 100; turn them into percentages first")
}
