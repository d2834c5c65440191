//! Reads the lines above the first student, and tells a title or a header from a mistyped student.

use std::collections::HashSet;
use std::vec::IntoIter;

use super::cells::{Read, Record, Splitter, is_scorelike, records};
use super::columns::{Chosen, Names, kinds, titled_names};
use super::table::Table;
use super::titles::Column;
use super::typed::{self, Word, words};
use crate::base::text::starts_like_number;
use crate::parse::diagnostic::{Diagnostic, Warnings};

const MOST_TITLES: usize = 20;
/// One column of names, and five of scores.
const FEWEST_COLUMNS: usize = 6;

/// Passes the titles and the header. Gives the table, unless the roster is typed.
pub fn pass(
    lines: &mut IntoIter<Read>,
    chosen: Option<&Chosen>,
    warnings: &mut Warnings,
) -> Result<Option<Table>, Diagnostic> {
    // Why a line is no student, for when it proves to be no title either.
    let [mut first_title, mut first_doubtful] = [None, None];
    for titles in 0.. {
        let from_here = lines.clone();
        let Some(line) = records(lines.by_ref(), None).next().transpose()? else { break };
        let (row, splitter) = split(line, lines, chosen)?;
        let error = typed::student(row.line()).err();
        let is_chosen = chosen.is_some_and(|it| {
            row.filled() >= FEWEST_COLUMNS && (it.find(&row).is_ok() || error.is_none())
        });
        if is_chosen || is_header(&row) {
            let below = records(lines.clone(), Some(splitter.clone()));
            let below = Vec::from_iter(below.map_while(Result::ok));
            let header = if chosen.is_some() {
                Some(row.clone()).filter(|it| it.filled() >= FEWEST_COLUMNS)
            } else {
                over(&row, &splitter, &below)
            };
            if let Some(header) = header {
                let (table, how) = Table::new(&header, splitter, &below, chosen)?;
                // Columns that are chosen by number need no header.
                let has_scores = table.scores.iter().any(|&at| is_scorelike(row.cell(at)));
                if chosen.is_some_and(Chosen::are_numbers) && has_scores && !is_header(&row) {
                    *lines = from_here;
                } else {
                    warnings.add(how)?;
                }
                return Ok(Some(table));
            }
        }
        let shape = match error {
            _ if is_header(&row) => Shape::Title,
            None => Shape::Student,
            Some(_) => shape(&row.text, &words(row.line())?),
        };
        if shape == Shape::Student || titles == MOST_TITLES {
            *lines = from_here;
            let no_table = row.refusal("this is no table", "a table, as --columns is given");
            return first_doubtful.or(chosen.and(Some(no_table))).map_or(Ok(None), Err);
        }
        first_doubtful = first_doubtful.or(error.clone().filter(|_| shape == Shape::Doubtful));
        first_title = first_title.or(error);
        warnings
            .add(row.refusal("this line is passed over as a title", "two names and five scores"))?;
    }
    // Titles with no header or student under them are some other kind of file.
    first_title.map_or(Ok(None), Err)
}

/// The line with its cells, if it is a header, and how it splits.
fn split(
    mut row: Record,
    lines: &mut IntoIter<Read>,
    chosen: Option<&Chosen>,
) -> Result<(Record, Splitter), Diagnostic> {
    let mut splitter = Splitter::fitting(&row.text);
    // A quote that CSV would leave open may be part of a typed name.
    if !splitter.split(&mut row) && !row.is_typed() {
        row = splitter.complete(row, lines)?;
    }
    let spaced = (row.filled() < FEWEST_COLUMNS).then(|| spaced_titles(&row, chosen)).flatten();
    Ok(spaced.map_or((row, splitter), |spaced| (spaced, Splitter::Words)))
}

/// As much of a header as holds for the rows below it. Over typed rows that it does not line up with,
/// it says at most which name comes first, and else is a title.
fn over(row: &Record, splitter: &Splitter, below: &[Record]) -> Option<Record> {
    let Some(first) = below.first() else { return Some(row.clone()) };
    let names = names(row).map_or(Vec::new(), Names::columns);
    let columns = row.filled() + usize::from(names.len() == 1);
    let splits_alike = matches!(splitter, Splitter::Csv { .. }) && first.filled() >= FEWEST_COLUMNS;
    // One cell more or fewer than the titles is more likely a slip.
    let lines_up = if splits_alike {
        first.filled() <= row.filled() || (!names.is_empty() && columns >= FEWEST_COLUMNS)
    } else {
        !is_comment(&row.text)
            && (columns == 7
                || below.iter().any(|it| it.filled() == row.filled() && !it.is_typed()))
    };
    let mut next = first.clone();
    Splitter::fitting(&next.text).split(&mut next);
    let has_scores =
        words(first.line()).is_ok_and(|all| shape(&first.text, &all) == Shape::Student);
    let is_above_more_text = !splits_alike
        && !has_scores
        && (row.filled() < FEWEST_COLUMNS || matches!(splitter, Splitter::Words));
    if (is_header(&next) && self::names(&next).is_some())
        || (is_above_more_text && names.is_sorted())
    {
        return None;
    }
    let says_the_order = splits_alike || names.is_sorted() || kinds(row).contains(&Column::Last);
    let mut header = Some(row.clone()).filter(|_| says_the_order)?;
    if first.is_typed() && !lines_up {
        header.cells.truncate(names.iter().max()? + 1);
        return (header.filled() == names.len()).then_some(header);
    }
    Some(header)
}

