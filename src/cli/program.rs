//! A command to check, and the folder that each of its runs gets.
//!
//! A submission runs in its private copy. Any other program runs in the user's own folder, unless it has an
//! input or an output file. It then runs in a copy of that folder, which is reset after each run.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use crate::check::program::{Runner, share_the_machine};
use crate::class::copy::PrivateCopy;
use crate::class::kept_file::KeptFile;
use crate::class::own_copy::OwnCopy;
use crate::class::own_folder::OwnFolder;
use crate::class::paths::real;
use crate::class::settings::Settings;
use crate::class::snapshot::Snapshot;
use crate::run::{self, Outcome};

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
    Users(OwnCopies),
    Submission(Arc<BuiltCopy>),
}

struct BuiltCopy {
    copy: PrivateCopy,
    /// What its folder held before the first run.
    snapshot: Snapshot,
}

/// What the runs of a program with an input or an output file share.
#[derive(Default)]
struct OwnCopies {
    /// The copies that no run is using. There is at most one for each job.
    idle: Mutex<Vec<OwnCopy>>,
    /// The user's file that has the output file's name, as it was before the first run.
    users_file: OnceLock<Option<Arc<KeptFile>>>,
}

/// A program is cloned to be tried with other settings. So the clone starts with no copies and no kept file.
impl Clone for OwnCopies {
    fn clone(&self) -> OwnCopies {
        OwnCopies::default()
    }
}

impl OwnCopies {
    fn idle(&self) -> MutexGuard<'_, Vec<OwnCopy>> {
        self.idle.lock().expect("nothing panics while it is locked")
    }
}

impl Runner for Program {
    fn run(&self, input: &str, timeout: Duration) -> Result<Outcome, run::Error> {
        let has_files = self.settings.files().next().is_some();
        let copies = match &self.home {
            Home::Users(copies) if has_files => copies,
            _ => return self.plain().run_in(&self.folder, input, timeout),
        };
        let users_file = copies.users_file.get_or_init(|| self.read_users_file());

        let idle_copy = copies.idle().pop();
        let copy = match idle_copy {
            Some(copy) => copy,
            None => self.copy_own_folder()?,
        };
        let outcome = self.run_in_own_copy(&copy, input, timeout);
        // A copy that cannot be reset is dropped, and the next run makes a new one.
        if copy.reset().is_ok() {
            copies.idle().push(copy);
        }

        if let Some(file) = users_file {
            file.make_sure_it_is_unchanged().map_err(run::Error::Start)?;
        }
        outcome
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
            Some(copy) => {
                Home::Submission(Arc::new(BuiltCopy { snapshot: Snapshot::of(&folder), copy }))
            }
            None => Home::Users(OwnCopies::default()),
        };
        Program { command, settings, timeout, folder, home }
    }

    /// The names of the files that it writes, given this input. They start from its folder.
    pub fn files_written(&self, input: &str) -> Vec<String> {
        let _shared = share_the_machine();
        self.try_files_written(input).unwrap_or_default()
    }

    fn try_files_written(&self, input: &str) -> Result<Vec<String>, run::Error> {
        if let Home::Submission(built) = &self.home {
            self.run(input, self.timeout)?;
            return Ok(built.snapshot.written_since());
        }
        let copy = self.copy_own_folder()?;
        let before = Snapshot::of(&copy.folder());
        self.run_in_own_copy(&copy, input, self.timeout)?;
        Ok(before.written_since())
    }

    fn read_users_file(&self) -> Option<Arc<KeptFile>> {
        KeptFile::read(self.folder.join(self.settings.output_file.as_ref()?))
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
        let temporary_folder = match &self.home {
            Home::Submission(built) => Some(built.copy.folder_for_scratch_files()),
            Home::Users(_) => None,
        };
        run::Program {
            words: self.command.iter().map(OsString::from).collect(),
            folder: self.folder.clone(),
            input_file: self.settings.input_file.clone(),
            output_file: self.settings.output_file.clone(),
            closing_line: self.settings.closing_line.clone(),
            temporary_folder,
        }
    }
}

/// A full disk is our trouble. A folder that is too large, or a program that cannot be read, is not.
pub fn copy_failure(error: &io::Error) -> run::Error {
    run::Error::in_preparing(format!("cannot copy its folder: {error}"), error)
}
