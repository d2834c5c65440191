//! Finds what a list's pattern matches and the folders that it ranges over, and says which files belong
//! to one submission.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glob::Pattern;

use super::files;
use super::terminal::eprint;

/// One match of a pattern.
#[derive(Clone, Default)]
pub struct Submission {
    /// The file or the folder that matched.
    pub matched: PathBuf,
    /// The folder that is copied: the student's own, or else the one that has the match.
    pub home: PathBuf,
    /// The way from there to the folder in which the program runs.
    pub subfolder: PathBuf,
    /// What is no part of it, although it may lie in that folder: other students' work, and reports.
    pub others: Arc<HashSet<PathBuf>>,
    pub has_build: bool,
}

impl Submission {
    /// Whether its copy needs this path within its home.
    pub fn needs(&self, within: &Path) -> bool {
        let path = self.home.join(within);
        let is_stale = || self.has_build && is_compiled(&path);
        self.matched.starts_with(&path) || !(self.others.contains(&path) || is_stale())
    }
}

/// Whether a compiler made this file. A build that fails to replace it must not pass on it.
fn is_compiled(path: &Path) -> bool {
    let is_beside = |source| path.with_extension(source).is_file();
    let mut start = [0; 4];
    let mut is_binary =
        || File::open(path).and_then(|mut it| it.read(&mut start)).is_ok() && start == *b"\x7fELF";
    path.is_file()
        && match path.extension() {
            Some(it) => {
                ["class", "o", "exe"].iter().any(|other| it == *other) || path.ends_with("a.out")
            }
            None => ["c", "cc", "cpp", "rs", "go"].into_iter().any(is_beside) || is_binary(),
        }
}

#[derive(Default)]
pub struct Found {
    /// In the order of their names. Hidden ones are left out, unless the pattern asks for them.
    pub matches: Vec<PathBuf>,
    /// Each folder that a wildcard stood for, after the one that holds it. The flag is set below the
    /// first level of `**`, where a folder may as well be a part of someone's work.
    pub folders: Vec<(PathBuf, bool)>,
}

pub fn find(base: &Path, pattern: &str) -> Result<Found, String> {
    let pattern = files::tidy(Path::new(pattern));
    let parts = pattern.iter().map(|part| Pattern::new(&part.to_string_lossy()));
    let parts: Vec<Pattern> = parts.collect::<Result<_, _>>().map_err(|error| error.msg)?;
    let mut found = Found::default();
    found.walk(base, &parts, false);
    Ok(found)
}

pub fn is_wild(pattern: &str) -> bool {
    Pattern::escape(pattern) != pattern
}

impl Found {
    fn walk(&mut self, from: &Path, parts: &[Pattern], is_deep: bool) {
        let Some((part, rest)) = parts.split_first() else {
            return self.matches.extend(from.symlink_metadata().is_ok().then(|| from.to_owned()));
        };
        if !is_wild(part.as_str()) {
            return self.walk(&from.join(part.as_str()), rest, is_deep);
        }
        let is_recursive = part.as_str() == "**";
        if is_recursive && (is_deep || !rest.is_empty()) {
            self.walk(from, rest, is_deep);
        }
        for name in names(from, part.as_str().starts_with('.')) {
            let path = from.join(&name);
            // A link that leads nowhere may have been meant for a student's folder.
            let is_a_folder = path.is_dir() || !path.exists();
            let goes_on = is_recursive || !rest.is_empty();
            if !part.matches(&name.to_string_lossy()) || (goes_on && !is_a_folder) {
                continue;
            }
            self.folders.extend(goes_on.then(|| (path.clone(), is_recursive && is_deep)));
            if goes_on && is_a_loop(&path) {
                let why = "is a link that leads nowhere, or into a loop, and is not followed";
                eprint(&format!("warning: {} {why}\n", files::name(&path)));
            } else {
                self.walk(&path, if is_recursive { parts } else { rest }, true);
            }
        }
    }
}

/// The names in a folder, in order. One that cannot be read has none.
pub fn names(folder: &Path, with_hidden: bool) -> Vec<PathBuf> {
    let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
    let mut names = Vec::from_iter(entries.map(|entry| PathBuf::from(entry.file_name())));
    names.retain(|name| with_hidden || !name.to_string_lossy().starts_with('.'));
    names.sort();
    names
}

/// Whether it is a link that leads nowhere, or to a folder that holds the way to it.
fn is_a_loop(path: &Path) -> bool {
    let real = |path: &Path| Path::new(".").join(path).canonicalize();
    let holds_the_way = |target: PathBuf| {
        path.ancestors().skip(1).flat_map(real).any(|above| above.starts_with(&target))
    };
    path.is_symlink() && real(path).ok().is_none_or(holds_the_way)
}
