//! The way back: cases as plain input.

use crate::base::text::push_number;
use crate::spec::lineup::model::Case;
use crate::spec::lineup::render::push_player;

/// These cases as plain input, with the closing `0`.
pub fn input(cases: &[Case]) -> String {
    const USUAL_CASE: usize = 1024;
    let mut out = String::with_capacity(USUAL_CASE * cases.len());
    for case in cases {
        for player in case.squad() {
            push_player(&mut out, player);
            for span in player.spans() {
                out.push(' ');
                push_number(&mut out, span.first());
                out.push('-');
                push_number(&mut out, span.last());
            }
            out.push('\n');
        }
        out += &format!("{}\n", case.formation());
    }
    out + "0\n"
}
