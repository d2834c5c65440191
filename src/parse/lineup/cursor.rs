//! Steps through the words, numbers and dashes of one line.
//!
//! For `9 Bo M 2000 - 2001`, a caller asks for a number, two words, a number, and a dash with its number.
#![expect(clippy::inline_always, reason = "a call would cost more than most of these steps")]

use std::ops::Range;

use crate::base::text::{is_blank, is_dash, quoted};
use crate::base::{Invalid, RuleId};
use crate::parse::diagnostic::{Diagnostic, Line};

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub line: Line<'a>,
    /// How many bytes of the line have been passed.
    pub at: usize,
}

impl<'a> Cursor<'a> {
    /// A cursor at the line's first word.
    pub fn new(line: Line<'a>) -> Self {
        let mut cursor = Cursor { line, at: 0 };
        cursor.pass_blanks();
        cursor
    }

    pub fn is_at_end(&self) -> bool {
        self.at == self.line.text.len()
    }

    pub fn rest(&self) -> &'a str {
        &self.line.text[self.at..]
    }

    #[inline(always)]
    pub fn pass_blanks(&mut self) {
        self.pass_while(|byte| byte == b' ' || byte == b'\t', is_blank);
    }

    /// Passes the blanks after a word. False if the word goes on, as it does after the `9` of `9x`.
    #[inline(always)]
    pub fn end_word(&mut self) -> bool {
        let start = self.at;
        self.pass_blanks();
        self.at > start || self.is_at_end()
    }

    /// Passes a word and the blanks after it, and returns where the word stands.
    #[inline(always)]
    pub fn word(&mut self) -> Range<usize> {
        let start = self.at;
        self.pass_while(|byte| byte.is_ascii_graphic(), |c| !is_blank(c));
        let word = start..self.at;
        self.pass_blanks();
        word
    }

    /// Passes digits. `None` if there are none, or if their number is too large.
    #[inline(always)]
    pub fn number(&mut self) -> Option<u32> {
        const TOO_LARGE: u64 = u32::MAX as u64 + 1;

        let start = self.at;
        let mut number = 0;
        while let Some(digit @ b'0'..=b'9') = self.line.text.as_bytes().get(self.at) {
            number = TOO_LARGE.min(number * 10 + u64::from(digit - b'0'));
            self.at += 1;
        }
        if self.at == start {
            return None;
        }
        number.try_into().ok()
    }

    /// Passes a dash and the number after it. Blanks may stand on either side of the dash.
    #[inline(always)]
    pub fn dash_and_number(&mut self) -> Option<u32> {
        self.pass_blanks();
        let after_dash = self.rest().strip_prefix(is_dash)?;
        self.at = self.line.text.len() - after_dash.len();
        self.pass_blanks();
        self.number()
    }

    /// Passes the characters that are `wanted`. Stepping by bytes is quicker, so `usual` picks out the
    /// ASCII characters that are known to be wanted.
    #[inline(always)]
    fn pass_while(&mut self, usual: impl Fn(u8) -> bool, wanted: impl Fn(char) -> bool) {
        let bytes = self.line.text.as_bytes();
        self.at += bytes[self.at..].iter().take_while(|&&byte| usual(byte)).count();

        let Some(&next) = bytes.get(self.at) else { return };
        if !next.is_ascii() || wanted(next.into()) {
            let rest = self.rest().trim_start_matches(wanted);
            self.at = bytes.len() - rest.len();
        }
    }

    /// The error for the word at the cursor, which should have been a `noun`.
    pub fn unexpected(mut self, rule: RuleId, noun: &str, expected: &'static str) -> Diagnostic {
        let part = self.word();
        let word = &self.line.text[part.clone()];
        let cause = if word.is_empty() {
            Invalid::new(rule, format!("the line ends before the {noun}"), expected)
        } else if has_too_large_a_number(word) {
            Invalid::new(rule, format!("{} is too large", quoted(word)), "at most 4294967295")
        } else {
            Invalid::new(rule, format!("{} is not a {noun}", quoted(word)), expected)
        };
        self.line.at(part, cause)
    }
}

fn has_too_large_a_number(word: &str) -> bool {
    let mut numbers = word.split(|c: char| !c.is_ascii_digit());
    numbers.any(|digits| !digits.is_empty() && digits.parse::<u32>().is_err())
}
