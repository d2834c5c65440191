//! The `check` command: builds and checks each program, then prints and saves the reports.

use std::path::Path;
use std::time::Instant;

use super::args::{CheckArgs, CheckFormat, TIMEOUT};
use super::formats::{self, Outcome, Unchecked};
use super::list::{self, Entry};
use super::program::Program;
use super::terminal::{self, Stop, shell_word, shell_words, tell};
use super::{advice, files, save};
use crate::base::text::{clipped, joined, visible};
use crate::check::Report;
use crate::check::problem::{ANY_SIZE, NoLaunch, Problem, Settings, Setup, Tried};
use crate::check::text::report_text;

/// False if a program does not conform.
pub fn run<P: Problem>(problem: &P, args: &CheckArgs) -> Result<bool, Stop> {
    let entries = match &args.programs {
        Some(path) => list::read(path, args, problem.grading().is_some())?,
        None => {
            let run = Program::new(args.command.clone(), Path::new(""), args.way(), args)?;
            vec![Entry { name: visible(&args.command.join(" ")), build: None, run, missing: None }]
        }
    };
    let is_list = args.programs.is_some();
    let folders = match &args.save {
        Some(dir) if is_list => save::folders(dir, entries.iter().map(|entry| &*entry.name)),
        dir => Vec::from_iter(dir.clone()),
    };
    folders.iter().try_for_each(|folder| save::saved_before(folder).map(drop))?;
    terminal::watch_signals().map_err(|error| format!("cannot watch for Ctrl-C: {error}"))?;
    let mut outcomes = Vec::new();
    // A report that cannot be saved is an error only once the marks are out.
    let mut saved = Ok(());
    for (index, entry) in entries.iter().enumerate() {
        let left = entries.len() - index - 1;
        let progress = format!("checking {}, {left} more to go", clipped(&entry.name, 36));
        let outcome = terminal::with_progress(&progress, || check_entry(problem, entry, args))?;
        // What a program did after the same Ctrl-C reached it is no verdict.
        if terminal::is_interrupted() {
            return Ok(false);
        }
        saved = saved.and(folders.get(index).map_or(Ok(()), |it| save::outcome(&outcome, it)));
        outcomes.push(outcome);
    }
    terminal::print(&match args.format {
        CheckFormat::Text if is_list => formats::table(&outcomes),
        CheckFormat::Text => report_text(&outcomes[0].report),
        CheckFormat::Json if is_list => formats::json_list(&outcomes),
        CheckFormat::Json => formats::json(&outcomes[0].report),
        CheckFormat::Junit => formats::junit(&outcomes),
        CheckFormat::Csv => formats::csv(&outcomes),
    })?;
    if let Some(dir) = &args.save {
        saved?;
        let noun = if is_list { "reports" } else { "report" };
        tell(&format!("saved the {noun} in {}\n", files::name(dir)));
    }
    Ok(outcomes.iter().all(|outcome| outcome.report.passed()))
}

/// Builds and checks one program. In a list, one that cannot be built or started fails alone.
fn check_entry<P: Problem>(problem: &P, entry: &Entry, args: &CheckArgs) -> Tried<Outcome> {
    let started = Instant::now();
    let Entry { name, build, run, missing } = entry;
    let compare = args.mode.compare.unwrap_or(P::COMPARE);
    let size = run.way.size.clone().unwrap_or(ANY_SIZE);
    let settings = &Settings::new(args.cases, args.seed, compare, size);
    let setup =
        &Setup { problem: &problem.in_dialect(run.way.dialect), implementation: run, settings };
    let outcome =
        |report, error| Outcome { name: name.clone(), error, report, time: started.elapsed() };
    let unchecked = |stage, message, output| {
        Ok(outcome(Report::unchecked(setup), Some(Unchecked { stage, message, output })))
    };
    if let Some(message) = missing {
        return unchecked("missing", message.clone(), String::new());
    }
    if let Some((message, output)) = build.as_ref().map_or(Ok(None), Program::build)? {
        return unchecked("build", message, output);
    }
    let checked = Report::of_suite(setup).and_then(|(mut report, tally)| {
        advice::add(&mut report, setup, run, &tally)?;
        let replay = replay(P::NAME, args, entry);
        report.findings.iter_mut().for_each(|finding| finding.replay = Some(replay.clone()));
        Ok(report)
    });
    match checked {
        Err(NoLaunch::CannotStart(why)) if args.programs.is_some() => {
            unchecked("start", why, String::new())
        }
        checked => Ok(outcome(checked?, None)),
    }
}

/// The line of shell that repeats the check of one program, with all that its verdict depends on.
fn replay(problem: &str, args: &CheckArgs, Entry { build, run, .. }: &Entry) -> String {
    let timeout = args.timeout.as_secs_f64().to_string();
    let mut flags = args.task.policy.flags();
    flags.extend([
        ("--compare", args.mode.compare.map(|compare| compare.to_string())),
        ("--cases", args.cases.map(|cases| cases.to_string())),
        ("--timeout", (timeout != TIMEOUT).then_some(timeout)),
        ("--jobs", args.jobs.map(|jobs| jobs.to_string())),
        ("--seed", Some(args.seed.to_string())),
    ]);
    flags.extend(run.way.flags());
    let written =
        |(flag, value): (_, Option<String>)| Some(format!("{flag} {}", shell_word(&value?)));
    let flags = flags.into_iter().filter_map(written);
    let command = shell_words(&run.command);
    // Another program's build may have written over this one's since.
    let words =
        |build: &Program| Vec::from_iter(build.command.iter().map(|it| build.with_folder(it)));
    let build = build.as_ref().map_or(String::new(), |build| shell_words(&words(build)) + " && ");
    let line = format!("{build}roster-spec check {problem} {} -- {command}", joined(flags, " "));
    match &*run.folder.to_string_lossy() {
        "" | "." => line,
        dir if dir.starts_with('-') => format!("(cd ./{} && {line})", shell_word(dir)),
        dir => format!("(cd {} && {line})", shell_word(dir)),
    }
}
