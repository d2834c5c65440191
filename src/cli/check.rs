//! The `check` command: builds and checks each program, then prints and saves the reports.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Instant;

use super::advice;
use super::args::{CheckArgs, CheckFormat, given_flags};
use super::error::{Error, internal, not_run};
use super::formats::{self, Outcome};
use super::list::{self, Entry, Source};
use super::program::Program;
use super::submissions::Submissions;
use super::terminal::{self, eprint, shell_word, shell_words};
use super::{files, folders, interrupt, save};
use crate::base::text::visible;
use crate::check::Report;
use crate::check::caller::Caller;
use crate::check::examine::{Diagnose, Examination, examine};
use crate::check::hints::report_with_hints;
use crate::check::parallel::in_parallel;
use crate::check::program::ProgramUnderTest;
use crate::check::results::Results;
use crate::check::setup::{ANY_SIZE, Setup};
use crate::check::text::report_text;
use crate::run::{self, Temporary};

/// False if a program does not conform.
pub fn run<P: Diagnose>(problem: &P, args: &CheckArgs) -> Result<bool, Error> {
    let (entries, submissions) = match &args.programs {
        Some(path) => list::read(path, args)?,
        None => {
            let run = Program::new(args.command.clone(), Path::new(""), Default::default(), args)?;
            let (name, source) = (visible(&args.command.join(" ")), Source::InPlace);
            (vec![Entry { name, build: None, run, source, table: None }], Submissions::default())
        }
    };
    let flags = given_flags();
    let is_list = args.programs.is_some();
    let folders = match &args.save {
        Some(dir) if is_list => save::folders(dir, entries.iter().map(|entry| &*entry.name)),
        dir => Vec::from_iter(dir.clone()),
    };
    folders.iter().try_for_each(|folder| save::saved_before(folder).map(drop))?;
    run::adopt_orphans();
    interrupt::watch().map_err(internal("start a thread to watch for Ctrl-C"))?;
    // Programs that run where they lie take turns in a folder.
    let real =
        |it: &Entry| it.run.dir.canonicalize().ok().filter(|_| it.source.matched().is_none());
    let turns: HashMap<_, Mutex<()>> =
        entries.iter().map(|it| (real(it), Mutex::default())).collect();
    let check = |index: usize| {
        let entry = &entries[index];
        let _turn = real(entry).and_then(|folder| turns.get(&Some(folder))).map(Mutex::lock);
        terminal::progress(&format!("checking program {} of {}", index + 1, entries.len()));
        let mut entry = entry.clone();
        entry.run.replay = replay(P::NAME, &flags, &entry);
        let outcome = check_entry(problem, entry, &submissions, args)?;
        run::halt_if_interrupted();
        let saved = folders.get(index).map_or(Ok(()), |folder| save::outcome(&outcome, folder));
        Ok::<_, Error>((outcome, saved))
    };
    let cores = || thread::available_parallelism().map_or(1, usize::from);
    let jobs = args.jobs.map_or_else(cores, usize::from).min(entries.len());
    let results = in_parallel((0..entries.len()).collect(), jobs, check);
    // Whoever ran while another had filled the disk may have failed for that alone.
    let is_in_doubt = jobs > 1 && run::has_filled_the_disk();
    let results = results.into_iter().enumerate().map(|(index, result)| {
        let passed = result.as_ref().is_ok_and(|(outcome, _)| outcome.report.passed());
        if is_in_doubt && !passed { check(index) } else { result }
    });
    let (outcomes, saved): (Vec<_>, Vec<_>) = results.collect::<Result<_, _>>()?;
    terminal::progress("");
    terminal::print(&match args.format {
        CheckFormat::Text if is_list => formats::table(&outcomes),
        CheckFormat::Text => report_text(&outcomes[0].report),
        CheckFormat::Json if is_list => formats::json_list(&outcomes),
        CheckFormat::Json => formats::json(&outcomes[0].report),
        CheckFormat::Junit => formats::junit(&outcomes),
        CheckFormat::Csv => formats::csv(&outcomes),
    })?;
    if let Some(dir) = &args.save {
        // A report that cannot be saved is an error only once the marks are out.
        saved.into_iter().collect::<Result<(), _>>()?;
        let noun = if is_list { "reports" } else { "report" };
        eprint(&format!("saved the {noun} in {}\n", files::name(dir)));
    }
    Ok(outcomes.iter().all(|outcome| outcome.report.passed()))
}

/// Builds and checks one program. In a list, one that cannot be built or started fails alone.
fn check_entry<P: Diagnose>(
    problem: &P,
    mut entry: Entry,
    submissions: &Submissions,
    args: &CheckArgs,
) -> Result<Outcome, Error> {
    let started = Instant::now();
    let prepared = prepare(&mut entry, submissions);
    let Entry { name, run, .. } = entry;
    let compare = args.compare.unwrap_or(P::COMPARE);
    let under_test = ProgramUnderTest::new(&run, compare, run.timeout).with_jobs(run.jobs);
    let setup = &Setup {
        problem: &problem.in_dialect(run.io.dialect),
        implementation: &under_test,
        cases: args.cases,
        seed: args.seed,
        compare,
        size: run.io.size.clone().unwrap_or(ANY_SIZE),
        caller: Caller::Command,
        replay: Some(&run.replay),
    };
    let report = prepared.and_then(|()| {
        let examination = examine(setup);
        let mut report = report_with_hints(setup, &examination);
        if let Some(error) = under_test.error() {
            return Err(error.clone().into());
        }
        advice::advise(&mut report, setup, &examination, &run);
        Ok(report)
    });
    let (report, error) = match report {
        Ok(report) => (report, None),
        Err(Error::NotRun(why)) if args.programs.is_some() => {
            (Report::of_check(setup, &Examination::of(Results::new())), Some(why))
        }
        Err(error) => return Err(error),
    };
    Ok(Outcome { name, error, report, time: started.elapsed() })
}

/// Moves a submission's program into a private copy, and builds it.
fn prepare(entry: &mut Entry, submissions: &Submissions) -> Result<(), Error> {
    let Entry { build, run, source, .. } = entry;
    if let Source::Missing(why) = source {
        return Err(not_run("missing", why.clone()));
    } else if let Source::Match(matched) = source {
        let root = run.private.insert(Arc::new(Temporary::new()?)).path();
        let levels = folders::levels_up(&[build.as_deref().unwrap_or(&[]), &run.command].concat());
        let copy = folders::private_copy(root, &submissions.get(matched, build.is_some()), levels);
        run.dir = copy.map_err(|why| not_run("start", format!("cannot copy its folder: {why}")))?;
    }
    build.take().map_or(Ok(()), |command| run.build(command))
}

/// The line of shell that repeats the check of one program. From a list, that is a list of one.
fn replay(problem: &str, flags: &[(String, String)], entry: &Entry) -> String {
    let kept = flags.iter().filter(|it| !["--format", "--save", "--programs"].contains(&&*it.0));
    let mut check = format!("roster-spec check {problem}");
    check.extend(kept.map(|(flag, value)| format!(" {flag} {}", shell_word(value))));
    match entry.table.as_ref().map(|table| shell_word(&format!("program = [{table}]"))) {
        Some(list) => format!("printf %s {list} | {check} --programs -"),
        None => format!("{check} -- {}", shell_words(&entry.run.command)),
    }
}
