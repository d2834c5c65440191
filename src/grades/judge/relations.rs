//! The second definition: each rule as a relation between a class and the rows of a report.
//!
//! Nothing here divides to find a percentage, sorts rows or calls `rules`.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

use super::{Printed, Reading, full_name, whole_class};
use crate::RuleId::{
    self, GradesAverage, GradesLayout, GradesLetter, GradesRank, GradesRankTie, GradesScoreOrder,
};
use crate::base::text::{joined, quoted};
use crate::grades::model::{Student, sorted};
use crate::grades::policy::{Policy, Rounding, Scale, Ties};
use crate::grades::render::{Cells, Padding};
use crate::{Compare, Finding};

/// The first finding under each rule on values, in the order of the rules.
pub fn findings(class: &[Student], reading: &Reading, policy: &Policy) -> Vec<Finding> {
    let rows = &reading.rows;
    let name = |row: &Printed| full_name(&class[row.student]);
    let text = |row: &Printed| &reading.text[row.part.clone()];
    let each_row = |rule: RuleId, relation: &dyn Fn(&Printed) -> Option<String>| {
        rows.iter().find_map(|row| {
            let message = relation(row)?;
            Some(Finding::new(rule, format!("{} {message}", name(row)), [row.student], text(row)))
        })
    };
    let each_pair = |rule: RuleId, relation: &dyn Fn(&Printed, &Printed) -> Option<String>| {
        rows.array_windows().find_map(|[above, below]| {
            let message = relation(above, below)?;
            let message =
                format!("the program lists {} above {}, {message}", name(above), name(below));
            let actual = [text(above), text(below)].concat();
            Some(Finding::new(rule, message, [above.student, below.student], &actual))
        })
    };
    let is_complete = reading.is_complete(class);
    let unsure = LazyCell::new(|| unsure_places(class, rows, is_complete));
    let misnumbered = || {
        let (row, message) = numbering(rows, is_complete)?;
        let message = format!("{} {message}", name(row));
        Some(Finding::new(GradesRank, message, whole_class(class), reading.text))
    };
    let findings = [
        each_row(GradesAverage, &|row| average(row, policy.rounding)),
        each_row(GradesLetter, &|row| letter(row, &reading.letter(row), &policy.scale)),
        each_pair(GradesRank, &rank).or_else(misnumbered),
        each_pair(GradesRankTie, &|above, below| {
            rank_tie(above, below, policy.ties)
                .filter(|_| !unsure[above.student] && !unsure[below.student])
        }),
        each_row(GradesScoreOrder, &score_order),
        reading.incomplete.clone(),
    ];
    findings.into_iter().flatten().collect()
}

/// `grades.average`: the percentage is whole, and five times it is close to the total, on the
/// side that the rounding allows.
pub fn rounds(total: u32, percent: f64, rounding: Rounding) -> bool {
    let allowed = match rounding {
        Rounding::Floor => -4.0..=0.0,
        Rounding::Nearest => -2.0..=2.0,
        Rounding::Ceil => 0.0..=4.0,
    };
    percent.fract() == 0.0 && allowed.contains(&(percent * 5.0 - f64::from(total)))
}

fn average(row: &Printed, rounding: Rounding) -> Option<String> {
    let total = row.scores.into_iter().map(u32::from).sum();
    if rounds(total, row.percent, rounding) {
        return None;
    }
    let right = (0..=100).find(|&percent| rounds(total, percent.into(), rounding)).unwrap_or(0);
    let (exact, printed) = (f64::from(total) / 5.0, row.percent);
    Some(format!(
        "has a total of {total} and an average of {exact}, so `{rounding}` gives {right}%; the program printed {printed}%"
    ))
}

/// `grades.letter`: of the bands that the printed percentage reaches, none is above the letter's.
fn letter(row: &Printed, printed: &str, scale: &Scale) -> Option<String> {
    let percent = row.percent;
    let reached = scale.bands().filter(|&(_, minimum)| percent >= f64::from(minimum));
    let (right, minimum) = reached.max_by_key(|&(_, minimum)| minimum)?;
    (right.as_str() != printed).then(|| {
        let printed = if printed.is_empty() { "no letter".to_owned() } else { quoted(printed) };
        format!("has {percent}%, in the band `{right}` that starts at {minimum}; the program printed {printed}")
    })
}

