//! Splits a stream into numbered lines of bounded length.

use std::io::{ErrorKind, Read};
use std::ops::Range;

use memchr::{memchr, memchr2, memrchr2};

use crate::base::diagnostic::Located;
use crate::{Diagnostic, Invalid, RuleId};

/// The longest line, in bytes of UTF-8 without its line end.
pub const LONGEST_LINE: usize = 64 * 1024;

/// One line of input, without its line end.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    /// Places an error at these bytes of the line.
    #[cold]
    pub fn at(self, part: Range<usize>, cause: Invalid) -> Diagnostic {
        // A row of a table may hold line breaks. Only the line where the part starts is shown.
        let before = &self.text[..part.start];
        let (start, line) = (
            before.rfind('\n').map_or(0, |end| end + 1),
            self.number + before.matches('\n').count(),
        );
        let text = self.text[start..].split('\n').next().unwrap_or_default().to_owned();
        let part = part.start - start..text.len().min(part.end - start);
        Diagnostic(Box::new(Located { cause, line, text, part }))
    }

    /// Places an error at the whole line.
    pub fn all(self, cause: Invalid) -> Diagnostic {
        self.at(0..self.text.len(), cause)
    }
}

/// Lines end in LF, CRLF or CR. Bytes become text a block at a time, not a line at a time.
pub struct Lines<R> {
    reader: R,
    /// The rule that unreadable input breaks.
    rule: RuleId,
    /// Whole lines, of which those from `at` on are still to be handed out.
    block: String,
    at: usize,
    /// Bytes read beyond the block.
    pending: Vec<u8>,
    /// Room for one read.
    chunk: Vec<u8>,
    number: usize,
    after_cr: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(reader: R, rule: RuleId) -> Self {
        let (block, pending) = Default::default();
        Lines {
            reader,
            rule,
            block,
            at: 0,
            pending,
            chunk: vec![0; LONGEST_LINE],
            number: 0,
            after_cr: false,
        }
    }

    #[inline]
    pub fn next(&mut self) -> Result<Option<Line<'_>>, Diagnostic> {
        loop {
            if self.at >= self.block.len() && !self.refill()? {
                return Ok(None);
            }
            let (start, rest) = (self.at, &self.block.as_bytes()[self.at..]);
            let length = memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
            // The LF of a CRLF stands at the start of a block if a read ended between the two.
            let ends_crlf = self.after_cr && rest[0] == b'\n';
            let is_crlf = matches!(rest[length..], [b'\r', b'\n', ..]);
            self.after_cr = !is_crlf && rest.get(length) == Some(&b'\r');
            self.at += length + 1 + usize::from(is_crlf);
            if length > LONGEST_LINE {
                return Err(self.too_long(rest));
            }
            if !ends_crlf {
                self.number += 1;
                let text = &self.block[start..start + length];
                return Ok(Some(Line { number: self.number, text }));
            }
        }
    }

    /// The whole lines that have been read but not handed out, with their line ends.
    pub fn peek(&self) -> &str {
        self.block.get(self.at..).unwrap_or_default()
    }

    /// Passes one line of `peek`, given its length up to and including an LF.
    pub fn skip(&mut self, length: usize) {
        (self.at, self.number, self.after_cr) = (self.at + length, self.number + 1, false);
    }

    /// The empty place after the lines handed out so far.
    pub fn end(&self) -> Line<'static> {
        Line { number: self.number + 1, text: "" }
    }

    /// Replaces the block with the next whole lines. False at the end of the input.
    #[cold]
    fn refill(&mut self) -> Result<bool, Diagnostic> {
        let whole = loop {
            if let Some(end) = memrchr2(b'\n', b'\r', &self.pending) {
                break end + 1;
            }
            if self.pending.len() > LONGEST_LINE {
                return Err(self.too_long(&self.pending));
            }
            if self.read()? == 0 {
                break self.pending.len();
            }
        };
        let mut text = text_prefix(&self.pending[..whole]);
        if text.len() < whole {
            // The lines above the bad bytes come first, so that it is reported at its own line.
            let Some(end) = text.rfind(['\n', '\r']) else { return Err(self.not_text(text)) };
            text = &text[..=end];
        }
        text.clone_into(&mut self.block);
        self.pending.drain(..self.block.len());
        self.at = 0;
        Ok(!self.block.is_empty())
    }

    fn read(&mut self) -> Result<usize, Diagnostic> {
        loop {
            match self.reader.read(&mut self.chunk) {
                Ok(count) => {
                    self.pending.extend_from_slice(&self.chunk[..count]);
                    return Ok(count);
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => {
                    let found = format!("cannot read the input: {error}");
                    return Err(self.end().all(Invalid::new(self.rule, found, "a readable file")));
                }
            }
        }
    }

    fn too_long(&self, line: &[u8]) -> Diagnostic {
        let cause = Invalid::new(self.rule, "the line is too long", "at most 64 KiB in a line");
        Line { text: text_prefix(&line[..60]), ..self.end() }.all(cause)
    }

    fn not_text(&self, before: &str) -> Diagnostic {
        let expected = "UTF-8, or another encoding named with --encoding, such as windows-1252";
        let cause = Invalid::new(self.rule, "these bytes are not UTF-8 text", expected);
        let text = format!("{before}{}", char::REPLACEMENT_CHARACTER);
        Line { text: &text, ..self.end() }.at(before.len()..text.len(), cause)
    }
}

/// The bytes up to the first that is not UTF-8, or is NUL.
fn text_prefix(bytes: &[u8]) -> &str {
    let bytes = &bytes[..memchr(0, bytes).unwrap_or(bytes.len())];
    str::from_utf8(bytes).unwrap_or_else(|error| text_prefix(&bytes[..error.valid_up_to()]))
}
