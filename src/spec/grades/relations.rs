//! The second definition: each rule as a relation between a class and a claimed report.
//!
//! A relation gives `None` if it holds, and else says in words what is wrong. Nothing here divides
//! to find a percentage, sorts rows or calls `rules`.

use std::collections::{BTreeSet, HashMap, VecDeque};

use smol_str::SmolStr;

use super::model::{Claim, Student};
use super::policy::{Profile, Rounding, Scale, Ties};
use super::render::{Cells, lay_out};
use crate::base::text::{counted, joined, quoted};

/// A claimed row that has a student's own names and scores. Its other values may be wrong.
#[derive(Clone, Default)]
pub struct Entry {
    /// The student's index in the class.
    pub student: usize,
    pub percent: i32,
    pub letter: SmolStr,
    pub scores: [u8; 5],
}

/// How `grades.complete` is broken: in words, and the indices of the students who show it.
pub type Incomplete = (String, Vec<usize>);

/// `grades.complete`: each claim is the row of the earliest student with its names and scores who
/// has none yet, and no claim or student is left over. Gives each claim's entry, if it has one.
pub fn complete(class: &[Student], claims: &[Claim]) -> (Vec<Option<Entry>>, Option<Incomplete>) {
    let mut waiting = HashMap::<_, VecDeque<usize>>::new();
    for (at, one) in class.iter().enumerate() {
        waiting.entry((one.first(), one.last(), sorted(one.scores()))).or_default().push_back(at);
    }
    let mut entries = Vec::new();
    for &Claim { ref first, ref last, percent, ref letter, scores } in claims {
        let student = waiting.get_mut(&(first, last, sorted(scores))).and_then(VecDeque::pop_front);
        let entry =
            |student| Entry { student, percent: percent.into(), letter: letter.into(), scores };
        entries.push(student.map(entry));
    }
    let lost: BTreeSet<usize> = waiting.into_values().flatten().collect();
    let incomplete = match entries.iter().position(Option::is_none) {
        Some(at) => Some(spare_row(class, &lost, &claims[at])),
        None => lost.first().map(|&student| missing_row(class, student, claims.len())),
    };
    (entries, incomplete)
}

fn spare_row(class: &[Student], lost: &BTreeSet<usize>, claim: &Claim) -> Incomplete {
    let named = namesakes(class, &claim.first, &claim.last);
    if let Some(&own) = named.iter().find(|student| lost.contains(student)) {
        let name = full_name(&class[own]);
        let [scored, listed] = [class[own].scores(), claim.scores].map(|it| joined(it, " "));
        return (format!("{name} scored {scored}; the program lists {listed}"), vec![own]);
    }
    let [first, last] = [&claim.first, &claim.last].map(|name| quoted(name));
    match named.first() {
        Some(&own) => (format!("{} has a row too many", full_name(&class[own])), vec![own]),
        None => (
            format!("nobody in the input has the first name {first} and the last name {last}"),
            named,
        ),
    }
}

pub fn missing_row(class: &[Student], student: usize, rows: usize) -> Incomplete {
    let student = &class[student];
    let who = format!("{}, who scored {}", full_name(student), joined(student.scores(), " "));
    let all = counted(class.len(), "row");
    let message = format!("there is no row for {who}; the report has {rows} of {all}");
    (message, namesakes(class, student.first(), student.last()))
}

/// `grades.average`: five times the percentage is close to the total, on the side that the rounding
/// allows.
pub fn rounds(total: u16, percent: i32, rounding: Rounding) -> bool {
    let allowed = match rounding {
        Rounding::Floor => -4..=0,
        Rounding::Nearest => -2..=2,
        Rounding::Ceil => 0..=4,
    };
    allowed.contains(&(i64::from(percent) * 5 - i64::from(total)))
}

pub fn average(row: &Entry, rounding: Rounding) -> Option<String> {
    let is_right = rounds(sum(row.scores), row.percent, rounding);
    (!is_right).then(|| wrong_average(row.scores, rounding, &row.percent.to_string()))
}

pub fn wrong_average(scores: [u8; 5], rounding: Rounding, printed: &str) -> String {
    let total = sum(scores);
    let right = (0..=100).find(|&percent| rounds(total, percent, rounding)).expect("some fits");
    let fact = format!("has a total of {total} and an average of {}", f64::from(total) / 5.0);
    format!("{fact}, so `{rounding}` gives {right}%; the program printed {printed}%")
}

/// `grades.letter`: of the bands that the claimed percentage reaches, none is above the letter's.
pub fn letter(row: &Entry, scale: &Scale) -> Option<String> {
    let reached = scale.bands().filter(|&(_, minimum)| row.percent >= minimum.into());
    let (right, minimum) = reached.max_by_key(|&(_, minimum)| minimum)?;
    (right.as_str() != row.letter).then(|| {
        let fact = format!("has {}%, in the band `{right}` that starts at {minimum}", row.percent);
        let printed = if row.letter.is_empty() { "no letter".into() } else { quoted(&row.letter) };
        format!("{fact}; the program printed {printed}")
    })
}

/// `grades.rank`: the claimed percentages never rise.
pub fn rank(above: &Entry, below: &Entry) -> Option<String> {
    (below.percent > above.percent)
        .then(|| format!("although {}% is less than {}%", above.percent, below.percent))
}

/// `grades.rank-tie`: at the same claimed percentage, the row above comes earlier in the input.
pub fn rank_tie(above: &Entry, below: &Entry, ties: Ties) -> Option<String> {
    let is_swapped = above.percent == below.percent && above.student > below.student;
    (is_swapped && ties == Ties::InputOrder).then(|| {
        format!("although both have {}% and the input has them the other way round", above.percent)
    })
}

/// `grades.score-order`: no score is followed by a lower one.
pub fn score_order(row: &Entry) -> Option<String> {
    (!row.scores.is_sorted()).then(|| {
        format!("has the scores listed as {}, not from low to high", joined(row.scores, " "))
    })
}

/// `grades.layout`: a report is printed as laying out its own values gives it.
pub fn laid_out<'a>(
    class: &'a [Student],
    rows: impl Iterator<Item = &'a Entry> + Clone,
    profile: Profile,
) -> String {
    let cells = rows.map(|&Entry { student, percent, ref letter, scores }| Cells {
        student: &class[student],
        percent,
        letter,
        scores,
    });
    lay_out(cells, profile).collect()
}

/// The indices of the students who have exactly these names.
fn namesakes(class: &[Student], first: &str, last: &str) -> Vec<usize> {
    (0..class.len()).filter(|&at| class[at].first() == first && class[at].last() == last).collect()
}

pub fn full_name(student: &Student) -> String {
    quoted(&format!("{} {}", student.first(), student.last()))
}

pub fn sum(scores: [u8; 5]) -> u16 {
    scores.into_iter().map(u16::from).sum()
}

/// For comparing names or scores whatever their order.
pub fn sorted<T: Ord, const N: usize>(mut values: [T; N]) -> [T; N] {
    values.sort_unstable();
    values
}
