//! Reads the list of programs that `check --programs` is given.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::str::Utf8Chunk;
use std::sync::Arc;

use glob::Pattern;
use serde::{Deserialize, Serialize};

use super::args::{self, CheckArgs, IoOptions};
use super::files::{self, tidy};
use super::program::Program;
use super::submissions::{self, Submission, is_wild};
use super::terminal::eprint;
use crate::base::text::{is_unprintable, joined, listed, quoted, visible};
use crate::grades::Dialect;

const MOST_MEBIBYTES: u64 = 2;
/// Of the files in a folder that has no program.
const MOST_NAMES: usize = 8;

/// The error says what is wrong with the list.
type Listed<T> = Result<T, String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct List {
    #[serde(default)]
    program: Vec<Table>,
}

#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Table {
    name: Option<String>,
    each: Option<String>,
    run: Vec<String>,
    build: Option<Vec<String>>,
    dir: Option<PathBuf>,
    input_file: Option<String>,
    output_file: Option<String>,
    closing_line: Option<String>,
    size: Option<String>,
    dialect: Option<Dialect>,
}

/// One program to build and check.
#[derive(Clone)]
pub struct Entry {
    /// It is printable, and unique in its list.
    pub name: String,
    pub build: Option<Program>,
    pub run: Program,
    /// For a match of `each`, which is built and run in a private copy.
    pub submission: Option<Submission>,
    /// For a submission's folder that has nothing to run: what it has, and what was looked for.
    pub missing: Option<String>,
    /// A table that lists it alone, from the current folder.
    pub table: Option<toml::Value>,
}

/// The flags serve each program that has no key of their name. `is_grades` allows the keys that
/// only that problem has.
pub fn read(path: &Path, args: &CheckArgs, is_grades: bool) -> Listed<Vec<Entry>> {
    let bytes = files::read_all(path, files::open_text(path, None)?, MOST_MEBIBYTES)?;
    let toml = String::from_utf8(bytes).map_err(|_| "the file is not UTF-8".to_owned());
    toml.and_then(|toml| entries(&toml, path, args, is_grades))
        .map_err(|why| format!("{}: {}", files::name(path), joined(why.lines().map(visible), "\n")))
}

fn entries(toml: &str, path: &Path, args: &CheckArgs, is_grades: bool) -> Listed<Vec<Entry>> {
    let base = &tidy(path.parent().unwrap_or(Path::new("")));
    let list: List = toml::from_str(toml).map_err(|it| it.to_string().trim_end().to_owned())?;
    let mut entries = Vec::new();
    // For each name: its place among the entries, and whether a wildcard found it.
    let mut places = HashMap::new();
    let (mut folders, mut wild_matches) = (Vec::new(), HashSet::new());
    for table in &list.program {
        let title = table.name.as_ref().or(table.each.as_ref());
        let title = title.ok_or("each program needs `name` or `each`")?;
        let refuse = |why: &str| format!("program {}: {why}", quoted(title));
        if !is_grades && (table.closing_line.is_some() || table.dialect.is_some()) {
            return Err(refuse("`closing-line` and `dialect` are for grades"));
        }
        let is_wild = table.each.as_deref().is_some_and(is_wild);
        let found = table.each.as_ref().map(|pattern| submissions::find(base, pattern));
        let found = found.transpose().map_err(|why| refuse(&why))?.unwrap_or_default();
        wild_matches.extend(found.matches.iter().filter(|_| is_wild).cloned());
        folders.extend(found.folders.into_iter().map(|(path, is_deep)| (path, is_deep, table)));
        for entry in table.entries(base, &found.matches, args).map_err(|why| refuse(&why))? {
            let name = entry.name.clone();
            match places.get(&name) {
                None if !name.trim().is_empty() && !name.contains(is_unprintable) => {
                    places.insert(name, (entries.len(), is_wild));
                    entries.push(entry);
                }
                // A table for one submission takes the place of a wildcard's match.
                Some(&(_, false)) if is_wild => {}
                Some(&(place, true)) if !is_wild => {
                    places.insert(name, (place, false));
                    entries[place] = entry;
                }
                _ if is_wild => {
                    Err(refuse(&format!("an earlier pattern matches {} too", quoted(&name))))?
                }
                _ => Err(refuse("each program needs a printable name of its own"))?,
            }
        }
    }
    if entries.is_empty() {
        return Err("there is no [[program]] table".to_owned());
    }
    let students = folders.iter().filter(|(_, is_deep, _)| !is_deep).map(|(path, ..)| path.clone());
    let ours = args.save.iter().map(|dir| tidy(dir)).chain([tidy(path)]);
    find_homes(&mut entries, students.collect(), ours, &wild_matches);
    let patterns = list.program.iter().filter_map(|table| table.each.as_deref());
    let patterns = joined(patterns.filter(|it| is_wild(it)).map(quoted), ", ");
    for (folder, table) in left_out(folders, &entries, args) {
        let names = submissions::names(&folder, false);
        let names = joined(names.iter().take(MOST_NAMES).map(|it| quoted(&name(it))), ", ");
        let holds = if names.is_empty() { "nothing that can be read" } else { &names };
        let missing = Some(format!("no file matches {patterns}; the folder holds {holds}"));
        let name = name(folder.strip_prefix(base).unwrap_or(&folder));
        entries.push(Entry { missing, ..table.entry(name, &folder, "", args)? });
    }
    Ok(entries)
}

