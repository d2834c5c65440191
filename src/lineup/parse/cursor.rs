//! Steps through the words, numbers and dashes of a line.

use std::ops::Range;

use crate::base::lines::Line;
use crate::base::text::{blanks_length, is_dash, quoted, word_length};
use crate::{Diagnostic, Invalid, RuleId};

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub line: Line<'a>,
    pub at: usize,
}

impl<'a> Cursor<'a> {
    /// A cursor at the line's first word, or `None` for an empty line.
    pub fn new(line: Line<'a>) -> Option<Self> {
        let mut cursor = Cursor { line, at: 0 };
        cursor.blanks();
        (!cursor.at_end()).then_some(cursor)
    }

    #[inline]
    pub fn at_end(&self) -> bool {
        self.at == self.line.text.len()
    }

    #[inline]
    pub fn rest(&self) -> &'a str {
        &self.line.text[self.at..]
    }

    /// Passes any blanks. True if they, or the end of the line, close a word here.
    #[inline]
    pub fn blanks(&mut self) -> bool {
        let length = blanks_length(self.rest());
        self.at += length;
        length > 0 || self.at_end()
    }

    /// Passes a word and the blanks after it.
    #[inline(always)]
    pub fn word(&mut self) -> Range<usize> {
        let word = self.at..self.at + word_length(self.rest());
        self.at = word.end;
        self.blanks();
        word
    }

    /// Passes digits. `None` if there are none, or too many.
    #[inline]
    pub fn number(&mut self) -> Option<u32> {
        let (start, mut value) = (self.at, 0_u64);
        while let Some(&digit @ b'0'..=b'9') = self.line.text.as_bytes().get(self.at) {
            value = (10 * value + u64::from(digit - b'0')).min(1 << 32);
            self.at += 1;
        }
        u32::try_from(value).ok().filter(|_| self.at > start)
    }

    /// Passes a dash and the number after it.
    #[inline]
    pub fn dash_number(&mut self) -> Option<u32> {
        self.blanks();
        self.at = self.line.text.len() - self.rest().strip_prefix(is_dash)?.len();
        self.blanks();
        self.number()
    }

    /// The error for a word here that is not the `wanted` thing.
    #[cold]
    pub fn unexpected(mut self, rule: RuleId, wanted: &str, expected: &'static str) -> Diagnostic {
        let part = self.word();
        let word = &self.line.text[part.clone()];
        let huge = |digits: &str| !digits.is_empty() && digits.parse::<u32>().is_err();
        let cause = if word.is_empty() {
            Invalid::new(rule, format!("the line ends before the {wanted}"), expected)
        } else if word.split(|c: char| !c.is_ascii_digit()).any(huge) {
            Invalid::new(rule, format!("{} is too large", quoted(word)), "at most 4294967295")
        } else {
            Invalid::new(rule, format!("{} is not a {wanted}", quoted(word)), expected)
        };
        self.line.at(part, cause)
    }
}
