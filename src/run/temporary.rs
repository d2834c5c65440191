//! Temporary folders that can all be found again, so that an interrupt leaves none behind.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

use tempfile::TempDir;

use super::error::Error;

/// Starts the name of each temporary folder of this process, and of no other process.
static PREFIX: LazyLock<String> = LazyLock::new(|| {
    let random = RandomState::new().hash_one(()) >> 32;
    format!("roster-spec-{random:08x}-")
});

/// A new, empty folder. Dropping it removes it, with all that it holds.
pub struct Temporary(TempDir);

impl Temporary {
    pub fn new() -> Result<Temporary, Error> {
        let folder = TempDir::with_prefix(&*PREFIX);
        folder.map(Temporary).map_err(Error::cannot("make a temporary folder"))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Whether this is one of the temporary folders of this process.
    pub fn is_one(path: &Path) -> bool {
        path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&*PREFIX))
    }

    /// Removes all of them, for a process that ends without dropping them.
    pub fn remove_all() {
        let Ok(entries) = fs::read_dir(env::temp_dir()) else { return };
        for entry in entries.flatten() {
            if Temporary::is_one(&entry.path()) {
                // There is nobody left to tell of a failure.
                let _ = fs::remove_dir_all(entry.path());
            }
        }
    }
}
