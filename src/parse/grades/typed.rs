//! `grades.input`: a line that is two names and five scores, with any separators, to a student.
//!
//! In `Jean Luc , Ash 90 80 70 60 50` the scores start at the first number. The words before it are the
//! names, and the comma parts them. Without a comma, a semicolon or a tab, there must be just two words.

use std::borrow::Cow;

use super::marks::{SCORES, not_a_score, score};
use super::words::{self, Gap, Word, Words, extent};
use crate::base::Invalid;
use crate::base::RuleId::GradesInput;
use crate::base::invalid::Remedy;
use crate::base::text::{
    counted, is_blank, is_number, is_separator, joined, quoted, starts_like_number,
};
use crate::parse::diagnostic::{Diagnostic, Line, Result};
use crate::spec::grades::model::{Student, not_a_name};

const NAMES: usize = 2;
/// How many cells a student's line has.
pub const CELLS: usize = NAMES + SCORES;

pub fn student(line: Line) -> Result<Student> {
    let words = words::split(line.text).map_err(|quote| quote.error(line))?;
    if let Some([before, after]) =
        words.array_windows().find(|[_, word]| word.gap == Gap::EmptyCell)
    {
        let cause = Invalid::new(GradesInput, "a cell is empty", "a name or a score in every cell");
        return Err(line.at(before.part.end..after.part.start, cause));
    }

    let (name_words, score_words) = words.split_at(first_score(&words));
    let [first, last] = names(line, name_words, score_words)?;
    let scores = scores(line, score_words)?;
    Student::new(&first, &last, scores).map_err(|cause| line.at(extent(name_words), cause))
}

/// Fails, with the cause, unless the line is a student's.
pub fn require_a_student(line: Line) -> Result<()> {
    student(line).map(drop)
}

/// Why a line that is no caption is no student either.
pub fn no_student(line: Line) -> Diagnostic {
    let mut error = match student(line) {
        Ok(_) => line.all(not_a_name(line.text)),
        Err(error) => error,
    };
    error.0.cause.expected = Some("two names and five scores; delete the line if it is no student");
    error
}

/// Where the scores start. After two words, a mistyped number such as `9O` is enough, unless it is quoted.
fn first_score(words: &[Word]) -> usize {
    for (index, word) in words.iter().enumerate() {
        let may_be_a_name = index < NAMES || word.is_quoted;
        if starts_like_number(word.text) && (!may_be_a_name || is_number(word.text)) {
            return index;
        }
    }
    words.len()
}

type Name<'a> = Cow<'a, str>;

/// The first and the last name in the words before the scores.
fn names<'a>(line: Line, words: &[Word<'a>], scores: &[Word]) -> Result<[Name<'a>; 2]> {
    if let Some(address) = words.iter().find(|word| word.text.contains('@')) {
        let found = format!("{} is no name", quoted(address.text));
        return Err(line.at(address.part.clone(), other_column(found)));
    }

    let mut cells = words::cells(words);
    match (cells.next(), cells.next(), cells.next()) {
        (Some(first), Some(last), None) => return Ok([name(first), name(last)]),
        (Some([word, ..]), None, _) if word.gap.has_punctuation() => {
            return Err(line.at(extent(words), unclear_names("the cell before this one is empty")));
        }
        (Some([first, last]), None, _) => return Ok([first.unescaped(), last.unescaped()]),
        (Some([both]), None, _) if let Some(names) = two_words(&both.unescaped()) => {
            return Ok(names);
        }
        _ => {}
    }
    Err(why_not_two_names(line, words, scores))
}

fn why_not_two_names(line: Line, words: &[Word], scores: &[Word]) -> Diagnostic {
    // `17 Bo Li 90 80 70 60 50`
    if words.is_empty()
        && let Some(number) = scores.first()
    {
        return line.at(number.part.clone(), other_column(not_a_name(number.text).found));
    }
    // `Bo,Van,Li,90,80,70,60,50`
    if let Some(third) = words::cells(words).nth(NAMES)
        && scores.len() >= SCORES
    {
        let found = format!("{} is a third name", quoted(&name(third)));
        return line.at(extent(third), other_column(found));
    }
    // `Bo Li abs 80 70 60 50`
    if let Some(third) = words.get(NAMES)
        && words.len() + scores.len() == CELLS
    {
        return line.at(third.part.clone(), not_a_score(third.text));
    }
    let found = format!("cannot tell two names in {}", quoted(&name(words)));
    line.at(extent(words), unclear_names(&found))
}

/// The names in one quoted cell, `"Bo Li"`. In `"Li, Bo"` nothing says which name comes first.
fn two_words(cell: &str) -> Option<[Name<'static>; 2]> {
    let (first, rest) = cell.split_once(is_blank)?;
    let last = rest.trim_start_matches(is_blank);
    if first.contains(is_separator) || last.contains(is_separator) {
        return None;
    }
    Some([first.to_owned().into(), last.to_owned().into()])
}

fn name<'a>(words: &[Word<'a>]) -> Name<'a> {
    match words {
        [word] => word.unescaped(),
        _ => joined(words.iter().map(Word::unescaped), " ").into(),
    }
}

fn scores(line: Line, words: &[Word]) -> Result<[u8; 5]> {
    let with_decimals = join_decimal_commas(line, words);
    let words = with_decimals.as_deref().unwrap_or(words);

    let mut scores = [0; SCORES];
    for (place, word) in scores.iter_mut().zip(words) {
        *place = score(word.text).map_err(|cause| line.at(word.part.clone(), cause))?;
    }

    if let Some(sixth) = words.get(SCORES) {
        let found = format!("{} follows the fifth score", quoted(sixth.text));
        return Err(line.at(sixth.part.clone(), other_column(found)));
    }
    if words.len() < SCORES {
        let found = format!("the student has {}", counted(words.len(), "score"));
        let end = line.text.len();
        return Err(line.at(end..end, Invalid::new(GradesInput, found, "five scores")));
    }

    // In `Bo;Li;9 0;80;70;60` a slip has split one score in two, and another is missing.
    let is_punctuated = words[1].gap.has_punctuation();
    if words[2..].iter().any(|word| word.gap.has_punctuation() != is_punctuated) {
        let found = "the scores are separated in two ways";
        let cause = Invalid::new(GradesInput, found, "the same separator between all five");
        return Err(line.at(extent(words), cause));
    }
    Ok(scores)
}

/// In `90,0 80 70 60 50` the comma is a decimal mark, since something else separates the scores.
/// `None` if commas stand between none of the words, or between all.
fn join_decimal_commas<'a>(line: Line<'a>, words: &[Word<'a>]) -> Option<Words<'a>> {
    let commas = words.iter().skip(1).filter(|word| word.gap == Gap::Comma).count();
    if commas == 0 || commas == words.len() - 1 {
        return None;
    }

    let mut numbers = Words::new();
    for word in words {
        match numbers.last_mut() {
            Some(number) if &line.text[number.part.end..word.part.start] == "," => {
                number.part.end = word.part.end;
                number.text = &line.text[number.part.clone()];
            }
            _ => numbers.push(word.clone()),
        }
    }
    Some(numbers)
}

/// The line holds more than names and scores, as a row of a table without its header does.
fn other_column(found: String) -> Invalid {
    Invalid::new(GradesInput, found, "two names and five scores").with(Remedy::ChooseColumns)
}

fn unclear_names(found: &str) -> Invalid {
    let expected = "two words, or a comma between the names; delete the line if it is no student";
    Invalid::new(GradesInput, found, expected)
}
