//! Finds what the patterns of a list match, and what they imply about the folders on the way.
//!
//! `sections/*/*/main.c` matches `sections/a/al/main.c`. It implies that `sections` is the class's folder,
//! that `sections/a` holds a group of students, and that `sections/a/al` is one student's.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use glob::Pattern;

use super::clutter::{is_from_a_tool, is_hidden};
use super::paths::{last_part, printable, readable_contents, real, tidy};

/// Stands for any number of folders.
const ANY_DEPTH: &str = "**";

/// Whose work a folder holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Student,
    Group,
    /// The folder lies under a leading `**`, or two patterns disagree.
    Unknown,
}

/// What all the patterns of a list imply.
#[derive(Default)]
pub struct Search {
    /// For each pattern, the folder before its first wildcard.
    pub class_folders: BTreeSet<PathBuf>,
    pub owners: HashMap<PathBuf, Owner>,
    /// A set, because several patterns may meet the same link.
    pub warnings: BTreeSet<String>,
}

pub fn is_wild(pattern: &str) -> bool {
    Pattern::escape(pattern) != pattern
}

impl Search {
    /// What the pattern matches from this folder, in the order of the names.
    pub fn find(&mut self, folder: &Path, pattern: &str) -> Result<Vec<PathBuf>, String> {
        let mut start = folder.to_owned();
        let mut parts = Vec::new();
        for part in &tidy(Path::new(pattern)) {
            let text = part.to_string_lossy();
            if parts.is_empty() && !is_wild(&text) {
                start.push(part);
            } else {
                parts.push(Pattern::new(&text).map_err(|error| error.msg)?);
            }
        }

        if !parts.is_empty() {
            self.record(&start, Owner::Group);
            self.class_folders.insert(start.clone());
        }
        let starts_at_any_depth = parts.first().is_some_and(|part| part.as_str() == ANY_DEPTH);
        let mut walk = Walk { search: self, starts_at_any_depth, matches: Vec::new() };
        walk.follow(&start, &parts);
        Ok(walk.matches)
    }

    fn record(&mut self, folder: &Path, owner: Owner) {
        let recorded = self.owners.entry(folder.to_owned()).or_insert(owner);
        if *recorded != owner {
            *recorded = Owner::Unknown;
        }
    }
}

/// The search for one pattern.
struct Walk<'a> {
    search: &'a mut Search,
    starts_at_any_depth: bool,
    matches: Vec<PathBuf>,
}

impl Walk<'_> {
    /// Goes on from a path that has matched all but these parts of the pattern.
    fn follow(&mut self, path: &Path, parts: &[Pattern]) {
        let Some((part, rest)) = parts.split_first() else {
            if path.symlink_metadata().is_ok() {
                self.matches.push(path.to_owned());
            }
            return;
        };

        if part.as_str() == ANY_DEPTH {
            self.follow_any_depth(path, parts);
        } else if is_wild(part.as_str()) {
            self.follow_wildcard(path, part, rest);
        } else {
            let next = path.join(part.as_str());
            if has_a_wildcard_for_folders(rest) {
                self.search.record(&next, Owner::Group);
            }
            self.follow(&next, rest);
        }
    }

    /// The first of the parts is `**`.
    fn follow_any_depth(&mut self, folder: &Path, parts: &[Pattern]) {
        let rest = &parts[1..];
        let is_the_whole_class = rest.is_empty() && self.search.class_folders.contains(folder);
        if !is_the_whole_class {
            self.follow(folder, rest);
        }
        for path in candidates(folder, &parts[0]) {
            if !may_be_a_folder(&path) {
                continue;
            }
            if self.starts_at_any_depth {
                self.search.record(&path, Owner::Unknown);
            }
            self.enter(&path, parts);
        }
    }

    fn follow_wildcard(&mut self, folder: &Path, part: &Pattern, rest: &[Pattern]) {
        let owner = if has_a_wildcard_for_folders(rest) { Owner::Group } else { Owner::Student };
        for path in candidates(folder, part) {
            if rest.is_empty() && !path.is_dir() {
                self.matches.push(path);
            } else if may_be_a_folder(&path) {
                self.search.record(&path, owner);
                self.enter(&path, rest);
            }
        }
    }

    fn enter(&mut self, folder: &Path, parts: &[Pattern]) {
        if is_a_bad_link(folder) {
            let why = "is a link that leads nowhere, or into a loop, and is not followed";
            self.search.warnings.insert(format!("{} {why}", printable(folder)));
        } else {
            self.follow(folder, parts);
        }
    }
}

/// What a wildcard stands for in this folder. It stands for a hidden name only if it starts with a dot.
fn candidates(folder: &Path, wildcard: &Pattern) -> Vec<PathBuf> {
    let wants_hidden = wildcard.as_str().starts_with('.');
    let mut paths = readable_contents(folder);
    paths.retain(|path| wildcard.matches(&last_part(path).to_string_lossy()));
    paths.retain(|path| wants_hidden || !is_hidden(path));
    paths.retain(|path| !is_from_a_tool(path));
    paths
}

/// True for `*/main.c`, but not for `**/main.c` or `*.c`.
fn has_a_wildcard_for_folders(parts: &[Pattern]) -> bool {
    let Some((_, folders)) = parts.split_last() else {
        return false;
    };
    folders.iter().any(|part| is_wild(part.as_str()) && part.as_str() != ANY_DEPTH)
}

/// A link that leads nowhere may have been meant for a student's folder.
fn may_be_a_folder(path: &Path) -> bool {
    path.is_dir() || !path.exists()
}

/// Whether it is a link that leads nowhere, or to a folder that holds the way to it.
fn is_a_bad_link(path: &Path) -> bool {
    if !path.is_symlink() {
        return false;
    }
    let target = real(path);
    !path.exists() || path.ancestors().skip(1).any(|above| real(above).starts_with(&target))
}
