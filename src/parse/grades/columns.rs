//! A table's first rows, seen column by column.
//!
//! Under the header `Name,Q1,Q2`, the rows `Al Ash,90,80` and `Bo Li,70,60` make three columns. The second has
//! the title `Q1` and the cells `90` and `70`, and is in a series with the third.

use super::cells::Row;
use super::marks::{FULL, looks_like_a_mark, number};
use super::titles::{Kind, stem};
use crate::base::Invalid;
use crate::base::RuleId::GradesInput;
use crate::base::invalid::Remedy;
use crate::base::text::{clipped, joined, quoted};
use crate::parse::diagnostic::Diagnostic;

/// Marks that never pass this are likely to be out of less than 100.
pub const LOW: f64 = 30.0;

/// The columns that are read, counted from 0.
pub struct Roles {
    /// The first and the last name, or the one column of both.
    pub names: Vec<usize>,
    pub scores: [usize; 5],
}

pub struct Column<'a> {
    pub at: usize,
    pub title: &'a str,
    pub kind: Kind,
    pub cells: Vec<&'a str>,
    /// The other columns whose titles differ only in a number, as `Q2` to `Q5` do from `Q1`.
    pub series: Vec<usize>,
    /// Whether some cell could be a score. With no rows to tell by, any column may have marks.
    pub may_hold_scores: bool,
    /// The greatest number in its cells, or 0.
    pub greatest: f64,
}

impl Column<'_> {
    /// Whether at least half of its cells pass the test.
    pub fn is_mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        let passing = self.cells.iter().filter(|cell| test(cell)).count();
        2 * passing >= self.cells.len()
    }

    /// Whether at least half of its cells hold no number.
    pub fn mostly_lacks_numbers(&self) -> bool {
        self.is_mostly(|cell| number(cell).is_none())
    }
}

/// A column for each cell of the header.
pub fn columns<'a>(header: &'a Row, rows: &[&'a Row]) -> Vec<Column<'a>> {
    let unnumbered: Vec<String> =
        header.texts().map(|title| title.replace(char::is_numeric, "")).collect();

    let mut columns = Vec::new();
    for (at, title) in header.texts().enumerate() {
        let series = if title.is_empty() { Vec::new() } else { others_alike(at, &unnumbered) };
        let kind = match Kind::of(title) {
            // One `Grade` may be a result. With four more, it is a score.
            Kind::Doubtful if series.len() == 4 => Kind::Other,
            kind => kind,
        };

        let cells: Vec<&str> = rows.iter().map(|row| row.cell(at)).collect();
        let may_hold_scores = cells.is_empty() || cells.iter().any(|cell| could_be_a_score(cell));
        let greatest = cells.iter().filter_map(|cell| number(cell)).fold(0.0, f64::max);
        columns.push(Column { at, title, kind, cells, series, may_hold_scores, greatest });
    }
    columns
}

fn others_alike(at: usize, titles: &[String]) -> Vec<usize> {
    (0..titles.len()).filter(|&other| other != at && titles[other] == titles[at]).collect()
}

/// Whether a header cannot be a student without marks, as `Al,Ash,absent,ill,late,,` can. It has a title for a
/// name, or numbered titles such as `Q1` and `Q2`.
pub fn are_surely_titles(columns: &[Column]) -> bool {
    columns.iter().any(|column| {
        let is_numbered = column.series.iter().any(|&other| columns[other].title != column.title);
        column.kind.is_a_name() || is_numbered
    })
}

/// A mistyped number such as `9O` could be one, and `350` could not.
pub fn could_be_a_score(cell: &str) -> bool {
    looks_like_a_mark(cell) && number(cell).is_none_or(|number| number <= FULL)
}

/// These columns of a header for a message, each by its number and its title.
pub fn list_columns(header: &Row, columns: impl IntoIterator<Item = usize>) -> String {
    const MOST_LISTED: usize = 40;
    const LONGEST_TITLE: usize = 30;

    let mut items = Vec::new();
    for column in columns {
        if items.len() == MOST_LISTED {
            items.push("...".to_owned());
            break;
        }
        let number = column + 1;
        let title = clipped(&stem(header.cell(column)).replace('\n', " "), LONGEST_TITLE);
        if title.is_empty() {
            items.push(number.to_string());
        } else {
            items.push(format!("{number} {}", quoted(&title)));
        }
    }
    joined(items, ", ")
}

/// The cause of a refusal where it is not certain which columns to read. It lists them all to choose from.
pub fn unclear(header: &Row, problem: &str) -> Invalid {
    let found =
        format!("{problem}; the columns are {}", list_columns(header, 0..header.cells.len()));
    let expected = "titles that tell the names and five scores out of 100";
    Invalid::new(GradesInput, found, expected).with(Remedy::ChooseColumns)
}

/// Refuses a table at this column of its header.
pub fn unclear_at(header: &Row, column: usize, problem: &str) -> Diagnostic {
    header.at(column, unclear(header, problem))
}
