//! Tells a summary from a row too many. After the last student, two kinds of row are a summary:
//!
//! ```text
//! Class average 80% B- 79 80 80 81 82
//! Best of the class:
//! Al Ash 88% B+ 86 87 88 90 91
//! ```
//!
//! The first has the class's means. The second is a copy of a student's row, under a heading.

use std::collections::HashSet;

use super::letters::Likeness;
use super::report::Report;
use super::row::Row;
use super::scores::ScoreList;
use super::span::{Side, Span};
use super::text::{Text, Token};
use crate::judge::grades_values::names_of;
use crate::spec::grades::model::Student;
use crate::spec::grades::relations::sorted;

/// Whether a copy says what the student's own row does. One that repeats a mistake adds no fault of its own.
pub fn says_the_same(report: &Report, copy: &Row, own: &Row) -> bool {
    let [said, again] = [own, copy].map(|row| report.answer(row).entry);
    copy.percent.is_about(own.percent.value)
        && again.letter == said.letter
        && again.scores == said.scores
}

/// Whether a word that the rows do not have stands between the last of the `rows` and the first of the `copies`.
pub fn has_heading(text: &Text, rows: &[Row], copies: &[Row]) -> bool {
    let (Some(rows), Some(copies)) = (span_of(rows), span_of(copies)) else { return false };
    if copies.start < rows.end {
        return false;
    }
    let between = rows.gap_to(copies);
    let mut tokens = text.tokens_in(between);

    // Leading tokens that also follow the copies are the tail of a row, and no heading.
    let ending = text.tokens_in(text.reach(Side::After, copies));
    let repeated =
        tokens.iter().zip(&ending).take_while(|&(&one, &other)| is_repeated(text, one, other));
    tokens.drain(..repeated.count());

    // Trailing tokens that also stand before the rows are the title again.
    let title = text.tokens_in(text.reach(Side::Before, rows));
    for of_the_title in title.into_iter().rev() {
        if tokens.pop_if(|last| is_repeated(text, *last, of_the_title)).is_none() {
            break;
        }
    }

    // The rest of the last row's line is no heading, though its `FAIL` may be new.
    let line_end = between.start + text.get(between).find('\n').unwrap_or(0);
    let mut new_words = HashSet::new();
    for token in tokens {
        if let Token::Word(word) = token
            && word.start >= line_end
        {
            new_words.insert(text.get(word));
        }
    }
    let rows = Span::new(text.whole_lines(rows).start, rows.end);
    for word in text.get(rows).split(|c: char| !c.is_alphabetic()) {
        new_words.remove(word);
    }
    !new_words.is_empty()
}

fn span_of(rows: &[Row]) -> Option<Span> {
    Some(rows.first()?.span.join(rows.last()?.span))
}

/// Numbers, such as a place, differ from one time to the next.
fn is_repeated(text: &Text, one: Token, other: Token) -> bool {
    matches!(one, Token::Number(_)) || text.get(one.span()) == text.get(other.span())
}

/// The mean of each of the five scores: as the input has them, and from low to high.
#[expect(clippy::cast_precision_loss, reason = "no class is that large")]
fn means(class: &[Student]) -> [[f64; 5]; 2] {
    let mut as_typed = [0.0; 5];
    let mut rising = [0.0; 5];
    for student in class {
        for nth in 0..5 {
            as_typed[nth] += f64::from(student.scores()[nth]);
            rising[nth] += f64::from(sorted(student.scores())[nth]);
        }
    }
    [as_typed, rising].map(|totals| totals.map(|total| total / class.len() as f64))
}

/// Whether this list has the class's means, rounded in any way, and its `lines` name no student.
pub fn has_the_means(report: &Report, list: ScoreList, lines: Span) -> bool {
    let numbers = list.numbers(&report.text);
    let are_close = means(report.class).iter().any(|means| {
        means.iter().zip(numbers).all(|(mean, number)| (number.value - mean).abs() < 1.0)
    });
    are_close && !names_a_student(report, lines)
}

/// Whether these lines have both names of some student as words. A letter does not count as a name.
fn names_a_student(report: &Report, lines: Span) -> bool {
    let lines = report.text.get(lines);
    let mut words: HashSet<&str> = lines.split(|c: char| !c.is_alphabetic()).collect();
    words.retain(|word| report.letters.likeness(word) != Likeness::OfTheScale);

    report.class.iter().any(|student| {
        let names = names_of(student);
        let mut parts = names.iter().flat_map(|name| name.split(|c: char| !c.is_alphabetic()));
        parts.all(|part| words.contains(part))
    })
}