impl Table {
    fn entries(&self, base: &Path, matches: &[PathBuf], args: &CheckArgs) -> Listed<Vec<Entry>> {
        if self.each.is_none() {
            let dir = base.join(self.dir.clone().unwrap_or_default());
            let alone = Table { dir: Some(dir.clone()), ..self.clone() };
            return Ok(vec![alone.entry(
                self.name.clone().unwrap_or_default(),
                &dir,
                "{file}",
                args,
            )?]);
        }
        if self.name.is_some() || self.dir.is_some() {
            Err("`each` gives the name and the folder, so leave out `name` and `dir`")?;
        }
        if matches.is_empty() {
            Err("the pattern matches nothing")?;
        }
        let matched = |path: &PathBuf| {
            let folder = if path.is_dir() { path } else { path.parent().unwrap_or(base) };
            let file = path.file_name().unwrap_or_default().to_string_lossy();
            let alone =
                Table { each: Some(Pattern::escape(&path.to_string_lossy())), ..self.clone() };
            let entry =
                alone.entry(name(path.strip_prefix(base).unwrap_or(path)), folder, &file, args)?;
            let (matched, home, has_build) = (path.clone(), folder.into(), self.build.is_some());
            let submission = Submission { matched, home, has_build, ..Submission::default() };
            Ok(Entry { submission: Some(submission), ..entry })
        };
        matches.iter().map(matched).collect()
    }

    fn entry(&self, name: String, folder: &Path, file: &str, args: &CheckArgs) -> Listed<Entry> {
        let flags = args.io();
        let size = self.size.as_deref().map(args::size).transpose();
        let io = IoOptions {
            input_file: self.input_file.clone().or(flags.input_file),
            output_file: self.output_file.clone().or(flags.output_file),
            closing_line: self.closing_line.clone().or(flags.closing_line),
            size: size.map_err(|why| format!("`size`: {why}"))?.or(flags.size),
            dialect: self.dialect.or(flags.dialect),
        };
        let program = |words: &Vec<String>, io| {
            let words = words.iter().map(|word| word.replace("{file}", file));
            Program::new(words.collect(), folder, io, args)
        };
        let build =
            self.build.as_ref().map(|words| program(words, IoOptions::default())).transpose()?;
        let (run, table) = (program(&self.run, io)?, toml::Value::try_from(self).ok());
        Ok(Entry { name, build, run, submission: None, missing: None, table })
    }
}

