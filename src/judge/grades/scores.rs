//! Finds the places where a report lists some student's five scores. Every row has one, so rows are looked
//! for only there.
//!
//! `Test 1: 86, Test 2: 87, Test 3: 88, Test 4: 90, Final: 91` has nine numbers. Its list starts at the
//! second, and has the spacing `[1, 1, 1, 0]`.

use super::letters::Letters;
use super::numbers::Number;
use super::register::Register;
use super::span::Span;
use super::text::{REACH, Text};

/// The most numbers between two scores. `Test 2 (20%):` has two.
const MOST_SKIPPED: u8 = 3;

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

    fn index(self, nth: usize) -> usize {
        let skipped: u8 = self.spacing[..nth].iter().sum();
        self.first + nth + usize::from(skipped)
    }

    fn number(self, text: &Text, nth: usize) -> Number {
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

    fn gap(self, text: &Text, nth: usize) -> Span {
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
    }

    /// Whether this number belongs to the first score's label, as the 1 of `Test 1: 86, Test 2: 87` does.
    pub fn is_numbered_by(self, text: &Text, number: Number) -> bool {
        let labels = usize::from(self.spacing[0]);
        for index in self.first.saturating_sub(labels)..self.first {
            if text.numbers()[index].span == number.span {
                let in_the_next_label = text.numbers()[index + labels + 1];
                return in_the_next_label.is(number.value + 1.0) && !text.has_percent_sign(number);
            }
        }
        false
    }
}

/// Every list that has the scores of some student, in the order of the text. Lists may overlap.
pub fn score_lists(text: &Text, register: &Register, letters: &Letters) -> Vec<ScoreList> {
    let mut lists = Vec::new();
    let mut found = Vec::new();
    for first in 0..text.numbers().len() {
        let Some(list) = ScoreList::starting_at(text, first, [0; 4]) else { break };
        if !could_be_a_score(text, list, 0) {
            continue;
        }
        if stands_side_by_side(text, letters, list) {
            found.push(list);
        } else {
            extend_with_labels(text, list, 1, &mut found);
        }
        lists.extend(found.drain(..).filter(|list| register.has_scores(list.scores(text))));
    }
    without_shifted_lists(text, &lists)
}

/// It must be near the score before it, and either all five have a percent sign or none has.
fn could_be_a_score(text: &Text, list: ScoreList, nth: usize) -> bool {
    let number = list.number(text, nth);
    number.score().is_some()
        && (nth == 0 || list.gap(text, nth - 1).length() <= REACH)
        && text.has_percent_sign(number) == text.has_percent_sign(list.number(text, 0))
}

/// Whether a list without labels is one. Its later scores may have words between them, as in `86, 87, 88, 90 and 91`, but not a letter,
/// as in `70 70 70 70 C- 70`, nor the start of another row.
fn stands_side_by_side(text: &Text, letters: &Letters, list: ScoreList) -> bool {
    for nth in 1..5 {
        if !could_be_a_score(text, list, nth) {
            return false;
        }
        let gap = list.gap(text, nth - 1);
        if has_tokens(text, gap)
            && (nth == 1 || text.line_breaks(gap) > 0 || letters.occur_in(text, gap))
        {
            return false;
        }
    }
    true
}

/// Adds each way to go on from the `known` scores of this list to five, with a label between each two.
fn extend_with_labels(text: &Text, mut list: ScoreList, known: usize, found: &mut Vec<ScoreList>) {
    if is_a_label(text, list.number(text, known - 1)) {
        return;
    }
    if known == 5 {
        if !stops_before_the_fifth_label(text, list) {
            found.push(list);
        }
        return;
    }

    for skipped in 0..=MOST_SKIPPED {
        list.spacing[known - 1] = skipped;
        if list.index(known) >= text.numbers().len() {
            return;
        }
        if could_be_a_score(text, list, known) && could_be_a_label(text, list, known - 1) {
            extend_with_labels(text, list, known + 1, found);
        }
    }
}

/// Whether the gap with this index has words, or numbers as in `2) 87`. Its numbers may be anything if each gap
/// has as many. Otherwise they must look like those of `Test 2 (20%):`.
fn could_be_a_label(text: &Text, list: ScoreList, nth: usize) -> bool {
    let gap = text.get(list.gap(text, nth));
    let has_marked_number = list.spacing[nth] > 0 && gap.contains([':', '=', '(', ')', '[', ']']);
    if !has_marked_number && !gap.contains(char::is_alphabetic) {
        return false;
    }
    if list.spacing[..nth].iter().all(|&skipped| skipped == list.spacing[nth]) {
        return true;
    }
    (0..=nth).all(|gap| {
        let skipped = &text.numbers()[list.index(gap) + 1..list.index(gap + 1)];
        skipped.iter().all(|&number| number.value <= 5.0 || text.has_percent_sign(number))
    })
}

/// Leaves out an uneven list that overlaps an even one. In `Q1: 70 Q2: 70 Q3: 70 Q4: 70 Q5: 70 Average: 70`, the
/// last five 70s are no list.
fn without_shifted_lists(text: &Text, lists: &[ScoreList]) -> Vec<ScoreList> {
    let even: Vec<Span> =
        lists.iter().filter(|list| list.is_even(text)).map(|list| list.span(text)).collect();
    let mut lists = lists.to_vec();
    lists.retain(|list| list.is_even(text) || !list.span(text).overlaps_any(&even));
    lists
}

/// True for the 2 of `Test 2: 87`.
fn is_a_label(text: &Text, number: Number) -> bool {
    text.after(number.span).trim_start_matches(' ').starts_with([':', '='])
}

/// True for the five 70s that come first in `70 Test 1: 70 Test 2: 70 Test 3: 70 Test 4: 70 Test 5: 70`.
fn stops_before_the_fifth_label(text: &Text, list: ScoreList) -> bool {
    let Some(&[before, _, after]) = text.numbers().get(list.index(4) - 1..=list.index(4) + 1)
    else {
        return false;
    };
    before.is(4.0) && after.is(5.0) && is_a_label(text, before) && is_a_label(text, after)
}

fn has_tokens(text: &Text, span: Span) -> bool {
    text.get(span).contains(char::is_alphanumeric)
}
