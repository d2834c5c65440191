//! `grades.complete` for rows that are values, not text: each field must be just what it says.

use std::collections::{HashMap, VecDeque};

use super::{Printed, Reading, full_name, missing, whole_class, wrong_scores};
use crate::Finding;
use crate::RuleId::GradesComplete;
use crate::base::text::{joined, quoted};
use crate::grades::model::{Claim, Student, sorted};

/// `lines` shows each claim, and `text` is those lines end to end.
pub fn read<'a>(
    class: &[Student],
    claims: &'a [Claim],
    lines: &[String],
    text: &'a str,
) -> Reading<'a> {
    let mut waiting = HashMap::<_, VecDeque<usize>>::new();
    for (index, one) in class.iter().enumerate() {
        waiting
            .entry((one.first(), one.last(), sorted(one.scores())))
            .or_default()
            .push_back(index);
    }
    let (mut rows, mut spare, mut start) = (Vec::new(), None, 0);
    for (claim, line) in claims.iter().zip(lines) {
        let Claim { first, last, percent, letter, scores } = claim;
        let part = start..start + line.len();
        start = part.end;
        match waiting.get_mut(&(first, last, sorted(*scores))).and_then(VecDeque::pop_front) {
            Some(student) => {
                let (percent, scores) = (f64::from(*percent), *scores);
                rows.push(Printed { student, rank: None, percent, letter, scores, part });
            }
            None => spare = spare.or(Some((claim, line))),
        }
    }
    let mut lost: Vec<usize> = waiting.into_values().flatten().collect();
    lost.sort_unstable();
    let incomplete = match spare {
        Some((claim, line)) => Some(explain(class, &lost, claim, line, text)),
        None => lost.first().map(|&index| missing(class, index, rows.len())),
    };
    Reading { text, rows, incomplete, passed_over: Default::default(), is_typed: true }
}

/// Why a claim is the row of no student.
fn explain(class: &[Student], lost: &[usize], claim: &Claim, line: &str, text: &str) -> Finding {
    let is_named =
        |at: &usize| class[*at].first() == claim.first && class[*at].last() == claim.last;
    let (message, student) = if let Some(student) = lost.iter().copied().find(is_named) {
        (wrong_scores(&class[student], joined(claim.scores, " ")), student)
    } else if let Some(student) = (0..class.len()).find(is_named) {
        (format!("{} has a row too many", full_name(&class[student])), student)
    } else {
        let (first, last) = (quoted(&claim.first), quoted(&claim.last));
        let message =
            format!("nobody in the input has the first name {first} and the last name {last}");
        return Finding::new(GradesComplete, message, whole_class(class), text);
    };
    Finding::new(GradesComplete, message, [student], line)
}
