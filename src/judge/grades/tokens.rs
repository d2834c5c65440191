//! The words and numbers of a report. Whatever lies between them is punctuation.

use std::borrow::Cow;
use std::ops::Range;

use crate::base::text::is_dash;
use crate::spec::grades::model::Student;
use crate::spec::grades::policy::Scale;

/// A run of letters, or a number.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub start: usize,
    /// A number's text leaves out its sign.
    pub text: &'a str,
    /// `None` for a word.
    pub value: Option<f64>,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// Whether this is one of a list of words in lower case, with spaces between them.
    pub fn is_among(&self, words: &str) -> bool {
        self.value.is_none() && words.split(' ').any(|word| word.eq_ignore_ascii_case(self.text))
    }

    /// Whether this is a single capital, or a letter of the scale without its signs.
    pub fn is_grade(&self, scale: &Scale) -> bool {
        let mut chars = self.text.chars();
        let unsigned = |letter: &str| {
            letter.strip_prefix(self.text).is_some_and(|signs| !signs.contains(char::is_alphabetic))
        };
        (chars.next().is_some_and(char::is_uppercase) && chars.next().is_none())
            || scale.bands().any(|(letter, _)| unsigned(letter.as_str()))
    }

    /// True for the `A` of `A good year`, which is no letter.
    pub fn opens_a_sentence(&self, text: &str) -> bool {
        let before = text[..self.start].trim_end_matches(' ').chars().next_back();
        let after = text[self.end()..].strip_prefix([' ', '\'']).unwrap_or_default();
        before.is_none_or(|c| "\n.!?".contains(c)) && after.starts_with(char::is_lowercase)
    }

    /// True for the `100` of `88/100` and of `88 out of 100`.
    pub fn is_maximum(&self, text: &str) -> bool {
        let before = || text[..self.start].trim_end();
        self.text == "100" && (before().ends_with('/') || before().ends_with(" of"))
    }

    pub fn has_percent_sign(&self, text: &str) -> bool {
        self.value.is_some() && text[self.end()..].trim_start_matches(' ').starts_with('%')
    }
}

/// The part with up to `reach` more bytes on each side.
pub fn around(text: &str, part: Range<usize>, reach: usize) -> Range<usize> {
    text.floor_char_boundary(part.start.saturating_sub(reach))
        ..text.floor_char_boundary(part.end + reach)
}

/// The tokens that lie in this part of the text.
pub fn tokens(text: &str, part: Range<usize>) -> impl Iterator<Item = Token<'_>> + Clone {
    let text = &text[..part.end];
    std::iter::successors(token(text, part.start), |before| token(text, before.end()))
}

/// The first token at or after `at`.
pub fn token(text: &str, at: usize) -> Option<Token<'_>> {
    let start = token_start(text, at)?;
    let rest = &text[start..];
    Some(if rest.as_bytes()[0].is_ascii_digit() {
        number(text, start)
    } else {
        let length = rest.find(|c: char| !c.is_alphanumeric() || c.is_ascii_digit());
        Token { start, text: &rest[..length.unwrap_or(rest.len())], value: None }
    })
}

/// Passes punctuation. A closing tag counts as that, since the last row of an HTML table may be
/// followed by more of them than the others are.
pub fn token_start(text: &str, mut at: usize) -> Option<usize> {
    loop {
        at += text[at..].find(char::is_alphanumeric)?;
        if !text[..at].ends_with("</") {
            return Some(at);
        }
        let after = text[at..].trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        if !after.starts_with('>') {
            return Some(at);
        }
        at = text.len() - after.len();
    }
}

/// Reads `91`, `-91`, `91.0`, `.91` and `1st`, and `91,0` unless commas make a list there.
fn number(text: &str, start: usize) -> Token<'_> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let (before, rest) = text.split_at(start);
    let is_in_a_list = |after: &str| after.starts_with(',') && !after.starts_with(", ");
    let whole = digits(rest);
    let fraction = rest[whole..].strip_prefix(['.', ',']).map_or(0, digits);
    let is_decimal = fraction > 0
        && (rest[whole..].starts_with('.')
            || !(before.ends_with(',') || is_in_a_list(&rest[whole + 1 + fraction..])));
    let mut length = if is_decimal { whole + 1 + fraction } else { whole };
    let mut value = match rest[..length].parse::<u32>() {
        Ok(value) => f64::from(value),
        Err(_) => rest[..length].replace(',', ".").parse().expect("digits and at most one point"),
    };
    if before.strip_suffix('.').is_some_and(is_open) {
        value = format!("0.{}", &rest[..whole]).parse().expect("digits after a point");
    }
    if sign_before(before).is_some_and(is_dash) {
        value = -value;
    }
    if let [b's', b't', ..] | [b'n' | b'r', b'd', ..] | [b't', b'h', ..] = rest.as_bytes()[length..]
        && !rest[length + 2..].starts_with(char::is_alphanumeric)
    {
        length += 2;
    }
    Token { start, text: &rest[..length], value: Some(value) }
}

