//! The commands that serve other implementations: `generate`, `export`, `judge` and `check`.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::Instant;

use fastrand::Rng;

use super::args::{CheckArgs, CheckFormat, JudgeArgs, TextOrJson, Validate};
use super::list::{self, Entry};
use super::report::{Outcome, Unchecked, json, junit, table};
use super::run::{Program, signals};
use super::task::Task;
use super::{Stop, advice, files, replay, save, tell};
use crate::base::text::visible;
use crate::check::problem::NoLaunch;
use crate::check::report::Report;
use crate::check::report::text::{Colours, report_text};
use crate::check::suite::{Settings, launch_sizes};

/// False if an implementation does not conform.
pub fn run<T: Task>(task: &T, command: &Validate) -> Result<bool, Stop> {
    match command {
        Validate::Generate { cases, seed, .. } => generate(task, *cases, *seed).map(|()| true),
        Validate::Export { dir, .. } => export(task, dir).map(|()| true),
        Validate::Judge(args) => judge(task, args),
        Validate::Check(args) => check(task, args),
    }
}

fn generate<T: Task>(task: &T, count: usize, seed: u64) -> Result<(), Stop> {
    if count > T::MOST_ITEMS {
        return Err(format!("a class has at most {} {}s", T::MOST_ITEMS, T::ITEM).into());
    }
    let (mut out, mut rng) = (files::stdout(), Rng::with_seed(seed));
    // An input is its items, then whatever an empty one holds.
    let closing = task.input(&[]);
    for size in launch_sizes(count, &[], &Settings::ANY_SIZE) {
        let input = task.input(&task.generate(&mut rng, size));
        out.write_all(&input.as_bytes()[..input.len() - closing.len()])?;
    }
    out.write_all(closing.as_bytes())?;
    Ok(out.flush()?)
}

fn export(task: &impl Task, dir: &Path) -> Result<(), Stop> {
    let vectors = task.vectors();
    for (name, items) in &vectors {
        save::write(dir, &format!("{name}.in"), &task.input(items))?;
        save::write(dir, &format!("{name}.out"), &task.expected(items))?;
    }
    tell(&format!("wrote {} vectors to {}\n", vectors.len(), files::name(dir)));
    Ok(())
}

fn judge<T: Task>(task: &T, args: &JudgeArgs) -> Result<bool, Stop> {
    if files::is_stdin(&args.input) && files::is_stdin(&args.output) {
        return Err("INPUT and OUTPUT cannot both be standard input".to_owned().into());
    }
    let report = task.judge_files(args, args.mode.compare.unwrap_or(T::COMPARE))?;
    print(&match args.format {
        TextOrJson::Text => report_text(&report, Colours::On),
        TextOrJson::Json => json::pretty(&report),
    })?;
    Ok(report.passed())
}

fn check<T: Task>(task: &T, args: &CheckArgs) -> Result<bool, Stop> {
    let entries = match &args.programs {
        Some(path) => list::read(path, args, task.dialect().is_some())?,
        None => vec![Entry::new(
            visible(&args.command.join(" ")),
            ".".into(),
            None,
            args.command.clone(),
            args.way(),
            args,
        )?],
    };
    signals::watch().map_err(|error| format!("cannot watch for Ctrl-C: {error}"))?;
    let mut outcomes = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        show_progress(&format!("checking program {} of {}", index + 1, entries.len()));
        let outcome = check_entry(task, entry, args);
        show_progress("");
        outcomes.push(outcome?);
    }
    // What a program did after the same Ctrl-C reached it is no verdict.
    if signals::is_interrupted() {
        return Ok(false);
    }
    let is_list = args.programs.is_some();
    print(&match args.format {
        CheckFormat::Text if is_list => table::text(&outcomes),
        CheckFormat::Text => report_text(&outcomes[0].report, Colours::On),
        CheckFormat::Json if is_list => json::programs(&outcomes),
        CheckFormat::Json => json::pretty(&outcomes[0].report),
        CheckFormat::Junit => junit::programs(&outcomes),
        CheckFormat::Csv => table::csv(&outcomes),
    })?;
    if let Some(dir) = &args.save {
        if is_list { save::all(&outcomes, dir) } else { save::one(&outcomes[0], dir) }?;
        tell(&format!(
            "saved the {} in {}\n",
            if is_list { "reports" } else { "report" },
            files::name(dir)
        ));
    }
    Ok(outcomes.iter().all(Outcome::passed))
}

/// Builds and checks one program. In a list, one that cannot be built or started fails alone.
fn check_entry<T: Task>(task: &T, entry: &Entry, args: &CheckArgs) -> Result<Outcome, NoLaunch> {
    let started = Instant::now();
    let way = &entry.run.way;
    let task =
        &way.dialect.and_then(|dialect| task.in_dialect(dialect)).unwrap_or_else(|| task.clone());
    let size = way.size.clone().unwrap_or(Settings::ANY_SIZE);
    let settings = Settings {
        cases: args.cases,
        seed: args.seed,
        compare: entry.run.compare.unwrap_or(T::COMPARE),
        size,
    };
    let checked = match entry.build.as_ref().map_or(Ok(None), build)? {
        Some(error) => Err(error),
        None => match report(task, entry, &settings, args) {
            Err(NoLaunch::CannotStart(message)) if args.programs.is_some() => {
                Err(Unchecked { stage: "start", message, output: String::new() })
            }
            report => Ok(report?),
        },
    };
    let (report, error) = match checked {
        Ok(report) => (report, None),
        Err(error) => (task.unchecked(&settings), Some(error)),
    };
    Ok(Outcome { name: entry.name.clone(), report, error, time: started.elapsed() })
}

/// Why the build failed, if it did.
fn build(build: &Program) -> Result<Option<Unchecked>, NoLaunch> {
    let failed = |message, output| Unchecked { stage: "build", message, output };
    match build.build() {
        Ok(launch) => Ok(launch.broke.map(|(_, how)| {
            failed(how.replace("the program", "the build"), launch.output + &launch.stderr)
        })),
        Err(NoLaunch::CannotStart(why)) => Ok(Some(failed(why, String::new()))),
        Err(ours) => Err(ours),
    }
}

fn report<T: Task>(
    task: &T,
    entry: &Entry,
    settings: &Settings,
    args: &CheckArgs,
) -> Result<Report, NoLaunch> {
    let (mut report, results) = task.check_program(&entry.run, settings)?;
    report.hint = advice::hint(task, &entry.run, settings, &results.tally)?;
    let replay = replay::command(T::NAME, args, entry);
    report.findings.iter_mut().for_each(|finding| finding.replay = Some(replay.clone()));
    Ok(report)
}

/// Rewrites one line of a terminal, and writes nothing to a file.
fn show_progress(text: &str) {
    if io::stderr().is_terminal() {
        tell(&format!("\r{text:40}\r"));
    }
}

/// Prints a report, in colour on a terminal. A closed pipe does not change the verdict.
fn print(report: &str) -> io::Result<()> {
    match anstream::stdout().write_all(report.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}
