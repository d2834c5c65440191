//! A command to check, and the folder that each of its runs gets.
//!
//! A submission runs in its private copy. Any other program runs in the user's own folder, unless it has an
//! input or an output file. It then runs in a copy of that folder, which is reset after each run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;
use std::{fs, io};

use crate::base::RuleId;
use crate::check::program::{Runner, share_the_machine};
use crate::class::copy::PrivateCopy;
use crate::class::own_folder::{OwnCopy, OwnFolder};
use crate::class::paths::real;
use crate::class::settings::Settings;
use crate::class::snapshot::Snapshot;
use crate::run::{self, Outcome};

/// Of the files that a program writes, so many are tried as its answer.
const MOST_FILES_TRIED: usize = 8;
/// They lie in its folder, or in a subfolder as `out/report.txt` does.
const MOST_PARTS_OF_A_NAME: usize = 2;

#[derive(Clone)]
pub struct Program {
    pub command: Vec<String>,
    pub settings: Settings,
    pub timeout: Duration,
    /// Its own folder, as an absolute path. For a submission, that lies in the copy.
    folder: PathBuf,
    home: Home,
}

#[derive(Clone)]
enum Home {
    Users(IdleCopies),
    Submission(Arc<BuiltCopy>),
}

struct BuiltCopy {
    copy: PrivateCopy,
    /// What the copy held before the first run.
    snapshot: Snapshot,
}

/// The copies of the user's folder that no run is using. There is at most one for each job.
#[derive(Default)]
struct IdleCopies(Mutex<Vec<OwnCopy>>);

/// A clone of a program is given other settings, and so needs copies of its own.
impl Clone for IdleCopies {
    fn clone(&self) -> IdleCopies {
        IdleCopies::default()
    }
}

impl IdleCopies {
    fn lock(&self) -> MutexGuard<'_, Vec<OwnCopy>> {
        self.0.lock().expect("nothing panics while it is locked")
    }
}

impl Runner for Program {
    fn run(&self, input: &str, timeout: Duration) -> Result<Outcome, run::Error> {
        match &self.home {
            Home::Submission(built) => self.run_as_a_submission(built, input, timeout),
            Home::Users(_) if self.settings.files().next().is_none() => {
                self.plain().run(input, timeout)
            }
            Home::Users(idle) => {
                let copy = idle.lock().pop();
                let copy = copy.map_or_else(|| self.copy_own_folder(), Ok)?;
                let outcome = self.run_in_own_copy(&copy, input, timeout);
                // A copy that cannot be reset is dropped, and the next run makes a new one.
                if copy.reset().is_ok() {
                    idle.lock().push(copy);
                }
                outcome
            }
        }
    }
}

impl Program {
    /// A program that has been built in this folder, which lies in the copy if there is one.
    pub fn new(
        command: Vec<String>,
        settings: Settings,
        timeout: Duration,
        folder: PathBuf,
        copy: Option<PrivateCopy>,
    ) -> Program {
        let home = match copy {
            Some(copy) => Home::Submission(Arc::new(BuiltCopy { snapshot: copy.snapshot(), copy })),
            None => Home::Users(IdleCopies::default()),
        };
        Program { command, settings, timeout, folder, home }
    }

    /// The names of the first few files that it writes, given this input.
    pub fn files_written(&self, input: &str) -> Vec<String> {
        let _shared = share_the_machine();
        self.try_files_written(input).unwrap_or_default()
    }

    fn try_files_written(&self, input: &str) -> Result<Vec<String>, run::Error> {
        if let Home::Submission(built) = &self.home {
            self.run(input, self.timeout)?;
            return Ok(names_within(&self.folder, &built.snapshot.written_since()));
        }
        let copy = self.copy_own_folder()?;
        let before = Snapshot::of(&copy.folder());
        self.run_in_own_copy(&copy, input, self.timeout)?;
        Ok(names_within(&copy.folder(), &before.written_since()))
    }

    fn run_as_a_submission(
        &self,
        built: &BuiltCopy,
        input: &str,
        timeout: Duration,
    ) -> Result<Outcome, run::Error> {
        let temporary_folder = Some(built.copy.folder_for_scratch_files());
        let program = run::Program { temporary_folder, ..self.plain() };
        let outcome = program.run_in(&self.folder, input, timeout)?;

        // A run that wrote too much must leave room for the next one, and for other students.
        if outcome.breach.is_some_and(|breach| breach.rule() == RuleId::RunOutput) {
            for file in built.snapshot.written_since() {
                let _ = fs::remove_file(file);
            }
        }
        Ok(outcome)
    }

    fn copy_own_folder(&self) -> Result<OwnCopy, run::Error> {
        let folder = OwnFolder { path: &real(&self.folder), settings: &self.settings };
        let copied = folder.copy_into(PrivateCopy::empty()?, &self.command);
        copied.map_err(|error| copy_failure(&error))
    }

    fn run_in_own_copy(
        &self,
        copy: &OwnCopy,
        input: &str,
        timeout: Duration,
    ) -> Result<Outcome, run::Error> {
        let program = run::Program { words: copy.words.clone(), ..self.plain() };
        program.run_in(&copy.folder(), input, timeout)
    }

    fn plain(&self) -> run::Program {
        run::Program {
            words: self.command.iter().map(OsString::from).collect(),
            folder: self.folder.clone(),
            input_file: self.settings.input_file.clone(),
            output_file: self.settings.output_file.clone(),
            closing_line: self.settings.closing_line.clone(),
            temporary_folder: None,
        }
    }
}

/// The first few of these paths that could name an output file, from that folder.
fn names_within(folder: &Path, paths: &[PathBuf]) -> Vec<String> {
    let mut names = Vec::new();
    for path in paths {
        if let Ok(name) = path.strip_prefix(folder)
            && name.iter().count() <= MOST_PARTS_OF_A_NAME
        {
            names.extend(name.to_str().map(str::to_owned));
        }
    }
    names.truncate(MOST_FILES_TRIED);
    names
}

/// A full disk is our trouble. A folder that is too large, or a program that cannot be read, is not.
pub fn copy_failure(error: &io::Error) -> run::Error {
    let message = format!("cannot copy its folder: {error}");
    if run::is_a_shortage(error) { run::Error::Ours(message) } else { run::Error::Start(message) }
}