/// The path as printable text. Bytes that are not UTF-8 are spelt out, so that names stay apart.
fn name(path: &Path) -> String {
    let spelt = |it: Utf8Chunk| format!("{}{}", visible(it.valid()), it.invalid().escape_ascii());
    path.as_os_str().as_encoded_bytes().utf8_chunks().map(spelt).collect()
}

/// Gives each submission the student's folder that it lies in, if a wildcard stood for one. Any other
/// lies in a flat folder, beside the work of others. `ours` are the list and the reports.
fn find_homes(
    entries: &mut [Entry],
    students: HashSet<PathBuf>,
    ours: impl Iterator<Item = PathBuf>,
    wild_matches: &HashSet<PathBuf>,
) {
    let mut all = Vec::from_iter(entries.iter_mut().filter_map(|entry| entry.submission.as_mut()));
    let mut others = HashSet::from_iter(ours);
    let mut programs = BTreeMap::<PathBuf, Vec<String>>::new();
    let mut flat_folders = BTreeSet::new();
    for submission in &mut all {
        let folder = submission.home.clone();
        if let Some(home) = folder.ancestors().find(|it| students.contains(*it)) {
            submission.home = home.into();
            submission.subfolder = folder.strip_prefix(home).expect("it lies above").into();
            programs.entry(home.into()).or_default().push(name(&submission.matched));
            others.insert(home.into());
        } else if wild_matches.contains(&submission.matched) {
            others.insert(submission.matched.clone());
            flat_folders.extend((folder != submission.matched).then_some(folder));
        }
    }
    // A helper's file, or an old copy, would otherwise pass for one more student.
    for names in programs.into_values().filter(|names| names.len() > 1) {
        let count = names.len();
        eprint(&format!("warning: {} share a folder, but are {count} programs\n", listed(names)));
    }
    // A student who misnamed their file would otherwise vanish from the marks.
    let is_listed =
        |path: &PathBuf| others.contains(path) || all.iter().any(|it| it.matched == *path);
    let files = flat_folders
        .iter()
        .flat_map(|it| submissions::names(it, false).into_iter().map(|name| it.join(name)));
    let unmatched =
        Vec::from_iter(files.filter(|it| it.is_file() && !is_listed(it)).map(|it| name(&it)));
    if !unmatched.is_empty() {
        eprint(&format!("warning: no pattern matches {}\n", listed(unmatched)));
    }
    let others = Arc::new(others);
    all.into_iter().for_each(|submission| submission.others = Arc::clone(&others));
}

/// The submissions that have no program, among the folders that patterns range over.
fn left_out<'a>(
    folders: Vec<(PathBuf, bool, &'a Table)>,
    entries: &[Entry],
    args: &CheckArgs,
) -> Vec<(PathBuf, &'a Table)> {
    let ranged = HashSet::<PathBuf>::from_iter(folders.iter().map(|(path, ..)| path.clone()));
    // What lies in one of these folders is accounted for.
    let mut taken = HashSet::<PathBuf>::from_iter(entries.iter().map(|it| tidy(&it.run.folder)));
    let mut programs_in = HashMap::<PathBuf, usize>::new();
    for above in taken.iter().flat_map(|folder| folder.ancestors()) {
        *programs_in.entry(above.into()).or_default() += 1;
    }
    let reports = args.save.as_ref().and_then(|dir| dir.canonicalize().ok());
    let mut left_out = Vec::new();
    for (folder, is_deep, table) in folders {
        let is_ours = reports.is_some() && folder.canonicalize().ok() == reports;
        let is_taken = folder.ancestors().any(|it| ranged.contains(it) && taken.contains(it));
        if is_taken || programs_in.contains_key(&folder) {
            continue;
        }
        taken.insert(folder.clone());
        // Beside two programs it is a third student's. Beside one it may be that one's notes.
        let beside = folder.parent().and_then(|parent| programs_in.get(parent));
        if is_deep && beside == Some(&1) {
            eprint(&format!("warning: no program is in {}\n", files::name(&folder)));
        } else if !is_ours {
            left_out.push((folder, table));
        }
    }
    left_out
}
