//! One way to run, judge and check the solutions of both problems.

use std::fmt::Debug;

use roster_spec::check::{Check, Report};
use roster_spec::grades::{self, Profile};
use roster_spec::{Compare, Finding, lineup};

use super::catalogue::{GradesMistake, LineupMistake};
use super::{grades_program, lineup_program};
use crate::support::{cases, class, policy};

/// A mistake stands for the solution that makes it.
pub trait Solution: Copy + Debug {
    /// The inputs of the plain vectors that it is meant for.
    fn plain_inputs() -> Vec<&'static str>;

    /// How many squads or students an input has.
    fn size(input: &str) -> usize;

    /// The judge's findings on its answer to this input, with the layout of lines judged.
    fn judge(self, input: &str) -> Vec<Finding>;

    fn check(self, check: Check) -> Report;
}

impl Solution for LineupMistake {
    fn plain_inputs() -> Vec<&'static str> {
        let plain = lineup::vectors().iter().filter(|vector| vector.is_plain());
        plain.map(|vector| vector.input.as_str()).collect()
    }

    fn size(input: &str) -> usize {
        cases(input).len()
    }

    fn judge(self, input: &str) -> Vec<Finding> {
        let output = lineup_program::solve(input, self);
        lineup::judge(&cases(input), &output, Compare::Lines)
    }

    fn check(self, check: Check) -> Report {
        check.lineup_text(|input| lineup_program::solve(input, self))
    }
}

impl Solution for GradesMistake {
    fn plain_inputs() -> Vec<&'static str> {
        let plain = grades::vectors().iter().filter(|vector| vector.is_plain());
        let classic = plain.filter(|vector| vector.profile == Profile::Classic);
        classic.map(|vector| vector.input.as_str()).collect()
    }

    fn size(input: &str) -> usize {
        class(input).len()
    }

    fn judge(self, input: &str) -> Vec<Finding> {
        let output = grades_program::solve(input, self);
        grades::judge(&class(input), &output, &policy("classic"), Compare::Lines)
    }

    fn check(self, check: Check) -> Report {
        check.grades_text(&policy("classic"), |input| grades_program::solve(input, self))
    }
}
