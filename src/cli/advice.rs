//! Tries other ways to run a program that failed, and names the flags of one that helps.

use std::collections::BTreeSet;
use std::time::Duration;

use super::program::Program;
use super::terminal::{shell_word, shell_words};
use crate::base::RuleId::{self, RunExit, RunOutput, RunTime};
use crate::base::text::{joined, listed};
use crate::check::problem::{Implementation, Problem, Settings, Setup, Size, Trial, Tried};
use crate::check::suite::{self, Tally};
use crate::check::{Report, shrink};
use crate::grades::Dialect;

/// A program that works only below this size has a plain mistake, not a limit.
const SMALLEST_LIMIT: usize = 5;
/// One that fails on none and on one may still be meant for larger classes.
const HIGHEST_FLOOR: usize = 2;
/// Each try may find a limit that a failure at the other end had hidden.
const SIZE_TRIES: usize = 3;
const SHORTEST_TRY: Duration = Duration::from_secs(2);

pub fn add<P: Problem>(
    report: &mut Report,
    setup: &Setup<P>,
    program: &Program,
    tally: &Tally<P>,
) -> Tried<()> {
    let is_slow = tally.failing.contains_key(&RunTime);
    report.untried = is_slow.then(|| "If the program is only slow, raise:\n--timeout".to_owned());
    let Some(first) = &tally.unanswered_start else {
        let is_unanswered =
            |rule| rule == P::COMPLETE || matches!(rule, RunExit | RunTime | RunOutput);
        report.hint = other_size(setup, tally, |_| true)?;
        if report.hint.is_none() && !tally.failing.keys().all(|&rule| is_unanswered(rule)) {
            report.hint = other_size(setup, tally, is_unanswered)?;
        }
        return Ok(());
    };
    let lead = "The first launch got no whole answer.";
    if let Some(changes) = other_way(setup.problem, program, first)? {
        let flags = joined(changes.iter().map(|change| change.flag(program)), " ");
        report.hint = Some(format!("{lead} It gets one with:\n{flags}"));
    } else if tally.counts.answered == 0 && !is_slow && program.way.input_file.is_none() {
        let question = "Does the program open a file of a fixed name? Then give that name:";
        report.untried = Some(format!("{lead} {question}\n--input-file NAME"));
    }
    Ok(())
}

/// Another way to give a program its input, or to take its answer.
#[derive(Clone, PartialEq)]
enum Change {
    Dialect(Dialect),
    ClosingLine,
    OutputFile(String),
    InputArgument,
}

impl Change {
    fn flag(&self, program: &Program) -> String {
        match self {
            Change::Dialect(dialect) => format!("--dialect {dialect}"),
            Change::ClosingLine => "--closing-line ''".to_owned(),
            Change::OutputFile(name) => format!("--output-file {}", shell_word(name)),
            Change::InputArgument => format!("-- {} {{input}}", shell_words(&program.command)),
        }
    }
}

fn changed<'c>(program: &Program, changes: impl IntoIterator<Item = &'c Change>) -> Program {
    let mut program = program.clone();
    for change in changes {
        match change {
            Change::Dialect(dialect) => program.way.dialect = Some(*dialect),
            Change::ClosingLine => program.way.closing_line = Some(String::new()),
            Change::OutputFile(name) => program.way.output_file = Some(name.clone()),
            Change::InputArgument => program.command.push("{input}".to_owned()),
        }
    }
    program
}

/// The first changes under which the first launch is answered, if it fails again without each one.
fn other_way<P: Problem>(
    problem: &P,
    program: &Program,
    first: &Trial<P>,
) -> Tried<Option<Vec<Change>>> {
    // A program that hangs would otherwise cost its whole time limit for each way.
    let short = (program.timeout / 5).max(SHORTEST_TRY).min(program.timeout);
    let program = &mut program.clone();
    program.timeout = if first.launch.was_stopped { short } else { program.timeout };
    let mut ways = vec![Vec::new()];
    let other = |(_, own)| Dialect::ALL.iter().find(|&&other| other != own);
    ways.extend(problem.grading().and_then(other).map(|&other| vec![Change::Dialect(other)]));
    let may_close = problem.grading().is_some() && program.way.closing_line.is_none();
    let has_a_file =
        program.way.input_file.is_some() || program.command.concat().contains("{input}");
    let more =
        [may_close.then_some(Change::ClosingLine), (!has_a_file).then_some(Change::InputArgument)];
    for change in more.into_iter().flatten() {
        ways.extend(ways.clone().into_iter().map(|way| [way, vec![change.clone()]].concat()));
    }
    let launch = |program: Program| program.launch(problem, first.items.clone());
    let controlled = |way: Vec<Change>| {
        for left_out in &way {
            if launch(changed(program, way.iter().filter(|it| *it != left_out)))?.is_answered() {
                return Ok(None);
            }
        }
        Ok(Some(way))
    };
    let mut ending = Vec::new();
    for way in ways {
        let trial = if way.is_empty() { first.clone() } else { launch(changed(program, &way))? };
        if trial.is_answered() {
            return controlled(way);
        }
        ending.extend((!trial.launch.was_stopped).then_some(way));
    }
    for way in ending {
        for name in changed(program, &way).files_written(problem, &first.items)? {
            let mut way = way.clone();
            let before_the_command = way.partition_point(|it| *it != Change::InputArgument);
            way.insert(before_the_command, Change::OutputFile(name));
            if launch(changed(program, &way))?.is_answered() {
                return controlled(way);
            }
        }
    }
    Ok(None)
}

/// A size that no failure of these rules lies in, if the suite then breaks none of them, and neither
/// do the squads or students that failed.
fn other_size<P: Problem>(
    setup: &Setup<P>,
    tally: &Tally<P>,
    counts: impl Fn(RuleId) -> bool,
) -> Tried<Option<String>> {
    let failing_sizes = |tally: &Tally<P>| {
        let counted = tally.failing_sizes.iter().filter(|(rule, _)| counts(**rule));
        BTreeSet::from_iter(counted.flat_map(|(_, sizes)| sizes.clone()))
    };
    let failures = Vec::from_iter(tally.failing.iter().filter(|(rule, _)| counts(**rule)));
    let mut settings = setup.settings.clone();
    let mut failing = failing_sizes(tally);
    for _ in 0..SIZE_TRIES {
        let Some(size) = between(&failing, &settings.size) else { break };
        let flag = format!("--size {}..{}", size.start(), size.end());
        let default = Settings::new(None, settings.seed, settings.compare, size);
        settings = Settings { cases: settings.cases.min(default.cases), ..default };
        let setup = &Setup { settings: &settings, ..*setup };
        for &(&rule, trial) in &failures {
            let fails_again = setup.launch(trial.items.clone())?.judgement.finding(rule).is_some();
            if !fails_again || suite::send_these(setup, &trial.items)?.failing.contains_key(&rule) {
                return Ok(None);
            }
        }
        let mut tried = suite::send(setup)?;
        shrink::failures(setup, &mut tried)?;
        failing = failing_sizes(&tried);
        if failing.is_empty() {
            let rules = listed(failures.iter().map(|(rule, _)| rule.to_string()).collect());
            let fact = format!("The program breaks {rules} only at some sizes of input.");
            let launches = tried.counts.launches;
            return Ok(Some(format!("{fact} It does not in {launches} launches with:\n{flag}")));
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
