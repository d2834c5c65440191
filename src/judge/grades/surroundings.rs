//! Looks around one row for a field that is said again. What stands beside a field and is set off like it, or
//! has the same label, is that field again:
//!
//! ```text
//! Al Bo Bay 72% Grade: C- Grade: F 70 71 72 73 75 0
//! ```
//!
//! Here `Al` is a name again, `F` the letter and `0` a score. Whether that is a fault is decided in `twice`.

use std::collections::HashSet;

use super::letters::{Likeness, SpacedDash, is_unset};
use super::numbers::Number;
use super::reading::Reading;
use super::report::Report;
use super::row::Row;
use super::span::{Side, Span};
use super::text::{Text, Token};
use crate::judge::grades_values::names_of;

/// A row, and the words and numbers near it that are no field. Any of them may say a field again.
pub struct Surroundings<'a> {
    report: &'a Report<'a>,
    reading: &'a Reading,
    index: usize,
    row: &'a Row,
    further: Vec<Token>,
}

impl<'a> Surroundings<'a> {
    /// Those of the row with this index.
    pub fn of(report: &'a Report, reading: &'a Reading, index: usize) -> Surroundings<'a> {
        let text = &report.text;
        let row = &reading.rows[index];
        let near = text.around(row.span).within(reading.between_neighbours(text, index));
        let mut further = row.further_tokens(text, near);

