//! A copy of the user's own folder, for a program that has an input or an output file and is no submission.
//!
//! Take `--output-file report.txt -- node main.js`. The copy has `main.js`, but not the user's `report.txt`.
//! So the script writes the copy's `report.txt`, even if it looks for that file beside its own real path.
//! If the command says `{cwd}/main.js`, that is changed to name the copy's script.

use std::ffi::OsString;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::copy::{Item, Plan, PrivateCopy};
use super::mentions::mentions;
use super::own_plan;
use super::paths::{contents, last_part, real, real_but_last};
use super::settings::Settings;

/// The user's folder, and the names in it that the program's runs take over.
pub struct OwnFolder<'a> {
    /// Its real path.
    pub path: &'a Path,
    pub settings: &'a Settings,
}

/// A copy that serves one run after another.
pub struct OwnCopy {
    copy: PrivateCopy,
    /// The part of the plan that lies in the user's folder.
    plan: Plan,
    original: PathBuf,
    /// The command to run in it.
    pub words: Vec<OsString>,
}

impl OwnFolder<'_> {
    /// Fills an empty copy for this command.
    pub fn copy_into(&self, copy: PrivateCopy, words: &[String]) -> io::Result<OwnCopy> {
        if !self.path.is_dir() {
            return Err(ErrorKind::NotFound.into());
        }
        let mut plan = own_plan::plan(&self.required_folders(), &self.named_by(words));
        self.leave_out_the_users_files(&mut plan);
        copy.close_like(self.path)?;
        copy.fill(&plan)?;

        plan.retain(|place, _| place.starts_with(self.path));
        let words = words.iter().map(|word| self.redirected(word, &copy)).collect();
        Ok(OwnCopy { copy, plan, original: self.path.to_owned(), words })
    }

    /// The folder, and each one on the way to the input or the output file. If the copy had a link for one
    /// of these, a run would replace the user's file.
    fn required_folders(&self) -> Vec<PathBuf> {
        let mut folders = vec![self.path.to_owned()];
        for name in self.settings.files() {
            let way = Path::new(name).ancestors().skip(1);
            folders.extend(way.map(|folder| real(&self.path.join(folder))));
        }
        folders.retain(|folder| folder.is_dir());
        folders
    }

    /// The real paths of what the command names, where a link to it would not be safe.
    fn named_by(&self, words: &[String]) -> Vec<PathBuf> {
        let mut named = Vec::new();
        for word in words {
            for range in mentions(word, |text| self.resolve(text).exists()) {
                let path = real(&self.resolve(&word[range]));
                if path.exists() && self.is_near_the_users_file(&path) {
                    named.push(path);
                }
            }
        }
        named
    }

    /// The user's files of the two names are not in the copy. No link leads to such a file elsewhere.
    fn leave_out_the_users_files(&self, plan: &mut Plan) {
        for name in self.settings.files() {
            let file = real_but_last(&self.path.join(name));
            plan.retain(|place, _| !place.starts_with(&file));
            plan.retain(|place, item| {
                let leads_back = matches!(item, Item::LinkBack(_));
                !(leads_back && place.ends_with(last_part(&file)) && place.is_file())
            });
        }
    }

    /// Whether a script at this path might write to an output file of the user's, beside it or above it.
    fn is_near_the_users_file(&self, path: &Path) -> bool {
        if path.starts_with(self.path) {
            return true;
        }
        let Some(name) = &self.settings.output_file else {
            return false;
        };
        path.ancestors().any(|folder| folder.join(name).is_file())
    }

    /// What a piece of a command names.
    fn resolve(&self, text: &str) -> PathBuf {
        self.path.join(text.replace("{cwd}", "."))
    }

    /// The word, with the copy's path for each absolute one through which the user's file could be lost.
    fn redirected(&self, word: &str, copy: &PrivateCopy) -> OsString {
        let mut redirected = OsString::new();
        let mut done = 0;
        for range in mentions(word, |text| self.resolve(text).exists()) {
            if let Some(place) = self.place_for(&word[range.clone()], &word[..range.start]) {
                redirected.push(&word[done..range.start]);
                redirected.push(copy.path(&place));
                // A `/` at the end stays.
                done = word[..range.end].trim_end_matches('/').len().max(range.start);
            }
        }
        redirected.push(&word[done..]);
        redirected
    }

    /// The place in the copy that this piece of a word is to name, if it is not to name the original.
    fn place_for(&self, text: &str, before: &str) -> Option<PathBuf> {
        let output_file = self.settings.output_file.as_ref()?;
        if !text.starts_with("{cwd}") && Path::new(text).is_relative() {
            return None;
        }
        let path = real_but_last(&self.resolve(text));
        if path == real_but_last(&self.path.join(output_file)) {
            return Some(path);
        }

        // In `>> {cwd}/log`, the user asks for a file that outlasts the copy.
        let is_written = before.trim_end_matches([' ', '"', '\'']).ends_with('>');
        if is_written || !path.exists() {
            return None;
        }
        [path.clone(), real(&path)].into_iter().find(|path| self.is_near_the_users_file(path))
    }
}

impl OwnCopy {
    /// Where the program runs.
    pub fn folder(&self) -> PathBuf {
        self.copy.path(&self.original)
    }

    /// Undoes what a run has added to its folder, or changed there. Subfolders stay as the run left them.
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
