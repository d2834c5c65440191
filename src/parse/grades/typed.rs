//! `grades.input`, `grades.score`: the words of one line to a student.

use std::borrow::Cow;
use std::ops::Range;

use smallvec::SmallVec;

use crate::base::Invalid;
use crate::base::RuleId::GradesInput;
use crate::base::text::{
    counted, is_blank, is_dash, is_number, is_separator, quoted, starts_like_number, unsigned,
};
use crate::parse::diagnostic::{Diagnostic, Line, Result};
use crate::spec::grades::model::{Student, not_a_name, out_of_range};

const NAMES: &str = "two words, or a comma between the names; delete the line if it is no student";
const OTHER_COLUMNS: &str = "two names and five scores; for a table with more, give --columns";
const SCORE: &str = "a whole number from 0 to 100";

pub fn student(line: Line) -> Result<Student> {
    let words = &words(line)?;
    if let Some(pair) = words.windows(2).find(|pair| pair[1].gap == Gap::EmptyCell) {
        let cause = Invalid::new(GradesInput, "a cell is empty", "a name or a score in every cell");
        return Err(line.at(pair[0].part.end..pair[1].part.start, cause));
    }
    let is_score = |(index, word): (usize, &Word)| {
        if index < 2 || word.quoted { is_number(word.text) } else { starts_like_number(word.text) }
    };
    let (name_words, score_words) =
        words.split_at(words.iter().enumerate().position(is_score).unwrap_or(words.len()));
    let [first, last] = names(line, name_words, score_words)?;
    let scores = scores(line, score_words)?;
    Student::new(&first, &last, scores).map_err(|cause| line.at(extent(name_words), cause))
}

/// Why a line that is no title is no student either.
pub fn no_student(line: Line) -> Diagnostic {
    let mut error = student(line).err().unwrap_or_else(|| line.all(not_a_name(line.text)));
    error.0.cause.expected = "two names and five scores; delete the line if it is no student";
    error
}

type Name<'a> = Cow<'a, str>;

fn names<'a>(line: Line, words: &[Word<'a>], scores: &[Word]) -> Result<[Name<'a>; 2]> {
    let refuse = |words: &[Word], found: String, expected| {
        Err(line.at(extent(words), Invalid::new(GradesInput, found, expected)))
    };
    let mut cells = words.chunk_by(|_, next| !next.starts_cell());
    match (cells.next(), cells.next(), cells.next()) {
        _ if let Some(at) = words.iter().position(|word| word.text.contains('@')) => {
            refuse(&words[at..=at], format!("{} is no name", quoted(words[at].text)), OTHER_COLUMNS)
        }
        (Some(first), Some(last), None) => Ok([name(first), name(last)]),
        (.., Some(third)) if scores.len() >= 5 => {
            refuse(third, format!("{} is a third name", quoted(&name(third))), OTHER_COLUMNS)
        }
        (Some([word, ..]), None, _) if word.gap.has_punctuation() => {
            refuse(words, "the cell before this one is empty".to_owned(), NAMES)
        }
        (Some([first, last]), None, _) => Ok([text(first), text(last)]),
        (Some([both]), None, _) if let Some((first, last)) = two_words(&text(both)) => {
            Ok([first, last].map(|name| name.to_owned().into()))
        }
        (None, ..) => refuse(&scores[..1], not_a_name(scores[0].text).found, OTHER_COLUMNS),
        _ if words.len() > 2 && words.len() + scores.len() == 7 => {
            Err(line.at(extent(&words[2..3]), not_a_score(words[2].text)))
        }
        _ => refuse(words, format!("cannot tell two names in {}", quoted(&name(words))), NAMES),
    }
}

/// The names in one quoted cell. With a comma in it, nothing says which name comes first.
fn two_words(cell: &str) -> Option<(&str, &str)> {
    let (first, last) = cell.split_once(is_blank)?;
    let last = last.trim_start_matches(is_blank);
    (!first.contains(is_separator) && !last.contains(is_separator)).then_some((first, last))
}

fn name<'a>(words: &[Word<'a>]) -> Name<'a> {
    match words {
        [word] => text(word),
        _ => words.iter().map(text).collect::<Vec<_>>().join(" ").into(),
    }
}

fn text<'a>(word: &Word<'a>) -> Name<'a> {
    if word.quoted { word.text.replace("\"\"", "\"").into() } else { word.text.into() }
}

fn scores(line: Line, words: &[Word]) -> Result<[u8; 5]> {
    let with_decimals = join_decimal_commas(line, words);
    let words = with_decimals.as_deref().unwrap_or(words);
    let refuse = |part, found, wanted| Err(line.at(part, Invalid::new(GradesInput, found, wanted)));
    let mut scores = [0; 5];
    for (index, word) in words.iter().enumerate().take(5) {
        scores[index] = score(word.text).map_err(|cause| line.at(word.part.clone(), cause))?;
    }
    if let Some(sixth) = words.get(5) {
        let found = format!("{} follows the fifth score", quoted(sixth.text));
        return refuse(sixth.part.clone(), found, OTHER_COLUMNS);
    }
    if words.len() < 5 {
        let found = format!("the student has {}", counted(words.len(), "score"));
        return refuse(line.text.len()..line.text.len(), found, "five scores");
    }
    // In `Bo;Li;9 0;80;70;60` a slip has split one score in two, and another is missing.
    let in_cells = |word: &Word| word.gap.has_punctuation();
    if words[1..].iter().any(|word| in_cells(word) != in_cells(&words[1])) {
        let found = "the scores are separated in two ways".to_owned();
        return refuse(extent(words), found, "the same separator between all five");
    }
    Ok(scores)
}

