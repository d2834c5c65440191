//! The fast path for the usual line: a player with single spaces, within every limit.
//!
//! It looks at each byte once, eight at a time. Any other line is left to the full parser, which
//! alone gives messages. A property holds the two to the same result.

use super::limits::{self, LONGEST_NAME};
use crate::base::text::ordinary_length;
use crate::lineup::model::{Player, Role, Span, Spans};

pub(super) const SPAN_LENGTH: usize = "2001-2004".len();
/// Each of its eight bytes is 1.
const ONES: u64 = u64::MAX / 255;

/// The player on the first line of the text, and that line's length with its line end.
#[inline]
pub(super) fn player(text: &str) -> Option<(Player, usize)> {
    let (shirt, rest) = match *text.as_bytes() {
        [tens @ b'1'..=b'9', ones @ b'0'..=b'9', b' ', ..] => {
            (10 * (tens - b'0') + (ones - b'0'), &text[3..])
        }
        [ones @ b'1'..=b'9', b' ', ..] => (ones - b'0', &text[2..]),
        _ => return None,
    };
    let (name, rest) = rest.split_at_checked(name_length(rest)?)?;
    let [b' ', letter, ref rest @ ..] = *rest.as_bytes() else { return None };
    let (role, mut rest, mut spans) = (ROLES[usize::from(letter)]?, rest, Spans::new());
    let mut latest = 0;
    while let Some(([b' ', years @ ..], after)) = rest.split_first_chunk::<{ 1 + SPAN_LENGTH }>() {
        let (first, last) = self::years(years)?;
        let span = Span::new(first, last).ok()?;
        if !limits::is_next_span(span, &spans, latest) && limits::span(span, &spans).is_some() {
            return None;
        }
        (latest, rest) = (latest.max(span.last()), after);
        spans.push(span);
    }
    let ([b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..]) = rest else { return None };
    (!spans.is_empty()).then(|| {
        (Player::checked_already(shirt.into(), name, role, spans), text.len() - rest.len())
    })
}

/// A table, because a `match` on a letter that comes at random is mispredicted.
pub(super) const ROLES: [Option<Role>; 256] = {
    let mut roles = [None; 256];
    roles[b'G' as usize] = Some(Role::Goalkeeper);
    roles[b'D' as usize] = Some(Role::Defender);
    roles[b'M' as usize] = Some(Role::Midfielder);
    roles[b'S' as usize] = Some(Role::Striker);
    roles
};

/// The length of the name that the text starts with, if that is 1 to 20 bytes.
#[inline]
fn name_length(text: &str) -> Option<usize> {
    let bytes: &[u8; 24] = text.as_bytes().first_chunk()?;
    let visible = |at: usize| {
        let word = u64::from_le_bytes(bytes.as_chunks().0[at]);
        // The top bit of the first byte below `!` or above `~` is set, and of none before it.
        let outside = word.wrapping_sub(ONES * u64::from(b'!')) | word.wrapping_add(ONES) | word;
        (outside & (ONES * 0x80)).trailing_zeros() as usize / 8
    };
    let (first, second, third) = (visible(0), visible(1), visible(2));
    // Each eight count only if those before them were all visible. This takes no branch.
    let mut length = first + first / 8 * (second + second / 8 * third);
    if !bytes.get(length)?.is_ascii() {
        length = ordinary_length(text);
    }
    (1..=LONGEST_NAME).contains(&length).then_some(length)
}

/// Reads `2001-2004`. The full parser tries this first too.
#[inline]
pub(super) fn years(text: &[u8; SPAN_LENGTH]) -> Option<(u32, u32)> {
    let [a, b, c, d, b'-', e, f, g, h] = *text else { return None };
    let digits = u64::from_le_bytes([a, b, c, d, e, f, g, h]) ^ (ONES * u64::from(b'0'));
    if (digits.wrapping_add(ONES * (0x80 - 10)) | digits) & (ONES * 0x80) != 0 {
        return None;
    }
    // Neighbouring digits join into pairs, and neighbouring pairs into the two years.
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let years = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    Some((years as u32, (years >> 32) as u32))
}
