//! A command, and how an input reaches it and its answer comes back.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf, is_separator};
use std::process::{Command, Stdio};
use std::time::Duration;

use super::disk::Disk;
use super::error::{Error, is_a_shortage};
use super::outcome::{MOST_OUTPUT, Outcome};
use super::process::Process;
use super::start_failure::{failure_of_env, start_failure};
use super::temporary::Temporary;
use super::watch::{Ended, watch};
use crate::base::decode::decoded;
use crate::base::text::quoted;

/// Of a run that had to be stopped, this many bytes of the answer are kept to be shown.
const KEPT_IF_STOPPED: u64 = 4096;

#[derive(Clone, Default)]
pub struct Program {
    /// The program's name and its arguments. In them, `{input}` stands for the path of a file that holds the
    /// input, and `{cwd}` for `folder`. A word that is not UTF-8 stays as it is.
    pub words: Vec<OsString>,
    /// The program's own folder, as an absolute path.
    pub folder: PathBuf,
    /// The file that it reads in place of standard input, as a path within the folder of a run.
    pub input_file: Option<String>,
    /// The file that it writes in place of standard output, likewise.
    pub output_file: Option<String>,
    /// A line that follows each input.
    pub closing_line: Option<String>,
    /// What it gets as `TMPDIR`, in place of ours.
    pub temporary_folder: Option<PathBuf>,
}

impl Program {
    /// Runs it once, in this folder.
    ///
    /// Files with the names of its input and output files are removed from there first. So a program that
    /// has such a file must be given a copy, never a user's own folder.
    pub fn run_in(&self, folder: &Path, input: &str, timeout: Duration) -> Result<Outcome, Error> {
        let output_path = self.output_file.as_ref().map(|name| folder.join(name));

        // Lives until the run is over.
        let folder_of_the_input;
        let input_path = match &self.input_file {
            Some(name) => Some(folder.join(name)),
            None if self.takes_a_path() => {
                folder_of_the_input = Temporary::new()?;
                Some(folder_of_the_input.path().join("input.txt"))
            }
            None => None,
        };
        let stdin = self.prepare_files(input, input_path.as_deref(), output_path.as_deref())?;

        let mut command = self.command(folder, input_path.as_deref());
        command.stdin(stdin);
        let disk = Disk::before_a_run(folder, output_path.clone())?;
        let name = self.filled_in(&self.words[0], None);
        let name = name.to_string_lossy();
        let process =
            Process::spawn(command).map_err(|error| start_failure(&name, folder, &error))?;
        let ended = watch(process, disk, timeout).map_err(Error::cannot("follow the program"))?;

        let outcome =
            self.outcome(&ended, output_path.as_deref()).map_err(Error::cannot("read a file"))?;
        if outcome.lacked_a_command()
            && let Some(error) = failure_of_env(&name, folder)
        {
            return Err(error);
        }
        Ok(outcome)
    }

    /// Whether some word has `{input}`.
    fn takes_a_path(&self) -> bool {
        self.words.iter().filter_map(|word| word.to_str()).any(|word| word.contains("{input}"))
    }

    /// Clears the way for the output file, and writes the input. Gives the program's standard input.
    fn prepare_files(
        &self,
        input: &str,
        input_path: Option<&Path>,
        output_path: Option<&Path>,
    ) -> Result<Stdio, Error> {
        let _filling = Temporary::hold_off_removal();
        for path in [input_path, output_path].into_iter().flatten() {
            make_way_for(path).map_err(|error| no_way_for(path, &error))?;
        }
        self.give_input(input, input_path)
            .map_err(Error::cannot("write the input to a temporary file"))
    }

    fn give_input(&self, input: &str, path: Option<&Path>) -> io::Result<Stdio> {
        if let Some(path) = path {
            self.write_input(input, &mut File::create_new(path)?)?;
            return Ok(Stdio::null());
        }
        // Standard input is a file too, since a pipe would block on a program that prints before it reads.
        let mut file = tempfile::tempfile()?;
        self.write_input(input, &mut file)?;
        file.rewind()?;
        Ok(file.into())
    }

    fn write_input(&self, input: &str, file: &mut File) -> io::Result<()> {
        file.write_all(input.as_bytes())?;
        if let Some(line) = &self.closing_line {
            writeln!(file, "{line}")?;
        }
        Ok(())
    }

    fn command(&self, folder: &Path, input_path: Option<&Path>) -> Command {
        let mut words = self.words.iter().map(|word| self.filled_in(word, input_path));
        let name = words.next().expect("a command has a first word");

        // A bare name is looked up in PATH. Any other is made absolute even if no such file exists,
        // because Windows adds `.exe` and would look for that in our folder, not in the program's.
        let is_a_path = name.to_string_lossy().contains(is_separator);
        let mut command = Command::new(if is_a_path { folder.join(name) } else { name.into() });
        command.args(words).current_dir(folder).env("PWD", folder);
        if let Some(temporary_folder) = &self.temporary_folder {
            command.env("TMPDIR", temporary_folder);
        }
        command
    }

    /// A word with paths in place of `{cwd}` and `{input}`.
    fn filled_in(&self, word: &OsStr, input_path: Option<&Path>) -> OsString {
        let Some(word) = word.to_str() else { return word.to_owned() };
        let mut word = word.replace("{cwd}", &self.folder.to_string_lossy());
        if let Some(path) = input_path {
            word = word.replace("{input}", &path.to_string_lossy());
        }
        word.into()
    }

    fn outcome(&self, ended: &Ended, output_path: Option<&Path>) -> io::Result<Outcome> {
        let mut outcome = Outcome {
            stderr: String::from_utf8_lossy(&ended.stderr).into_owned(),
            breach: ended.breach,
            ..Outcome::default()
        };
        let most = if outcome.was_stopped() { KEPT_IF_STOPPED } else { MOST_OUTPUT };
        let printed = read_text(ended.stdout.as_slice(), most)?;

        let Some(path) = output_path else {
            outcome.answer = printed;
            return Ok(outcome);
        };
        outcome.also_printed = printed;
        match open_answer(path)? {
            Some(file) => outcome.answer = read_text(file, most)?,
            None => outcome.missing_file.clone_from(&self.output_file),
        }
        Ok(outcome)
    }
}

/// Makes the folders on the way to this path, and removes what an earlier run left there.
fn make_way_for(path: &Path) -> io::Result<()> {
    if let Some(parent) = path.parent() {
        fs::create_dir_all(parent)?;
    }
    match fs::symlink_metadata(path) {
        Ok(old) if old.is_dir() => fs::remove_dir_all(path),
        Ok(_) => fs::remove_file(path),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        Err(error) => Err(error),
    }
}

/// A student's own file `out` is in the way of `out/report.txt`. That fails this program, and no other.
fn no_way_for(path: &Path, error: &io::Error) -> Error {
    let name = quoted(&path.file_name().unwrap_or_default().to_string_lossy());
    let message = format!("something is in the way of its file {name}: {error}");
    Error::in_preparing(message, error)
}

/// `None` if the program has left nothing there that can be read.
fn open_answer(path: &Path) -> io::Result<Option<File>> {
    // To open a named pipe would keep us waiting for ever.
    if !path.is_file() {
        return Ok(None);
    }
    match File::open(path) {
        Ok(file) => Ok(Some(file)),
        Err(error) if is_a_shortage(&error) => Err(error),
        Err(_) => Ok(None),
    }
}

fn read_text(source: impl Read, most_bytes: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    source.take(most_bytes).read_to_end(&mut bytes)?;
    Ok(decoded(bytes, None))
}
