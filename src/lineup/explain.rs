//! Why a case has its answer, rule by rule.

use super::model::{Case, Lineup, Player, Role};
use super::rules::candidates;
use crate::RuleId::{LineupCaptain, LineupCaptainTie, LineupImpossible, LineupPick, LineupRecord};
use crate::reason::Reason;
use crate::text::{counted, joined};

pub(super) fn explain(case: &Case, lineup: Option<&Lineup>) -> Vec<Reason> {
    let Some(lineup) = lineup else {
        return Role::ALL.into_iter().filter_map(|role| shortage(case, role)).collect();
    };
    let picks = Role::ALL.into_iter().map(|role| pick(case, role));
    let records = lineup.players().iter().map(|player| record(player));
    picks.chain(records).chain(captaincy(lineup)).collect()
}

fn shortage(case: &Case, role: Role) -> Option<Reason> {
    let formation = case.formation();
    let (has, needs) = (candidates(case, role).len(), formation.places(role));
    let message = format!("{formation} needs {}; the squad has {has}", counted(needs, role.noun()));
    (has < needs).then(|| Reason::new(LineupImpossible, message))
}

fn pick(case: &Case, role: Role) -> Reason {
    let places = case.formation().places(role);
    let candidates = candidates(case, role);
    let (picked, left_out) = candidates.split_at(places);
    let (picked, left_out) = (shirts(picked), shirts(left_out));
    let places = counted(places, role.noun());
    Reason::new(LineupPick, format!("{places}: picked {picked}; left out {left_out}"))
}

fn record(player: &Player) -> Reason {
    let (shirt, name, years) = (player.shirt(), player.name(), counted(player.record(), "year"));
    Reason::new(
        LineupRecord,
        format!("{shirt} {name} has {years}: {}", joined(player.spans(), " ")),
    )
}

fn captaincy(lineup: &Lineup) -> Vec<Reason> {
    let (shirt, longest) = (lineup.captain().shirt(), lineup.captain().record());
    let mut leaders = lineup.players().to_vec();
    leaders.retain(|player| player.record() == longest);
    leaders.sort_by_key(|player| player.shirt());
    let (years, holders) = (counted(longest, "year"), shirts(&leaders));
    let message = format!("the longest record of the eleven is {years}, held by {holders}");
    let mut reasons = vec![Reason::new(LineupCaptain, message)];
    if leaders.len() > 1 {
        reasons
            .push(Reason::new(LineupCaptainTie, format!("{shirt} is the highest of those shirts")));
    }
    reasons
}

fn shirts(players: &[&Player]) -> String {
    match players {
        [] => "nobody".to_owned(),
        _ => joined(players.iter().map(|player| player.shirt()), ", "),
    }
}
