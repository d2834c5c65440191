//! The fast path for the usual line: a player within every limit, whose spans rise.
//!
//! It makes the `lineup` command about twice as fast. Any other line is left to the full parser,
//! which alone gives messages. The two share no code, and a property holds them to the same result.

use smallvec::SmallVec;

use super::limits::{LONGEST_NAME, MOST_SPANS, YEARS};
use crate::spec::lineup::model::{Player, Role, Span};

pub fn player(line: &str) -> Option<Player> {
    let (shirt, rest) = word(line);
    let (name, rest) = word(rest);
    let (letter, rest) = word(rest);
    if shirt.len() > "99".len() || name.len() > LONGEST_NAME {
        return None;
    }
    let role = Role::ALL[["G", "D", "M", "S"].iter().position(|&other| other == letter)?];
    let mut rest = rest.as_bytes();
    let mut spans = SmallVec::<[Span; MOST_SPANS]>::new();
    let mut earliest = *YEARS.start();
    while let [b' ', after @ ..] = rest {
        rest = after;
        if let [a, b, c, d, b'-', e, f, g, h, ref after @ ..] = *rest {
            let first = number(&[a, b, c, d]).filter(|&first| first >= earliest)?;
            let last = number(&[e, f, g, h])?;
            spans.push(Span::new(first, last).ok()?);
            earliest = last + 1;
            rest = after;
        }
    }
    if !rest.is_empty() || spans.len() > MOST_SPANS {
        return None;
    }
    Player::new(number(shirt.as_bytes())?, name, role, spans.iter().copied()).ok()
}

/// The text between spaces, and all that follows it.
fn word(text: &str) -> (&str, &str) {
    let text = &text[text.bytes().take_while(|&byte| byte == b' ').count()..];
    text.split_at(text.bytes().take_while(|&byte| byte != b' ').count())
}

fn number(digits: &[u8]) -> Option<u32> {
    digits.iter().try_fold(0, |value, &digit| Some(10 * value + char::from(digit).to_digit(10)?))
}
