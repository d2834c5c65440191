//! Reads the whole report by one layout.

use std::cmp::Reverse;
use std::ops::Range;

use super::tokens::{At, Text};
use super::{infer::Report, layout::Layout, row::Row};
use crate::spec::grades::relations::{rank, rank_tie};

/// A report as rows, at most one for each student.
pub struct Reading {
    pub layout: Layout,
    /// In the order of the text.
    pub rows: Vec<Row>,
    /// For each token, whether it lies between the first and the last field of a row.
    is_in_a_row: Vec<bool>,
}

impl Reading {
    /// Each student gets their first row that has the usual look. Only one who has none gets a row that
    /// looks different, as one does without its letter. So an echo of the input is never taken for a row.
    pub fn new(report: &Report, layout: Layout, usual_look: u64) -> Reading {
        let Report { text, register, lists, .. } = report;
        let lists = lists.iter().filter(|list| list.spacing == layout.spacing);
        let found = lists.filter_map(|it| report.search(it.scores).read(&layout, it.scores));
        let (mut rows, mut odd) = found.partition::<Vec<_>, _>(|it| it.look(text) == usual_look);
        let usual_height = rows.first().map(|row| row.height(text));
        odd.retain(|row| Some(row.height(text)) == usual_height || report.is_right(row));
        odd.sort_by_cached_key(|row| Reverse(report.points(row)));
        rows.append(&mut odd);

        let mut is_in_a_row = vec![false; text.count() as usize];
        let mut next_twin = register.in_turn();
        rows.retain(|row| {
            let tokens = &mut is_in_a_row[row.tokens().start as usize..row.tokens().end as usize];
            let is_theirs = !tokens.contains(&true) && next_twin(row.student).is_some();
            is_theirs.then(|| tokens.fill(true)).is_some()
        });
        rows.sort_unstable_by_key(|row| row.scores[0]);
        let mut next_twin = register.in_turn();
        rows.iter_mut().for_each(|it| it.student = next_twin(it.student).expect("has a row"));
        Reading { layout, rows, is_in_a_row }
    }

    /// The points of all rows, with one more for each pair of neighbours that is in order.
    pub fn points(&self, report: &Report) -> usize {
        let entries = || self.rows.iter().map(|row| row.entry(&report.text));
        let ties = report.policy.ties;
        let pairs = entries().zip(entries().skip(1));
        let in_order = pairs.filter(|(a, b)| rank(a, b).and(rank_tie(a, b, ties)).is_ok());
        in_order.count() + self.rows.iter().map(|row| report.points(row)).sum::<usize>()
    }

    /// Whether no row has any of these tokens.
    pub fn is_free(&self, tokens: Range<At>) -> bool {
        !self.is_in_a_row[tokens.start as usize..tokens.end as usize].contains(&true)
    }

    /// The `nth` row with the rest of its lines. Text between two rows on one line goes with the later.
    pub fn part(&self, text: &Text, nth: usize) -> Range<At> {
        let own = self.rows[nth].tokens();
        let lines = text.whole_lines(own.clone());
        let above = self.rows[..nth].last().map_or(0, |row| row.tokens().end);
        let end = if self.is_free(own.end..lines.end) { lines.end } else { own.end };
        lines.start.max(above)..end
    }
}
