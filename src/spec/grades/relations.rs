//! The second definition: each rule as a relation between a class and a claimed report.
//!
//! Nothing here divides to find a percentage, sorts rows or calls `rules`.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range;

use smol_str::SmolStr;

use super::model::Student;
use super::policy::{Policy, Profile, Rounding, Scale, Ties};
use super::render::{Cells, lay_out};
use crate::base::RuleId::{
    self, GradesAverage, GradesComplete, GradesLetter, GradesRank, GradesRankTie, GradesScoreOrder,
};
use crate::base::text::{counted, joined, quoted};

/// A row as an implementation under test gives it, right or wrong. It displays as
/// `Richie Rich (88%) (B+) 86 87 88 90 91`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Claim {
    /// The first name.
    pub first: String,
    /// The last name.
    pub last: String,
    /// The percentage.
    pub percent: u8,
    /// The letter.
    pub letter: String,
    /// The scores, in the order in which the row lists them.
    pub scores: [u8; 5],
}

/// A claimed row that has a student's own names and scores. Its other values may be wrong.
#[derive(Clone, Default)]
pub struct Entry {
    /// The student's index in the class.
    pub student: usize,
    pub percent: f64,
    pub letter: SmolStr,
    pub scores: [u8; 5],
    /// If the rows are numbered.
    pub rank: Option<f32>,
}

/// How a rule is broken.
pub struct Breach {
    pub rule: RuleId,
    pub message: String,
    /// The indices of the students who show it, and of the rows. `None` if that takes them all.
    pub shown_by: Option<(Vec<usize>, Range<usize>)>,
}

/// `grades.complete`: each claim is the row of the earliest student with its names and scores who
/// has none yet, and no claim or student is left over. Gives the rows, each with its claim's index.
pub fn entries(class: &[Student], claims: &[Claim]) -> (Vec<(usize, Entry)>, Option<Breach>) {
    let mut waiting = HashMap::<_, VecDeque<usize>>::new();
    for (at, one) in class.iter().enumerate() {
        waiting.entry((one.first(), one.last(), sorted(one.scores()))).or_default().push_back(at);
    }
    let mut rows = Vec::new();
    let mut spare = None;
    for (at, &Claim { ref first, ref last, percent, ref letter, scores }) in (0..).zip(claims) {
        match waiting.get_mut(&(first, last, sorted(scores))).and_then(VecDeque::pop_front) {
            Some(student) => {
                let percent = percent.into();
                let letter = letter.into();
                rows.push((at, Entry { student, percent, letter, scores, rank: None }));
            }
            None => spare = spare.or(Some(at)),
        }
    }
    let lost: HashSet<usize> = waiting.into_values().flatten().collect();
    let breach = match spare {
        Some(at) => Some(spare_row(class, &lost, &claims[at], at)),
        None => lost.iter().min().map(|&student| missing_row(class, student, rows.len())),
    };
    (rows, breach)
}

fn spare_row(class: &[Student], lost: &HashSet<usize>, claim: &Claim, at: usize) -> Breach {
    let named = namesakes(class, &claim.first, &claim.last);
    let student = named.iter().find(|student| lost.contains(student)).or(named.first());
    let message = match student {
        Some(own) if lost.contains(own) => wrong_scores(&class[*own], &joined(claim.scores, " ")),
        Some(own) => format!("{} has a row too many", full_name(&class[*own])),
        None => {
            let [first, last] = [&claim.first, &claim.last].map(|name| quoted(name));
            format!("nobody in the input has the first name {first} and the last name {last}")
        }
    };
    Breach { rule: GradesComplete, message, shown_by: student.map(|&own| (vec![own], at..at + 1)) }
}

pub fn missing_row(class: &[Student], student: usize, rows: usize) -> Breach {
    let student = &class[student];
    let who = format!("{}, who scored {}", full_name(student), joined(student.scores(), " "));
    let all = counted(class.len(), "row");
    let message = format!("there is no row for {who}; the report has {rows} of {all}");
    let named = namesakes(class, student.first(), student.last());
    Breach { rule: GradesComplete, message, shown_by: Some((named, 0..0)) }
}