        // The 3 of `Al Ash 3rd` is no number, even where the row says that name again.
        for name in names_of(&report.class[row.student]) {
            if !further.is_empty() && name.contains(|c: char| c.is_ascii_digit()) {
                let again: Vec<Span> = text.places_of(name, near).collect();
                further.retain(|token| !token.span().overlaps_any(&again));
            }
        }
        Surroundings { report, reading, index, row, further }
    }

    pub fn is_empty(&self) -> bool {
        self.further.is_empty()
    }

    fn words(&self) -> impl Iterator<Item = Span> {
        self.further.iter().filter_map(|token| match *token {
            Token::Word(word) => Some(word),
            Token::Number(_) => None,
        })
    }

    fn numbers(&self) -> impl Iterator<Item = Number> {
        self.further.iter().filter_map(|token| match *token {
            Token::Word(_) => None,
            Token::Number(number) => Some(number),
        })
    }

    fn is_part_of_own_name(&self, word: Span) -> bool {
        self.is_part_of_name(self.row.student, word)
    }

    fn is_part_of_name(&self, student: usize, word: Span) -> bool {
        let word = self.report.text.get(word);
        let names = names_of(&self.report.class[student]);
        names.iter().any(|name| name.split(|c: char| !c.is_alphabetic()).any(|part| part == word))
    }

    /// What goes on from the five scores on this side as a sixth would: a number, or a word such as `undefined`.
    pub fn beside_the_scores(&self, side: Side) -> Option<Token> {
        let text = &self.report.text;
        let list = self.row.list;
        let scores = list.span(text);
        self.further.iter().copied().find(|&token| {
            let span = token.span();
            let is_a_value = matches!(token, Token::Number(_)) || is_unset(text.get(span));
            is_a_value && span.side_of(scores) == side && list.is_continued_by(text, span)
        })
    }

    /// The words that stand beside a name, with only blanks between or what stands between the two names.
    /// The student's whole name, said again, does not count.
    pub fn beside_the_names(&self) -> Vec<Span> {
        let text = &self.report.text;
        let [one, other] = self.row.names;
        let between_names = one.gap_to(other);

        let mut found = Vec::new();
        for word in self.words() {
            for gap in [word.gap_to(one), word.gap_to(other)] {
                let is_blank = text.get(gap).trim_matches([' ', '\t']).is_empty();
                if is_blank || (text.are_alike(gap, between_names) && text.line_breaks(gap) == 0) {
                    found.push(word);
                }
            }
        }
        let own_words = self.words().filter(|&word| self.is_part_of_own_name(word));
        let own_words: HashSet<&str> = own_words.map(|word| text.get(word)).collect();
        if own_words.len() > 1 {
            found.retain(|&word| !self.is_part_of_own_name(word));
        }
        found
    }

    /// Whether this word is a name that a variable kept: that of the row above, or of the student who came
    /// just before in the input. A `B` is more likely a letter.
    pub fn is_left_over_name(&self, word: Span) -> bool {
        let above = self.index.checked_sub(1).map(|above| self.reading.rows[above].student);
        let earlier = self.row.student.checked_sub(1);
        let mut others = above.into_iter().chain(earlier);
        self.report.likeness(word) == Likeness::AnyWord
            && !self.is_part_of_own_name(word)
            && others.any(|other| self.is_part_of_name(other, word))
    }

    /// The words that look like letters and say the row's letter again, each with its signs.
    pub fn letters_again(&self, dash: SpacedDash) -> Vec<Span> {
        let text = &self.report.text;
        let Some(own) = self.row.letter else { return Vec::new() };

        let mut found = Vec::new();
        for word in self.words() {
            if self.report.likeness(word) < Likeness::Likely || self.is_part_of_own_name(word) {
                continue;
            }
            let other = self.report.letters.with_signs(text, word, dash);
            if (is_beside(text, own, other) || self.have_one_label(own, other))
                && (is_on_one_line(text, own, other) || self.continues_on_its_own_line(own, other))
                && !self.belongs_to_a_score(word)
            {
                found.push(other);
            }
        }
        found
    }

    /// Whether two values have the same words and a colon or an equals sign before them, as in `Grade: B+`.
    pub fn have_one_label(&self, one: Span, other: Span) -> bool {
        let text = &self.report.text;
        let Some(later_label) = label(text.get(one.gap_to(other))) else { return false };

        // A name is no part of the label that follows it.
        let earlier = one.min(other);
        let mut before = text.reach(Side::Before, earlier);
        for name in self.row.names {
            if name.end <= earlier.start {
                before.start = before.start.max(name.end);
            }
        }
        label(text.get(before)) == Some(later_label)
    }

    /// Whether the later letter is on the next line, with the same label before it and like text after it. That
    /// of `A: 3 students` is not. A line with the next row's letter may be a heading.
    fn continues_on_its_own_line(&self, own: Span, other: Span) -> bool {
        let text = &self.report.text;
        let next_letter = self.reading.rows.get(self.index + 1).and_then(|next| next.letter);
        let is_a_heading = other.start >= self.row.span.end
            && next_letter.is_some_and(|next| text.get(next) == text.get(other));
        if is_a_heading || text.line_breaks(own.gap_to(other)) != 1 {
            return false;
        }

        let earlier = own.min(other);
        let later = own.max(other);
        let earlier_start = text.get(text.rest_of_line(Side::Before, earlier)).trim();
        let later_start = text.get(text.rest_of_line(Side::Before, later)).trim();
        earlier_start.ends_with(later_start)
            && text.are_alike(
                text.rest_of_line(Side::After, earlier),
                text.rest_of_line(Side::After, later),
            )
    }

    /// Whether this is the last score's letter in `90 (A) 91 (A)`, or the first one's label in `A1: 86 A2: 87`.
    fn belongs_to_a_score(&self, word: Span) -> bool {
        let text = &self.report.text;
        let scores = self.row.list.span(text);
        self.has_letters(scores) && !self.has_letters(scores.gap_to(word))
    }

    fn has_letters(&self, span: Span) -> bool {
        let words = self.report.text.words_in(span);
        words.into_iter().any(|word| self.report.likeness(word) >= Likeness::Likely)
    }

    /// The first number in this `extent` of the row that says the percentage again, and says another.
    pub fn second_percentage(&self, extent: Span) -> Option<Number> {
        let text = &self.report.text;
        self.numbers().find(|&number| {
            let is_again = self.have_one_label(self.row.percent.span, number.span)
                || (text.has_percent_sign(number) && !self.has_another_use(number));
            let is_in_the_row =
                extent.contains(number.span) || self.repeats_the_percentages_line(number);
            let is_honest = number.is_about(self.row.percent.value)
                || number.is_about(self.row.list.average(text));
            is_again && is_in_the_row && !is_honest
        })
    }

    /// Whether the percentage has a line to itself, and the line above or below starts alike and has this number.
    fn repeats_the_percentages_line(&self, number: Number) -> bool {
        let text = &self.report.text;
        let own = self.row.percent.span;
        let line = text.whole_lines(own);
        let is_alone = !line.overlaps(self.row.list.span(text))
            && self.row.fields().iter().filter(|placed| line.overlaps(placed.span)).count() == 1;
        is_alone
            && text.line_breaks(own.gap_to(number.span)) == 1
            && text.are_alike(
                text.rest_of_line(Side::Before, own),
                text.rest_of_line(Side::Before, number.span),
            )
    }

    /// Whether this number with a percent sign belongs to the scores, or to markup.
    fn has_another_use(&self, number: Number) -> bool {
        let text = &self.report.text;
        self.row.list.is_continued_by(text, number.span)
            || self.is_a_score_again(number)
            || self.is_in_a_scores_label(number)
            || is_inside_a_tag(text, number.span)
    }

    /// True for `Highest: 91%`, and for any score where the scores have percent signs themselves.
    fn is_a_score_again(&self, number: Number) -> bool {
        let text = &self.report.text;
        let mut scores = self.row.list.numbers(text);
        scores.sort_by(|one, other| one.value.total_cmp(&other.value));
        if text.has_percent_sign(scores[0]) {
            return scores.iter().any(|score| number.is_about(score.value));
        }
        number.is_about(scores[0].value) || number.is_about(scores[4].value)
    }

    /// True for the first weight of `Quiz (10%): 86, Essay (20%): 87`, although it lies outside the list.
    fn is_in_a_scores_label(&self, number: Number) -> bool {
        let text = &self.report.text;
        let list = self.row.list;
        let in_a_label = text.numbers_in(list.gaps(text)[0]);
        let numbers_between = text.numbers_in(list.span(text).gap_to(number.span)).len();
        in_a_label.iter().any(|&other| text.has_percent_sign(other))
            && numbers_between < in_a_label.len()
    }
}

