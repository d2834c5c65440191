//! Guesses the row around one list of scores, with no layout to go by.
//!
//! In `1. Al Ash 88% B+ 86 87 88 90 91 (442)`, the names are known from the scores. The percentage could be 1,
//! 88 or 442. Each choice gets [`points`] for what speaks for it, and 88 gets the most.

use std::cmp::Reverse;

use super::letters::{Likeness, SpacedDash, word_of};
use super::numbers::Number;
use super::report::Report;
use super::row::{Field, Placed, Row, stands_apart};
use super::scores::ScoreList;
use super::span::{Side, Span};
use crate::spec::grades::relations::{rounds, sorted, sum};

/// For the percentage and for the letter, this many of the likeliest places are tried, and as many of the nearest.
const MOST_PLACES: usize = 4;
/// A guess with up to so many points less than the best may be the true one, in a row that has a mistake.
const POINTS_OF_A_MISTAKE: usize = 3;

/// One way to read a row.
pub struct Guess {
    pub row: Row,
    /// It halves with each point that the row has less than the best guess.
    pub weight: usize,
}

/// The guesses for the list with this index, the likeliest first.
pub fn guesses(report: &Report, index: usize) -> Vec<Guess> {
    let list = report.lists[index];
    let room = report.room(Side::Before, index).join(report.room(Side::After, index));

    let mut rows = Vec::new();
    for names in pairs_of_names(report, list, room) {
        let named = list.span(&report.text).join(names[0]).join(names[1]);
        let nearby = report.text.around(named).within(room.join(named));
        Named { report, list, names, span: named, nearby }.add_rows(&mut rows);
    }

    // A title or a footer lends nothing to a row that is whole on one line.
    if rows.iter().any(|row| is_whole_on_one_line(report, row)) {
        rows.retain(|row| is_whole_on_one_line(report, row));
    }
    rows.sort_by_cached_key(|row| (Reverse(points(report, row)), size(report, row.span)));

    let most = rows.first().map_or(0, |row| points(report, row));
    let mut guesses = Vec::new();
    for row in rows {
        let behind = most - points(report, &row);
        if behind <= POINTS_OF_A_MISTAKE {
            guesses.push(Guess { row, weight: 1 << (POINTS_OF_A_MISTAKE - behind) });
        }
    }
    guesses
}

/// How much speaks for reading a row so.
pub fn points(report: &Report, row: &Row) -> usize {
    let for_the_letter = match row.letter.map(|letter| report.likeness(letter)) {
        None => 0,
        Some(Likeness::AnyWord) => 1,
        Some(Likeness::Likely) => 2,
        Some(Likeness::OfTheScale) => 3,
    };
    points_as_percentage(report, row.percent, row.list)
        + for_the_letter
        + usize::from(report.has_the_right_letter(row))
        + usize::from(!has_another_percentage(report, row))
        + usize::from(row.list.scores(&report.text).is_sorted())
}

/// True for a guess that takes its names from the heading `Best: Al Ash, 99%`.
fn has_another_percentage(report: &Report, row: &Row) -> bool {
    let text = &report.text;
    let scores = row.list.span(text);
    text.numbers_in(text.whole_lines(row.span)).iter().any(|&number| {
        text.has_percent_sign(number)
            && number.span != row.percent.span
            && !scores.contains(number.span)
            && !report.is_near_the_average(number, row.list)
    })
}

/// How much speaks for this number as the percentage for these scores.
fn points_as_percentage(report: &Report, number: Number, list: ScoreList) -> usize {
    let text = &report.text;
    let total = sum(list.scores(text));
    let is_right =
        number.score().is_some_and(|percent| rounds(total, percent.into(), report.policy.rounding));

    let mut points = 0;
    // The number that a program marks with `%` is its percentage, even if it is wrong.
    let is_marked_or_right = text.has_percent_sign(number) || is_right;
    if is_marked_or_right {
        points += 3;
    }
    if report.is_near_the_average(number, list) {
        points += 1;
        points += usize::from(is_marked_or_right);
        points += usize::from(number.is_whole());
        // Of the two in `88 B+ 86 87 88 90 91 88`, the last could be a sixth score.
        points += usize::from(!list.is_continued_by(text, number.span));
    }
    points
}

/// How large a row is. Of two guesses with the same points, the smaller is the likelier.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    line_breaks: usize,
    bytes: usize,
}

pub fn size(report: &Report, span: Span) -> Size {
    Size { line_breaks: report.text.line_breaks(span), bytes: span.length() }
}

fn is_whole_on_one_line(report: &Report, row: &Row) -> bool {
    report.text.line_breaks(row.span) == 0
        && report.looks_like_a_percentage(row.percent, row.list)
        && report.has_letter(row, Likeness::Likely)
}

