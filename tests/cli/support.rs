//! A scratch folder to run the binary in.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_roster-spec");
pub const LINEUP: &str = include_str!("../../spec/examples/lineup.in");
pub const GRADES: &str = include_str!("../../spec/examples/grades.in");

pub struct Folder(TempDir);

#[derive(Debug, PartialEq)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Folder {
        Folder(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Folder {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    /// Gives a file this length, with a hole that takes no room on the disk.
    #[cfg(unix)]
    pub fn grow(&self, name: &str, length: u64) -> &Folder {
        fs::File::options().write(true).open(self.path(name)).unwrap().set_len(length).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).expect(name)
    }

    /// A program that runs here, with our binary in its `PATH` and no colour forced on it.
    pub fn command(&self, program: &str) -> Command {
        let mut path = vec![Path::new(BINARY).parent().unwrap().to_owned()];
        path.extend(std::env::split_paths(&std::env::var_os("PATH").unwrap()));

        let mut command = Command::new(program);
        command.current_dir(&self.0).env("PATH", std::env::join_paths(path).unwrap());
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    /// Runs the binary with these words, then those arguments as they are.
    pub fn run_with(&self, words: &str, arguments: &[&str], stdin: impl AsRef<[u8]>) -> Ran {
        finish(self.command(BINARY).args(words.split_whitespace()).args(arguments), stdin)
    }

    pub fn run(&self, words: &str) -> Ran {
        self.run_with(words, &[], "")
    }

    #[cfg(unix)]
    pub fn shell(&self, line: &str) -> Ran {
        finish(self.command("sh").args(["-c", line]), "")
    }

    /// Checks a shell script, on few generated cases. Unless the words say so, it has all the time it needs.
    #[cfg(unix)]
    pub fn check(&self, words: &str, script: &str) -> Ran {
        let time = if words.contains("--timeout") { "" } else { "--timeout 600" };
        self.run_with(&format!("check {words} {time} --cases 10 -- sh -c"), &[script], "")
    }
}

/// Runs a command to its end, on this standard input.
pub fn finish(command: &mut Command, stdin: impl AsRef<[u8]>) -> Ran {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(stdin.as_ref()).unwrap();
    let output = command.stdin(file.reopen().unwrap()).output().unwrap();
    Ran {
        code: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Runs the binary on standard input.
pub fn run(words: &str, stdin: impl AsRef<[u8]>) -> Ran {
    Folder::new().run_with(words, &[], stdin)
}

impl Ran {
    /// Standard output, once the command has succeeded with no message.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!((self.code, &*self.stderr), (0, ""), "{}", self.stdout);
        self.stdout
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{self:?}"))
    }

    /// The rules that a JSON report finds broken, once its verdict and exit code agree with them.
    #[track_caller]
    pub fn broken(&self) -> Vec<String> {
        let report = self.json();
        let rules = broken(&report);
        let expected = if rules.is_empty() { (0, "pass") } else { (1, "fail") };
        assert_eq!((self.code, report["verdict"].as_str().unwrap()), expected);
        rules
    }

    /// The status of a rule in a JSON report.
    #[cfg(unix)]
    pub fn status(&self, id: &str) -> String {
        let report = self.json();
        let rule = report["rules"].as_array().unwrap().iter().find(|rule| rule["id"] == id);
        rule.unwrap()["status"].as_str().unwrap().to_owned()
    }

    /// The command and all that it gave, for a snapshot.
    pub fn transcript(&self, words: &str) -> String {
        format!("$ roster-spec {words}\n{}{}[exit {}]\n\n", self.stdout, self.stderr, self.code)
    }
}

/// The rule of each finding in a JSON report.
pub fn broken(report: &Value) -> Vec<String> {
    let findings = report["findings"].as_array().unwrap();
    findings.iter().map(|finding| finding["rule"].as_str().unwrap().to_owned()).collect()
}
