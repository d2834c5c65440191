//! Finds the header among the first lines of a file. The lines above it are titles.
//!
//! Of `Biology`, `First;Last;Q1;Q2;Q3;Q4;Q5` and `Al;Ash;90;80;70;60;50`, the third is the first row, since it
//! has marks. The second has titles for names, so it is the header, and it decides that `;` is the separator.
//! The first is a title. Without a header, no line that could be a student is taken for a title.

use super::cells::{FEWEST_CELLS, Record, Row, Separator};
use super::chosen::Chosen;
use super::marks::is_mark;
use super::words::{self, Gap, Word};
use super::{header, records, typed, typed_header};
use crate::parse::diagnostic::Result;

const MOST_TITLES: usize = 20;
/// A line with so many marks is a row. A title such as `Year 9, period 3` has fewer.
const MARKS_OF_A_ROW: usize = 3;

/// What stands above the rows.
pub struct Top {
    pub titles: Vec<Record>,
    pub header: Option<Row>,
    /// The separator of the rows.
    pub separator: Separator,
}

impl Top {
    /// `lines` are the first lines of the file, the empty ones too.
    pub fn find(lines: &[Record], chosen: Option<&Chosen>) -> Result<Top> {
        let (mut above, first_row) = up_to_the_first_row(lines);
        let first_row = first_row.as_ref();
        above.truncate(MOST_TITLES + 1);

        let header = find_header(&above, first_row, chosen);
        let separator = match (&header, first_row) {
            (Some(header), _) => separator_under(header, first_row),
            (None, Some(row)) if chosen.is_some() => row.separator,
            (None, _) => Separator::Any,
        };
        match &header {
            Some(header) => above.retain(|line| line.record.number < header.record.number),
            None => require_titles(&above, first_row)?,
        }

        let titles = above.into_iter().map(|line| line.record).collect();
        Ok(Top { titles, header, separator })
    }

    /// How many lines of the file it takes up.
    pub fn lines(&self) -> usize {
        let header = self.header.as_ref().map(|header| &header.record);
        header.or(self.titles.last()).map_or(0, Record::last_number)
    }
}

/// The lines above the first row, and that row if there is one.
fn up_to_the_first_row(lines: &[Record]) -> (Vec<Row>, Option<Row>) {
    let mut above = Vec::new();
    let mut passed = 0;
    while let Some(line) = records::first_row(&lines[passed..]) {
        if has_marks_of_a_row(&line) && header::with_names(&line, &above, None).is_none() {
            return (above, Some(line));
        }
        passed = line.record.last_number();
        above.push(line);
    }
    (above, None)
}

/// Tries the signs of a header, from the surest to the weakest.
fn find_header(lines: &[Row], first_row: Option<&Row>, chosen: Option<&Chosen>) -> Option<Row> {
    // With chosen titles, even `Schüler,6,7,8,9,10` is a header, though it was taken for the first row.
    if let Some(chosen) = chosen
        && !chosen.are_numbers()
        && let Some(header) = lines.iter().chain(first_row).find(|line| chosen.find(line).is_ok())
    {
        return Some(header.clone());
    }

    for (index, line) in lines.iter().enumerate().rev() {
        if let Some(header) = header::with_names(line, &lines[..index], first_row) {
            return Some(header);
        }
    }

    let mut wide = lines.iter().filter(|line| header::has_five_titles(line));
    wide.find(|line| separator_under(line, first_row) == line.separator).cloned()
}

/// The header decides the separator. Only if that finds no scores in the first row, as with a header that was
/// typed above an export, does the row decide.
fn separator_under(header: &Row, first_row: Option<&Row>) -> Separator {
    let Some(row) = first_row else { return header.separator };
    let as_header = row.record.clone().split(header.separator);
    let is_csv = header.separator != Separator::Any;
    if is_csv && as_header.numbers() >= MARKS_OF_A_ROW { header.separator } else { row.separator }
}

pub fn has_marks_of_a_row(line: &Row) -> bool {
    let in_cells = line.texts().filter(|cell| is_mark(cell)).count();
    let is_csv = line.separator != Separator::Any;
    (is_csv && in_cells >= MARKS_OF_A_ROW) || typed_marks(&line.record.text) >= MARKS_OF_A_ROW
}

/// How many marks a line has, if it was typed. The `1` of `Quiz 1` is none, since it follows a word in its
/// cell and has no other mark beside it.
fn typed_marks(line: &str) -> usize {
    let Ok(words) = words::split(line) else { return 0 };
    let mut marks = 0;
    for (index, word) in words.iter().enumerate() {
        let starts_a_cell = index == 0 || word.gap != Gap::Space;
        let follows_a_mark = index > 0 && is_mark(words[index - 1].text);
        let precedes_a_mark = words.get(index + 1).is_some_and(|next| is_mark(next.text));
        if is_mark(word.text) && (starts_a_cell || follows_a_mark || precedes_a_mark) {
            marks += 1;
        }
    }
    marks
}

/// Fails unless all these lines can be ignored. Titles with no row under them are some other kind of file.
fn require_titles(lines: &[Row], first_row: Option<&Row>) -> Result<()> {
    for (index, line) in lines.iter().enumerate() {
        if let Some(quote) = line.separator.open_quote(&line.record.text) {
            return Err(quote.error(line.record.line()));
        }
        let is_a_title = first_row.is_some_and(|row| !could_be_a_student(line, row));
        if !is_a_title || index == MOST_TITLES {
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
    if rest.iter().any(is_a_year) || typed_header::is_too_wordy(line) {
        return false;
    }
    if typed_marks(&line.record.text) >= 2 {
        return true;
    }

    // Two names are written alike, and the words of `Final grades` are not.
    if Initial::of(first).is_none() || Initial::of(first) != Initial::of(last) {
        return false;
    }

    // `Final Grades,,,,,` is a title, unless the rows too have both names in one cell.
    let cells = words::cells(&words).count();
    let has_empty_cells = line.cells.len() > words.len();
    let fills_the_names = cells >= 2 || first_row.filled().count() == FEWEST_CELLS;
    let has_a_cell_for_each_word = cells == words.len();
    (has_empty_cells && fills_the_names) || has_a_cell_for_each_word || could_be_marks(rest)
}

fn is_a_year(word: &Word) -> bool {
    word.text.len() == "2026".len() && word.text.parse::<u16>().is_ok()
}

/// Whether the words after two names could stand for marks: a number, `absent`, or five of anything.
fn could_be_marks(words: &[Word]) -> bool {
    match words {
        [word] if Initial::of(word) == Some(Initial::Small) => true,
        [word, ..] if is_mark(word.text) => true,
        _ => words.len() >= 5 || words.iter().any(is_too_high_for_a_period),
    }
}

/// A school's years and periods go no higher than 12, so `Final Grades Period 3` is a title.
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
