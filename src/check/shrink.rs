//! From the first run that breaks each rule to a small one.

use std::time::Instant;

use super::problem::{JudgedRun, Problem, Results, RunError, Setup};
use crate::base::RuleId;
use crate::base::finding::Violation;

/// For each rule. Counting runs keeps the result apart from the machine's load.
const MOST_RUNS: usize = 200;
/// An input that cannot be cut below so many items fails by its length, not by what is in it.
const MOST_ITEMS_TO_SIMPLIFY: usize = 8;
const MOST_PARTS_TO_DROP: usize = 40;

/// Shrinks each failure. True if any was tried.
pub fn failures<P: Problem>(setup: &Setup<P>, results: &mut Results<P>) -> Result<bool, RunError> {
    let mut has_tried = false;
    for (&rule, best) in &mut results.failures {
        // No input is the cause of a crash that every input gets.
        if !best.run.was_stopped && (results.bad_endings < results.runs || rule != RuleId::RunExit)
        {
            let limit = setup.implementation.as_program().map(|(_, limit)| limit);
            let deadline = limit.and_then(|limit| Instant::now().checked_add(limit));
            Shrinker { setup, rule, runs_left: MOST_RUNS, deadline, best }.shrink()?;
            results.failing_sizes.insert((rule, best.items.len()));
            has_tried = true;
        }
    }
    Ok(has_tried)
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
    fn shrink(mut self) -> Result<(), RunError> {
        self.follow_the_judge()?;
        self.cut_the_end()?;
        self.drop_parts()?;
        while self.best.items.len() <= MOST_ITEMS_TO_SIMPLIFY && self.simplify_items()? {}
        let notes = &mut self.best.run.notes;
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            *notes += ". Shrinking stopped at its time limit, so a smaller input may fail too";
        } else if let [.., _, last] = &self.best.items[..]
            && self
                .best
                .judgement
                .violation(self.rule)
                .is_some_and(|it| it.items == [self.best.items.len() - 1])
            && self.setup.fewest() == 1
            && self.rule != P::COMPLETE
            && self.setup.run(std::slice::from_ref(last))?.judgement.violations.is_empty()
        {
            *notes += &format!(
                ". The last {} is right alone, so look for state that the others leave",
                P::ITEM
            );
        }
        Ok(())
    }

    fn violation(&self) -> &Violation {
        self.best.judgement.violation(self.rule).expect("the rule still fails")
    }

    /// Keeps these items if they still break the rule.
    fn keep(&mut self, items: Vec<P::Item>) -> Result<bool, RunError> {
        let is_over = self.runs_left == 0 || self.deadline.is_some_and(|it| Instant::now() >= it);
        if is_over || items.len() < self.setup.fewest() || items == self.best.items {
            return Ok(false);
        }
        self.runs_left -= 1;
        let run = Some(self.setup.run(&items)?).filter(|run| run.breaks(self.rule));
        Ok(run.map(|run| *self.best = run).is_some())
    }

    /// Tries the items that the judge pointed at: alone, after the one before, after all before.
    fn follow_the_judge(&mut self) -> Result<bool, RunError> {
        let (all, concerned) = (self.best.items.clone(), &self.violation().items);
        let Some((&first, &last)) = concerned.first().zip(concerned.last()) else {
            return Ok(false);
        };
        Ok(self.keep(self.violation().concerned(&all))?
            || self.keep(all[first.saturating_sub(1)..=last].to_vec())?
            || self.keep(all[..=last].to_vec())?)
    }

    /// Searches by halves for the shortest start that fails. This finds the size of a fixed array.
    fn cut_the_end(&mut self) -> Result<(), RunError> {
        let mut passing = self.setup.fewest() - 1;
        while passing + 1 < self.best.items.len() {
            let middle = passing.midpoint(self.best.items.len());
            if !self.keep(self.best.items[..middle].to_vec())? {
                passing = middle;
            }
        }
        Ok(())
    }

    /// Leaves out halves, then quarters, and so on down to single items.
    fn drop_parts(&mut self) -> Result<(), RunError> {
        let mut size = self.best.items.len();
        while size > 1 && self.best.items.len() / size.div_ceil(2) <= MOST_PARTS_TO_DROP {
            size = size.div_ceil(2);
            let mut start = 0;
            while start < self.best.items.len() {
                let mut items = self.best.items.clone();
                items.drain(start..items.len().min(start + size));
                if !self.keep(items)? {
                    start += size;
                }
            }
        }
        Ok(())
    }

    /// One pass over the smaller versions of each item. True if any was kept.
    fn simplify_items(&mut self) -> Result<bool, RunError> {
        let mut changed = false;
        for index in 0..self.best.items.len() {
            let mut versions = self.setup.problem.shrink(&self.best.items[index], index);
            let mut next = 0;
            while next < versions.len() {
                let mut items = self.best.items.clone();
                items[index] = versions[next].clone();
                if self.keep(items)? {
                    versions = self.setup.problem.shrink(&self.best.items[index], index);
                    changed = true;
                } else {
                    next += 1;
                }
            }
        }
        Ok(changed)
    }
}
