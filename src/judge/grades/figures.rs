//! Whether the figures outside the rows are true: of a student, or of the class.

use std::cell::OnceCell;

use crate::base::statistics::{GRADED, MEAN, Statistics, statistics};
use crate::spec::grades::model::Student;
use crate::spec::grades::policy::Scale;
use crate::spec::grades::relations::{Entry, sorted};

#[derive(Clone, Copy)]
pub struct Number {
    pub start: usize,
    pub value: f64,
    /// What its last digit is worth.
    pub unit: f64,
    pub is_percent: bool,
    /// Whether it is part of a date, a time or a range.
    pub is_joined: bool,
}

impl Number {
    /// Whether it is this value, rounded either way.
    fn rounds(&self, exact: f64) -> bool {
        (self.value - exact).abs() < self.unit - 1e-9
    }

    fn is_among(&self, values: &[f64]) -> bool {
        !self.is_percent && values.contains(&self.value)
    }
}

/// Where a letter stands, and how it can be read: the dash of `B - 86` may be a sign or not.
pub type Grade = (usize, Vec<String>);

/// All that is true of a class.
pub struct Truth<'a> {
    class: &'a [Student],
    rows: &'a [Entry],
    scale: &'a Scale,
    /// Of the averages, the printed percentages, the sorted scores and the scores as they came.
    columns: OnceCell<[Statistics; 12]>,
}

impl<'a> Truth<'a> {
    pub fn new(class: &'a [Student], rows: &'a [Entry], scale: &'a Scale) -> Self {
        Truth { class, rows, scale, columns: OnceCell::new() }
    }

    /// Whether these figures agree with the row at this index. The name stands at `name_at`.
    pub fn restate(&self, numbers: &[Number], grades: &[Grade], at: usize, name_at: usize) -> bool {
        let row = &self.rows[at];
        let scores = row.scores.map(f64::from);
        let total: f64 = scores.iter().sum();
        let tied_from = self.rows[..at].partition_point(|above| above.percent > row.percent);
        let places = [at + 1, tied_from + 1, self.class.len()].map(|place| place as f64);
        let is_place = |it: &Number| it.is_among(&places) || row.rank == Some(it.value as f32);
        let is_average = |it: &Number| it.value == row.percent || it.value == total / 5.0;
        let is_context = |it: &Number| is_place(it) || self.is_overall(it, MEAN);
        // With the scores it must be a whole row, or else it is an echo or a line for debugging.
        let is_whole_row = |(from, five): (usize, &[Number])| {
            let others = || numbers[..from].iter().chain(&numbers[from + 5..]);
            five.iter().map(|it| it.value).eq(scores)
                && others().any(|it| is_average(it) && (it.is_percent || !grades.is_empty()))
                && others().filter(|it| !is_context(it)).count() <= 1
                && others().all(|it| is_average(it) || is_context(it))
        };
        let has_average = numbers.iter().any(is_average);
        let is_true = |it: &Number| {
            // Before the name, a small number may be a count, as in `Top 3`.
            let is_count = it.start < name_at && !it.is_percent && it.value <= 10.0;
            let is_score = it.is_among(&scores) && (has_average || grades.is_empty());
            let is_own = is_average(it) || is_place(it) || is_score || it.is_among(&[total, 500.0]);
            let is_bound = it.start < name_at && self.is_bound(it.value);
            is_own || is_count || it.is_joined || (has_average && (is_context(it) || is_bound))
        };
        let has_few_scores = numbers.iter().filter(|it| scores.contains(&it.value)).count() <= 3;
        grades.iter().all(|(_, readings)| readings.iter().any(|it| *it == row.letter))
            && (numbers.windows(5).enumerate().any(is_whole_row)
                || (has_few_scores && numbers.iter().all(is_true)))
    }

    /// Which statistic this row has of each column. With a letter, it needs a percentage as well.
    pub fn statistic_in(&self, numbers: &[Number], grade: Option<&Grade>) -> Option<usize> {
        let has = |kind: usize, (from, five): (usize, &[Number])| {
            let [_, _, columns @ ..] = self.columns().map(|column| column[kind]);
            let mut rising = columns[5..].to_vec();
            rising.sort_by(f64::total_cmp);
            let fits = |exact: &[f64]| five.iter().zip(exact).all(|(it, &exact)| it.rounds(exact));
            let mut others = numbers[..from].iter().chain(&numbers[from + 5..]);
            [&columns[..5], &columns[5..], &rising].into_iter().any(fits)
                && grade.is_none_or(|grade| {
                    others.any(|it| self.is_overall(it, kind) && self.earns(it, grade))
                })
        };
        (0..if grade.is_some() { GRADED } else { 9 })
            .find(|&kind| numbers.windows(5).enumerate().any(|window| has(kind, window)))
    }

    /// Whether this is that statistic of the percentages.
    pub fn is_overall(&self, number: &Number, kind: usize) -> bool {
        let [averages, printed, scores @ ..] = self.columns().map(|column| column[kind]);
        let of_scores = scores[..5].iter().sum::<f64>() / 5.0;
        [averages, printed, of_scores].into_iter().any(|exact| number.rounds(exact))
    }

    /// Whether this is the letter of that percentage, or of one that was rounded to it.
    pub fn earns(&self, percent: &Number, (_, readings): &Grade) -> bool {
        [percent.value - percent.unit / 2.0, percent.value.ceil()].into_iter().any(|percent| {
            let band = self.scale.bands().find(|&(_, minimum)| percent >= f64::from(minimum));
            band.is_some_and(|(letter, _)| readings.iter().any(|it| it == letter.as_str()))
        })
    }

    pub fn is_bound(&self, value: f64) -> bool {
        value == 100.0 || self.scale.bands().any(|(_, minimum)| f64::from(minimum) == value)
    }

    /// Whether these are shares or counts of the class, or else different figures of it.
    pub fn are_known(&self, numbers: &[Number]) -> bool {
        let size = self.class.len() as f64;
        let sum: f64 = numbers.iter().map(|it| it.value).sum();
        let is_known = |it: &Number| {
            (it.value.fract() == 0.0 && (0.0..=size).contains(&it.value))
                || self.is_bound(it.value)
                || self.columns().as_flattened().iter().any(|&exact| it.rounds(exact))
                || self.rows.iter().any(|row| row.percent == it.value)
        };
        let differ = numbers.iter().any(|it| it.value != numbers[0].value);
        (numbers.iter().all(|it| it.is_percent) && (sum - 100.0).abs() < numbers.len() as f64)
            || ((differ || sum == size) && numbers.iter().all(is_known))
    }

    /// The students whose five scores are among these numbers.
    pub fn scorers(&self, numbers: &[Number]) -> Vec<&'a Student> {
        let runs = numbers.array_windows().map(|five| sorted(five.map(|it| it.value as u8)));
        let runs = std::collections::HashSet::<[u8; 5]>::from_iter(runs);
        self.class.iter().filter(|student| runs.contains(&sorted(student.scores()))).collect()
    }

    fn columns(&self) -> &[Statistics; 12] {
        let of = |figure: &dyn Fn([u8; 5]) -> f64| {
            self.class.iter().map(|it| figure(it.scores())).collect()
        };
        let column = |at| match at {
            0 => of(&|scores| scores.map(f64::from).iter().sum::<f64>() / 5.0),
            1 => self.rows.iter().map(|row| row.percent).collect(),
            2..7 => of(&|scores| sorted(scores)[at - 2].into()),
            _ => of(&|scores| scores[at - 7].into()),
        };
        self.columns.get_or_init(|| std::array::from_fn(|at| statistics(column(at))))
    }
}
