//! Tries other ways to run a program that failed, and names the flags of one that helps.

use std::collections::BTreeSet;

use super::program::Program;
use super::terminal::shell_word;
use crate::base::RuleId::{self, RunExit, RunOutput, RunTime};
use crate::base::text::{joined, listed};
use crate::check::problem::{Implementation, Problem, Settings, Setup, Size, Trial, Tried};
use crate::check::shrink;
use crate::check::suite::{self, Tally};
use crate::grades::Dialect;

/// A program that works only below this size has a plain mistake, not a limit.
const SMALLEST_LIMIT: usize = 5;
/// One that fails on none and on one may still be meant for larger classes.
const HIGHEST_FLOOR: usize = 2;
/// Each try may find a limit that a failure at the other end had hidden.
const SIZE_TRIES: usize = 3;
/// How many full launches of generated input a size is tried on.
const SIZE_LAUNCHES: usize = 20;

type Hint = Tried<Option<String>>;

pub fn hint<P: Problem>(setup: &Setup<P>, program: &Program, tally: &Tally<P>) -> Hint {
    if let Some(first) = &tally.unanswered_start {
        let flags = other_way(setup.problem, program, first)?;
        return Ok(flags
            .map(|it| format!("The first launch got no whole answer. It gets one with:\n{it}")));
    }
    let is_unanswered = |rule| rule == P::COMPLETE || matches!(rule, RunExit | RunTime | RunOutput);
    match other_size(setup, tally, |_| true)? {
        None if !tally.failing_sizes.keys().all(|&rule| is_unanswered(rule)) => {
            other_size(setup, tally, is_unanswered)
        }
        hint => Ok(hint),
    }
}

/// The fewest flags under which the first launch is answered: the other dialect, an empty closing
/// line, and a file that the program writes.
fn other_way<P: Problem>(problem: &P, program: &Program, first: &Trial<P>) -> Hint {
    let mut ways = vec![program.clone()];
    if let Some((_, dialect)) = problem.grading() {
        ways.push(program.clone());
        ways[1].way.dialect = Dialect::ALL.iter().copied().find(|&other| other != dialect);
        for mut closed in ways.clone().into_iter().filter(|_| program.way.closing_line.is_none()) {
            closed.way.closing_line = Some(String::new());
            ways.push(closed);
        }
    }
    let flags = |other: &Program| {
        let new = other.way.flags().into_iter().filter(|flag| !program.way.flags().contains(flag));
        joined(new.filter_map(|(flag, value)| Some(format!("{flag} {}", shell_word(&value?)))), " ")
    };
    let mut ending = Vec::new();
    for (at, way) in ways.into_iter().enumerate() {
        let trial = if at == 0 { first.clone() } else { way.launch(problem, first.items.clone())? };
        if trial.is_answered() {
            return Ok(Some(flags(&way)));
        }
        ending.extend((!trial.launch.is_runaway()).then_some(way));
    }
    for mut way in ending {
        for name in way.files_written(problem, &first.items)? {
            way.way.output_file = Some(name);
            if way.launch(problem, first.items.clone())?.is_answered() {
                return Ok(Some(flags(&way)));
            }
        }
    }
    Ok(None)
}

/// A size that no failure of these rules lies in, if the suite then breaks none of them.
fn other_size<P: Problem>(
    setup: &Setup<P>,
    tally: &Tally<P>,
    counts: impl Fn(RuleId) -> bool,
) -> Hint {
    let failing_sizes = |tally: &Tally<P>| {
        let counted = tally.failing_sizes.iter().filter(|(rule, _)| counts(**rule));
        BTreeSet::from_iter(counted.flat_map(|(_, sizes)| sizes.clone()))
    };
    let mut settings = setup.settings.clone();
    let mut failing = failing_sizes(tally);
    for _ in 0..SIZE_TRIES {
        let Some(size) = between(&failing, &settings.size) else { break };
        let flag = format!("--size {}..{}", size.start(), size.end());
        settings =
            Settings { cases: settings.cases.min(SIZE_LAUNCHES * size.end()), size, ..settings };
        let setup = &Setup { settings: &settings, ..*setup };
        let mut tried = suite::send(setup)?;
        shrink::failures(setup, &mut tried)?;
        failing = failing_sizes(&tried);
        if failing.is_empty() {
            let rules = tally.failing_sizes.keys().filter(|rule| counts(**rule));
            let rules = listed(rules.map(RuleId::to_string).collect());
            let cure = format!("It does not in {} launches with:\n{flag}", tried.counts.launches);
            return Ok(Some(format!(
                "The program breaks {rules} only at some sizes of input. {cure}"
            )));
        }
    }
    Ok(None)
}

/// The lowest run of sizes that has no failure, if there are failures and it is of any use.
fn between(failing: &BTreeSet<usize>, size: &Size) -> Option<Size> {
    let from = size.clone().find(|count| !failing.contains(count))?;
    let to = failing.range(from..).next().map_or(*size.end(), |count| count - 1);
    let is_useful = from <= HIGHEST_FLOOR.max(*size.start()) && to >= SMALLEST_LIMIT;
    (is_useful && !failing.is_empty()).then_some(from..=to)
}
