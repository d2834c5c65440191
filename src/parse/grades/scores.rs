//! Finds the five columns of scores. Where that is in doubt, the table is refused.
//!
//! Under `Name,Year,Q1,Q2,Q3,Q4,Q5,Summe` the titles leave six candidates, since `Year` counts only if it is
//! needed. The numbers show that `Summe` follows from the five before it, so it is left out. Last, each of the
//! five is checked for signs that it is no score out of 100 after all.

use super::cells::Row;
use super::columns::{Column, LOW, could_be_a_score, list_columns, unclear, unclear_at};
use super::marks::{SCORES, number};
use super::maxima::Maxima;
use super::results::Comparison;
use super::titles::Kind;
use crate::base::text::{counted, quoted};
use crate::parse::diagnostic::{Diagnostic, Result};

/// One row may fit a formula by chance, or hold one very low mark.
const ROWS_TO_TELL_BY: usize = 2;
/// Fewer students than this may all have low marks in every test.
const ROWS_TO_TELL_THE_SCALE_BY: usize = 5;

/// The start of a table, once its names are found.
pub struct Sample<'a> {
    pub header: &'a Row,
    /// The first rows that are students.
    pub rows: &'a [&'a Row],
    pub columns: &'a [Column<'a>],
    pub names: &'a [usize],
    pub maxima: &'a Maxima<'a>,
}

type Five<'a> = [&'a Column<'a>; SCORES];

impl<'a> Sample<'a> {
    pub fn find_scores(&self) -> Result<[usize; SCORES]> {
        let candidates = self.candidates();
        let mut runs = candidates.array_windows();
        let Some(five) = runs.find(|five| others_are_results(five, &candidates)) else {
            return Err(self.not_five(&candidates));
        };

        for column in five {
            if let Some(objection) = self.objection(column, five) {
                let problem =
                    format!("column {} {objection}", list_columns(self.header, [column.at]));
                return Err(unclear_at(self.header, column.at, &problem));
            }
        }
        if self.rows.len() >= ROWS_TO_TELL_THE_SCALE_BY && five.iter().all(|one| self.is_low(one)) {
            let problem = "no mark is above 30, so they may not be out of 100";
            return Err(unclear_at(self.header, 0, problem));
        }
        Ok(five.map(|column| column.at))
    }

    /// The columns that could be scores, from left to right.
    fn candidates(&self) -> Vec<&'a Column<'a>> {
        let mut candidates = Vec::new();
        let mut unmarked = Vec::new();
        let mut doubtful = Vec::new();
        for column in self.columns.iter().filter(|column| !self.names.contains(&column.at)) {
            let follows_a_name = column.at > self.names[0];
            match column.kind {
                Kind::Other if column.may_hold_scores || self.completes_a_series(column) => {
                    candidates.push(column);
                }
                Kind::Other if follows_a_name => unmarked.push(column),
                Kind::Untitled if follows_a_name && column.may_hold_scores => {
                    candidates.push(column);
                }
                Kind::Doubtful if column.may_hold_scores => doubtful.push(column),
                _ => {}
            }
        }

        // `Time` is a test in `Shapes,Time,Money`, since it stands among tests.
        let (among, beside): (Vec<_>, Vec<_>) =
            doubtful.into_iter().partition(|column| stands_among(column, &candidates));
        candidates.extend(among);

        // A test with no marks yet is refused later, row by row. `Final grade` must not take its place,
        // so with both there are too many.
        if candidates.len() < SCORES {
            candidates.extend(unmarked);
            candidates.extend(beside);
        }
        candidates.sort_by_key(|column| column.at);
        candidates
    }

    /// An empty `Q3` is a score like `Q2` and `Q4`. An empty `Q6` beside five full ones is none.
    fn completes_a_series(&self, column: &Column) -> bool {
        let marked =
            column.series.iter().filter(|&&other| self.columns[other].may_hold_scores).count();
        0 < marked && marked < SCORES
    }

    /// The error for too few candidates, or too many. If a few rows make the sixth, it points at one.
    fn not_five(&self, candidates: &[&Column]) -> Diagnostic {
        if let [_, _, _, _, _, sixth] = candidates
            && sixth.mostly_lacks_numbers()
            && let Some(row) = self.rows.iter().find(|row| could_be_a_score(row.cell(sixth.at)))
        {
            let problem = format!("{} could be a sixth score", quoted(row.cell(sixth.at)));
            return row.at(sixth.at, unclear(self.header, &problem));
        }
        let problem = format!("{} could be scores, not five", counted(candidates.len(), "column"));
        unclear_at(self.header, 0, &problem)
    }

