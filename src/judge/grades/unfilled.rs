//! Finds the line that a program prints for a slot of its array that no student filled, such as
//! `null null 0% F` or `0% F 0 0 0 0 0`. It lacks too much of a row to be found by the layout.

use std::collections::HashSet;

use super::letters::{Likeness, is_unset, word_of};
use super::reading::Reading;
use super::report::Report;
use super::span::Span;
use super::text::{REACH, Token};

/// The first such line. Lines that overlap the `spare_rows`, summaries among them, are skipped.
pub fn unfilled_slot(report: &Report, reading: &Reading, spare_rows: &[Span]) -> Option<Span> {
    let text = &report.text;
    let labels = labels(report, reading);
    for free in reading.free_spans(text) {
        let mut follows_a_row = free.start > 0;
        for line in text.lines_in(free) {
            let starts_a_line = line.start == 0 || text.before(line).ends_with('\n');
            let ends_a_line = line.end == text.all().end || text.get(line).ends_with('\n');
            if !starts_a_line || !ends_a_line || line.length() > REACH {
                continue;
            }
            let contents = Contents::of(report, line, &labels);
            let is_unfilled = contents.is_unset() || contents.is_all_zero();
            if (is_unfilled || (follows_a_row && contents.is_a_zero_and_a_letter()))
                && !line.overlaps_any(spare_rows)
            {
                return Some(line);
            }
            follows_a_row &= !text.has_tokens(line);
        }
    }
    None
}

/// The words of the first row that are no field, such as `Name` and `Grade`.
fn labels<'a>(report: &Report<'a>, reading: &Reading) -> HashSet<&'a str> {
    let text = &report.text;
    let Some(row) = reading.rows.first() else { return HashSet::new() };
    let mut tokens = row.further_tokens(text, reading.lines_of(text, 0));
    tokens.extend(text.tokens_in(row.list.span(text)));
    tokens.into_iter().map(|token| text.get(token.span())).collect()
}

/// How many tokens of each kind a line has, apart from the rows' labels.
#[derive(Default)]
struct Contents {
    unset: usize,
    letters: usize,
    zeros: usize,
    other_numbers: usize,
    other_words: usize,
    /// A line that counts the students with some letter, such as `A: 0 (NaN%)`, starts with that letter.
    starts_with_a_letter: bool,
    /// Whether it has the letter for 0%. A count such as `0 A` has not.
    has_the_lowest_letter: bool,
}

impl Contents {
    fn of(report: &Report, line: Span, labels: &HashSet<&str>) -> Contents {
        let text = &report.text;
        let lowest = report.policy.scale.bands().last().map(|(letter, _)| word_of(letter.as_str()));
        let mut contents = Contents::default();
        for token in text.tokens_in(line) {
            match token {
                Token::Number(number) if number.value == 0.0 => contents.zeros += 1,
                Token::Number(_) => contents.other_numbers += 1,
                Token::Word(word) if is_unset(text.get(word)) => contents.unset += 1,
                Token::Word(word) if report.likeness(word) >= Likeness::Likely => {
                    contents.starts_with_a_letter |= contents.values() == 0;
                    contents.has_the_lowest_letter |= lowest == Some(text.get(word));
                    contents.letters += 1;
                }
                Token::Word(word) if labels.contains(text.get(word)) => {}
                Token::Word(_) => contents.other_words += 1,
            }
        }
        contents
    }

    fn values(&self) -> usize {
        self.unset + self.letters + self.zeros + self.other_numbers
    }

    /// `null null 0% F`, or `None 0`.
    fn is_unset(&self) -> bool {
        let has_enough = match self.unset {
            0 => false,
            1 => self.values() > 1 && !self.starts_with_a_letter,
            _ => true,
        };
        has_enough && self.other_words == 0 && self.letters <= 1
    }

    /// `0% F 0 0 0 0 0`.
    fn is_all_zero(&self) -> bool {
        self.has_only_zeros_and_a_letter() && self.zeros >= 5
    }

    /// `(0%) (F)`, which is a slot only right below a row.
    fn is_a_zero_and_a_letter(&self) -> bool {
        self.has_only_zeros_and_a_letter()
            && self.zeros > 0
            && self.has_the_lowest_letter
            && !self.starts_with_a_letter
    }

    fn has_only_zeros_and_a_letter(&self) -> bool {
        self.letters == 1 && self.other_numbers == 0 && self.other_words == 0
    }
}
