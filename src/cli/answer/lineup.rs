//! The output formats of the `lineup` command.

use std::io::{self, Write};

use serde::Serialize;

use super::JsonArray;
use super::Reason;
use crate::RuleId::{LineupCaptain, LineupCaptainTie, LineupImpossible, LineupPick, LineupRecord};
use crate::base::text::{counted, joined};
use crate::lineup::render::push_answer;
use crate::lineup::select;
use crate::lineup::{Case, Lineup, Player};
use crate::lineup::{Role, rules::candidates};

/// Writes the answer to each case as it arrives.
pub struct Printer {
    json: Option<JsonArray>,
    explain: bool,
    text: String,
}

#[derive(Serialize)]
struct Answer<'a> {
    possible: bool,
    captain: Option<u32>,
    players: Vec<Row<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    explanation: Vec<Reason>,
}

#[derive(Serialize)]
struct Row<'a> {
    shirt: u32,
    name: &'a str,
    role: char,
}

impl<'a> From<&&'a Player> for Row<'a> {
    fn from(player: &&'a Player) -> Self {
        Row { shirt: player.shirt(), name: player.name(), role: player.role().letter() }
    }
}

impl Printer {
    /// Prints text or JSON, with or without the reasons.
    pub fn new(json: bool, explain: bool) -> Printer {
        Printer { json: json.then(JsonArray::default), explain, text: String::new() }
    }

    /// Writes the answer to one case.
    pub fn answer(&mut self, out: &mut impl Write, case: &Case) -> io::Result<()> {
        let lineup = select(case);
        let players = lineup.as_ref().map(Lineup::players);
        let explanation = if self.explain { explain(case, lineup.as_ref()) } else { Vec::new() };
        if let Some(array) = &mut self.json {
            let captain = lineup.as_ref().map(|lineup| lineup.captain().shirt());
            let players = players.unwrap_or_default().iter().map(Row::from).collect();
            return array
                .push(out, &Answer { possible: lineup.is_some(), captain, players, explanation });
        }
        self.text.clear();
        push_answer(&mut self.text, players);
        // The reasons stand between the answer and its empty line.
        self.text.pop();
        self.text.extend(explanation.iter().map(|reason| format!("    {reason}\n")));
        self.text.push('\n');
        out.write_all(self.text.as_bytes())
    }

    /// Ends the output after the last case.
    pub fn finish(self, out: &mut impl Write) -> io::Result<()> {
        self.json.map_or(Ok(()), |array| array.finish(out))
    }
}

pub(crate) fn explain(case: &Case, lineup: Option<&Lineup>) -> Vec<Reason> {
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
