//! Finds the files that a program has written, without trusting a clock.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::WalkDir;

/// The files in a folder and below it, at one moment. No link is followed.
pub struct Snapshot {
    folder: PathBuf,
    files: HashMap<PathBuf, Stamp>,
}

/// Writing to a file changes one of these.
#[derive(PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
}

impl Snapshot {
    pub fn of(folder: &Path) -> Snapshot {
        let mut files = HashMap::new();
        for entry in WalkDir::new(folder).into_iter().flatten() {
            if let Ok(metadata) = entry.metadata()
                && metadata.is_file()
            {
                let stamp = Stamp { length: metadata.len(), modified: metadata.modified().ok() };
                files.insert(entry.into_path(), stamp);
            }
        }
        Snapshot { folder: folder.to_owned(), files }
    }

    /// The files that are new or have changed since, in the order of their paths.
    pub fn written_since(&self) -> Vec<PathBuf> {
        let mut written = Vec::new();
        for (path, stamp) in Snapshot::of(&self.folder).files {
            if self.files.get(&path) != Some(&stamp) {
                written.push(path);
            }
        }
        written.sort();
        written
    }
}
