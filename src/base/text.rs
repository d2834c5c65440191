//! What counts as a blank or a number, and how users' text is shown safely.

use std::borrow::Cow;
use std::fmt::{Display, Write};

/// White space, and the marks without width that editors leave between words.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}')
}

/// A hyphen, or one of the dashes that a word processor turns it into.
pub fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe63}' | '\u{ff0d}')
}

/// What may stand between the names and the scores of a roster.
pub fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';' | '，' | '；') || is_blank(c)
}

/// The runs of characters between blanks.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_blank).filter(|word| !word.is_empty())
}

pub fn unsigned(text: &str) -> &str {
    text.strip_prefix(|c| c == '+' || is_dash(c)).unwrap_or(text)
}

/// Digits, with at most a sign before them, decimal marks among them and `%` after them.
pub fn is_number(text: &str) -> bool {
    let digits = unsigned(text).trim_end_matches('%');
    digits.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b','))
        && digits.bytes().any(|byte| byte.is_ascii_digit())
}

/// True for a number, and for a mistyped one such as `9O`.
pub fn starts_like_number(text: &str) -> bool {
    unsigned(text).trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit())
}

/// Characters that steer a terminal, reorder a line or are not allowed in XML.
pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// Whether this may stand in a word that is printed as it was meant.
#[inline(always)]
pub fn is_in_word(c: char) -> bool {
    c.is_ascii_graphic() || !(is_blank(c) || is_unprintable(c) || c == char::REPLACEMENT_CHARACTER)
}

pub fn is_visible(c: char) -> bool {
    c == ' ' || !(is_unprintable(c) || is_blank(c))
}

/// The text on one line, with whatever cannot be seen written as an escape.
pub fn visible(text: &str) -> String {
    let shown = |c| if is_visible(c) { String::from(c) } else { c.escape_default().collect() };
    text.chars().map(shown).collect()
}

/// The text without terminal codes, and with the characters that HTML and JSON escape.
pub fn unescaped(text: &str) -> Cow<'_, str> {
    if memchr::memchr3(b'\x1b', b'&', b'\\', text.as_bytes()).is_none() {
        return text.into();
    }
    let plain: String = anstream::adapter::strip_str(text).collect();
    let plain = html_escape::decode_html_entities(&plain);
    let mut parts = plain.split("\\u");
    let start = parts.next().unwrap_or_default().to_owned();
    let code = |part: &str| char::from_u32(u32::from_str_radix(part.get(..4)?, 16).ok()?);
    let push = |all: String, part: &str| match code(part) {
        Some(c) => all + c.encode_utf8(&mut [0; 4]) + &part[4..],
        None => all + "\\u" + part,
    };
    parts.fold(start, push).into()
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

/// `1 year`, `2,000 years`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let mut digits = count.to_string();
    (1..digits.len()).rev().skip(2).step_by(3).for_each(|at| digits.insert(at, ','));
    format!("{digits} {noun}{}", if digits == "1" { "" } else { "s" })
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
pub fn push_number(out: &mut String, number: u32) {
    let digit = |place: u32| char::from(b'0' + (number / place % 10) as u8);
    match number {
        0..10 => out.push(digit(1)),
        10..100 => out.extend([digit(10), digit(1)]),
        1000..10_000 => out.extend([digit(1000), digit(100), digit(10), digit(1)]),
        _ => write!(out, "{number}").expect("a string takes any text"),
    }
}

/// A quick hash of the letters and digits of a text, in any order. That of two texts is the sum of theirs.
pub fn hash(text: &str) -> u32 {
    let spread = |c: char| mixed(mixed(0, c), c) as u32;
    text.chars().filter(|c| c.is_alphanumeric()).map(spread).fold(0, u32::wrapping_add)
}

/// A hash with one more character.
pub fn mixed(hash: u64, c: char) -> u64 {
    (hash ^ u64::from(c)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26)
}
