//! Measures what a run writes to disk.
//!
//! What counts is how much room a file has gained since the run began. Its length would blame a program for
//! an old log that it appends a line to, or for a sparse file, which is long and takes no room.

use std::collections::HashMap;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::error::Error;
use super::family::Family;
use super::outcome::{Breach, MOST_OUTPUT};

/// With fewer bytes free in the temporary folder, no run starts. A right program might not fit.
const ROOM_TO_START: u64 = 512 << 10;
/// With fewer bytes free, it is full. Some file systems never quite reach zero.
const ROOM_WHEN_FULL: u64 = 64 << 10;
/// The times of files come from a clock that may be so far behind.
const CLOCK_TICK: Duration = Duration::from_millis(10);

/// Follows the files of one run.
pub struct Disk {
    folder: PathBuf,
    output_file: Option<PathBuf>,
    started: SystemTime,
    /// The room that each file took before the run, or when it was first seen.
    room_before: HashMap<FileId, u64>,
}

impl Disk {
    /// Call this just before a run starts in this folder.
    pub fn before_a_run(folder: &Path, output_file: Option<PathBuf>) -> Result<Disk, Error> {
        if has_less_room_than(ROOM_TO_START) {
            let message =
                "the disk of the temporary folder is full; make room, or set TMPDIR to another";
            return Err(Error::Ours(message.to_owned()));
        }
        let room_before = files_in(folder).into_iter().map(|file| (file.id, file.room)).collect();
        let started = SystemTime::now() - CLOCK_TICK;
        Ok(Disk { folder: folder.to_owned(), output_file, started, room_before })
    }

    /// Looks at the files that the run has open for writing, wherever they lie.
    pub fn breach_so_far(&mut self, family: Family) -> Option<Breach> {
        for file in open_for_writing(family) {
            // Of an older file outside the folder, all that is known is its size at the first look.
            let is_new = file.created.is_some_and(|time| time >= self.started);
            let at_first = if is_new { 0 } else { file.room };
            let before = *self.room_before.entry(file.id).or_insert(at_first);
            if file.room > before + MOST_OUTPUT {
                return Some(Breach::FileTooLarge);
            }
        }
        breach_by_filling()
    }

    /// Looks at the files directly in the run's folder, which it may have written and closed between two
    /// looks. Nothing shows who wrote them, so it is taken to be the run.
    pub fn breach_at_the_end(&self) -> Option<Breach> {
        for file in files_in(&self.folder) {
            let was_moved_here = file.created.is_some_and(|time| time < self.started);
            let at_first = if was_moved_here { file.room } else { 0 };
            let before = self.room_before.get(&file.id).unwrap_or(&at_first);
            if file.room > before + MOST_OUTPUT {
                return Some(Breach::FileTooLarge);
            }
        }
        // The answer is read whole, so there its length does count.
        if let Some(path) = &self.output_file
            && fs::metadata(path).is_ok_and(|file| file.len() > MOST_OUTPUT)
        {
            return Some(Breach::FileTooLarge);
        }
        breach_by_filling()
    }
}

fn breach_by_filling() -> Option<Breach> {
    has_less_room_than(ROOM_WHEN_FULL).then_some(Breach::FilledTheDisk)
}

/// Whether the disk of the temporary folder has fewer bytes free. Only Linux is asked.
fn has_less_room_than(bytes: u64) -> bool {
    cfg_select! {
        target_os = "linux" => {
            let Ok(disk) = nix::sys::statvfs::statvfs(&std::env::temp_dir()) else { return false };
            let free = u128::from(disk.blocks_available()) * u128::from(disk.fragment_size());
            // A file system of no fixed size says that it has no blocks at all.
            disk.blocks() > 0 && free < u128::from(bytes)
        }
        _ => {
            let _ = bytes;
            false
        }
    }
}

/// The files that lie directly in a folder.
fn files_in(folder: &Path) -> Vec<File> {
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    let mut files = Vec::new();
    for entry in entries.flatten() {
        if let Ok(metadata) = entry.metadata()
            && metadata.is_file()
        {
            files.push(File::new(&entry.path(), &metadata));
        }
    }
    files
}

/// Only Linux shows them, as the links in `/proc/ID/fd`.
fn open_for_writing(family: Family) -> Vec<File> {
    let mut files = Vec::new();
    for process in family.members() {
        let Ok(links) = fs::read_dir(format!("/proc/{process}/fd")) else { continue };
        files.extend(links.flatten().filter_map(|link| written_through(&link.path())));
    }
    files
}

/// The file on disk that such a link leads to, if it is open for writing.
fn written_through(link: &Path) -> Option<File> {
    // The link is itself writable only if its file was opened for writing.
    if fs::symlink_metadata(link).ok()?.permissions().readonly() {
        return None;
    }
    // A memfd looks like a file, but is memory. .NET keeps its code in one, and Java may keep its heap.
    let target = fs::read_link(link).ok()?;
    if target.to_string_lossy().starts_with("/memfd:") {
        return None;
    }
    let metadata = fs::metadata(link).ok()?;
    metadata.is_file().then(|| File::new(&target, &metadata))
}

/// A file at one moment.
struct File {
    id: FileId,
    /// The bytes that it takes on disk.
    room: u64,
    created: Option<SystemTime>,
}

cfg_select! {
    unix => {
        use std::os::unix::fs::MetadataExt;

        /// Its device and its inode, which stay when it is renamed, as an old log is.
        type FileId = (u64, u64);

        impl File {
            fn new(_path: &Path, metadata: &Metadata) -> File {
                const BLOCK: u64 = 512;
                // A file system may set blocks aside beyond the end, which the program did not write.
                let room = (metadata.blocks() * BLOCK).min(metadata.len());
                File { id: (metadata.dev(), metadata.ino()), room, created: metadata.created().ok() }
            }
        }
    }
    _ => {
        type FileId = PathBuf;

        impl File {
            fn new(path: &Path, metadata: &Metadata) -> File {
                File { id: path.to_owned(), room: metadata.len(), created: metadata.created().ok() }
            }
        }
    }
}
