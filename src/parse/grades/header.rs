//! What makes one line a header.
//!
//! `First,Last,Q1,Q2,Q3,Q4,Q5` has titles for the names, and no marks. `First,Last,6,7,8,9,10` has numbers for
//! titles, but nobody is called so. `Jméno,Příjmení,Q1,Q2,Q3,Q4,Q5` has no title that we know, but it has enough
//! different ones.

use std::collections::HashSet;

use super::cells::{Row, Separator};
use super::marks::{looks_like_a_mark, number};
use super::phrase::Phrase;
use super::titles::{Kind, stem};
use super::{typed, typed_header};

/// A header has a title for each score, though its corner over the names may be empty.
const FEWEST_TITLES: usize = 5;

/// The line as a header, if it says where the names are. `above` are the lines above it.
pub fn with_names(line: &Row, above: &[Row], first_row: Option<&Row>) -> Option<Row> {
    // Plain input may start with a student called First Last.
    let is_typed = line.separator == Separator::Typed;
    if is_typed && above.is_empty() && typed::student(line.record.line()).is_ok() {
        return None;
    }
    let header = as_titles(line, first_row)?;

    // One title alone may be a word of some other line, as in `Student,Al Ash,,,,`.
    let names = name_titles(&header);
    let titles = header.filled().count();
    let has_names = names >= 2 || (names == 1 && titles >= FEWEST_TITLES);

    let is_a_header = if header.texts().any(looks_like_a_mark) {
        (has_names && counts_from_one(&header)) || has_numbers_for_titles(line, above)
    } else {
        has_names
    };
    is_a_header.then_some(header)
}

/// Whether a line with separators could be a header in a language that we do not know.
pub fn has_five_titles(line: &Row) -> bool {
    let titles: HashSet<&str> = line.filled().collect();
    line.separator != Separator::Typed
        && titles.len() >= FEWEST_TITLES
        && !line.texts().any(looks_like_a_mark)
}

/// The line with one title in each cell.
fn as_titles(line: &Row, first_row: Option<&Row>) -> Option<Row> {
    match line.separator {
        Separator::Typed => typed_header::read(line, first_row),
        Separator::Csv(_) => Some(line.clone()),
    }
}

fn name_titles(line: &Row) -> usize {
    line.texts().filter(|title| Kind::of(title).is_a_name()).count()
}

fn has_titles_for_both_names(line: &Row) -> bool {
    as_titles(line, None).is_some_and(|header| name_titles(&header) >= 2)
}

/// Whether its numbers are 1 to 5 or further, as in `1,2,3,4,5` and `1st,2nd,3rd,4th,5th`.
fn counts_from_one(line: &Row) -> bool {
    let marks = line.texts().filter(|title| looks_like_a_mark(title));
    let numbers: Vec<&str> = marks.map(|mark| mark.trim_end_matches(char::is_alphabetic)).collect();
    let last = numbers.len().max(FEWEST_TITLES);
    (1..=last).all(|number| numbers.contains(&number.to_string().as_str()))
}

/// Whether a line with separators and marks is a header, since nobody is called what stands before them.
fn has_numbers_for_titles(line: &Row, above: &[Row]) -> bool {
    let before_marks: Vec<&str> =
        line.filled().take_while(|cell| !looks_like_a_mark(cell)).collect();
    if line.separator == Separator::Typed || before_marks.iter().any(|cell| is_made_up(cell)) {
        return false;
    }
    let kinds: Vec<Kind> = before_marks.iter().map(|cell| Kind::of(cell)).collect();
    let names = kinds.iter().filter(|kind| kind.is_a_name()).count();
    let counts_up = line.texts().filter_map(number).is_sorted();

    // Below a header it is a student, unless it adds `First,Last,6,7,8,9,10` to one that lacks those titles.
    if above.iter().any(has_titles_for_both_names) {
        return false;
    }
    if above.iter().any(has_five_titles) {
        return counts_up && kinds.contains(&Kind::First) && kinds.contains(&Kind::Last);
    }

    // `Name,Surname,6,7,8,9,10`
    if names >= 2 && (kinds.contains(&Kind::First) || kinds.contains(&Kind::Last)) {
        return true;
    }
    // `ID,Name,6,7,8,9,10`. But `Nimi,Patel` is a student, though `Nimi` is a title in Finnish.
    if names >= 1 && !kinds.contains(&Kind::Other) {
        return counts_up;
    }
    // `Schüler,1,2,3,4,5` or `,1,2,3,4,5`
    let words = before_marks.iter().flat_map(|cell| Phrase::new(cell).words).count();
    words < 2 && counts_from_one(line)
}

/// `First1` and `Student E` are the names of a made-up class.
fn is_made_up(cell: &str) -> bool {
    let words = Phrase::new(stem(cell)).words;
    Kind::of(cell).is_a_name() && words.last().is_some_and(|word| word.len() == 1)
}
