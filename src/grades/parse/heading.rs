//! Tells a title or a header from a mistyped first student.

use std::collections::HashSet;

use super::words::Word;
use crate::grades::model::starts_like_number;

const FIRST_NAME: [&str; 3] = ["first", "given", "forename"];
const LAST_NAME: [&str; 3] = ["last", "family", "surname"];

/// What a line above the first student looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// It has scores, however mistyped.
    Student,
    /// `Bo Li 90` or `Bo,Li,,,,,`: a title only if a header follows it.
    Doubtful,
    Title,
    Header,
    /// A header whose columns would give every student's names the wrong way round.
    LastNameFirst,
}

pub(super) fn shape(text: &str, words: &[Word], is_valid_student: bool) -> Shape {
    let numbers: Vec<usize> = (0..words.len()).filter(|&at| is_scorelike(words[at].text)).collect();
    // A number that follows a word in the same cell, as in `Score 1` or `Period 3`, is a label.
    let is_bare =
        |at: usize| at == 0 || words[at].starts_cell() || is_scorelike(words[at - 1].text);
    let bare = numbers.iter().filter(|&&at| is_bare(at)).count();
    let leading_digits =
        numbers.iter().map(|&at| words[at].text.trim_end_matches(char::is_alphabetic));
    let numbered = leading_digits.eq(["1", "2", "3", "4", "5"]);
    let cells: Vec<&[Word]> = words.chunk_by(|_, next| !next.starts_cell()).collect();

    // `First Last 1 2 3 4 5` is a student, but a spreadsheet's `First,Last,1,2,3,4,5` is not.
    if let Some(header) = name_columns(words)
        && (bare == 0 || numbered)
        && (!is_valid_student || cells.len() >= 6)
    {
        return header;
    }
    if is_valid_student || bare >= 2 {
        return Shape::Student;
    }
    let is_doubtful = if cells.len() >= 6 {
        last_five_repeat(&cells)
    } else {
        let only_marks = words.len() == 7 && last_five_repeat(&words.chunks(1).collect::<Vec<_>>());
        let only_names =
            cells.len() == 2 && (words.len() == 2 || text.matches([',', ';', '\t']).count() >= 6);
        let some_scores = (words.len() == 3 && numbers == [2]) || (numbers.len() >= 3 && !numbered);
        only_marks || only_names || some_scores
    };
    match cells.len() {
        _ if is_doubtful || bare == 1 => Shape::Doubtful,
        6.. if is_title(&words[0], LAST_NAME) => Shape::LastNameFirst,
        6.. => Shape::Header,
        _ => Shape::Title,
    }
}

/// A number that is not a year, a date or a time of day.
fn is_scorelike(text: &str) -> bool {
    starts_like_number(text)
        && text.bytes().take_while(u8::is_ascii_digit).count() < 4
        && text.matches(['/', '-', '.']).count() < 2
        && !text.contains(':')
}

/// The kind of header, if the line starts with the English words for the two names.
fn name_columns(words: &[Word]) -> Option<Shape> {
    let titles = words.iter().filter(|word| !word.text.eq_ignore_ascii_case("name")).take(2);
    let column = |starts| titles.clone().position(|word| is_title(word, starts));
    Some(if column(FIRST_NAME)? < column(LAST_NAME)? {
        Shape::Header
    } else {
        Shape::LastNameFirst
    })
}

fn is_title(word: &Word, starts: [&str; 3]) -> bool {
    starts.iter().any(|start| word.text.to_lowercase().starts_with(start))
}

/// Columns have different names; marks such as `absent` repeat.
fn last_five_repeat(cells: &[&[Word]]) -> bool {
    let texts = |cell: &&[Word<'_>]| cell.iter().map(|word| word.text.to_owned()).collect();
    let last: HashSet<Vec<String>> = cells.iter().rev().take(5).map(texts).collect();
    last.len() < 5
}
