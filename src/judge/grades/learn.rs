//! Learns a report's layout. Each of a sample of score lists guesses its row, and so votes for a layout. The
//! whole report is then read by each of the few with the most votes, and the best reading wins.
//!
//! ```text
//! Al Ash 50% F 50 50 50 50 50
//! Bo Bay 50% F 50 50 50 50 50
//! ```
//!
//! Al's percentage could stand before his scores, or on the next line. Only the first gives Bo a row too.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::guess::{Guess, Size, guesses, points, size};
use super::layout::Layout;
use super::letters::SpacedDash;
use super::reading::Reading;
use super::report::Report;
use super::row::Row;
use super::span::Span;
use super::spare::spare_rows;
use super::twice::{Habits, said_twice};
use crate::judge::grades_values::Answer;
use crate::spec::grades::policy::Ties;

/// Lists vote at so many places, from the start of the report to its end.
const POLLING_PLACES: usize = 5;
/// So many consecutive lists vote at each, since a student may have several: an echo, and then the sorted scores.
const VOTERS_AT_A_PLACE: usize = 3;
/// To find those, so many lists are asked. One with no names near it, such as the labels 1 to 5, has no vote.
const ASKED_AT_A_PLACE: usize = 24;
/// So many layouts are tried on any report. Each costs a pass over it.
const FEWEST_TRIES: usize = 6;
/// A short report has more ways to be read, and can afford more tries: up to so many lists are read in all.
const LISTS_TO_READ: usize = 128;
/// A class of so many does not get right rows by chance, so no other layout need be tried.
const CONVINCING_CLASS: usize = 20;

/// A layout, and the report as it reads it.
pub struct Attempt {
    pub layout: Layout,
    pub reading: Reading,
}

/// How good a reading is. Each field counts only where those before it are equal.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    /// A row can take a field from a spare row beside it, and so hide that. Of readings that are right in
    /// every value, one that leaves a spare row in sight is the true one.
    shows_a_spare_row: bool,
    points: usize,
    /// A lone row may as well take a field from a title, or from a row for nobody. A faultless reading of it is preferred.
    is_one_faultless_row: bool,
    exact_rows: usize,
    /// A word that is the same in all rows is more likely a label than a wrong letter.
    different_letters: usize,
}

/// There is none if no student has a row.
pub fn best_attempt(report: &Report) -> Option<Attempt> {
    let mut best: Option<(Merit, Attempt)> = None;
    for layout in elected_layouts(report) {
        for attempt in attempts(report, layout) {
            let reading = &attempt.reading;
            if reading.rows.is_empty() || has_borrowed_names(report, reading) {
                continue;
            }
            if report.class.len() >= CONVINCING_CLASS && is_all_right(report, reading) {
                return Some(attempt);
            }
            let merit = merit(report, &attempt);
            if best.as_ref().is_none_or(|(most, _)| merit > *most) {
                best = Some((merit, attempt));
            }
        }
    }
    best.map(|(_, attempt)| attempt)
}

struct Tally {
    votes: usize,
    /// That of the first row that voted for the layout.
    size: Size,
    /// How many layouts had a vote before this one.
    order: usize,
}

/// The layouts with the most votes. Of equals, the one with the smallest rows is first.
fn elected_layouts(report: &Report) -> Vec<Layout> {
    let tries = FEWEST_TRIES.max(LISTS_TO_READ / (report.lists.len() + 1));

    let mut tallies: HashMap<Layout, Tally> = HashMap::new();
    for guesses in ballots(report) {
        let mut voted_for = HashSet::new();
        for Guess { row, weight } in guesses.iter().take(2 * tries) {
            let layout = Layout::of(&report.text, row, SpacedDash::Separator);
            if voted_for.insert(layout.clone()) {
                let new = Tally { votes: 0, size: size(report, row.span), order: tallies.len() };
                tallies.entry(layout).or_insert(new).votes += weight;
            }
        }
    }

    let mut tallies: Vec<(Layout, Tally)> = tallies.into_iter().collect();
    tallies.sort_by_key(|(_, tally)| (Reverse(tally.votes), tally.size, tally.order));
    tallies.into_iter().take(tries).map(|(layout, _)| layout).collect()
}

/// The guesses of each list that votes.
fn ballots(report: &Report) -> Vec<Vec<Guess>> {
    let count = report.lists.len();
    let last_place = count.saturating_sub(VOTERS_AT_A_PLACE);

    let mut ballots = Vec::new();
    let mut next = 0;
    for place in 0..POLLING_PLACES {
        let start = next.max(place * last_place / (POLLING_PLACES - 1));
        let enough = ballots.len() + VOTERS_AT_A_PLACE;
        for index in start..count.min(start + ASKED_AT_A_PLACE) {
            next = index + 1;
            let guesses = guesses(report, index);
            if !guesses.is_empty() {
                ballots.push(guesses);
            }
            if ballots.len() == enough {
                break;
            }
        }
    }
    ballots
}

