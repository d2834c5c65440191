//! Makes a failing input smaller while the same rule keeps failing.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::problem::Problem;
use super::problem::{Subject, Trial};
use crate::base::finding::Breach;
use crate::{Finding, RuleId};

pub(crate) struct Shrinker<'a, P: Problem> {
    pub subject: &'a Subject<'a, P>,
    pub rule: RuleId,
    pub deadline: Instant,
    /// The smallest failing trial so far.
    pub best: Trial<P::Item>,
}

impl<P: Problem> Shrinker<'_, P> {
    pub fn shrink(mut self) -> Trial<P::Item> {
        self.follow_the_judge();
        self.drop_items();
        while self.simplify_items() {}
        self.best
    }

    fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }

    /// Keeps these items if they still break the rule.
    fn keep(&mut self, items: Vec<P::Item>) -> bool {
        if items.is_empty() || items == self.best.items || !self.has_time() {
            return false;
        }
        let failing = self.subject.retry(items).filter(|trial| trial.breach(self.rule).is_some());
        failing.map(|trial| self.best = trial).is_some()
    }

    /// Tries the items that the judge pointed at: alone, after the one before, after all before.
    fn follow_the_judge(&mut self) {
        let (Some(breach), all) = (self.best.breach(self.rule), &self.best.items) else { return };
        let (Some(&first), Some(&last)) = (breach.items.first(), breach.items.last()) else {
            return;
        };
        let guesses = [
            breach.concerned(all),
            all[first.saturating_sub(1)..=last].to_vec(),
            all[..=last].to_vec(),
        ];
        let _ = guesses.into_iter().any(|items| self.keep(items));
    }

    /// Leaves out halves, then quarters, and so on down to single items.
    fn drop_items(&mut self) {
        let mut size = self.best.items.len();
        while size > 1 {
            size = size.div_ceil(2);
            let mut start = 0;
            while start < self.best.items.len() && self.has_time() {
                let mut items = self.best.items.clone();
                items.drain(start..items.len().min(start + size));
                if !self.keep(items) {
                    start += size;
                }
            }
        }
    }

    /// One pass over the simpler versions of each item. True if any was kept.
    fn simplify_items(&mut self) -> bool {
        // A long list that cannot be shortened fails by its length, not by what is in it.
        let simplified = if self.best.items.len() > 8 { 0 } else { self.best.items.len() };
        let mut changed = false;
        for index in 0..simplified {
            let mut versions = self.subject.problem.simpler(&self.best.items[index], index);
            let mut next = 0;
            while next < versions.len() && self.has_time() {
                let mut items = self.best.items.clone();
                items[index] = versions[next].clone();
                if self.keep(items) {
                    versions = self.subject.problem.simpler(&self.best.items[index], index);
                    changed = true;
                } else {
                    next += 1;
                }
            }
        }
        changed
    }
}

/// For all findings together.
const SHRINKING_TIME: Duration = Duration::from_secs(6);

/// A program that failed on every input, or ran away, is not launched again and again.
pub(crate) fn shrink_all<P: Problem>(
    subject: &Subject<P>,
    failures: BTreeMap<RuleId, Trial<P::Item>>,
    always_failed: bool,
) -> Vec<(Breach, Trial<P::Item>)> {
    let (end, count) = (Instant::now() + SHRINKING_TIME, failures.len());
    let shrink = |(done, (rule, mut best)): (usize, (RuleId, Trial<P::Item>))| {
        if !always_failed && !best.is_runaway() {
            let share = end.saturating_duration_since(Instant::now()) / (count - done) as u32;
            best = Shrinker { subject, rule, deadline: Instant::now() + share, best }.shrink();
        }
        (best.breach(rule).expect("shrinking keeps the rule failing").clone(), best)
    };
    failures.into_iter().enumerate().map(shrink).collect()
}

/// Runs the final input again, to see whether the answer repeats.
pub(crate) fn finding<P: Problem>(
    subject: &Subject<P>,
    mut breach: Breach,
    trial: &Trial<P::Item>,
) -> Finding {
    let differs = |again: Trial<P::Item>| {
        (&again.run.output, &again.run.fault) != (&trial.run.output, &trial.run.fault)
    };
    // A program that answers at random may repeat itself once, so a quick one gets more tries.
    let started = Instant::now();
    let mut tries =
        (0..5).take_while(|&done| done == 0 || started.elapsed() < Duration::from_millis(100));
    if !trial.is_runaway() && tries.any(|_| subject.retry(trial.items.clone()).is_some_and(differs))
    {
        breach.message += ". The program answered differently on a second try with the same input, so this may not repeat";
    }
    let printed = if trial.run.fault.is_some() { &breach.printed } else { &trial.run.output };
    let breach = Breach::new(breach.rule, breach.message.clone(), [], printed);
    let finding = Finding::new(
        &breach,
        subject.problem.input(&trial.items),
        subject.problem.expected(&trial.items),
    );
    Finding { stderr: trial.run.stderr.clone(), ..finding }
}
