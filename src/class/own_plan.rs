//! Chooses what goes into the copy of a user's own folder.
//!
//! That folder may be a home folder, or hold a `target` of several GiB. So nothing is refused: what is too
//! large to copy, or cannot be read, is a link to the original. So is what lies around it, such as `../lib`.

use std::collections::{BTreeSet, VecDeque};
use std::fs::File;
use std::path::{Path, PathBuf};

use super::clutter::{is_from_a_tool, is_hidden};
use super::copy::{Item, Plan};
use super::paths::{link_target, readable_contents};
use crate::run::Temporary;

/// Subfolders are copied, the nearest first, until they hold this many things.
const MOST_ENTRIES: usize = 3000;
/// Files are copied, the smallest first, until they have this many bytes.
const MOST_BYTES: u64 = 32 << 20;
/// A file that the command names is copied besides, up to this size. It may be the program itself.
const MOST_BYTES_IF_NAMED: u64 = 512 << 20;

/// The plan for a copy of these folders. What the command names comes first when room is given out.
/// All paths are real ones.
pub fn plan(folders: &[PathBuf], named: &[PathBuf]) -> Plan {
    let copied = folders_to_copy(folders, named);
    let shown: BTreeSet<&Path> = copied.iter().flat_map(|folder| folder.ancestors()).collect();

    // At first, each folder shows all that it holds as links.
    let mut plan = Plan::new();
    let mut near = Vec::new();
    for &folder in &shown {
        plan.insert(folder.to_owned(), Item::Folder(folder.to_owned()));
        for path in readable_contents(folder) {
            plan.insert(path.clone(), Item::LinkBack(path.clone()));
            if copied.contains(folder) {
                near.push(path);
            }
        }
    }

    for file in files_to_copy(&near, named) {
        plan.insert(file.clone(), Item::File(file));
    }
    for path in near {
        if let Ok(target) = link_target(&path)
            && target.parent().is_some_and(|folder| shown.contains(folder))
        {
            plan.insert(path, Item::Link(target));
        }
    }
    plan
}

/// The required folders, those that hold a named file, and as many others near them as there is room for.
fn folders_to_copy(required: &[PathBuf], named: &[PathBuf]) -> BTreeSet<PathBuf> {
    let mut folders: BTreeSet<PathBuf> = required.iter().cloned().collect();
    let mut waiting = Waiting::default();
    for path in named {
        if path.is_dir() {
            waiting.first.push_back(path.clone());
        } else {
            folders.extend(path.parent().map(Path::to_owned));
        }
    }
    for folder in &folders {
        waiting.add_subfolders(folder);
    }

    let mut room = MOST_ENTRIES;
    while let Some(folder) = waiting.pop() {
        if !folders.contains(&folder)
            && let Some(count) = count_up_to(room, &folder)
        {
            room -= count;
            waiting.add_subfolders(&folder);
            folders.insert(folder);
        }
    }
    folders
}

/// The folders that wait for room, the nearest first.
#[derive(Default)]
struct Waiting {
    first: VecDeque<PathBuf>,
    /// `.git` and `node_modules` must not take up the room that the program's own modules need.
    last: VecDeque<PathBuf>,
}

impl Waiting {
    fn add_subfolders(&mut self, folder: &Path) {
        for path in readable_contents(folder) {
            let is_a_folder = path.symlink_metadata().is_ok_and(|metadata| metadata.is_dir());
            if !is_a_folder || Temporary::is_one(&path) {
                continue;
            }
            if is_hidden(&path) || is_from_a_tool(&path) {
                self.last.push_back(path);
            } else {
                self.first.push_back(path);
            }
        }
    }

    fn pop(&mut self) -> Option<PathBuf> {
        self.first.pop_front().or_else(|| self.last.pop_front())
    }
}

/// How many things a folder holds, unless they are more than this. A million are not read to their end.
fn count_up_to(most: usize, folder: &Path) -> Option<usize> {
    let count = folder.read_dir().ok()?.take(most + 1).count();
    (count <= most).then_some(count)
}

fn files_to_copy(paths: &[PathBuf], named: &[PathBuf]) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in paths {
        if let Ok(metadata) = path.symlink_metadata()
            && metadata.is_file()
        {
            files.push((metadata.len(), path));
        }
    }
    files.sort();

    let mut chosen = Vec::new();
    let mut total = 0_u64;
    for (length, file) in files {
        total = total.saturating_add(length);
        let is_named = named.contains(file) && length <= MOST_BYTES_IF_NAMED;
        if (total <= MOST_BYTES || is_named) && File::open(file).is_ok() {
            chosen.push(file.clone());
        }
    }
    chosen
}
