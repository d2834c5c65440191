//! Splits a stream into numbered lines of bounded length.
//!
//! The stream is read in blocks of whole lines. If `Al Ash 1 2 3 4 5\nBo Li 1 2` has arrived, the block is
//! the first line, and the rest waits for its line end. So each line is handed out as soon as it is whole,
//! and UTF-8 is checked once for many lines. `BufRead::lines` would not do, since it sets no bound and takes
//! no CR for a line end.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use memchr::{memchr3, memrchr2};

use super::diagnostic::{Diagnostic, Line, Result};
use crate::base::invalid::Remedy;
use crate::base::{Invalid, RuleId};

/// The longest line, in bytes of UTF-8 without its line end.
pub const LONGEST_LINE: usize = 64 * 1024;

/// No text holds a NUL, though UTF-16 is full of them. In a block it also stands for bytes that are no UTF-8.
const NO_TEXT: u8 = 0;

/// The lines of a stream. They end in LF, CRLF or CR.
pub struct Lines<R> {
    reader: BufReader<R>,
    /// The rule that unreadable input breaks.
    rule: RuleId,
    block: String,
    /// How many bytes of the block have been handed out.
    at: usize,
    /// How many lines have been handed out.
    count: usize,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R, rule: RuleId) -> Self {
        let reader = BufReader::with_capacity(LONGEST_LINE, input);
        Lines { reader, rule, block: String::new(), at: 0, count: 0 }
    }

    /// The next line, or `None` at the end of the input.
    pub fn next(&mut self) -> Result<Option<Line<'_>>> {
        if self.peek()?.is_empty() {
            return Ok(None);
        }

        let rest = &self.block[self.at..];
        let length = memchr3(b'\n', b'\r', NO_TEXT, rest.as_bytes()).unwrap_or(rest.len());
        let line = Line { number: self.count + 1, text: &rest[..length] };
        if length > LONGEST_LINE {
            return Err(too_long(line, self.rule));
        }

        let line_end = match rest.as_bytes()[length..] {
            [NO_TEXT, ..] => return Err(not_text(line, self.rule)),
            [b'\r', b'\n', ..] => 2,
            [] => 0,
            _ => 1,
        };
        self.at += length + line_end;
        self.count += 1;
        Ok(Some(line))
    }

    /// The lines that are at hand, with their line ends. The text is empty only at the end of the input.
    #[inline]
    pub fn peek(&mut self) -> Result<&str> {
        if self.at == self.block.len() {
            self.next_block().map_err(|error| self.unreadable(&error))?;
        }
        Ok(&self.block[self.at..])
    }

    /// Passes over lines that were read through [`Lines::peek`].
    pub fn skip(&mut self, lines: usize, bytes: usize) {
        self.count += lines;
        self.at += bytes;
    }

    /// The empty place after the lines handed out so far.
    pub fn end(&self) -> Line<'static> {
        Line { number: self.count + 1, text: "" }
    }

    fn next_block(&mut self) -> io::Result<()> {
        // A CRLF may be cut in two, and then its LF starts no line.
        if self.block.ends_with('\r') && arrived(&mut self.reader)?.starts_with(b"\n") {
            self.reader.consume(1);
        }
        self.block = into_text(whole_lines(&mut self.reader)?);
        self.at = 0;
        Ok(())
    }

    fn unreadable(&self, error: &io::Error) -> Diagnostic {
        let found = format!("cannot read the input: {error}");
        self.end().all(Invalid::new(self.rule, found, "a readable file"))
    }
}

/// The bytes up to the last line end that has arrived. It waits for one, unless the input ends or the line
/// is too long already.
fn whole_lines(reader: &mut BufReader<impl Read>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    while bytes.len() <= LONGEST_LINE + char::MAX_LEN_UTF8 {
        let buffer = arrived(reader)?;
        let line_end = memrchr2(b'\n', b'\r', buffer);
        let length = line_end.map_or(buffer.len(), |end| end + 1);
        bytes.extend_from_slice(&buffer[..length]);
        reader.consume(length);
        if line_end.is_some() || length == 0 {
            break;
        }
    }
    Ok(bytes)
}

/// As `fill_buf`, but it goes on waiting after a signal.
fn arrived(reader: &mut BufReader<impl Read>) -> io::Result<&[u8]> {
    while let Err(error) = reader.fill_buf() {
        if error.kind() != ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok(reader.buffer())
}

/// The bytes as text. If some are no UTF-8, the text ends there with [`NO_TEXT`].
fn into_text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        format!("{}{}", String::from_utf8_lossy(valid), char::from(NO_TEXT))
    })
}

fn too_long(line: Line, rule: RuleId) -> Diagnostic {
    const BYTES_SHOWN: usize = 60;
    let text = &line.text[..line.text.floor_char_boundary(BYTES_SHOWN)];
    let cause = Invalid::new(rule, "the line is too long", "at most 64 KiB in a line");
    Line { text, ..line }.all(cause)
}

/// The error for the bytes that follow this start of a line.
fn not_text(start: Line, rule: RuleId) -> Diagnostic {
    let text = &format!("{}{}", start.text, char::REPLACEMENT_CHARACTER);
    let cause = Invalid::new(rule, "these bytes are not UTF-8 text", "text in UTF-8");
    let cause = cause.with(Remedy::NameEncoding);
    Line { text, ..start }.at(start.text.len()..text.len(), cause)
}
