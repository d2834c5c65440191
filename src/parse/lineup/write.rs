//! The way back: cases as plain input.

use crate::base::text::push_number;
use crate::spec::lineup::model::{Case, Player};
use crate::spec::lineup::render::push_player;

/// These cases as plain input, with the closing `0`.
#[must_use]
pub fn input(cases: &[Case]) -> String {
    const BYTES_OF_A_USUAL_CASE: usize = 1024;

    let mut out = String::with_capacity(BYTES_OF_A_USUAL_CASE * cases.len());
    for case in cases {
        for player in case.squad() {
            push_line(&mut out, player);
        }
        out.push_str(&case.formation().to_string());
        out.push('\n');
    }
    out + "0\n"
}

fn push_line(out: &mut String, player: &Player) {
    push_player(out, player);
    for span in player.spans() {
        out.push(' ');
        push_number(out, span.first());
        out.push('-');
        push_number(out, span.last());
    }
    out.push('\n');
}
