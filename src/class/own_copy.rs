//! A finished copy of a user's own folder. It is reset after each run, which costs less than making a new one.

use std::ffi::OsString;
use std::path::PathBuf;
use std::{fs, io};

use super::copy::{Item, Plan, PrivateCopy};
use super::paths::{contents, last_part};

pub struct OwnCopy {
    pub(super) copy: PrivateCopy,
    /// The part of the plan that lies in the user's folder.
    pub(super) plan: Plan,
    /// The real path of that folder.
    pub(super) original: PathBuf,
    /// The command to run in it.
    pub words: Vec<OsString>,
}

impl OwnCopy {
    /// Where the program runs.
    pub fn folder(&self) -> PathBuf {
        self.copy.path(&self.original)
    }

    /// Undoes what a run has added to its folder, or changed there. Changes inside a copied
    /// subfolder are not undone.
    pub fn reset(&self) -> io::Result<()> {
        for path in contents(&self.folder())? {
            let planned = self.plan.get(&self.original.join(last_part(&path)));
            let metadata = path.symlink_metadata()?;
            if planned.is_some_and(|item| is_unchanged(item, &metadata)) {
                continue;
            }
            if metadata.is_dir() {
                fs::remove_dir_all(path)?;
            } else {
                fs::remove_file(path)?;
            }
        }
        self.restore_what_is_gone()
    }

    fn restore_what_is_gone(&self) -> io::Result<()> {
        let mut is_gone = false;
        for (place, item) in &self.plan {
            // What a subfolder holds comes right after it in the plan, and is restored with it.
            if place.parent() == Some(&self.original) {
                is_gone = self.copy.path(place).symlink_metadata().is_err();
            }
            if is_gone {
                self.copy.add(place, item)?;
            }
        }
        Ok(())
    }
}

fn is_unchanged(item: &Item, copy: &fs::Metadata) -> bool {
    match item {
        Item::Folder(_) => copy.is_dir(),
        Item::Link(_) | Item::LinkBack(_) => copy.is_symlink(),
        Item::File(original) => original.metadata().is_ok_and(|original| {
            original.len() == copy.len() && original.modified().ok() == copy.modified().ok()
        }),
    }
}
