//! Proposes layouts. Each of a sample of score lists looks around itself for the student's names, a
//! percentage and a letter, and votes for the layouts that those would make.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::layout::{Layout, Search};
use super::scores::{ScoreList, score_lists};
use super::tokens::{At, REACH, Side, Text};
use super::{register::Register, row::Row};
use crate::spec::grades::relations::{letter, rounds, sorted, sum};
use crate::spec::grades::{model::Student, policy::Policy};

/// The sample has so many lists from all over the report, and the last few.
pub const SAMPLE: usize = 48;
/// How many places of a name, neighbouring lists and proposals count. It keeps the time linear.
const FEW: usize = 8;
/// What a right row gets from `points`.
pub const FULL_POINTS: usize = 8;

/// A report, and what is known of it before a layout is chosen.
pub struct Report<'a> {
    pub class: &'a [Student],
    pub policy: &'a Policy,
    pub text: Text<'a>,
    pub register: Register<'a>,
    pub lists: Vec<ScoreList>,
}

impl<'a> Report<'a> {
    pub fn new(class: &'a [Student], source: &'a str, policy: &'a Policy) -> Self {
        let register = Register::new(class, &policy.scale);
        let text = Text::new(source, &policy.scale);
        Report { lists: score_lists(&text, &register), class, policy, text, register }
    }

