//! The fast path for a player's line in plain input. It halves the time of the `lineup` command.
//!
//! It takes `9 PlayerA M 2000-2001 2003-2006`: single spaces, a capital for the role, and nothing that would
//! get a warning. Any other line is left to the full parser, which alone gives messages. One property holds
//! the two to the same result, and another says that this takes every plain line.

use super::limits::{HIGHEST_SHIRT, LONGEST_NAME, MOST_SPANS, YEARS};
use crate::spec::lineup::model::{Player, Role, SQUAD, Span};

/// The role for each capital. It is a table because a `match` on letters in random order is mispredicted.
pub const ROLES: [Option<Role>; 256] = {
    let mut roles = [None; 256];
    roles[b'G' as usize] = Some(Role::Goalkeeper);
    roles[b'D' as usize] = Some(Role::Defender);
    roles[b'M' as usize] = Some(Role::Midfielder);
    roles[b'S' as usize] = Some(Role::Striker);
    roles
};

/// Adds the players that this text starts with to an empty squad. Returns how many bytes their lines have.
pub fn players(text: &str, squad: &mut Vec<Player>) -> usize {
    let mut is_worn = [false; HIGHEST_SHIRT as usize + 1];
    let mut spans = Vec::with_capacity(MOST_SPANS);
    let mut rest = text;
    while squad.len() < SQUAD {
        let Some(line) = plain_line(rest, &mut spans) else { break };
        if is_worn[usize::from(line.shirt)] {
            break;
        }
        let player = Player::new(line.shirt.into(), line.name, line.role, spans.drain(..));
        let Ok(player) = player else { break };

        is_worn[usize::from(line.shirt)] = true;
        squad.push(player);
        rest = line.after;
    }
    text.len() - rest.len()
}

struct PlainLine<'a> {
    shirt: u8,
    name: &'a str,
    role: Role,
    /// The text after the line end.
    after: &'a str,
}

/// Reads the first line of the text. Its spans go into an empty list, which all lines share.
fn plain_line<'a>(text: &'a str, spans: &mut Vec<Span>) -> Option<PlainLine<'a>> {
    let (shirt, from_name) = match *text.as_bytes() {
        [tens @ b'1'..=b'9', ones @ b'0'..=b'9', b' ', ref rest @ ..] => {
            (10 * (tens - b'0') + (ones - b'0'), rest)
        }
        [ones @ b'1'..=b'9', b' ', ref rest @ ..] => (ones - b'0', rest),
        _ => return None,
    };

    let name_length = memchr::memchr(b' ', from_name)?;
    if name_length > LONGEST_NAME {
        return None;
    }
    let name = &text[text.len() - from_name.len()..][..name_length];

    let [_space, letter, ref from_spans @ ..] = from_name[name_length..] else { return None };
    let role = ROLES[usize::from(letter)]?;

    let after = read_spans(from_spans, spans)?;
    Some(PlainLine { shirt, name, role, after: &text[text.len() - after.len()..] })
}

/// Reads the spans that end a line into an empty list, and returns the bytes after that line.
fn read_spans<'a>(mut bytes: &'a [u8], spans: &mut Vec<Span>) -> Option<&'a [u8]> {
    let mut is_within_limits = true;
    while let [b' ', f1, f2, f3, f4, b'-', l1, l2, l3, l4, ref rest @ ..] = *bytes {
        let [first, last] = two_years([f1, f2, f3, f4, l1, l2, l3, l4])?;

        // `&` and `|` do not branch. With `&&` and `||`, spans in random order would be mispredicted.
        is_within_limits &= first >= *YEARS.start();
        for earlier in &*spans {
            is_within_limits &= (earlier.last() < first) | (last < earlier.first());
        }
        if spans.len() == MOST_SPANS {
            return None;
        }

        spans.push(Span::new(first, last).ok()?);
        bytes = rest;
    }

    match bytes.strip_prefix(b" ").unwrap_or(bytes) {
        [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] if is_within_limits => Some(rest),
        _ => None,
    }
}

/// Reads `20012004` as 2001 and 2004. The eight digits are worked on at once, as the bytes of one integer.
fn two_years(text: [u8; 8]) -> Option<[u32; 2]> {
    const HIGH_BIT: u8 = 0x80;

    // A digit's byte now holds its value. Any other byte holds 10 or more, and so gets its high bit set.
    let digits = u64::from_le_bytes(text) ^ in_each_byte(b'0');
    let above_nine = digits.wrapping_add(in_each_byte(HIGH_BIT - 10)) | digits;
    if above_nine & in_each_byte(HIGH_BIT) != 0 {
        return None;
    }

    // Neighbouring digits join into 20, 01, 20 and 04, and neighbouring pairs into the two years.
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let years = pairs * 100 + (pairs >> 16);
    let first = years & 0xffff;
    let last = (years >> 32) & 0xffff;
    Some([first.try_into().ok()?, last.try_into().ok()?])
}

const fn in_each_byte(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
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
