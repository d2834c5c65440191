//! Splits a report into words and numbers. Whatever lies between them is punctuation.

use std::ops::Range;

use crate::base::text::is_dash;
use crate::spec::grades::policy::Scale;

/// The index of a token. A large report has millions, so both it and a token are kept small.
pub type At = u32;

/// The most tokens between two fields of a row.
pub const REACH: At = 60;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Word,
    /// A word that looks like a letter grade: a single capital, or a word of the scale.
    Grade,
    /// A whole number from 0 to 100.
    Score(u8),
    /// Any other number.
    Number,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    Before,
    After,
}

pub struct Text<'a> {
    pub source: &'a str,
    /// Each token's first byte, length and kind.
    tokens: Vec<(u32, u16, Kind)>,
}

impl<'a> Text<'a> {
    pub fn new(source: &'a str, scale: &Scale) -> Self {
        let (mut tokens, mut end) = (Vec::new(), 0);
        while let Some(gap) = source[end..].find(char::is_alphanumeric) {
            let start = end + gap;
            let Ok(first_byte) = u32::try_from(start) else { break };
            let (before, rest) = source.split_at(start);
            let rest = &rest[..rest.floor_char_boundary(u16::MAX.into())];
            let (length, kind) = match rest.as_bytes()[0] {
                b'0'..=b'9' => number(before, rest),
                _ => word(before, rest, scale),
            };
            tokens.push((first_byte, length as u16, kind));
            end = start + length;
        }
        Text { source, tokens }
    }

    pub fn count(&self) -> At {
        self.tokens.len() as At
    }

    pub fn kind(&self, at: At) -> Kind {
        self.tokens[at as usize].2
    }

    pub fn is_word(&self, at: At) -> bool {
        matches!(self.kind(at), Kind::Word | Kind::Grade)
    }

    pub fn is_grade(&self, at: At) -> bool {
        self.kind(at) == Kind::Grade
    }

    /// The tokens within reach on this side of a field, the nearest first.
    pub fn outwards(&self, side: Side, of: &Range<At>) -> impl Iterator<Item = At> + Clone + use<> {
        let (Range { start, end }, count) = (of.clone(), self.count());
        (0..REACH).map_while(move |step| match side {
            Side::Before => start.checked_sub(step + 1),
            Side::After => Some(end + step).filter(|&at| at < count),
        })
    }

    /// The same, without the words.
    pub fn numbers(&self, side: Side, of: Range<At>) -> impl Iterator<Item = At> {
        self.outwards(side, &of).filter(|&at| !self.is_word(at))
    }

    /// The byte at which this token starts, or the end of the text if there is no such token.
    fn start(&self, at: At) -> usize {
        self.tokens.get(at as usize).map_or(self.source.len(), |token| token.0 as usize)
    }

    /// The byte after the tokens that come before this one.
    pub fn end_before(&self, at: At) -> usize {
        at.checked_sub(1).map_or(0, |last| self.start(last) + self.tokens[last as usize].1 as usize)
    }

    pub fn bytes(&self, tokens: Range<At>) -> Range<usize> {
        self.start(tokens.start)..self.end_before(tokens.end)
    }

    pub fn token(&self, at: At) -> &'a str {
        &self.source[self.bytes(at..at + 1)]
    }

    /// True also at the end of the text.
    pub fn starts_line(&self, at: At) -> bool {
        at == 0 || at == self.count() || self.padded(at..at).bytes().any(|it| it == b'\n')
    }

    /// These tokens with the others on their lines, if the ends of those are within reach.
    pub fn whole_lines(&self, Range { start, end }: Range<At>) -> Range<At> {
        let first = (start.saturating_sub(REACH)..=start).rfind(|&at| self.starts_line(at));
        first.unwrap_or(start)..(end..=end + REACH).find(|&at| self.starts_line(at)).unwrap_or(end)
    }

    /// The bytes of these tokens, with the punctuation that shares a line with them.
    pub fn line_bytes(&self, Range { start, end }: Range<At>) -> Range<usize> {
        let [before, after] = [start, end].map(|at| self.padded(at..at));
        let first = self.end_before(start) + before.rfind('\n').map_or(0, |at| at + 1);
        first..self.end_before(end) + after.find('\n').map_or(after.len(), |at| at + 1)
    }

    pub fn lines(&self, tokens: Range<At>) -> &'a str {
        self.source.get(self.line_bytes(tokens)).unwrap_or("")
    }

    /// These tokens with the punctuation on both sides. With no tokens, it is that punctuation.
    pub fn padded(&self, tokens: Range<At>) -> &'a str {
        &self.source[self.end_before(tokens.start)..self.start(tokens.end)]
    }

    /// How many line breaks stand between two tokens.
    pub fn height(&self, one: At, other: At) -> usize {
        self.source[self.start(one.min(other))..self.start(one.max(other))].matches('\n').count()
    }

    pub fn value(&self, at: At) -> f64 {
        match self.kind(at) {
            Kind::Score(score) => score.into(),
            _ => value(&self.source[..self.start(at)], self.token(at)),
        }
    }

    pub fn scores(&self, tokens: [At; 5]) -> [u8; 5] {
        tokens.map(|at| if let Kind::Score(score) = self.kind(at) { score } else { u8::MAX })
    }

    pub fn has_percent_sign(&self, at: At) -> bool {
        self.source[self.end_before(at + 1)..].bytes().find(|&it| it != b' ') == Some(b'%')
    }

    /// Whether this is what a program prints for a value that was never set.
    pub fn is_unset(&self, at: At) -> bool {
        let words = ["null", "nil", "none", "undefined", "nan"];
        words.iter().any(|word| word.eq_ignore_ascii_case(self.token(at)))
    }

    /// Whether this word could be a wrong letter, such as `Merit`, `b` or `null`, and is no label.
    pub fn could_be_letter(&self, at: At) -> bool {
        let word = self.token(at);
        let is_label = self.padded(at + 1..at + 1).starts_with([':', '=']) && word.len() > 1;
        let is_prose = word.len() > 1 && !word.starts_with(char::is_uppercase);
        self.is_word(at) && !is_label && (!is_prose || self.is_unset(at))
    }

    /// The bytes of this word with its signs, as in `B+`, `B +`, `-B` and `A*`.
    pub fn signed(&self, at: At, spaced_dash_is_sign: bool) -> Range<usize> {
        let is_sign = |c: char| c == '+' || is_dash(c);
        let before = &self.source[..self.start(at)];
        let after = &self.source[self.end_before(at + 1)..];
        // Markdown's stars come in pairs, or stand on both sides of the letter.
        let opened = before.len() - before.trim_end_matches('*').len();
        let stars = after.len() - after.trim_start_matches('*').len();
        let stars = if opened == 0 { stars % 2 } else { stars.saturating_sub(opened) };
        let mut rest = after[stars..].trim_start_matches(is_sign);
        let signs = &after[..after.len() - rest.len()];
        let is_surely_a_sign = rest.starts_with(" -)") || rest.starts_with(" +");
        let beyond = rest.strip_prefix(' ').and_then(|rest| rest.strip_prefix(is_sign));
        let goes_on = |c: char| c.is_alphanumeric() || is_sign(c) || c == '>';
        if signs.is_empty() && (spaced_dash_is_sign || is_surely_a_sign) {
            rest = beyond.filter(|it| !it.starts_with(goes_on)).unwrap_or(rest);
        } else if before.ends_with('-') && signs.ends_with('-') && rest.starts_with(goes_on) {
            // In `88-B+-86`, the last dash only separates.
            rest = &after[signs.len() - 1..];
        }
        before.len() - sign_before(before).map_or(0, char::len_utf8)..self.source.len() - rest.len()
    }
}

