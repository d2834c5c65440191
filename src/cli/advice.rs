//! Tries other ways to run a program that failed, and names the flags of one that helps.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::replay::shell_word;
use super::run::Program;
use super::task::Task;
use crate::RuleId::{self, RunExit, RunOutput, RunTime};
use crate::base::text::{joined, listed};
use crate::check::problem::{Implementation, NoLaunch, Trial};
use crate::check::suite::{self, Settings, Tally};
use crate::grades::Dialect;

/// A program that works only below this size has a plain mistake, not a limit.
const SMALLEST_LIMIT: usize = 5;
/// One that fails on none and on one may still be meant for larger classes.
const HIGHEST_FLOOR: usize = 2;
/// Each try may find a limit that a failure at the other end had hidden.
const SIZE_TRIES: usize = 3;
/// How many full launches of generated input a size is tried on.
const SIZE_LAUNCHES: usize = 20;

pub fn hint<T: Task>(
    task: &T,
    program: &Program,
    settings: &Settings,
    tally: &Tally<T::Item>,
) -> Result<Option<String>, NoLaunch> {
    if let Some(first) = &tally.unanswered_start {
        let flags = other_way(task, program, first)?;
        return Ok(flags.map(|flags| {
            format!("The first launch got no whole answer. It gets one with:\n{flags}")
        }));
    }
    let is_unanswered = |rule| rule == T::COMPLETE || matches!(rule, RunExit | RunTime | RunOutput);
    match other_size(task, program, settings, tally, |_| true)? {
        None if !tally.failing_sizes.keys().all(|&rule| is_unanswered(rule)) => {
            other_size(task, program, settings, tally, is_unanswered)
        }
        hint => Ok(hint),
    }
}

/// The fewest flags under which the first launch is answered: the other dialect, an empty closing
/// line, and a file that the program writes.
fn other_way<T: Task>(
    task: &T,
    program: &Program,
    first: &Trial<T::Item>,
) -> Result<Option<String>, NoLaunch> {
    let mut ways = vec![(task.clone(), program.clone(), Vec::new())];
    let other = Dialect::ALL.iter().copied().find(|&other| task.dialect() != Some(other));
    if let Some((dialect, other)) =
        other.and_then(|dialect| Some((dialect, task.in_dialect(dialect)?)))
    {
        ways.push((other, program.clone(), vec![format!("--dialect {dialect}")]));
        for (task, mut program, mut flags) in
            ways.clone().into_iter().filter(|_| program.way.closing_line.is_none())
        {
            program.way.closing_line = Some(String::new());
            flags.push("--closing-line ''".to_owned());
            ways.push((task, program, flags));
        }
    }
    let mut ending = Vec::new();
    for (task, program, flags) in ways {
        let trial = if flags.is_empty() {
            first.clone()
        } else {
            program.launch(&task, first.items.clone())?
        };
        if !flags.is_empty() && trial.is_answered::<T>() {
            return Ok(Some(flags.join(" ")));
        }
        ending.extend((!trial.launch.is_runaway()).then_some((task, program, flags)));
    }
    for (task, mut program, flags) in ending {
        for name in program.files_written(&task.input(&first.items))? {
            let flag = format!("--output-file {}", shell_word(&name));
            program.way.output_file = Some(name);
            if program.launch(&task, first.items.clone())?.is_answered::<T>() {
                return Ok(Some(joined(flags.iter().chain([&flag]), " ")));
            }
        }
    }
    Ok(None)
}

/// A size that no failure of these rules lies in, if the suite then breaks none of them.
fn other_size<T: Task>(
    task: &T,
    program: &Program,
    settings: &Settings,
    tally: &Tally<T::Item>,
    counts: impl Fn(RuleId) -> bool,
) -> Result<Option<String>, NoLaunch> {
    let failing_sizes = |tally: &Tally<T::Item>| -> BTreeSet<usize> {
        tally
            .failing_sizes
            .iter()
            .filter(|(rule, _)| counts(**rule))
            .flat_map(|(_, sizes)| sizes.clone())
            .collect()
    };
    let (mut settings, mut failing) = (settings.clone(), failing_sizes(tally));
    for _ in 0..SIZE_TRIES {
        let Some(size) = between(&failing, &settings.size) else { break };
        settings =
            Settings { cases: settings.cases.min(SIZE_LAUNCHES * size.end()), size, ..settings };
        let tried = suite::run(task, program, &settings)?.tally;
        failing = failing_sizes(&tried);
        if failing.is_empty() {
            let kept =
                tally.failing_sizes.keys().filter(|rule| counts(**rule)).map(RuleId::to_string);
            let (from, to, launches) = (settings.size.start(), settings.size.end(), tried.launches);
            return Ok(Some(format!(
                "The program breaks {} only at some sizes of input. It does not in {launches} launches with:\n--size {from}..{to}",
                listed(kept.collect())
            )));
        }
    }
    Ok(None)
}

/// The lowest run of sizes that has no failure, if there are failures and it is of any use.
fn between(
    failing: &BTreeSet<usize>,
    size: &RangeInclusive<usize>,
) -> Option<RangeInclusive<usize>> {
    let from = size.clone().find(|count| !failing.contains(count))?;
    let to = failing.range(from..).next().map_or(*size.end(), |count| count - 1);
    let is_useful = from <= HIGHEST_FLOOR.max(*size.start()) && to >= SMALLEST_LIMIT;
    (is_useful && !failing.is_empty()).then_some(from..=to)
}
