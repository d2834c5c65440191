//! What counts as a blank or a name, and how users' text is shown safely.

use crate::{Invalid, RuleId};

/// White space, and the marks without width that editors leave between words.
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

/// The text on one line, with whatever cannot be seen written as an escape.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unprintable(c) || (is_blank(c) && c != ' ') {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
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

/// Appends a number in decimal, several times faster than `write!`.
#[inline]
pub fn push_number(out: &mut String, number: u32) {
    if number >= 100 {
        push_number(out, number / 100);
    }
    if number >= 10 {
        out.push(char::from(b'0' + (number / 10 % 10) as u8));
    }
    out.push(char::from(b'0' + (number % 10) as u8));
}
