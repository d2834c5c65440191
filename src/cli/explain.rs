//! `--explain`: why an input has its answer, rule by rule.

use std::fmt;

use crate::base::RuleId::{self, *};
use crate::base::text::{counted, joined};
use crate::grades::{Policy, Row};
use crate::lineup::{Case, Lineup, Player, Role};
use crate::spec::lineup::rules::candidates;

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

pub fn lineup(case: &Case, lineup: Option<&Lineup>) -> Vec<Reason> {
    let mut reasons = Vec::new();
    let mut say = |rule, message| reasons.push(Reason { rule, message });
    let formation = case.formation();
    for role in Role::ALL {
        let candidates = candidates(case, role);
        let places = counted(formation.places(role), role.noun());
        let has = candidates.len();
        if lineup.is_some() {
            let (picked, others) = candidates.split_at(formation.places(role));
            let choice = format!("picked {}; left out {}", shirts(picked), shirts(others));
            say(LineupPick, format!("{places}: {choice}"));
        } else if has < formation.places(role) {
            say(LineupImpossible, format!("{formation} needs {places}; the squad has {has}"));
        }
    }
    let Some(lineup) = lineup else { return reasons };
    for player in lineup.players() {
        let (years, spans) = (counted(player.record(), "year"), joined(player.spans(), " "));
        say(LineupRecord, format!("{} {} has {years}: {spans}", player.shirt(), player.name()));
    }
    let captain = lineup.captain();
    let mut leaders = lineup.players().to_vec();
    leaders.retain(|player| player.record() == captain.record());
    leaders.sort_by_key(|player| player.shirt());
    let record = format!("{}, held by {}", counted(captain.record(), "year"), shirts(&leaders));
    say(LineupCaptain, format!("the longest record of the eleven is {record}"));
    if leaders.len() > 1 {
        let rule = LineupCaptainTie.summary();
        say(LineupCaptainTie, format!("{rule} Here that is {}.", captain.shirt()));
    }
    reasons
}

fn shirts(players: &[&Player]) -> String {
    let shirts = joined(players.iter().map(|player| player.shirt()), ", ");
    if players.is_empty() { "nobody".to_owned() } else { shirts }
}

/// The reasons for `rows[index]`, where `rows` is the whole report.
pub fn grades(rows: &[Row], index: usize, policy: &Policy) -> Vec<Reason> {
    let mut reasons = Vec::new();
    let mut say = |rule, message| reasons.push(Reason { rule, message });
    let Row { student, percent, letter, .. } = rows[index];
    let total = student.total();
    let sum = format!("{} = {total}", joined(student.scores(), " + "));
    let average = format!("{total} / 5 = {}", f64::from(total) / 5.0);
    say(GradesAverage, format!("{sum}; {average}; {} gives {percent}", policy.rounding));

    let minimums = || policy.scale.bands().map(|(_, minimum)| minimum);
    let from = minimums().find(|&minimum| minimum <= percent).unwrap_or(0);
    let to = minimums().filter(|&minimum| minimum > percent).last().map_or(100, |next| next - 1);
    say(GradesLetter, format!("{percent} is in the band {letter}, from {from} to {to}"));

    let above = rows.partition_point(|other| other.percent > percent);
    let level = rows.partition_point(|other| other.percent >= percent) - above;
    say(GradesRank, format!("{} above {percent}%", counted(above, "student")));
    if level > 1 {
        let place = format!("number {}, in input order", index - above + 1);
        say(GradesRankTie, format!("{place}, of the {level} students at {percent}%"));
    }
    reasons
}
