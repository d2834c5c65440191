//! Steps through the words, numbers and dashes of a line.

use std::ops::Range;

use crate::lines::Line;
use crate::text::{is_blank, is_dash, quoted};
use crate::{Diagnostic, Invalid, RuleId};

/// Each step tries plain ASCII first, and decodes a character only where that fails.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub line: Line<'a>,
    pub at: usize,
}

impl<'a> Cursor<'a> {
    /// A cursor at the line's first word, or `None` for an empty line.
    #[inline]
    pub fn new(line: Line<'a>) -> Option<Self> {
        let mut cursor = Cursor { line, at: 0 };
        cursor.blanks();
        (!cursor.at_end()).then_some(cursor)
    }

    pub fn at_end(&self) -> bool {
        self.at == self.line.text.len()
    }

    pub fn rest(&self) -> &'a str {
        &self.line.text[self.at..]
    }

    fn byte(&self) -> Option<u8> {
        self.line.text.as_bytes().get(self.at).copied()
    }

    /// Passes any blanks. True if they, or the end of the line, close a word here.
    #[inline]
    pub fn blanks(&mut self) -> bool {
        let start = self.at;
        self.at += usize::from(self.byte() == Some(b' '));
        if self.byte().is_some_and(|byte| !byte.is_ascii_graphic()) {
            self.at = self.line.text.len() - self.rest().trim_start_matches(is_blank).len();
        }
        self.at > start || self.at_end()
    }

    /// Passes a word and the blanks after it.
    #[inline]
    pub fn word(&mut self) -> Range<usize> {
        let start = self.at;
        while self.byte().is_some_and(|byte| byte.is_ascii_graphic()) {
            self.at += 1;
        }
        if self.byte() != Some(b' ') {
            self.at += self.rest().find(is_blank).unwrap_or(self.rest().len());
        }
        let word = start..self.at;
        self.blanks();
        word
    }

    /// Passes digits. `None` if there are none, or too many.
    #[inline]
    pub fn number(&mut self) -> Option<u32> {
        let (start, mut number) = (self.at, 0_u32);
        while let Some(digit @ b'0'..=b'9') = self.byte() {
            number = number.checked_mul(10)?.checked_add(u32::from(digit - b'0'))?;
            self.at += 1;
        }
        (self.at > start).then_some(number)
    }

    /// Passes a dash and the number after it.
    #[inline]
    pub fn dash_number(&mut self) -> Option<u32> {
        if self.byte() == Some(b'-') {
            self.at += 1;
        } else {
            self.blanks();
            self.at = self.line.text.len() - self.rest().strip_prefix(is_dash)?.len();
        }
        self.blanks();
        self.number()
    }

    /// The error for a word here that is not the `wanted` thing.
    #[cold]
    pub fn unexpected(mut self, rule: RuleId, wanted: &str, expected: &'static str) -> Diagnostic {
        let part = self.word();
        let word = &self.line.text[part.clone()];
        let huge = |digits: &str| !digits.is_empty() && digits.parse::<u32>().is_err();
        let fault = if word.is_empty() {
            Invalid::new(rule, format!("the line ends before the {wanted}"), expected)
        } else if word.split(|c: char| !c.is_ascii_digit()).any(huge) {
            Invalid::new(rule, format!("{} is too large", quoted(word)), "at most 4294967295")
        } else {
            Invalid::new(rule, format!("{} is not a {wanted}", quoted(word)), expected)
        };
        self.line.at(part, fault)
    }
}
