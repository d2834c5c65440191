//! Advice on a program that may be right within limits of its own: of size, or of time.
//!
//! A program with an array of 30 students fails on 31. The suite is sent again at sizes up to 30, and if it
//! then passes, the report names that size.

use std::collections::BTreeSet;

use super::caller::Setting;
use super::examine::Examination;
use super::problem::Problem;
use super::report::Report;
use super::results::Results;
use super::setup::{Setup, Size};
use super::{shrink, suite};
use crate::base::RuleId;
use crate::base::text::listed;

/// A program that works only below this size has a plain mistake, not a limit.
const SMALLEST_LIMIT: usize = 5;
/// One that fails on 0 items and on 1 item may still be meant for larger inputs.
const HIGHEST_FLOOR: usize = 2;
/// Each try may find a limit that a failure at the other end had hidden.
const SIZE_TRIES: usize = 3;
/// A try generates no more items than fill this many runs.
const MOST_FULL_RUNS: usize = 10;

/// The report on a program, with that advice.
pub fn report_with_hints<P: Problem>(setup: &Setup<P>, examination: &Examination<P>) -> Report {
    let mut report = Report::of_check(setup, examination);
    report.hint = on_size(setup, examination);
    report.untried = on_time(setup, &examination.results);
    report
}

/// Names the time limit, if a run exceeded it.
fn on_time<P: Problem>(setup: &Setup<P>, results: &Results<P>) -> Option<String> {
    if !results.failures.contains_key(&RuleId::RunTime) {
        return None;
    }
    Some(format!("If the program is only slow, raise:\n{}", setup.caller.spell(&Setting::Timeout)))
}

/// Names a size at which the program breaks no rule, or else one at which it at least answers everything.
fn on_size<P: Problem>(setup: &Setup<P>, examination: &Examination<P>) -> Option<String> {
    let results = &examination.results;
    if examination.unrepeatable.is_some() || !results.tally.made_a_start() {
        return None;
    }
    let on_answering = [P::COMPLETE, RuleId::RunExit, RuleId::RunTime, RuleId::RunOutput];
    if let Some(hint) = size_that_keeps(RuleId::ALL, setup, results) {
        return Some(hint);
    }
    if results.failures.keys().all(|rule| on_answering.contains(rule)) {
        return None;
    }
    size_that_keeps(&on_answering, setup, results)
}

/// Looks for a size at which none of these rules has failed, and confirms it with the whole suite.
fn size_that_keeps<P: Problem>(
    rules: &[RuleId],
    setup: &Setup<P>,
    results: &Results<P>,
) -> Option<String> {
    let broken: Vec<RuleId> =
        results.failures.keys().copied().filter(|rule| rules.contains(rule)).collect();
    let mut failing = failing_sizes(rules, results);
    if failing.is_empty() {
        return None;
    }

    let mut narrowed = Setup { problem: &results.problem, ..setup.clone() };
    for _ in 0..SIZE_TRIES {
        narrowed.size = lowest_sizes_without(&failing, &narrowed.size)?;
        narrowed.cases = narrowed.cases.map(|cases| cases.min(MOST_FULL_RUNS * narrowed.most()));
        if broken.iter().any(|&rule| fails_in_parts(rule, &narrowed, results)) {
            return None;
        }

        let mut tried = suite::send(&narrowed);
        shrink::failures(&narrowed, &mut tried);
        if !setup.implementation.can_go_on() {
            return None;
        }
        failing = failing_sizes(rules, &tried);
        if failing.is_empty() {
            let broken = listed(broken.iter().map(RuleId::to_string).collect());
            let size = setup.caller.spell(&Setting::Size(&narrowed.size));
            return Some(format!(
                "The program breaks {broken} only at some sizes of input. It does not with:\n{size}"
            ));
        }
    }
    None
}

fn failing_sizes<P: Problem>(rules: &[RuleId], results: &Results<P>) -> BTreeSet<usize> {
    rules.iter().filter_map(|rule| results.failing_sizes.get(rule)).flatten().copied().collect()
}

/// The lowest stretch of the allowed sizes that has no failure, if a program could be meant for just those.
fn lowest_sizes_without(failing: &BTreeSet<usize>, allowed: &Size) -> Option<Size> {
    let least = allowed.clone().find(|size| !failing.contains(size))?;
    let most = match failing.range(least..).next() {
        Some(next_failing) => next_failing - 1,
        None => *allowed.end(),
    };
    let is_plausible = least <= HIGHEST_FLOOR.max(*allowed.start()) && most >= SMALLEST_LIMIT;
    is_plausible.then_some(least..=most)
}

/// Whether the very squads or students that broke the rule break it in runs of the new size too. That size
/// would then only hide them.
fn fails_in_parts<P: Problem>(rule: RuleId, narrowed: &Setup<P>, results: &Results<P>) -> bool {
    let again = suite::send_items(narrowed, &results.failures[&rule].items);
    again.failures.contains_key(&rule)
}
