//! Finds the header among the first lines. The lines above it are titles.

use std::collections::HashSet;

use super::cells::{Cell, Record, Separator, is_mark, marks};
use super::chosen::Chosen;
use super::titles::{Kind, kind, stated_maximum};
use super::typed::{self, Word, words};
use crate::parse::diagnostic::Result;

const MOST_TITLES: usize = 20;
const MOST_COLUMNS: usize = 1000;

/// How many of these lines are titles, and the header after them if there is one. Fails if a line that
/// would be a title could be a student.
pub fn find(lines: &[Record], chosen: Option<&Chosen>) -> Result<(usize, Option<Record>)> {
    let is_a_row = |it: &Record| marks(&it.text) >= 3 && with_a_name_title(it, None).is_none();
    let count = lines.iter().position(is_a_row).unwrap_or(lines.len());
    let (row, above) = (lines.get(count), 0..count.min(MOST_TITLES + 1));
    let is_chosen = |it: &Record| chosen.is_some_and(|c| !c.are_numbers() && c.find(it).is_ok());
    let by_choice =
        above.clone().map(|at| (at, lines[at].with_cells())).find(|it| is_chosen(&it.1));
    let by_name =
        above.clone().rev().find_map(|at| Some(at).zip(with_a_name_title(&lines[at], row)));
    let by_width = above.clone().find_map(|at| Some(at).zip(as_wide_as(&lines[at], row)));
    if let Some((titles, header)) = by_choice.or(by_name).or(by_width) {
        return Ok((titles, Some(header)));
    }
    // Titles with no student under them are some other kind of file.
    let is_a_title = |at: usize| row.is_some_and(|row| !could_be_a_student(&lines[at], row));
    match above.into_iter().find(|&at| at == MOST_TITLES || !is_a_title(at)) {
        Some(at) => Err(typed::no_student(lines[at].line())),
        None => Ok((count, None)),
    }
}

/// The line as a header, if it has a title for a name and no marks. Titles may count up, as in
/// `First,Last,1,2,3,4,5`, and then an empty corner is enough.
fn with_a_name_title(line: &Record, first_row: Option<&Record>) -> Option<Record> {
    let header = match Separator::of(&line.text) {
        // Plain input may start with a student called First Last.
        Separator::Blanks if line.number == 1 && typed::student(line.line()).is_ok() => {
            return None;
        }
        Separator::Blanks => typed_titles(line, first_row)?,
        separator => line.split(separator),
    };
    let numbers = header.texts().filter(|title| is_mark(title));
    let numbers = Vec::from_iter(numbers.map(|it| it.trim_end_matches(char::is_alphabetic)));
    let counts_up = (1..=numbers.len().max(5)).all(|it| numbers.contains(&&*it.to_string()));
    let kinds = Vec::from_iter(header.texts().filter(|title| !title.is_empty()).map(kind));
    let names = kinds.iter().filter(|kind| kind.is_a_name()).count();
    let has_a_name = names >= 2 || (names == 1 && kinds.len() >= 5);
    let is_bare = header.cell(0).is_empty() && kinds.len() == 5;
    ((has_a_name && numbers.is_empty()) || (counts_up && (has_a_name || is_bare))).then_some(header)
}

/// The titles of a header that was typed with spaces. A digit, or the word `name`, belongs to the title
/// before it. If they still do not line up with the rows, only the titles of the names are kept.
fn typed_titles(line: &Record, first_row: Option<&Record>) -> Option<Record> {
    let mut header = line.split(Separator::Blanks);
    header.cells.retain(|it| it.text.contains(char::is_alphanumeric) && !it.text.ends_with(':'));
    header.cells.dedup_by(|next, title| {
        let is_a_digit =
            next.text.len() == 1 && is_mark(&next.text) && !kind(&title.text).is_a_name();
        let belongs = !title.text.contains(char::is_numeric)
            && (is_a_digit || next.text.eq_ignore_ascii_case("name"));
        if belongs {
            title.text = format!("{} {}", title.text, next.text).into();
        }
        belongs
    });
    let kinds = Vec::from_iter(header.texts().map(kind));
    let names = kinds.iter().take_while(|kind| kind.is_a_name()).count();
    let width = first_row.map_or(0, |row| row.split(Separator::Blanks).filled());
    let has_a_maximum = stated_maximum(&line.text).is_some_and(|most| most != 100.0);
    let says_more = has_a_maximum || kinds.contains(&Kind::NoScore) || header.texts().any(is_mark);
    if header.filled() + usize::from(names == 1) != width && !says_more {
        header.cells.truncate(names);
    }
    // `Student grades for the spring term` is a title.
    let is_a_sentence =
        names == 1 && header.texts().skip(1).all(|it| it.chars().all(char::is_lowercase));
    (kinds.iter().take(2).any(|kind| kind.is_a_name()) && !is_a_sentence).then_some(header)
}

