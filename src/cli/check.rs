//! The `check` command: builds and checks each program, then prints and saves the reports.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Instant;

use serde_json::json;

use super::args::{CheckArgs, CheckFormat, TIMEOUT};
use super::formats::{self, Outcome, Unchecked};
use super::limits::HAS_FILLED_THE_DISK;
use super::list::{self, Entry};
use super::program::{Program, ours, temporary};
use super::terminal::{self, Stop, shell_word, shell_words, tell};
use super::{advice, files, folders, interrupt, save};
use crate::base::text::{counted, joined, visible};
use crate::check::Report;
use crate::check::problem::{ANY_SIZE, NoLaunch, Problem, Settings, Setup, Tried};
use crate::check::text::report_text;

/// False if a program does not conform.
pub fn run<P: Problem>(problem: &P, args: &CheckArgs) -> Result<bool, Stop> {
    let entries = match &args.programs {
        Some(path) => list::read(path, args, problem.grading().is_some())?,
        None => {
            let run = Program::new(args.command.clone(), Path::new(""), args.way(), args)?;
            let name = visible(&args.command.join(" "));
            vec![Entry { name, build: None, run, submission: None, missing: None }]
        }
    };
    let is_list = args.programs.is_some();
    let folders = match &args.save {
        Some(dir) if is_list => save::folders(dir, entries.iter().map(|entry| &*entry.name)),
        dir => Vec::from_iter(dir.clone()),
    };
    folders.iter().try_for_each(|folder| save::saved_before(folder).map(drop))?;
    interrupt::watch().map_err(ours("start a thread to watch for Ctrl-C"))?;
    // Programs that run where they lie take turns in a folder.
    let real = |entry: &Entry| entry.run.dir.canonicalize().ok();
    let turns =
        HashMap::<_, Mutex<()>>::from_iter(entries.iter().map(|it| (real(it), Mutex::default())));
    let check = |index: usize| {
        let entry = &entries[index];
        let _turn = turns.get(&real(entry)).filter(|_| entry.submission.is_none()).map(Mutex::lock);
        let outcome = check_entry(problem, entry, args)?;
        interrupt::halt_if_interrupted();
        let saved = folders.get(index).map_or(Ok(()), |folder| save::outcome(&outcome, folder));
        Ok::<_, NoLaunch>((outcome, saved))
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
        tell(&format!("saved the {noun} in {}\n", files::name(dir)));
    }
    Ok(outcomes.iter().all(|outcome| outcome.report.passed()))
}

/// Does the work for each index below `count` on so many threads, and shows how far it has come.
fn in_parallel<T: Send>(
    count: usize,
    jobs: usize,
    work: impl Fn(usize) -> T + Sync,
) -> Tried<Vec<T>> {
    let (next, done) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
    let done_so_far = || done.lock().expect("a check does not panic");
    let worker = || {
        while let index = next.fetch_add(1, Relaxed)
            && index < count
        {
            let result = work(index);
            done_so_far().push((index, result));
        }
    };
    let progress = || format!("checked {} of {}", done_so_far().len(), counted(count, "program"));
    let all = || {
        thread::scope(|scope| {
            (0..jobs).try_for_each(|_| thread::Builder::new().spawn_scoped(scope, worker).map(drop))
        })
    };
    terminal::with_progress(progress, all).map_err(ours("start a thread"))?;
    let mut done = std::mem::take(&mut *done_so_far());
    done.sort_by_key(|&(index, _)| index);
    Ok(done.into_iter().map(|(_, result)| result).collect())
}

/// Builds and checks one program. In a list, one that cannot be built or started fails alone.
fn check_entry<P: Problem>(problem: &P, entry: &Entry, args: &CheckArgs) -> Tried<Outcome> {
    let started = Instant::now();
    let Entry { name, build, run, submission, missing } = entry;
    let root = submission.as_ref().map(|_| temporary()).transpose()?;
    let levels = build.iter().chain([run]).map(Program::levels_up).max().unwrap_or(0);
    let copy = root.as_ref().zip(submission.as_ref());
    let copy = copy.map(|(root, it)| folders::private_copy(root.path(), it, levels)).transpose();
    let moved = |program: &Program| {
        let mut program = program.clone();
        if let (Some(root), Ok(Some(dir))) = (&root, &copy) {
            (program.dir, program.private) = (dir.clone(), Some(root.path().into()));
        }
        program
    };
    let (build, run) = (build.as_ref().map(moved), &moved(run));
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
    if let Err(error) = &copy {
        return unchecked("start", format!("cannot copy its folder: {error}"), String::new());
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
fn replay(problem: &str, args: &CheckArgs, Entry { build, run, submission, .. }: &Entry) -> String {
    let timeout = args.timeout.as_secs_f64().to_string();
    let mut flags = args.task.policy.flags();
    flags.extend([
        ("--compare", args.mode.compare.map(|compare| compare.to_string())),
        ("--cases", args.cases.map(|cases| cases.to_string())),
        ("--timeout", (timeout != TIMEOUT).then_some(timeout)),
        ("--jobs", args.jobs.filter(|_| args.programs.is_none()).map(|jobs| jobs.to_string())),
        ("--seed", Some(args.seed.to_string())),
    ]);
    flags.extend(run.way.flags());
    let written =
        |(flag, value): (_, Option<String>)| Some(format!("{flag} {}", shell_word(&value?)));
    let check = format!(
        "roster-spec check {problem} {}",
        joined(flags.into_iter().filter_map(written), " ")
    );
    // A list of one is checked in a private copy too. Text in JSON is also text in TOML.
    if let Some(submission) = submission {
        let each = json!(glob::Pattern::escape(&submission.matched.to_string_lossy()));
        let build = joined(build.iter().map(|it| format!("build = {}, ", json!(it.command))), "");
        let list = format!("program = [{{each = {each}, {build}run = {}}}]", json!(run.command));
        return format!("printf %s {} | {check} --programs -", shell_word(&list));
    }
    let dir = run.dir.to_string_lossy();
    let words =
        |build: &Program| Vec::from_iter(build.command.iter().map(|it| it.replace("{cwd}", &dir)));
    let build = build.as_ref().map_or(String::new(), |build| shell_words(&words(build)) + " && ");
    let line = format!("{build}{check} -- {}", shell_words(&run.command));
    match &*run.folder.to_string_lossy() {
        "" | "." => line,
        dir if dir.starts_with('-') => format!("(cd ./{} && {line})", shell_word(dir)),
        dir => format!("(cd {} && {line})", shell_word(dir)),
    }
}
