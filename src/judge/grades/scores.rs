//! Finds the places where a report lists a student's five scores. Every row has one.

use super::register::Register;
use super::tokens::{At, Kind, Side, Text};

/// How many numbers stand between each score and the next, in labels such as `Test 2:`.
pub type Spacing = [u8; 4];

/// Five numbers that are the scores of some students.
#[derive(Clone, Copy)]
pub struct ScoreList {
    pub scores: [At; 5],
    pub spacing: Spacing,
}

/// All of them, in the order of the text.
pub fn score_lists(text: &Text, register: &Register) -> Vec<ScoreList> {
    let mut lists = Vec::with_capacity(text.count() as usize / 8);
    for first in (0..text.count()).filter(|&at| matches!(text.kind(at), Kind::Score(_))) {
        extend(text, ScoreList { scores: [first; 5], spacing: [0; 4] }, 1, &mut |list| {
            lists.extend(register.group(text.scores(list.scores)).map(|_| list));
        });
    }
    lists
}

/// Hands on each way to go on from `known` scores to five.
fn extend(text: &Text, mut list: ScoreList, known: usize, found: &mut impl FnMut(ScoreList)) {
    let last = list.scores[known - 1];
    for (skipped, next) in (0..=2).zip(text.numbers(Side::After, last..last + 1)) {
        (list.scores[known], list.spacing[known - 1]) = (next, skipped);
        if are_listed_alike(text, &list.scores[..=known]) {
            if known == 4 { found(list) } else { extend(text, list, known + 1, found) }
        }
        // A number is skipped only as part of a label: `Test 2:`, `2)` or `Test 2 (20%):`.
        let is_mark = |c: char| c.is_alphabetic() || ":=()[]".contains(c);
        let fits = if skipped == 0 { text.value(next) <= 5.0 } else { text.has_percent_sign(next) };
        if !fits || !text.padded(last + 1..next + 1).contains(is_mark) {
            break;
        }
    }
}

/// False where another field is among these numbers: `70% C- 70 70 70 70`, or the 5 of `Test 5:`.
fn are_listed_alike(text: &Text, scores: &[At]) -> bool {
    let [first, last] = [scores[0], scores[scores.len() - 1]];
    let is_and = |at: At| scores.len() == 5 && at + 1 == last && !text.could_be_letter(at);
    let is_label = || text.padded(last + 1..last + 1).trim().starts_with(['=', ':']);
    let has_other_field = match scores.array_windows().any(|&[one, next]| one + 1 == next) {
        true => (first..last).any(|at| !scores.contains(&at) && !is_and(at)),
        false => scores.len() == 5 && is_label(),
    };
    let is_score = matches!(text.kind(last), Kind::Score(_));
    is_score && !has_other_field && text.has_percent_sign(first) == text.has_percent_sign(last)
}