/// The line as a header, if it has the first row's separator, five different titles and no marks.
fn as_wide_as(line: &Record, first_row: Option<&Record>) -> Option<Record> {
    let separator = Some(Separator::of(&line.text)).filter(|&it| it != Separator::Blanks)?;
    let header = line.split(separator);
    let titles = HashSet::<&str>::from_iter(header.texts().filter(|title| !title.is_empty())).len();
    let lines_up = first_row.is_none_or(|row| Separator::of(&row.text) == separator);
    (titles >= 5 && lines_up && !header.texts().any(is_mark)).then_some(header)
}

/// Whether a line above the first row may be a student whose marks are missing or mistyped, as
/// `Bo Li 90 absent` and `Bo,Li,,,,,` may.
fn could_be_a_student(line: &Record, row: &Record) -> bool {
    let Ok(words) = words(line.line()) else { return true };
    let [first, last, rest @ ..] = &words[..] else { return false };
    // Two names are written alike, and the words of a sentence are not.
    let has_names = starts_small(first).is_some() && starts_small(first) == starts_small(last);
    let cells = words.chunk_by(|_, next| !next.starts_cell()).count();
    let has_empty_cells = line.with_cells().cells.len() > words.len();
    let is_an_empty_row = has_empty_cells && (cells >= 2 || row.with_cells().filled() == 6);
    let is_like_a_row = is_an_empty_row || cells == words.len() || could_be_marks(rest);
    let has_a_year = rest.iter().any(|it| it.text.len() == 4 && it.text.parse::<u16>().is_ok());
    !has_a_year && (marks(&line.text) >= 2 || (has_names && is_like_a_row))
}

/// Whether the words after two names could stand for marks: a number, `absent`, or five of anything.
fn could_be_marks(words: &[Word]) -> bool {
    // A school's years and periods go no higher than 12, so `Final Grades Period 3` is a title.
    let is_high = |word: &Word| word.text.parse().is_ok_and(|it: u8| (13..=100).contains(&it));
    let is_an_excuse = matches!(words, [word] if starts_small(word) == Some(true));
    let starts_with_a_mark = words.first().is_some_and(|word| is_mark(word.text));
    starts_with_a_mark || words.iter().any(is_high) || is_an_excuse || words.len() >= 5
}

/// Whether its first letter is in lower case. `None` if it starts with no letter.
fn starts_small(word: &Word) -> Option<bool> {
    word.text.chars().next().filter(|c| c.is_alphabetic()).map(char::is_lowercase)
}

/// The header as it applies to these rows, and their separator. Under a header of just names and scores, a
/// student's line need not line up: it may have other separators, or as many tabs as look right.
pub fn fitted(mut header: Record, rows: &[Record]) -> (Record, Separator) {
    let rows = Vec::from_iter(rows.iter().filter(|row| marks(&row.text) >= 3));
    let separator = Separator::of(&rows.first().unwrap_or(&&header).text);
    let filled = header.filled();
    let is_astray = |it: &Record| {
        (0..it.width()).any(|at| header.cell(at).is_empty() && !it.cell(at).is_empty())
    };
    let is_typed =
        |it: Record| (it.filled() < 6 || is_astray(&it)) && typed::student(it.line()).is_ok();
    let has_typed =
        separator == Separator::Blanks || rows.iter().any(|it| is_typed(it.split(separator)));
    // In a column of both names, a typed `Ash, Al` would be read the wrong way round.
    let has_commas = rows.iter().any(|row| row.text.replace(" ,", "").contains(','));
    if has_typed && !header.cell(0).is_empty() && (filled == 7 || (filled == 6 && !has_commas)) {
        header.cells.retain(|cell| !cell.text.is_empty());
        header.cells.splice(1..1, (filled == 6).then(Cell::default));
        return (header, Separator::Blanks);
    }
    // One title, or none, may stand over all the scores.
    header.cells.resize(
        header.cells.len().clamp(if filled <= 3 { 7 } else { 0 }, MOST_COLUMNS),
        Cell::default(),
    );
    (header, separator)
}

/// A header without titles for a table that starts with this row.
pub fn untitled(row: &Record, are_chosen: bool) -> Result<(Record, Separator)> {
    let typed = || typed::student(row.line()).map(|_| Separator::Blanks);
    let separator = if are_chosen { Separator::of(&row.text) } else { typed()? };
    let cells = vec![Cell::default(); row.split(separator).cells.len().min(MOST_COLUMNS)];
    Ok((Record { cells, ..row.clone() }, separator))
}
