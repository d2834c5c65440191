//! Sums up the marks of some students, to see whether a row's numbers follow from them.
//!
//! Students with 90 and 70 in a test have the least mark 70, the greatest 90, the mean 80 and the sum 160. A row
//! that has one of these figures in every test is a row of statistics.

use super::marks::{FULL, SCORES, is_round};
use super::results::ROUNDING;
use crate::spec::grades::model::Student;

/// The numbers under the five scores, where a row has them.
pub type Numbers = [Option<f64>; SCORES];

/// Each figure is given for each test.
pub struct Summary {
    students: f64,
    least: [f64; SCORES],
    greatest: [f64; SCORES],
    sum: [f64; SCORES],
}

impl Summary {
    pub fn of_nobody() -> Summary {
        let zeros = [0.0; SCORES];
        Summary { students: 0.0, least: [FULL; SCORES], greatest: zeros, sum: zeros }
    }

    pub fn add(&mut self, student: &Student) {
        self.students += 1.0;
        for (test, score) in student.scores().map(f64::from).into_iter().enumerate() {
            self.least[test] = self.least[test].min(score);
            self.greatest[test] = self.greatest[test].max(score);
            self.sum[test] += score;
        }
    }

    /// Whether these are the students' least marks, their greatest, their means or their sums.
    pub fn explains(&self, numbers: Numbers) -> bool {
        let means = self.sum.map(|sum| sum / self.students);
        let figures = [self.least, self.greatest, means, self.sum];
        self.students > 0.0 && figures.into_iter().any(|figure| agree(numbers, figure))
    }

    /// Whether the tests could be out of these numbers: they are round, and no student has more.
    pub fn allows_as_maxima(&self, numbers: [f64; SCORES]) -> bool {
        let are_round = numbers.iter().all(|&number| number > 0.0 && is_round(number));
        let are_unbeaten = numbers.into_iter().zip(self.greatest).all(|(own, best)| best <= own);
        self.students > 0.0 && are_round && are_unbeaten
    }
}

fn agree(numbers: Numbers, figures: [f64; SCORES]) -> bool {
    let mut pairs = numbers.into_iter().zip(figures);
    pairs.all(|(number, figure)| number.is_none_or(|number| (number - figure).abs() < ROUNDING))
}
