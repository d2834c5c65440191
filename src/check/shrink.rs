//! From the first run that breaks each rule to a small one.

use std::time::Instant;

use super::problem::{JudgedRun, Problem, Results, Setup};
use crate::base::RuleId;
use crate::judge::judgement::Violation;

/// For each rule. Counting runs keeps the result apart from the machine's load.
const MOST_RUNS: usize = 200;
/// An input that cannot be cut below so many items fails by its length, not by what is in it.
const MOST_ITEMS_TO_SIMPLIFY: usize = 8;
const MOST_PARTS_TO_DROP: usize = 40;

/// Shrinks each failure.
pub fn failures<P: Problem>(setup: &Setup<P>, results: &mut Results<P>) {
    for (&rule, best) in &mut results.failures {
        // No input is the cause of a crash that every input gets.
        let always_ends_badly = results.bad_endings == results.were_answered.len();
        if !(best.run.was_stopped || (rule == RuleId::RunExit && always_ends_badly)) {
            let limit = setup.implementation.as_program().map(|(_, limit)| limit);
            let deadline = limit.and_then(|limit| Instant::now().checked_add(limit));
            Shrinker { setup, rule, runs_left: MOST_RUNS, deadline, best }.shrink();
            results.failing_sizes.insert((rule, best.items.len()));
        }
    }
}

struct Shrinker<'a, P: Problem> {
    setup: &'a Setup<'a, P>,
    rule: RuleId,
    runs_left: usize,
    deadline: Option<Instant>,
    /// The smallest failing run so far.
    best: &'a mut JudgedRun<P>,
}

impl<P: Problem> Shrinker<'_, P> {
    fn shrink(mut self) {
        self.follow_the_judge();
        self.cut_the_end();
        self.drop_parts();
        while self.best.items.len() <= MOST_ITEMS_TO_SIMPLIFY && self.simplify_items() {}
        if self.is_out_of_time() {
            let note = ". Shrinking stopped at its time limit, so a smaller input may fail too";
            self.best.run.notes += note;
        } else if self.is_caused_by_earlier_items() {
            let advice = "is right alone, so look for state that the others leave";
            self.best.run.notes += &format!(". The last {} {advice}", P::ITEM);
        }
    }

    fn is_out_of_time(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn is_caused_by_earlier_items(&self) -> bool {
        let [before @ .., last] = &self.best.items[..] else { return false };
        let only_the_last_is_wrong = !before.is_empty() && self.violation().items == [before.len()];
        let alone = || self.setup.run(std::slice::from_ref(last)).judgement.violations;
        let may_go_alone = self.setup.fewest() == 1 && self.rule != P::COMPLETE;
        only_the_last_is_wrong && may_go_alone && alone().is_empty()
    }

    fn violation(&self) -> &Violation {
        self.best.judgement.violation(self.rule).expect("the rule still fails")
    }

    /// Keeps these items if they still break the rule.
    fn keep(&mut self, items: Vec<P::Item>) -> bool {
        let is_over = self.runs_left == 0 || self.is_out_of_time();
        if is_over || items.len() < self.setup.fewest() || items == self.best.items {
            return false;
        }
        self.runs_left -= 1;
        let run = Some(self.setup.run(&items)).filter(|run| run.breaks(self.rule));
        run.map(|run| *self.best = run).is_some()
    }

    /// Tries the items that the judge pointed at: alone, after the one before, after all before.
    fn follow_the_judge(&mut self) -> bool {
        let (all, concerned) = (self.best.items.clone(), &self.violation().items);
        let Some((&first, &last)) = concerned.first().zip(concerned.last()) else { return false };
        self.keep(self.violation().concerned(&all))
            || self.keep(all[first.saturating_sub(1)..=last].to_vec())
            || self.keep(all[..=last].to_vec())
    }

    /// Searches by halves for the shortest start that fails. This finds the size of a fixed array.
    fn cut_the_end(&mut self) {
        let mut passing = self.setup.fewest() - 1;
        while passing + 1 < self.best.items.len() {
            let middle = passing.midpoint(self.best.items.len());
            if !self.keep(self.best.items[..middle].to_vec()) {
                passing = middle;
            }
        }
    }

    /// Leaves out halves, then quarters, and so on down to single items.
    fn drop_parts(&mut self) {
        let mut size = self.best.items.len();
        while size > 1 && self.best.items.len() / size.div_ceil(2) <= MOST_PARTS_TO_DROP {
            size = size.div_ceil(2);
            let mut start = 0;
            while start < self.best.items.len() {
                let mut items = self.best.items.clone();
                items.drain(start..items.len().min(start + size));
                if !self.keep(items) {
                    start += size;
                }
            }
        }
    }

    /// One pass over the smaller versions of each item. True if any was kept.
    fn simplify_items(&mut self) -> bool {
        let mut changed = false;
        for index in 0..self.best.items.len() {
            let mut versions = self.setup.problem.shrink(&self.best.items[index], index);
            let mut next = 0;
            while let Some(version) = versions.get(next) {
                let mut items = self.best.items.clone();
                items[index] = version.clone();
                if self.keep(items) {
                    versions = self.setup.problem.shrink(&self.best.items[index], index);
                    changed = true;
                } else {
                    next += 1;
                }
            }
        }
        changed
    }
}
