//! Finds the files that a program has written, without trusting a clock.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::WalkDir;

/// An output file lies in the program's folder, or in a subfolder as `out/report.txt` does.
const DEPTH: usize = 2;

/// The files in a folder and in its subfolders, at one moment. No link is followed.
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
        for entry in WalkDir::new(folder).max_depth(DEPTH).into_iter().flatten() {
            if let Ok(metadata) = entry.metadata()
                && metadata.is_file()
            {
                let stamp = Stamp { length: metadata.len(), modified: metadata.modified().ok() };
                files.insert(entry.into_path(), stamp);
            }
        }
        Snapshot { folder: folder.to_owned(), files }
    }

    /// The names of the files that are new or have changed since, from the folder and in order.
    pub fn written_since(&self) -> Vec<String> {
        let mut names = Vec::new();
        for (path, stamp) in Snapshot::of(&self.folder).files {
            if self.files.get(&path) != Some(&stamp)
                && let Ok(name) = path.strip_prefix(&self.folder)
                && let Some(name) = name.to_str()
            {
                names.push(name.to_owned());
            }
        }
        names.sort();
        names
    }
}