/// `grades.rank`: the printed percentages never rise.
fn rank(above: &Printed, below: &Printed) -> Option<String> {
    (below.percent > above.percent)
        .then(|| format!("but {}% is less than {}%", above.percent, below.percent))
}

/// `grades.rank`, where rows are numbered: they count up from 1 or 0, and equal percentages may share
/// a number. If rows are missing, the numbers need only never fall.
fn numbering<'r>(rows: &'r [Printed], is_complete: bool) -> Option<(&'r Printed<'r>, String)> {
    let start = rows.first()?.rank?;
    // A number that all rows share is a label, unless it is a count that never moves.
    if start > 1 && rows.len() > 1 && rows.iter().all(|row| row.rank == Some(start)) {
        return None;
    }
    if is_complete && !matches!(start, 0 | 1) {
        return Some((&rows[0], format!("is listed first, but numbered {start}")));
    }
    rows.array_windows().zip(1..).find_map(|([above, row], rows_above)| {
        let (before, number) = (above.rank?, row.rank?);
        let follows = match i64::from(number) - i64::from(before) {
            step if !is_complete => step >= 0,
            0 => above.percent == row.percent,
            step => step == 1 || number == start + rows_above,
        };
        (!follows).then(|| (row, format!("is numbered {number}, below a row numbered {before}")))
    })
}

/// `grades.rank-tie`: at the same printed percentage, the row above comes earlier in the input.
fn rank_tie(above: &Printed, below: &Printed, ties: Ties) -> Option<String> {
    let swapped = above.percent == below.percent && above.student.cmp(&below.student).is_gt();
    (swapped && ties == Ties::InputOrder).then(|| {
        format!("but both have {}% and the input has them the other way round", above.percent)
    })
}

/// For each student, whether their row could stand for another place in the input.
///
/// Twins, who share both names and all scores, take their rows in turn. That is sure only if the
/// report is complete and gives them one percentage. And a program that keeps students in a map by
/// name lists one in the place of a namesake whom it lost.
fn unsure_places(class: &[Student], rows: &[Printed], is_complete: bool) -> Vec<bool> {
    let mut printed = vec![None; class.len()];
    rows.iter().for_each(|row| printed[row.student] = Some(row.percent));
    let (mut earlier, mut twins, mut lost_names) = (HashMap::new(), HashSet::new(), HashSet::new());
    for (student, percent) in class.iter().zip(printed) {
        let other = earlier.insert(likeness(student), percent);
        if other.is_some_and(|other| !is_complete || other != percent) {
            twins.insert(likeness(student));
        }
        if percent.is_none() {
            lost_names.extend([student.first(), student.last()]);
        }
    }
    let is_unsure = |student: &Student| {
        twins.contains(&likeness(student))
            || lost_names.contains(student.first())
            || lost_names.contains(student.last())
    };
    class.iter().map(is_unsure).collect()
}

/// What twins share: both names, in either order, and the scores.
fn likeness(student: &Student) -> ([&str; 2], [u8; 5]) {
    let (first, last) = (student.first(), student.last());
    ([first.min(last), first.max(last)], sorted(student.scores()))
}

/// `grades.score-order`: no score is followed by a lower one.
fn score_order(row: &Printed) -> Option<String> {
    (!row.scores.is_sorted()).then(|| {
        format!("has the scores listed as {}, not from low to high", joined(row.scores, " "))
    })
}

/// `grades.layout`: laying out what was read gives the text back.
pub fn layout(
    class: &[Student],
    reading: &Reading,
    output: &str,
    policy: &Policy,
    compare: Compare,
) -> Option<Finding> {
    let letters: Vec<Cow<str>> = reading.rows.iter().map(|row| reading.letter(row)).collect();
    let cells = reading.rows.iter().zip(&letters).map(|(row, letter)| Cells {
        student: &class[row.student],
        percent: row.percent,
        letter,
        scores: row.scores,
    });
    let padding = Padding::new(policy.profile, cells.clone());
    let mut laid_out = String::with_capacity(output.len());
    cells.for_each(|row| padding.push(&mut laid_out, row));
    let message = compare.difference(compare.start(output), &laid_out, true)?;
    Some(Finding::new(GradesLayout, message, whole_class(class), output))
}
