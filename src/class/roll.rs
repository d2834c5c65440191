//! Takes the roll: goes through the class's folder, and says whose each thing in it is.
//!
//! Say that `submissions/*/src/main.c` has found one program, in `submissions/al`. Then all of that folder
//! is one student's *work*. The folder `submissions/bo` is a student's too, whose program is missing. The
//! file `submissions/cy.zip` gets a warning. `submissions/__MACOSX` is nobody's.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use super::clutter::{is_from_a_tool, is_hidden};
use super::paths::{printable, readable_contents, real, spelt};
use super::pattern::{Owner, Search};
use super::saved;
use crate::base::text::listed;

/// A warning on programs that share a folder names at most this many of them.
const MOST_NAMES: usize = 8;

/// Whose each thing in the class's folder is.
#[derive(Default)]
pub struct Roll {
    /// The folder or the file of each student who has a program.
    pub works: HashSet<PathBuf>,
    /// The folder of each student who has none.
    pub missing: Vec<PathBuf>,
    /// The class's folder, and those in it that hold several students.
    pub groups: Vec<PathBuf>,
    /// What is neither a student's folder, nor matched by a pattern, nor named by a command.
    unmatched: Vec<PathBuf>,
    pub warnings: Vec<String>,
}

/// What is known before the roll is taken.
pub struct Facts<'a> {
    pub search: &'a Search,
    pub programs: Programs,
    /// What the commands name, and the folders on the way there, as they are spelt.
    pub named: HashSet<PathBuf>,
    /// The real paths of the list and the reports.
    pub ours: &'a [PathBuf],
}

/// For each file or folder, the programs that lie at that path or below it.
#[derive(Default)]
pub struct Programs(BTreeMap<PathBuf, Vec<PathBuf>>);

impl Programs {
    /// Adds a match, or the folder of a program that is listed by name.
    pub fn add(&mut self, program: &Path) {
        for path in program.ancestors() {
            self.0.entry(path.to_owned()).or_default().push(program.to_owned());
        }
    }

    fn within(&self, path: &Path) -> &[PathBuf] {
        self.0.get(path).map_or(&[], Vec::as_slice)
    }
}

impl Roll {
    pub fn take(facts: &Facts) -> Roll {
        let mut roll = Roll::default();
        for folder in &facts.search.class_folders {
            // One pattern's folder may lie in another's, and has then been gone through.
            if !roll.groups.contains(folder) && roll.work_with(folder).is_none() {
                roll.go_through(folder, facts);
            }
        }

        if !roll.unmatched.is_empty() {
            let names = listed(roll.unmatched.iter().map(|path| printable(path)).collect());
            let fact = "What no pattern matches is not marked, and is in nobody's copy";
            let advice = "If the programs need a file of yours, name it in `build` or `run`";
            roll.warnings.push(format!("no pattern matches {names}\n  {fact}. {advice}."));
        }
        roll
    }

    /// The student's work that holds this path.
    pub fn work_with<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        path.ancestors().find(|above| self.works.contains(*above))
    }

    fn go_through(&mut self, group: &Path, facts: &Facts) {
        self.groups.push(group.to_owned());
        for path in readable_contents(group) {
            if facts.programs.within(&path).is_empty() {
                self.add_without_a_program(path, facts);
                continue;
            }
            match facts.owner(&path) {
                Owner::Group => self.go_through(&path, facts),
                Owner::Student => self.add_work(path, facts),
                Owner::Unknown if facts.looks_like_a_group(&path) => {
                    self.warn_if_shared(&path, facts);
                    self.go_through(&path, facts);
                }
                Owner::Unknown => {
                    self.warn_of_folders_beside_the_program(&path, facts);
                    self.add_work(path, facts);
                }
            }
        }
    }

    fn add_work(&mut self, path: PathBuf, facts: &Facts) {
        self.warn_if_shared(&path, facts);
        self.works.insert(path);
    }

    fn add_without_a_program(&mut self, path: PathBuf, facts: &Facts) {
        if facts.belongs_to_nobody(&path) {
            return;
        }
        if facts.is_a_group_of_folders(&path) {
            self.go_through(&path, facts);
        } else if facts.search.owners.contains_key(&path) {
            self.missing.push(path);
        } else {
            self.unmatched.push(path);
        }
    }

    /// Two rows for one student would pass for two students.
    fn warn_if_shared(&mut self, folder: &Path, facts: &Facts) {
        let mut programs = facts.programs.within(folder).to_vec();
        programs.retain(|program| program != folder);
        let count = programs.len();
        if count < 2 {
            return;
        }

        programs.sort();
        let mut names: Vec<String> = programs.iter().map(|path| printable(path)).collect();
        if count > MOST_NAMES {
            names.truncate(MOST_NAMES);
            names.push(format!("{} more", count - MOST_NAMES));
        }
        self.warnings.push(format!("{} share a folder, but are {count} programs", listed(names)));
    }

    /// With `late/al/main.c` as its only program, `late` is taken for one student's. But `late/bo` and
    /// `late/cy.c` may be other students, and so each gets a warning.
    fn warn_of_folders_beside_the_program(&mut self, folder: &Path, facts: &Facts) {
        if facts.folders_with_programs(folder) == 0 {
            return;
        }
        let programs = facts.programs.within(folder);
        let mut paths = readable_contents(folder);
        paths.retain(|path| {
            !facts.belongs_to_nobody(path) || !facts.programs.within(path).is_empty()
        });
        for path in paths {
            if !facts.programs.within(&path).is_empty() {
                self.warn_of_folders_beside_the_program(&path, facts);
            } else if path.is_dir() {
                self.warnings.push(format!("no program is in {}", printable(&path)));
            } else if programs.iter().any(|program| program.extension() == path.extension()) {
                self.warnings.push(format!("no pattern matches {}", printable(&path)));
            }
        }
    }
}

impl Facts<'_> {
    fn owner(&self, path: &Path) -> Owner {
        let owner = self.search.owners.get(path).copied().unwrap_or(Owner::Unknown);
        let is_a_program = self.programs.within(path).iter().any(|program| program == path);
        if owner == Owner::Unknown && is_a_program { Owner::Student } else { owner }
    }

    /// True for `sections/b` under `sections/*/*/main.c`, if it holds any student's folder.
    fn is_a_group_of_folders(&self, path: &Path) -> bool {
        let owners = &self.search.owners;
        owners.get(path) == Some(&Owner::Group)
            && readable_contents(path).iter().any(|inner| owners.contains_key(inner))
    }

    /// A section has programs in several of its folders, and none of its own.
    fn looks_like_a_group(&self, folder: &Path) -> bool {
        let programs = self.programs.within(folder);
        let has_its_own =
            programs.iter().any(|path| path.parent() == Some(folder) && !path.is_dir());
        !has_its_own && self.folders_with_programs(folder) > 1
    }

    fn folders_with_programs(&self, folder: &Path) -> usize {
        let mut folders = readable_contents(folder);
        folders.retain(|path| path.is_dir() && !self.programs.within(path).is_empty());
        folders.len()
    }

    fn belongs_to_nobody(&self, path: &Path) -> bool {
        is_hidden(path)
            || is_from_a_tool(path)
            || is_ours(path, self.ours)
            || self.named.contains(&spelt(path))
    }
}

/// Whether it is the list, or holds the reports of this check or of an earlier one.
pub fn is_ours(path: &Path, ours: &[PathBuf]) -> bool {
    ours.contains(&real(path)) || saved::holds_only_reports(path)
}
