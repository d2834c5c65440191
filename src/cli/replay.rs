//! The line of shell that repeats the check of one program.
//!
//! For a submission it gives the same list again, with `--only`. So the copy is the same as in the class.

use super::args::{Flag, given_flags};
use super::terminal::{shell_word, shell_words};
use crate::class::entry::{Entry, Source};

/// These say which programs are checked, and where their reports go. A verdict does not depend on them.
const FLAGS_LEFT_OUT: [&str; 4] = ["--format", "--save", "--programs", "--only"];

/// Where the programs came from.
pub enum Origin {
    CommandLine,
    /// The path of a list.
    File(String),
    /// The text of a list that cannot be read a second time.
    Pipe(String),
}

pub struct Replay {
    /// The command, with the flags that all programs share.
    check: String,
    origin: Origin,
}

impl Replay {
    pub fn new(problem: &str, origin: Origin) -> Replay {
        let mut check = format!("roster-spec check {problem}");
        for Flag { name, value } in given_flags() {
            if !FLAGS_LEFT_OUT.contains(&name.as_str()) {
                check += &format!(" {name} {}", shell_word(&value));
            }
        }
        Replay { check, origin }
    }

    pub fn line_for(&self, entry: &Entry) -> String {
        if let Source::InPlace { own_list: Some(list), .. } = &entry.source {
            return self.with_piped_list(list);
        }
        let check = &self.check;
        let name = shell_word(&entry.name);
        match &self.origin {
            Origin::CommandLine => format!("{check} -- {}", shell_words(&entry.run)),
            Origin::File(path) => format!("{check} --programs {} --only {name}", shell_word(path)),
            Origin::Pipe(list) => format!("{} --only {name}", self.with_piped_list(list)),
        }
    }

    fn with_piped_list(&self, list: &str) -> String {
        format!("printf %s {} | {} --programs -", shell_word(list), self.check)
    }
}