    /// A search among the students who have these scores.
    pub fn search(&self, scores: [At; 5]) -> Search<'_> {
        Search { text: &self.text, group: self.register.group(self.text.scores(scores)) }
    }

    /// Layouts, each with the look of its rows. The likeliest is first, and of equals the shortest.
    pub fn proposals(&self) -> impl Iterator<Item = (Layout, u64)> + use<> {
        let count = self.lists.len();
        // Each proposal costs a pass over the report. A short one has more readings, and can afford them.
        let most = (128 / (count + 1)).max(FEW);
        let mut votes = HashMap::new();
        for nth in (0..count).filter(|nth| nth % (count / SAMPLE + 1) == 0 || nth + FEW >= count) {
            let ScoreList { scores, spacing } = self.lists[nth];
            let mut cast = HashSet::new();
            for row in self.rows_around(nth).into_iter().take(2 * most) {
                let proposal = (self.search(scores).layout(&row, spacing), row.look(&self.text));
                if cast.insert(proposal.clone()) {
                    let no_votes = (0, Reverse((row.tokens().len(), votes.len())));
                    votes.entry(proposal).or_insert(no_votes).0 += self.points(&row);
                }
            }
        }
        let mut votes = Vec::from_iter(votes);
        votes.sort_by_key(|&(_, rank)| Reverse(rank));
        let best = votes.first().map_or(0, |(_, (points, _))| *points);
        votes.retain(|(_, (points, _))| 2 * points >= best);
        votes.into_iter().take(most).map(|(proposal, _)| proposal)
    }

    /// How much speaks for reading a row so: a point for each sign that a field is what it is taken for.
    pub fn points(&self, row: &Row) -> usize {
        let (is_near, right) = (self.is_near_the_average(row), self.right_fields(row));
        let signs = [
            is_near,
            is_near && self.text.value(row.percent).fract() == 0.0,
            right[0] || self.text.has_percent_sign(row.percent),
            row.letter.is_some(),
            row.has_grade(&self.text),
        ];
        signs.into_iter().chain(right).filter(|&sign| sign).count()
    }

    pub fn is_right(&self, row: &Row) -> bool {
        self.right_fields(row) == [true; 3]
    }

    /// Whether the percentage, the letter and the order of the scores are right.
    fn right_fields(&self, row: &Row) -> [bool; 3] {
        let entry = row.entry(&self.text);
        let is_whole = self.text.value(row.percent).fract() == 0.0;
        let is_average = is_whole && rounds(sum(entry.scores), entry.percent, self.policy.rounding);
        [is_average, letter(&entry, &self.policy.scale).is_ok(), entry.scores.is_sorted()]
    }

    fn is_near_the_average(&self, row: &Row) -> bool {
        let total = sum(self.text.scores(row.scores));
        (self.text.value(row.percent) - f64::from(total) / 5.0).abs() <= 1.0
    }

    /// The ways to read a row around the `nth` list, the likeliest first.
    fn rows_around(&self, nth: usize) -> Vec<Row> {
        let (text, own, room) = (&self.text, self.lists[nth], self.room(nth));
        let named = self.with_names(own.scores, &room);
        let rows = named.iter().flat_map(|row| self.with_grades(row, own.spacing[0], room.clone()));
        let mut rows = Vec::from_iter(rows);
        // A title, a footer or a neighbour lends nothing to a row that is whole on one line.
        let fits = |row: &Row| text.has_percent_sign(row.percent) || self.is_near_the_average(row);
        let is_whole = |row: &Row| row.has_grade(text) && fits(row) && row.height(text) == 0;
        let has_whole = rows.iter().any(is_whole);
        rows.retain(|row| if has_whole { is_whole(row) } else { fits(row) || row.has_grade(text) });
        // Where dashes stand between other fields too, one after the letter is no sign.
        let dashed = rows.iter().filter(|row| text.padded(row.tokens()).matches(" -").count() == 1);
        let signed = dashed.map(|row| Row { spaced_dash_is_sign: true, ..row.clone() });
        let mut rows = Vec::from_iter(rows.iter().cloned().chain(signed));
        rows.sort_by_cached_key(|row| (Reverse(self.points(row)), row.tokens().len()));
        rows
    }

    /// The tokens that the row of the `nth` list may have: it does not reach another student's scores.
    /// The same scores may be its own again, if they are in another order or the report has many copies.
    fn room(&self, nth: usize) -> Range<At> {
        let (text, own @ [first, .., last]) = (&self.text, self.lists[nth].scores);
        let has_copies = 2 * self.lists.len() >= 3 * self.class.len();
        let is_own = |[a, b]: [[u8; 5]; 2]| sorted(a) == sorted(b) && (a != b || has_copies);
        let near = self.lists[nth.saturating_sub(FEW)..].iter().take(2 * FEW).map(|it| it.scores);
        let alike = near.filter(|it| it[4] - it[0] == last - first);
        let others = alike.filter(|&it| !is_own([it, own].map(|it| text.scores(it))));
        let start = others.clone().map(|it| it[4] + 1).filter(|&end| end <= first).max();
        start.unwrap_or(0)..others.map(|it| it[0]).find(|&it| it > last).unwrap_or(text.count())
    }

    /// A row for each way in which a student's two names stand near these scores.
    fn with_names(&self, scores: [At; 5], room: &Range<At>) -> Vec<Row> {
        let Search { text, group: Some(group) } = self.search(scores) else { return Vec::new() };
        let mut found = Vec::from_iter(group.has_name("").then_some(0..0));
        for side in [Side::Before, Side::After] {
            let nearby = text.outwards(side, &(scores[0]..scores[4] + 1));
            let names = nearby.take_while(|at| room.contains(at));
            found.extend(names.flat_map(|at| group.names_at(text, side, at)).take(FEW));
        }
        let pairs = found.iter().flat_map(|one| {
            let later = found.iter().filter(|other| other.start >= one.end).cloned();
            later.chain(Some(one.end..one.end)).map(|other| [one.clone(), other])
        });
        let pairs = pairs.filter(|names| group.student(text, names).is_some());
        pairs.map(|names| Row { names, scores, percent: scores[0], ..Row::default() }).collect()
    }

    /// This row with each number that could be its percentage, and each word that could be its letter.
    fn with_grades(&self, named: &Row, labels: u8, room: Range<At>) -> Vec<Row> {
        let (text, own) = (&self.text, named.tokens());
        let nearby = own.start.saturating_sub(REACH).max(room.start)..room.end.min(own.end + REACH);
        // The first score has a label as the others do, and the 1 of `Test 1:` is no percentage.
        let label = named.scores[0].saturating_sub(labels.into())..named.scores[0];
        let nearby = nearby.filter(|at| !named.has_field_at(*at) && !label.contains(at));
        let (words, numbers): (Vec<At>, Vec<At>) = nearby.partition(|&at| text.is_word(at));
        let mut rows = Vec::new();
        for percent in numbers {
            let is_odd_letter = |at: At| at.abs_diff(percent) <= 2 && text.could_be_letter(at);
            let letters = words.iter().filter(|&&at| text.is_grade(at) || is_odd_letter(at));
            let letters = letters.copied().map(Some).chain([None]);
            rows.extend(letters.map(|letter| Row { percent, letter, ..named.clone() }));
        }
        rows
    }
}