/// Whether two values have no number between them, and no words but those that lead up to the earlier too.
/// `B+ F`, `grade B+, grade F` and `<td>B+</td><td>F</td>` are such pairs. In `(A-F): B+`, one labels the other.
fn is_beside(text: &Text, one: Span, other: Span) -> bool {
    let gap = one.gap_to(other);
    let words = text.words_in(gap);
    if !text.numbers_in(gap).is_empty() {
        return false;
    }
    if words.is_empty() {
        return !text.get(gap).contains([':', '=']);
    }

    let earlier_words = text.words_in(text.reach(Side::Before, one.min(other)));
    let leading: HashSet<&str> =
        earlier_words.iter().rev().take(words.len()).map(|&word| text.get(word)).collect();
    words.iter().all(|&word| leading.contains(text.get(word)))
}

/// The words of the label that this text ends with: `Final grade` for `88%, "Final grade": "`.
fn label(before: &str) -> Option<&str> {
    let words_end = before.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '\n');
    if !before[words_end.len()..].contains([':', '=']) {
        return None;
    }
    let rest = words_end.trim_end_matches(|c: char| c.is_alphabetic() || c == ' ' || c == '_');
    let words = words_end[rest.len()..].trim();
    (!words.is_empty()).then_some(words)
}

fn is_on_one_line(text: &Text, one: Span, other: Span) -> bool {
    text.line_breaks(one.gap_to(other)) == 0
}

/// True for the number in `<td width="20%">`.
fn is_inside_a_tag(text: &Text, span: Span) -> bool {
    let before = text.get(text.reach(Side::Before, span));
    let tag = before.rsplit_once('<').map(|(_, tag)| tag);
    tag.is_some_and(|tag| tag.starts_with(char::is_alphabetic) && !tag.contains('>'))
}
