//! What makes one line a header.
//!
//! `First,Last,Q1,Q2,Q3,Q4,Q5` has titles for the names, and no marks. `First,Last,6,7,8,9,10` has numbers for
//! titles, but nobody is called so. A header that was typed with spaces must first have its words grouped into
//! titles: `First name Last name Quiz 1` has three.

use std::collections::HashSet;

use super::cells::{Cell, Row, Separator};
use super::marks::{is_full, is_mark, number};
use super::phrase::Phrase;
use super::stated::stated_maximum;
use super::titles::{Kind, stem};
use super::typed;

/// A header has a title for each score, though its corner over the names may be empty.
const FEWEST_TITLES: usize = 5;

/// The line as a header, if it says where the names are. `above` are the lines above it.
pub fn with_names(line: &Row, above: &[Row], first_row: Option<&Row>) -> Option<Row> {
    let header = match line.separator {
        Separator::Any => typed_header(line, first_row)?,
        Separator::Csv(_) => line.clone(),
    };

    // One title alone may be a word of some other line, as in `Student,Al Ash,,,,`.
    let names = name_titles(&header);
    let titles = header.filled().count();
    let has_names = names >= 2 || (names == 1 && titles >= FEWEST_TITLES);

    let is_a_header = if header.texts().any(is_mark) {
        (has_names && counts_from_one(&header)) || has_numbers_for_titles(line, above)
    } else {
        has_names
    };
    is_a_header.then_some(header)
}

/// Whether a line with separators could be a header in a language that we do not know.
pub fn has_five_titles(line: &Row) -> bool {
    let titles: HashSet<&str> = line.filled().collect();
    line.separator != Separator::Any && titles.len() >= FEWEST_TITLES && !line.texts().any(is_mark)
}

/// Whether it is a header such as `Name Quiz Mid Term Lab Essay Final`, whose words fit no columns.
pub fn is_loosely_typed(line: &Row) -> bool {
    let titles: HashSet<&str> = line.filled().collect();
    line.separator == Separator::Any
        && Kind::of(line.cell(0)).is_a_name()
        && titles.len() > typed::CELLS
        && !line.texts().any(is_mark)
}

fn name_titles(line: &Row) -> usize {
    line.texts().filter(|title| Kind::of(title).is_a_name()).count()
}

fn has_titles_for_both_names(line: &Row) -> bool {
    match line.separator {
        Separator::Any => typed_header(line, None).is_some_and(|header| name_titles(&header) >= 2),
        Separator::Csv(_) => name_titles(line) >= 2,
    }
}

/// Whether its numbers are 1 to 5 or further, as in `1,2,3,4,5` and `1st,2nd,3rd,4th,5th`.
fn counts_from_one(line: &Row) -> bool {
    let marks = line.texts().filter(|title| is_mark(title));
    let numbers: Vec<&str> = marks.map(|mark| mark.trim_end_matches(char::is_alphabetic)).collect();
    let last = numbers.len().max(FEWEST_TITLES);
    (1..=last).all(|number| numbers.contains(&number.to_string().as_str()))
}

/// Whether a line with separators and marks is a header, since nobody is called what stands before them.
fn has_numbers_for_titles(line: &Row, above: &[Row]) -> bool {
    let before_marks: Vec<&str> = line.filled().take_while(|cell| !is_mark(cell)).collect();
    if line.separator == Separator::Any || before_marks.iter().any(|cell| is_made_up(cell)) {
        return false;
    }
    let kinds: Vec<Kind> = before_marks.iter().map(|cell| Kind::of(cell)).collect();
    let names = kinds.iter().filter(|kind| kind.is_a_name()).count();

    // `First,Last,6,7,8,9,10` is a student only below a header that has both titles already.
    if kinds.contains(&Kind::First) && kinds.contains(&Kind::Last) {
        return !above.iter().any(has_titles_for_both_names);
    }
    if above.iter().any(|other| has_titles_for_both_names(other) || has_five_titles(other)) {
        return false;
    }

    // `Name,Surname,6,7,8,9,10`
    if names >= 2 {
        return true;
    }
    // `ID,Name,6,7,8,9,10`. But `Nimi,Patel` is a student, though `Nimi` is a title in Finnish.
    if names == 1 && !kinds.contains(&Kind::Score) {
        return line.texts().filter_map(number).is_sorted();
    }
    // `Schüler,1,2,3,4,5` or `,1,2,3,4,5`
    let words = before_marks.iter().flat_map(|cell| Phrase::new(cell).words).count();
    words < 2 && counts_from_one(line)
}

/// `First1` and `Student E` are the names of a made-up class.
fn is_made_up(cell: &str) -> bool {
    let ends_in_a_character =
        Phrase::new(stem(cell)).words.last().is_some_and(|word| word.len() == 1);
    ends_in_a_character && Kind::of(cell).is_a_name()
}

/// The titles of a line that was typed with spaces, if it starts with one for a name. If they do not line up
/// with the first row, only the titles of the names are kept.
fn typed_header(line: &Row, first_row: Option<&Row>) -> Option<Row> {
    // Plain input may start with a student called First Last.
    if line.record.number == 1 && typed::student(line.record.line()).is_ok() {
        return None;
    }

    let mut header = Row { cells: words_to_titles(&line.cells), ..line.clone() };
    let kinds: Vec<Kind> = header.texts().map(Kind::of).collect();
    if !kinds.iter().take(2).any(|kind| kind.is_a_name()) {
        return None;
    }

    // One title for the names stands over two words.
    let names = kinds.iter().take_while(|kind| kind.is_a_name()).count();
    let words_below = kinds.len() + usize::from(names == 1);
    let lines_up = first_row.is_some_and(|row| typed_width(row) == words_below);
    if !lines_up && !must_be_heeded(&header) {
        header.cells.truncate(names);
    }

    // `Student grades for the spring term` is a sentence.
    let is_in_small_letters =
        header.texts().skip(1).all(|word| word.chars().all(char::is_lowercase));
    if names == 1 && is_in_small_letters {
        return None;
    }
    Some(header)
}

/// Groups words into titles. `#` and `Format:` are no titles at all.
fn words_to_titles(words: &[Cell]) -> Vec<Cell> {
    let mut titles: Vec<Cell> = Vec::new();
    for word in words {
        if !word.text.contains(char::is_alphanumeric) || word.text.ends_with(':') {
            continue;
        }
        match titles.last_mut() {
            Some(title) if continues(&title.text, &word.text) => {
                title.text = format!("{} {}", title.text, word.text).into();
            }
            _ => titles.push(word.clone()),
        }
    }
    titles
}

/// `Quiz 1` is one title, and so is `First name`.
fn continues(title: &str, word: &str) -> bool {
    let is_complete = title.contains(' ') || title.contains(char::is_numeric);
    if is_complete {
        return false;
    }
    let is_a_digit = word.len() == 1 && is_mark(word);
    word.eq_ignore_ascii_case("name") || (is_a_digit && !Kind::of(title).is_a_name())
}

fn typed_width(row: &Row) -> usize {
    row.record.clone().split(Separator::Any).filled().count()
}

/// Whether dropping its titles could give wrong grades: it has a maximum, a `Total` or an `ID`, or numbers.
fn must_be_heeded(header: &Row) -> bool {
    stated_maximum(&header.record.text).is_some_and(|maximum| !is_full(maximum))
        || header.texts().any(|title| Kind::of(title) == Kind::NoScore || is_mark(title))
}