/// The sign that this text ends with, if it belongs to the value that follows. The dashes of
/// `70-80-90` and of `----90` only separate.
fn sign_before(before: &str) -> Option<char> {
    let sign = before.chars().next_back().filter(|&c| c == '+' || is_dash(c))?;
    is_open(&before[..before.len() - sign.len_utf8()]).then_some(sign)
}

/// Whether a value could start after this text.
fn is_open(before: &str) -> bool {
    let closes = |c: char| c.is_alphanumeric() || is_dash(c) || ".+%)]}".contains(c);
    !before.ends_with(closes)
}

/// Where a word stands with its signs, if it is read as a letter: `B+`, `B +`, `-B` or `A*`.
///
/// In `B - 86` and `B-86` the dash may be a sign or a separator, and only the report as a whole can
/// tell which. With `dash_follows` it is a separator, and must be there.
pub fn signed_letter(text: &str, word: Token, dash_follows: bool) -> Option<Range<usize>> {
    let is_sign = |c: char| c == '+' || is_dash(c);
    let [before, after] = [&text[..word.start], &text[word.end()..]];
    let start = word.start - sign_before(before).map_or(0, char::len_utf8);
    // Markdown's stars come in pairs, or stand on both sides of the letter.
    let opened = before.len() - before.trim_end_matches('*').len();
    let stars = after.len() - after.trim_start_matches('*').len();
    let stars = if opened == 0 { stars % 2 } else { stars.saturating_sub(opened) };
    let rest = after[stars..].trim_start_matches(is_sign);
    let end = text.len() - rest.len();

    let apart = rest.trim_start_matches(' ');
    let after_apart = apart.strip_prefix(is_sign).filter(|after| {
        !after.starts_with(|c: char| c.is_alphanumeric() || is_sign(c) || c == '>')
    });
    match (dash_follows, after_apart) {
        (false, Some(after)) => Some(start..text.len() - after.len()),
        (false, None) => Some(start..end),
        (true, Some(after)) => {
            let closes = after.trim_start_matches(' ').starts_with([')', ']', '|', '"']);
            (apart.starts_with(is_dash) && !closes).then_some(start..end)
        }
        (true, None) => {
            let signed = text[..end].strip_suffix(is_dash)?;
            rest.starts_with(char::is_alphanumeric).then_some(start..signed.len())
        }
    }
}

/// The output as a person would see it: without terminal codes, and with the characters that JSON,
/// YAML and HTML escape. Escapes stay if a name could be mistaken for one.
pub fn as_seen<'a>(output: &'a str, class: &[Student]) -> Cow<'a, str> {
    let mut text = Cow::from(output);
    if text.contains('\x1b') {
        text = anstream::adapter::strip_str(output).collect::<String>().into();
    }
    let names = || class.iter().flat_map(|student| [student.first(), student.last()]);
    if text.contains("''") && !names().any(|name| name.contains("''")) {
        text = text.replace("''", "'").into();
    }
    let has_marks = |text: &str| memchr::memchr2(b'&', b'\\', text.as_bytes()).is_some();
    if !has_marks(&text) || names().any(has_marks) {
        return text;
    }
    let mut seen = String::with_capacity(text.len());
    let mut rest = &*text;
    while let Some(at) = rest.find(['&', '\\']) {
        let (c, length) = escaped(&rest[at..]).unwrap_or((rest.as_bytes()[at].into(), 1));
        seen.push_str(&rest[..at]);
        seen.push(c);
        rest = &rest[at + length..];
    }
    (seen + rest).into()
}

/// The character that the text starts by escaping, and the length of the escape.
fn escaped(text: &str) -> Option<(char, usize)> {
    let code = |digits, radix| char::from_u32(u32::from_str_radix(digits, radix).ok()?);
    if let [b'\\', quote @ (b'\'' | b'"'), ..] = *text.as_bytes() {
        return Some((quote.into(), 2));
    }
    if let Some(rest) = text.strip_prefix("\\u") {
        return Some((code(rest.get(..4)?, 16)?, 6));
    }
    let (name, _) = text[..text.floor_char_boundary(10)].strip_prefix('&')?.split_once(';')?;
    let c = match name {
        "apos" => '\'',
        "quot" => '"',
        "nbsp" => ' ',
        _ if name.starts_with("#x") => code(&name[2..], 16)?,
        _ => code(name.strip_prefix('#')?, 10)?,
    };
    Some((c, name.len() + 2))
}