/// The length and kind of the word that `rest` starts with.
///
/// A name that fills its column touches the next field. So a word also ends before a digit, before a
/// capital that starts a new word (`AshGrade`, `ASHGrade`), and before the `B` of `MACKENZIEB+`.
fn word(before: &str, rest: &str, scale: &Scale) -> (usize, Kind) {
    const NARROWEST_COLUMN: usize = 8;
    let is_in_word = |c: char| c.is_alphanumeric() && !c.is_ascii_digit();
    let is_of_the_scale = |word: &str| {
        scale.bands().any(|(letter, _)| letter.as_str().trim_end_matches(['+', '-', '*']) == word)
    };
    let starts_a_word = |at: usize, c: char| {
        let after = &rest[at + c.len_utf8()..];
        let is_last = at >= NARROWEST_COLUMN && !after.starts_with(is_in_word);
        (rest[..at].ends_with(char::is_lowercase) && !rest.starts_with("NaN"))
            || after.starts_with(char::is_lowercase)
            || (is_last && is_of_the_scale(&rest[at..at + c.len_utf8()]))
    };
    let ends = |&(at, c): &_| !is_in_word(c) || (c.is_uppercase() && starts_a_word(at, c));
    let end = rest.char_indices().skip(1).find(ends).map_or(rest.len(), |(at, _)| at);
    let (word, after) = rest.split_at(end);
    let stands_alone = !before.ends_with(is_in_word) && !after.starts_with(is_in_word);
    let is_a_capital = word.strip_prefix(char::is_uppercase) == Some("");
    let is_grade = stands_alone && (is_a_capital || is_of_the_scale(word));
    (word.len(), if is_grade { Kind::Grade } else { Kind::Word })
}

/// The length and kind of `91`, `91.0`, `91/100` or `1st`, and of `91,0` unless commas make a list there.
fn number(before: &str, rest: &str) -> (usize, Kind) {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let mut length = digits(rest);
    if let Some(fraction @ 1..) = rest[length..].strip_prefix(['.', ',']).map(digits) {
        let after = &rest[length + 1 + fraction..];
        let is_in_a_list = before.ends_with(|c: char| c == ',' || c.is_alphabetic())
            || (after.starts_with(',') && !after.starts_with(", "));
        if rest[length..].starts_with('.') || !is_in_a_list {
            length += 1 + fraction;
        }
    }
    let value = value(before, &rest[..length]);
    let is_score = value <= 100.0 && f64::from(value as u8) == value;
    // The 100 of `88/90/100` is a score, and no maximum.
    let goes_on = |it: &str| it.starts_with(|c: char| c.is_alphanumeric() || c == '/');
    let fits = |suffix: &&str| rest[length..].strip_prefix(suffix).is_some_and(|it| !goes_on(it));
    let suffix = ["st", "nd", "rd", "th", "/100", " / 100", " out of 100"].into_iter().find(fits);
    length += suffix.filter(|_| !before.ends_with('/')).map_or(0, str::len);
    (length, if is_score { Kind::Score(value as u8) } else { Kind::Number })
}

/// The value of a number, with the point or the sign before it, as in `.91` and `-91`.
fn value(before: &str, number: &str) -> f64 {
    let digits = number.split(['s', 'n', 'r', 't', '/', ' ']).next().unwrap_or(number);
    let value = match digits.parse::<u32>() {
        Ok(_) if before.strip_suffix('.').is_some_and(is_open) => format!(".{digits}").parse(),
        Ok(whole) => Ok(whole.into()),
        Err(_) => digits.replace(',', ".").parse(),
    };
    let value: f64 = value.expect("digits and at most one point");
    if sign_before(before).is_some_and(is_dash) { -value } else { value }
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
