//! The programs to check. Each is one row of the marks.

use std::path::{Path, PathBuf};

use super::paths::{printable, spelt};
use super::planner::Bounds;
use super::saved::EarlierReport;
use super::settings::Settings;
use super::submission::Submission;
use crate::base::text::quoted;

/// The programs of a list, or the one of a command line.
#[derive(Default)]
pub struct Class {
    pub entries: Vec<Entry>,
    /// The list's folder. The name of a submission is its path from there.
    pub folder: PathBuf,
    pub bounds: Bounds,
    pub warnings: Vec<String>,
}

/// One program to build and check.
pub struct Entry {
    /// It is printable, and unique in its list.
    pub name: String,
    pub build: Option<Vec<String>>,
    pub run: Vec<String>,
    pub settings: Settings,
    pub source: Source,
}

pub enum Source {
    /// It is built and run in a folder of the user's. That does not depend on the rest of its list, so it may
    /// have a list of its own, whose paths start from the current folder.
    InPlace { folder: PathBuf, own_list: Option<String> },
    /// It is built and run in a private copy.
    Submission(Submission),
    /// A student's folder has nothing to run. `why` says what was looked for, and what it has.
    Missing { folder: PathBuf, why: String },
}

impl Class {
    /// The indices of the entries that this text stands for: the one of that name, or else those that lie
    /// at that path or below it. The path may start from the list's folder or from the current one.
    pub fn find(&self, text: &str) -> Result<Vec<usize>, String> {
        if let Some(index) = self.entries.iter().position(|entry| entry.name == text) {
            return Ok(vec![index]);
        }

        let wanted = [spelt(&self.folder.join(text)), spelt(Path::new(text))];
        let mut indices = Vec::new();
        for (index, entry) in self.entries.iter().enumerate() {
            let path = spelt(entry.source.path());
            if wanted.iter().any(|wanted| path.starts_with(wanted)) {
                indices.push(index);
            }
        }
        if indices.is_empty() {
            return Err(format!("the list has no program or student's folder {}", quoted(text)));
        }
        Ok(indices)
    }

    /// Whether marking this entry makes an earlier report under another name untrue. That report says that
    /// the student had no program, or is on a file of theirs that is gone.
    pub fn outdates(&self, entry: &Entry, earlier: &EarlierReport) -> bool {
        let work = match &entry.source {
            Source::InPlace { .. } => return false,
            Source::Submission(submission) => &submission.work,
            Source::Missing { folder, .. } => folder,
        };
        if earlier.was_missing {
            return Path::new(&entry.name).starts_with(&earlier.program);
        }
        // The work of a program that lies beside the list has no name, and the students are not in it.
        let work = name_from(&self.folder, work);
        let is_theirs = !work.is_empty() && Path::new(&earlier.program).starts_with(work);
        is_theirs && !self.folder.join(&earlier.program).exists()
    }
}

impl Source {
    /// The matched file, or else the folder.
    fn path(&self) -> &Path {
        match self {
            Source::InPlace { folder, .. } | Source::Missing { folder, .. } => folder,
            Source::Submission(submission) => &submission.matched,
        }
    }
}

/// The name of what lies at this path, for a list in that folder.
pub fn name_from(folder: &Path, path: &Path) -> String {
    printable(path.strip_prefix(folder).unwrap_or(path))
}
