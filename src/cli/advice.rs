//! Tries other ways to run a program that failed, and names the flags of one that helps.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use fastrand::Rng;

use super::program::Program;
use super::terminal::{shell_word, shell_words};
use crate::base::RuleId::{self, RunTime};
use crate::base::text::{joined, listed};
use crate::check::problem::{Implementation, JudgedRun, Problem, Results, Setup};
use crate::check::{Report, examine, shrink, suite};
use crate::grades::Dialect;

/// A program that works only below this size has a plain mistake, not a limit.
const SMALLEST_LIMIT: usize = 5;
/// One that fails on none and on one may still be meant for larger classes.
const HIGHEST_FLOOR: usize = 2;
/// Each try may find a limit that a failure at the other end had hidden.
const SIZE_TRIES: usize = 3;
const SHORTEST_TRY: Duration = Duration::from_secs(2);

/// The problem, with its input written in this dialect.
pub type InDialect<'a, P> = &'a (dyn Fn(Option<Dialect>) -> P + Sync);

/// The report on a program, with advice if it failed.
pub fn check<P: Problem>(setup: &Setup<P>, program: &Program, problem: InDialect<P>) -> Report {
    let results = examine(setup);
    let mut report = Report::of_results(setup, &results);
    let is_slow = results.failures.contains_key(&RunTime);
    report.untried = is_slow.then(|| "If the program is only slow, raise:\n--timeout".to_owned());
    let Some(first) = results.first.as_ref().filter(|_| report.unrepeatable.is_none()) else {
        return report;
    };
    if results.starts_well {
        let is_unanswered = |rule: RuleId| rule == P::COMPLETE || rule.is_on_running();
        report.hint = other_size(setup, &results, |_| true);
        if report.hint.is_none() && !results.failures.keys().all(|&rule| is_unanswered(rule)) {
            report.hint = other_size(setup, &results, is_unanswered);
        }
    } else if let Some(changes) = other_way(problem, program, first) {
        let fact = "The first run got no whole answer. It gets one with:";
        let flags = joined(changes.iter().map(|change| change.flag(program)), " ");
        report.hint = Some(format!("{fact}\n{flags}"));
    } else if program.io.input_file.is_none() && speaks_of_a_file(first, program) {
        let advice = "If it opens one of a fixed name, give that name:\n--input-file NAME";
        report.untried = Some(format!("The program speaks of a file. {advice}"));
    }
    report
}

/// Whether a line of its output has the word "file", but no part of its command as a syntax error has.
fn speaks_of_a_file<P: Problem>(first: &JudgedRun<P>, program: &Program) -> bool {
    let own = Vec::from_iter(program.command.iter().filter_map(|it| Path::new(it).file_name()));
    let is_its_own = |word: &str| Path::new(word).file_name().is_some_and(|it| own.contains(&it));
    let lines = first.run.stderr.lines().chain(first.run.output.lines());
    let mut lines = lines.filter(|it| it.to_lowercase().contains("file") && !it.starts_with(' '));
    lines.any(|line| !line.split([' ', ':', ',', '\'', '"', '`']).any(is_its_own))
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
            Change::Dialect(dialect) => program.io.dialect = Some(*dialect),
            Change::ClosingLine => program.io.closing_line = Some(String::new()),
            Change::OutputFile(name) => program.io.output_file = Some(name.clone()),
            Change::InputArgument => program.command.push("{input}".to_owned()),
        }
    }
    program
}

/// The first changes under which the first run is answered, if it fails again without each one.
fn other_way<P: Problem>(
    problem: InDialect<P>,
    program: &Program,
    first: &JudgedRun<P>,
) -> Option<Vec<Change>> {
    // A program that hangs would otherwise cost its whole time limit for each way.
    let program = &mut program.clone();
    if first.run.was_stopped {
        program.timeout = (program.timeout / 5).max(SHORTEST_TRY).min(program.timeout);
    }
    let io = &program.io;
    let dialect = problem(None).policy().map(|it| io.dialect.unwrap_or(it.profile.dialect()));
    let has_a_file = io.input_file.is_some() || program.command.concat().contains("{input}");
    let other = |own| Dialect::ALL.iter().copied().find(|&it| it != own);
    let changes = [
        dialect.and_then(other).map(Change::Dialect),
        (dialect.is_some() && io.closing_line.is_none()).then_some(Change::ClosingLine),
        (!has_a_file).then_some(Change::InputArgument),
    ];
    let mut ways = vec![Vec::new()];
    for change in changes.into_iter().flatten() {
        ways.extend(ways.clone().into_iter().map(|way| [way, vec![change.clone()]].concat()));
    }
    let run = |it: Program| it.run(&problem(it.io.dialect), first.items.clone());
    let mut have_ended = Vec::new();
    let answered = ways.into_iter().find(|way| {
        let tried = if way.is_empty() { first.clone() } else { run(changed(program, way)) };
        have_ended.extend((!tried.run.was_stopped).then(|| way.clone()));
        tried.is_answered()
    });
    // Otherwise the answer may be in a file that one of those runs writes.
    let mut with_a_file = have_ended.into_iter().flat_map(|way| {
        let other = changed(program, &way);
        let names = other.files_written(problem(other.io.dialect).input(&first.items));
        names.into_iter().map(move |name| [vec![Change::OutputFile(name)], way.clone()].concat())
    });
    let way =
        answered.or_else(|| with_a_file.find(|it| run(changed(program, it)).is_answered()))?;
    let without = |change| changed(program, way.iter().filter(|&other| other != change));
    way.iter().all(|change| !run(without(change)).is_answered()).then_some(way)
}

/// A size at which the rules that `count` have not failed, if the suite then breaks none of them, and
/// neither do the squads or students that failed.
fn other_size<P: Problem>(
    setup: &Setup<P>,
    results: &Results<P>,
    count: impl Fn(RuleId) -> bool,
) -> Option<String> {
    let sizes = |of: &Results<P>| {
        BTreeSet::from_iter(of.failing_sizes.iter().filter(|it| count(it.0)).map(|it| it.1))
    };
    let failures = Vec::from_iter(results.failures.iter().filter(|(rule, _)| count(**rule)));
    let (mut setup, mut failing) = (setup.clone(), sizes(results));
    for _ in 0..SIZE_TRIES {
        // The lowest range of sizes that has no failure.
        let from = setup.size.clone().find(|size| !failing.contains(size))?;
        let to = failing.range(from..).next().map_or(*setup.size.end(), |size| size - 1);
        let is_of_use = from <= HIGHEST_FLOOR.max(*setup.size.start()) && to >= SMALLEST_LIMIT;
        (setup.size, setup.cases) = (from..=to, setup.cases.map(|cases| cases.min(10 * to)));
        let fails_in_parts = |&(rule, run): &(&RuleId, &JudgedRun<P>)| {
            let (mut again, parts) = (Results::default(), run.items.chunks(to).map(|it| (it, 0)));
            again.send(&setup, parts, &mut Rng::with_seed(setup.seed));
            again.failures.contains_key(rule)
        };
        if failing.is_empty() || !is_of_use || failures.iter().any(fails_in_parts) {
            return None;
        }
        let mut tried = suite::send(&setup);
        shrink::failures(&setup, &mut tried);
        failing = sizes(&tried);
        if failing.is_empty() {
            let rules = listed(failures.iter().map(|(rule, _)| rule.to_string()).collect());
            let fact = format!("The program breaks {rules} only at some sizes of input");
            return Some(format!("{fact}. It does not with:\n--size {from}..{to}"));
        }
    }
    None
}
