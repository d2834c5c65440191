//! Splits a stream into numbered lines of bounded length.

use std::io::{BufRead, BufReader, ErrorKind, Read};

use memchr::memchr3;

use super::diagnostic::{Diagnostic, Line};
use crate::base::{Invalid, RuleId};

/// The longest line, in bytes of UTF-8 without its line end.
pub const LONGEST_LINE: usize = 64 * 1024;

/// Lines end in LF, CRLF or CR.
pub struct Lines<R> {
    reader: BufReader<R>,
    /// The rule that unreadable input breaks.
    rule: RuleId,
    line: Vec<u8>,
    /// How many have been handed out.
    count: usize,
    /// The byte that ended the last one.
    ending: Option<u8>,
}

impl<R: Read> Lines<R> {
    pub fn new(reader: R, rule: RuleId) -> Self {
        let reader = BufReader::with_capacity(LONGEST_LINE, reader);
        Lines { reader, rule, line: Vec::new(), count: 0, ending: None }
    }

    pub fn next(&mut self) -> Result<Option<Line<'_>>, Diagnostic> {
        let follows_cr = self.ending == Some(b'\r');
        self.read()?;
        if follows_cr && self.line.is_empty() && self.ending == Some(b'\n') {
            self.read()?;
        }
        match str::from_utf8(&self.line) {
            _ if self.line.len() > LONGEST_LINE => {
                let cause = self.cause("the line is too long", "at most 64 KiB in a line");
                Err(Line { text: valid_start(&self.line[..60]), ..self.end() }.all(cause))
            }
            Ok("") if self.ending.is_none() => Ok(None),
            Ok(text) if self.ending != Some(0) => {
                self.count += 1;
                Ok(Some(Line { number: self.count, text }))
            }
            _ => {
                let expected =
                    "UTF-8, or another encoding named with --encoding, such as windows-1252";
                let cause = self.cause("these bytes are not UTF-8 text", expected);
                let before = valid_start(&self.line);
                let text = format!("{before}{}", char::REPLACEMENT_CHARACTER);
                Err(Line { text: &text, ..self.end() }.at(before.len()..text.len(), cause))
            }
        }
    }

    /// The bytes that have been read, but not handed out.
    pub fn buffered(&mut self) -> &[u8] {
        // An error here comes again when the next line is read.
        let _ = self.reader.fill_buf();
        if self.ending == Some(b'\r') && self.reader.buffer().starts_with(b"\n") {
            self.skip(0, 1);
        }
        self.reader.buffer()
    }

    /// Passes so many lines of those bytes. They have this length, up to and including an LF.
    pub fn skip(&mut self, lines: usize, length: usize) {
        self.reader.consume(length);
        self.count += lines;
        self.ending = if length > 0 { Some(b'\n') } else { self.ending };
    }

    /// The empty place after the lines handed out so far.
    pub fn end(&self) -> Line<'static> {
        Line { number: self.count + 1, text: "" }
    }

    /// Reads up to an LF, a CR, a NUL or the end of the input, or until the line is too long.
    fn read(&mut self) -> Result<(), Diagnostic> {
        self.line.clear();
        self.ending = None;
        while self.ending.is_none() && self.line.len() <= LONGEST_LINE {
            let bytes = match self.reader.fill_buf() {
                Ok([]) => break,
                Ok(bytes) => bytes,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => {
                    let found = format!("cannot read the input: {error}");
                    return Err(self.end().all(self.cause(&found, "a readable file")));
                }
            };
            let length = memchr3(b'\n', b'\r', 0, bytes).unwrap_or(bytes.len());
            self.line.extend_from_slice(&bytes[..length]);
            self.ending = bytes.get(length).copied();
            self.reader.consume(length + usize::from(self.ending.is_some()));
        }
        Ok(())
    }

    fn cause(&self, found: &str, expected: &'static str) -> Invalid {
        Invalid::new(self.rule, found, expected)
    }
}

/// The bytes up to the first that is not UTF-8.
fn valid_start(bytes: &[u8]) -> &str {
    bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid())
}
