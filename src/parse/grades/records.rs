//! Groups the lines of a file into records. Empty lines are passed over.
//!
//! A record is one line, unless a quote is open at its end. `Al,Ash,"good` takes in the next line, `work",90`.

use std::io::Read;

use super::cells::{FEWEST_CELLS, Record, Row, Separator};
use super::words::{OpenQuote, is_empty, quoted_length};
use crate::base::RuleId::GradesInput;
use crate::parse::diagnostic::Result;
use crate::parse::lines::{LONGEST_LINE, Lines};

/// How many line breaks the quoted cells of one record may hold.
const MOST_LINE_BREAKS: usize = 100;
/// So many records, in about so many bytes at most, are read ahead to see what kind of file it is.
const RECORDS_AHEAD: usize = 1000;
const BYTES_AHEAD: usize = 1 << 20;

/// Each line of the input as a record of its own, the empty ones too.
pub fn lines(input: impl Read) -> impl Iterator<Item = Result<Record>> {
    let mut lines = Lines::new(input, GradesInput);
    let records = std::iter::from_fn(move || {
        let line = lines.next().transpose()?;
        Some(line.map(|line| Record { number: line.number, text: line.text.to_owned() }))
    });
    // A terminal would wait for more if it were read again after its end.
    records.fuse()
}

/// Takes the first records off a stream.
pub fn read_ahead(records: &mut impl Iterator<Item = Result<Record>>) -> Result<Vec<Record>> {
    let mut ahead = Vec::new();
    let mut filled = 0;
    let mut bytes = 0;
    while filled < RECORDS_AHEAD && bytes < BYTES_AHEAD {
        let Some(record) = records.next().transpose()? else { break };
        filled += usize::from(!is_empty(&record.text));
        bytes += record.text.len() + "\n".len();
        ahead.push(record);
    }
    Ok(ahead)
}

/// The first row of these lines, where no header has decided the separator yet.
///
/// A separator is possible if it gives enough cells. `Al;Ash;90,0;80,0;70,0;60,0;50,0` has two such, and then
/// the one that gives more numbers is taken. A line that has none was typed.
pub fn first_row(lines: &[Record]) -> Option<Row> {
    let mut best: Option<Row> = None;
    for separator in Separator::CSV {
        let row = first_record(lines, separator)?.split(separator);
        let is_better = best.as_ref().is_none_or(|best| row.numbers() > best.numbers());
        if row.cells.len() >= FEWEST_CELLS && is_better {
            best = Some(row);
        }
    }
    best.or_else(|| Some(first_record(lines, Separator::Typed)?.split(Separator::Typed)))
}

/// The first record, or just its first line if a quote is never closed.
fn first_record(lines: &[Record], separator: Separator) -> Option<Record> {
    match Records::new(lines.iter().cloned().map(Ok), separator).next()? {
        Ok(record) => Some(record),
        Err(_) => lines.iter().find(|line| !is_empty(&line.text)).cloned(),
    }
}

/// The records in a stream of lines, given the separator.
pub struct Records<L> {
    lines: L,
    separator: Separator,
}

impl<L: Iterator<Item = Result<Record>>> Records<L> {
    pub fn new(lines: L, separator: Separator) -> Self {
        Records { lines, separator }
    }

    /// The record that starts with this line.
    fn complete(&mut self, mut record: Record) -> Result<Record> {
        while let Some(quote) = self.separator.open_quote(&record.text) {
            self.close(quote, &mut record)?;
        }
        Ok(record)
    }

    /// Adds lines to the record until one closes this quote.
    fn close(&mut self, quote: OpenQuote, record: &mut Record) -> Result<()> {
        while let Some(line) = self.lines.next().transpose()? {
            let is_too_long = record.text.len() + line.text.len() >= LONGEST_LINE;
            if is_too_long || line.number - record.number > MOST_LINE_BREAKS {
                break;
            }
            record.text.push('\n');
            record.text.push_str(&line.text);

            let cell = &record.text[quote.at..];
            match quoted_length(cell) {
                None => {}
                Some(length) if ends_a_cell(&cell[length..]) => return Ok(()),
                // The next quote opens a cell of its own, as in `Al,"Ash"`. So ours was a stray one.
                Some(_) => break,
            }
        }
        Err(quote.error(record.line()))
    }
}

impl<L: Iterator<Item = Result<Record>>> Iterator for Records<L> {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Result<Record>> {
        loop {
            match self.lines.next()? {
                Ok(line) if is_empty(&line.text) => {}
                Ok(line) => return Some(self.complete(line)),
                Err(error) => return Some(Err(error)),
            }
        }
    }
}

/// Whether a cell ends where this text starts.
fn ends_a_cell(text: &str) -> bool {
    let text = text.trim_start_matches(' ');
    text.is_empty() || text.starts_with(['\t', ';', ','])
}
