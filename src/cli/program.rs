//! A command to check, and how each input reaches it and each answer comes back.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::ops::ControlFlow;
use std::path::{Component, Path, PathBuf, is_separator};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::thread::{self, ScopedJoinHandle};
use std::time::Duration;

use tempfile::TempDir;

use super::args::{CheckArgs, Way};
use super::files;
use super::process::{self, Group, KEPT_STDERR, read_output};
use crate::base::Compare;
use crate::base::RuleId::{RunExit, RunTime};
use crate::base::finding::{Ending, Judgement};
use crate::base::text::quoted;
use crate::check::problem::{Implementation, Launch, NoLaunch, Problem, Trial, Tried};

#[derive(Clone)]
pub struct Program {
    pub command: Vec<String>,
    /// Where relative paths start from, as the user gave it and as an absolute path.
    pub folder: PathBuf,
    dir: PathBuf,
    pub way: Way,
    /// What messages call it.
    noun: &'static str,
    pub timeout: Duration,
    compare: Option<Compare>,
    /// How many launches run at once.
    jobs: usize,
    /// Ends the launches that are under way.
    cancel: Arc<AtomicBool>,
    /// Whether it has run out of time in a launch that had the machine to itself.
    is_slow_alone: Arc<AtomicBool>,
}

impl<P: Problem> Implementation<P> for Program {
    fn launch(&self, problem: &P, items: Vec<P::Item>) -> Tried<Trial<P>> {
        self.trial(problem, items)
    }

    fn launch_each(
        &self,
        problem: &P,
        inputs: &mut dyn Iterator<Item = Vec<P::Item>>,
        take: &mut dyn FnMut(Trial<P>) -> ControlFlow<()>,
    ) -> Tried<()> {
        let program = &Program { cancel: Arc::default(), ..self.clone() };
        let is_unconfirmed = |trial: &Trial<P>| {
            trial.judgement.finding(RunTime).is_some() && !self.is_slow_alone.load(Relaxed)
        };
        let join = |thread: ScopedJoinHandle<_>| thread.join().expect("a launch does not panic");
        thread::scope(|scope| {
            let mut running = VecDeque::new();
            let mut jobs = self.jobs;
            let mut run_all = || loop {
                for items in inputs.take(jobs - running.len()) {
                    let trial = move || program.trial(problem, items);
                    let thread = thread::Builder::new().spawn_scoped(scope, trial);
                    running.push_back(thread.map_err(ours("start a thread"))?);
                }
                let Some(oldest) = running.pop_front() else { return Ok(()) };
                let mut ended = vec![join(oldest)];
                // It may only have waited for a core. So the others end, and it gets one more launch.
                if ended[0].as_ref().is_ok_and(is_unconfirmed) {
                    ended.extend(running.drain(..).map(join));
                }
                for trial in ended {
                    let mut trial = trial?;
                    if is_unconfirmed(&trial) {
                        trial = program.trial(problem, trial.items)?;
                        self.is_slow_alone.store(is_unconfirmed(&trial), Relaxed);
                        jobs = if self.is_slow_alone.load(Relaxed) { jobs } else { 1 };
                    }
                    if take(trial).is_break() {
                        return Ok(());
                    }
                }
            };
            let result = run_all();
            program.cancel.store(true, Relaxed);
            result
        })
    }
}

impl Program {
    /// Fails if the command is empty, or one of its files would lie outside a launch's own folder.
    pub fn new(
        command: Vec<String>,
        folder: &Path,
        way: Way,
        args: &CheckArgs,
    ) -> Result<Self, String> {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
        if command.is_empty() {
            return Err("the command is empty".to_owned());
        }
        for (kind, name) in [("input", &way.input_file), ("output", &way.output_file)] {
            if let Some(name) = name.as_ref().filter(|name| inside(name).is_none()) {
                let wanted = "must be a relative path without `..`, such as Grades";
                return Err(format!("the {kind} file {} {wanted}", quoted(name)));
            }
        }
        let dir = std::path::absolute(Path::new(".").join(folder))
            .map_err(|error| format!("cannot find the current folder: {error}"))?;
        Ok(Program {
            command,
            folder: folder.to_owned(),
            dir: dir.iter().collect(),
            way,
            noun: "program",
            timeout: args.timeout,
            compare: args.mode.compare,
            jobs: args.jobs.map_or(*CORES, usize::from),
            cancel: Arc::default(),
            is_slow_alone: Arc::default(),
        })
    }

    /// Runs it as a build: once, on no input. If that fails, gives why, and the end of its output.
    pub fn build(&self) -> Tried<Option<(String, String)>> {
        const BUILD_TIME: Duration = Duration::from_secs(120);
        let build =
            Program { noun: "build", timeout: self.timeout.max(BUILD_TIME), ..self.clone() };
        match build.run(String::new(), None) {
            Ok(Launch { output, stderr, broke }) => {
                let end =
                    &output[output.floor_char_boundary(output.len().saturating_sub(KEPT_STDERR))..];
                Ok(broke.map(|(_, how)| (how, end.to_owned() + &stderr)))
            }
            Err(NoLaunch::CannotStart(why)) => Ok(Some((why, String::new()))),
            Err(ours) => Err(ours),
        }
    }

    /// A word of the command, with the program's folder in place of `{cwd}`.
    pub fn with_folder(&self, word: &str) -> String {
        word.replace("{cwd}", &self.dir.to_string_lossy())
    }

