//! The output formats of the `lineup` command.

use std::io::{self, Write};

use serde::Serialize;

use super::explain::explain;
use super::model::{Case, Lineup, Player};
use super::render::push_answer;
use super::rules::select;
use crate::json_array::JsonArray;
use crate::reason::Reason;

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
