//! A row says each thing once. This finds the rows that say a field again, and say something else.
//!
//! | The row has | The usual cause |
//! |---|---|
//! | `Grade: B+`, and then `Grade: F` | a missing `else` |
//! | `Average: 88 Percentage: 0%` | whole-number division |
//! | `86 87 88 90 91 undefined` | `<=` for `<` |
//! | `Al Bo Bay`, below Al's row | a variable that is never cleared |
//!
//! A column of totals may stand beside the scores just as a sixth score would, and a column of P and F beside
//! the letter. One row cannot show that, so the rows are looked at together.

use std::collections::HashSet;

use super::letters::{Likeness, SpacedDash, tidied};
use super::reading::Reading;
use super::report::Report;
use super::row::Row;
use super::span::{Side, Span};
use super::surroundings::Surroundings;
use super::text::{Text, Token};
use crate::judge::grades_values::Answer;

/// What all rows of a program have around their fields. A class of one may not show it, so it is learned
/// with the layout.
#[derive(Clone, Copy)]
pub struct Habits {
    extent: Extent,
    /// On which side the letter has a column of P and F, if it has one.
    pass_column: Option<Side>,
    spaced_dash: SpacedDash,
}

/// How much text around its fields belongs to a row.
#[derive(Clone, Copy)]
enum Extent {
    /// Rows share their lines, so a row has only its fields and what stands with them between braces.
    Fields,
    /// The rest of its lines, and so many more above and below.
    Lines { above: usize, below: usize },
}

impl Habits {
    pub fn learn(report: &Report, reading: &Reading, spaced_dash: SpacedDash) -> Habits {
        // In a ranked report, the first few students have passed if anybody has.
        const ROWS_TO_LOOK_AT: usize = 20;

        let mut pass_column = None;
        for (index, row) in reading.rows.iter().enumerate().take(ROWS_TO_LOOK_AT) {
            for other in Surroundings::of(report, reading, index).letters_again(spaced_dash) {
                if report.likeness(other) < Likeness::OfTheScale && report.text.get(other) == "P" {
                    pass_column = row.letter.map(|own| other.side_of(own));
                }
            }
        }
        Habits { extent: Extent::learn(&report.text, reading), pass_column, spaced_dash }
    }
}

impl Extent {
    fn learn(text: &Text, reading: &Reading) -> Extent {
        let rows = &reading.rows;
        if rows.array_windows().any(|[one, next]| text.line_breaks(one.span.gap_to(next.span)) == 0)
        {
            return Extent::Fields;
        }
        // A line above a row of one line is a heading.
        let has_several_lines = rows.iter().any(|row| text.line_breaks(row.span) > 0);
        let above = if has_several_lines { common_lines(text, reading, Side::Before) } else { 0 };
        Extent::Lines { above, below: common_lines(text, reading, Side::After) }
    }

    fn of_row(self, text: &Text, reading: &Reading, index: usize) -> Span {
        let fields = reading.rows[index].span;
        let mut extent = fields;
        if let Extent::Lines { above, below } = self {
            extent = reading.lines_of(text, index);
            for (side, count) in [(Side::Before, above), (Side::After, below)] {
                for line in lines_beside(text, reading, index, side).into_iter().take(count) {
                    extent = extent.join(line);
                }
            }
        }

        // Braces hold a row wherever they stand: `{"share": "0%", "name": "Bo Bay" ... }], "passed": "75%"}`.
        let limits = reading.between_neighbours(text, index);
        let before = text.reach(Side::Before, fields).within(limits);
        if let Some((outside, inside)) = text.get(before).rsplit_once('{')
            && !inside.contains('}')
        {
            extent.start = before.start + outside.len();
        }
        let after = text.reach(Side::After, fields).within(limits);
        if let Some(offset) = text.get(after).find('}')
            && (after.start + offset < extent.end || matches!(self, Extent::Fields))
        {
            extent.end = after.start + offset;
        }

        // What stands before the first row's fields may be a prompt or a title.
        if index == 0 {
            extent.start = fields.start;
        }
        extent
    }
}

/// How many lines on this side belong to a row. A line does if every row has one that starts with the same word,
/// the first row and the last too. A single row shows nothing of the kind.
fn common_lines(text: &Text, reading: &Reading, side: Side) -> usize {
    if reading.rows.len() < 2 {
        return 0;
    }
    let mut common = first_words_beside(text, reading, 0, side);
    for index in 1..reading.rows.len() {
        if common.is_empty() {
            break;
        }
        let own = first_words_beside(text, reading, index, side);
        common.truncate(common.iter().zip(own).take_while(|&(&word, own)| word == own).count());
    }
    common.len()
}

/// The first word of each line on this side of a row, up to a line that has none.
fn first_words_beside<'a>(
    text: &Text<'a>,
    reading: &Reading,
    index: usize,
    side: Side,
) -> Vec<&'a str> {
    let lines = lines_beside(text, reading, index, side).into_iter();
    lines.map_while(|line| Some(text.get(*text.words_in(line).first()?))).collect()
}

