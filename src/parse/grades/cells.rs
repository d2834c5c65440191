//! Splits a row of a table into cells.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};
use smol_str::SmolStr;

use super::typed::{self, Word, is_empty, words};
use crate::base::Invalid;
use crate::base::RuleId::GradesInput;
use crate::base::text::{is_blank, starts_like_number};
use crate::parse::diagnostic::{Diagnostic, Line};
use crate::parse::lines::LONGEST_LINE;

/// How many lines the quoted cells of one row may run over.
const MOST_LINES: usize = 100;

/// A line or a row, unless it could not be read.
pub type Read = Result<Record, Diagnostic>;

#[derive(Clone)]
pub struct Cell {
    /// Without its quotes, and without blanks at either end.
    pub text: SmolStr,
    /// Where it stands in the row.
    pub part: Range<usize>,
}

/// A row of a table. It has several lines if a quoted cell holds a line break.
#[derive(Clone)]
pub struct Record {
    pub number: usize,
    pub text: String,
    pub cells: Vec<Cell>,
}

impl Record {
    pub fn new(line: Line) -> Record {
        Record { number: line.number, text: line.text.to_owned(), cells: Vec::new() }
    }

    pub fn line(&self) -> Line<'_> {
        Line { number: self.number, text: &self.text }
    }

    /// The cell's text, which is empty beyond the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &cell.text)
    }

    /// How many cells there are, up to the last that is not empty.
    pub fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.text.is_empty()).map_or(0, |last| last + 1)
    }

    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.text.is_empty()).count()
    }

    pub fn is_typed(&self) -> bool {
        typed::student(self.line()).is_ok()
    }

    /// `grades.input` is broken by the whole row.
    pub fn refusal(&self, found: &str, expected: &'static str) -> Diagnostic {
        self.line().all(Invalid::new(GradesInput, found, expected))
    }

    /// `grades.input` is broken at this cell.
    pub fn fault(&self, column: usize, found: &str, expected: &'static str) -> Diagnostic {
        self.at(column, Invalid::new(GradesInput, found, expected))
    }

    /// Places an error at a cell, or at the end of a row that lacks it.
    pub fn at(&self, column: usize, cause: Invalid) -> Diagnostic {
        let end = self.text.len()..self.text.len();
        self.line().at(self.cells.get(column).map_or(end, |cell| cell.part.clone()), cause)
    }
}

pub enum Splitter {
    Csv {
        separator: u8,
        reader: Box<csv_core::Reader>,
    },
    /// For a table that was typed with spaces between its columns.
    Words,
}

// A clone of the library's reader would not read as the reader does.
impl Clone for Splitter {
    fn clone(&self) -> Splitter {
        let Splitter::Csv { separator, .. } = self else { return Splitter::Words };
        Splitter::csv(*separator)
    }
}

impl Splitter {
    pub fn csv(separator: u8) -> Splitter {
        let reader =
            ReaderBuilder::new().delimiter(separator).terminator(Terminator::Any(b'\n')).build();
        Splitter::Csv { separator, reader: Box::new(reader) }
    }

    /// The splitter for the separator that this line has most of outside its quotes.
    pub fn fitting(text: &str) -> Splitter {
        let outside = || text.split('"').step_by(2).flat_map(str::bytes);
        let count = |separator: &u8| outside().filter(|byte| byte == separator).count();
        Splitter::csv([b',', b';', b'\t'].into_iter().max_by_key(count).expect("there are three"))
    }

    /// Fills in the row's cells. False if a quote is still open at its end.
    pub fn split(&mut self, row: &mut Record) -> bool {
        row.cells.clear();
        let Splitter::Csv { reader, .. } = self else {
            let words = words(Line { number: row.number, text: &row.text });
            let cell = |word: &Word| Cell { text: word.text.into(), part: word.part.clone() };
            return words.map(|words| row.cells = words.iter().map(cell).collect()).is_ok();
        };
        reader.reset();
        let input = [row.text.as_bytes(), b"\n"].concat();
        let mut field = vec![0; input.len()];
        let mut start = 0;
        loop {
            // People put a space between a comma and a quote, which CSV would keep as text.
            start += input[start..].iter().take_while(|&&byte| byte == b' ').count();
            let (result, read, written) = reader.read_field(&input[start..], &mut field);
            let ReadFieldResult::Field { record_end } = result else { return false };
            let text = String::from_utf8_lossy(&field[..written]).trim_matches(is_blank).into();
            row.cells.push(Cell { text, part: start..start + read - 1 });
            start += read;
            if record_end {
                return true;
            }
        }
    }

    /// Splits the row, and adds lines to it for as long as a quote is open.
    pub fn complete(&mut self, mut row: Record, lines: &mut impl Iterator<Item = Read>) -> Read {
        let mut added = 0;
        while !self.split(&mut row) {
            let unclosed = || {
                let start = row.cells.last().map_or(0, |cell| cell.part.end);
                let quote = start + row.text[start..].find('"').unwrap_or(0);
                let cause = Invalid::new(GradesInput, "this quote is not closed", "a closing `\"`");
                row.line().at(quote..row.text.ceil_char_boundary(quote + 1), cause)
            };
            let Splitter::Csv { separator, .. } = *self else { return Err(unclosed()) };
            let Some(line) = lines.next().transpose()? else { return Err(unclosed()) };
            // A stray quote must not swallow the students below it.
            let inside = line.text.split('"').next().unwrap_or_default();
            let is_a_row = inside.bytes().filter(|&byte| byte == separator).count() >= 5;
            if is_a_row || added == MOST_LINES || row.text.len() + line.text.len() >= LONGEST_LINE {
                return Err(unclosed());
            }
            row.text.extend(["\n", &line.text]);
            added += 1;
        }
        Ok(row)
    }
}

/// The rows that are not empty. With a splitter, they have their cells.
pub fn records(
    mut lines: impl Iterator<Item = Read>,
    mut splitter: Option<Splitter>,
) -> impl Iterator<Item = Read> {
    std::iter::from_fn(move || {
        let line = lines.find(|line| !line.as_ref().is_ok_and(|it| is_empty(it.line())))?;
        Some(match (line, &mut splitter) {
            (Ok(row), Some(splitter)) => splitter.complete(row, &mut lines),
            (line, _) => line,
        })
    })
}

/// A number, however mistyped, that is not a year, a date or a time of day.
pub fn is_scorelike(text: &str) -> bool {
    starts_like_number(text)
        && text.bytes().take_while(u8::is_ascii_digit).count() < 4
        && text.matches(['/', '-', '.']).count() != 2
        && !text.contains(':')
}
