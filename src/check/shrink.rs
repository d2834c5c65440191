//! From the first trial that breaks each rule to a small one, and a finding that explains it.

use std::time::Instant;

use super::problem::{Failure, Problem, Setup, Trial, Tried};
use super::suite::Tally;
use crate::base::{Finding, RuleId};

/// For each finding. Counting launches keeps the result apart from the machine's load.
const MOST_LAUNCHES: usize = 200;
/// An input that cannot be cut below so many items fails by its length, not by what is in it.
const MOST_ITEMS_TO_SIMPLIFY: usize = 8;
const MOST_PARTS_TO_DROP: usize = 40;
/// A program that answers at random may repeat itself once by chance.
const REPEATS: usize = 3;

/// One for each rule that the tally has broken, in the order of the rules.
pub fn failures<P: Problem>(setup: &Setup<P>, tally: &mut Tally<P>) -> Tried<Vec<Failure<P>>> {
    let always_ends_badly = tally.counts.bad_endings == tally.counts.launches;
    let mut failures = Vec::new();
    for (rule, best) in std::mem::take(&mut tally.failing) {
        // No input is the cause of a crash that every input gets.
        let is_futile = best.launch.was_stopped || (always_ends_badly && rule == RuleId::RunExit);
        let launches_left = if is_futile { 0 } else { MOST_LAUNCHES };
        let deadline =
            setup.implementation.patience().and_then(|it| Instant::now().checked_add(it));
        let shrinker = Shrinker { setup, rule, launches_left, deadline, is_late: false, best };
        failures.push(shrinker.shrink()?);
    }
    P::blame(setup, &mut failures, &mut tally.tested)?;
    for Failure { finding, trial } in &mut failures {
        if !repeats(setup, trial, if always_ends_badly { 1 } else { REPEATS })? {
            finding.message += ". The program answered differently on a second try with the same input, so this may not repeat";
        } else if is_last_right_alone(setup, finding, trial)? {
            let hint = "so look for state that the ones before it leave";
            finding.message += &format!(". The last {} is right on its own, {hint}", P::ITEM);
        }
        finding.input = setup.problem.input(&trial.items);
        finding.expected = setup.problem.expected(&trial.items);
        finding.stderr.clone_from(&trial.launch.stderr);
        if trial.launch.broke.as_ref().is_none_or(|(rule, _)| *rule != finding.rule) {
            finding.actual = Finding::bounded(&trial.launch.output);
        }
        tally.failing.insert(finding.rule, trial.clone());
        tally.failing_sizes.entry(finding.rule).or_default().insert(trial.items.len());
    }
    Ok(failures)
}

/// Whether the same input gets the same answer again. A runaway is not tried.
fn repeats<P: Problem>(setup: &Setup<P>, trial: &Trial<P>, times: usize) -> Tried<bool> {
    for _ in 0..if trial.launch.was_stopped { 0 } else { times } {
        let again = setup.launch(trial.items.clone())?.launch;
        if again.output != trial.launch.output || again.broke != trial.launch.broke {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether the finding is about the last of several items, and that item alone breaks no rule.
fn is_last_right_alone<P: Problem>(
    setup: &Setup<P>,
    finding: &Finding,
    trial: &Trial<P>,
) -> Tried<bool> {
    let is_about_the_last = trial.items.len() > 1 && finding.items == [trial.items.len() - 1];
    let may_be_tried = is_about_the_last && setup.fewest() == 1 && finding.rule != P::COMPLETE;
    Ok(may_be_tried && setup.launch(finding.concerned(&trial.items))?.judgement.findings.is_empty())
}

struct Shrinker<'a, P: Problem> {
    setup: &'a Setup<'a, P>,
    rule: RuleId,
    launches_left: usize,
    deadline: Option<Instant>,
    is_late: bool,
    /// The smallest failing trial so far.
    best: Trial<P>,
}

impl<P: Problem> Shrinker<'_, P> {
    fn shrink(mut self) -> Tried<Failure<P>> {
        self.follow_the_judge()?;
        self.cut_the_end()?;
        self.drop_parts()?;
        while self.best.items.len() <= MOST_ITEMS_TO_SIMPLIFY && self.simplify_items()? {}
        let mut finding = self.finding().clone();
        if self.is_late {
            finding.message +=
                ". Shrinking stopped at its time limit, so a smaller input may fail too";
        }
        Ok(Failure { finding, trial: self.best })
    }

    fn finding(&self) -> &Finding {
        self.best.judgement.finding(self.rule).expect("the rule still fails")
    }

    /// Keeps these items if they still break the rule.
    fn keep(&mut self, items: Vec<P::Item>) -> Tried<bool> {
        if items.len() < self.setup.fewest() || items == self.best.items || self.launches_left == 0
        {
            return Ok(false);
        }
        self.is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if self.is_late {
            return Ok(false);
        }
        self.launches_left -= 1;
        let trial = self.setup.launch(items)?;
        let still_fails = trial.judgement.finding(self.rule).is_some();
        if still_fails {
            self.best = trial;
        }
        Ok(still_fails)
    }

    /// Tries the items that the judge pointed at: alone, after the one before, after all before.
    fn follow_the_judge(&mut self) -> Tried<()> {
        let all = &self.best.items;
        let concerned = &self.finding().items;
        let Some((&first, &last)) = concerned.first().zip(concerned.last()) else { return Ok(()) };
        let after_one = all[first.saturating_sub(1)..=last].to_vec();
        for items in [self.finding().concerned(all), after_one, all[..=last].to_vec()] {
            if self.keep(items)? {
                break;
            }
        }
        Ok(())
    }

    /// Searches by halves for the shortest start that fails. This finds the size of a fixed array.
    fn cut_the_end(&mut self) -> Tried<()> {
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
    fn drop_parts(&mut self) -> Tried<()> {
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
    fn simplify_items(&mut self) -> Tried<bool> {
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
