//! What counts as a blank or a number, and how users' text is shown safely.

use std::fmt::{Display, Write};

use smol_str::SmolStr;

/// White space, and the marks without width that editors leave between words: the byte-order mark, the
/// zero-width space, and the marks for left-to-right and right-to-left.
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

/// The text without a sign in front.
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
    let steers_the_line = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let is_no_character = matches!(c, '\u{fffe}' | '\u{ffff}');
    c.is_control() || steers_the_line || is_no_character
}

/// Whether this may stand in a name of one word: it is no blank, can be printed, and was decoded properly.
#[expect(clippy::inline_always, reason = "it runs for each letter of each player's name")]
#[inline(always)]
pub fn is_in_word(c: char) -> bool {
    if c.is_ascii_graphic() {
        return true;
    }
    !is_blank(c) && !is_unprintable(c) && c != char::REPLACEMENT_CHARACTER
}

/// As `SmolStr::new`, but quicker for a short text, since the compiler can build that in its place.
#[inline]
pub fn small_string(text: &str) -> SmolStr {
    const LONGEST_INLINE: usize = 23;
    if text.len() <= LONGEST_INLINE { SmolStr::new_inline(text) } else { SmolStr::new(text) }
}

/// Whether this is printable, and no blank other than the space.
pub fn is_visible(c: char) -> bool {
    c == ' ' || !(is_unprintable(c) || is_blank(c))
}

/// The text on one line, with an escape for each character that [`is_visible`] refuses.
pub fn visible(text: &str) -> String {
    let mut shown = String::new();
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
    const LONGEST_QUOTE: usize = 80;
    format!("`{}`", visible(&clipped(text, LONGEST_QUOTE)))
}

/// `1 year`, `2,000 years`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let digits = count.to_string();
    if digits == "1" {
        return format!("1 {noun}");
    }
    format!("{} {noun}s", in_thousands(digits))
}

/// `1234567` as `1,234,567`.
fn in_thousands(mut digits: String) -> String {
    let mut ungrouped = digits.len();
    while ungrouped > 3 {
        ungrouped -= 3;
        digits.insert(ungrouped, ',');
    }
    digits
}

/// The items with a separator between them.
pub fn joined<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    let texts: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    texts.join(separator)
}

/// `a, b and c`.
pub fn listed(mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        return last;
    }
    format!("{} and {last}", items.join(", "))
}

/// Appends a number in decimal. Shirts, scores and years go several times faster than through `write!`.
pub fn push_number(out: &mut String, number: u32) {
    match number {
        0..10 => out.push(last_digit(number)),
        10..100 => out.extend([number / 10, number].map(last_digit)),
        1000..10_000 => {
            out.extend([number / 1000, number / 100, number / 10, number].map(last_digit));
        }
        // Other lengths are rare.
        _ => write!(out, "{number}").expect("a string takes any text"),
    }
}

fn last_digit(number: u32) -> char {
    char::from(b'0' + (number % 10) as u8)
}
