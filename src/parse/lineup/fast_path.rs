//! The fast path for a player's line in plain input. It halves the time of the `lineup` command.
//!
//! Any other line is left to the full parser, which alone gives messages. One property holds the two to the
//! same result, and another says that this takes every plain line.

use super::limits::{LONGEST_NAME, MOST_SPANS, YEARS};
use crate::spec::lineup::model::{Player, Role, SQUAD, Span};

/// Each of its eight bytes is 1.
const ONES: u64 = u64::MAX / 255;

/// A table, because a `match` on a letter that comes at random is mispredicted.
pub const ROLES: [Option<Role>; 256] = {
    let mut roles = [None; 256];
    roles[b'G' as usize] = Some(Role::Goalkeeper);
    roles[b'D' as usize] = Some(Role::Defender);
    roles[b'M' as usize] = Some(Role::Midfielder);
    roles[b'S' as usize] = Some(Role::Striker);
    roles
};

/// Adds the players that this text starts with to an empty squad. Gives their number, and the text after them.
pub fn players<'a>(mut text: &'a str, squad: &mut Vec<Player>) -> (usize, &'a str) {
    let (mut spans, mut is_worn) = (Vec::with_capacity(MOST_SPANS), [false; 100]);
    while squad.len() < SQUAD
        && let Some((shirt, name, role, rest)) = fields(text, &mut spans)
        && !std::mem::replace(&mut is_worn[usize::from(shirt)], true)
        && let Ok(player) = Player::new(shirt.into(), name, role, spans.drain(..))
    {
        squad.push(player);
        text = rest;
    }
    (squad.len(), text)
}

/// The shirt, the name and the role on the first line, and the text after that line.
fn fields<'a>(text: &'a str, spans: &mut Vec<Span>) -> Option<(u8, &'a str, Role, &'a str)> {
    let (shirt, after) = match *text.as_bytes() {
        [tens @ b'1'..=b'9', ones @ b'0'..=b'9', b' ', ref after @ ..] => {
            (10 * (tens - b'0') + (ones - b'0'), after)
        }
        [ones @ b'1'..=b'9', b' ', ref after @ ..] => (ones - b'0', after),
        _ => return None,
    };
    let length = memchr::memchr(b' ', after).filter(|&it| it <= LONGEST_NAME)?;
    let name = &text[text.len() - after.len()..][..length];
    let role = ROLES[usize::from(*after.get(length + 1)?)]?;
    let rest = read_spans(&after[length + 2..], spans)?;
    Some((shirt, name, role, &text[text.len() - rest.len()..]))
}

/// Reads the spans that end a line into an empty list, and gives the bytes after that line.
fn read_spans<'a>(mut bytes: &'a [u8], spans: &mut Vec<Span>) -> Option<&'a [u8]> {
    let mut is_within_limits = true;
    while let [b' ', a, b, c, d, b'-', e, f, g, h, ref rest @ ..] = *bytes {
        let [first, last] = years([a, b, c, d, e, f, g, h])?;
        // `&` and `|` do not branch, and spans in any order would mispredict.
        let is_apart = |all, it: &Span| all & ((it.last() < first) | (last < it.first()));
        is_within_limits &= spans.iter().fold(first >= *YEARS.start(), is_apart);
        spans.push(Span::new(first, last).ok().filter(|_| spans.len() < MOST_SPANS)?);
        bytes = rest;
    }
    match bytes.strip_prefix(b" ").unwrap_or(bytes) {
        [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] if is_within_limits => Some(rest),
        _ => None,
    }
}

/// Reads the eight digits of two years at once.
fn years(digits: [u8; 8]) -> Option<[u32; 2]> {
    let digits = u64::from_le_bytes(digits) ^ (ONES * u64::from(b'0'));
    if (digits.wrapping_add(ONES * (0x80 - 10)) | digits) & (ONES * 0x80) != 0 {
        return None;
    }
    // Neighbouring digits join into pairs, and neighbouring pairs into the two years.
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let years = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    Some([years as u32, (years >> 32) as u32])
}

// A plain line that it passed on would still be read rightly, so only a test from inside can tell.
#[cfg(all(test, feature = "proptest"))]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::players;
    use crate::spec::lineup::model::Case;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(2026),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_fast_path_takes_every_plain_squad(case in any::<Case>()) {
            let mut squad = Vec::new();
            players(&case.to_string(), &mut squad);
            prop_assert_eq!(squad, case.squad());
        }
    }
}
