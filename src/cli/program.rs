//! A command to check, and how each input reaches it and each answer comes back.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Component, Path, PathBuf, is_separator};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, RwLock};
use std::time::{Duration, SystemTime};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::args::{CheckArgs, IoOptions};
use super::limits::MOST_OUTPUT;
use super::process::{self, Group, KEPT_STDERR, in_parallel, internal, read_output};
use super::{files, folders};
use crate::base::Compare;
use crate::base::RuleId::{RunOutput, RunTime};
use crate::base::text::quoted;
use crate::check::problem::{Implementation, Inputs, JudgedRun, Problem, Run, RunError};

/// Runs share this lock, unless one needs the machine to itself.
static MACHINE: RwLock<()> = RwLock::new(());

#[derive(Clone)]
pub struct Program {
    pub command: Vec<String>,
    /// Where relative paths start from, as the user gave it and as an absolute path.
    pub folder: PathBuf,
    pub dir: PathBuf,
    /// The temporary folder that holds `dir`, if that is a private copy.
    pub private: Option<PathBuf>,
    pub io: IoOptions,
    /// What messages call it.
    noun: &'static str,
    pub timeout: Duration,
    compare: Option<Compare>,
    /// How many inputs it gets at once.
    jobs: usize,
    /// The line of shell that repeats its check.
    pub replay: String,
    /// Whether it has run out of time while it had the machine to itself.
    is_slow_alone: Arc<AtomicBool>,
}

impl<P: Problem> Implementation<P> for Program {
    fn as_program(&self) -> Option<(&str, Duration)> {
        Some((&self.replay, self.timeout.max(Duration::from_secs(10))))
    }

    fn run(&self, problem: &P, items: Vec<P::Item>) -> Result<JudgedRun<P>, RunError> {
        let _shared = MACHINE.read();
        self.judged(problem, items)
    }

    fn run_next(&self, problem: &P, inputs: Inputs<P>) -> Result<Vec<JudgedRun<P>>, RunError> {
        // A program that runs out of time may only have waited for a core. So it gets another try, alone.
        let is_in_doubt =
            |it: &JudgedRun<P>| it.breaks(RunTime) && !self.is_slow_alone.load(Relaxed);
        let confirmed = |mut run: JudgedRun<P>| {
            if is_in_doubt(&run) {
                let _alone = MACHINE.write();
                run = self.judged(problem, run.items)?;
                self.is_slow_alone.store(run.breaks(RunTime), Relaxed);
            }
            Ok(run)
        };
        let batch = Vec::from_iter(inputs.take(self.jobs));
        let runs = in_parallel(batch.len(), self.jobs, |at| self.run(problem, batch[at].clone()))?;
        runs.into_iter().map(|run| confirmed(run?)).collect()
    }
}

