//! A private copy of some files, in a temporary folder.
//!
//! A copy mirrors absolute paths: `/course/submissions/al` becomes `TEMPORARY/copy/course/submissions/al`.
//! So `../../lib` leads from the copy of a student's folder to the copy of `/course/lib`.
//!
//! A copy is planned before it is made, so one that would be too large costs no room on the disk.

use std::collections::BTreeMap;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read};
#[cfg(unix)]
use std::os::unix::fs::{PermissionsExt, symlink};
#[cfg(windows)]
use std::os::windows::fs::symlink_dir as symlink;
use std::path::{Component, Path, PathBuf};

use super::paths::printable;
use crate::run::{self, Temporary};

/// After this many bytes of a file, we look whether the user has pressed Ctrl-C.
const BYTES_BETWEEN_LOOKS: u64 = 16 << 20;

const OWNER_MAY_READ_AND_WRITE: u32 = 0o600;
const OWNER_MAY_DO_ALL: u32 = 0o700;
const SOMEONE_MAY_EXECUTE: u32 = 0o111;
const GROUP_AND_OTHERS_MAY_WRITE: u32 = 0o022;
const OTHERS_MAY_ENTER: u32 = 0o001;

/// What a copy has at one place. A *place* is the absolute path that is mirrored.
pub enum Item {
    /// An empty folder, which others may read if they may read this original.
    Folder(PathBuf),
    /// A copy of this original.
    File(PathBuf),
    /// A link to this other place in the copy.
    Link(PathBuf),
    /// A link that leads back to this original.
    LinkBack(PathBuf),
}

/// The item for each place. The folders on the way to an item need not be listed.
pub type Plan = BTreeMap<PathBuf, Item>;

/// It is removed when it is dropped.
pub struct PrivateCopy {
    temporary: Temporary,
}

impl PrivateCopy {
    pub fn empty() -> Result<PrivateCopy, run::Error> {
        let copy = PrivateCopy { temporary: Temporary::new()? };
        let made = fs::create_dir(copy.folder_for_scratch_files());
        made.map_err(run::Error::cannot("make a temporary folder"))?;
        Ok(copy)
    }

    /// A folder beside the copy, to serve as a program's `TMPDIR`.
    pub fn folder_for_scratch_files(&self) -> PathBuf {
        self.temporary.path().join("tmp")
    }

    /// Where the copy has this place.
    pub fn path(&self, place: &Path) -> PathBuf {
        let mut path = self.temporary.path().join("copy");
        path.extend(place.components().filter(|part| matches!(part, Component::Normal(_))));
        path
    }

    /// Closes the copy to other users, if they cannot reach this original.
    pub fn close_like(&self, original: &Path) -> io::Result<()> {
        for folder in original.ancestors().filter(|path| path.is_dir()) {
            if mode(&folder.metadata()?) & OTHERS_MAY_ENTER == 0 {
                return set_mode(self.temporary.path(), OWNER_MAY_DO_ALL);
            }
        }
        Ok(())
    }

    pub fn fill(&self, plan: &Plan) -> io::Result<()> {
        for (place, item) in plan {
            match self.add(place, item) {
                // An editor or a browser may have removed the original since it was planned.
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                added => added.map_err(|error| at(place, &error))?,
            }
        }
        Ok(())
    }

    pub fn add(&self, place: &Path, item: &Item) -> io::Result<()> {
        let _filling = Temporary::hold_off_removal();
        give_up_if_interrupted()?;
        let path = self.path(place);
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        match item {
            Item::Folder(original) => copy_folder(original, &path),
            Item::File(original) => copy_file(original, &path),
            Item::Link(target) => symlink(way_from(&path, &self.path(target)), path),
            Item::LinkBack(original) => symlink(original, path),
        }
    }
}

/// The same error, with the path that it concerns.
pub fn at(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: {error}", printable(path)))
}

pub fn give_up_if_interrupted() -> io::Result<()> {
    if run::is_interrupted() {
        return Err(ErrorKind::Interrupted.into());
    }
    Ok(())
}

/// The text of a relative link: from `/a/bin/tsc` to `/a/lib/tsc` it is `../lib/tsc`.
fn way_from(link: &Path, target: &Path) -> PathBuf {
    let mut way = PathBuf::new();
    for folder in link.ancestors().skip(1) {
        if let Ok(rest) = target.strip_prefix(folder) {
            way.extend(rest);
            break;
        }
        way.push("..");
    }
    if way.as_os_str().is_empty() { PathBuf::from(".") } else { way }
}

/// Makes the folder, but not what it holds. We may write to it, and nobody else may.
fn copy_folder(original: &Path, path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)?;
    let for_others = mode(&original.metadata()?) & !GROUP_AND_OTHERS_MAY_WRITE;
    set_mode(path, for_others | OWNER_MAY_DO_ALL)
}

/// The copy may be written to. It has the time of the original, which `make` goes by.
fn copy_file(original: &Path, path: &Path) -> io::Result<()> {
    let source = File::open(original)?;
    let metadata = source.metadata()?;
    let mut copy = File::create_new(path)?;
    set_mode(path, mode(&metadata) | OWNER_MAY_READ_AND_WRITE)?;

    // A file that is still growing is copied as far as it went.
    let mut source = source.take(metadata.len());
    while io::copy(&mut source.by_ref().take(BYTES_BETWEEN_LOOKS), &mut copy)? > 0 {
        give_up_if_interrupted()?;
    }
    copy.set_modified(metadata.modified()?)?;

    if mode(&metadata) & SOMEONE_MAY_EXECUTE != 0 {
        close_in_every_process(copy, path)?;
    }
    Ok(())
}

/// A file cannot be executed while it is open for writing. A process that another thread is just starting
/// has our open files for a moment, and their locks too. So a second lock waits until that moment is over.
fn close_in_every_process(file: File, path: &Path) -> io::Result<()> {
    // Some file systems have no locks.
    if file.lock().is_err() {
        return Ok(());
    }
    drop(file);
    File::open(path)?.lock_shared()
}

/// The permissions of Unix. Elsewhere, everything counts as open to all.
fn mode(metadata: &Metadata) -> u32 {
    const ALL_MAY_DO_ALL: u32 = 0o777;
    cfg_select! {
        unix => metadata.permissions().mode() & ALL_MAY_DO_ALL,
        _ => ALL_MAY_DO_ALL,
    }
}

fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    cfg_select! {
        unix => fs::set_permissions(path, fs::Permissions::from_mode(mode)),
        _ => Ok(()),
    }
}
