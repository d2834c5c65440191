//! What counts as a blank or a name, and how users' text is shown safely.

use std::fmt::Write;

use smol_str::SmolStr;

use crate::{Invalid, RuleId};

/// White space, and the marks without width that editors leave between words.
#[inline]
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}')
}

/// A hyphen, or one of the dashes that a word processor turns it into.
pub fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// Characters that steer a terminal, reorder a line or are not allowed in XML.
pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// Refuses a name that could not be printed as it was meant.
pub fn printable_name(name: &str, rule: RuleId) -> Result<(), Invalid> {
    if name.contains(char::REPLACEMENT_CHARACTER) {
        let found = format!("the name {} was not decoded properly", quoted(name));
        return Err(Invalid::new(rule, found, "the file's own encoding, named with --encoding"));
    }
    if name.contains(is_unprintable) {
        let found = format!("the name {} holds a control character", quoted(name));
        return Err(Invalid::new(rule, found, "printable characters"));
    }
    Ok(())
}

pub fn is_visible(c: char) -> bool {
    c == ' ' || !(is_unprintable(c) || is_blank(c))
}

/// The text on one line, with whatever cannot be seen written as an escape.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_visible(c) {
            shown.push(c);
        } else {
            shown.extend(c.escape_default());
        }
    }
    shown
}

/// At most `limit` characters of the text, with dots where it was cut.
pub fn clipped(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// A piece of users' text, fit to stand in a message.
pub fn quoted(text: &str) -> String {
    format!("`{}`", visible(&clipped(text, 80)))
}

/// `1 year`, `2 years`.
pub fn counted<N: std::fmt::Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    let plural = if count == N::from(1) { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// The items with a separator between them.
pub fn joined<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// `a, b and c`.
pub fn listed(mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// Appends a number in decimal. Years and scores go several times faster than through `write!`.
#[inline]
pub fn push_number(out: &mut String, number: u32) {
    const PAIRS: &str = "\
        00010203040506070809101112131415161718192021222324\
        25262728293031323334353637383940414243444546474849\
        50515253545556575859606162636465666768697071727374\
        75767778798081828384858687888990919293949596979899";
    let pair = |value: u32| &PAIRS[2 * value as usize..][..2];
    match number {
        0..10 => out.push(char::from(b'0' + number as u8)),
        10..100 => out.push_str(pair(number)),
        1000..10_000 => {
            out.push_str(pair(number / 100));
            out.push_str(pair(number % 100));
        }
        _ => write!(out, "{number}").expect("a string takes any text"),
    }
}

/// The length of a start of the text that surely has no blank and nothing unprintable. It tells by
/// bytes alone, and so stops at some characters that are neither.
#[inline]
pub fn ordinary_length(text: &str) -> usize {
    // In UTF-8, every such character outside ASCII starts with 0xC2, or with 0xE1 or more.
    const IS_ORDINARY: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0);
        while byte < table.len() {
            table[byte] = matches!(byte as u8, b'!'..=b'~' | 0x80..=0xC1 | 0xC3..=0xE0);
            byte += 1;
        }
        table
    };
    text.bytes().position(|byte| !IS_ORDINARY[usize::from(byte)]).unwrap_or(text.len())
}

/// The length of the text up to its first blank.
#[inline]
pub fn word_length(text: &str) -> usize {
    let length = ordinary_length(text);
    match text.as_bytes().get(length) {
        None | Some(b' ' | b'\n') => length,
        _ => text.find(is_blank).unwrap_or(text.len()),
    }
}

/// The length of the blanks that the text starts with.
#[inline]
pub fn blanks_length(text: &str) -> usize {
    let spaces = text.bytes().take_while(|byte| matches!(byte, b' ' | b'\n')).count();
    match text.as_bytes().get(spaces) {
        None | Some(b'!'..=b'~') => spaces,
        _ => text.len() - text.trim_start_matches(is_blank).len(),
    }
}

/// The runs of characters between blanks.
pub fn words(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let rest = &text[blanks_length(text)..];
        let (word, after) = rest.split_at(word_length(rest));
        text = after;
        (!word.is_empty()).then_some(word)
    })
}

/// The same as `SmolStr::new`, which is slower on short text.
#[inline]
pub fn small(text: &str) -> SmolStr {
    const INLINE: usize = 23;
    if text.len() <= INLINE { SmolStr::new_inline(text) } else { text.into() }
}