impl Program {
    /// Fails if the command is empty, or one of its files would lie outside a run's own folder.
    pub fn new(
        command: Vec<String>,
        folder: &Path,
        io: IoOptions,
        args: &CheckArgs,
    ) -> Result<Self, String> {
        if command.is_empty() {
            return Err("the command is empty".to_owned());
        }
        for (kind, name) in [("input", &io.input_file), ("output", &io.output_file)] {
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
            private: None,
            io,
            noun: "program",
            timeout: args.timeout,
            compare: args.mode.compare,
            // In a list, `--jobs` counts programs.
            jobs: args.jobs.filter(|_| args.programs.is_none()).map_or(1, usize::from),
            replay: String::new(),
            is_slow_alone: Arc::default(),
        })
    }

    /// Runs it as a build: once, on no input. If that fails, gives why, and the end of its output.
    pub fn build(&self) -> Result<Option<(String, String)>, RunError> {
        const BUILD_TIME: Duration = Duration::from_secs(120);
        let build =
            Program { noun: "build", timeout: self.timeout.max(BUILD_TIME), ..self.clone() };
        let _shared = MACHINE.read();
        match build.start(String::new(), None) {
            Ok(Run { output, stderr, broke, .. }) => {
                let end =
                    &output[output.floor_char_boundary(output.len().saturating_sub(KEPT_STDERR))..];
                Ok(broke.map(|(_, how)| (how, end.to_owned() + &stderr)))
            }
            Err(RunError::CannotStart(why)) => Ok(Some((why, String::new()))),
            Err(other) => Err(other),
        }
    }

    /// How many levels above its folder an argument may lead, as `../lib` leads one.
    pub fn levels_up(&self) -> usize {
        self.command.iter().map(|word| word.matches("..").count()).max().unwrap_or(0)
    }

    /// The names of the first few files that it writes, given this input.
    pub fn files_written(&self, input: String) -> Result<Vec<String>, RunError> {
        const MOST_FILES: usize = 8;
        // The times of files come from a clock that may be one tick behind.
        let started = SystemTime::now() - Duration::from_millis(10);
        let (_root, folder) = self.fresh_folder()?;
        self.start(input, Some(&folder))?;
        let walk = WalkDir::new(&folder).max_depth(2).follow_links(true).sort_by_file_name();
        let name =
            |(path, _): (PathBuf, _)| Some(path.strip_prefix(&folder).ok()?.to_str()?.into());
        Ok(folders::written_since(walk, started).filter_map(name).take(MOST_FILES).collect())
    }

    /// A temporary folder, and in it the folder for one run.
    fn fresh_folder(&self) -> Result<(TempDir, PathBuf), RunError> {
        let own = self.io.input_file.iter().chain(&self.io.output_file);
        let (root, own) = (temporary()?, Vec::from_iter(own.filter_map(|name| inside(name))));
        let folder = folders::fresh(root.path(), &self.dir, &own, self.levels_up());
        let failure = |error| process::start_failure(&self.command[0], &self.dir, &error);
        Ok((root, folder.map_err(failure)?))
    }

    /// Runs it on these items, and judges its output unless it had to be stopped.
    fn judged<P: Problem>(
        &self,
        problem: &P,
        items: Vec<P::Item>,
    ) -> Result<JudgedRun<P>, RunError> {
        let IoOptions { input_file, output_file, .. } = &self.io;
        let has_files = input_file.is_some() || output_file.is_some();
        let folder = has_files.then(|| self.fresh_folder()).transpose()?;
        let fresh = folder.as_ref().map(|(_, folder)| folder.as_path());
        let mut run = self.start(problem.input(&items), fresh)?;
        let mut printed = String::new();
        if let Some((fresh, name)) = fresh.zip(output_file.as_ref()) {
            printed = std::mem::take(&mut run.output);
            // Opening a named pipe would wait for ever.
            match fresh.join(name).is_file().then(|| File::open(fresh.join(name))) {
                Some(Ok(file)) => read_output(file, &mut run).map_err(internal("read a file"))?,
                _ => run.notes = format!("; the program wrote no file {}", quoted(name)),
            }
        }
        let judged = || problem.judge(&items, &run, self.compare.unwrap_or(P::COMPARE));
        let mut judgement = if run.was_stopped { Default::default() } else { judged() };
        judgement.unjudged.add(&printed);
        Ok(JudgedRun::new(items, run, judgement))
    }

    /// Runs it once: in the fresh folder if there is one, and else in its own.
    fn start(&self, mut input: String, fresh: Option<&Path>) -> Result<Run, RunError> {
        input.extend(self.io.closing_line.iter().map(|line| format!("{line}\n")));
        let [named_input, output_path] = [&self.io.input_file, &self.io.output_file]
            .map(|name| Some(fresh?.join(name.as_ref()?)));
        let wants_path =
            named_input.is_none() && self.command.iter().any(|it| it.contains("{input}"));
        let apart = wants_path.then(temporary).transpose()?;
        let input_path = named_input.or(apart.as_ref().map(|apart| apart.path().join("input.txt")));
        let mut parents = input_path.iter().chain(&output_path).filter_map(|path| path.parent());
        let stdin = (parents.try_for_each(fs::create_dir_all))
            .and_then(|()| write_input(&input, input_path.as_deref()))
            .map_err(internal("write the input to a temporary file"))?;

        let dir = fresh.unwrap_or(&self.dir);
        let mut command = self.command(input_path.as_deref());
        command.stdin(stdin).current_dir(dir).env("PWD", dir);
        command.envs(self.private.iter().map(|root| ("TMPDIR", root)));
        let started = SystemTime::now();
        let group = Group::spawn(command)
            .map_err(|error| process::start_failure(&self.command[0], &self.dir, &error))?;
        let has_large_file = || {
            let walks =
                output_path.iter().map(WalkDir::new).chain([WalkDir::new(dir).max_depth(1)]);
            walks
                .flat_map(|it| folders::written_since(it, started))
                .any(|(_, size)| size > MOST_OUTPUT)
        };
        let watched = group.watch(self.noun, self.timeout, has_large_file);
        let run = watched.map_err(internal("follow the program"))?;
        // The next run needs room.
        if let (Some(root), Some((RunOutput, _))) = (&self.private, &run.broke) {
            let written = folders::written_since(WalkDir::new(root), started);
            written.for_each(|(path, _)| drop(fs::remove_file(path)));
        }
        Ok(run)
    }

    fn command(&self, input: Option<&Path>) -> Command {
        let input = input.unwrap_or(Path::new("")).to_string_lossy();
        let dir = self.dir.to_string_lossy();
        let filled = |word: &String| word.replace("{cwd}", &dir).replace("{input}", &input);
        // A bare name is looked up in PATH. Any other is made absolute even if no such file exists,
        // because Windows adds `.exe` and would look for that in our folder, not in the program's.
        let program = filled(&self.command[0]);
        let is_path = program.contains(is_separator);
        let mut command =
            Command::new(if is_path { self.dir.join(program) } else { program.into() });
        command.args(self.command[1..].iter().map(filled));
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

pub fn temporary() -> Result<TempDir, RunError> {
    folders::temporary().map_err(internal("make a temporary folder"))
}

/// The path without its `.` parts, if it names something inside a folder.
fn inside(path: &str) -> Option<PathBuf> {
    let tidy = files::tidy(Path::new(path));
    let is_inside = tidy.components().all(|part| matches!(part, Component::Normal(_)));
    (is_inside && !tidy.as_os_str().is_empty() && !path.ends_with(is_separator)).then_some(tidy)
}
