//! Reads a header that was typed with spaces.
//!
//! The words of `First name Last name Quiz 1 Mid Term Lab Essay Final` are grouped into titles, starting with
//! `First name`, `Last name` and `Quiz 1`. Nothing shows that `Mid Term` is one title, so there is one more than
//! the rows have cells. Then only the titles of the names are kept, since they say which name comes first.

use super::cells::{Cell, Row, Separator};
use super::marks::{is_full, looks_like_a_mark};
use super::stated::stated_maximum;
use super::titles::Kind;

/// The line with one title in each cell, if one of the first two is for a name.
pub fn read(line: &Row, first_row: Option<&Row>) -> Option<Row> {
    let mut header = Row { cells: words_to_titles(&line.cells), ..line.clone() };
    let kinds: Vec<Kind> = header.texts().map(Kind::of).collect();
    if !kinds.iter().take(2).any(|kind| kind.is_a_name()) {
        return None;
    }

    // One title for the names stands over two words.
    let names = kinds.iter().take_while(|kind| kind.is_a_name()).count();
    let words_below = kinds.len() + usize::from(names == 1);
    let lines_up = first_row.is_some_and(|row| typed_width(row) == words_below);
    if !lines_up && !bears_on_the_grades(&header) {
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
    let is_a_digit = word.len() == 1 && looks_like_a_mark(word);
    word.eq_ignore_ascii_case("name") || (is_a_digit && !Kind::of(title).is_a_name())
}

fn typed_width(row: &Row) -> usize {
    row.record.clone().split(Separator::Typed).filled().count()
}

/// Whether dropping its titles could give wrong grades: it has a maximum, a `Total` or an `ID`, or numbers.
fn bears_on_the_grades(header: &Row) -> bool {
    stated_maximum(&header.record.text).is_some_and(|maximum| !is_full(maximum))
        || header.texts().any(|title| Kind::of(title) == Kind::NoScore || looks_like_a_mark(title))
}
