//! Answers and cases to text.

use super::model::{Case, Lineup, Player};
use crate::base::text::push_number;

pub(crate) const IMPOSSIBLE: &str = "IMPOSSIBLE TO ARRANGE";

/// One answer as text, with the empty line after it.
pub fn render(answer: Option<&Lineup>) -> String {
    let mut out = String::new();
    push_answer(&mut out, answer.map(Lineup::players));
    out
}

/// `lineup.layout`: a row for each player, or the one line; then an empty line.
pub(crate) fn push_answer(out: &mut String, players: Option<&[&Player]>) {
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

/// These cases as plain input, with the closing `0`.
pub fn input(cases: &[Case]) -> String {
    let mut out = String::new();
    cases.iter().for_each(|case| push_case(&mut out, case));
    out + "0\n"
}

fn push_case(out: &mut String, case: &Case) {
    for player in case.squad() {
        push_player(out, player);
        for span in player.spans() {
            out.push(' ');
            push_number(out, span.first());
            out.push('-');
            push_number(out, span.last());
        }
        out.push('\n');
    }
    out.push_str(&case.formation().to_string());
    out.push('\n');
}

fn push_player(out: &mut String, player: &Player) {
    push_number(out, player.shirt());
    out.push(' ');
    out.push_str(player.name());
    out.push(' ');
    out.push(player.role().letter());
}
