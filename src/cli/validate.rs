//! The commands that serve other implementations: `generate`, `export`, `judge` and `check`.

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

use super::list::{Outcome, entries};
use super::report::{json, junit, table::table};
use super::run::{
    Program,
    process::{INTERRUPTED, lossy},
};
use super::task::{self, Task};
use crate::cli::args::{CheckArgs, CheckFormat, JudgeArgs, Problem, TIMEOUT, TextOrJson};
use crate::cli::{Stop, files, tell};
use crate::{
    base::text::visible, check::suite::Settings, grades::parse::LARGEST_CLASS,
    lineup::parse::Reader,
};
use indicatif::{ProgressBar, ProgressStyle};

pub fn generate(task: &Task, cases: usize, seed: u64) -> Result<(), Stop> {
    if matches!(task, Task::Grades(..)) && cases > LARGEST_CLASS {
        return Err(format!("a class has at most {LARGEST_CLASS} students").into());
    }
    let mut out = files::stdout();
    task.generate(&mut out, cases, seed)?;
    Ok(out.flush()?)
}

pub fn export(task: &Task, dir: &Path) -> Result<(), Stop> {
    let count = task.export(dir)?;
    tell(&format!("wrote {count} vectors to {}\n", files::name(dir)));
    Ok(())
}

pub fn judge(args: &JudgeArgs) -> Result<bool, Stop> {
    let task = args.policy.task(args.problem, None)?;
    if files::is_stdin(&args.input) && files::is_stdin(&args.output) {
        return Err("INPUT and OUTPUT cannot both be standard input".to_owned().into());
    }
    let output = || files::read_all(&args.output, files::open(&args.output)?, 512).map(lossy);
    let report = match &task {
        Task::Lineup => {
            let input = files::open_text(&args.input, None)?;
            let cases: Vec<_> = files::parsing(&args.input, false, |warnings| {
                Reader::new(input, warnings).collect()
            })?;
            task::judge_lineup(&cases, &output()?, args.mode.compare)
        }
        Task::Grades(policy, _) => task::judge_grades(
            &files::class(&args.input, None, false)?,
            &output()?,
            policy,
            args.mode.compare,
        ),
    };
    print(&match args.format {
        TextOrJson::Text => task::coloured(&report),
        TextOrJson::Json => json::report(&report),
    })?;
    Ok(report.passed())
}

pub fn check(args: &CheckArgs) -> Result<bool, Stop> {
    let task = args.task.task()?;
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let jobs = args.jobs.map_or(cores, usize::from);
    let settings =
        Settings { cases: args.cases, seed: args.seed, compare: args.mode.compare, jobs };
    ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed))
        .map_err(|error| format!("cannot watch for Ctrl-C: {error}"))?;
    match &args.programs {
        Some(list) => check_all(args, &task, &settings, list),
        None => check_one(args, &task, &settings),
    }
}

fn check_one(args: &CheckArgs, task: &Task, settings: &Settings) -> Result<bool, Stop> {
    let program =
        Program::new(args.command.clone(), Path::new("."), args.input_file.clone(), args.timeout)?;
    let mut report =
        with_progress("checking", |progress| task.check(&program, settings, progress))??;
    task::set_replay(&mut report, &replay(args), &program, None);
    print(&match args.format {
        CheckFormat::Text => task::coloured(&report),
        CheckFormat::Json => json::report(&report),
        CheckFormat::Junit => {
            junit::programs(&[Outcome::alone(&args.command.join(" "), report.clone())])
        }
    })?;
    save(args, report.passed(), |dir| super::save::save(&report, dir))
}

fn check_all(
    args: &CheckArgs,
    task: &Task,
    settings: &Settings,
    list: &Path,
) -> Result<bool, Stop> {
    let in_list = |why: String| {
        format!(
            "{}: {}",
            files::name(list),
            why.lines().map(visible).collect::<Vec<_>>().join("\n")
        )
    };
    let bytes = files::read_all(list, files::open_text(list, None)?, 16)?;
    let toml = String::from_utf8(bytes).map_err(|_| in_list("the file is not UTF-8".to_owned()))?;
    let base = list.parent().unwrap_or(Path::new("."));
    let entries =
        entries(&toml, base, args.input_file.as_deref(), args.timeout).map_err(in_list)?;
    let mut outcomes = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let title = format!("{} ({} of {})", entry.name, index + 1, entries.len());
        outcomes.push(with_progress(&title, |progress| {
            entry.check(task, settings, &replay(args), progress)
        })?);
    }
    print(&match args.format {
        CheckFormat::Text => table(&outcomes),
        CheckFormat::Json => json::programs(&outcomes),
        CheckFormat::Junit => junit::programs(&outcomes),
    })?;
    let passed = outcomes.iter().all(Outcome::passed);
    save(args, passed, |dir| outcomes.iter().try_for_each(|outcome| outcome.save(dir)))
}

/// Saves the findings if there are any and `--save` asks for it, and hands the verdict on.
fn save(
    args: &CheckArgs,
    passed: bool,
    write: impl Fn(&Path) -> Result<(), String>,
) -> Result<bool, Stop> {
    if let Some(dir) = args.save.as_ref().filter(|_| !passed) {
        write(dir)?;
        tell(&format!("saved the findings in {}\n", files::name(dir)));
    }
    Ok(passed)
}

/// The start of a command line that repeats this check: every option that the verdict depends on.
fn replay(args: &CheckArgs) -> Vec<String> {
    let mut flags = args.task.policy.flags(args.task.dialect);
    flags.extend(args.mode.compare.map(|compare| ("--compare", compare.to_string())));
    flags.extend(
        (args.cases != Settings::default().cases).then(|| ("--cases", args.cases.to_string())),
    );
    let timeout = args.timeout.as_secs_f64().to_string();
    flags.extend((timeout != TIMEOUT).then_some(("--timeout", timeout)));
    flags.extend(args.jobs.map(|jobs| ("--jobs", jobs.to_string())));
    flags.push(("--seed", args.seed.to_string()));
    let problem = if args.task.problem == Problem::Lineup { "lineup" } else { "grades" };
    let start = ["roster-spec", "check", problem].map(String::from);
    start
        .into_iter()
        .chain(flags.into_iter().flat_map(|(flag, value)| [flag.to_owned(), value]))
        .collect()
}

/// Runs the work under a bar, which shows only on a terminal. A run that was interrupted has no result.
fn with_progress<T>(title: &str, work: impl FnOnce(&dyn Fn(usize, usize)) -> T) -> Result<T, Stop> {
    let style = ProgressStyle::with_template("{prefix} [{bar:30}] {pos}/{len} {elapsed}")
        .expect("a valid template");
    let bar =
        ProgressBar::new(1).with_style(style.progress_chars("=> ")).with_prefix(title.to_owned());
    bar.enable_steady_tick(std::time::Duration::from_millis(250));
    let result = work(&|done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();
    if INTERRUPTED.load(Relaxed) { Err(Stop::Interrupted) } else { Ok(result) }
}

/// Prints a report, in colour on a terminal. A closed pipe does not change the verdict.
fn print(report: &str) -> io::Result<()> {
    match anstream::stdout().write_all(report.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}