/// The columns whose titles say that they hold the names. One of the first two needs no known title.
fn names(row: &Record) -> Option<Names> {
    let kinds = kinds(row);
    titled_names(&kinds, kinds.iter().take(2).position(|&kind| kind == Column::Unknown))
}

fn is_comment(text: &str) -> bool {
    text.trim_start().starts_with(['#', '/'])
}

/// A header has titles for the names, or enough different titles. None of them is a score, though
/// they may count up from 1.
fn is_header(row: &Record) -> bool {
    let titles = || row.cells.iter().map(|cell| &*cell.text).filter(|title| !title.is_empty());
    let is_number = |title: &&str| is_scorelike(title) && !title.contains(char::is_whitespace);
    let mut numbers: Vec<&str> = titles().filter(is_number).collect();
    let kinds = kinds(row);
    let names = names(row);
    if names.is_some() {
        numbers.iter_mut().for_each(|it| *it = it.trim_end_matches(char::is_alphabetic));
        numbers.sort_by_key(|number| (number.len(), *number));
    }
    let counts_up =
        numbers.len() > 3 && numbers.iter().zip(1..).all(|(number, nth)| number.parse() == Ok(nth));
    let is_date =
        |title: &&str| title.split_once(['/', '-']).is_some_and(|(_, month)| month != "100");
    let has_scores = !numbers.iter().all(is_date) || (numbers.is_empty() && row.is_typed());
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
    if row.is_typed() {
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
    /// A school's years and periods go no higher than 12, so these are more likely scores.
    const HIGH: std::ops::RangeInclusive<u32> = 13..=100;
    let numbers: Vec<usize> = (0..words.len()).filter(|&at| is_scorelike(words[at].text)).collect();
    // A number that follows a word in the same cell, as in `Score 1` or `Period 3`, is a label.
    let is_bare =
        |&&at: &&usize| at == 0 || words[at].starts_cell() || is_scorelike(words[at - 1].text);
    let bare = numbers.iter().filter(is_bare).count();
    if is_comment(text) && bare < 4 {
        return Shape::Title;
    }
    if bare >= 2 {
        return Shape::Student;
    }
    let is_high = |&&at: &&usize| {
        at >= 2 && words[at].text.parse().is_ok_and(|number| HIGH.contains(&number))
    };
    let has_year =
        words.iter().any(|word| word.text.len() == 4 && word.text.parse::<u32>().is_ok());
    // Two names are written alike, and the words of a sentence are not.
    let is_lower = |at: usize| words.get(at).map(|word| word.text.starts_with(char::is_lowercase));
    let may_have_scores = !has_year && is_lower(0) == is_lower(1);
    let high = numbers.iter().filter(|at| may_have_scores && is_high(at)).count();
    let counts_up = numbers.iter().map(|&at| words[at].text).eq(["1", "2", "3", "4", "5"]);
    let cells = words.chunk_by(|_, next| !next.starts_cell()).count();
    let follows_names = numbers.first() == Some(&2);
    // `Biology Room 21 Final` is a title, and `Bo Li 90 absent` is not.
    let is_a_room = matches!(words, [_, _, number, last]
        if number.text.parse().is_ok_and(|it: u8| it < 40) && last.text.starts_with(char::is_uppercase));
    let only_names =
        cells == 2 && (words.len() == 2 || text.matches([',', ';', '\t']).count() >= 6);
    let only_marks = (words.len() == 7 || cells >= FEWEST_COLUMNS)
        && last_five_repeat(words.iter().map(|word| word.text));
    let some_scores = (numbers.len() >= 3 && !counts_up)
        || (follows_names && (words.len() == 3 || (high > 0 && !is_a_room)))
        || high >= 2
        || (words.len() == 7 && high > 0)
        || numbers.iter().any(|&at| words[at].text.split(['-', '/', '.']).count() > 3);
    let is_doubtful = bare == 1 || only_names || only_marks || some_scores;
    if is_doubtful { Shape::Doubtful } else { Shape::Title }
}

/// Columns have different titles; marks such as `absent` repeat.
fn last_five_repeat<'a>(texts: impl DoubleEndedIterator<Item = &'a str>) -> bool {
    texts.rev().take(5).collect::<HashSet<_>>().len() < 5
}
