//! Temporary folders that can all be found again, so that an interrupt leaves none behind.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, PoisonError, RwLock, RwLockReadGuard};
use std::{env, fs, io, mem};

use tempfile::TempDir;

use super::error::Error;

/// Starts the name of each temporary folder of this process, and of no other process.
static PREFIX: LazyLock<String> = LazyLock::new(|| {
    let random = RandomState::new().hash_one(()) >> 32;
    format!("roster-spec-{random:08x}-")
});

/// Whoever makes or fills a temporary folder shares this lock. [`Temporary::remove_all`] takes it for good.
static FILLING: RwLock<()> = RwLock::new(());

/// A new, empty folder. Dropping it removes it, with all that it holds.
pub struct Temporary(PathBuf);

impl Temporary {
    pub fn new() -> Result<Temporary, Error> {
        let _filling = Temporary::hold_off_removal();
        let folder = TempDir::with_prefix(&*PREFIX);
        Ok(Temporary(folder.map_err(Error::cannot("make a temporary folder"))?.keep()))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Hold this while writing to a temporary folder, so that nothing is written after it has been removed.
    pub fn hold_off_removal() -> RwLockReadGuard<'static, ()> {
        FILLING.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether this is one of the temporary folders of this process.
    pub fn is_one(path: &Path) -> bool {
        path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&*PREFIX))
    }

    /// Removes all of them, for a process that ends without dropping them. No new one is made afterwards.
    pub fn remove_all() {
        mem::forget(FILLING.write());
        let Ok(entries) = fs::read_dir(env::temp_dir()) else { return };
        for entry in entries.flatten() {
            if Temporary::is_one(&entry.path()) {
                remove(&entry.path());
            }
        }
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        remove(&self.0);
    }
}

fn remove(folder: &Path) {
    if fs::remove_dir_all(folder).is_ok() {
        return;
    }

    // A program may have made a folder that its owner may not read, or not write to.
    let mut waiting = vec![folder.to_owned()];
    while let Some(path) = waiting.pop() {
        let is_a_folder = path.symlink_metadata().is_ok_and(|metadata| metadata.is_dir());
        if is_a_folder && let Ok(entries) = open_up(&path) {
            waiting.extend(entries.flatten().map(|entry| entry.path()));
        }
    }
    // There is nobody to tell of a second failure.
    let _ = fs::remove_dir_all(folder);
}

/// Gives the owner all rights to a folder, and lists it.
fn open_up(folder: &Path) -> io::Result<fs::ReadDir> {
    #[cfg(unix)]
    fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    folder.read_dir()
}