pub fn wrong_scores(student: &Student, listed: &str) -> String {
    let own = joined(student.scores(), " ");
    format!("{} scored {own}; the program lists {listed}", full_name(student))
}

/// The first breach of each other rule on values, in the order of the rules. `is_complete` says that
/// these rows keep `grades.complete`.
pub fn breaches(
    class: &[Student],
    rows: &[Entry],
    policy: &Policy,
    is_complete: bool,
) -> Vec<Breach> {
    let name = |row: &Entry| full_name(&class[row.student]);
    let breach = |rule, message, shown: Range<usize>| {
        let students = rows[shown.clone()].iter().map(|row| row.student).collect();
        Breach { rule, message, shown_by: Some((students, shown)) }
    };
    let each_row = |rule, relation: &dyn Fn(&Entry) -> Option<String>| {
        let (at, wrong) = (0..rows.len()).find_map(|at| Some((at, relation(&rows[at])?)))?;
        Some(breach(rule, format!("{} {wrong}", name(&rows[at])), at..at + 1))
    };
    let each_pair = |rule, relation: &dyn Fn(&Entry, &Entry) -> Option<String>| {
        rows.array_windows().enumerate().find_map(|(at, [above, below])| {
            let wrong = relation(above, below)?;
            let order = format!("{} above {}", name(above), name(below));
            Some(breach(rule, format!("the program lists {order}, {wrong}"), at..at + 2))
        })
    };
    let misnumbered = || {
        let (row, wrong) = numbering(rows, is_complete)?;
        Some(Breach { rule: GradesRank, message: format!("{} {wrong}", name(row)), shown_by: None })
    };
    let unsure = LazyCell::new(|| unsure_places(class, rows, is_complete));
    let breaches = [
        each_row(GradesAverage, &|row| average(row, policy.rounding)),
        each_row(GradesLetter, &|row| letter(row, &policy.scale)),
        each_pair(GradesRank, &rank).or_else(misnumbered),
        each_pair(GradesRankTie, &|above, below| {
            let wrong = rank_tie(above, below, policy.ties)?;
            (!unsure[above.student] && !unsure[below.student]).then_some(wrong)
        }),
        each_row(GradesScoreOrder, &score_order),
    ];
    breaches.into_iter().flatten().collect()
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

fn average(row: &Entry, rounding: Rounding) -> Option<String> {
    let total = row.scores.into_iter().map(u32::from).sum();
    if rounds(total, row.percent, rounding) {
        return None;
    }
    let right = (0..=100).find(|&percent| rounds(total, percent.into(), rounding))?;
    let fact = format!("has a total of {total} and an average of {}", f64::from(total) / 5.0);
    Some(format!("{fact}, so `{rounding}` gives {right}%; the program printed {}%", row.percent))
}

/// `grades.letter`: of the bands that the claimed percentage reaches, none is above the letter's.
pub fn letter(row: &Entry, scale: &Scale) -> Option<String> {
    let reached = scale.bands().filter(|&(_, minimum)| row.percent >= f64::from(minimum));
    let (right, minimum) = reached.max_by_key(|&(_, minimum)| minimum)?;
    (right.as_str() != row.letter).then(|| {
        let fact = format!("has {}%, in the band `{right}` that starts at {minimum}", row.percent);
        let printed = if row.letter.is_empty() { "no letter".into() } else { quoted(&row.letter) };
        format!("{fact}; the program printed {printed}")
    })
}

/// `grades.rank`: the claimed percentages never rise.
fn rank(above: &Entry, below: &Entry) -> Option<String> {
    (below.percent > above.percent)
        .then(|| format!("but {}% is less than {}%", above.percent, below.percent))
}

/// `grades.rank`, where rows are numbered: they count up from 1 or 0, and equal percentages may share
/// a number. If rows are missing, the numbers need only never fall.
fn numbering(rows: &[Entry], is_complete: bool) -> Option<(&Entry, String)> {
    let start = rows.first()?.rank?;
    // A number that all rows share is a label, unless it is a count that never moves.
    if start > 1.0 && rows.len() > 1 && rows.iter().all(|row| row.rank == Some(start)) {
        return None;
    }
    if is_complete && ![0.0, 1.0].contains(&start) {
        return Some((&rows[0], format!("is listed first, but numbered {start}")));
    }
    rows.array_windows().zip(1..).find_map(|([above, row], rows_above)| {
        let [before, number] = [above.rank?, row.rank?];
        let follows = match number - before {
            step if !is_complete => step >= 0.0,
            0.0 => above.percent == row.percent,
            step => step == 1.0 || number == start + rows_above as f32,
        };
        (!follows).then(|| (row, format!("is numbered {number}, below a row numbered {before}")))
    })
}

/// `grades.rank-tie`: at the same claimed percentage, the row above comes earlier in the input.
fn rank_tie(above: &Entry, below: &Entry, ties: Ties) -> Option<String> {
    let is_swapped = above.percent == below.percent && above.student > below.student;
    (is_swapped && ties == Ties::InputOrder).then(|| {
        format!("but both have {}% and the input has them the other way round", above.percent)
    })
}

/// For each student, whether their row could stand for another place in the input.
///
/// Twins, who share both names and all scores, take their rows in turn. That is sure only if the
/// report is complete and gives them one percentage. And a program that keeps students in a map by
/// name lists one in the place of a namesake whom it lost.
fn unsure_places(class: &[Student], rows: &[Entry], is_complete: bool) -> Vec<bool> {
    let mut claimed = vec![None; class.len()];
    rows.iter().for_each(|row| claimed[row.student] = Some(row.percent));
    let mut earlier = HashMap::new();
    let mut twins = HashSet::new();
    let mut lost_names = HashSet::new();
    for (student, percent) in class.iter().zip(claimed) {
        let other = earlier.insert(likeness(student), percent);
        if other.is_some_and(|other| !is_complete || other != percent) {
            twins.insert(likeness(student));
        }
        if percent.is_none() {
            lost_names.extend([student.first(), student.last()]);
        }
    }
    let is_unsure = |student: &Student| {
        let (names, scores) = likeness(student);
        twins.contains(&(names, scores)) || names.iter().any(|name| lost_names.contains(name))
    };
    class.iter().map(is_unsure).collect()
}

/// What twins share: both names, in either order, and the scores.
fn likeness(student: &Student) -> ([&str; 2], [u8; 5]) {
    (sorted([student.first(), student.last()]), sorted(student.scores()))
}

/// `grades.score-order`: no score is followed by a lower one.
fn score_order(row: &Entry) -> Option<String> {
    (!row.scores.is_sorted()).then(|| {
        format!("has the scores listed as {}, not from low to high", joined(row.scores, " "))
    })
}

/// `grades.layout`: a report is printed as laying out its own values gives it.
pub fn laid_out(class: &[Student], rows: &[Entry], profile: Profile) -> String {
    let cells = rows.iter().map(|&Entry { student, percent, ref letter, scores, .. }| Cells {
        student: &class[student],
        percent,
        letter,
        scores,
    });
    lay_out(cells, profile).collect()
}

/// The indices of the students who have exactly these names.
pub fn namesakes(class: &[Student], first: &str, last: &str) -> Vec<usize> {
    (0..class.len()).filter(|&at| class[at].first() == first && class[at].last() == last).collect()
}

pub fn full_name(student: &Student) -> String {
    quoted(&format!("{} {}", student.first(), student.last()))
}

/// For comparing names or scores whatever their order.
pub fn sorted<T: Ord, const N: usize>(mut values: [T; N]) -> [T; N] {
    values.sort_unstable();
    values
}
