//! The `check` command: builds and checks each program, then prints and saves the reports.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Mutex, atomic::Ordering::Relaxed};
use std::thread;
use std::time::Instant;

use tempfile::TempDir;

use super::advice::{self, InDialect};
use super::args::{CheckArgs, CheckFormat, Flags};
use super::formats::{self, Outcome, Unchecked};
use super::limits::HAS_FILLED_THE_DISK;
use super::list::{self, Entry};
use super::process::{in_parallel, internal};
use super::program::{Program, temporary};
use super::terminal::{self, Stop, eprint, shell_word, shell_words};
use super::{files, folders, interrupt, save};
use crate::base::text::visible;
use crate::check::Report;
use crate::check::problem::{ANY_SIZE, Problem, RunError, Setup};
use crate::check::text::report_text;

/// False if a program does not conform.
pub fn run<P: Problem>(
    problem: InDialect<P>,
    args: &CheckArgs,
    flags: &Flags,
) -> Result<bool, Stop> {
    let mut entries = match &args.programs {
        Some(path) => list::read(path, args, problem(None).policy().is_some())?,
        None => {
            let run = Program::new(args.command.clone(), Path::new(""), args.io(), args)?;
            let name = visible(&args.command.join(" "));
            vec![Entry { name, build: None, run, submission: None, missing: None, table: None }]
        }
    };
    entries.iter_mut().for_each(|entry| entry.run.replay = replay(P::NAME, flags, entry));
    let is_list = args.programs.is_some();
    let folders = match &args.save {
        Some(dir) if is_list => save::folders(dir, entries.iter().map(|entry| &*entry.name)),
        dir => Vec::from_iter(dir.clone()),
    };
    folders.iter().try_for_each(|folder| save::saved_before(folder).map(drop))?;
    interrupt::watch().map_err(internal("start a thread to watch for Ctrl-C"))?;
    // Programs that run where they lie take turns in a folder.
    let real =
        |entry: &Entry| entry.run.dir.canonicalize().ok().filter(|_| entry.submission.is_none());
    let turns: HashMap<_, Mutex<()>> =
        entries.iter().map(|it| (real(it), Mutex::default())).collect();
    let check = |index: usize| {
        let entry = &entries[index];
        let _turn = real(entry).and_then(|folder| turns.get(&Some(folder))).map(Mutex::lock);
        terminal::progress(&format!("checking program {} of {}", index + 1, entries.len()));
        let outcome = check_entry(problem, entry, args)?;
        interrupt::halt_if_interrupted();
        let saved = folders.get(index).map_or(Ok(()), |folder| save::outcome(&outcome, folder));
        Ok::<_, RunError>((outcome, saved))
    };
    let cores = || thread::available_parallelism().map_or(1, usize::from);
    let jobs = args.jobs.map_or_else(cores, usize::from).min(entries.len());
    let results = in_parallel(entries.len(), jobs, check)?;
    // Whoever ran while another had filled the disk may have failed for that alone.
    let is_in_doubt = jobs > 1 && HAS_FILLED_THE_DISK.load(Relaxed);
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
fn check_entry<P: Problem>(
    problem: InDialect<P>,
    entry: &Entry,
    args: &CheckArgs,
) -> Result<Outcome, RunError> {
    let started = Instant::now();
    let Entry { name, mut build, mut run, submission, missing, .. } = entry.clone();
    let mut error = missing.map(|message| Unchecked::new("missing", message));
    let root = submission.as_ref().map(|_| temporary()).transpose()?;
    if let Some((root, submission)) = root.as_ref().map(TempDir::path).zip(submission) {
        let levels = build.iter().chain([&run]).map(Program::levels_up).max().unwrap_or(0);
        match folders::private_copy(root, &submission, levels) {
            Ok(dir) => build.iter_mut().chain([&mut run]).for_each(|it| {
                (it.dir, it.private) = (dir.clone(), Some(root.into()));
            }),
            Err(why) => {
                error = Some(Unchecked::new("start", format!("cannot copy its folder: {why}")))
            }
        }
    }
    if let (Some(build), None) = (build, &error) {
        error =
            build.build()?.map(|(message, output)| Unchecked { stage: "build", message, output });
    }
    let setup = &Setup {
        problem: &problem(run.io.dialect),
        implementation: &run,
        cases: args.cases,
        seed: args.seed,
        compare: args.mode.compare.unwrap_or(P::COMPARE),
        size: run.io.size.clone().unwrap_or(ANY_SIZE),
    };
    let report = match error.is_none().then(|| advice::check(setup, &run, problem)).transpose() {
        Err(RunError::CannotStart(why)) if args.programs.is_some() => {
            error = Some(Unchecked::new("start", why));
            None
        }
        report => report?,
    };
    let report = report.unwrap_or_else(|| Report::of_results(setup, &Default::default()));
    Ok(Outcome { name, error, report, time: started.elapsed() })
}

/// The line of shell that repeats the check of one program. From a list, that is a list of one.
fn replay(problem: &str, flags: &Flags, entry: &Entry) -> String {
    let kept =
        flags.iter().filter(|(flag, _)| !["--format", "--save", "--programs"].contains(&&**flag));
    let flags =
        String::from_iter(kept.map(|(flag, value)| format!(" {flag} {}", shell_word(value))));
    match &entry.table {
        Some(table) => {
            let list = shell_word(&format!("program = [{table}]"));
            format!("printf %s {list} | roster-spec check {problem}{flags} --programs -")
        }
        None => {
            format!("roster-spec check {problem}{flags} -- {}", shell_words(&entry.run.command))
        }
    }
}
