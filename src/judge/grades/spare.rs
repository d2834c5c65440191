//! Finds the rows that a report has too many: a student's second row, or a row for nobody.
//!
//! Text outside the students' rows is a row too if it has their layout, under any names or none. Below
//! `Al Ash 88% B+ 86 87 88 90 91`, the line `Total 50% F 1 2 3 4 5` is one, and `Best: Al Ash (88%)` is not.
//! Such a row is a fault, unless it is a `summary`.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

use super::follow::{self, Fit};
use super::layout::Layout;
use super::reading::Reading;
use super::report::Report;
use super::row::Row;
use super::scores::ScoreList;
use super::span::Span;
use super::summary::{has_heading, has_the_means, says_the_same};

/// So many rows may have the means. In a small class, rows of minimums, maximums and medians may be as close.
const MOST_ROWS_OF_MEANS: usize = 4;
/// Rows with a remark and rows without one differ a little in their layout. So many such are kept.
const MOST_LAYOUTS: usize = 8;

/// The rows outside the students' own.
#[derive(Default)]
pub struct SpareRows {
    /// All of them, summaries too, in the order of the text.
    pub spans: Vec<Span>,
    /// The first that is no summary.
    pub fault: Option<SpareRow>,
}

/// A row too many, by its lines.
#[derive(Clone, Copy)]
pub enum SpareRow {
    /// Every student has a second row, and this is the first of those.
    WholeClass(Span),
    SecondRow(Span),
    ForNobody(Span),
}

struct Found {
    /// From the first field that was found to the last.
    span: Span,
    /// With the lines on which its names should be, even if they were not found.
    lines: Span,
    list: ScoreList,
    /// The row, if it has the names and scores of a student.
    copy: Option<Row>,
}

pub fn spare_rows(report: &Report, layout: &Layout, reading: &Reading) -> SpareRows {
    let found = find(report, layout, reading);
    let spans = found.iter().map(|spare| spare.span).collect();
    SpareRows { spans, fault: first_fault(report, reading, &found) }
}

fn find(report: &Report, layout: &Layout, reading: &Reading) -> Vec<Found> {
    let text = &report.text;
    let nameless_layouts = LazyCell::new(|| layouts_without_names(report, layout, reading));

    let mut found: Vec<Found> = Vec::new();
    for free in reading.free_spans(text) {
        for number in text.numbers_in(free) {
            let first = text.index_of_number_from(number.span.start);
            if let Some(list) = ScoreList::starting_at(text, first, layout.spacing)
                && free.contains(list.span(text))
                && let Some(spare) = row_around(report, layout, &nameless_layouts, list)
                && free.contains(spare.span)
                && found.last().is_none_or(|last| !last.span.overlaps(spare.span))
            {
                found.push(spare);
            }
        }
    }
    found
}

/// The different layouts that the students' rows have, if their names are left out. A row without a letter
/// has none, since an echo of the input could look like it.
fn layouts_without_names(report: &Report, layout: &Layout, reading: &Reading) -> Vec<Layout> {
    let mut layouts = Vec::new();
    for row in &reading.rows {
        let own = Layout::without_names(&report.text, row, layout.spaced_dash);
        if row.letter.is_some() && !layouts.contains(&own) {
            layouts.push(own);
        }
        let are_all_alike = reading.exact_rows == reading.rows.len();
        if layouts.len() == MOST_LAYOUTS || are_all_alike {
            break;
        }
    }
    layouts
}

fn row_around(
    report: &Report,
    layout: &Layout,
    nameless_layouts: &[Layout],
    list: ScoreList,
) -> Option<Found> {
    let mut copy = follow::row(report, layout, list, Fit::Exact).filter(|row| row.letter.is_some());
    let span = match copy {
        Some(copy) => copy.span,
        None => nameless_layouts
            .iter()
            .find_map(|nameless| follow::anybodys_row(report, nameless, list))?,
    };
    for fit in [Fit::OtherWords, Fit::Loose] {
        copy = copy.or_else(|| follow::row(report, layout, list, fit));
    }
    let lines = layout.lines_around(&report.text, list.span(&report.text));
    Some(Found { span, lines, list, copy })
}

fn first_fault(report: &Report, reading: &Reading, found: &[Found]) -> Option<SpareRow> {
    let rows_end = reading.rows.last()?.span.end;
    let copies: Vec<Row> = found.iter().filter_map(|spare| spare.copy).collect();
    let is_whole_class = has_everybody(report, &copies);

    // A class that is printed before it is sorted and again afterwards has no summary, whatever the heading.
    let is_sorted_later = is_whole_class && is_ranked(&copies) && !is_ranked(&reading.rows);
    let may_have_copies = !is_sorted_later && has_heading(&report.text, &reading.rows, &copies);
    let own_rows: LazyCell<HashMap<usize, &Row>, _> =
        LazyCell::new(|| reading.rows.iter().map(|row| (row.student, row)).collect());

    let mut nameless_rows = 0;
    for spare in found {
        let is_at_the_end = spare.span.start >= rows_end;
        let Some(copy) = &spare.copy else {
            nameless_rows += 1;
            if is_at_the_end
                && nameless_rows <= MOST_ROWS_OF_MEANS
                && has_the_means(report, spare.list, spare.lines)
            {
                continue;
            }
            return Some(SpareRow::ForNobody(spare.lines));
        };

        let own = own_rows.get(&copy.student);
        if is_at_the_end
            && may_have_copies
            && own.is_some_and(|own| says_the_same(report, copy, own))
        {
            continue;
        }
        if is_whole_class {
            return Some(SpareRow::WholeClass(spare.lines));
        }
        return Some(SpareRow::SecondRow(spare.lines));
    }
    None
}

fn is_ranked(rows: &[Row]) -> bool {
    rows.is_sorted_by(|above, below| above.percent.value >= below.percent.value)
}

/// Whether each of several students has one of these copies.
fn has_everybody(report: &Report, copies: &[Row]) -> bool {
    let size = report.class.len();
    if size < 2 || copies.len() < size {
        return false;
    }
    // A copy is always the earliest twin's.
    let students: HashSet<usize> = copies.iter().map(|copy| copy.student).collect();
    let later_twins = (0..size).filter_map(|student| report.register.next_twin(student)).count();
    students.len() + later_twins == size
}
