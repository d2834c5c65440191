//! From the first run that breaks each rule to a small one.
//!
//! A class of 501 with one wrong letter becomes that one student, since the judge points to them. Their
//! names and scores are then made as simple as they can be while the letter stays wrong.

use std::time::Instant;
use std::{mem, slice};

use super::problem::Problem;
use super::results::Results;
use super::runs::JudgedRun;
use super::setup::Setup;
use crate::base::RuleId;
use crate::judge::judgement::Violation;

/// For each rule. A count, unlike a time, gives the same result however busy the machine is.
const MOST_RUNS: usize = 200;
/// An input that cannot be cut below this many items fails by its length, not by what is in it.
const MOST_ITEMS_TO_SIMPLIFY: usize = 8;
/// Each part costs a run, so an input is not cut into more than these.
const MOST_PARTS_TO_DROP: usize = 40;

/// Puts a smaller run in the place of each failure.
pub fn failures<P: Problem>(setup: &Setup<P>, results: &mut Results<P>) {
    for (&rule, failure) in &mut results.failures {
        // No input is the cause of a crash or a hang that every input gets.
        if rule.is_on_running() && results.tally.always_ends_badly() {
            continue;
        }
        *failure = Shrinker::new(setup, rule, failure.clone()).shrink();
        results.failing_sizes.entry(rule).or_default().insert(failure.items.len());
    }
}

struct Shrinker<'a, P: Problem> {
    setup: &'a Setup<'a, P>,
    rule: RuleId,
    runs_left: usize,
    started: Instant,
    /// The smallest run so far that breaks the rule.
    best: JudgedRun<P>,
    /// If that has only exceeded the limit of a brief run: the larger ones before it, to fall back on.
    fallbacks: Vec<JudgedRun<P>>,
}

impl<'a, P: Problem> Shrinker<'a, P> {
    fn new(setup: &'a Setup<'a, P>, rule: RuleId, failure: JudgedRun<P>) -> Self {
        Shrinker {
            setup,
            rule,
            runs_left: MOST_RUNS,
            started: Instant::now(),
            best: failure,
            fallbacks: Vec::new(),
        }
    }

    fn shrink(mut self) -> JudgedRun<P> {
        self.follow_the_judge();
        self.cut_the_end();
        self.drop_parts();
        if self.best.items.len() <= MOST_ITEMS_TO_SIMPLIFY {
            self.simplify_items();
        }
        let was_cut_short = self.is_out_of_time();
        self.confirm_a_hang();

        if was_cut_short {
            self.best.run.notes +=
                ". Shrinking stopped at its time limit, so a smaller input may fail too";
        } else if self.is_caused_by_earlier_items() {
            self.best.run.notes += &format!(
                ". The last {} is right alone, so look for state that the others leave",
                P::ITEM
            );
        }
        self.best
    }

    /// Runs these items, and keeps them if they still break the rule. True if so.
    fn attempt(&mut self, items: &[P::Item]) -> bool {
        let is_over = self.runs_left == 0 || self.is_out_of_time();
        if is_over || items.len() < self.setup.fewest() || items == self.best.items {
            return false;
        }
        self.runs_left -= 1;

        // To wait out the whole time limit for each attempt would take minutes.
        let is_brief = self.rule == RuleId::RunTime;
        let run = if is_brief {
            self.setup.implementation.run_briefly(self.setup.problem, items.to_vec())
        } else {
            self.setup.run(items)
        };
        if !run.breaks(self.rule) {
            return false;
        }
        let larger = mem::replace(&mut self.best, run);
        if is_brief {
            self.fallbacks.push(larger);
        }
        true
    }

    /// A brief run only suggests a hang. This keeps the smallest input that exceeds the real time limit too.
    /// The first of the fallbacks is known to.
    fn confirm_a_hang(&mut self) {
        while let Some(larger) = self.fallbacks.pop() {
            self.best = self.setup.run(&self.best.items);
            if self.best.breaks(self.rule) {
                return;
            }
            self.best = larger;
        }
    }

    /// Tries the items that the judge pointed to: alone, then after the one before, then after all before.
    fn follow_the_judge(&mut self) {
        let all = &self.best.items;
        let violation = self.violation();
        let Some(&first) = violation.items.first() else { return };
        let Some(&last) = violation.items.last() else { return };
        let candidates = [
            violation.concerned(all),
            all[first.saturating_sub(1)..=last].to_vec(),
            all[..=last].to_vec(),
        ];
        for items in candidates {
            if self.attempt(&items) {
                return;
            }
        }
    }

    /// Searches by halves for the shortest start that fails. This finds the size of a fixed array.
    fn cut_the_end(&mut self) {
        let mut longest_passing = self.setup.fewest() - 1;
        while longest_passing + 1 < self.best.items.len() {
            let middle = longest_passing.midpoint(self.best.items.len());
            let start = self.best.items[..middle].to_vec();
            if !self.attempt(&start) {
                longest_passing = middle;
            }
        }
    }

    /// Leaves out halves, then quarters, and so on down to single items.
    fn drop_parts(&mut self) {
        let mut part = self.best.items.len();
        while part > 1 {
            part = part.div_ceil(2);
            if self.best.items.len() / part > MOST_PARTS_TO_DROP {
                return;
            }
            let mut start = 0;
            while start < self.best.items.len() {
                let mut items = self.best.items.clone();
                let end = items.len().min(start + part);
                items.drain(start..end);
                if !self.attempt(&items) {
                    start = end;
                }
            }
        }
    }

    /// Goes through the items again and again, until none of them can be made smaller.
    fn simplify_items(&mut self) {
        let mut has_changed = true;
        while has_changed {
            has_changed = false;
            for index in 0..self.best.items.len() {
                has_changed |= self.simplify_item(index);
            }
        }
    }

    /// One pass over the smaller versions of an item. True if any was kept.
    fn simplify_item(&mut self, index: usize) -> bool {
        let mut has_changed = false;
        let mut versions = self.smaller_versions(index);
        let mut next = 0;
        while let Some(version) = versions.get(next) {
            let mut items = self.best.items.clone();
            items[index] = version.clone();
            if self.attempt(&items) {
                // The new item has like versions in a like order, so the pass goes on from the same place.
                versions = self.smaller_versions(index);
                has_changed = true;
            } else {
                next += 1;
            }
        }
        has_changed
    }

    /// There are none of an item that is gone, as those after a function's panic are.
    fn smaller_versions(&self, index: usize) -> Vec<P::Item> {
        match self.best.items.get(index) {
            Some(item) => self.setup.problem.shrink(item, index),
            None => Vec::new(),
        }
    }

    /// Whether only the last of several items is wrong, and that one is right when it is sent alone.
    fn is_caused_by_earlier_items(&self) -> bool {
        let Some((last, earlier)) = self.best.items.split_last() else { return false };
        let only_the_last_is_wrong =
            !earlier.is_empty() && self.violation().items == [earlier.len()];
        // A last item that has no answer points to a fixed array or a loop's bound, not to state.
        if !only_the_last_is_wrong || self.setup.fewest() > 1 || self.rule == P::COMPLETE {
            return false;
        }
        let alone = self.setup.run(slice::from_ref(last));
        alone.is_answered() && alone.judgement.violations.is_empty()
    }

    fn is_out_of_time(&self) -> bool {
        self.started.elapsed() >= self.setup.implementation.shrinking_time()
    }

    fn violation(&self) -> &Violation {
        self.best.judgement.violation(self.rule).expect("the best run breaks the rule")
    }
}
