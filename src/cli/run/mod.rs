//! A command to check, and how each input reaches it.

mod orphans;
pub mod process;

use std::fs;
use std::io::{self, Seek, Write};
use std::path::{Component, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::base::text::{joined, quoted};
use crate::check::problem::Run;

/// A program to check.
#[derive(Clone, Debug)]
pub struct Program {
    command: Vec<String>,
    /// The absolute path of the folder that relative paths start from.
    dir: PathBuf,
    input_file: Option<String>,
    timeout: Duration,
}

impl Program {
    /// Fails if the command is empty, or `input_file` would lie outside a launch's own folder.
    pub fn new(
        command: Vec<String>,
        dir: &Path,
        input_file: Option<String>,
        timeout: Duration,
    ) -> Result<Program, String> {
        if command.is_empty() {
            return Err("the command is empty".to_owned());
        }
        if let Some(name) = input_file.as_ref().filter(|name| inside(name).is_none()) {
            return Err(format!(
                "the input file {} must be a relative path without `..`, such as Grades",
                quoted(name)
            ));
        }
        let dir = std::path::absolute(dir)
            .map_err(|error| format!("cannot find the current folder: {error}"))?;
        Ok(Program { command, dir, input_file, timeout })
    }

    /// The end of a `check` command line that runs this program.
    pub(crate) fn arguments(&self) -> Vec<String> {
        let input_file = self.input_file.iter().flat_map(|name| ["--input-file", name]);
        input_file.chain(["--"]).map(String::from).chain(self.command.iter().cloned()).collect()
    }

    /// Launches the program on this input. Fails, with the reason, if it cannot be started.
    pub(crate) fn launch(&self, input: &str, cancel: &AtomicBool) -> Result<Run, String> {
        let unwritable = |error| format!("cannot write the input to a temporary file: {error}");
        let reads_a_file =
            self.input_file.is_some() || self.command.iter().any(|word| word.contains("{input}"));
        let folder = reads_a_file.then(tempfile::tempdir).transpose().map_err(unwritable)?;
        let command = match &folder {
            Some(folder) => self.with_file(input, folder.path()),
            None => self.with_stdin(input),
        };
        process::run(command.map_err(unwritable)?, self.timeout, cancel)
            .map_err(|error| self.not_started(&error))
    }

    /// A file, unlike a pipe, never blocks on a program that prints before it reads.
    fn with_stdin(&self, input: &str) -> io::Result<Command> {
        let mut file = tempfile::tempfile()?;
        file.write_all(input.as_bytes())?;
        file.rewind()?;
        let mut command = self.command(Path::new(""));
        command.stdin(file).current_dir(&self.dir);
        Ok(command)
    }

    fn with_file(&self, input: &str, folder: &Path) -> io::Result<Command> {
        let path = folder.join(self.input_file.as_deref().unwrap_or("input.txt"));
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(&path, input)?;
        let mut command = self.command(&path);
        command.stdin(Stdio::null()).current_dir(if self.input_file.is_some() {
            folder
        } else {
            &self.dir
        });
        Ok(command)
    }

    fn command(&self, input: &Path) -> Command {
        let word = |(index, word): (usize, &String)| {
            // A bare program name is looked up in PATH. The input file's name means the fresh one,
            // even if the user has a file of that name.
            let is_path = match (index, &self.input_file) {
                (0, _) => word.contains(std::path::is_separator),
                (_, Some(name)) => !word.is_empty() && inside(word) != inside(name),
                (_, None) => false,
            };
            match self.dir.join(word) {
                path if is_path && path.exists() => path.into_os_string(),
                _ => word
                    .replace("{cwd}", &self.dir.to_string_lossy())
                    .replace("{input}", &input.to_string_lossy())
                    .into(),
            }
        };
        let words: Vec<_> = self.command.iter().enumerate().map(word).collect();
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        command
    }

    fn not_started(&self, error: &io::Error) -> String {
        let name = &self.command[0];
        let advice = match error.kind() {
            io::ErrorKind::NotFound if !self.dir.is_dir() => {
                "; its folder does not exist".to_owned()
            }
            io::ErrorKind::NotFound
                if !name.contains(std::path::is_separator) && self.dir.join(name).is_file() =>
            {
                format!("; for the file in this folder, write {}", quoted(&format!("./{name}")))
            }
            _ => String::new(),
        };
        format!("cannot start {}: {error}{advice}", quoted(name))
    }
}

/// The path without its `.` parts, if it names something inside a folder.
fn inside(path: &str) -> Option<PathBuf> {
    let parts = Path::new(path).components().filter(|part| *part != Component::CurDir);
    let is_inside =
        parts.clone().all(|part| matches!(part, Component::Normal(_))) && parts.clone().count() > 0;
    (is_inside && !path.ends_with(std::path::is_separator)).then(|| parts.collect())
}

/// Words as a POSIX shell would have to be given them.
pub(crate) fn shell_line<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    joined(words.into_iter().map(|word| shlex::try_quote(word).unwrap_or(word.into())), " ")
}
