//! Reads the lines above the first student, and tells a title or a header from a mistyped student.

use std::collections::HashSet;
use std::io::Read;

use super::cells::{Record, Splitter};
use super::columns::{Chosen, Columns, Names, kinds, titled_names};
use super::table::Table;
use super::titles::Column;
use super::typed;
use super::typed::{Word, is_empty, words};
use crate::base::Invalid;
use crate::base::RuleId::GradesInput;
use crate::base::text::starts_like_number;
use crate::parse::diagnostic::{Diagnostic, Warnings};
use crate::parse::lines::Lines;

const MOST_TITLES: usize = 20;
/// One column of names, and five of scores.
const FEWEST_COLUMNS: usize = 6;

/// What follows the titles.
pub enum Start {
    Nothing,
    /// A typed roster, with the number and the text of its first line.
    Typed(usize, String),
    /// A table. If it has no header, its first row has been read already.
    Table(Box<Table>, Option<Record>),
}

pub fn find_start(
    lines: &mut Lines<impl Read>,
    chosen: Option<&Chosen>,
    warnings: &mut Warnings,
) -> Result<Start, Diagnostic> {
    // Why a line is no student, for when it proves to be no title either.
    let [mut first_title, mut first_doubtful] = [None, None];
    let mut titles = 0;
    while let Some(line) = lines.next()? {
        if is_empty(line) {
            continue;
        }
        let mut row = Record::new(line);
        let mut splitter = Splitter::fitting(line.text);
        // A quote that CSV would leave open may be part of a typed name.
        if !splitter.split(&mut row) && typed::student(row.line()).is_err() {
            splitter.complete(&mut row, lines)?;
        }
        if row.filled() < FEWEST_COLUMNS
            && let Some(spaced) = spaced_titles(&row, chosen)
        {
            row = spaced;
            splitter = Splitter::Words;
        }
        let error = typed::student(row.line()).err();
        let is_table = chosen.map_or(is_header(&row), |chosen| {
            let fits = chosen.find(&row).is_ok() || is_header(&row) || error.is_none();
            fits && row.filled() >= FEWEST_COLUMNS
        });
        if is_table {
            return table(row, splitter, chosen, warnings);
        }
        let shape =
            if error.is_none() { Shape::Student } else { shape(&row.text, &words(row.line())?) };
        if shape == Shape::Student || titles == MOST_TITLES {
            let no_table = refuse(&row, "this is no table", "a table, as --columns is given");
            let error = first_doubtful.or(chosen.and(Some(no_table)));
            return error.map_or(Ok(Start::Typed(row.number, row.text)), Err);
        }
        first_doubtful = first_doubtful.or(error.clone().filter(|_| shape == Shape::Doubtful));
        first_title = first_title.or(error);
        titles += 1;
        warnings.add(refuse(
            &row,
            "this line is passed over as a title",
            "two names and five scores",
        ))?;
    }
    // Titles with no header or student under them are some other kind of file.
    first_title.map_or(Ok(Start::Nothing), Err)
}

fn refuse(row: &Record, found: &str, expected: &'static str) -> Diagnostic {
    row.line().all(Invalid::new(GradesInput, found, expected))
}

fn table(
    mut row: Record,
    mut splitter: Splitter,
    chosen: Option<&Chosen>,
    warnings: &mut Warnings,
) -> Result<Start, Diagnostic> {
    let mut columns = Columns::of(&row, chosen);
    // Titles with spaces in them cannot be counted, so names and no other known title are enough.
    let kinds = kinds(&row);
    let names = titled_names(&kinds).map_or(Vec::new(), Names::columns);
    let is_all_scores = kinds.iter().skip(names.len()).all(|&kind| kind == Column::Unknown);
    if matches!(splitter, Splitter::Words) && chosen.is_none() && columns.is_err() && is_all_scores
    {
        row.cells.truncate(names.len());
        columns = Columns::of(&row, None);
    }
    let columns = columns?;
    // Columns that are chosen by number need no header.
    let marks = columns.scores.map(|at| row.cell(at));
    if chosen.is_some_and(Chosen::are_numbers)
        && marks.into_iter().any(is_scorelike)
        && !is_header(&row)
    {
        splitter.split(&mut row);
        return Ok(Start::Table(Table::new(splitter, columns), Some(row)));
    }
    warnings.add(columns.describe(&row))?;
    Ok(Start::Table(Table::new(splitter, columns), None))
}

