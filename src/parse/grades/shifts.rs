//! Notices a row whose cells have slid sideways, though it still has five scores in the right places.
//!
//! Under `Name,Q1,Q2,Q3,Q4,Q5,Comment`, the row `Bo Li,90,80,5,70,60,50` has a decimal comma in `80,5`. That
//! pushes the last score into `Comment`. The other way round, a row that has lost a cell pulls its `Total`
//! into the place of the last score, and leaves `Total` empty.

use std::ops::RangeInclusive;

use super::cells::{Row, Separator};
use super::columns::{Column, LOW, list_columns};
use super::marks::{FULL, looks_like_a_mark, number};
use super::results::Comparison;
use super::titles::{Kind, is_for_remarks};
use crate::base::text::quoted;
use crate::parse::diagnostic::Diagnostic;

/// The columns after the scores in which a shift would show.
pub struct Shifts {
    /// The one right after the scores, if it holds totals or the like.
    total: Option<usize>,
    /// The first one that holds text, if commas separate the cells.
    text: Option<Text>,
}

struct Text {
    at: usize,
    /// The numbers that are a sign of a shift there.
    strays: RangeInclusive<f64>,
}

impl Shifts {
    pub fn new(separator: Separator, columns: &[Column], scores: &[&Column; 5]) -> Shifts {
        let last_score = scores.iter().map(|score| score.at).max().unwrap_or(0);
        let after = &columns[last_score + 1..];

        let mut text = None;
        if separator == Separator::COMMA {
            text = after.iter().find(|column| holds_text(column, scores));
        }
        let next = after.first().filter(|next| text.is_none_or(|text| text.at != next.at));
        let total = next.filter(|next| holds_totals(next)).map(|next| next.at);
        Shifts { total, text: text.map(|text| Text { at: text.at, strays: strays(text) }) }
    }

    /// The sign that this row may have shifted, if it has one.
    pub fn find(&self, row: &Row, header: &Row) -> Option<Diagnostic> {
        if let Some(total) = self.total
            && row.cell(total).is_empty()
        {
            let column = list_columns(header, [total]);
            let found = format!("column {column} is empty, so the row may have lost a cell");
            return Some(row.complaint_at(total, &found, "a number, as in the other rows"));
        }

        if let Some(Text { at, strays }) = &self.text
            && number(row.cell(*at)).is_some_and(|number| strays.contains(&number))
        {
            let cell = quoted(row.cell(*at));
            let column = list_columns(header, [*at]);
            let found = format!("a decimal comma may have pushed {cell} into column {column}");
            return Some(row.complaint_at(*at, &found, "whole scores, and no bare number here"));
        }
        None
    }
}

/// What is pushed into a column is a score, or the total of all five. But `Class` may well have a `9` among
/// `9A` and `9B`.
fn strays(column: &Column) -> RangeInclusive<f64> {
    let may_be_numbered = column.kind != Kind::Other && !is_for_remarks(column.title);
    let least = if may_be_numbered { LOW } else { 0.0 };
    least..=5.0 * FULL
}

fn holds_totals(column: &Column) -> bool {
    !is_for_remarks(column.title) && column.is_mostly(looks_like_a_mark) && column.greatest > LOW
}

/// Whether a number is out of place in this column.
fn holds_text(column: &Column, scores: &[&Column; 5]) -> bool {
    if is_for_remarks(column.title) {
        return true;
    }
    let is_a_result = Comparison::new(column, scores).formula_shown_by(1).is_some();
    if is_a_result || !column.mostly_lacks_numbers() {
        return false;
    }
    // `Absences` may be empty but for one `2`, though hardly but for one `85`. `Total` may be.
    let has_a_word = column.cells.iter().any(|cell| cell.contains(char::is_alphabetic));
    has_a_word || (column.greatest > LOW && column.kind != Kind::NoScore)
}
