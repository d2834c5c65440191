//! Finds the columns of the names, and parts a cell that holds both.
//!
//! Under `ID,Surname,Name,Q1`, the title `Surname` says which column has the last names. `Name` could hold
//! both names, but beside `Surname` it holds the first. Where nothing says which is which, the table is refused.

use super::cells::Row;
use super::columns::{Column, are_surely_titles, unclear_at};
use super::phrase::{List, Phrase};
use super::titles::{Kind, last_name_leads};
use crate::base::Invalid;
use crate::base::RuleId::GradesInput;
use crate::base::text::{is_blank, is_separator, quoted, words};
use crate::parse::diagnostic::Result;

/// The columns of the first and the last name, or the one that has both.
pub fn find(header: &Row, columns: &[Column]) -> Result<Vec<usize>> {
    let candidates = Candidates::among(columns);
    if let Some([first, last]) = candidates.two_columns(header) {
        return Ok(vec![first.at, last.at]);
    }
    if let Some(both) = candidates.one_column(columns) {
        return Ok(vec![both.at]);
    }

    let texts = columns.iter().find(|column| column.is_mostly(could_be_a_name));
    let example = texts.and_then(|column| column.cells.first().copied());
    let example = quoted(example.unwrap_or(header.cell(0)));
    Err(unclear_at(header, 0, &format!("no title says whether {example} is a first name")))
}

/// The columns whose cells could be names, by what their titles say.
#[derive(Default)]
struct Candidates<'a> {
    first: Vec<&'a Column<'a>>,
    last: Vec<&'a Column<'a>>,
    /// Under a title such as `Name` or `Student`.
    either: Vec<&'a Column<'a>>,
    /// Before the scores, and under no title.
    untitled: Vec<&'a Column<'a>>,
    /// Before the scores, and under a title that we do not know, such as `Schüler`.
    unknown: Vec<&'a Column<'a>>,
}

impl<'a> Candidates<'a> {
    fn among(columns: &'a [Column<'a>]) -> Self {
        let first_score =
            columns.iter().position(|one| one.kind == Kind::Other && one.may_hold_scores);
        let first_score = first_score.unwrap_or(columns.len());

        let mut candidates = Candidates::default();
        for column in columns.iter().filter(|column| column.is_mostly(could_be_a_name)) {
            match column.kind {
                Kind::First => candidates.first.push(column),
                Kind::Last => candidates.last.push(column),
                Kind::Name => candidates.either.push(column),
                Kind::Untitled if column.at < first_score => candidates.untitled.push(column),
                Kind::Other if column.at < first_score => candidates.unknown.push(column),
                _ => {}
            }
        }
        candidates
    }

    fn two_columns(&self, header: &Row) -> Option<[&'a Column<'a>; 2]> {
        match (&self.first[..], &self.last[..]) {
            (&[first, ..], &[last, ..]) => Some([first, last]),
            (&[first], []) => Some([first, self.other_half(first)?]),
            ([], &[last]) => Some([self.other_half(last)?, last]),
            ([], []) => self.neighbours(header),
            _ => None,
        }
    }

    /// Beside `Surname`, a column `Name` holds the first names, unless it repeats the surnames.
    fn other_half(&self, half: &Column) -> Option<&'a Column<'a>> {
        let mut others = self.either.iter().chain(&self.untitled).copied();
        others.find(|other| is_one_word(other) || !repeats(other, half))
    }

    /// Two columns side by side under `Name,Name`, under `Name,` or under no title. Where the table has no
    /// header at all, they are the names whatever they hold.
    fn neighbours(&self, header: &Row) -> Option<[&'a Column<'a>; 2]> {
        match (&self.either[..], &self.untitled[..]) {
            (&[left, right], _) | (&[left], &[right]) | ([], &[left, right])
                if header.width() == 0 || are_halves(left, right) =>
            {
                Some([left, right])
            }
            _ => None,
        }
    }

    fn one_column(&self, columns: &[Column]) -> Option<&'a Column<'a>> {
        let has_a_half = !self.first.is_empty() || !self.last.is_empty();
        match (&self.either[..], &self.untitled[..], &self.unknown[..]) {
            // Under `Name,Student`, the cells `Biology Ten,Al Ash` leave open which is the student.
            (&[both, ref others @ ..], [], _) => {
                let has_a_rival = others.iter().any(|one| !is_one_word(one) && !repeats(one, both));
                (!has_a_rival).then_some(both)
            }
            _ if has_a_half => None,
            ([], &[both], []) => Some(both),
            ([], [], &[both])
                if are_surely_titles(columns) || !is_written_as_a_name(both.title) =>
            {
                Some(both)
            }
            _ => None,
        }
    }
}

