//! From the first trial that breaks each rule to a small one, and a finding that explains it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use super::problem::{Failure, Launcher, NoLaunch, Problem, Trial};
use crate::{Finding, RuleId};

/// For each finding. Counting launches keeps the result apart from the machine's load.
const MOST_LAUNCHES: usize = 200;
/// For each finding, so that a slow program does not take minutes.
const MOST_TIME: Duration = Duration::from_secs(10);
/// An input that cannot be cut below so many items fails by its length, not by what is in it.
const MOST_ITEMS_TO_SIMPLIFY: usize = 8;
const MOST_PARTS_TO_DROP: usize = 40;
/// A program that answers at random may repeat itself once by chance.
const REPEATS: usize = 3;

pub fn shrunk_failures<P: Problem>(
    problem: &P,
    launch: Launcher<P::Item>,
    failing: BTreeMap<RuleId, Trial<P::Item>>,
    tested: &mut BTreeSet<RuleId>,
    size: &RangeInclusive<usize>,
    always_ends_badly: bool,
) -> Result<Vec<Failure<P::Item>>, NoLaunch> {
    let (mut failures, fewest) = (Vec::new(), *size.start().max(&1));
    for (rule, best) in failing {
        // No input is the cause of a crash that every input gets.
        let is_futile = best.launch.is_runaway() || (always_ends_badly && rule == RuleId::RunExit);
        let launches_left = if is_futile { 0 } else { MOST_LAUNCHES };
        let deadline = Instant::now() + MOST_TIME;
        let mut shrinker = Shrinker {
            problem,
            launch,
            rule,
            fewest,
            launches_left,
            deadline,
            is_late: false,
            best,
        };
        shrinker.shrink()?;
        let Shrinker { best: trial, is_late, .. } = shrinker;
        let mut finding = trial.judgement.finding(rule).expect("the rule still fails").clone();
        if is_late {
            let seconds = MOST_TIME.as_secs();
            finding.message += &format!(
                ". Shrinking stopped at its time limit of {seconds} s, so a smaller input may fail too"
            );
        }
        failures.push(Failure { finding, is_shortest: trial.items.len() <= fewest, trial });
    }
    problem.blame(&mut failures, tested, launch)?;
    for Failure { finding, trial, .. } in &mut failures {
        if !repeats(trial, launch, if always_ends_badly { 1 } else { REPEATS })? {
            finding.message += ". The program answered differently on a second try with the same input, so this may not repeat";
        } else if size.contains(&1)
            && finding.rule != P::COMPLETE
            && is_last_right_alone(finding, trial, launch)?
        {
            finding.message += &format!(
                ". The last {} is right on its own, so look for state that the ones before it leave",
                P::ITEM
            );
        }
        (finding.input, finding.expected) =
            (problem.input(&trial.items), problem.expected(&trial.items));
        finding.stderr.clone_from(&trial.launch.stderr);
        if trial.launch.broke.as_ref().is_none_or(|(rule, _)| *rule != finding.rule) {
            finding.actual = Finding::bounded(&trial.launch.output);
        }
    }
    Ok(failures)
}

/// Whether the same input gets the same answer again. A runaway is not tried.
fn repeats<T: Clone>(
    trial: &Trial<T>,
    launch: Launcher<T>,
    times: usize,
) -> Result<bool, NoLaunch> {
    for _ in 0..if trial.launch.is_runaway() { 0 } else { times } {
        let again = launch(trial.items.clone())?.launch;
        if (&again.output, &again.broke) != (&trial.launch.output, &trial.launch.broke) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether the finding is about the last of several items, and that item alone breaks no rule.
fn is_last_right_alone<T: Clone>(
    finding: &Finding,
    trial: &Trial<T>,
    launch: Launcher<T>,
) -> Result<bool, NoLaunch> {
    let is_about_the_last = trial.items.len() > 1 && finding.items == [trial.items.len() - 1];
    Ok(is_about_the_last && launch(finding.concerned(&trial.items))?.judgement.findings.is_empty())
}

struct Shrinker<'a, P: Problem> {
    problem: &'a P,
    launch: Launcher<'a, P::Item>,
    rule: RuleId,
    /// The fewest items that a launch may hold.
    fewest: usize,
    launches_left: usize,
    deadline: Instant,
    is_late: bool,
    /// The smallest failing trial so far.
    best: Trial<P::Item>,
}

impl<P: Problem> Shrinker<'_, P> {
    fn shrink(&mut self) -> Result<(), NoLaunch> {
        self.follow_the_judge()?;
        self.cut_the_end()?;
        self.drop_parts()?;
        while self.best.items.len() <= MOST_ITEMS_TO_SIMPLIFY && self.simplify_items()? {}
        Ok(())
    }

    /// Keeps these items if they still break the rule.
    fn keep(&mut self, items: Vec<P::Item>) -> Result<bool, NoLaunch> {
        if items.len() < self.fewest || items == self.best.items || self.launches_left == 0 {
            return Ok(false);
        }
        self.is_late = Instant::now() >= self.deadline;
        if self.is_late {
            return Ok(false);
        }
        self.launches_left -= 1;
        let trial = (self.launch)(items)?;
        let still_fails = trial.judgement.finding(self.rule).is_some();
        if still_fails {
            self.best = trial;
        }
        Ok(still_fails)
    }

    /// Tries the items that the judge pointed at: alone, after the one before, after all before.
    fn follow_the_judge(&mut self) -> Result<(), NoLaunch> {
        let (finding, all) = (self.best.judgement.finding(self.rule), &self.best.items);
        let Some(finding) = finding.filter(|finding| !finding.items.is_empty()) else {
            return Ok(());
        };
        let (first, last) = (finding.items[0], finding.items[finding.items.len() - 1]);
        for items in [
            finding.concerned(all),
            all[first.saturating_sub(1)..=last].to_vec(),
            all[..=last].to_vec(),
        ] {
            if self.keep(items)? {
                break;
            }
        }
        Ok(())
    }

    /// Searches by halves for the shortest start that fails. This finds the size of a fixed array.
    fn cut_the_end(&mut self) -> Result<(), NoLaunch> {
        let mut passing = self.fewest - 1;
        while passing + 1 < self.best.items.len() {
            let middle = passing.midpoint(self.best.items.len());
            if !self.keep(self.best.items[..middle].to_vec())? {
                passing = middle;
            }
        }
        Ok(())
    }

    /// Leaves out halves, then quarters, and so on down to single items.
    fn drop_parts(&mut self) -> Result<(), NoLaunch> {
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
    fn simplify_items(&mut self) -> Result<bool, NoLaunch> {
        let mut changed = false;
        for index in 0..self.best.items.len() {
            let mut versions = self.problem.shrink(&self.best.items[index], index);
            let mut next = 0;
            while next < versions.len() {
                let mut items = self.best.items.clone();
                items[index] = versions[next].clone();
                if self.keep(items)? {
                    versions = self.problem.shrink(&self.best.items[index], index);
                    changed = true;
                } else {
                    next += 1;
                }
            }
        }
        Ok(changed)
    }
}
