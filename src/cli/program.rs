//! A command to check, and how each input reaches it and each answer comes back.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Component, Path, PathBuf, is_separator};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, RwLock};
use std::time::{Duration, SystemTime};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::args::{CheckArgs, IoOptions};
use super::error::{Error, NotRun, internal};
use super::limits::MOST_OUTPUT;
use super::process::{self, Group, KEPT_STDERR, in_parallel, read_output};
use super::{files, folders};
use crate::base::Compare;
use crate::base::RuleId::{RunOutput, RunTime};
use crate::base::text::quoted;
use crate::check::problem::{Implementation, Inputs, JudgedRun, Problem, Run};

/// Runs share this lock, unless one needs the machine to itself.
static MACHINE: RwLock<()> = RwLock::new(());

#[derive(Clone)]
pub struct Program {
    pub command: Vec<String>,
    /// Where relative paths start from, as the user gave it and as an absolute path.
    pub folder: PathBuf,
    pub dir: PathBuf,
    /// The temporary folder that holds `dir`, if that is a private copy.
    pub private: Option<Arc<TempDir>>,
    pub io: IoOptions,
    pub timeout: Duration,
    compare: Option<Compare>,
    /// How many inputs it gets at once.
    jobs: usize,
    /// The line of shell that repeats its check.
    pub replay: String,
    /// Whether it has run out of time while it had the machine to itself.
    is_slow_alone: Arc<AtomicBool>,
    /// Why it could not be run. From then on each run counts as stopped, and the report is void.
    pub error: Arc<OnceLock<Error>>,
}

impl<P: Problem> Implementation<P> for Program {
    fn as_program(&self) -> Option<(&str, Duration)> {
        Some((&self.replay, self.timeout.max(Duration::from_secs(10))))
    }

    fn run(&self, problem: &P, items: Vec<P::Item>) -> JudgedRun<P> {
        let _shared = MACHINE.read();
        self.judged(problem, items)
    }

    fn run_next(&self, problem: &P, inputs: Inputs<P>) -> Vec<JudgedRun<P>> {
        let batch = Vec::from_iter(inputs.take(self.jobs));
        let mut runs = in_parallel(batch, self.jobs, |items| self.run(problem, items));
        // A program that runs out of time may only have waited for a core. So it gets another try, alone.
        let is_slow = || self.is_slow_alone.load(Relaxed);
        for run in runs.iter_mut().filter(|run| run.breaks(RunTime) && !is_slow()) {
            let _alone = MACHINE.write();
            *run = self.judged(problem, run.items.clone());
            self.is_slow_alone.store(run.breaks(RunTime), Relaxed);
        }
        runs
    }
}

