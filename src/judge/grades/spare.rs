//! Finds the rows that a report has too many: a student's second row, or a row for nobody.
//!
//! Text outside the students' rows is a row too if it has their layout, under any names or none. After the
//! last student, two such rows are a summary and no fault:
//!
//! ```text
//! Class average 80% B- 79 80 80 81 82
//! Best of the class:
//! Al Ash 88% B+ 86 87 88 90 91
//! ```

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

use super::follow::{self, Fit};
use super::layout::Layout;
use super::letters::Likeness;
use super::reading::Reading;
use super::report::Report;
use super::row::Row;
use super::scores::ScoreList;
use super::span::{Side, Span};
use super::text::{Text, Token};
use crate::spec::grades::model::Student;
use crate::spec::grades::relations::sorted;

/// Rows with a remark and rows without one differ in their look. So many looks are kept.
const MOST_LOOKS: usize = 8;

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
    let looks = LazyCell::new(|| layouts_without_names(report, layout, reading));

    let mut found: Vec<Found> = Vec::new();
    for free in reading.free_spans(text) {
        for first in 0..text.numbers_in(free).len() {
            let first = text.index_of_number_from(free.start) + first;
            if let Some(list) = ScoreList::starting_at(text, first, layout.spacing)
                && free.contains(list.span(text))
                && let Some(spare) = row_around(report, layout, &looks, list)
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
        if report.has_letter(row, Likeness::AnyWord) && !layouts.contains(&own) {
            layouts.push(own);
        }
        let are_all_alike = reading.exact_rows == reading.rows.len();
        if layouts.len() == MOST_LOOKS || are_all_alike {
            break;
        }
    }
    layouts
}

fn row_around(
    report: &Report,
    layout: &Layout,
    looks: &[Layout],
    list: ScoreList,
) -> Option<Found> {
    let mut copy = follow::row(report, layout, list, Fit::Exact).filter(|row| row.letter.is_some());
    let span = match copy {
        Some(copy) => copy.span,
        None => looks.iter().find_map(|look| follow::anybodys_row(report, look, list))?,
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
    let is_whole_class = report.class.len() > 1 && copies.len() >= report.class.len();

    // A class that is printed before it is sorted and again afterwards has no summary, whatever the heading.
    let is_sorted_later = is_whole_class && is_ranked(&copies) && !is_ranked(&reading.rows);
    let may_have_copies = !is_sorted_later && has_heading(&report.text, rows_end, &copies);
    let means = LazyCell::new(|| means(report.class));
    let rows_by_student: LazyCell<HashMap<usize, &Row>, _> =
        LazyCell::new(|| reading.rows.iter().map(|row| (row.student, row)).collect());

    for spare in found {
        let is_at_the_end = spare.span.start >= rows_end;
        if let Some(copy) = &spare.copy {
            if is_at_the_end
                && may_have_copies
                && says_the_same(report, copy, rows_by_student.get(&copy.student).copied())
            {
                continue;
            }
            if is_whole_class && has_everybody(reading, report, &copies) {
                return Some(SpareRow::WholeClass(spare.lines));
            }
            return Some(SpareRow::SecondRow(spare.lines));
        }
        if !(is_at_the_end && has_means(report, spare, &means)) {
            return Some(SpareRow::ForNobody(spare.lines));
        }
    }
    None
}

/// A summary that repeats a row's mistake adds no fault of its own.
fn says_the_same(report: &Report, copy: &Row, own: Option<&Row>) -> bool {
    let Some(own) = own else { return false };
    let [said, again] = [own, copy].map(|row| report.answer(row).entry);
    copy.percent.is(own.percent.value) && again.letter == said.letter && again.scores == said.scores
}

fn is_ranked(rows: &[Row]) -> bool {
    rows.is_sorted_by(|above, below| above.percent.value >= below.percent.value)
}

/// Whether each student has one of these copies. A copy is always the earliest twin's.
fn has_everybody(reading: &Reading, report: &Report, copies: &[Row]) -> bool {
    let students: HashSet<usize> = copies.iter().map(|copy| copy.student).collect();
    let twins = reading.rows.iter().filter(|row| report.register.next_twin(row.student).is_some());
    students.len() + twins.count() == report.class.len()
}

/// Whether a word that is new in the report stands between the last row and the first of these copies.
fn has_heading(text: &Text, rows_end: usize, copies: &[Row]) -> bool {
    let (Some(first), Some(last)) = (copies.first(), copies.last()) else { return false };
    if first.span.start < rows_end {
        return false;
    }
    let between = Span::new(rows_end, first.span.start);

    // The rest of the last row is no heading, though its `FAIL` may be new. That rest is what stands on its
    // line, and what comes again after the last copy.
    let line_end = text.get(between).find('\n').map_or(rows_end, |offset| rows_end + offset);
    let after_the_copies = text.tokens_in(text.reach(Side::After, last.span));
    let mut tokens = text.tokens_in(between);
    let pairs = tokens.iter().zip(&after_the_copies);
    let repeated = pairs.take_while(|&(&one, &other)| is_repeated(text, one, other)).count();
    tokens.drain(..repeated);

    let mut new_words = HashSet::new();
    for token in tokens {
        if let Token::Word(word) = token
            && word.start >= line_end
        {
            new_words.insert(text.get(word));
        }
    }
    for word in text.before(between).split(|c: char| !c.is_alphabetic()) {
        new_words.remove(word);
    }
    !new_words.is_empty()
}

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

/// Whether this row has the class's means, rounded in any way, and is not under a student's names.
fn has_means(report: &Report, spare: &Found, means: &[[f64; 5]; 2]) -> bool {
    let numbers = spare.list.numbers(&report.text);
    let are_close = means.iter().any(|means| {
        means.iter().zip(numbers).all(|(mean, number)| (number.value - mean).abs() < 1.0)
    });
    are_close && !names_a_student(report, spare.lines)
}

/// Whether these lines have both names of some student as words. A letter does not count as a name.
fn names_a_student(report: &Report, lines: Span) -> bool {
    let lines = report.text.get(lines);
    let mut words: HashSet<&str> = lines.split(|c: char| !c.is_alphabetic()).collect();
    words.retain(|word| report.letters.likeness(word) != Likeness::OfTheScale);

    report.class.iter().any(|student| {
        let names = [student.first(), student.last()];
        let mut parts = names.iter().flat_map(|name| name.split(|c: char| !c.is_alphabetic()));
        parts.all(|part| words.contains(part))
    })
}
