//! The second definition: each rule as a relation between a class and a claimed report.
//!
//! `rules` works the report out. A relation is handed one, and either holds or gives the fault. Nothing
//! here divides, sorts rows or calls `rules`, so the two are unlikely to share a mistake.
//!
//! A claimed row is a [`Claim`]. Once it is known whose row it is, it is an [`Entry`]. A report conforms if it
//! is `complete`, and the other relations hold for each entry and for each two neighbours.

use std::collections::{HashMap, HashSet, VecDeque};

use smol_str::SmolStr;

use super::model::{Claim, Student};
use super::policy::{Letter, Profile, Rounding, Scale, Ties};
use super::render::{Cells, lay_out};

/// A claimed row that belongs to a student, since it has their names and scores. Its other values may be
/// wrong, even out of range.
#[derive(Clone, Default)]
pub struct Entry {
    /// The student's index in the class.
    pub student: usize,
    pub percent: i32,
    pub letter: SmolStr,
    /// In the order claimed.
    pub scores: [u8; 5],
}

/// Why `grades.complete` does not hold.
pub enum Incomplete {
    /// The claim with this index is no student's row.
    SpareRow { claim: usize },
    /// The student with this index has no row.
    MissingRow { student: usize },
}

/// Why a relation on one row, or on two neighbours, does not hold.
pub enum Fault<'a> {
    /// The rounding does not turn this total into the claimed percentage, which may have a fraction.
    Average { total: u16, rounding: Rounding, claimed: f64 },
    /// The row's percentage lies in the band of another letter, which starts at `minimum`.
    Letter { row: &'a Entry, right: &'a Letter, minimum: u8 },
    /// The lower percentage is listed above the higher.
    Rank { above: i32, below: i32 },
    /// Two students with this percentage are not in the order of the input.
    RankTie { percent: i32 },
    /// These scores do not go from low to high.
    ScoreOrder { scores: [u8; 5] },
}

/// For each claim, whose row it is: the earliest student with its names and scores who has no row yet.
pub fn owners(class: &[Student], claims: &[Claim]) -> Vec<Option<usize>> {
    let mut waiting: HashMap<_, VecDeque<usize>> = HashMap::new();
    for (index, student) in class.iter().enumerate() {
        let identity = (student.first(), student.last(), sorted(student.scores()));
        waiting.entry(identity).or_default().push_back(index);
    }

    let mut owners = Vec::new();
    for claim in claims {
        let identity = (claim.first.as_str(), claim.last.as_str(), sorted(claim.scores));
        owners.push(waiting.get_mut(&identity).and_then(VecDeque::pop_front));
    }
    owners
}

/// `grades.complete`: every claim has an owner, and every student owns a claim.
pub fn complete(class: &[Student], owners: &[Option<usize>]) -> Result<(), Incomplete> {
    if let Some(claim) = owners.iter().position(Option::is_none) {
        return Err(Incomplete::SpareRow { claim });
    }
    let listed: HashSet<usize> = owners.iter().flatten().copied().collect();
    if let Some(student) = (0..class.len()).find(|student| !listed.contains(student)) {
        return Err(Incomplete::MissingRow { student });
    }
    Ok(())
}

/// `grades.rank`: the claimed percentages never rise.
pub fn rank<'a>(above: &Entry, below: &Entry) -> Result<(), Fault<'a>> {
    if below.percent > above.percent {
        return Err(Fault::Rank { above: above.percent, below: below.percent });
    }
    Ok(())
}

/// `grades.rank-tie`: at the same claimed percentage, the row above comes earlier in the input.
pub fn rank_tie<'a>(above: &Entry, below: &Entry, ties: Ties) -> Result<(), Fault<'a>> {
    if ties == Ties::InputOrder && above.percent == below.percent && above.student > below.student {
        return Err(Fault::RankTie { percent: above.percent });
    }
    Ok(())
}

/// `grades.average`: the total [`rounds`] to the claimed percentage.
pub fn average<'a>(row: &Entry, rounding: Rounding) -> Result<(), Fault<'a>> {
    let total = sum(row.scores);
    if !rounds(total, row.percent, rounding) {
        return Err(Fault::Average { total, rounding, claimed: row.percent.into() });
    }
    Ok(())
}

/// Whether five times the percentage is close to the total, on the side that the rounding allows.
pub fn rounds(total: u16, percent: i32, rounding: Rounding) -> bool {
    let excess = 5 * i64::from(percent) - i64::from(total);
    match rounding {
        Rounding::Floor => (-4..=0).contains(&excess),
        Rounding::Nearest => (-2..=2).contains(&excess),
        Rounding::Ceil => (0..=4).contains(&excess),
    }
}

/// `grades.letter`: the claimed letter is that of the highest band which the claimed percentage reaches.
/// A negative percentage reaches none, and breaks only `grades.average`.
pub fn letter<'a>(row: &'a Entry, scale: &'a Scale) -> Result<(), Fault<'a>> {
    let reached = scale.bands().filter(|&(_, minimum)| row.percent >= minimum.into());
    if let Some((right, minimum)) = reached.max_by_key(|&(_, minimum)| minimum)
        && right.as_str() != row.letter
    {
        return Err(Fault::Letter { row, right, minimum });
    }
    Ok(())
}

/// `grades.score-order`: no score is followed by a lower one.
pub fn score_order<'a>(row: &Entry) -> Result<(), Fault<'a>> {
    if !row.scores.is_sorted() {
        return Err(Fault::ScoreOrder { scores: row.scores });
    }
    Ok(())
}

/// `grades.layout`: a report is printed as this text, which lays out its own values, right or wrong.
pub fn laid_out<'a>(
    class: &'a [Student],
    rows: impl Iterator<Item = &'a Entry> + Clone,
    profile: Profile,
) -> String {
    let cells = rows.map(|row| Cells {
        student: &class[row.student],
        percent: row.percent,
        letter: &row.letter,
        scores: row.scores,
    });
    lay_out(cells, profile).collect()
}

/// The total of five scores.
pub fn sum(scores: [u8; 5]) -> u16 {
    scores.into_iter().map(u16::from).sum()
}

/// For comparing names or scores whatever their order.
pub fn sorted<T: Ord, const N: usize>(mut values: [T; N]) -> [T; N] {
    values.sort_unstable();
    values
}
