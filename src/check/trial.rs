//! One launch of an implementation, judged.

use std::sync::atomic::AtomicBool;

use super::problem::Problem;
use crate::finding::Breach;
use crate::text::clipped;
use crate::{Compare, RuleId};

/// What came of one launch.
#[derive(Clone, Default)]
pub(super) struct Run {
    pub output: String,
    pub stderr: String,
    /// The `run.` rule that it broke, and how.
    pub fault: Option<(RuleId, String)>,
}

/// Launches an implementation on these items, written as this text. It gives up early once the flag
/// is set, and fails, with the reason, if it could not be started.
pub(super) type Launch<'a, T> = &'a (dyn Fn(&[T], &str, &AtomicBool) -> Result<Run, String> + Sync);

#[derive(Clone)]
pub(super) struct Trial<T> {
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
pub(super) struct Subject<'a, P: Problem> {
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
