//! Answers and cases to text.

use std::fmt;

use super::model::{Case, Formation, Lineup, Player, Role, Span};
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
    const USUAL_CASE: usize = 1024;
    let mut out = String::with_capacity(USUAL_CASE * cases.len());
    cases.iter().for_each(|case| push_case(&mut out, case));
    out + "0\n"
}

fn push_case(out: &mut String, case: &Case) {
    for player in case.squad() {
        push_player_and_spans(out, player);
        out.push('\n');
    }
    out.push_str(&case.formation().to_string());
    out.push('\n');
}

fn push_player_and_spans(out: &mut String, player: &Player) {
    push_player(out, player);
    for span in player.spans() {
        out.push(' ');
        push_number(out, span.first());
        out.push('-');
        push_number(out, span.last());
    }
}

fn push_player(out: &mut String, player: &Player) {
    push_number(out, player.shirt());
    out.push(' ');
    out.push_str(player.name());
    out.push(' ');
    out.push(player.role().letter());
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.letter().encode_utf8(&mut [0; 4]))
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.first(), self.last())
    }
}

impl fmt::Display for Formation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [_, defenders, midfielders, strikers] = Role::ALL.map(|role| self.places(role));
        write!(f, "{defenders}-{midfielders}-{strikers}")
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = String::new();
        push_player_and_spans(&mut line, self);
        f.write_str(&line)
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = String::new();
        push_case(&mut lines, self);
        f.write_str(lines.trim_end())
    }
}

impl fmt::Display for Lineup<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(render(Some(self)).trim_end())
    }
}

// A failing property prints its case, so `Debug` keeps a player to one line, even under `{:#?}`.

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Span({self})")
    }
}

impl fmt::Debug for Formation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Formation({self})")
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Player({self})")
    }
}

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Case {} ", self.formation())?;
        f.debug_list().entries(self.squad()).finish()
    }
}
