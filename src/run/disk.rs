//! Measures what a run writes to disk.

use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::family::Family;
use super::outcome::{Breach, MOST_OUTPUT};

/// Follows the files of one run.
pub struct Disk {
    folder: PathBuf,
    output_file: Option<PathBuf>,
    started: SystemTime,
    had_room: bool,
}

impl Disk {
    /// Call this before the run starts in this folder.
    pub fn before_a_run(folder: &Path, output_file: Option<PathBuf>) -> Disk {
        let started = SystemTime::now();
        Disk { folder: folder.to_owned(), output_file, started, had_room: !is_full() }
    }

    /// Looks at the files that the run has open for writing, wherever they lie.
    pub fn breach_so_far(&mut self, family: Family) -> Option<Breach> {
        if open_for_writing(family).iter().any(|file| file.len() > MOST_OUTPUT) {
            return Some(Breach::FileTooLarge);
        }
        self.breach_by_filling()
    }

    /// Looks at the files in the run's folder, which it may have written between two looks.
    pub fn breach_at_the_end(&self) -> Option<Breach> {
        let mut files = files_in(&self.folder);
        files.extend(self.output_file.iter().flat_map(fs::metadata));
        for file in files {
            let is_new = file.modified().is_ok_and(|time| time > self.started);
            if is_new && file.len() > MOST_OUTPUT {
                return Some(Breach::FileTooLarge);
            }
        }
        self.breach_by_filling()
    }

    fn breach_by_filling(&self) -> Option<Breach> {
        if !self.had_room || !is_full() {
            return None;
        }
        Some(Breach::FilledTheDisk)
    }
}

/// Whether the disk of the temporary folder has next to no room. Only Linux is asked.
fn is_full() -> bool {
    cfg_select! {
        target_os = "linux" => {
            const FEWEST_BLOCKS: nix::libc::fsblkcnt_t = 16;
            let Ok(disk) = nix::sys::statvfs::statvfs(&std::env::temp_dir()) else { return false };
            // A file system with no fixed size says that it has no blocks at all.
            disk.blocks() > 0 && disk.blocks_available() < FEWEST_BLOCKS
        }
        _ => false,
    }
}

/// The files that lie directly in a folder.
fn files_in(folder: &Path) -> Vec<Metadata> {
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    entries.flatten().flat_map(|entry| entry.metadata()).filter(Metadata::is_file).collect()
}

/// Only Linux shows them, as the links in `/proc/ID/fd`.
fn open_for_writing(family: Family) -> Vec<Metadata> {
    let mut files = Vec::new();
    for process in family.members() {
        let Ok(links) = fs::read_dir(format!("/proc/{process}/fd")) else { continue };
        for link in links.flatten() {
            // The link is itself writable only if its file was opened for writing.
            let is_for_writing = link.metadata().is_ok_and(|link| !link.permissions().readonly());
            if is_for_writing
                && let Ok(file) = fs::metadata(link.path())
                && file.is_file()
            {
                files.push(file);
            }
        }
    }
    files
}
