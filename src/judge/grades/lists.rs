//! Finds the places where a report lists some student's five scores. Every row has one, so rows are looked
//! for only there.
//!
//! Scores stand side by side, as in `[86, 87, 88, 90, 91]`, or each has a label, as in `Test 1: 86, Test 2: 87`.
//! A label may have numbers of its own, which are skipped.

use super::letters::Letters;
use super::numbers::Number;
use super::register::Register;
use super::scores::ScoreList;
use super::span::Span;
use super::text::{REACH, Text};

/// The most numbers between two scores. `Test 2 (20%):` has two.
const MOST_SKIPPED: u8 = 3;
/// Labels count the scores, so they go up to `Test 5`.
const HIGHEST_LABEL: f64 = 5.0;

/// Every list that has the scores of some student, in the order of the text. Lists may overlap.
pub fn score_lists(text: &Text, register: &Register, letters: &Letters) -> Vec<ScoreList> {
    let mut lists = Vec::new();
    // The numbers of a list such as `86 87 88 90 91` start no list with labels. To know that saves much time.
    let mut try_labels_from = 0;
    for first in 0..text.numbers().len() {
        let Some(list) = ScoreList::starting_at(text, first, [0; 4]) else { break };
        if stands_side_by_side(text, letters, list) && register.has_scores(list.scores(text)) {
            lists.push(list);
            if list.is_even(text) {
                try_labels_from = first + 5;
            }
        }
        if first >= try_labels_from && could_be_a_score(text, list, 0) {
            let mut found = Vec::new();
            extend_with_labels(text, list, 1, &mut found);
            lists.extend(found.into_iter().filter(|list| register.has_scores(list.scores(text))));
        }
    }
    drop_shifted_lists(text, &mut lists);
    lists
}

/// It must be near the score before it, and either all five have a percent sign or none has.
fn could_be_a_score(text: &Text, list: ScoreList, nth: usize) -> bool {
    let number = list.number(text, nth);
    number.score().is_some()
        && (nth == 0 || list.gap(text, nth - 1).length() <= REACH)
        && text.has_percent_sign(number) == text.has_percent_sign(list.number(text, 0))
}

/// Whether these five numbers are a list without labels. One later gap may have words, as in
/// `86, 87, 88, 90 and 91`. But it has no letter, as in `70 70 70 70 C- 70`, nor the start of another row.
fn stands_side_by_side(text: &Text, letters: &Letters, list: ScoreList) -> bool {
    let numbers = list.numbers(text);
    let has_signs = text.has_percent_sign(numbers[0]);
    for number in numbers {
        if number.score().is_none() || text.has_percent_sign(number) != has_signs {
            return false;
        }
    }

    let gaps = list.gaps(text);
    let mut with_words = gaps.into_iter().filter(|&gap| text.has_tokens(gap));
    if let Some(gap) = with_words.next() {
        let is_harmless =
            gap != gaps[0] && text.line_breaks(gap) == 0 && !letters.occur_in(text, gap);
        if !is_harmless || with_words.next().is_some() {
            return false;
        }
    }
    list.span(text).length() <= REACH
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
        let is_labelled = has_a_label(text, list, known - 1);
        // The 87 of `86 87 88` is no label, whatever comes later.
        if skipped > 0 && !is_labelled {
            return;
        }
        if is_labelled && could_be_a_score(text, list, known) && may_skip(text, list, known - 1) {
            extend_with_labels(text, list, known + 1, found);
        }
    }
}

/// Whether the gap with this index has words, or a number that is marked off as in `2) 87` or `2. 87`.
fn has_a_label(text: &Text, list: ScoreList, nth: usize) -> bool {
    let gap = text.get(list.gap(text, nth));
    let has_a_mark = list.spacing[nth] > 0
        && (gap.contains([':', '=', '(', ')', '[', ']']) || gap.contains(". "));
    has_a_mark || gap.contains(char::is_alphabetic)
}

/// The numbers in the gaps up to this one may be anything if each gap has as many. Otherwise they must look
/// like those of `Test 2 (20%):`.
fn may_skip(text: &Text, list: ScoreList, nth: usize) -> bool {
    list.spacing[..nth].iter().all(|&skipped| skipped == list.spacing[nth])
        || (0..=nth).all(|gap| skips_only_a_label(text, list, gap))
}

/// Whether the numbers in this gap could be a label's. In `Test 2 (20%): 87`, each is small or has a percent
/// sign, and the last has other text before it than the score has. In the prompts `Score 2? Score 3?`, the 2 has
/// the same text before it as the 3, so it is no label.
fn skips_only_a_label(text: &Text, list: ScoreList, nth: usize) -> bool {
    let numbers = &text.numbers()[list.index(nth)..=list.index(nth + 1)];
    let [.., earlier, last_skipped, score] = numbers else { return true };
    let skipped = &numbers[1..numbers.len() - 1];

    let before_the_skipped = earlier.span.gap_to(last_skipped.span);
    let before_the_score = last_skipped.span.gap_to(score.span);
    skipped.iter().all(|&number| number.value <= HIGHEST_LABEL || text.has_percent_sign(number))
        && !text.are_alike(before_the_skipped, before_the_score)
}

/// Leaves out an uneven list that overlaps an even one. In `Q1: 70 Q2: 70 Q3: 70 Q4: 70 Q5: 70 Average: 70`, the
/// last five 70s are no list.
fn drop_shifted_lists(text: &Text, lists: &mut Vec<ScoreList>) {
    if lists.array_windows().all(|[one, next]| one.index(4) < next.index(0)) {
        return;
    }
    let even: Vec<Span> =
        lists.iter().filter(|list| list.is_even(text)).map(|list| list.span(text)).collect();
    lists.retain(|list| list.is_even(text) || !list.span(text).overlaps_any(&even));
}

/// True for the 2 of `Test 2: 87`, but not for the 91 of `T5=91 = 442`.
fn is_a_label(text: &Text, number: Number) -> bool {
    text.after(number.span).trim_start_matches(' ').starts_with([':', '='])
        && !text.before(number.span).trim_end_matches(' ').ends_with([':', '='])
}

/// True for the five 70s that come first in `70 Test 1: 70 Test 2: 70 Test 3: 70 Test 4: 70 Test 5: 70`.
fn stops_before_the_fifth_label(text: &Text, list: ScoreList) -> bool {
    let Some(&[before, _, after]) = text.numbers().get(list.index(4) - 1..=list.index(4) + 1)
    else {
        return false;
    };
    before.is_about(4.0)
        && after.is_about(5.0)
        && is_a_label(text, before)
        && is_a_label(text, after)
}
