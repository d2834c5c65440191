//! Text as the reader of reports needs it.

use std::borrow::Cow;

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

/// A quick hash of the letters and digits of a text, in any order. That of two texts is the sum of theirs.
pub fn hash(text: &str) -> u32 {
    let spread = |c: char| mixed(mixed(0, c), c) as u32;
    text.chars().filter(|c| c.is_alphanumeric()).map(spread).fold(0, u32::wrapping_add)
}

/// A hash with one more character.
pub fn mixed(hash: u64, c: char) -> u64 {
    (hash ^ u64::from(c)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26)
}
