//! A command to check, and how each input reaches it and each answer comes back.

mod orphans;
mod process;
pub mod signals;
mod start;

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::ops::{ControlFlow, RangeInclusive};
use std::path::{Component, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use self::process::{Group, KEPT_STDERR, read_output};
use super::args::CheckArgs;
use crate::Compare;
use crate::base::text::quoted;
use crate::check::problem::{Implementation, Launch, NoLaunch, Problem, Trial};
use crate::grades::Dialect;

/// How a program takes its input and gives its answer. Each part is a flag, and a key of a list.
#[derive(Clone, Default)]
pub struct Way {
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub closing_line: Option<String>,
    pub size: Option<RangeInclusive<usize>>,
    pub dialect: Option<Dialect>,
}

#[derive(Clone)]
pub struct Program {
    pub command: Vec<String>,
    /// The absolute path of the folder that relative paths start from.
    dir: PathBuf,
    pub way: Way,
    pub timeout: Duration,
    pub compare: Option<Compare>,
    /// How many launches run at once.
    jobs: usize,
}

impl<P: Problem> Implementation<P> for Program {
    const IS_FUNCTION: bool = false;

    fn launch(&self, problem: &P, items: Vec<P::Item>) -> Result<Trial<P::Item>, NoLaunch> {
        self.trial(problem, items, &AtomicBool::new(false))
    }

    fn launch_each(
        &self,
        problem: &P,
        mut inputs: impl Iterator<Item = impl FnOnce() -> Vec<P::Item> + Send>,
        mut take: impl FnMut(Trial<P::Item>) -> ControlFlow<()>,
    ) -> Result<(), NoLaunch> {
        let cancel = &AtomicBool::new(false);
        thread::scope(|scope| {
            let mut running = VecDeque::new();
            let mut run_all = || loop {
                for items in inputs.by_ref().take(self.jobs - running.len()) {
                    let thread = thread::Builder::new()
                        .spawn_scoped(scope, move || self.trial(problem, items(), cancel));
                    running.push_back(thread.map_err(ours("start a thread"))?);
                }
                let Some(oldest) = running.pop_front() else { return Ok(()) };
                if take(oldest.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?)
                    .is_break()
                {
                    return Ok(());
                }
            };
            let result = run_all();
            cancel.store(true, Relaxed);
            result
        })
    }
}

impl Program {
    /// Fails if the command is empty, or one of its files would lie outside a launch's own folder.
    pub fn new(
        command: Vec<String>,
        dir: &Path,
        way: Way,
        args: &CheckArgs,
    ) -> Result<Program, String> {
        if command.is_empty() {
            return Err("the command is empty".to_owned());
        }
        for (kind, name) in [("input", &way.input_file), ("output", &way.output_file)] {
            if let Some(name) = name.as_ref().filter(|name| inside(name).is_none()) {
                return Err(format!(
                    "the {kind} file {} must be a relative path without `..`, such as Grades",
                    quoted(name)
                ));
            }
        }
        let dir = std::path::absolute(dir)
            .map_err(|error| format!("cannot find the current folder: {error}"))?;
        static CORES: LazyLock<usize> =
            LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
        let jobs = args.jobs.map_or_else(|| *CORES, usize::from);
        Ok(Program { command, dir, way, timeout: args.timeout, compare: args.mode.compare, jobs })
    }

    /// Runs it as a build: once, on no input. Only the end of its output is kept.
    pub fn build(&self) -> Result<Launch, NoLaunch> {
        let mut launch = self.run("", None, &AtomicBool::new(false))?;
        launch.output.drain(
            ..launch.output.floor_char_boundary(launch.output.len().saturating_sub(KEPT_STDERR)),
        );
        Ok(launch)
    }

    /// The names of the first few files that it writes into a fresh folder, given this input.
    pub fn files_written(&self, input: &str) -> Result<Vec<String>, NoLaunch> {
        const MOST_FILES: usize = 8;
        let folder = tempfile::tempdir().map_err(ours("make a temporary folder"))?;
        self.run(input, Some(folder.path()), &AtomicBool::new(false))?;
        let root = glob::Pattern::escape(&folder.path().to_string_lossy());
        let paths = ["*", "*/*"]
            .into_iter()
            .flat_map(|depth| glob::glob(&format!("{root}/{depth}")))
            .flatten()
            .flatten();
        let names = paths
            .filter(|path| path.is_file())
            .filter_map(|path| Some(path.strip_prefix(&folder).ok()?.to_str()?.to_owned()));
        Ok(names.take(MOST_FILES).collect())
    }

    fn trial<P: Problem>(
        &self,
        problem: &P,
        items: Vec<P::Item>,
        cancel: &AtomicBool,
    ) -> Result<Trial<P::Item>, NoLaunch> {
        let has_files = self.way.input_file.is_some() || self.way.output_file.is_some();
        let folder = has_files
            .then(tempfile::tempdir)
            .transpose()
            .map_err(ours("make a temporary folder"))?;
        let mut launch =
            self.run(&problem.input(&items), folder.as_ref().map(|folder| folder.path()), cancel)?;
        let (mut printed, mut lacking) = (String::new(), None);
        if let (Some(folder), Some(name)) = (&folder, &self.way.output_file) {
            // Opening a named pipe would wait for ever.
            let file = Some(folder.path().join(name))
                .filter(|path| path.is_file())
                .and_then(|path| File::open(path).ok());
            lacking =
                file.is_none().then(|| format!("; the program wrote no file {}", quoted(name)));
            let answer = file
                .map(|file| read_output(file, &launch))
                .transpose()
                .map_err(ours("read the output file"))?;
            printed = std::mem::replace(&mut launch.output, answer.unwrap_or_default());
        }
        let mut trial = Trial::of_text(problem, items, launch, self.compare.unwrap_or(P::COMPARE));
        trial.judgement.passed_over.add(&printed);
        for finding in
            trial.judgement.findings.iter_mut().filter(|finding| finding.rule == P::COMPLETE)
        {
            finding.message.extend(lacking.clone());
        }
        Ok(trial)
    }

    /// Launches it once: in the fresh folder if there is one, and else in its own.
    fn run(
        &self,
        input: &str,
        fresh: Option<&Path>,
        cancel: &AtomicBool,
    ) -> Result<Launch, NoLaunch> {
        let closing =
            self.way.closing_line.as_ref().map_or(String::new(), |line| format!("{line}\n"));
        let input = [input, &closing];
        let unwritable = || ours("write the input to a temporary file");
        let wants_path = self.way.input_file.is_none()
            && self.command.iter().any(|word| word.contains("{input}"));
        let apart = wants_path.then(tempfile::tempdir).transpose().map_err(unwritable())?;
        let input_path = match (&apart, fresh, &self.way.input_file) {
            (Some(apart), ..) => Some(apart.path().join("input.txt")),
            (_, Some(fresh), Some(name)) => Some(fresh.join(name)),
            _ => None,
        };
        let output_path =
            fresh.zip(self.way.output_file.as_ref()).map(|(fresh, name)| fresh.join(name));
        for parent in input_path.iter().chain(&output_path).filter_map(|path| path.parent()) {
            fs::create_dir_all(parent).map_err(unwritable())?;
        }
        let stdin = write_input(input, input_path.as_deref()).map_err(unwritable())?;

        let (mut command, dir) =
            (self.command(input_path.as_deref(), fresh.is_some()), fresh.unwrap_or(&self.dir));
        command.stdin(stdin).current_dir(dir).env("PWD", dir);
        let group = Group::spawn(command)
            .map_err(|error| start::failure(&self.command[0], &self.dir, &error))?;
        let written = || {
            output_path.as_ref().and_then(|path| path.metadata().ok()).map_or(0, |file| file.len())
        };
        group.watch(self.timeout, cancel, written).map_err(ours("follow the program"))
    }

    fn command(&self, input: Option<&Path>, is_elsewhere: bool) -> Command {
        let filled = |word: &String| {
            let word = word.replace("{cwd}", &self.dir.to_string_lossy());
            word.replace("{input}", &input.unwrap_or(Path::new("")).to_string_lossy())
        };
        // A bare name is looked up in PATH. Any other is made absolute even if no such file exists,
        // because Windows adds `.exe` and would look for that in our folder, not in the program's.
        let program = filled(&self.command[0]);
        let mut command = Command::new(if program.contains(std::path::is_separator) {
            self.dir.join(program)
        } else {
            program.into()
        });
        let fresh_files: Vec<_> = self
            .way
            .input_file
            .iter()
            .chain(&self.way.output_file)
            .map(|name| inside(name))
            .collect();
        for word in &self.command[1..] {
            // The name of a launch's own file means the fresh one, even if the user has one like it.
            let is_users = is_elsewhere && !word.is_empty() && !fresh_files.contains(&inside(word));
            match self.dir.join(word) {
                path if is_users && path.exists() => command.arg(path),
                _ => command.arg(filled(word)),
            };
        }
        command
    }
}

/// Writes the input to this path, or else gives it as standard input. That is a file too, because a
/// pipe would block on a program that prints before it reads.
fn write_input(parts: [&str; 2], path: Option<&Path>) -> io::Result<Stdio> {
    let mut file = path.map_or_else(tempfile::tempfile, File::create)?;
    parts.iter().try_for_each(|part| file.write_all(part.as_bytes()))?;
    file.rewind()?;
    Ok(if path.is_some() { Stdio::null() } else { file.into() })
}

fn ours(what: &'static str) -> impl Fn(io::Error) -> NoLaunch {
    move |error| NoLaunch::Ours(format!("cannot {what}: {error}"))
}

/// The path without its `.` parts, if it names something inside a folder.
fn inside(path: &str) -> Option<PathBuf> {
    let parts = Path::new(path).components().filter(|part| *part != Component::CurDir);
    let is_inside =
        parts.clone().all(|part| matches!(part, Component::Normal(_))) && parts.clone().count() > 0;
    (is_inside && !path.ends_with(std::path::is_separator)).then(|| parts.collect())
}
