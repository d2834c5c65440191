//! Splits a stream into numbered lines of bounded length.

use std::io::{ErrorKind, Read};

use memchr::memchr3;

use super::diagnostic::{Line, Result};
use crate::base::{Invalid, RuleId};

/// The longest line, in bytes of UTF-8 without its line end.
pub const LONGEST_LINE: usize = 64 * 1024;

/// Lines end in LF, CRLF or CR.
pub struct Lines<R> {
    reader: R,
    /// The rule that unreadable input breaks.
    rule: RuleId,
    /// What has been read. From `at` on, it has not been handed out.
    text: String,
    at: usize,
    /// The bytes after it: the start of a character, or else what is no UTF-8.
    rest: Vec<u8>,
    /// How many lines have been handed out.
    count: usize,
}

impl<R: Read> Lines<R> {
    pub fn new(reader: R, rule: RuleId) -> Self {
        Lines { reader, rule, text: String::new(), at: 0, rest: Vec::new(), count: 0 }
    }

    pub fn next(&mut self) -> Result<Option<Line<'_>>> {
        let (length, ending) = self.line()?;
        let line = Line { text: &self.text[self.at..self.at + length], ..self.end() };
        if length > LONGEST_LINE {
            let cause = Invalid::new(self.rule, "the line is too long", "at most 64 KiB in a line");
            let start = &line.text[..line.text.floor_char_boundary(60)];
            return Err(Line { text: start, ..line }.all(cause));
        } else if ending == Some(0) || (ending.is_none() && !self.rest.is_empty()) {
            let expected = "UTF-8, or another encoding named with --encoding, such as windows-1252";
            let cause = Invalid::new(self.rule, "these bytes are not UTF-8 text", expected);
            let text = &format!("{}{}", line.text, char::REPLACEMENT_CHARACTER);
            return Err(Line { text, ..line }.at(length..text.len(), cause));
        }
        self.at += length + usize::from(ending.is_some());
        self.count += usize::from(length > 0 || ending.is_some());
        Ok(Some(line).filter(|_| length > 0 || ending.is_some()))
    }

    /// Lets `read` take whole lines from the text that is at hand. It gives their number, and what is left.
    pub fn take(&mut self, read: impl FnOnce(&str) -> (usize, &str)) -> Result<()> {
        self.line()?;
        let (count, rest) = read(&self.text[self.at..]);
        (self.count, self.at) = (self.count + count, self.text.len() - rest.len());
        Ok(())
    }

    /// The empty place after the lines handed out so far.
    pub fn end(&self) -> Line<'static> {
        Line { number: self.count + 1, text: "" }
    }

    /// Reads up to an LF, a CR, a NUL or the end of the text, or until the line is too long. Gives the
    /// line's length, and the byte that ends it.
    fn line(&mut self) -> Result<(usize, Option<u8>)> {
        loop {
            // The LF of a CRLF belongs to the line before.
            let (done, rest) = self.text.split_at(self.at);
            self.at += usize::from(done.ends_with('\r') && rest.starts_with('\n'));
            let bytes = &self.text.as_bytes()[self.at..];
            let length = memchr3(b'\n', b'\r', 0, bytes).unwrap_or(bytes.len());
            let found = (length, bytes.get(length).copied());
            if found.1.is_some() || length > LONGEST_LINE || self.rest.len() > 3 || !self.read()? {
                return Ok(found);
            }
        }
    }

    /// False at the end of the input.
    fn read(&mut self) -> Result<bool> {
        // The end of the last line stays, since an LF may yet follow its CR.
        let done = self.text.floor_char_boundary(self.at.saturating_sub(1));
        let mut bytes = std::mem::take(&mut self.text).into_bytes();
        self.at -= bytes.drain(..done).len();
        bytes.append(&mut self.rest);
        let kept = bytes.len();
        bytes.resize(kept + LONGEST_LINE, 0);
        let count = self.reader.read(&mut bytes[kept..]);
        bytes.truncate(kept + count.as_ref().unwrap_or(&0));
        self.text = String::from_utf8(bytes).unwrap_or_else(|error| {
            let (valid, rest) = error.as_bytes().split_at(error.utf8_error().valid_up_to());
            self.rest = rest.into();
            String::from_utf8_lossy(valid).into()
        });
        match count {
            Err(error) if error.kind() != ErrorKind::Interrupted => {
                let found = format!("cannot read the input: {error}");
                Err(self.end().all(Invalid::new(self.rule, found, "a readable file")))
            }
            count => Ok(!matches!(count, Ok(0))),
        }
    }
}
