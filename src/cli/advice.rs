//! Tries other ways to run a program that failed, and names the flags of one that helps.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use fastrand::Rng;

use super::program::Program;
use super::terminal::{shell_word, shell_words};
use crate::base::RuleId::{self, RunTime};
use crate::base::text::listed;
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
    if results.were_answered.iter().take(suite::FIRST_RUNS).any(|&is_whole| is_whole) {
        let is_unanswered = |rule: RuleId| rule == P::COMPLETE || rule.is_on_running();
        report.hint = other_size(setup, &results, |_| true);
        if report.hint.is_none() && !results.failures.keys().all(|&rule| is_unanswered(rule)) {
            report.hint = other_size(setup, &results, is_unanswered);
        }
    } else if let Some(flags) = other_way(problem, program.clone(), first) {
        let fact = "The first run got no whole answer. It gets one with:";
        report.hint = Some(format!("{fact}\n{}", flags.join(" ")));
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

/// A program with other ways to take its input or to give its answer, and the flags that say so.
type Variant = (Program, Vec<String>);

/// The program as it is, and then with each combination of the other ways to take its input.
fn variants(program: Program, own_dialect: Option<Dialect>) -> Vec<Variant> {
    let (Program { io, command, .. }, mut all) = (program.clone(), vec![(program, Vec::new())]);
    let mut combine = |flag: String, change: &dyn Fn(&mut Program)| {
        for (mut program, flags) in all.clone() {
            change(&mut program);
            all.push((program, [flags, vec![flag.clone()]].concat()));
        }
    };
    for &other in Dialect::ALL.iter().filter(|&&it| own_dialect.is_some_and(|own| own != it)) {
        combine(format!("--dialect {other}"), &|it| it.io.dialect = Some(other));
    }
    if own_dialect.is_some() && io.closing_line.is_none() {
        combine("--closing-line ''".into(), &|it| it.io.closing_line = Some(String::new()));
    }
    if io.input_file.is_none() && !command.concat().contains("{input}") {
        let flag = format!("-- {} {{input}}", shell_words(&command));
        combine(flag, &|it| it.command.push("{input}".into()));
    }
    all
}

/// The first flags under which the first run is answered, if it fails again without them.
fn other_way<P: Problem>(
    problem: InDialect<P>,
    mut program: Program,
    first: &JudgedRun<P>,
) -> Option<Vec<String>> {
    // A program that hangs would otherwise cost its whole time limit for each variant.
    if first.run.was_stopped {
        program.timeout = (program.timeout / 5).max(SHORTEST_TRY).min(program.timeout);
    }
    let usual = problem(None).policy().map(|policy| policy.profile.dialect());
    let run = |it: &Program| it.run(&problem(it.io.dialect), first.items.clone());
    let mut have_ended = Vec::new();
    let mut all = variants(program.clone(), program.io.dialect.or(usual)).into_iter();
    let answered = all.find(|(variant, flags)| {
        let tried = if flags.is_empty() { first.clone() } else { run(variant) };
        have_ended.extend((!tried.run.was_stopped).then(|| (variant.clone(), flags.clone())));
        tried.is_answered()
    });
    // Otherwise the answer may be in a file that one of those runs writes.
    let mut with_a_file = have_ended.into_iter().flat_map(|(mut variant, flags)| {
        let names = variant.files_written(problem(variant.io.dialect).input(&first.items));
        names.into_iter().map(move |name| {
            let flag = format!("--output-file {}", shell_word(variant.io.output_file.insert(name)));
            (variant.clone(), [vec![flag], flags.clone()].concat())
        })
    });
    let (_, flags) = answered.or_else(|| with_a_file.find(|(it, _)| run(it).is_answered()))?;
    (!run(&program).is_answered()).then_some(flags)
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
