//! The steps of a check: send the suite, rule out chance, shrink each failure, and look for its cause.

use super::observed::Observed;
use super::problem::Problem;
use super::repeat::two_answers;
use super::results::Results;
use super::setup::Setup;
use super::{shrink, suite};

/// A problem that can tell more of its failures from further runs.
pub trait Diagnose: Problem {
    /// It may move the blame to the rule that is the cause, or say which policy is followed instead.
    fn diagnose(setup: &Setup<Self>, results: &mut Results<Self>) -> Option<Observed>;
}

/// All that a check has found out.
pub struct Examination<P: Problem> {
    pub results: Results<P>,
    /// Says that the same input got two answers.
    pub unrepeatable: Option<String>,
    pub observed: Option<Observed>,
}

impl<P: Problem> Examination<P> {
    /// One in which nothing was found out beyond these results.
    pub fn of(results: Results<P>) -> Self {
        Examination { results, unrepeatable: None, observed: None }
    }
}

pub fn examine<P: Diagnose>(setup: &Setup<P>) -> Examination<P> {
    let mut results = suite::send(setup);
    let problem = results.problem.clone();
    let setup = &Setup { problem: &problem, ..setup.clone() };

    // Shrinking is of no use if answers change. But a change may also show only on a shrunk input.
    let mut changed = two_answers(setup, &results);
    if changed.is_none() {
        shrink::failures(setup, &mut results);
        changed = two_answers(setup, &results);
    }
    if let Some(changed) = changed {
        let unrepeatable = Some(changed.in_words(setup.noun()));
        results.failures = changed.into_failure();
        results.tally.overall.tested.clear();
        return Examination { results, unrepeatable, observed: None };
    }

    if results.is_inconclusive {
        return Examination::of(results);
    }
    let observed = P::diagnose(setup, &mut results);
    Examination { results, unrepeatable: None, observed }
}