    /// What shows that one of the five may be no score, as the rest of a sentence about it.
    fn objection(&self, column: &Column, five: &Five<'a>) -> Option<String> {
        let four: Vec<&Column> = five.iter().copied().filter(|one| one.at != column.at).collect();
        let comparison = Comparison::new(column, &four);
        let is_doubtful = column.kind == Kind::Doubtful;

        // A result stands at either end. If its title sets it apart, as in `Q1,Q2,Q3,Q4,Media`, one row tells.
        let is_last = column.at == five[SCORES - 1].at;
        let may_be_a_result = is_doubtful || is_last || column.at == five[0].at;
        let ends_a_series = is_last && four.iter().all(|other| !other.series.is_empty());
        let fewest_rows = if is_doubtful || ends_a_series { 1 } else { ROWS_TO_TELL_BY };
        if may_be_a_result && let Some(formula) = comparison.formula_shown_by(fewest_rows) {
            return Some(format!("is the {} of the other scores", formula.name()));
        }
        if self.is_far_lower(column, &four) {
            return Some("is far lower than the other scores".to_owned());
        }
        if is_doubtful && comparison.may_be_weighted() {
            return Some("may be a result of the other scores".to_owned());
        }
        let total = self.total_without(column, &four, five)?;
        Some(format!("does not count in column {}", list_columns(self.header, [total.at])))
    }

    /// Whether it is on another scale, as `Kurs` is with 1, 2 and 3 beside marks of 70. A column of zeros is
    /// a test that nobody has sat yet.
    fn is_far_lower(&self, column: &Column, others: &[&Column]) -> bool {
        let can_tell = match column.kind {
            Kind::Doubtful => true,
            Kind::Other => self.rows.len() >= ROWS_TO_TELL_BY,
            _ => false,
        };
        let is_series_low = column.series.iter().all(|&other| self.is_low(&self.columns[other]));
        if !can_tell || !self.is_low(column) || !is_series_low || column.greatest < 1.0 {
            return false;
        }
        let far_above = LOW.max(2.0 * column.greatest);
        others.iter().any(|other| other.is_mostly(|cell| number(cell) > Some(far_above)))
    }

    /// Whether its marks are all low, and the table does not say what they are out of.
    fn is_low(&self, column: &Column) -> bool {
        column.greatest <= LOW && !self.maxima.is_known(column)
    }

    /// The table's own total, if it adds up the other four and leaves this column out. Under
    /// `Art,Law,Math,Music,Attendance,Total`, the row `50,50,50,50,100,200` shows that attendance is no score.
    fn total_without(
        &self,
        column: &Column,
        four: &[&Column],
        five: &Five<'a>,
    ) -> Option<&'a Column<'a>> {
        let is_doubtful = column.kind == Kind::Doubtful;
        let is_a_test = !column.series.is_empty() || self.maxima.is_known(column);
        if is_a_test && !is_doubtful {
            return None;
        }

        for total in self.columns.iter().filter(|total| !is_one_of(total, five)) {
            // `Quiz total` may well leave out `Exam`, and so may a `Total` that stands before it.
            let is_overall = total.kind == Kind::NoScore && total.at > column.at;
            if (is_overall || is_doubtful)
                && Comparison::new(total, four).formula().is_some()
                && Comparison::new(total, five).formula().is_none()
            {
                return Some(total);
            }
        }
        None
    }
}

fn is_one_of(column: &Column, five: &Five) -> bool {
    five.iter().any(|one| one.at == column.at)
}

/// Whether each of the other candidates is the sum or the mean of these five.
fn others_are_results(five: &Five, candidates: &[&Column]) -> bool {
    let mut others = candidates.iter().filter(|column| !is_one_of(column, five));
    others.all(|other| Comparison::new(other, five).formula_shown_by(ROWS_TO_TELL_BY).is_some())
}

/// Whether it stands between two scores, and has marks as high as scores are.
fn stands_among(column: &Column, scores: &[&Column]) -> bool {
    let has_one_before = scores.iter().any(|score| score.at < column.at);
    let has_one_after = scores.iter().any(|score| score.at > column.at);
    has_one_before && has_one_after && column.greatest > LOW
}
