//! Settles how the rows under a header are split, and lines the header up with them.
//!
//! A spreadsheet's rows are split as its header is. But a person may type `Name<tab>Q1<tab>Q2` and so on, and
//! then `Bo Li 90 80 70 60 50` below it. Under a header of just names and scores, such rows are read as typed
//! lines, and the header is given their seven cells.

use super::captions::has_marks_of_a_row;
use super::cells::{Cell, FEWEST_CELLS, Record, Row, Separator};
use super::typed;

const MOST_COLUMNS: usize = 1000;
/// `First,Last,Scores` has so many titles. With no more than that, one title or none stands over all scores.
const SHORT_HEADER: usize = 3;

/// A header, and the separator that splits the rows so that their cells stand under its titles.
pub struct Layout {
    pub header: Row,
    pub separator: Separator,
}

/// The layout of these rows under this header. `separator` is the one that the top of the file suggests.
pub fn fitted(mut header: Row, rows: &[Record], separator: Separator) -> Layout {
    if is_over_typed_lines(&header, rows, separator) {
        header.cells.retain(|title| !title.text.is_empty());
        if header.cells.len() == FEWEST_CELLS {
            header.cells.insert(1, Cell::default());
        }
        return Layout { header, separator: Separator::Typed };
    }

    if header.filled().count() <= SHORT_HEADER && header.cells.len() < typed::CELLS {
        header.cells.resize(typed::CELLS, Cell::default());
    }
    header.cells.truncate(MOST_COLUMNS);
    Layout { header, separator }
}

/// The layout of a table that has no header and starts with this row. Its titles are all empty.
pub fn untitled(first_row: &Record, separator: Separator) -> Layout {
    let mut header = first_row.clone().split(separator);
    header.cells.truncate(MOST_COLUMNS);
    header.cells.fill(Cell::default());
    Layout { header, separator }
}

fn is_over_typed_lines(header: &Row, records: &[Record], separator: Separator) -> bool {
    let mut rows: Vec<Row> = records.iter().map(|one| one.clone().split(separator)).collect();
    rows.retain(has_marks_of_a_row);

    let is_just_names_and_scores = match header.filled().count() {
        typed::CELLS => true,
        // Under one title for both names, `Ash, Al` has the last name first. A typed line has not.
        FEWEST_CELLS => !rows.iter().any(has_a_comma_after_a_word),
        _ => false,
    };
    if !is_just_names_and_scores || header.cell(0).is_empty() {
        return false;
    }
    separator == Separator::Typed || rows.iter().any(|row| is_out_of_line(row, header))
}

fn has_a_comma_after_a_word(row: &Row) -> bool {
    row.record.text.replace(" ,", "").contains(',')
}

/// Whether the row is a student's line whose cells do not stand under the titles.
fn is_out_of_line(row: &Row, header: &Row) -> bool {
    // Under a typed `First Last`, the names of `Bo Li, 90, 80, 70, 60, 50` are typed as they are there.
    let fewest =
        if header.separator == Separator::Typed { header.cells.len() } else { FEWEST_CELLS };
    let has_too_few = row.filled().count() < FEWEST_CELLS || row.cells.len() < fewest;
    let has_one_astray = (0..row.width()).any(|column| is_astray(row, header, column));
    (has_too_few || has_one_astray) && typed::student(row.record.line()).is_ok()
}

fn is_astray(row: &Row, header: &Row, column: usize) -> bool {
    header.cell(column).is_empty() && !row.cell(column).is_empty()
}
