//! Makes an entry of a class ready to run: copies it if it is a submission, and builds it.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use super::error::{Error, NotRun, Stage};
use super::program::{Program, copy_failure};
use crate::check::program::{Runner, share_the_machine};
use crate::class::copy::PrivateCopy;
use crate::class::entry::{Entry, Source};
use crate::class::planner::Bounds;
use crate::run::{self, KEPT_END};

/// A build may take this long, or as long as a run if that is longer.
const BUILD_TIME: Duration = Duration::from_mins(2);

/// The program of this entry, with that time limit for a run. What its copy leaves out is added to the warnings.
pub fn prepare(
    entry: &Entry,
    bounds: &Bounds,
    timeout: Duration,
    warnings: &mut Vec<String>,
) -> Result<Program, Error> {
    let _shared = share_the_machine();
    let (folder, copy) = match &entry.source {
        Source::Missing { why, .. } => return Err(Error::not_run(Stage::Missing, why.clone())),
        Source::InPlace { folder, .. } => (absolute(folder)?, None),
        Source::Submission(submission) => {
            let copy = PrivateCopy::empty()?;
            let copied = submission.copy_into(&copy, bounds);
            warnings.extend(copied.map_err(|error| copy_failure(&error))?);
            (submission.folder_in(&copy), Some(copy))
        }
    };

    if let Some(command) = &entry.build {
        build(command, &folder, copy.as_ref(), timeout)?;
    }
    Ok(Program::new(entry.run.clone(), entry.settings.clone(), timeout, folder, copy))
}

fn absolute(folder: &Path) -> Result<PathBuf, Error> {
    let absolute = path::absolute(Path::new(".").join(folder));
    // This drops a `/` at the end, which `{cwd}` would show.
    Ok(absolute.map_err(run::Error::cannot("find the current folder"))?.iter().collect())
}

/// Runs the command of a build, once and on no input. The folder lies in the copy, if there is one.
fn build(
    command: &[String],
    folder: &Path,
    copy: Option<&PrivateCopy>,
    timeout_of_a_run: Duration,
) -> Result<(), Error> {
    let build = run::Program {
        words: command.iter().map(OsString::from).collect(),
        folder: folder.to_owned(),
        temporary_folder: copy.map(PrivateCopy::folder_for_scratch_files),
        ..run::Program::default()
    };
    let outcome = match build.run("", timeout_of_a_run.max(BUILD_TIME)) {
        Ok(outcome) => outcome,
        Err(run::Error::Start(message)) => return Err(Error::not_run(Stage::Build, message)),
        Err(error) => return Err(error.into()),
    };

    let Some(breach) = outcome.breach else {
        return Ok(());
    };
    let printed = &outcome.answer;
    let end = &printed[printed.floor_char_boundary(printed.len().saturating_sub(KEPT_END))..];
    let output = format!("{end}{}", outcome.stderr);
    Err(Error::NotRun(NotRun {
        stage: Stage::Build,
        message: format!("the build {breach}"),
        output,
    }))
}
