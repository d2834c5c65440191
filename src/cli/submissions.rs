//! Says which files are one student's work, and finds the students who would get no mark.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::files::{name, names};
use super::patterns::Found;
use super::terminal::eprint;
use crate::base::text::listed;

/// How a class's work is laid out: in a folder for each student, or side by side in a flat folder.
#[derive(Default)]
pub struct Submissions {
    /// The folders that a wildcard stood for.
    homes: HashSet<PathBuf>,
    /// What is in nobody else's copy: each student's folder or file, the list and the reports.
    private: HashSet<PathBuf>,
}

/// One match of a pattern.
pub struct Submission<'a> {
    matched: &'a Path,
    /// The folder that is copied: the student's own, or else the one that has the match.
    pub home: &'a Path,
    /// The way from there to the folder in which the program runs.
    pub subfolder: &'a Path,
    others: &'a HashSet<PathBuf>,
    has_build: bool,
}

impl Submissions {
    /// `wild` is what the patterns with a wildcard found, among all `matches`. `ours` are the list and the
    /// reports.
    pub fn new(wild: &Found, matches: &BTreeSet<&Path>, ours: HashSet<PathBuf>) -> Submissions {
        let homes = wild.folders.iter().filter(|(_, is_deep)| !is_deep).map(|it| it.0.clone());
        let all = Submissions { homes: homes.collect(), private: HashSet::new() };
        let flat = wild.matches.iter().filter(|matched| all.home(matched).is_none()).cloned();
        let homes = matches.iter().filter_map(|matched| all.home(matched)).map(PathBuf::from);
        Submissions { private: ours.into_iter().chain(flat).chain(homes).collect(), ..all }
    }

    fn home<'a>(&self, matched: &'a Path) -> Option<&'a Path> {
        folder_of(matched).ancestors().find(|folder| self.homes.contains(*folder))
    }

    pub fn get<'a>(&'a self, matched: &'a Path, has_build: bool) -> Submission<'a> {
        let home = self.home(matched).unwrap_or(folder_of(matched));
        let subfolder = folder_of(matched).strip_prefix(home).expect("the home lies above");
        Submission { matched, home, subfolder, others: &self.private, has_build }
    }

    /// Warns of a file that would pass for one more student, and of one that nobody would be marked on.
    pub fn warn(&self, matches: &BTreeSet<&Path>) {
        let (mut in_homes, mut flat) = (BTreeMap::<&Path, Vec<String>>::new(), BTreeSet::new());
        for &matched in matches {
            match self.home(matched) {
                Some(home) => in_homes.entry(home).or_default().push(name(matched)),
                None if matched.is_dir() || !self.private.contains(matched) => {}
                None => flat.extend(matched.parent()),
            }
        }
        for names in in_homes.into_values().filter(|names| names.len() > 1) {
            let (count, names) = (names.len(), listed(names));
            eprint(&format!("warning: {names} share a folder, but are {count} programs\n"));
        }
        let is_known = |path: &PathBuf| self.private.contains(path) || matches.contains(&**path);
        let paths =
            flat.iter().flat_map(|dir| names(dir, false).into_iter().map(|it| dir.join(it)));
        let unmatched = paths.filter(|path| path.is_file() && !is_known(path));
        if let names @ [_, ..] = &Vec::from_iter(unmatched.map(|path| name(&path)))[..] {
            eprint(&format!("warning: no pattern matches {}\n", listed(names.into())));
        }
    }
}

impl Submission<'_> {
    /// Whether its copy needs this path within its home.
    pub fn needs(&self, within: &Path) -> bool {
        let path = self.home.join(within);
        let is_stale = || self.has_build && is_compiled(&path);
        self.matched.starts_with(&path) || !(self.others.contains(&path) || is_stale())
    }
}

/// The folder in which the program of a match runs.
pub fn folder_of(matched: &Path) -> &Path {
    matched.parent().filter(|_| !matched.is_dir()).unwrap_or(matched)
}

/// The students' folders that have no program, given the folders in which programs do run.
pub fn without_a_program(found: &Found, mut taken: HashSet<PathBuf>) -> Vec<&Path> {
    let ranged = HashSet::<&Path>::from_iter(found.folders.iter().map(|(path, _)| &**path));
    let mut programs_in = HashMap::<PathBuf, usize>::new();
    for above in taken.iter().flat_map(|folder| folder.ancestors()) {
        *programs_in.entry(above.into()).or_default() += 1;
    }
    let mut empty = Vec::new();
    for (folder, is_deep) in &found.folders {
        // What lies in a folder that is accounted for is a part of that work.
        let is_a_part = folder.ancestors().any(|it| ranged.contains(it) && taken.contains(it));
        if is_a_part || programs_in.contains_key(folder) {
            continue;
        }
        taken.insert(folder.clone());
        // Beside two programs it is a third student's. Beside one it may be that one's notes.
        match folder.parent().and_then(|parent| programs_in.get(parent)) {
            Some(1) if *is_deep => eprint(&format!("warning: no program is in {}\n", name(folder))),
            _ => empty.push(&**folder),
        }
    }
    empty
}

/// Whether a compiler made this file. A build that fails to replace it must not pass on it.
fn is_compiled(path: &Path) -> bool {
    let is_beside = |source| path.with_extension(source).is_file();
    let mut start = [0; 4];
    let mut read_start = || File::open(path).and_then(|mut file| file.read(&mut start));
    match path.extension() {
        _ if !path.is_file() => false,
        Some(it) => it == "class" || it == "o" || it == "exe" || path.ends_with("a.out"),
        None if ["c", "cc", "cpp", "rs", "go"].into_iter().any(is_beside) => true,
        None => read_start().is_ok() && start == *b"\x7fELF",
    }
}
