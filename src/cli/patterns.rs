//! Finds what a list's patterns match, and the folders that they range over.

use std::path::{Path, PathBuf};

use glob::Pattern;

use super::files::{self, names};
use super::terminal::eprint;

#[derive(Default)]
pub struct Found {
    /// In the order of their names. Hidden ones are left out, unless the pattern asks for them.
    pub matches: Vec<PathBuf>,
    /// Each folder that a wildcard stood for, after the one that holds it. The flag is set below the
    /// first level of `**`, where a folder may as well be a part of someone's work.
    pub folders: Vec<(PathBuf, bool)>,
}

pub fn is_wild(pattern: &str) -> bool {
    Pattern::escape(pattern) != pattern
}

impl Found {
    /// Adds what this pattern finds from that folder, and gives its matches.
    pub fn add(&mut self, base: &Path, pattern: &str) -> Result<&[PathBuf], String> {
        let (pattern, earlier) = (files::tidy(Path::new(pattern)), self.matches.len());
        let parts = pattern.iter().map(|part| Pattern::new(&part.to_string_lossy()));
        self.walk(base, &parts.collect::<Result<Vec<_>, _>>().map_err(|error| error.msg)?, false);
        Ok(&self.matches[earlier..])
    }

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

/// Whether it is a link that leads nowhere, or to a folder that holds the way to it.
fn is_a_loop(path: &Path) -> bool {
    let real = |path: &Path| Path::new(".").join(path).canonicalize();
    let holds_the_way = |target: PathBuf| {
        path.ancestors().skip(1).flat_map(real).any(|above| above.starts_with(&target))
    };
    path.is_symlink() && real(path).ok().is_none_or(holds_the_way)
}
