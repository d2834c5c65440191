//! Finds the maximum that a title states.
//!
//! `Quiz 1 (20)` has two numbers. The words around `1` say nothing of it, while `20` stands in brackets. So
//! the quiz is out of 20.

use std::ops::Range;

use super::marks::FULL;
use super::phrase::{List, Phrase};

/// A smaller number counts tests, and a larger one is a year or an id.
const PLAUSIBLE: Range<f64> = 5.0..1000.0;
const UNITS: List = List("pt pts points marks max maximum maxpoints");

/// The last number that a title writes as a maximum: `Q1/20`, `Q1 (20)`, `Essay 20 pts`, `MaxPoints:20`
/// or `Quiz out of 20`.
pub fn stated_maximum(title: &str) -> Option<f64> {
    let mut maximum = None;
    let mut start = 0;
    for piece in title.split_inclusive(|c| !is_in_a_number(c)) {
        let digits = piece.trim_end_matches(|c| !is_in_a_number(c));
        if let Ok(number) = digits.parse()
            && PLAUSIBLE.contains(&number)
            && is_written_as_a_maximum(number, title, start..start + digits.len())
        {
            maximum = Some(number);
        }
        start += piece.len();
    }
    maximum
}

fn is_in_a_number(c: char) -> bool {
    c.is_ascii_digit() || c == '.'
}

/// Judges the number at this part of the title by the text on either side, as far as the next digit.
fn is_written_as_a_maximum(number: f64, title: &str, part: Range<usize>) -> bool {
    let before = title[..part.start].rsplit(char::is_numeric).next().unwrap_or_default();
    let after = title[part.end..].split(char::is_numeric).next().unwrap_or_default();

    // `Q10 marks` and `Essay 20%` state none.
    if before.ends_with(char::is_alphabetic) || after.starts_with('%') {
        return false;
    }
    // Blackboard's `[Total Pts: 20 Percentage]` stands over percentages.
    let next_word = Phrase::new(after).words.into_iter().next();
    if next_word.as_ref().is_some_and(|word| List("percent percentage").has(word)) {
        return false;
    }
    if before.trim_end().ends_with('/') || before.to_lowercase().ends_with("out of ") {
        return true;
    }
    if is_a_unit(Phrase::new(before).words.last()) || is_a_unit(next_word.as_ref()) {
        return true;
    }

    // Canvas writes each assignment's id in brackets, as in `Essay (124)`.
    let is_bracketed = before.ends_with(['(', '[']) && after.starts_with([')', ']']);
    let is_an_id = number > FULL && number % 25.0 != 0.0;
    is_bracketed && !is_an_id
}

fn is_a_unit(word: Option<&String>) -> bool {
    word.is_some_and(|word| UNITS.has(word))
}
