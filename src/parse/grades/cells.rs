//! Splits the text of one row into cells.
//!
//! With the separator `;`, the CSV library splits `Ash, Al;"90";80` into `Ash, Al`, `90` and `80`. Each cell
//! remembers where it stood, so that an error can point at it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};
use smol_str::{SmolStr, ToSmolStr};

use super::marks::{looks_like_a_mark, number};
use super::typed;
use super::words::{self, OpenQuote};
use crate::base::Invalid;
use crate::base::RuleId::GradesInput;
use crate::base::text::is_blank;
use crate::parse::diagnostic::{Diagnostic, Line};

/// The fewest cells in a row of a table: one for both names, and five for the scores.
pub const FEWEST_CELLS: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Separator {
    /// The row is CSV, with this byte between its cells.
    Csv(u8),
    /// The row was typed. Spaces part its cells, and so do tabs, commas and semicolons.
    Typed,
}

impl Separator {
    pub const COMMA: Separator = Separator::Csv(b',');
    /// The separators of CSV. The comma is last, since it also stands in names and in decimals.
    pub const CSV: [Separator; 3] = [Separator::Csv(b'\t'), Separator::Csv(b';'), Separator::COMMA];

    /// The quote that this text leaves open, if any.
    pub fn open_quote(self, text: &str) -> Option<OpenQuote> {
        if !text.contains('"') {
            return None;
        }
        match self {
            Separator::Typed => words::split(text).err(),
            Separator::Csv(byte) => split_csv(text, byte).open_quote,
        }
    }
}

/// The text of a row. It has several lines if a quoted cell holds a line break.
#[derive(Clone)]
pub struct Record {
    /// The number of its first line.
    pub number: usize,
    pub text: String,
}

impl Record {
    pub fn line(&self) -> Line<'_> {
        Line { number: self.number, text: &self.text }
    }

    /// The number of its last line.
    pub fn last_number(&self) -> usize {
        self.number + self.text.matches('\n').count()
    }

    /// An error or a warning on the whole row, under `grades.input`.
    pub fn complaint(&self, found: &str, expected: &'static str) -> Diagnostic {
        self.line().all(Invalid::new(GradesInput, found, expected))
    }

    pub fn split(self, separator: Separator) -> Row {
        let cells = match separator {
            Separator::Csv(byte) => split_csv(&self.text, byte).cells,
            Separator::Typed => split_typed(self.line()),
        };
        Row { record: self, separator, cells }
    }
}

#[derive(Clone, Default)]
pub struct Cell {
    /// Without its quotes, and without blanks at either end.
    pub text: SmolStr,
    /// Where it stands in the record.
    pub part: Range<usize>,
}

/// A record with its cells.
#[derive(Clone)]
pub struct Row {
    pub record: Record,
    pub separator: Separator,
    pub cells: Vec<Cell>,
}

impl Row {
    /// The cell's text, which is empty beyond the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &cell.text)
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.text.as_str())
    }

    /// The texts of the cells that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.texts().filter(|text| !text.is_empty())
    }

    /// How many cells there are, up to the last that is not empty.
    pub fn width(&self) -> usize {
        let last = self.cells.iter().rposition(|cell| !cell.text.is_empty());
        last.map_or(0, |last| last + 1)
    }

    /// How many cells hold a number.
    pub fn numbers(&self) -> usize {
        self.texts().filter_map(number).count()
    }

    /// Places an error at a cell, or at the end of a row that lacks the cell.
    pub fn at(&self, column: usize, cause: Invalid) -> Diagnostic {
        let line = self.record.line();
        match self.cells.get(column) {
            Some(cell) => line.at(cell.part.clone(), cause),
            None => line.at(line.text.len()..line.text.len(), cause),
        }
    }

    /// An error or a warning on this cell, under `grades.input`.
    pub fn complaint_at(&self, column: usize, found: &str, expected: &'static str) -> Diagnostic {
        self.at(column, Invalid::new(GradesInput, found, expected))
    }
}

/// The two names and the five scores of a student's line, or else its words.
fn split_typed(line: Line) -> Vec<Cell> {
    let mut texts: Vec<SmolStr> = Vec::new();
    if let Ok(student) = typed::student(line) {
        texts.extend([student.first().into(), student.last().into()]);
        texts.extend(student.scores().map(|score| score.to_smolstr()));
    } else if let Ok(words) = words::split(line.text) {
        texts.extend(words.iter().map(|word| word.text.into()));
    }

    // In `Average 73 76 79 70 67` one word takes the place of both names.
    if texts.len() == FEWEST_CELLS && looks_like_a_mark(&texts[1]) {
        texts.insert(1, SmolStr::default());
    }
    texts.into_iter().map(|text| Cell { text, part: 0..line.text.len() }).collect()
}

struct CsvCells {
    cells: Vec<Cell>,
    /// The start of one more cell, which the text does not close.
    open_quote: Option<OpenQuote>,
}

fn split_csv(text: &str, separator: u8) -> CsvCells {
    thread_local! {
        /// The reader for each separator. They are kept because building one takes longer than reading a row.
        static READERS: RefCell<BTreeMap<u8, Reader>> = RefCell::default();
    }
    READERS.with_borrow_mut(|readers| {
        let reader = readers.entry(separator).or_insert_with(|| new_reader(separator));
        read_cells(text, reader)
    })
}

fn new_reader(separator: u8) -> Reader {
    ReaderBuilder::new().delimiter(separator).terminator(Terminator::Any(b'\n')).build()
}

fn read_cells(text: &str, reader: &mut Reader) -> CsvCells {
    let input = [text.as_bytes(), b"\n"].concat();
    let mut field = vec![0; input.len()];
    let mut cells = Vec::new();
    let mut start = 0;
    reader.reset();
    loop {
        // People type `Bo, "Li"`. After that space, CSV would keep the quotes as text.
        start += input[start..].iter().take_while(|&&byte| byte == b' ').count();

        let (result, read, written) = reader.read_field(&input[start..], &mut field);
        let ReadFieldResult::Field { record_end } = result else {
            return CsvCells { cells, open_quote: Some(OpenQuote { at: start.min(text.len()) }) };
        };
        let cell = String::from_utf8_lossy(&field[..written]);
        let separator_at = start + read - 1;
        cells.push(Cell { text: cell.trim_matches(is_blank).into(), part: start..separator_at });

        if record_end {
            return CsvCells { cells, open_quote: None };
        }
        start += read;
    }
}