/// Where some scores are separated by something else, the comma in `90,5` is a decimal mark.
fn join_decimal_commas<'a>(line: Line<'a>, words: &[Word<'a>]) -> Option<Words<'a>> {
    let commas = words.iter().skip(1).filter(|word| word.gap == Gap::Comma).count();
    if commas == 0 || commas == words.len() - 1 {
        return None;
    }
    let numbers = words.chunk_by(|left, right| &line.text[left.part.end..right.part.start] == ",");
    let join = |pieces: &[Word<'a>]| match pieces {
        [whole] => whole.clone(),
        _ => Word { text: &line.text[extent(pieces)], part: extent(pieces), ..pieces[0] },
    };
    Some(numbers.map(join).collect())
}

/// Reads `90`, and a spreadsheet's `90.0`, `90,00`, `9.0E+01` or `90 %`.
pub fn score(text: &str) -> Result<u8, Invalid> {
    if let Ok(score @ 0..=100) = text.parse() {
        return Ok(score);
    } else if let (true, Ok(value)) = (text.contains("E+"), text.parse::<f64>()) {
        return score(&value.to_string());
    }
    let number = unsigned(text.strip_suffix('%').unwrap_or(text).trim_end_matches(is_blank));
    let (whole, fraction) = number.split_once(['.', ',']).unwrap_or((number, "0"));
    // In `1,000` the zeros may as well be thousands.
    let is_zero =
        fraction.bytes().all(|it| it == b'0') && !(whole.len() == 1 && fraction.len() == 3);
    let is_whole = is_zero && !whole.is_empty() && !fraction.is_empty();
    if !is_number(number) || unsigned(number) != number || !is_whole {
        return Err(not_a_score(text));
    }
    match whole.parse() {
        Ok(score @ 0..=100) if !text.starts_with(is_dash) => Ok(score),
        _ => Err(out_of_range(text)),
    }
}

fn not_a_score(text: &str) -> Invalid {
    Invalid::new(GradesInput, format!("{} is not a score", quoted(text)), SCORE)
}

/// Where these words stand in their line.
fn extent(words: &[Word]) -> Range<usize> {
    words.first().zip(words.last()).map_or(0..0, |(first, last)| first.part.start..last.part.end)
}

/// What stands before a word, besides any spaces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gap {
    Space,
    Tab,
    Comma,
    Semicolon,
    /// Two commas or semicolons with nothing between them.
    EmptyCell,
}

impl Gap {
    fn has_punctuation(self) -> bool {
        !matches!(self, Gap::Space | Gap::Tab)
    }

    /// This gap with one more character, or `None` if that starts a word.
    fn and(self, c: char) -> Option<Gap> {
        match (self, c) {
            (Gap::Space, '\t') => Some(Gap::Tab),
            (Gap::Space | Gap::Tab, ',' | '，') => Some(Gap::Comma),
            // In `Bo ,;Li` a typed comma meets a spreadsheet's semicolon, and no cell is empty.
            (Gap::Space | Gap::Tab | Gap::Comma, ';' | '；') => Some(Gap::Semicolon),
            (_, ',' | '，' | ';' | '；') => Some(Gap::EmptyCell),
            _ => is_blank(c).then_some(self),
        }
    }
}

/// A run of characters between separators, or everything between a pair of quotes.
#[derive(Clone, Debug)]
pub struct Word<'a> {
    pub gap: Gap,
    pub text: &'a str,
    pub quoted: bool,
    /// Where it stands in the line, with its quotes.
    pub part: Range<usize>,
}

impl Word<'_> {
    pub fn starts_cell(&self) -> bool {
        self.gap != Gap::Space
    }
}

pub type Words<'a> = SmallVec<[Word<'a>; 8]>;

pub fn words(line: Line<'_>) -> Result<Words<'_>> {
    let (mut words, mut gap, mut at) = (Words::new(), Gap::Space, 0);
    while let Some(c) = line.text[at..].chars().next() {
        if let Some(wider) = gap.and(c) {
            at += c.len_utf8();
            gap = wider;
            continue;
        }
        let rest = &line.text[at..];
        // Inside a cell, as in `Dwayne "Rock" , Johnson`, a quote is part of the name.
        let quoted = c == '"' && (gap != Gap::Space || words.last().is_none_or(|word| word.quoted));
        let (text, length) = if quoted {
            let length = quoted_length(rest).ok_or_else(|| unclosed(line, at))?;
            (rest[1..length - 1].trim_matches(is_blank), length)
        } else {
            let length = word_length(rest);
            (&rest[..length], length)
        };
        if !text.is_empty() {
            words.push(Word { gap, text, quoted, part: at..at + length });
            gap = Gap::Space;
        }
        at += length;
    }
    Ok(words)
}

/// The length up to a separator. Letters and digits are passed as bytes, which is quicker.
fn word_length(text: &str) -> usize {
    let plain = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
    let rest = &text[plain..];
    plain + if rest.starts_with(' ') { 0 } else { rest.find(is_separator).unwrap_or(rest.len()) }
}

/// The length up to and including the closing quote. A doubled quote does not close.
fn quoted_length(text: &str) -> Option<usize> {
    let mut length = 0;
    while text[length..].starts_with('"') {
        length += text[length + 1..].find('"')? + 2;
    }
    Some(length)
}

pub fn unclosed(line: Line, at: usize) -> Diagnostic {
    let cause = Invalid::new(GradesInput, "this quote is not closed", "a closing `\"`");
    line.at(at..line.text.ceil_char_boundary(at + 1), cause)
}

/// True for an empty line, and for a spreadsheet's row of empty cells.
pub fn is_empty(line: Line) -> bool {
    !line.text.contains(char::is_alphanumeric) && words(line).is_ok_and(|words| words.is_empty())
}
