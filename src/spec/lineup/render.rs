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

/// A row for each player, or the one line; then an empty line.
pub fn push_answer(out: &mut String, players: Option<&[&Player]>) {
    for player in players.unwrap_or_default() {
        push_player(out, player);
        out.push('\n');
    }
    if players.is_none() {
        out.push_str(IMPOSSIBLE);
        out.push('\n');
    }
    out.push('\n');
}

/// `shirt name role`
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
