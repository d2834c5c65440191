//! Reads a whole report by one layout, and gives each student at most one row.
//!
//! The rows that fit the layout best are given out first. So in
//!
//! ```text
//! DEBUG Al Ash 442 86 87 88 90 91
//! Al Ash 88% B+ 86 87 88 90 91
//! ```
//!
//! Al gets the second line, although the first could pass for a row that lacks its letter.

use std::collections::BTreeMap;

use super::follow::{self, Fit};
use super::layout::Layout;
use super::letters::Likeness;
use super::report::Report;
use super::row::Row;
use super::span::Span;
use super::text::Text;

/// From the best to the worst. `Loose` comes last, since it could take a field from any text nearby.
const FITS: [Fit; 5] = [Fit::Exact, Fit::OtherWords, Fit::OddLetter, Fit::NoLetter, Fit::Loose];

#[derive(Default)]
pub struct Reading {
    /// In the order of the text. No two overlap.
    pub rows: Vec<Row>,
    /// How many of them fit the layout exactly.
    pub exact_rows: usize,
    /// How many keep only the order of its fields.
    pub loose_rows: usize,
}

impl Reading {
    pub fn new(report: &Report, layout: &Layout) -> Reading {
        let mut reading = Reading::default();
        let mut waiting = Waiting::new(report);
        let mut taken = Taken::default();
        for fit in FITS {
            let earlier_rows = reading.rows.len();
            for &list in &report.lists {
                if reading.rows.len() == report.class.len() {
                    break;
                }
                if !taken.overlaps(list.span(&report.text))
                    && let Some(row) = follow::row(report, layout, list, fit)
                    && !taken.overlaps(row.span)
                    && waiting.next(row.student).is_some()
                {
                    taken.insert(row.span);
                    reading.rows.push(row);
                }
            }
            match fit {
                Fit::Exact => reading.exact_rows = reading.rows.len() - earlier_rows,
                Fit::Loose => reading.loose_rows = reading.rows.len() - earlier_rows,
                Fit::OtherWords | Fit::OddLetter | Fit::NoLetter => {}
            }
        }
        reading.rows.sort_unstable_by_key(|row| row.span);

        reading.find_displaced_letters(report, layout);
        reading.share_among_twins(report);
        reading
    }

    /// A row seems to lack its letter if that comes last, and a line such as `Well done!` has pushed it down.
    /// Such a row gets the letter, if it is the right one and no other row has that text.
    fn find_displaced_letters(&mut self, report: &Report, layout: &Layout) {
        for index in 0..self.rows.len() {
            let row = self.rows[index];
            if !report.has_letter(&row, Likeness::Likely)
                && let Some(longer) = follow::row(report, layout, row.list, Fit::Loose)
                && longer.student == row.student
                && longer.percent.span == row.percent.span
                && report.has_the_right_letter(&longer)
                && self.between_neighbours(&report.text, index).contains(longer.span)
            {
                self.rows[index] = longer;
                self.loose_rows += 1;
            }
        }
    }

    /// Twins take their rows in the order of the text.
    fn share_among_twins(&mut self, report: &Report) {
        let mut waiting = Waiting::new(report);
        for row in &mut self.rows {
            row.student =
                waiting.next(row.student).expect("no more rows were given than twins wait");
        }
    }

    /// Whether no row has any part of this span.
    pub fn is_free(&self, span: Span) -> bool {
        let next = self.rows.partition_point(|row| row.span.end <= span.start);
        self.rows.get(next).is_none_or(|row| !row.span.overlaps(span))
    }

    /// The text before the first row, between each two rows, and after the last.
    pub fn free_spans(&self, text: &Text) -> impl Iterator<Item = Span> {
        (0..=self.rows.len()).map(|index| self.above(text, index))
    }

    /// The text between the row with this index, or else the end, and the row above.
    fn above(&self, text: &Text, index: usize) -> Span {
        let start = self.rows[..index].last().map_or(0, |row| row.span.end);
        let end = self.rows.get(index).map_or(text.all().end, |row| row.span.start);
        Span::new(start, end)
    }

    /// The row with this index, and the text as far as the rows above and below.
    pub fn between_neighbours(&self, text: &Text, index: usize) -> Span {
        self.above(text, index).join(self.above(text, index + 1))
    }

    /// The row with this index, and the rest of its lines. Text between two rows on one line goes with the later.
    pub fn lines_of(&self, text: &Text, index: usize) -> Span {
        let own = self.rows[index].span;
        let limits = self.between_neighbours(text, index);
        let lines = text.whole_lines(own);
        let end = if lines.end <= limits.end { lines.end } else { own.end };
        Span::new(lines.start.max(limits.start), end)
    }
}

/// The students who have no row yet.
struct Waiting<'a> {
    report: &'a Report<'a>,
    /// For the earliest of some twins, which of them is next.
    turns: Vec<Option<usize>>,
}

impl<'a> Waiting<'a> {
    fn new(report: &'a Report) -> Waiting<'a> {
        Waiting { report, turns: (0..report.class.len()).map(Some).collect() }
    }

    /// This student, and each further time their next twin.
    fn next(&mut self, earliest: usize) -> Option<usize> {
        let student = self.turns[earliest]?;
        self.turns[earliest] = self.report.register.next_twin(student);
        Some(student)
    }
}

/// The text that rows have been given.
#[derive(Default)]
struct Taken {
    ends_by_start: BTreeMap<usize, usize>,
}

impl Taken {
    fn insert(&mut self, span: Span) {
        self.ends_by_start.insert(span.start, span.end);
    }

    fn overlaps(&self, span: Span) -> bool {
        let last = self.ends_by_start.range(..span.end).next_back();
        last.is_some_and(|(_, &end)| end > span.start)
    }
}
