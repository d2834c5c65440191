//! Builds and checks the programs of a `--programs` file.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::run::Program;
use super::save as files;
use super::task::{Task, set_replay};
use crate::base::text::{is_unprintable, quoted, visible};
use crate::check::report::Report;
use crate::check::suite::{Progress, Settings};

const BUILD_TIME: Duration = Duration::from_secs(120);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct List {
    #[serde(default)]
    program: Vec<Table>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Table {
    name: String,
    run: Vec<String>,
    build: Option<Vec<String>>,
    dir: Option<PathBuf>,
    input_file: Option<String>,
}

/// One program of the file.
pub struct Entry {
    /// Its name, which is unique and printable.
    pub name: String,
    dir: PathBuf,
    build: Option<Program>,
    run: Program,
}

/// Reads the file's text. Folders are relative to `base`; `input_file` serves those that name none.
pub fn entries(
    toml: &str,
    base: &Path,
    input_file: Option<&str>,
    timeout: Duration,
) -> Result<Vec<Entry>, String> {
    let list: List =
        toml::from_str(toml).map_err(|error| error.to_string().trim_end().to_owned())?;
    let mut entries = Vec::<Entry>::new();
    for Table { name, run, build, dir, input_file: own_file } in list.program {
        let refuse = |why: String| format!("program {}: {why}", quoted(&name));
        if name.trim().is_empty()
            || name.contains(is_unprintable)
            || entries.iter().any(|other| other.name == name)
        {
            return Err(refuse("each program needs a printable name of its own".to_owned()));
        }
        let dir = dir.map_or(base.to_owned(), |dir| base.join(dir));
        let dir = if dir.as_os_str().is_empty() { PathBuf::from(".") } else { dir };
        let build = build.map(|build| Program::new(build, &dir, None, timeout.max(BUILD_TIME)));
        let run = Program::new(run, &dir, own_file.or(input_file.map(String::from)), timeout);
        let (build, run) = (build.transpose().map_err(refuse)?, run.map_err(refuse)?);
        entries.push(Entry { name, dir, build, run });
    }
    if entries.is_empty() {
        return Err("there is no [[program]] table".to_owned());
    }
    Ok(entries)
}

/// How one program fared.
pub struct Outcome {
    pub(crate) name: String,
    pub(crate) report: Report,
    pub(crate) error: Option<Unchecked>,
}

/// Why a program could not be checked.
#[derive(Serialize)]
pub(crate) struct Unchecked {
    /// `build` or `start`.
    pub stage: &'static str,
    pub message: String,
    /// What the build printed.
    pub output: String,
}

impl Entry {
    /// Builds and checks the program. `replay` is the start of the command that checks it alone.
    pub fn check(
        &self,
        task: &Task,
        settings: &Settings,
        replay: &[String],
        progress: Progress,
    ) -> Outcome {
        let not_started = |message| Unchecked { stage: "start", message, output: String::new() };
        let checked = self
            .build()
            .and_then(|()| task.check(&self.run, settings, progress).map_err(not_started));
        let (mut report, error) = match checked {
            Ok(report) => (report, None),
            Err(error) => (task.unchecked(settings), Some(error)),
        };
        set_replay(
            &mut report,
            replay,
            &self.run,
            Some(&*self.dir).filter(|dir| *dir != Path::new(".")),
        );
        Outcome { name: self.name.clone(), report, error }
    }

    fn build(&self) -> Result<(), Unchecked> {
        let Some(build) = &self.build else { return Ok(()) };
        let failed = |message, output| Unchecked { stage: "build", message, output };
        let run =
            build.launch("", &AtomicBool::new(false)).map_err(|why| failed(why, String::new()))?;
        match run.fault {
            Some((_, how)) => {
                Err(failed(how.replace("the program", "the build"), run.stderr + &run.output))
            }
            None => Ok(()),
        }
    }
}

impl Outcome {
    /// The outcome of a program that was checked alone.
    pub fn alone(name: &str, report: Report) -> Outcome {
        Outcome { name: visible(name), report, error: None }
    }

    /// Whether it was checked, and broke no rule.
    pub fn passed(&self) -> bool {
        self.error.is_none() && self.report.passed()
    }

    /// Keeps its findings in a folder of its own under `dir`.
    pub fn save(&self, dir: &Path) -> Result<(), String> {
        files::save(&self.report, &dir.join(files::folder_name(&self.name)))
    }

    /// What went wrong: the stage that failed, or the broken rules.
    pub(crate) fn failures(&self) -> impl Iterator<Item = &'static str> {
        self.error
            .iter()
            .map(|error| error.stage)
            .chain(self.report.findings.iter().map(|finding| finding.rule.as_str()))
    }
}
