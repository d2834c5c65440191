//! Why a student has their row, rule by rule.

use super::model::Row;
use super::policy::Policy;
use crate::RuleId::{GradesAverage, GradesLetter, GradesRank, GradesRankTie};
use crate::reason::Reason;
use crate::text::{counted, joined};

/// The reasons for `rows[index]`, where `rows` is the whole report.
pub(super) fn explain(rows: &[Row], index: usize, policy: &Policy) -> Vec<Reason> {
    let row = &rows[index];
    let (total, percent, rounding) = (row.student.total(), row.percent, policy.rounding);
    let (sum, average) = (joined(row.student.scores(), " + "), f64::from(total) / 5.0);
    let average = format!("{sum} = {total}; {total} / 5 = {average}; {rounding} gives {percent}");

    let minimums = || policy.scale.bands().map(|(_, minimum)| minimum);
    let from = minimums().find(|&minimum| minimum <= percent).unwrap_or(0);
    let to = minimums().filter(|&minimum| minimum > percent).last().map_or(100, |next| next - 1);
    let band = format!("{percent} is in the band {}, from {from} to {to}", row.letter);

    let above = rows.partition_point(|other| other.percent > percent);
    let level = rows.partition_point(|other| other.percent >= percent) - above;
    let mut reasons = vec![
        Reason::new(GradesAverage, average),
        Reason::new(GradesLetter, band),
        Reason::new(GradesRank, format!("{} above {percent}%", counted(above, "student"))),
    ];
    if level > 1 {
        let place = index - above + 1;
        let tie = format!("number {place}, in input order, of the {level} students at {percent}%");
        reasons.push(Reason::new(GradesRankTie, tie));
    }
    reasons
}
