//! Plans and makes the copy in which one student's program is built and run.
//!
//! For `submissions/al/src/main.c` and `cc -I../../../lib main.c`, the copy has `submissions/al` and `lib`.
//! It has nothing of `submissions/bo`, and no link in it leads out of it.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::copy::{Item, PrivateCopy, at};
use super::named;
use super::paths::{last_part, real, spelt};
use super::planner::{Bounds, Compiled, Planner};

/// One match of a pattern.
pub struct Submission {
    pub matched: PathBuf,
    /// The student's folder or file. It is the match, or holds it.
    pub work: PathBuf,
    /// What the commands name, from the folder in which they run.
    pub named: Vec<PathBuf>,
    /// What becomes of the student's compiled files.
    pub compiled: Compiled,
}

/// The folder in which the program of a match runs.
pub fn folder_of(matched: &Path) -> &Path {
    if matched.is_dir() { matched } else { matched.parent().unwrap_or(matched) }
}

impl Submission {
    /// Where the program runs in this copy.
    pub fn folder_in(&self, copy: &PrivateCopy) -> PathBuf {
        copy.path(&self.place(folder_of(&self.matched)))
    }

    /// Fills an empty copy. The result has a warning for each thing that had to be left out.
    pub fn copy_into(&self, copy: &PrivateCopy, bounds: &Bounds) -> io::Result<Vec<String>> {
        let mut planner = Planner::new(&self.work, &self.matched, bounds);
        planner.add_tree(real(&self.work), self.place(&self.work), self.compiled)?;
        for (place, original) in self.named_originals() {
            planner.add_named(&original, place)?;
        }

        for original in planner.originals() {
            copy.close_like(original)?;
        }
        copy.fill(&planner.plan)?;
        self.finish(copy).map_err(|error| at(&self.matched, &error))?;
        Ok(planner.warnings)
    }

    /// The place of a path in the work, or above it.
    ///
    /// A command is text, so it cannot hold bytes that are not UTF-8. In the way to the work, which
    /// `{cwd}` spells out, the copy has U+FFFD for those.
    fn place(&self, path: &Path) -> PathBuf {
        match path.strip_prefix(&self.work) {
            Ok(within) => as_text(&spelt(&self.work)).iter().chain(within).collect(),
            Err(_) => as_text(&spelt(path)),
        }
    }

    /// For the place of each thing that the commands name, its original. A folder comes before its contents.
    fn named_originals(&self) -> BTreeMap<PathBuf, PathBuf> {
        let folder = folder_of(&self.matched);
        let mut originals = BTreeMap::new();
        for path in &self.named {
            let place = spelt(&self.place(folder).join(path));
            originals.insert(place, named::original(folder, path));
        }
        originals
    }

    /// Makes sure that the matched file is there, and newer than anything that was once built from it.
    fn finish(&self, copy: &PrivateCopy) -> io::Result<()> {
        if self.matched.is_dir() {
            return copy.add(&self.place(&self.matched), &Item::Folder(self.matched.clone()));
        }
        if !self.matched.metadata()?.is_file() {
            return Err(io::Error::other("it is not a plain file"));
        }

        let place = self.place(folder_of(&self.matched)).join(as_text(last_part(&self.matched)));
        let path = copy.path(&place);
        if !path.exists() {
            if path.is_symlink() {
                fs::remove_file(&path)?;
            }
            copy.add(&place, &Item::File(self.matched.clone()))?;
        }
        File::options().write(true).open(path)?.set_modified(SystemTime::now())
    }
}

fn as_text(path: &Path) -> PathBuf {
    PathBuf::from(path.to_string_lossy().into_owned())
}
