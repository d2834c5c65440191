//! Tells a row that is no student by what stands in the place of its names.
//!
//! `Class average,73,76,79,70,67` has a label, since each of its words is one of those for statistics.
//! `Max Ash` has none, since `Ash` is no such word.

use super::cells::Row;
use super::marks::looks_like_a_mark;
use super::phrase::{List, Phrase, is_in};
use crate::base::text::joined;

const TOTAL: List = List("max maximum total totals");
const POSSIBLE: List = List("possible points pts out marks");
const BESIDE_POSSIBLE: List = List("max maximum total of score scores available full");
const STATISTICS: List =
    List("average averages avg mean median min minimum lowest highest deviation stdev");
const BESIDE_STATISTICS: List =
    List("class course section group overall score scores grade standard std");
/// The words of labels that are people's names too.
const ALSO_NAMES: List = List("max min mean mark marks");

/// What a row is, if it is no student.
#[derive(Clone, Copy, PartialEq)]
pub enum Label {
    Maxima,
    Dates,
    Statistics,
    /// `Max` or `Total`: statistics if the numbers bear that out, and else the maxima.
    Max,
    /// `Min`: statistics if the numbers bear that out, and else a student.
    Min,
    /// The test student that Canvas adds to a class.
    Dummy,
    Nameless,
}

impl Label {
    /// The label of a row, given the columns of the names.
    pub fn of(row: &Row, names: &[usize]) -> Option<Label> {
        let phrase = Phrase::new(&label_text(row, names));
        let filled = names.iter().filter(|&&column| !row.cell(column).is_empty()).count();

        if could_be_two_names(&phrase) && filled == names.len() {
            return None;
        }
        match Label::named(&phrase) {
            None if filled == 0 => Some(Label::Nameless),
            label => label,
        }
    }

    /// The label in all that a row has before its marks, where the columns of the names are not yet known.
    pub fn leading(row: &Row) -> Option<Label> {
        let text = joined(row.texts().take_while(|cell| !looks_like_a_mark(cell)), " ");
        let phrase = Phrase::new(&text);
        if could_be_two_names(&phrase) {
            return None;
        }
        Label::named(&phrase)
    }

    fn named(phrase: &Phrase) -> Option<Label> {
        if phrase.consists_of(&[TOTAL], &[List("class score scores")]) {
            Some(Label::Max)
        } else if phrase.words == ["min"] {
            Some(Label::Min)
        } else if phrase.consists_of(&[POSSIBLE], &[BESIDE_POSSIBLE])
            || phrase.consists_of(&[List("max maximum")], &[List("mark grade")])
        {
            Some(Label::Maxima)
        } else if phrase.consists_of(&[List("date dates due")], &[List("assigned")]) {
            Some(Label::Dates)
        } else if phrase.consists_of(&[STATISTICS], &[BESIDE_STATISTICS]) {
            Some(Label::Statistics)
        } else if phrase.words == ["student", "test"] || phrase.words == ["test", "student"] {
            Some(Label::Dummy)
        } else {
            None
        }
    }
}

/// `Max Marks` and `Min Min` are people.
fn could_be_two_names(phrase: &Phrase) -> bool {
    phrase.words.len() == 2 && phrase.consists_of(&[ALSO_NAMES], &[])
}

/// What stands in the place of a row's names. If no letter does, it is the row's first cell of text.
pub fn label_text(row: &Row, names: &[usize]) -> String {
    let cells = names.iter().map(|&column| row.cell(column));
    let text = joined(cells.filter(|cell| has_a_letter(cell)), " ");
    if !text.is_empty() {
        return text;
    }
    row.texts().find(|cell| has_a_letter(cell)).unwrap_or_default().to_owned()
}

fn has_a_letter(cell: &str) -> bool {
    cell.contains(char::is_alphabetic)
}

/// Whether a student's name is worded as a label might be, like `Point Value` or `Max Marks`.
pub fn has_words_of_a_label(name: &str) -> bool {
    let phrase = Phrase::new(name);
    let is_for_maxima = Label::named(&phrase) == Some(Label::Maxima);
    is_for_maxima || phrase.words.iter().any(|word| is_only_in_labels(word))
}

fn is_only_in_labels(word: &str) -> bool {
    const ALL: [List; 5] = [TOTAL, POSSIBLE, BESIDE_POSSIBLE, STATISTICS, BESIDE_STATISTICS];
    let plural = format!("{word}s");
    !ALSO_NAMES.has(word) && (is_in(&ALL, word) || is_in(&ALL, &plural))
}
