//! Splits a line of a roster into words, and notes what stands between them.

use std::ops::Range;

use smallvec::SmallVec;

use crate::RuleId::GradesInput;
use crate::base::lines::Line;
use crate::base::text::is_blank;
use crate::grades::model::is_separator;
use crate::{Diagnostic, Invalid};

/// What stands before a word, from the weakest separator to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Space,
    Tab,
    Comma,
    Semicolon,
    /// Two commas or semicolons with nothing between them.
    EmptyCell,
}

impl Gap {
    /// This gap with one more character, or `None` if that starts a word.
    #[inline]
    fn and(self, c: char) -> Option<Gap> {
        match c {
            ',' | '，' => Some(self.and_mark(Gap::Comma)),
            ';' | '；' => Some(self.and_mark(Gap::Semicolon)),
            '\t' => Some(self.max(Gap::Tab)),
            _ => is_blank(c).then_some(self),
        }
    }

    /// In `Bo ,;Li` a typed comma meets a spreadsheet's semicolon, and no cell is empty.
    fn and_mark(self, mark: Gap) -> Gap {
        if self >= mark { Gap::EmptyCell } else { mark }
    }
}

/// A run of characters between separators, or everything between a pair of quotes.
#[derive(Clone, Debug)]
pub(super) struct Word<'a> {
    pub gap: Gap,
    pub text: &'a str,
    pub quoted: bool,
    /// Where it stands in the line, with its quotes.
    pub part: Range<usize>,
}

impl Word<'_> {
    pub fn starts_cell(&self) -> bool {
        self.gap > Gap::Space
    }
}

pub(super) type Words<'a> = SmallVec<[Word<'a>; 8]>;

pub(super) fn words(line: Line<'_>) -> Result<Words<'_>, Diagnostic> {
    let mut words = Words::new();
    let (mut at, mut gap) = (0, Gap::Space);
    while let Some(c) = line.text[at..].chars().next() {
        if let Some(wider) = gap.and(c) {
            (at, gap) = (at + c.len_utf8(), wider);
            continue;
        }
        let rest = &line.text[at..];
        // Inside a cell, as in `Dwayne "Rock" , Johnson`, a quote is part of the name.
        let quoted = c == '"' && (gap > Gap::Space || words.last().is_none_or(|word| word.quoted));
        let (text, length) = if quoted {
            let length = quoted_length(rest).ok_or_else(|| unclosed(line, at))?;
            (rest[1..length - 1].trim_matches(is_blank), length)
        } else {
            let length = word_length(rest);
            (&rest[..length], length)
        };
        if !text.is_empty() {
            words.push(Word { gap, text, quoted, part: at..at + length });
            gap = Gap::Space;
        }
        at += length;
    }
    Ok(words)
}

/// The length up to a separator. Letters and digits are passed as bytes, which is quicker.
fn word_length(text: &str) -> usize {
    let plain = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
    let rest = &text[plain..];
    plain + if rest.starts_with(' ') { 0 } else { rest.find(is_separator).unwrap_or(rest.len()) }
}

/// The length up to and including the closing quote. A doubled quote does not close.
fn quoted_length(text: &str) -> Option<usize> {
    let mut length = 0;
    while text[length..].starts_with('"') {
        length += text[length + 1..].find('"')? + 2;
    }
    Some(length)
}

fn unclosed(line: Line, at: usize) -> Diagnostic {
    let cause = Invalid::new(GradesInput, "this quote is not closed", "a `\"` on the same line");
    line.at(at..at + 1, cause)
}
