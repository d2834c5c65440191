//! What is checked, against what, and how.

use std::ops::RangeInclusive;

use super::caller::Caller;
use super::implementation::Implementation;
use super::problem::Problem;
use super::runs::JudgedRun;
use crate::base::Compare;

/// How many squads or students one run may be given.
pub type Size = RangeInclusive<usize>;

/// The most squads or students in plain input.
pub const LARGEST_RUN: usize = 1000;
pub const ANY_SIZE: Size = 0..=LARGEST_RUN;

/// The sizes from `least` to `most` that plain input can have. `None` if no run could then hold an item.
pub fn plain_size(least: usize, most: usize) -> Option<Size> {
    let most = most.min(LARGEST_RUN);
    if most == 0 || least > most {
        return None;
    }
    Some(least..=most)
}

#[derive(Clone)]
pub struct Setup<'a, P> {
    pub problem: &'a P,
    pub implementation: &'a dyn Implementation<P>,
    /// How many generated squads or students follow the fixed ones, if not as many as usual.
    pub cases: Option<usize>,
    /// Decides what is generated.
    pub seed: u64,
    pub compare: Compare,
    pub size: Size,
    pub caller: Caller,
    /// The line of shell that repeats the check, if there is one.
    pub replay: Option<&'a str>,
}

impl<P: Problem> Setup<'_, P> {
    pub fn run(&self, items: &[P::Item]) -> JudgedRun<P> {
        self.implementation.run(self.problem, items.to_vec())
    }

    /// The fewest items that a run may be given, if it is to show anything.
    pub fn fewest(&self) -> usize {
        (*self.size.start()).max(1)
    }

    /// The most items that a run may be given.
    pub fn most(&self) -> usize {
        *self.size.end()
    }

    /// What messages call the implementation.
    pub fn noun(&self) -> &'static str {
        self.implementation.kind().noun()
    }
}
