//! Finds out whether an implementation keeps state or is random. Its inputs then explain nothing.

use super::problem::{JudgedRun, Problem, Results, Setup};
use crate::base::RuleId;

/// A program that answers at random may repeat itself once by chance.
const REPEATS: usize = 2;

/// Says so if some input gets two answers. The results then keep only one failure, on that input.
pub fn two_answers<P: Problem>(setup: &Setup<P>, results: &mut Results<P>) -> Option<String> {
    // The first input shows a state that has since got stuck.
    let first = results.first.iter().filter(|_| !results.failures.is_empty());
    let mut earlier = Vec::from_iter(first.chain(results.failures.values()));
    earlier.retain(|it| !it.run.was_stopped);
    earlier.sort_by_key(|it| it.items.len());
    earlier.dedup_by(|one, other| one.items == other.items);
    let (one, later) = earlier.into_iter().find_map(|it| Some((it, other_answer(setup, it)?)))?;
    let least = setup.run(&one.items[..setup.fewest().min(one.items.len())]);
    let (pair, when) = match other_answer(setup, &least) {
        Some(next) => ([least, next], "when it was sent again at once"),
        None => ([one.clone(), later], "when it was sent again after other inputs"),
    };
    let [before, after] = pair.each_ref().map(|it| match it.judgement.violations.first() {
        Some(violation) => format!("{}: {}", violation.rule, violation.message),
        None => "right".to_owned(),
    });
    let wrong = pair.into_iter().filter_map(|it| Some((it.judgement.violations.first()?.rule, it)));
    results.failures = wrong.take(1).collect();
    results.overall.tested.clear();
    let fact = format!("The {} keeps state, or is random", setup.noun());
    let answers = format!("first: {before}\nthen:  {after}");
    Some(format!("{fact}: the input below got another answer {when}.\n{answers}"))
}

/// Titles may differ, as a time of day does. What counts is whether the same things are wrong.
fn other_answer<P: Problem>(setup: &Setup<P>, one: &JudgedRun<P>) -> Option<JudgedRun<P>> {
    let faults = |run: &JudgedRun<P>| -> Vec<(RuleId, String)> {
        run.judgement.violations.iter().map(|it| (it.rule, it.message.clone())).collect()
    };
    let mut runs = (0..REPEATS).map(|_| setup.run(&one.items));
    runs.find(|again| !again.run.was_stopped && faults(again) != faults(one))
}