/// The lines between the row with this index and its neighbour on this side, the nearest first.
fn lines_beside(text: &Text, reading: &Reading, index: usize, side: Side) -> Vec<Span> {
    let own = reading.lines_of(text, index);
    let between = match side {
        Side::Before if index == 0 => Span::new(0, own.start),
        Side::Before => own.gap_to(reading.lines_of(text, index - 1)),
        Side::After if index + 1 == reading.rows.len() => Span::new(own.end, text.all().end),
        Side::After => own.gap_to(reading.lines_of(text, index + 1)),
    };
    side.nearest_first(text.lines_in(text.reach(side, own).within(between)).collect())
}

/// A row that breaks `grades.complete`, by its index.
#[derive(Clone, Copy)]
pub enum Overfull {
    SixthScore(usize),
    SecondName(usize),
}

/// Finds all that is said twice. A second letter or percentage is put into the row's answer, where it is then
/// found wrong like any other.
pub fn said_twice(
    report: &Report,
    reading: &Reading,
    habits: Habits,
    answers: &mut [Answer],
) -> Option<Overfull> {
    let text = &report.text;
    let mut before_the_scores = Vec::new();
    let mut after_the_scores = Vec::new();
    let mut second_name = None;
    let mut words_above: Vec<&str> = Vec::new();

    for (index, answer) in answers.iter_mut().enumerate() {
        let around = Surroundings::of(report, reading, index);
        if around.is_empty() {
            words_above.clear();
            continue;
        }

        let extent = habits.extent.of_row(text, reading, index);
        if answer.has_one_whole_percentage()
            && let Some(other) = around.second_percentage(extent)
        {
            answer.percent = other.value;
        }
        if let Some(both) = with_second_letter(report, &reading.rows[index], &around, habits) {
            answer.entry.letter = both.into();
        }

        if let Some(token) = around.beside_the_scores(Side::Before) {
            before_the_scores.push(Cell { row: index, token });
        }
        if let Some(token) = around.beside_the_scores(Side::After) {
            after_the_scores.push(Cell { row: index, token });
        }

        // A word that the row above has there too is a label, even if it is somebody's name. A name before the
        // first row may be the end of a prompt.
        let words = around.beside_the_names();
        let is_left_over =
            |&word: &Span| around.is_left_over_name(word) && !words_above.contains(&text.get(word));
        if index > 0 && words.iter().any(is_left_over) {
            second_name.get_or_insert(Overfull::SecondName(index));
        }
        words_above = words.iter().map(|&word| text.get(word)).collect();
    }

    for column in [before_the_scores, after_the_scores] {
        if !column.is_empty() && !is_a_further_field(text, &reading.rows, &column) {
            return Some(Overfull::SixthScore(column[0].row));
        }
    }
    second_name
}

/// The row's letter and another that it says too, in the order of the text: `B+ F`.
fn with_second_letter(
    report: &Report,
    row: &Row,
    around: &Surroundings,
    habits: Habits,
) -> Option<String> {
    let text = &report.text;
    let own = row.letter?;
    let mut others = around.letters_again(habits.spaced_dash).into_iter();
    let other = others.find(|&other| {
        let letter = tidied(text.get(other));
        // A capital that is not of the scale may be any further field, unless its label says otherwise.
        (report.likeness(other) == Likeness::OfTheScale || around.have_one_label(own, other))
            && letter != tidied(text.get(own))
            && !(letter == "F" && habits.pass_column == Some(other.side_of(own)))
    })?;

    let [earlier, later] = [own.min(other), own.max(other)].map(|letter| tidied(text.get(letter)));
    Some(format!("{earlier} {later}"))
}

/// What the row with this index has beside its scores.
struct Cell {
    row: usize,
    token: Token,
}

/// Whether a column beside the scores holds totals, exact averages, places or ids.
#[expect(clippy::cast_precision_loss, reason = "no class is that large")]
fn is_a_further_field(text: &Text, rows: &[Row], column: &[Cell]) -> bool {
    let mut are_totals = true;
    let mut are_averages = true;
    let mut are_places = true;
    let mut are_ids = true;
    let mut values = HashSet::new();
    for cell in column {
        let Token::Number(number) = cell.token else { return false };
        let list = rows[cell.row].list;
        if is_in_brackets(text, list.span(text).join(number.span)) {
            return false;
        }
        are_totals &= number.is_about(list.total(text));
        are_averages &= number.is_about(list.average(text));
        are_places &= (1.0..=(cell.row + 1) as f64).contains(&number.value);
        // An id is too large for a score, or counts the students.
        are_ids &= number.value > 100.0 || (1.0..=rows.len() as f64).contains(&number.value);
        are_ids &= values.insert(number.value.to_bits());
    }

    // Only students who tie share a place.
    let ties =
        rows.array_windows().filter(|[above, below]| above.percent.is_about(below.percent.value));
    are_places &= values.len() + ties.count() >= column.len();

    let is_in_most_rows = 2 * column.len() >= rows.len();
    are_totals || are_averages || (is_in_most_rows && (are_places || are_ids))
}

/// True for `[86, 87, 88, 90, 91, 32764]`, which is one list whatever its last number is.
fn is_in_brackets(text: &Text, numbers: Span) -> bool {
    text.before(numbers).trim_end().ends_with('[')
        && text.after(numbers).trim_start().starts_with(']')
}