    /// The names of the first few files that it writes into a fresh folder, given these items.
    pub fn files_written<P: Problem>(&self, problem: &P, items: &[P::Item]) -> Tried<Vec<String>> {
        const MOST_FILES: usize = 8;
        let folder = fresh_folder()?;
        let input = problem.in_dialect(self.way.dialect).input(items);
        self.run(input, Some(folder.path()))?;
        let root = glob::Pattern::escape(&folder.path().to_string_lossy());
        let paths = ["*", "*/*"].iter().flat_map(|depth| glob::glob(&format!("{root}/{depth}")));
        let files = paths.flatten().flatten().filter(|path| path.is_file());
        let names =
            files.filter_map(|path| Some(path.strip_prefix(&folder).ok()?.to_str()?.into()));
        Ok(names.take(MOST_FILES).collect())
    }

    /// Launches it on these items, and judges its output unless it was a runaway.
    fn trial<P: Problem>(&self, problem: &P, items: Vec<P::Item>) -> Tried<Trial<P>> {
        let Way { input_file, output_file, dialect, .. } = &self.way;
        let folder =
            (input_file.is_some() || output_file.is_some()).then(fresh_folder).transpose()?;
        let fresh = folder.as_ref().map(TempDir::path);
        let mut launch = self.run(problem.in_dialect(*dialect).input(&items), fresh)?;
        let [mut printed, mut lacking] = [String::new(), String::new()];
        if let Some((fresh, name)) = fresh.zip(output_file.as_ref()) {
            printed = std::mem::take(&mut launch.output);
            // Opening a named pipe would wait for ever.
            match fresh.join(name).is_file().then(|| File::open(fresh.join(name))) {
                Some(Ok(file)) => {
                    read_output(file, &mut launch).map_err(ours("read the output file"))?
                }
                _ => lacking = format!("; the program wrote no file {}", quoted(name)),
            }
        }
        let judged = |ending| {
            problem.judge(&items, &launch.output, self.compare.unwrap_or(P::COMPARE), ending)
        };
        let mut judgement = match launch.broke {
            None => judged(Ending::Whole),
            Some((RunExit, _)) => judged(Ending::CutOff),
            Some(_) => Judgement::default(),
        };
        judgement.unjudged.add(&printed);
        let incomplete =
            judgement.findings.iter_mut().filter(|finding| finding.rule == P::COMPLETE);
        incomplete.for_each(|finding| finding.message += &lacking);
        Ok(Trial::new(items, launch, judgement))
    }

    /// Launches it once: in the fresh folder if there is one, and else in its own.
    fn run(&self, mut input: String, fresh: Option<&Path>) -> Tried<Launch> {
        input.extend(self.way.closing_line.iter().map(|line| format!("{line}\n")));
        let [named_input, output_path] = [&self.way.input_file, &self.way.output_file]
            .map(|name| Some(fresh?.join(name.as_ref()?)));
        let wants_path =
            named_input.is_none() && self.command.iter().any(|it| it.contains("{input}"));
        let apart = wants_path.then(fresh_folder).transpose()?;
        let input_path = named_input.or(apart.as_ref().map(|apart| apart.path().join("input.txt")));
        let mut parents = input_path.iter().chain(&output_path).filter_map(|path| path.parent());
        let stdin = (parents.try_for_each(fs::create_dir_all))
            .and_then(|()| write_input(&input, input_path.as_deref()))
            .map_err(ours("write the input to a temporary file"))?;

        let dir = fresh.unwrap_or(&self.dir);
        let mut command = self.command(input_path.as_deref(), fresh.is_some());
        command.stdin(stdin).current_dir(dir).env("PWD", dir);
        let group = Group::spawn(command)
            .map_err(|error| process::start_failure(&self.command[0], &self.dir, &error))?;
        let watched = group.watch(self.noun, self.timeout, output_path.as_deref(), &self.cancel);
        watched.map_err(ours("follow the program"))
    }

    fn command(&self, input: Option<&Path>, is_elsewhere: bool) -> Command {
        let input = input.unwrap_or(Path::new("")).to_string_lossy();
        let filled = |word: &String| self.with_folder(word).replace("{input}", &input);
        // A bare name is looked up in PATH. Any other is made absolute even if no such file exists,
        // because Windows adds `.exe` and would look for that in our folder, not in the program's.
        let program = filled(&self.command[0]);
        let is_path = program.contains(is_separator);
        let mut command =
            Command::new(if is_path { self.dir.join(program) } else { program.into() });
        let fresh_files = self.way.input_file.iter().chain(&self.way.output_file);
        let fresh_files: Vec<_> = fresh_files.map(|name| inside(name)).collect();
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
fn write_input(input: &str, path: Option<&Path>) -> io::Result<Stdio> {
    let mut file = path.map_or_else(tempfile::tempfile, File::create)?;
    file.write_all(input.as_bytes())?;
    file.rewind()?;
    Ok(if path.is_some() { Stdio::null() } else { file.into() })
}

fn fresh_folder() -> Tried<TempDir> {
    tempfile::tempdir().map_err(ours("make a temporary folder"))
}

fn ours(what: &'static str) -> impl Fn(io::Error) -> NoLaunch {
    move |error| NoLaunch::Ours(format!("cannot {what}: {error}"))
}

/// The path without its `.` parts, if it names something inside a folder.
fn inside(path: &str) -> Option<PathBuf> {
    let tidy = files::tidy(Path::new(path));
    let is_inside = tidy.components().all(|part| matches!(part, Component::Normal(_)));
    (is_inside && !tidy.as_os_str().is_empty() && !path.ends_with(is_separator)).then_some(tidy)
}
