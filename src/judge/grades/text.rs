//! The text of a report, and what can be asked of it without knowing the class: its numbers, words and lines.
//!
//! The text is not split into fields beforehand, since fields may touch. Only the class can say that
//! `MaximilianAshB+` is two names and a letter.

use super::numbers::{Number, numbers};
use super::span::{Side, Span};
use crate::base::text::{is_blank, is_dash};

/// The most bytes between two fields of a row. It allows for a few lines of a box, and keeps the time linear.
pub const REACH: usize = 1000;

pub struct Text<'a> {
    source: &'a str,
    numbers: Vec<Number>,
}

/// A run of letters, or a number. Whatever lies between tokens is punctuation.
#[derive(Clone, Copy)]
pub enum Token {
    Word(Span),
    Number(Number),
}

impl Token {
    pub fn span(self) -> Span {
        match self {
            Token::Word(span) => span,
            Token::Number(number) => number.span,
        }
    }
}

impl<'a> Text<'a> {
    pub fn new(source: &'a str) -> Text<'a> {
        Text { source, numbers: numbers(source) }
    }

    pub fn all(&self) -> Span {
        Span::new(0, self.source.len())
    }

    pub fn get(&self, span: Span) -> &'a str {
        &self.source[span.start..span.end]
    }

    /// All the text before this span.
    pub fn before(&self, span: Span) -> &'a str {
        &self.source[..span.start]
    }

    /// All the text after this span.
    pub fn after(&self, span: Span) -> &'a str {
        &self.source[span.end..]
    }

    pub fn numbers(&self) -> &[Number] {
        &self.numbers
    }

    /// The index of the first number that starts at this position or later.
    pub fn index_of_number_from(&self, position: usize) -> usize {
        self.numbers.partition_point(|number| number.span.start < position)
    }

    /// The numbers that lie wholly in this span.
    pub fn numbers_in(&self, span: Span) -> &[Number] {
        if !self.get(span).bytes().any(|byte| byte.is_ascii_digit()) {
            return &[];
        }
        let later = &self.numbers[self.index_of_number_from(span.start)..];
        let count = later.iter().take_while(|number| number.span.end <= span.end).count();
        &later[..count]
    }

    pub fn words_in(&self, span: Span) -> Vec<Span> {
        let mut words: Vec<Span> = Vec::new();
        for (offset, c) in self.get(span).char_indices() {
            if !c.is_alphabetic() {
                continue;
            }
            let start = span.start + offset;
            let end = start + c.len_utf8();
            match words.last_mut() {
                Some(word) if word.end == start => word.end = end,
                _ => words.push(Span::new(start, end)),
            }
        }
        words
    }

    /// The words of this span, in the order in which a walk to that side meets them.
    pub fn words_towards(&self, side: Side, span: Span) -> Vec<&'a str> {
        side.nearest_first(self.words_in(span).into_iter().map(|word| self.get(word)).collect())
    }

    /// Where this span has exactly this spelling, in the order of the text.
    pub fn places_of(&self, spelling: &str, span: Span) -> impl Iterator<Item = Span> {
        let offsets = self.get(span).match_indices(spelling).map(|(offset, _)| offset);
        offsets
            .map(move |offset| Span::new(span.start + offset, span.start + offset + spelling.len()))
    }

    pub fn has_tokens(&self, span: Span) -> bool {
        self.get(span).contains(char::is_alphanumeric)
    }

    pub fn tokens_in(&self, span: Span) -> Vec<Token> {
        let mut tokens = Vec::new();
        if !self.has_tokens(span) {
            return tokens;
        }
        let mut rest = span;
        for &number in self.numbers_in(span) {
            let words = self.words_in(Span::new(rest.start, number.span.start));
            tokens.extend(words.into_iter().map(Token::Word));
            tokens.push(Token::Number(number));
            rest.start = number.span.end;
        }
        tokens.extend(self.words_in(rest).into_iter().map(Token::Word));
        tokens
    }

    pub fn has_percent_sign(&self, number: Number) -> bool {
        self.is_before_a_percent_sign(number.span)
    }

    pub fn is_before_a_percent_sign(&self, span: Span) -> bool {
        self.after(span).bytes().find(|&byte| byte != b' ') == Some(b'%')
    }

    /// Whether this position lies between two letters or two digits. A script without capitals, such as
    /// Chinese, need not space its words, so no position is taken to be inside one of those.
    pub fn is_inside_a_token(&self, position: usize) -> bool {
        let (before, after) = self.source.split_at(position);
        let is_in_a_word = before.ends_with(has_case) && after.starts_with(has_case);
        is_in_a_word || (before.ends_with(is_digit) && after.starts_with(is_digit))
    }

    /// Whether a word such as `Average` starts here, even if it touches the word before it.
    pub fn starts_a_capitalised_word(&self, position: usize) -> bool {
        let rest = self.source[position..].strip_prefix(char::is_uppercase);
        rest.is_some_and(|rest| rest.starts_with(char::is_lowercase))
    }

    /// The text within [`REACH`] on one side of this span.
    pub fn reach(&self, side: Side, of: Span) -> Span {
        match side {
            Side::Before => {
                let start = self.source.ceil_char_boundary(of.start.saturating_sub(REACH));
                Span::new(start, of.start)
            }
            Side::After => Span::new(of.end, self.source.floor_char_boundary(of.end + REACH)),
        }
    }

    /// This span, with the text within reach on both sides.
    pub fn around(&self, span: Span) -> Span {
        self.reach(Side::Before, span).join(self.reach(Side::After, span))
    }

    /// The text on one side of this span, within reach. It passes so many numbers, and ends with the next one.
    pub fn stretch(&self, side: Side, of: Span, numbers_passed: usize) -> Span {
        let reach = self.reach(side, of);
        let (before, after) = self.numbers.split_at(self.index_of_number_from(of.edge(side)));
        let last = match side {
            Side::Before => before.iter().nth_back(numbers_passed),
            Side::After => after.get(numbers_passed),
        };
        last.map_or(reach, |last| of.join(last.span).within(reach))
    }

    /// The positions in this stretch at which a walk to that side could meet a name, the nearest first.
    pub fn edges(&self, side: Side, stretch: Span) -> impl Iterator<Item = usize> {
        let start = stretch.edge(side.opposite());
        let positions = (0..=stretch.length()).map(move |step| match side {
            Side::Before => start - step,
            Side::After => start + step,
        });
        positions.filter(move |&position| self.is_an_edge(side, position, start))
    }

    /// A name has no blank at its edge, and does not end inside a word. But it may touch the field at the `start`
    /// of the walk, or the capital of `AshB+`.
    fn is_an_edge(&self, side: Side, position: usize, start: usize) -> bool {
        let Some((before, after)) = self.source.split_at_checked(position) else { return false };
        let next = match side {
            Side::Before => before.chars().next_back(),
            Side::After => after.chars().next(),
        };
        if next.is_none_or(is_blank) {
            return false;
        }
        position == start
            || (side == Side::Before && after.starts_with(char::is_uppercase))
            || !self.is_inside_a_token(position)
    }

    /// How far it is from this position to the next ASCII blank on that side. Without one nearby, it may be any
    /// distance.
    pub fn bytes_to_a_blank(&self, side: Side, from: usize) -> usize {
        // On a long line without blanks, looking further would cost more than it saves.
        const NEARBY: usize = 32;

        let bytes = self.get(self.reach(side, Span::at(from))).bytes();
        let distance = match side {
            Side::Before => bytes.rev().take(NEARBY).position(|byte| byte.is_ascii_whitespace()),
            Side::After => bytes.take(NEARBY).position(|byte| byte.is_ascii_whitespace()),
        };
        distance.unwrap_or(usize::MAX)
    }

    /// So many characters on one side of this position, if there are as many. A run of blanks counts as one.
    pub fn characters(&self, side: Side, from: usize, count: usize) -> Option<Span> {
        let (before, after) = self.source.split_at(from);
        Some(match side {
            Side::Before => Span::new(from - bytes_of(before.chars().rev(), count)?, from),
            Side::After => Span::new(from, from + bytes_of(after.chars(), count)?),
        })
    }

    pub fn line_breaks(&self, span: Span) -> usize {
        memchr::memchr_iter(b'\n', self.get(span).as_bytes()).count()
    }

    /// This span with the rest of its first line and of its last, if the ends of those are within reach.
    /// It has the last line's line break.
    pub fn whole_lines(&self, span: Span) -> Span {
        let before = self.reach(Side::Before, span);
        let start = match self.get(before).rfind('\n') {
            Some(offset) => before.start + offset + 1,
            None if before.start == 0 => 0,
            None => span.start,
        };

        let after = self.reach(Side::After, span);
        let end = match self.get(after).find('\n') {
            Some(offset) => after.start + offset + 1,
            None if after.end == self.source.len() => after.end,
            None => span.end,
        };
        Span::new(start, end)
    }

    /// These whole lines, with the one before or after them if there is one.
    pub fn with_next_line(&self, side: Side, lines: Span) -> Span {
        let place = match side {
            Side::Before if self.before(lines).ends_with('\n') => lines.start - 1,
            Side::Before => lines.start,
            Side::After => lines.end,
        };
        lines.join(self.whole_lines(Span::at(place)))
    }

    /// What stands on one side of this span on its line, without the line break or a comma at the line's end.
    pub fn rest_of_line(&self, side: Side, of: Span) -> Span {
        let lines = self.whole_lines(of);
        match side {
            Side::Before => Span::new(lines.start, of.start),
            Side::After => {
                let rest = self.get(Span::new(of.end, lines.end)).trim_end().trim_end_matches(',');
                Span::new(of.end, of.end + rest.len())
            }
        }
    }

    /// Each line of this span, with its line break.
    pub fn lines_in(&self, span: Span) -> impl Iterator<Item = Span> {
        let mut end = span.start;
        self.get(span).split_inclusive('\n').map(move |line| {
            end += line.len();
            Span::new(end - line.len(), end)
        })
    }

    /// Whether two gaps differ only in their padding and numbers, as `, Test 2: ` and `, Test 3:  ` do.
    pub fn are_alike(&self, one: Span, other: Span) -> bool {
        // Most are just the same, which is quicker to see.
        if self.get(one) == self.get(other) {
            return true;
        }
        let [one, other] = [one, other].map(|gap| self.get(gap).chars().filter(|&c| sets_off(c)));
        one.eq(other)
    }
}

/// Whether this character of a gap says how a value is set off. A dash may be the value's own sign.
fn sets_off(c: char) -> bool {
    c == '\n' || !(is_blank(c) || is_digit(c) || is_dash(c))
}

fn has_case(c: char) -> bool {
    c.is_lowercase() || c.is_uppercase()
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

/// The length in bytes of the first `count` characters, with a run of blanks counted as one.
fn bytes_of(characters: impl Iterator<Item = char>, count: usize) -> Option<usize> {
    let mut bytes = 0;
    let mut counted = 0;
    let mut blanks_in_a_row = 0;
    for c in characters {
        blanks_in_a_row = if is_blank(c) { blanks_in_a_row + 1 } else { 0 };
        if blanks_in_a_row > REACH {
            return None;
        }
        if blanks_in_a_row <= 1 {
            counted += 1;
        }
        bytes += c.len_utf8();
        if counted == count {
            return Some(bytes);
        }
    }
    None
}
