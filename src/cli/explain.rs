//! `--explain`: why an input has its answer, rule by rule.

use std::fmt;

use crate::base::RuleId;
use crate::base::text::{counted, joined};
use crate::grades::{Policy, Row};
use crate::lineup::{Case, Lineup, Player, Role};
use crate::spec::lineup::rules::candidates;

const HIGHEST_PERCENT: u8 = 100;

/// One step on the way to an answer. It displays as `rule: message`.
#[derive(serde::Serialize)]
pub struct Reason {
    rule: RuleId,
    message: String,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.rule, self.message)
    }
}

/// The reasons for this lineup, or for there being none.
pub fn lineup(case: &Case, lineup: Option<&Lineup>) -> Vec<Reason> {
    let Some(lineup) = lineup else {
        return Role::ALL.into_iter().filter_map(|role| shortage(case, role)).collect();
    };
    let mut reasons = Vec::new();
    reasons.extend(Role::ALL.map(|role| pick(case, role)));
    reasons.extend(lineup.players().iter().copied().map(record));
    reasons.extend(captain(lineup));
    reasons
}

/// `4-4-2 needs 4 defenders; the squad has 3`
fn shortage(case: &Case, role: Role) -> Option<Reason> {
    let formation = case.formation();
    let available = candidates(case, role).len();
    if available >= formation.places(role) {
        return None;
    }
    let places = counted(formation.places(role), role.noun());
    let message = format!("{formation} needs {places}; the squad has {available}");
    Some(Reason { rule: RuleId::LineupImpossible, message })
}

/// `2 strikers: picked 7, 9; left out 20`
fn pick(case: &Case, role: Role) -> Reason {
    let places = case.formation().places(role);
    let candidates = candidates(case, role);
    let (picked, others) = candidates.split_at(places);

    let places = counted(places, role.noun());
    let message = format!("{places}: picked {}; left out {}", shirts(picked), shirts(others));
    Reason { rule: RuleId::LineupPick, message }
}

/// `9 Ash has 3 years: 2000-2001 2005-2005`
fn record(player: &Player) -> Reason {
    let years = counted(player.record(), "year");
    let spans = joined(player.spans(), " ");
    let message = format!("{} {} has {years}: {spans}", player.shirt(), player.name());
    Reason { rule: RuleId::LineupRecord, message }
}

/// Who has the longest record, and how a tie is broken if there is one.
fn captain(lineup: &Lineup) -> Vec<Reason> {
    let captain = lineup.captain();
    let mut leaders = lineup.players().to_vec();
    leaders.retain(|player| player.record() == captain.record());
    leaders.sort_by_key(|player| player.shirt());

    let record = format!("{}, held by {}", counted(captain.record(), "year"), shirts(&leaders));
    let message = format!("the longest record of the eleven is {record}");
    let mut reasons = vec![Reason { rule: RuleId::LineupCaptain, message }];
    if leaders.len() > 1 {
        let rule = RuleId::LineupCaptainTie;
        let message = format!("{} Here that is {}.", rule.summary(), captain.shirt());
        reasons.push(Reason { rule, message });
    }
    reasons
}

fn shirts(players: &[&Player]) -> String {
    if players.is_empty() {
        return "nobody".to_owned();
    }
    joined(players.iter().map(|player| player.shirt()), ", ")
}

/// The reasons for `rows[index]`, where `rows` is the whole report.
pub fn grades(rows: &[Row], index: usize, policy: &Policy) -> Vec<Reason> {
    let row = &rows[index];
    let mut reasons = vec![average(row, policy), letter(row, policy)];
    reasons.extend(rank(rows, index));
    reasons
}

/// `88 + 90 + 87 + 91 + 86 = 442; 442 / 5 = 88.4; nearest gives 88`
fn average(row: &Row, policy: &Policy) -> Reason {
    let total = row.student.total();
    let sum = format!("{} = {total}", joined(row.student.scores(), " + "));
    let average = format!("{total} / 5 = {}", f64::from(total) / 5.0);
    let message = format!("{sum}; {average}; {} gives {}", policy.rounding, row.percent);
    Reason { rule: RuleId::GradesAverage, message }
}

/// `88 is in the band B+, from 87 to 89`
fn letter(row: &Row, policy: &Policy) -> Reason {
    let Row { percent, letter, .. } = *row;
    let mut from = 0;
    let mut to = HIGHEST_PERCENT;
    // The bands come from the highest down.
    for (_, minimum) in policy.scale.bands() {
        if minimum <= percent {
            from = minimum;
            break;
        }
        to = minimum - 1;
    }
    let message = format!("{percent} is in the band {letter}, from {from} to {to}");
    Reason { rule: RuleId::GradesLetter, message }
}

/// How many are above this row, and its place among those that are level with it.
fn rank(rows: &[Row], index: usize) -> Vec<Reason> {
    let percent = rows[index].percent;
    let above = rows.partition_point(|other| other.percent > percent);
    let level = rows.partition_point(|other| other.percent >= percent) - above;

    let message = format!("{} above {percent}%", counted(above, "student"));
    let mut reasons = vec![Reason { rule: RuleId::GradesRank, message }];
    if level > 1 {
        let place = index - above + 1;
        let message =
            format!("number {place}, in input order, of the {level} students at {percent}%");
        reasons.push(Reason { rule: RuleId::GradesRankTie, message });
    }
    reasons
}
