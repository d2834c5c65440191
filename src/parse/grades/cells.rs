//! Splits a file into rows, and a row into cells.

use std::cell::RefCell;
use std::io;
use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};
use smol_str::SmolStr;

use super::titles::stem;
use super::typed::{self, is_empty, words};
use crate::base::Invalid;
use crate::base::RuleId::GradesInput;
use crate::base::text::{clipped, is_blank, joined, quoted, starts_like_number};
use crate::parse::diagnostic::{Diagnostic, Line, Result};
use crate::parse::lines::{LONGEST_LINE, Lines};

/// How many lines the quoted cells of one row may run over.
const MOST_LINES: usize = 100;

#[derive(Clone, Default)]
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

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| &*cell.text)
    }

    pub fn filled(&self) -> usize {
        self.texts().filter(|text| !text.is_empty()).count()
    }

    /// These columns of a header, by number and title.
    pub fn list(&self, columns: impl IntoIterator<Item = usize>) -> String {
        const MOST_LISTED: usize = 40;
        let title = |at| quoted(&clipped(&stem(self.cell(at)).replace('\n', " "), 30));
        let mut all =
            columns.into_iter().map(|at| format!("{} {}", at + 1, title(at)).replace(" ``", ""));
        joined(all.by_ref().take(MOST_LISTED), ", ") + all.next().map_or("", |_| ", ...")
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

    /// The row with the cells that its own separator gives.
    pub fn with_cells(&self) -> Record {
        self.split(Separator::of(&self.text))
    }

    /// The row with its cells. The last is left out if its quote is not closed.
    pub fn split(&self, separator: Separator) -> Record {
        let cells = match separator {
            Separator::Csv(separator) => csv_cells(&self.text, separator).0,
            Separator::Blanks => typed_cells(self.line()),
        };
        Record { number: self.number, text: self.text.clone(), cells }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Separator {
    Csv(u8),
    /// A line that was typed, with any separators.
    Blanks,
}

/// A comma is last, since it also stands in names and in decimals.
const SEPARATORS: [u8; 3] = *b"\t;,";

impl Separator {
    /// The one that gives this line six cells or more.
    pub fn of(text: &str) -> Separator {
        let outside_quotes = text.split('"').step_by(2).flat_map(str::bytes);
        let count = |separator| outside_quotes.clone().filter(|&it| it == separator).count();
        SEPARATORS.into_iter().find(|&it| count(it) >= 5).map_or(Separator::Blanks, Separator::Csv)
    }
}

/// A student's names and scores, or else the words. A label of one word takes the place of both names.
fn typed_cells(line: Line) -> Vec<Cell> {
    let cell = |text: &str| Cell { text: text.into(), part: 0..line.text.len() };
    if let Ok(student) = typed::student(line) {
        let scores = student.scores().map(|score| cell(&score.to_string()));
        return [cell(student.first()), cell(student.last())].into_iter().chain(scores).collect();
    }
    let mut cells = Vec::from_iter(words(line).iter().flatten().map(|word| cell(word.text)));
    if cells.len() == 6 && is_mark(&cells[1].text) {
        cells.insert(1, cell(""));
    }
    cells
}

/// The cells, and the byte at which one starts whose quote is not closed.
fn csv_cells(text: &str, separator: u8) -> (Vec<Cell>, Option<usize>) {
    thread_local! {
        /// Building a reader takes longer than reading a row.
        static READERS: RefCell<[Reader; 3]> = RefCell::new(SEPARATORS.map(|separator| {
            ReaderBuilder::new().delimiter(separator).terminator(Terminator::Any(b'\n')).build()
        }));
    }
    let input = [text.as_bytes(), b"\n"].concat();
    let (mut cells, mut field, mut start) = (Vec::new(), vec![0; input.len()], 0);
    READERS.with_borrow_mut(|readers| {
        let reader = &mut readers[SEPARATORS.iter().position(|&it| it == separator).unwrap_or(0)];
        reader.reset();
        loop {
            // People put a space between a comma and a quote, which CSV would keep as text.
            start += input[start..].iter().take_while(|&&byte| byte == b' ').count();
            let (result, read, written) = reader.read_field(&input[start..], &mut field);
            let ReadFieldResult::Field { record_end } = result else {
                return (cells, Some(start.min(text.len())));
            };
            let text = String::from_utf8_lossy(&field[..written]).trim_matches(is_blank).into();
            cells.push(Cell { text, part: start..start + read - 1 });
            start += read;
            if record_end {
                return (cells, None);
            }
        }
    })
}

/// The rows that are not empty. One takes in the next lines for as long as a quote is open.
pub fn records(mut lines: Lines<impl io::Read>) -> impl Iterator<Item = Result<Record>> {
    let open_quote = |row: &Record| {
        let is_odd = row.text.matches('"').count() % 2 == 1;
        let could_be_open = is_odd && typed::student(row.line()).is_err();
        SEPARATORS.into_iter().filter(|_| could_be_open).find_map(|it| csv_cells(&row.text, it).1)
    };
    let mut next = move || {
        let mut row = loop {
            match lines.next()? {
                Some(line) if is_empty(line) => {}
                Some(line) => break Record::new(line),
                None => return Ok(None),
            }
        };
        while let Some(quote) = open_quote(&row) {
            let room = LONGEST_LINE.saturating_sub(row.text.len());
            let has_room = |it: &Line| it.text.len() < room && it.number - row.number <= MOST_LINES;
            // A stray quote must not swallow the students below it.
            let is_text = |line: &Line| marks(line.text.split('"').next().unwrap_or_default()) < 4;
            let line = lines.next()?.filter(has_room).filter(is_text);
            let line = line.ok_or_else(|| typed::unclosed(row.line(), quote))?;
            row.text.extend(["\n", line.text]);
        }
        Ok(Some(row))
    };
    std::iter::from_fn(move || next().transpose()).fuse()
}

/// A number, however mistyped, that is not a year, a date or a time of day.
pub fn is_mark(text: &str) -> bool {
    let is_a_date = text.matches(['/', '-', '.']).count() == 2
        || text.split_once('/').is_some_and(|(_, day)| day.len() <= 2 && text.len() <= 5);
    starts_like_number(text)
        && text.bytes().take_while(u8::is_ascii_digit).count() < 4
        && !is_a_date
        && !text.trim_end_matches([' ', '%']).contains([':', ' '])
}

/// How many marks a line has. A number that follows a word in its cell, as in `Quiz 1`, is none.
pub fn marks(text: &str) -> usize {
    let Ok(words) = words(Line { number: 1, text }) else { return 0 };
    let is_one = |at: usize| words.get(at).is_some_and(|word| is_mark(word.text));
    let starts_a_cell = |at: usize| at == 0 || words[at].starts_cell();
    let is_bare = |at| starts_a_cell(at) || is_one(at - 1) || is_one(at + 1);
    (0..words.len()).filter(|&at| is_one(at) && is_bare(at)).count()
}

/// The value of `90`, `73.5`, `73,5` or `90 %`.
pub fn number(text: &str) -> Option<f64> {
    let digits = text.trim_end_matches(|c| c == '%' || is_blank(c)).replace(',', ".");
    digits.parse().ok().filter(|_| starts_like_number(text))
}