/// The layout as it is. Where some letter has a spaced dash after it, also the layout that takes it for a sign.
fn attempts(report: &Report, layout: Layout) -> Vec<Attempt> {
    let reading = Reading::new(report, &layout);
    if !reading.rows.iter().any(|row| may_have_a_spaced_minus(report, row)) {
        return vec![Attempt { layout, reading }];
    }
    let signed = Layout { spaced_dash: SpacedDash::Sign, ..layout.clone() };
    let signed = Attempt { reading: Reading::new(report, &signed), layout: signed };
    vec![Attempt { layout, reading }, signed]
}

/// True for `Al Ash 81% B - 79 80 81 82 83`, but not if such dashes stand between other fields too.
fn may_have_a_spaced_minus(report: &Report, row: &Row) -> bool {
    let text = &report.text;
    let Some(letter) = row.letter else { return false };
    let Some(rest) = text.after(letter).strip_prefix(" -") else { return false };

    let length_after = row.span.end.saturating_sub(letter.end + " -".len());
    let before = &text.before(letter)[row.span.start..];
    !before.contains(" -") && !rest[..length_after].contains(" -")
}

fn merit(report: &Report, Attempt { layout, reading }: &Attempt) -> Merit {
    let letters = reading.rows.iter().filter_map(|row| row.letter);
    let letters: HashSet<&str> = letters.map(|letter| report.text.get(letter)).collect();
    Merit {
        shows_a_spare_row: report.class.len() < CONVINCING_CLASS
            && has_right_rows(report, reading)
            && spare_rows(report, layout, reading).fault.is_some(),
        points: all_points(report, reading),
        is_one_faultless_row: reading.rows.len() == 1 && is_faultless(report, layout, reading),
        exact_rows: reading.exact_rows,
        different_letters: letters.len(),
    }
}

/// The points of all rows, with one more for each two neighbours that are in order. A reading in which half
/// the rows or more are loose pays a penalty, once.
fn all_points(report: &Report, reading: &Reading) -> usize {
    // The last row may lack its letter and take a footer's. That layout can read all the other rows loosely,
    // so it must lose more than a right letter gains.
    const MOSTLY_LOOSE_PENALTY: usize = 5;

    let mut total = 0;
    for row in &reading.rows {
        total += points(report, row);
    }
    for [above, below] in reading.rows.array_windows() {
        total += usize::from(are_in_order(report, above, below));
    }
    if 2 * reading.loose_rows >= reading.rows.len() {
        return total.saturating_sub(MOSTLY_LOOSE_PENALTY);
    }
    total
}

/// Whether the rows are right and, if every student has one, say no other percentage or letter besides.
fn is_faultless(report: &Report, layout: &Layout, reading: &Reading) -> bool {
    let mut answers: Vec<Answer> = reading.rows.iter().map(|row| report.answer(row)).collect();
    // If a row is missing, what stands beside the others may be a part of that row.
    if reading.rows.len() == report.class.len() {
        let habits = Habits::learn(report, reading, layout.spaced_dash);
        said_twice(report, reading, habits, &mut answers);
    }
    answers.iter().all(|answer| report.is_right(answer))
}

fn is_all_right(report: &Report, reading: &Reading) -> bool {
    has_right_rows(report, reading)
        && reading.rows.array_windows().all(|[above, below]| are_in_order(report, above, below))
}

fn has_right_rows(report: &Report, reading: &Reading) -> bool {
    reading.rows.len() == report.class.len()
        && reading.rows.iter().all(|row| report.is_right(&report.answer(row)))
}

fn are_in_order(report: &Report, above: &Row, below: &Row) -> bool {
    if !above.percent.is_about(below.percent.value) {
        return above.percent.value > below.percent.value;
    }
    report.policy.ties == Ties::Any || above.student < below.student
}

/// Whether these rows seem to have taken the names of their neighbours.
///
/// A program that sorts its names but not its scores may print Al's name over Bo's scores, and then Bo's name.
/// Those scores and that name make no row. So where many students and their scores are left over, a row is
/// believed only if it is alone on its line, or has its names first and a percentage that fits its scores.
fn has_borrowed_names(report: &Report, reading: &Reading) -> bool {
    let text = &report.text;
    let lost = report.class.len() - reading.rows.len();
    if 2 * lost < reading.rows.len() {
        return false;
    }
    let mut left_over: Vec<Span> = report.lists.iter().map(|list| list.span(text)).collect();
    left_over.retain(|&scores| reading.is_free(scores));
    if left_over.is_empty() {
        return false;
    }

    // The first row shows this for all.
    let line = text.whole_lines(reading.rows[0].span);
    let rows_share_lines = left_over.iter().any(|scores| scores.overlaps(line));
    reading.rows.iter().any(|row| {
        let is_alone = text.line_breaks(row.span) == 0 && !rows_share_lines;
        let has_names_first = row.names[0] < row.list.span(text);
        !(is_alone || (has_names_first && report.is_near_the_average(row.percent, row.list)))
    })
}
