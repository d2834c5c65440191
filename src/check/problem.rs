//! All that the suite and the shrinker know about a problem.

use super::infer_policy::Observed;
use crate::base::finding::Breach;
use crate::base::text::clipped;
use crate::grades::Policy;
use crate::{Compare, RuleId};
use fastrand::Rng;
use std::sync::atomic::AtomicBool;

/// Launches the implementation once more. `None` if it could not be started.
pub(crate) type Retry<'a, T> = &'a dyn Fn(Vec<T>) -> Option<Trial<T>>;

pub(crate) trait Problem: Sync {
    /// What an input is a list of: a case, or a student.
    type Item: Clone + PartialEq + Send + Sync;

    const NAME: &'static str;
    const ITEM: &'static str;
    const COMPARE: Compare;
    /// The rules on output.
    const RULES: &'static [RuleId];

    fn policy(&self) -> Option<&Policy> {
        None
    }

    /// The plain vectors, by name.
    fn vectors(&self) -> Vec<(String, Vec<Self::Item>)>;

    /// An input that goes through every value of the problem's small domain, and those in words.
    fn sweep(&self, rng: &mut Rng) -> (Vec<Self::Item>, String);

    fn generate(&self, rng: &mut Rng, count: usize) -> Vec<Self::Item>;

    /// Simpler versions of the item at this index of an input.
    fn simpler(&self, item: &Self::Item, index: usize) -> Vec<Self::Item>;

    fn input(&self, items: &[Self::Item]) -> String;

    fn expected(&self, items: &[Self::Item]) -> String;

    fn breaches(&self, items: &[Self::Item], output: &str, compare: Compare) -> Vec<Breach>;

    /// Moves the blame from consequences to causes, where that takes more than one output to see.
    fn find_causes(
        &self,
        _failures: &mut Vec<(Breach, Trial<Self::Item>)>,
        _retry: Retry<Self::Item>,
    ) {
    }

    /// What the implementation does instead of the rules that it breaks, where that can be read off.
    fn observe(&self, _broken: &[RuleId], _retry: Retry<Self::Item>) -> Option<Observed> {
        None
    }

    /// Advice for an implementation that answered nothing at all.
    fn hint(&self) -> Option<String> {
        None
    }
}

/// What came of one launch.
#[derive(Clone, Default)]
pub(crate) struct Run {
    pub output: String,
    pub stderr: String,
    /// The `run.` rule that it broke, and how.
    pub fault: Option<(RuleId, String)>,
}

/// Launches an implementation on these items, written as this text. It gives up early once the flag
/// is set, and fails, with the reason, if it could not be started.
pub(crate) type Launch<'a, T> = &'a (dyn Fn(&[T], &str, &AtomicBool) -> Result<Run, String> + Sync);

#[derive(Clone)]
pub(crate) struct Trial<T> {
    pub items: Vec<T>,
    pub run: Run,
    pub breaches: Vec<Breach>,
}

impl<T> Trial<T> {
    pub fn breach(&self, rule: RuleId) -> Option<&Breach> {
        self.breaches.iter().find(|breach| breach.rule == rule)
    }

    /// Whether the launch had to be stopped. Another like it would cost as much again.
    pub fn is_runaway(&self) -> bool {
        matches!(self.run.fault, Some((RuleId::RunTime | RuleId::RunOutput, _)))
    }
}

/// An implementation under test, and how it is judged.
pub(crate) struct Subject<'a, P: Problem> {
    pub problem: &'a P,
    pub launch: Launch<'a, P::Item>,
    pub compare: Compare,
}

impl<P: Problem> Subject<'_, P> {
    pub fn trial(
        &self,
        items: Vec<P::Item>,
        cancel: &AtomicBool,
    ) -> Result<Trial<P::Item>, String> {
        let run = (self.launch)(&items, &self.problem.input(&items), cancel)?;
        // What a crashed or stopped program printed is a consequence, so it is shown and not judged.
        let breaches = match &run.fault {
            Some((rule, how)) => {
                vec![Breach::new(*rule, how.clone(), 0..items.len(), &clipped(&run.output, 4096))]
            }
            None => self.problem.breaches(&items, &run.output, self.compare),
        };
        Ok(Trial { items, run, breaches })
    }

    pub fn retry(&self, items: Vec<P::Item>) -> Option<Trial<P::Item>> {
        self.trial(items, &AtomicBool::new(false)).ok()
    }
}