/// A header has titles for the names, or enough different titles. None of them is a score, though
/// they may count up from 1.
fn is_header(row: &Record) -> bool {
    let titles = || row.cells.iter().map(|cell| &*cell.text).filter(|title| !title.is_empty());
    let is_number = |title: &&str| is_scorelike(title) && !title.contains(char::is_whitespace);
    let mut numbers: Vec<&str> = titles().filter(is_number).collect();
    let kinds = kinds(row);
    let names = titled_names(&kinds);
    if names.is_some() {
        numbers.iter_mut().for_each(|it| *it = it.trim_end_matches(char::is_alphabetic));
        numbers.sort_by_key(|number| (number.len(), *number));
    }
    let counts_up =
        numbers.len() > 3 && numbers.iter().zip(1..).all(|(number, nth)| number.parse() == Ok(nth));
    let is_date =
        |title: &&str| title.split_once(['/', '-']).is_some_and(|(_, month)| month != "100");
    let has_scores =
        !numbers.iter().all(is_date) || (numbers.is_empty() && typed::student(row.line()).is_ok());
    match names {
        Some(Names::Two { .. }) if row.filled() <= 3 => {
            !has_scores && kinds.contains(&Column::First) && kinds.contains(&Column::Last)
        }
        Some(_) => row.filled() > 3 && (counts_up || !has_scores),
        None if has_scores || !numbers.is_empty() => false,
        None => row.filled() >= FEWEST_COLUMNS && !last_five_repeat(titles()),
    }
}

/// The row as a header that was typed with spaces between its titles, if it is one. A number, or the
/// word `name`, belongs to the title before it.
fn spaced_titles(row: &Record, chosen: Option<&Chosen>) -> Option<Record> {
    let mut spaced = row.clone();
    Splitter::Words.split(&mut spaced).then_some(())?;
    if typed::student(row.line()).is_ok() {
        return chosen.map(|_| spaced);
    }
    spaced.cells.retain(|cell| cell.text.contains(char::is_alphanumeric));
    spaced.cells.dedup_by(|next, title| {
        let is_number = next.text.len() == 1 && starts_like_number(&next.text);
        let belongs =
            !title.text.contains(' ') && (is_number || next.text.eq_ignore_ascii_case("name"));
        if belongs {
            title.text = format!("{} {}", title.text, next.text).into();
            title.part.end = next.part.end;
        }
        belongs
    });
    let kinds = kinds(&spaced);
    let is_both = |pair: &[Column]| pair.contains(&Column::First) && pair.contains(&Column::Last);
    let has_both = kinds.windows(2).take(2).any(is_both);
    let has_one =
        kinds.iter().take(2).any(|kind| matches!(kind, Column::Name { says_name: true, .. }));
    let is_wide = spaced.filled() >= FEWEST_COLUMNS;
    let is_chosen =
        chosen.is_some_and(|chosen| !chosen.are_numbers() && chosen.find(&spaced).is_ok());
    let is_titled =
        (has_both || (has_one && is_wide && !row.text.contains(':'))) && is_header(&spaced);
    (is_chosen || (is_titled && !is_header(row))).then_some(spaced)
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    /// It has scores, however mistyped.
    Student,
    /// `Bo Li 90` or `Bo,Li,,,,,`: a title only if a header follows it.
    Doubtful,
    Title,
}

fn shape(text: &str, words: &[Word]) -> Shape {
    /// A school's years and periods go no higher, so a larger number is more likely a score.
    const HIGHEST_LABEL: u32 = 12;
    let numbers: Vec<usize> = (0..words.len()).filter(|&at| is_scorelike(words[at].text)).collect();
    // A number that follows a word in the same cell, as in `Score 1` or `Period 3`, is a label.
    let is_bare =
        |&&at: &&usize| at == 0 || words[at].starts_cell() || is_scorelike(words[at - 1].text);
    let bare = numbers.iter().filter(is_bare).count();
    if bare >= 2 {
        return Shape::Student;
    }
    let is_high = |&&at: &&usize| {
        at >= 2 && words[at].text.parse().is_ok_and(|number: u32| number > HIGHEST_LABEL)
    };
    let has_year =
        words.iter().any(|word| word.text.len() == 4 && word.text.parse::<u32>().is_ok());
    let high = if has_year { 0 } else { numbers.iter().filter(is_high).count() };
    let counts_up = numbers.iter().map(|&at| words[at].text).eq(["1", "2", "3", "4", "5"]);
    let cells = words.chunk_by(|_, next| !next.starts_cell()).count();
    let follows_names = numbers.first() == Some(&2);

    let only_names =
        cells == 2 && (words.len() == 2 || text.matches([',', ';', '\t']).count() >= 6);
    let only_marks = (words.len() == 7 || cells >= FEWEST_COLUMNS)
        && last_five_repeat(words.iter().map(|word| word.text));
    let some_scores = (numbers.len() >= 3 && !counts_up)
        || (follows_names && (words.len() == 3 || (words.len() >= 5 && high > 0)))
        || high >= 2
        || (words.len() == 7 && high > 0)
        || numbers.iter().any(|&at| words[at].text.split(['-', '/', '.']).count() > 3);
    let is_doubtful = bare == 1 || only_names || only_marks || some_scores;
    if is_doubtful { Shape::Doubtful } else { Shape::Title }
}

/// A number that is not a year, a date or a time of day.
fn is_scorelike(text: &str) -> bool {
    starts_like_number(text)
        && text.bytes().take_while(u8::is_ascii_digit).count() < 4
        && text.matches(['/', '-', '.']).count() != 2
        && !text.contains(':')
}

/// Columns have different titles; marks such as `absent` repeat.
fn last_five_repeat<'a>(texts: impl DoubleEndedIterator<Item = &'a str>) -> bool {
    texts.rev().take(5).collect::<HashSet<_>>().len() < 5
}
