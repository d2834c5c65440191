//! A command to check, and the folder that each of its runs gets.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf, is_separator};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

use super::args::{CheckArgs, IoOptions};
use super::error::{Error, NotRun};
use super::{files, folders};
use crate::base::text::quoted;
use crate::check::program::{Runner, share_the_machine};
use crate::run::{self, KEPT_END, Outcome, Temporary};

#[derive(Clone)]
pub struct Program {
    pub command: Vec<String>,
    /// Where relative paths start from, as the user gave it and as an absolute path.
    pub folder: PathBuf,
    pub dir: PathBuf,
    /// The temporary folder that holds `dir`, if that is a private copy.
    pub private: Option<Arc<Temporary>>,
    pub io: IoOptions,
    pub timeout: Duration,
    /// How many inputs it gets at once.
    pub jobs: usize,
    /// The line of shell that repeats its check.
    pub replay: String,
}

impl Runner for Program {
    fn run(&self, input: &str, timeout: Duration) -> Result<Outcome, run::Error> {
        if self.io.input_file.is_none() && self.io.output_file.is_none() {
            return self.plain().run(input, timeout);
        }
        let (_root, folder) = self.fresh_folder()?;
        self.plain().run_in(&folder, input, timeout)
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
            // In a list, `--jobs` counts programs.
            jobs: args.jobs.filter(|_| args.programs.is_none()).map_or(1, usize::from),
            replay: String::new(),
        })
    }

    /// Runs this command in the program's folder: once, on no input.
    pub fn build(&self, command: Vec<String>) -> Result<(), Error> {
        const BUILD_TIME: Duration = Duration::from_secs(120);
        let build = Program { command, io: IoOptions::default(), ..self.clone() };
        let _shared = share_the_machine();
        let (message, output) = match build.run("", self.timeout.max(BUILD_TIME)) {
            Ok(Outcome { answer, stderr, breach: Some(breach), .. }) => {
                let end = answer.floor_char_boundary(answer.len().saturating_sub(KEPT_END));
                (format!("the build {breach}"), answer[end..].to_owned() + &stderr)
            }
            Ok(_) => return Ok(()),
            Err(run::Error::Start(message)) => (message, String::new()),
            Err(error) => return Err(error.into()),
        };
        Err(Error::NotRun(NotRun { stage: "build", message, output }))
    }

    /// The names of the first few files that it writes, given this input.
    pub fn files_written(&self, input: &str) -> Vec<String> {
        const MOST_FILES: usize = 8;
        // The times of files come from a clock that may be one tick behind.
        let started = SystemTime::now() - Duration::from_millis(10);
        let Ok((_root, folder)) = self.fresh_folder() else { return Vec::new() };
        let _shared = share_the_machine();
        if self.plain().run_in(&folder, input, self.timeout).is_err() {
            return Vec::new();
        }
        let walk = WalkDir::new(&folder).max_depth(2).follow_links(true).sort_by_file_name();
        let name = |path: PathBuf| Some(path.strip_prefix(&folder).ok()?.to_str()?.into());
        let paths = folders::written_since(walk, started).map(|(path, _)| path);
        paths.filter_map(name).take(MOST_FILES).collect()
    }

    /// A temporary folder, and in it the folder for one run.
    fn fresh_folder(&self) -> Result<(Temporary, PathBuf), run::Error> {
        let own = self.io.input_file.iter().chain(&self.io.output_file).flat_map(|it| inside(it));
        let (root, levels) = (Temporary::new()?, folders::levels_up(&self.command));
        let folder = folders::fresh(root.path(), &self.dir, &Vec::from_iter(own), levels);
        let failure = |error| run::start_failure(&self.command[0], &self.dir, &error);
        Ok((root, folder.map_err(failure)?))
    }

    fn plain(&self) -> run::Program {
        run::Program {
            words: self.command.iter().map(OsString::from).collect(),
            folder: self.dir.clone(),
            input_file: self.io.input_file.clone(),
            output_file: self.io.output_file.clone(),
            closing_line: self.io.closing_line.clone(),
            temporary_folder: self.private.as_ref().map(|root| root.path().to_owned()),
        }
    }
}

/// The path without its `.` parts, if it names something inside a folder.
fn inside(path: &str) -> Option<PathBuf> {
    let tidy = files::tidy(Path::new(path));
    let is_inside = tidy.components().all(|part| matches!(part, Component::Normal(_)));
    (is_inside && !tidy.as_os_str().is_empty() && !path.ends_with(is_separator)).then_some(tidy)
}
