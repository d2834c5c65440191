//! The fast path for the usual squad: 22 lines within every limit, whose spans rise.
//!
//! It halves the time of the `lineup` command. Any other squad is left to the full parser, which
//! alone gives messages. The two share no code, and a property holds them to the same result.

use super::limits::{LONGEST_NAME, MOST_SPANS, YEARS};
use crate::spec::lineup::model::{Player, Role, SQUAD, Span};

/// The usual squad has a third as many bytes.
const MOST_BYTES: usize = 2048;
/// Each of its eight bytes is 1.
const ONES: u64 = u64::MAX / 255;

/// A table, because a `match` on a letter that comes at random is mispredicted.
const ROLES: [Option<Role>; 256] = {
    let mut roles = [None; 256];
    roles[b'G' as usize] = Some(Role::Goalkeeper);
    roles[b'D' as usize] = Some(Role::Defender);
    roles[b'M' as usize] = Some(Role::Midfielder);
    roles[b'S' as usize] = Some(Role::Striker);
    roles
};

/// The squad that these bytes start with, and how many of them it takes.
pub fn squad(bytes: &[u8]) -> Option<(Vec<Player>, usize)> {
    let start = &bytes[..bytes.len().min(MOST_BYTES)];
    let text = str::from_utf8(&start[..memchr::memrchr(b'\n', start)? + 1]).ok()?;
    let mut rest = text.as_bytes();
    let mut squad = Vec::with_capacity(SQUAD);
    let mut spans = Vec::with_capacity(MOST_SPANS);
    let mut is_worn = [false; 100];
    for _ in 0..SQUAD {
        let (shirt, after) = match *rest {
            [tens @ b'1'..=b'9', ones @ b'0'..=b'9', b' ', ref after @ ..] => {
                (10 * (tens - b'0') + (ones - b'0'), after)
            }
            [ones @ b'1'..=b'9', b' ', ref after @ ..] => (ones - b'0', after),
            _ => return None,
        };
        let name = &text[text.len() - after.len()..][..memchr::memchr(b' ', after)?];
        let after = &after[name.len()..];
        let role = ROLES[usize::from(*after.get(1)?)]?;
        rest = read_spans(&after[2..], &mut spans)?;
        if name.len() > LONGEST_NAME || std::mem::replace(&mut is_worn[usize::from(shirt)], true) {
            return None;
        }
        let Ok(player) = Player::new(shirt.into(), name, role, spans.drain(..)) else {
            return None;
        };
        squad.push(player);
    }
    Some((squad, text.len() - rest.len()))
}

/// Reads the spans that end a line, and gives the bytes after that line.
fn read_spans<'a>(mut bytes: &'a [u8], spans: &mut Vec<Span>) -> Option<&'a [u8]> {
    let mut earliest = *YEARS.start();
    while let [b' ', a, b, c, d, b'-', e, f, g, h, ref rest @ ..] = *bytes
        && let Some([first, last]) = years([a, b, c, d, e, f, g, h])
        && first >= earliest
    {
        spans.push(Span::new(first, last).ok()?);
        earliest = last + 1;
        bytes = rest;
    }
    match bytes.strip_prefix(b" ").unwrap_or(bytes) {
        [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] if spans.len() <= MOST_SPANS => Some(rest),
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