/// Whether a cell has letters, and is neither an address nor a code such as `ST001`.
fn could_be_a_name(cell: &str) -> bool {
    // A name with a digit, such as `Student2`, has more small letters than a code.
    const FEWEST_SMALL_LETTERS: usize = 3;
    let small_letters = cell.matches(char::is_lowercase).count();
    let is_a_code = cell.contains(char::is_numeric) && small_letters < FEWEST_SMALL_LETTERS;
    cell.contains(char::is_alphabetic) && !cell.contains('@') && !is_a_code
}

/// Whether the left column holds just the first names, and the right one goes on with the last.
fn are_halves(left: &Column, right: &Column) -> bool {
    // Under `Student,Name`, the cells `alash,Al Ash` are a login and a whole name.
    let has_a_title_of_its_own = !right.title.is_empty() && !left.series.contains(&right.at);
    if has_a_title_of_its_own && !is_one_word(right) {
        return false;
    }
    right.at == left.at + 1 && is_one_word(left) && Order::under(left.title) == Order::FirstLast
}

fn is_one_word(column: &Column) -> bool {
    column.is_mostly(|cell| !cell.contains(is_separator))
}

/// Whether two columns share a word in at least half of the rows, as `Al Ash` and `ASH` do.
fn repeats(column: &Column, other: &Column) -> bool {
    let rows = column.cells.iter().zip(&other.cells);
    2 * rows.filter(|(cell, other)| share_a_word(cell, other)).count() >= column.cells.len()
}

fn share_a_word(cell: &str, other: &str) -> bool {
    let other = Phrase::new(other);
    Phrase::new(cell).words.iter().any(|word| other.words.contains(word))
}

/// A title such as `Bo Li` may be a student without marks, whose line is no header at all.
fn is_written_as_a_name(title: &str) -> bool {
    title.split(is_separator).skip(1).any(|word| word.contains(char::is_uppercase))
}

/// Which name comes first in a cell that holds both, and has no comma to tell by.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    FirstLast,
    LastFirst,
}

impl Order {
    pub fn under(title: &str) -> Order {
        if last_name_leads(title) { Order::LastFirst } else { Order::FirstLast }
    }
}

/// The first and the last name in one cell.
pub fn split(cell: &str, order: Order) -> Result<[&str; 2], Invalid> {
    let parts: Vec<&str> = cell.split([',', '，']).collect();
    let words: Vec<&str> = words(cell).collect();
    match (&parts[..], &words[..], order) {
        // The challenge writes `Al , Ash`, with a space before the comma.
        (&[first, last], _, Order::FirstLast) if first.ends_with(is_blank) => Ok([first, last]),
        // `Ash, Al`
        (&[last, first], ..) if !is_a_suffix(first) => Ok([first, last]),
        // `Ash, Jr., Al`
        (&[_, suffix, first], ..) if is_a_suffix(suffix) => {
            Ok([first, &cell[..cell.len() - first.len()]])
        }
        ([_], &[first, last], Order::FirstLast) | ([_], &[last, first], Order::LastFirst) => {
            Ok([first, last])
        }
        _ => {
            let found = format!("cannot tell the first name from the last in {}", quoted(cell));
            let expected =
                "two words, or the last name first as in `Smith, Mary Ann`; or no such row";
            Err(Invalid::new(GradesInput, found, expected))
        }
    }
}

/// Whether this may follow a comma in a name without being a first name.
fn is_a_suffix(part: &str) -> bool {
    Phrase::new(part).consists_of(&[List("jr sr ii iii iv")], &[])
}
