//! Tells from its numbers that a column is a result of others, whatever its title.
//!
//! Under `A1,A2,A3,A4,Gesamt`, the rows `20,22,21,24,87` and `18,19,20,21,78` show that the last column is the
//! sum of the four. One row could be chance, so the caller says how many must show it.

use super::columns::Column;
use super::marks::number;

/// A result may have been rounded, so it is off by less than this.
pub const ROUNDING: f64 = 1.0;
/// The mean of marks that lie this close to it is among them anyway.
const CLOSE: f64 = 2.0;

#[derive(Clone, Copy)]
pub enum Formula {
    Sum,
    Mean,
}

impl Formula {
    pub fn name(self) -> &'static str {
        match self {
            Formula::Sum => "sum",
            Formula::Mean => "mean",
        }
    }

    fn of(self, marks: &[f64]) -> f64 {
        match self {
            Formula::Sum => marks.iter().sum(),
            Formula::Mean => mean(marks.iter().copied()),
        }
    }
}

pub fn mean(numbers: impl Iterator<Item = f64>) -> f64 {
    let mut sum = 0.0;
    let mut count = 0.0;
    for number in numbers {
        sum += number;
        count += 1.0;
    }
    sum / count
}

/// One column beside some others, in the rows where all of them have a number.
pub struct Comparison {
    rows: Vec<Figures>,
    is_last: bool,
    is_in_a_series: bool,
}

struct Figures {
    own: f64,
    others: Vec<f64>,
}

impl Comparison {
    pub fn new(column: &Column, others: &[&Column]) -> Comparison {
        let mut rows = Vec::new();
        for (row, cell) in column.cells.iter().enumerate() {
            let others = others.iter().map(|other| number(other.cells[row])).collect();
            if let (Some(own), Some(others)) = (number(cell), others) {
                rows.push(Figures { own, others });
            }
        }
        let is_last = others.iter().all(|other| other.at < column.at);
        Comparison { rows, is_last, is_in_a_series: !column.series.is_empty() }
    }

    /// The formula that gives the column from the others in every row, if only by chance.
    pub fn formula(&self) -> Option<Formula> {
        let mut formulas = [Formula::Sum, Formula::Mean].into_iter();
        formulas.find(|&formula| self.rows.iter().all(|row| row.follows(formula)))
    }

    /// The same, if so many rows show that it is no chance. `Q5` is a test like `Q4`, whatever its numbers.
    pub fn formula_shown_by(&self, fewest_rows: usize) -> Option<Formula> {
        let telling_rows = self.rows.iter().filter(|row| self.is_telling(row)).count();
        if self.is_in_a_series || telling_rows < fewest_rows {
            return None;
        }
        self.formula()
    }

    /// The mean of `71 70 71 72 70` is one of its marks by nature, and so is that of `90 80 70 60 50`.
    fn is_telling(&self, row: &Figures) -> bool {
        let is_spread = row.others.iter().any(|other| (other - row.own).abs() > CLOSE);
        is_spread && (self.is_last || !row.is_symmetric())
    }

    /// Whether it could be a weighted mean: it comes last, and in two rows or more it lies between the others.
    pub fn may_be_weighted(&self) -> bool {
        self.is_last && self.rows.len() >= 2 && self.rows.iter().all(Figures::is_between)
    }
}

impl Figures {
    fn follows(&self, formula: Formula) -> bool {
        (self.own - formula.of(&self.others)).abs() < ROUNDING
    }

    fn is_symmetric(&self) -> bool {
        self.others.iter().all(|other| self.others.contains(&(2.0 * self.own - other)))
    }

    fn is_between(&self) -> bool {
        let below = self.others.iter().filter(|&&other| other < self.own).count();
        0 < below && below < self.others.len()
    }
}
