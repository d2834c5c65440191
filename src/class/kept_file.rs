//! The last guard of a user's file that has the name of the output file.
//!
//! A program in a copy can still reach that file: by an absolute path in its source, or beside a module in a
//! folder that was too large to copy. So the file's contents are kept, and put back if they change.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::SystemTime;

use tempfile::NamedTempFile;

use super::paths::printable;

/// The kept files of this process. The lock is also held while one is put back.
static ALL: Mutex<Vec<Weak<KeptFile>>> = Mutex::new(Vec::new());

fn all() -> MutexGuard<'static, Vec<Weak<KeptFile>>> {
    ALL.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct KeptFile {
    path: PathBuf,
    contents: Vec<u8>,
    modified: SystemTime,
}

impl KeptFile {
    /// `None` if the user has no such file, or it cannot be read.
    pub fn read(path: PathBuf) -> Option<Arc<KeptFile>> {
        let metadata = path.metadata().ok().filter(fs::Metadata::is_file)?;
        let contents = fs::read(&path).ok()?;
        let kept = Arc::new(KeptFile { path, contents, modified: metadata.modified().ok()? });
        all().push(Arc::downgrade(&kept));
        Some(kept)
    }

    /// Fails if the file has changed. It is then put back as it was.
    pub fn make_sure_it_is_unchanged(&self) -> Result<(), String> {
        let _one_at_a_time = all();
        self.put_back_if_changed()
    }

    /// The same for every kept file, when the check is interrupted. Gives a message for each that had changed.
    pub fn put_back_all() -> Vec<String> {
        let all = all();
        let kept = all.iter().filter_map(Weak::upgrade);
        kept.filter_map(|file| file.put_back_if_changed().err()).collect()
    }

    fn put_back_if_changed(&self) -> Result<(), String> {
        let present = fs::read(&self.path).unwrap_or_default();
        if present == self.contents && self.path.is_file() {
            return Ok(());
        }

        // Nothing shows who changed it. It may have been the user, so neither version is lost.
        let aside = match set_aside(&present) {
            Ok(path) => format!("the changed one is {}", printable(&path)),
            Err(error) => format!("the changed one could not be kept: {error}"),
        };
        let fact = format!("something changed your own {}", printable(&self.path));
        let advice = "A program must write to the folder that it runs in";
        match self.put_back() {
            Ok(()) => Err(format!("{fact}, which has been put back; {aside}. {advice}")),
            Err(error) => Err(format!("{fact}, which cannot be put back: {error}")),
        }
    }

    fn put_back(&self) -> io::Result<()> {
        let mut file = File::create(&self.path)?;
        file.write_all(&self.contents)?;
        file.set_modified(self.modified)
    }
}

/// Writes a temporary file that stays.
fn set_aside(contents: &[u8]) -> io::Result<PathBuf> {
    let mut file = NamedTempFile::with_prefix("roster-spec-changed-")?;
    file.write_all(contents)?;
    let (_, path) = file.keep()?;
    Ok(path)
}
