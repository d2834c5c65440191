//! The second definition: each rule as a relation between a class and a claimed report.
//!
//! Nothing here divides to find a percentage, ranks or calls `rules`.

pub(crate) mod reader;
mod values;

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

use self::reader::{Printed, full_name, read, sorted};
use crate::Compare;
use crate::RuleId::{
    self, GradesAverage, GradesLayout, GradesLetter, GradesRank, GradesRankTie, GradesScoreOrder,
};
use crate::base::finding::Breach;
use crate::base::text::{joined, quoted};
use crate::grades::model::Student;
use crate::grades::policy::{Policy, Rounding, Scale, Ties};
use crate::grades::render::{Cells, Layout};

/// The first breach of each rule, in the order of the rules.
pub(crate) fn breaches(
    class: &[Student],
    output: &str,
    policy: &Policy,
    compare: Compare,
) -> Vec<Breach> {
    let output = compare.start(output);
    let (rows, incomplete) = read(class, output, &policy.scale);
    let name = |row: &Printed| full_name(&class[row.student]);
    let each_row = |rule: RuleId, relation: &dyn Fn(&Printed) -> Option<String>| {
        rows.iter().find_map(|row| {
            let message = relation(row)?;
            Some(Breach::new(rule, format!("{} {message}", name(row)), [row.student], row.line))
        })
    };
    let each_pair = |rule: RuleId, relation: &dyn Fn(&Printed, &Printed) -> Option<String>| {
        rows.array_windows().find_map(|[above, below]| {
            let message = relation(above, below)?;
            let message =
                format!("the program lists {} above {}, {message}", name(above), name(below));
            Some(Breach::new(
                rule,
                message,
                [above.student, below.student],
                &[above.line, below.line].concat(),
            ))
        })
    };
    let is_complete = incomplete.is_none();
    let guessed = LazyCell::new(|| guessed(class, &rows, is_complete));
    let is_guessed = |row: &Printed| guessed.contains(&likeness(&class[row.student]));
    let breaches = [
        each_row(GradesAverage, &|row| average(row, policy.rounding)),
        each_row(GradesLetter, &|row| letter(row, &policy.scale)),
        each_pair(GradesRank, &rank),
        each_pair(GradesRankTie, &|above, below| {
            rank_tie(above, below, policy.ties).filter(|_| !is_guessed(above) && !is_guessed(below))
        }),
        each_row(GradesScoreOrder, &score_order),
        incomplete.or_else(|| layout(class, &rows, output, policy, compare)),
    ];
    breaches.into_iter().flatten().collect()
}

/// `grades.average`: the percentage is whole, and five times it is close to the total, on the
/// side that the rounding allows.
pub(crate) fn rounds(total: u32, percent: f64, rounding: Rounding) -> bool {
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
fn letter(row: &Printed, scale: &Scale) -> Option<String> {
    let reached = scale.bands().filter(|&(_, minimum)| row.percent >= f64::from(minimum));
    let (right, minimum) = reached.max_by_key(|&(_, minimum)| minimum)?;
    (right.as_str() != row.letter).then(|| {
        let printed = if row.letter.is_empty() { "no letter".to_owned() } else { quoted(&row.letter) };
        format!("has {}%, in the band `{right}` that starts at {minimum}; the program printed {printed}", row.percent)
    })
}

/// `grades.rank`: the printed percentages never rise.
fn rank(above: &Printed, below: &Printed) -> Option<String> {
    (below.percent > above.percent)
        .then(|| format!("but {}% is less than {}%", above.percent, below.percent))
}

/// `grades.rank-tie`: at the same printed percentage, the row above comes earlier in the input.
fn rank_tie(above: &Printed, below: &Printed, ties: Ties) -> Option<String> {
    let swapped = above.percent == below.percent && above.student.cmp(&below.student).is_gt();
    (swapped && ties == Ties::InputOrder).then(|| {
        format!("but both have {}% and the input has them the other way round", above.percent)
    })
}

/// What twins share: both names, in either order, and the scores.
type Likeness<'a> = ([&'a str; 2], [u8; 5]);

fn likeness(student: &Student) -> Likeness<'_> {
    let (first, last) = (student.first(), student.last());
    ([first.min(last), first.max(last)], sorted(student.scores()))
}

/// The twins whose places in the input are a guess. They take their rows in turn, which is sure
/// only if the report is complete and gives them all the same percentage.
fn guessed<'a>(class: &'a [Student], rows: &[Printed], is_complete: bool) -> HashSet<Likeness<'a>> {
    let mut printed = vec![None; class.len()];
    rows.iter().for_each(|row| printed[row.student] = Some(row.percent));
    let mut earlier = HashMap::new();
    let twins = class.iter().map(likeness).zip(printed).filter(|&(likeness, percent)| {
        earlier.insert(likeness, percent).is_some_and(|other| !is_complete || other != percent)
    });
    twins.map(|(likeness, _)| likeness).collect()
}

/// `grades.score-order`: no score is followed by a lower one.
fn score_order(row: &Printed) -> Option<String> {
    (!row.scores.is_sorted()).then(|| {
        format!("has the scores listed as {}, not from low to high", joined(row.scores, " "))
    })
}

/// `grades.layout`: laying out what was read gives the text back.
fn layout(
    class: &[Student],
    rows: &[Printed],
    output: &str,
    policy: &Policy,
    compare: Compare,
) -> Option<Breach> {
    let cells = rows.iter().map(|row| Cells {
        student: &class[row.student],
        percent: row.percent,
        letter: &row.letter,
        scores: row.scores,
    });
    let layout = Layout::new(policy.profile, cells.clone());
    let mut laid_out = String::new();
    cells.for_each(|row| layout.push(&mut laid_out, row));
    let message = compare.difference(output, &laid_out, true)?;
    Some(Breach::new(GradesLayout, message, 0..class.len(), output))
}
