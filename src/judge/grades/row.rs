//! Where the fields of one row stand among the tokens, and what they say.

use std::mem::replace;
use std::ops::Range;

use super::text::mixed;
use super::tokens::{At, Text};
use crate::base::text::is_dash;
use crate::spec::grades::relations::{Entry, sorted};

#[derive(Clone, Default)]
pub struct Row {
    /// The index of the student in the class.
    pub student: u32,
    /// In the order of the text. Where the two touch, one has all the tokens and the other none.
    pub names: [Range<At>; 2],
    pub percent: At,
    pub letter: Option<At>,
    /// Whether `B - 86` has the letter `B-`.
    pub spaced_dash_is_sign: bool,
    pub scores: [At; 5],
}

impl Row {
    pub fn has_field_at(&self, at: At) -> bool {
        let is_a_score = (self.scores[0]..=self.scores[4]).contains(&at);
        let is_a_name = self.names.iter().any(|name| name.contains(&at));
        is_a_score || is_a_name || at == self.percent || Some(at) == self.letter
    }

    pub fn has_grade(&self, text: &Text) -> bool {
        self.letter.is_some_and(|at| text.is_grade(at))
    }

    /// From the first field to the last.
    pub fn tokens(&self) -> Range<At> {
        let ([first, .., last], letter) = (self.scores, self.letter.unwrap_or(self.percent));
        let values = first.min(self.percent).min(letter)..last.max(self.percent).max(letter) + 1;
        let names = self.names.iter().filter(|name| !name.is_empty());
        names.fold(values, |all, name| all.start.min(name.start)..all.end.max(name.end))
    }

    /// How many line breaks stand between its first field and its last.
    pub fn height(&self, text: &Text) -> usize {
        text.height(self.tokens().start, self.tokens().end - 1)
    }

    /// The row's values. A fraction is left off its percentage, and any dash in its letter is a minus.
    pub fn entry(&self, text: &Text) -> Entry {
        let letter = self.letter.map_or(0..0, |at| text.signed(at, self.spaced_dash_is_sign));
        let letter = text.source[letter].chars().filter(|&c| c != ' ');
        Entry {
            student: self.student as usize,
            percent: text.value(self.percent).floor() as i32,
            letter: letter.map(|c| if is_dash(c) { '-' } else { c }).collect(),
            scores: text.scores(self.scores),
        }
    }

    /// A hash of what stands between the row's values. One print statement gives every row the same look.
    pub fn look(&self, text: &Text) -> u64 {
        let [a, b, c, d, e] = self.scores;
        let values = sorted([a, b, c, d, e, self.percent, self.letter.unwrap_or(self.percent)]);
        values.array_windows().filter(|[one, next]| one < next).fold(0, |look, &[one, next]| {
            let has_name = self.names.iter().any(|name| one < name.start && name.end <= next);
            outline(text.padded(one + 1..next), has_name).fold(mixed(look, ' '), mixed)
        })
    }
}

/// The line breaks and punctuation of a gap, with `w` for any run of words: `%) Final grade: (` gives
/// `%)w:(`. What differs from row to row is left out: digits, signs, padding, and the words around a name.
fn outline(gap: &str, has_name: bool) -> impl Iterator<Item = char> {
    let marks = gap.chars().filter_map(move |c| match c {
        _ if c.is_alphabetic() => (!has_name).then_some('w'),
        _ if is_dash(c) => (gap == "-").then_some(c),
        _ => (!c.is_ascii_digit() && !"+*.' \t\r".contains(c)).then_some(c),
    });
    let mut last = ' ';
    marks.filter(move |&mark| mark != replace(&mut last, mark))
}
