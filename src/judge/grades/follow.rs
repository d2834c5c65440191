//! Follows a layout from one list of scores to the other fields of its row.
//!
//! A field may have several places. In `B+ Jo B 87%`, the first word that the walk meets could be the letter
//! or the last name. So each place is tried in turn, until all the later steps succeed too.

use std::cmp::Reverse;

use super::layout::{Gap, Layout, Step};
use super::letters::Likeness;
use super::register::Group;
use super::report::Report;
use super::row::{Field, Placed, Row, stands_apart};
use super::scores::ScoreList;
use super::span::Span;

/// Under [`Fit::Loose`], a gap may hold this many extra numbers.
const SPARE_NUMBERS: usize = 2;

/// So many words are tried for the letter, the nearest first.
const MOST_LETTERS: usize = 12;

/// How closely a row follows the layout. The examples are for that of `Al Ash 88% (B+) 86 87 88 90 91`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    /// Every gap has its look and its counts, and the letter looks like one.
    Exact,
    /// Every gap has its counts, and the letter is of the scale: `Bo Bay 95% (A) honours 93 94 95 96 97`.
    OtherWords,
    /// The gaps between fields are as in `Exact`, and the letter is any word: `Bo Bay 95% (Super) 93 94 95 96 97`.
    OddLetter,
    /// Every gap has its counts, and there is no letter: `Bo Bay 95% () 93 94 95 96 97`.
    NoLetter,
    /// The fields keep their order, but a gap may have other lines and a few more numbers, as when a long row is
    /// wrapped. Then the values must show that these are the fields: a letter of the scale, and what looks like
    /// a percentage.
    Loose,
}

/// The row of a student around this list.
pub fn row(report: &Report, layout: &Layout, list: ScoreList, fit: Fit) -> Option<Row> {
    let without_letter;
    let mut layout = layout;
    if fit == Fit::NoLetter {
        without_letter = layout.without_letter();
        layout = &without_letter;
    }

    Walk::new(report, layout, list, fit)?.find(|fields| {
        let row = report.row(list, fields)?;
        let is_believable = fit != Fit::Loose || report.looks_like_a_percentage(row.percent, list);
        is_believable.then_some(row)
    })
}

/// The text around this list that follows a layout without names exactly, whoever it may be about.
pub fn anybodys_row(report: &Report, layout: &Layout, list: ScoreList) -> Option<Span> {
    let text = &report.text;
    Walk::new(report, layout, list, Fit::Exact)?.find(|fields| {
        let mut span = list.span(text);
        for placed in fields {
            if !stands_apart(text, placed.span, fields) {
                return None;
            }
            span = span.join(placed.span);
        }
        Some(span)
    })
}

struct Walk<'a> {
    report: &'a Report<'a>,
    layout: &'a Layout,
    list: ScoreList,
    /// The students who have the list's scores.
    group: Group<'a>,
    fit: Fit,
}

impl<'a> Walk<'a> {
    /// There is no walk if the list itself does not fit the layout.
    fn new(report: &'a Report, layout: &'a Layout, list: ScoreList, fit: Fit) -> Option<Walk<'a>> {
        let text = &report.text;
        if list.spacing != layout.spacing {
            return None;
        }
        let mut gaps = layout.between_scores.iter().zip(list.gaps(text));
        if fit == Fit::Exact && !gaps.all(|(gap, span)| gap.has_the_look_of(text, span)) {
            return None;
        }
        let group = report.register.group(list.scores(text));
        Some(Walk { report, layout, list, group, fit })
    }

    /// The first result that `accept` gives for some way to place all the fields.
    fn find<T>(&self, accept: impl Fn(&[Placed]) -> Option<T>) -> Option<T> {
        self.go_on(self.list.span(&self.report.text), &mut Vec::new(), &accept)
    }

    /// Takes the next step. `known` reaches over the scores and the `fields` that have been placed.
    fn go_on<T>(
        &self,
        known: Span,
        fields: &mut Vec<Placed>,
        accept: &impl Fn(&[Placed]) -> Option<T>,
    ) -> Option<T> {
        let Some(step) = self.layout.steps.get(fields.len()) else {
            return accept(fields);
        };
        for span in self.places(step, known) {
            if !self.allows(&step.gap, known.gap_to(span)) {
                continue;
            }
            fields.push(Placed { field: step.field, span });
            if let Some(found) = self.go_on(known.join(span), fields, accept) {
                return Some(found);
            }
            fields.pop();
        }
        None
    }

    fn allows(&self, gap: &Gap, span: Span) -> bool {
        let text = &self.report.text;
        if gap.would_cross_a_records_end(text, span) {
            return false;
        }
        match self.fit {
            Fit::Exact | Fit::OddLetter => {
                gap.has_the_counts_of(text, span) && gap.has_the_look_of(text, span)
            }
            Fit::OtherWords | Fit::NoLetter => gap.has_the_counts_of(text, span),
            Fit::Loose => true,
        }
    }

    /// Where the step's field could stand, the likeliest place first.
    fn places(&self, step: &Step, known: Span) -> Box<dyn Iterator<Item = Span> + '_> {
        let text = &self.report.text;
        // Beyond other numbers, a letter is too likely to be a footer's: `A: 3, B: 0, F: 1`.
        let may_be_further = self.fit == Fit::Loose && step.field != Field::Letter;
        let spare_numbers = if may_be_further { SPARE_NUMBERS } else { 0 };
        let stretch = text.stretch(step.side, known, step.gap.numbers + spare_numbers);
        match step.field {
            Field::Name => Box::new(self.group.places(text, step.side, stretch)),
            Field::Percent => {
                let numbers = text.numbers_in(stretch).iter().map(|number| number.span);
                Box::new(step.side.nearest_first(numbers.collect()).into_iter())
            }
            Field::Letter => Box::new(self.places_of_the_letter(step, known, stretch).into_iter()),
        }
    }

    fn places_of_the_letter(&self, step: &Step, known: Span, stretch: Span) -> Vec<Span> {
        let report = self.report;
        let least = match self.fit {
            Fit::Exact => Likeness::Likely,
            Fit::OddLetter => Likeness::AnyWord,
            Fit::OtherWords | Fit::NoLetter | Fit::Loose => Likeness::OfTheScale,
        };
        let mut places = report.letters.places(&report.text, stretch, self.layout.spaced_dash);
        places.retain(|&place| report.likeness(place) >= least);

        // In `Jo B, grade (A-F): C`, the letter is the one after the label. A name is the last resort.
        let mut places = step.side.nearest_first(places);
        places.truncate(MOST_LETTERS);
        places.sort_by_cached_key(|&place| {
            let follows_its_label = step.gap.has_the_look_of(&report.text, known.gap_to(place));
            let is_a_name = self.group.has_name(report.text.get(place));
            (Reverse(follows_its_label), is_a_name, Reverse(report.likeness(place)))
        });
        places
    }
}
