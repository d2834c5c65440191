//! Copies the user's own folder, for a program that has an input or an output file and is no submission.
//!
//! Take `--output-file report.txt -- node main.js`. The copy has `main.js`, but not the user's `report.txt`.
//! So the script writes the copy's `report.txt`, even if it looks for that file beside its own real path.
//! If the command says `{cwd}/main.js`, that is changed to name the copy's script.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use super::copy::{Item, Plan, PrivateCopy};
use super::mentions::mentions;
use super::own_copy::OwnCopy;
use super::own_plan;
use super::paths::{last_part, real, real_but_last};
use super::settings::Settings;

/// The user's folder, and the names in it that the program's runs take over.
pub struct OwnFolder<'a> {
    /// Its real path.
    pub path: &'a Path,
    pub settings: &'a Settings,
}

impl OwnFolder<'_> {
    /// Fills an empty copy for this command.
    pub fn copy_into(&self, copy: PrivateCopy, words: &[String]) -> io::Result<OwnCopy> {
        if !self.path.is_dir() {
            return Err(io::Error::other("it does not exist"));
        }
        let mut plan =
            own_plan::plan(&self.required_folders(), &self.named_and_to_be_copied(words));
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

    /// The real paths of what the command names, if it [must be a copy](Self::must_be_a_copy).
    fn named_and_to_be_copied(&self, words: &[String]) -> Vec<PathBuf> {
        let mut named = Vec::new();
        for word in words {
            for range in mentions(word, |text| self.resolve(text).exists()) {
                let path = real(&self.resolve(&word[range]));
                if path.exists() && self.must_be_a_copy(&path) {
                    named.push(path);
                }
            }
        }
        named
    }

    /// Leaves out the user's own input and output files. Any other file of such a name, as `../report.txt`
    /// is, may be in the copy, but not as a link through which a run could replace it.
    fn leave_out_the_users_files(&self, plan: &mut Plan) {
        for name in self.settings.files() {
            let file = real_but_last(&self.path.join(name));
            plan.retain(|place, _| !place.starts_with(&file));
            plan.retain(|_, item| !leads_back_to_a_file(last_part(&file), item));
        }
    }

    /// True for all in the user's folder, and for a script elsewhere that has a file of the output's name
    /// beside it or above it. Through a link, such a script might replace that file.
    fn must_be_a_copy(&self, path: &Path) -> bool {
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
        if !text.starts_with("{cwd}") && Path::new(text).is_relative() {
            return None;
        }
        let path = real_but_last(&self.resolve(text));
        if self.settings.files().any(|name| path == real_but_last(&self.path.join(name))) {
            return Some(path);
        }

        // In `>> {cwd}/log`, the user asks for a file that outlasts the copy.
        let is_written = before.trim_end_matches([' ', '"', '\'']).ends_with('>');
        if is_written || !path.exists() || self.settings.output_file.is_none() {
            return None;
        }
        if self.must_be_a_copy(&path) {
            return Some(path);
        }
        // `/home/al/bin/grades` may be a link to a script in the folder.
        Some(real(&path)).filter(|target| self.must_be_a_copy(target))
    }
}

fn leads_back_to_a_file(name: &Path, item: &Item) -> bool {
    matches!(item, Item::LinkBack(original) if original.ends_with(name) && original.is_file())
}