impl Program {
    /// The flags fill the gaps in `io`. Fails if one of its files would lie outside a run's own folder.
    pub fn new(
        command: Vec<String>,
        folder: &Path,
        io: IoOptions,
        args: &CheckArgs,
    ) -> Result<Self, String> {
        let io = args.io(io);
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
            timeout: args.timeout,
            compare: args.compare,
            // In a list, `--jobs` counts programs.
            jobs: args.jobs.filter(|_| args.programs.is_none()).map_or(1, usize::from),
            replay: String::new(),
            is_slow_alone: Arc::default(),
            error: Arc::default(),
        })
    }

    /// Runs this command in the program's folder: once, on no input.
    pub fn build(&self, command: Vec<String>) -> Result<(), Error> {
        const BUILD_TIME: Duration = Duration::from_secs(120);
        let (io, timeout) = (IoOptions::default(), self.timeout.max(BUILD_TIME));
        let (build, _shared) = (Program { command, io, timeout, ..self.clone() }, MACHINE.read());
        let (message, output) = match build.start(String::new(), None) {
            Ok(Run { output, stderr, broke: Some((_, how)), .. }) => {
                let end = output.floor_char_boundary(output.len().saturating_sub(KEPT_STDERR));
                (format!("the build {how}"), output[end..].to_owned() + &stderr)
            }
            Err(Error::NotRun(why)) => (why.message, why.output),
            other => return other.map(drop),
        };
        Err(Error::NotRun(NotRun { stage: "build", message, output }))
    }

    /// The names of the first few files that it writes, given this input.
    pub fn files_written(&self, input: String) -> Vec<String> {
        const MOST_FILES: usize = 8;
        // The times of files come from a clock that may be one tick behind.
        let started = SystemTime::now() - Duration::from_millis(10);
        let names = self.unless_failed(|| {
            let (_root, folder) = self.fresh_folder()?;
            self.start(input, Some(&folder))?;
            let walk = WalkDir::new(&folder).max_depth(2).follow_links(true).sort_by_file_name();
            let name = |path: PathBuf| Some(path.strip_prefix(&folder).ok()?.to_str()?.into());
            let paths = folders::written_since(walk, started).map(|(path, _)| path);
            Ok(paths.filter_map(name).take(MOST_FILES).collect())
        });
        names.unwrap_or_default()
    }

    /// Does the work unless there has been an error, and keeps its error.
    fn unless_failed<T>(&self, work: impl FnOnce() -> Result<T, Error>) -> Option<T> {
        self.error.get().is_none().then(work)?.map_err(|error| self.error.set(error)).ok()
    }

    /// A temporary folder, and in it the folder for one run.
    fn fresh_folder(&self) -> Result<(TempDir, PathBuf), Error> {
        let own = self.io.input_file.iter().chain(&self.io.output_file).flat_map(|it| inside(it));
        let (root, levels) = (folders::temporary()?, folders::levels_up(&self.command));
        let folder = folders::fresh(root.path(), &self.dir, &Vec::from_iter(own), levels);
        let failure = |error| process::start_failure(&self.command[0], &self.dir, &error);
        Ok((root, folder.map_err(failure)?))
    }

    /// Runs it on these items, and judges its output unless it had to be stopped.
    fn judged<P: Problem>(&self, problem: &P, items: Vec<P::Item>) -> JudgedRun<P> {
        let answer = self.unless_failed(|| self.answer(problem.input(&items)));
        let run = answer.unwrap_or(Run { was_stopped: true, ..Run::default() });
        let judged = || problem.judge(&items, &run, self.compare.unwrap_or(P::COMPARE));
        let mut judgement = if run.was_stopped { Default::default() } else { judged() };
        judgement.unjudged.add(&run.also_printed);
        JudgedRun::new(items, run, judgement)
    }

    /// Runs it on this input, and fetches its answer.
    fn answer(&self, input: String) -> Result<Run, Error> {
        let IoOptions { input_file, output_file, .. } = &self.io;
        let has_files = input_file.is_some() || output_file.is_some();
        let folder = has_files.then(|| self.fresh_folder()).transpose()?;
        let fresh = folder.as_ref().map(|(_, folder)| folder.as_path());
        let mut run = self.start(input, fresh)?;
        run.broke.iter_mut().for_each(|(_, how)| how.insert_str(0, "the program "));
        let Some((fresh, name)) = fresh.zip(output_file.as_ref()) else { return Ok(run) };
        run.also_printed = std::mem::take(&mut run.output);
        // Opening a named pipe would wait for ever.
        match fresh.join(name).is_file().then(|| File::open(fresh.join(name))) {
            Some(Ok(file)) => read_output(file, &mut run).map_err(internal("read a file"))?,
            _ => run.notes = format!("; the program wrote no file {}", quoted(name)),
        }
        Ok(run)
    }

    /// Runs it once: in the fresh folder if there is one, and else in its own.
    fn start(&self, mut input: String, fresh: Option<&Path>) -> Result<Run, Error> {
        input.extend(self.io.closing_line.iter().map(|line| format!("{line}\n")));
        let path = |name: &Option<String>| Some(fresh?.join(name.as_ref()?));
        let (named_input, output_path) = (path(&self.io.input_file), path(&self.io.output_file));
        let wants_path =
            named_input.is_none() && self.command.iter().any(|it| it.contains("{input}"));
        let apart = wants_path.then(folders::temporary).transpose()?;
        let input_path = named_input.or(apart.as_ref().map(|apart| apart.path().join("input.txt")));
        let mut parents = input_path.iter().chain(&output_path).filter_map(|path| path.parent());
        let stdin = (parents.try_for_each(fs::create_dir_all))
            .and_then(|()| write_input(&input, input_path.as_deref()))
            .map_err(internal("write the input to a temporary file"))?;

        let dir = fresh.unwrap_or(&self.dir);
        let mut command = self.command(input_path.as_deref());
        command.stdin(stdin).current_dir(dir).env("PWD", dir);
        command.envs(self.private.iter().map(|root| ("TMPDIR", root.path())));
        let started = SystemTime::now();
        let group = Group::spawn(command)
            .map_err(|error| process::start_failure(&self.command[0], &self.dir, &error))?;
        let has_large_file = || {
            let walks =
                output_path.iter().map(WalkDir::new).chain([WalkDir::new(dir).max_depth(1)]);
            let mut written = walks.flat_map(|walk| folders::written_since(walk, started));
            written.any(|(_, size)| size > MOST_OUTPUT)
        };
        let watched = group.watch(self.timeout, has_large_file);
        let run = watched.map_err(internal("follow the program"))?;
        // The next run needs room.
        if let (Some(root), Some((RunOutput, _))) = (&self.private, &run.broke) {
            let written = folders::written_since(WalkDir::new(root.path()), started);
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

/// The path without its `.` parts, if it names something inside a folder.
fn inside(path: &str) -> Option<PathBuf> {
    let tidy = files::tidy(Path::new(path));
    let is_inside = tidy.components().all(|part| matches!(part, Component::Normal(_)));
    (is_inside && !tidy.as_os_str().is_empty() && !path.ends_with(is_separator)).then_some(tidy)
}
