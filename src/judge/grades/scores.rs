//! Where a row's five scores stand among the numbers of a report.
//!
//! `Test 1: 86, Test 2: 87, Test 3: 88, Test 4: 90, Final: 91` has nine numbers. Its list starts at the
//! second, and has the spacing `[1, 1, 1, 0]`.

use super::numbers::Number;
use super::span::{Side, Span};
use super::text::Text;
use crate::base::text::is_dash;

/// How many numbers stand between each score and the next.
pub type Spacing = [u8; 4];

/// Five numbers of a text.
#[derive(Clone, Copy)]
pub struct ScoreList {
    /// The index of the first among the numbers of the text.
    first: usize,
    pub spacing: Spacing,
}

impl ScoreList {
    /// The five numbers that start at the one with this index, if the text has as many. They may have any value.
    pub fn starting_at(text: &Text, first: usize, spacing: Spacing) -> Option<ScoreList> {
        let list = ScoreList { first, spacing };
        (list.index(4) < text.numbers().len()).then_some(list)
    }

    /// That of the `nth` score, counted from 0, among the numbers of the text.
    pub fn index(self, nth: usize) -> usize {
        let mut index = self.first;
        for &skipped in &self.spacing[..nth] {
            index += usize::from(skipped) + 1;
        }
        index
    }

    pub fn number(self, text: &Text, nth: usize) -> Number {
        text.numbers()[self.index(nth)]
    }

    pub fn numbers(self, text: &Text) -> [Number; 5] {
        std::array::from_fn(|nth| self.number(text, nth))
    }

    /// In the order of the text. A number that is no score comes out as one that nobody has.
    pub fn scores(self, text: &Text) -> [u8; 5] {
        self.numbers(text).map(|number| number.score().unwrap_or(u8::MAX))
    }

    /// The exact average.
    pub fn average(self, text: &Text) -> f64 {
        self.total(text) / 5.0
    }

    pub fn total(self, text: &Text) -> f64 {
        self.numbers(text).iter().map(|number| number.value).sum()
    }

    pub fn span(self, text: &Text) -> Span {
        self.number(text, 0).span.join(self.number(text, 4).span)
    }

    /// What stands between each score and the next.
    pub fn gaps(self, text: &Text) -> [Span; 4] {
        std::array::from_fn(|nth| self.gap(text, nth))
    }

    /// What stands between the `nth` score and the next.
    pub fn gap(self, text: &Text, nth: usize) -> Span {
        self.number(text, nth).span.gap_to(self.number(text, nth + 1).span)
    }

    /// Whether one thing stands between all the scores, such as `, `.
    pub fn is_even(self, text: &Text) -> bool {
        let [first, later @ ..] = self.gaps(text);
        later.iter().all(|&gap| text.are_alike(first, gap))
    }

    /// Whether this value stands beside the list just as each score stands beside the next.
    pub fn is_continued_by(self, text: &Text, value: Span) -> bool {
        let gap = self.span(text).gap_to(value);
        text.are_alike(self.gap(text, 0), gap)
            && self.is_even(text)
            && text.numbers_in(gap).len() == usize::from(self.spacing[0])
            && text.is_before_a_percent_sign(value) == text.has_percent_sign(self.number(text, 0))
            && self.has_a_scores_label(text, value)
            && !self.is_half_of_a_pair(text, value)
    }

    /// Whether this value has the words of a score on the side that faces away from the list. The 3.3 of
    /// `GPA: 3.3 Test 1: 86` has not. Nor has the 8 of `8 students`, below a list with one score to a line.
    fn has_a_scores_label(self, text: &Text, value: Span) -> bool {
        let side = value.side_of(self.span(text));
        let label = self.label(text, side);
        let is_vertical = text.line_breaks(self.gap(text, 0)) > 0;
        if is_vertical && text.words_in(text.rest_of_line(side, value)).len() > label.len() {
            return false;
        }
        self.words_beyond(text, side, value).starts_with(&label)
    }

    /// The words that each score has on this side, the nearest first. In `Test 1: 86 points Test 2: 87 points`,
    /// a gap has `points Test`. Only `points` follows the last score too, so `Test` comes before a score.
    fn label<'a>(self, text: &Text<'a>, side: Side) -> Vec<&'a str> {
        let gap = self.gap(text, 0);
        let at_the_far_end = self.words_beyond(text, side.opposite(), self.span(text));

        let mut label = text.words_towards(side, gap);
        for word in at_the_far_end {
            if label.pop_if(|last| *last == word).is_none() {
                break;
            }
        }
        label
    }

    /// The words on one side of this span, as far as a further score would be. The nearest is first.
    fn words_beyond<'a>(self, text: &Text<'a>, side: Side, span: Span) -> Vec<&'a str> {
        let stretch = text.stretch(side, span, usize::from(self.spacing[0]));
        text.words_towards(side, stretch)
    }

    /// True for the 500 of `442/500 86 87 88 90 91`, and for the first 91 of `86-91 86 87 88 90 91`.
    fn is_half_of_a_pair(self, text: &Text, value: Span) -> bool {
        let side = value.side_of(self.span(text));
        let [one, other] = text.numbers_in(value.join(text.stretch(side, value, 0))) else {
            return false;
        };
        let between = text.get(one.span.gap_to(other.span));
        let is_a_joiner = between.parse().is_ok_and(|mark: char| mark == '/' || is_dash(mark));
        is_a_joiner && between != text.get(self.gap(text, 0))
    }

    /// Whether this number belongs to the first score's label, as the 1 of `Test 1: 86, Test 2: 87` does.
    pub fn is_numbered_by(self, text: &Text, number: Number) -> bool {
        let labels = usize::from(self.spacing[0]);
        for index in self.first.saturating_sub(labels)..self.first {
            if text.numbers()[index].span == number.span {
                let in_the_next_label = text.numbers()[index + labels + 1];
                return in_the_next_label.is_about(number.value + 1.0)
                    && !text.has_percent_sign(number);
            }
        }
        false
    }
}
