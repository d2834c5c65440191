//! `lineup.layout`: answers to text.

use std::fmt;

use super::model::{Lineup, Player};
use crate::base::text::push_number;

pub const IMPOSSIBLE: &str = "IMPOSSIBLE TO ARRANGE";

/// One answer as text, with the empty line after it.
pub fn render(answer: Option<&Lineup>) -> String {
    let mut out = String::new();
    push_answer(&mut out, answer.map(Lineup::players));
    out
}

/// Appends a row for each player, or the one line if there is no lineup; then an empty line.
pub fn push_answer(out: &mut String, players: Option<&[&Player]>) {
    if let Some(players) = players {
        for player in players {
            push_player(out, player);
            out.push('\n');
        }
    } else {
        out.push_str(IMPOSSIBLE);
        out.push('\n');
    }
    out.push('\n');
}

/// Appends `shirt name role`.
pub fn push_player(out: &mut String, player: &Player) {
    push_number(out, player.shirt());
    out.push(' ');
    out.push_str(player.name());
    out.push(' ');
    out.push(player.role().letter());
}

impl fmt::Display for Lineup<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(render(Some(self)).trim_end())
    }
}
