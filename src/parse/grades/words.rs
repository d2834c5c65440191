//! Splits a typed line into words, and notes what stands between them.
//!
//! `Jean Luc , Ash 90` has four words. The gap before `Ash` has a comma, which shows that the last name
//! starts there. The other gaps are just spaces.

use std::borrow::Cow;
use std::ops::Range;

use smallvec::SmallVec;

use crate::base::Invalid;
use crate::base::RuleId::GradesInput;
use crate::base::text::{is_blank, is_separator};
use crate::parse::diagnostic::{Diagnostic, Line};

/// What stands before a word, besides any spaces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gap {
    Space,
    Tab,
    Comma,
    Semicolon,
    /// Two commas or semicolons with nothing between them.
    EmptyCell,
}

impl Gap {
    pub fn has_punctuation(self) -> bool {
        !matches!(self, Gap::Space | Gap::Tab)
    }

    /// This gap with one more character, or `None` if that character starts a word.
    fn with(self, c: char) -> Option<Gap> {
        match (self, c) {
            (Gap::Space, '\t') => Some(Gap::Tab),
            (Gap::Space | Gap::Tab, ',' | '，') => Some(Gap::Comma),
            // In `Bo ,;Li` a typed comma meets a spreadsheet's semicolon, and no cell is empty.
            (Gap::Space | Gap::Tab | Gap::Comma, ';' | '；') => Some(Gap::Semicolon),
            (_, ',' | '，' | ';' | '；') => Some(Gap::EmptyCell),
            _ if is_blank(c) => Some(self),
            _ => None,
        }
    }
}

/// A run of characters between separators, or everything between a pair of quotes.
#[derive(Clone, Debug)]
pub struct Word<'a> {
    pub gap: Gap,
    pub text: &'a str,
    pub is_quoted: bool,
    /// Where it stands in the line, with its quotes.
    pub part: Range<usize>,
}

impl<'a> Word<'a> {
    /// The text, with one quote for each pair that stands between quotes.
    pub fn unescaped(&self) -> Cow<'a, str> {
        if self.is_quoted { self.text.replace("\"\"", "\"").into() } else { self.text.into() }
    }
}

/// A student's line has seven words, which fit without an allocation.
pub type Words<'a> = SmallVec<[Word<'a>; 8]>;

/// A quote that the text does not close.
#[derive(Clone, Copy)]
pub struct OpenQuote {
    /// The byte at which it stands.
    pub at: usize,
}

impl OpenQuote {
    pub fn error(self, line: Line) -> Diagnostic {
        let cause = Invalid::new(GradesInput, "this quote is not closed", "a closing `\"`");
        line.at(self.at..line.text.ceil_char_boundary(self.at + 1), cause)
    }
}

pub fn split(line: &str) -> Result<Words<'_>, OpenQuote> {
    let mut words = Words::new();
    let mut gap = Gap::Space;
    let mut at = 0;
    while let Some(c) = line[at..].chars().next() {
        if let Some(wider) = gap.with(c) {
            gap = wider;
            at += c.len_utf8();
            continue;
        }

        let rest = &line[at..];
        let is_quoted = c == '"' && may_open_a_quote(gap, words.last());
        let (text, length) = if is_quoted {
            let length = quoted_length(rest).ok_or(OpenQuote { at })?;
            (rest[1..length - 1].trim_matches(is_blank), length)
        } else {
            let length = word_length(rest);
            (&rest[..length], length)
        };

        if !text.is_empty() {
            words.push(Word { gap, text, is_quoted, part: at..at + length });
            gap = Gap::Space;
        }
        at += length;
    }
    Ok(words)
}

/// Inside a cell, as in `Dwayne "Rock" , Johnson`, a quote is a part of the name.
fn may_open_a_quote(gap: Gap, previous: Option<&Word>) -> bool {
    gap != Gap::Space || previous.is_none_or(|word| word.is_quoted)
}

/// The length up to a separator. Letters and digits are passed as bytes, which is quicker.
fn word_length(text: &str) -> usize {
    let plain = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
    let rest = &text[plain..];
    if rest.starts_with(' ') {
        return plain;
    }
    plain + rest.find(is_separator).unwrap_or(rest.len())
}

/// The length of a text that starts with a quote, up to and including the closing one. `"a ""b"""` is
/// passed as three quoted texts that touch.
pub fn quoted_length(text: &str) -> Option<usize> {
    let mut rest = text;
    while let Some(inside) = rest.strip_prefix('"') {
        let (_, after) = inside.split_once('"')?;
        rest = after;
    }
    Some(text.len() - rest.len())
}

/// The words in groups that only spaces hold together: `Jean Luc` and `Ash 90` for `Jean Luc , Ash 90`.
pub fn cells<'w, 'a>(words: &'w [Word<'a>]) -> impl Iterator<Item = &'w [Word<'a>]> {
    words.chunk_by(|_, next| next.gap == Gap::Space)
}

/// Where these words stand in their line.
pub fn extent(words: &[Word]) -> Range<usize> {
    match (words.first(), words.last()) {
        (Some(first), Some(last)) => first.part.start..last.part.end,
        _ => 0..0,
    }
}

/// True for an empty line, and for a spreadsheet's row of empty cells.
pub fn is_empty(line: &str) -> bool {
    !line.contains(char::is_alphanumeric) && split(line).is_ok_and(|words| words.is_empty())
}
