//! Tells the lines above a table from its rows.
//!
//! `Al Ash 90 80 70 60 50` has three marks or more, so it is a row. `Year 9, period 3` has fewer, so above the
//! first row it is a caption. Where no header follows, a caption could be the first student with marks missing.
//! So there a line such as `Bo Li absent` is refused: it starts with two names, and goes on as a row might.

use std::collections::HashSet;

use super::cells::{FEWEST_CELLS, Row, Separator};
use super::marks::{SCORES, looks_like_a_mark};
use super::titles::Kind;
use super::typed;
use super::words::{self, Gap, Word};
use crate::parse::diagnostic::Result;

pub const MOST_CAPTIONS: usize = 20;
/// A line with so many marks is a row.
pub const MARKS_OF_A_ROW: usize = 3;

pub fn has_marks_of_a_row(line: &Row) -> bool {
    let in_cells = line.texts().filter(|cell| looks_like_a_mark(cell)).count();
    let is_csv = line.separator != Separator::Typed;
    (is_csv && in_cells >= MARKS_OF_A_ROW) || typed_marks(&line.record.text) >= MARKS_OF_A_ROW
}

/// How many marks a line has, if it was typed. The `1` of `Quiz 1` is none, since it follows a word in its
/// cell and has no other mark beside it.
fn typed_marks(line: &str) -> usize {
    let Ok(words) = words::split(line) else { return 0 };
    let mut marks = 0;
    for (index, word) in words.iter().enumerate() {
        let starts_a_cell = index == 0 || word.gap != Gap::Space;
        let follows_a_mark = index > 0 && looks_like_a_mark(words[index - 1].text);
        let precedes_a_mark = words.get(index + 1).is_some_and(|next| looks_like_a_mark(next.text));
        if looks_like_a_mark(word.text) && (starts_a_cell || follows_a_mark || precedes_a_mark) {
            marks += 1;
        }
    }
    marks
}

/// Fails unless all these lines can be ignored. Captions with no row under them are some other kind of file.
pub fn require_captions(lines: &[Row], first_row: Option<&Row>) -> Result<()> {
    for (index, line) in lines.iter().enumerate() {
        if let Some(quote) = line.separator.open_quote(&line.record.text) {
            return Err(quote.error(line.record.line()));
        }
        let is_a_caption = first_row.is_some_and(|row| !could_be_a_student(line, row));
        if !is_a_caption || index == MOST_CAPTIONS {
            return Err(typed::no_student(line.record.line()));
        }
    }
    Ok(())
}

/// Whether a line above the first row may be a student whose marks are missing or mistyped, as
/// `Bo Li 90 absent` and `Bo,Li,,,,,` may.
fn could_be_a_student(line: &Row, first_row: &Row) -> bool {
    let Ok(words) = words::split(&line.record.text) else { return true };
    let [first, last, rest @ ..] = &words[..] else { return false };
    if rest.iter().any(is_a_year) || is_a_wordy_header(line) {
        return false;
    }
    if typed_marks(&line.record.text) >= 2 {
        return true;
    }

    // Two names are written alike, and the words of `Final grades` are not.
    if Initial::of(first).is_none() || Initial::of(first) != Initial::of(last) {
        return false;
    }

    // `Final Grades,,,,,` is a caption, unless the rows too have both names in one cell.
    let cells = words::cells(&words).count();
    let has_empty_cells = line.cells.len() > words.len();
    let fills_the_names = cells >= 2 || first_row.filled().count() == FEWEST_CELLS;
    let has_a_cell_for_each_word = cells == words.len();
    (has_empty_cells && fills_the_names) || has_a_cell_for_each_word || could_be_marks(rest)
}

/// `Name Quiz Mid Term Lab Essay Final` has more words than a row, so it cannot be read as a header. Its one
/// title for both names says nothing, so it can be ignored.
fn is_a_wordy_header(line: &Row) -> bool {
    let titles: HashSet<&str> = line.filled().collect();
    line.separator == Separator::Typed
        && Kind::of(line.cell(0)).is_a_name()
        && titles.len() > typed::CELLS
        && !line.texts().any(looks_like_a_mark)
}

fn is_a_year(word: &Word) -> bool {
    word.text.len() == "2026".len() && word.text.parse::<u16>().is_ok()
}

/// Whether the words after two names could stand for marks: a number, `absent`, or five of anything.
fn could_be_marks(words: &[Word]) -> bool {
    match words {
        [word] if Initial::of(word) == Some(Initial::Small) => true,
        [word, ..] if looks_like_a_mark(word.text) => true,
        _ => words.len() >= SCORES || words.iter().any(is_too_high_for_a_period),
    }
}

/// A school's years and periods go no higher than 12, so `Final Grades Period 3` is a caption.
fn is_too_high_for_a_period(word: &Word) -> bool {
    matches!(word.text.parse::<u8>(), Ok(13..=100))
}

/// The letter that a word starts with.
#[derive(PartialEq)]
enum Initial {
    Small,
    /// A capital, or a letter of a script that has no cases.
    Other,
}

impl Initial {
    fn of(word: &Word) -> Option<Initial> {
        match word.text.chars().next()? {
            c if c.is_lowercase() => Some(Initial::Small),
            c if c.is_alphabetic() => Some(Initial::Other),
            _ => None,
        }
    }
}