/// Each way in which the two names of a student with these scores stand in the room around them.
fn pairs_of_names(report: &Report, list: ScoreList, room: Span) -> Vec<[Span; 2]> {
    let text = &report.text;
    let scores = list.scores(text);
    let group = report.register.group(scores);

    let mut pairs = Vec::new();
    let mut nearest = Vec::new();
    for side in Side::BOTH {
        let places: Vec<Span> =
            group.places(text, side, text.reach(side, list.span(text)).within(room)).collect();
        for &one in &places {
            // The other name lies further out, or on the side that was searched before.
            let further = group.places(text, side, text.reach(side, one).within(room));
            for other in further.chain(nearest.iter().copied()) {
                pairs.push(sorted([one, other]));
            }
        }
        nearest = places;
    }

    pairs.retain(|names| {
        !names[0].overlaps(names[1])
            && names.iter().all(|name| name.overlaps(room))
            && report.register.student(scores, names.map(|name| text.get(name))).is_some()
    });
    pairs
}

/// A list of scores with two names, which still needs a percentage and a letter.
struct Named<'a> {
    report: &'a Report<'a>,
    list: ScoreList,
    names: [Span; 2],
    /// From the first of the scores and names to the last.
    span: Span,
    /// The text in which the other fields may stand.
    nearby: Span,
}

impl Named<'_> {
    fn add_rows(&self, rows: &mut Vec<Row>) {
        let report = self.report;
        let letters = self.letters();
        for percent in self.percentages() {
            let mut fields = self.name_fields();
            fields.push(Placed { field: Field::Percent, span: percent.span });

            // Something must show that this is a row, and not an echo of the input.
            let is_a_percentage = report.looks_like_a_percentage(percent, self.list);
            if is_a_percentage {
                rows.extend(report.row(self.list, &fields));
            }
            for &letter in &letters {
                let is_a_letter = report.likeness(letter) >= Likeness::Likely;
                if is_a_letter || (is_a_percentage && self.is_close(letter, percent)) {
                    fields.push(Placed { field: Field::Letter, span: letter });
                    rows.extend(report.row(self.list, &fields));
                    fields.pop();
                }
            }
        }
    }

    fn name_fields(&self) -> Vec<Placed> {
        self.names.iter().map(|&span| Placed { field: Field::Name, span }).collect()
    }

    /// The nearby text, less the scores and the names.
    fn free_spans(&self) -> [Span; 4] {
        let [first, second, third] =
            sorted([self.names[0], self.names[1], self.list.span(&self.report.text)]);
        [
            Span::new(self.nearby.start, first.start),
            first.gap_to(second),
            second.gap_to(third),
            Span::new(third.end, self.nearby.end),
        ]
    }

    /// The few numbers that are likeliest to be the percentage.
    fn percentages(&self) -> Vec<Number> {
        let report = self.report;
        let mut numbers = Vec::new();
        for span in self.free_spans() {
            numbers.extend(report.text.numbers_in(span));
        }
        numbers.retain(|&number| !self.list.is_numbered_by(&report.text, number));

        numbers.sort_by_cached_key(|&number| {
            let points = points_as_percentage(report, number, self.list);
            (Reverse(points), size(report, self.span.join(number.span)))
        });
        self.best_and_nearest(&numbers, |number| number.span)
    }

    /// The few words that are likeliest to be the letter.
    fn letters(&self) -> Vec<Span> {
        let report = self.report;
        let mut letters = Vec::new();
        for span in self.free_spans() {
            letters.extend(report.letters.places(&report.text, span, SpacedDash::Separator));
        }
        letters.retain(|&letter| self.may_be_the_letter(letter));

        letters.sort_by_cached_key(|&letter| {
            (Reverse(report.likeness(letter)), size(report, self.span.join(letter)))
        });
        self.best_and_nearest(&letters, |&letter| letter)
    }

    /// The first few of these places, and the few nearest of the rest. A wrong value has little else to
    /// speak for it.
    fn best_and_nearest<T: Copy>(&self, places: &[T], span: impl Fn(&T) -> Span) -> Vec<T> {
        let (best, rest) = places.split_at(places.len().min(MOST_PLACES));
        let mut rest = rest.to_vec();
        rest.sort_by_cached_key(|place| size(self.report, self.span.join(span(place))));
        rest.truncate(MOST_PLACES);
        [best, &rest].concat()
    }

    /// A word of the scale always may. Another may be a wrong letter, unless it is a label or mere prose.
    fn may_be_the_letter(&self, letter: Span) -> bool {
        let text = &self.report.text;
        if !stands_apart(text, letter, &self.name_fields()) {
            return false;
        }
        let likeness = self.report.likeness(letter);
        if likeness == Likeness::OfTheScale {
            return true;
        }

        let word = word_of(text.get(letter));
        let is_prose = word.chars().count() > 1 && !word.starts_with(char::is_uppercase);
        let is_a_label = text.after(letter).starts_with([':', '=']) && word.chars().count() > 1;
        // The `Q` of `Q1: 86 Q2: 87` comes again among the scores.
        let among_the_scores = text.words_in(self.list.span(text));
        let labels_a_score = among_the_scores.iter().any(|&other| text.get(other) == word);
        let is_a_name = self.names.iter().any(|&name| text.get(name) == word);

        let is_odd = likeness == Likeness::AnyWord;
        !labels_a_score && !(is_odd && (is_prose || is_a_label || is_a_name))
    }

    /// A word such as `Merit` is taken for a letter only close to the percentage: `88%, grade: Merit`.
    fn is_close(&self, word: Span, percent: Number) -> bool {
        self.report.text.tokens_in(word.gap_to(percent.span)).len() <= 1
    }
}
