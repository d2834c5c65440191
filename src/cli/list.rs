//! Reads the list of programs that `check --programs` is given.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use glob::Pattern;
use serde::Deserialize;

use super::args::{self, CheckArgs, Way};
use super::files;
use super::program::Program;
use super::terminal::tell;
use crate::base::text::{is_unprintable, joined, quoted, visible};
use crate::grades::Dialect;

const MOST_MEBIBYTES: u64 = 2;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct List {
    #[serde(default)]
    program: Vec<Table>,
}

#[derive(Deserialize)]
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
pub struct Entry {
    /// It is printable, and unique in its list.
    pub name: String,
    pub build: Option<Program>,
    pub run: Program,
}

/// The flags serve each program that has no key of their name. `is_grades` allows the keys that
/// only that problem has.
pub fn read(path: &Path, args: &CheckArgs, is_grades: bool) -> Result<Vec<Entry>, String> {
    let bytes = files::read_all(path, files::open_text(path, None)?, MOST_MEBIBYTES)?;
    let toml = String::from_utf8(bytes).map_err(|_| "the file is not UTF-8".to_owned());
    let base = path.parent().unwrap_or(Path::new(""));
    toml.and_then(|toml| entries(&toml, base, args, is_grades))
        .map_err(|why| format!("{}: {}", files::name(path), joined(why.lines().map(visible), "\n")))
}

fn entries(
    toml: &str,
    base: &Path,
    args: &CheckArgs,
    is_grades: bool,
) -> Result<Vec<Entry>, String> {
    let list: List = toml::from_str(toml).map_err(|it| it.to_string().trim_end().to_owned())?;
    let mut entries = Vec::new();
    // For each name: its place among the entries, and whether a wildcard found it.
    let mut places = HashMap::new();
    for table in &list.program {
        let title = table.name.as_ref().or(table.each.as_ref());
        let title = title.ok_or("each program needs `name` or `each`")?;
        let refuse = |why: &str| format!("program {}: {why}", quoted(title));
        if !is_grades && (table.closing_line.is_some() || table.dialect.is_some()) {
            return Err(refuse("`closing-line` and `dialect` are for grades"));
        }
        let is_wild = table.each.as_ref().is_some_and(|each| Pattern::escape(each) != *each);
        for entry in table.entries(base, args).map_err(|why| refuse(&why))? {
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
    warn_of_folders_left_out(&list, base, &entries)?;
    Ok(entries)
}

impl Table {
    fn entries(&self, base: &Path, args: &CheckArgs) -> Result<Vec<Entry>, String> {
        let flags = args.way();
        let size = self.size.as_deref().map(args::size).transpose();
        let way = Way {
            input_file: self.input_file.clone().or(flags.input_file),
            output_file: self.output_file.clone().or(flags.output_file),
            closing_line: self.closing_line.clone().or(flags.closing_line),
            size: size.map_err(|why| format!("`size`: {why}"))?.or(flags.size),
            dialect: self.dialect.or(flags.dialect),
        };
        let entry = |name, folder: &Path, file: &str| {
            let program = |words: &Vec<String>, way| {
                let words = words.iter().map(|word| word.replace("{file}", file));
                Program::new(words.collect(), folder, way, args)
            };
            let build =
                self.build.as_ref().map(|words| program(words, Way::default())).transpose()?;
            Ok(Entry { name, build, run: program(&self.run, way.clone())? })
        };
        let Some(pattern) = &self.each else {
            let folder = self.dir.as_ref().map_or(base.to_owned(), |dir| base.join(dir));
            return Ok(vec![entry(self.name.clone().unwrap_or_default(), &folder, "{file}")?]);
        };
        if self.name.is_some() || self.dir.is_some() {
            Err("`each` gives the name and the folder, so leave out `name` and `dir`")?;
        }
        let matched = |path: &PathBuf| {
            let name = visible(&path.strip_prefix(tidy(base)).unwrap_or(path).to_string_lossy());
            let folder = if path.is_dir() { path } else { path.parent().unwrap_or(base) };
            entry(name, folder, &path.file_name().unwrap_or_default().to_string_lossy())
        };
        match matches(base, Path::new(pattern))? {
            paths if paths.is_empty() => Err("the pattern matches nothing".to_owned()),
            paths => paths.iter().map(matched).collect(),
        }
    }
}

/// The paths that a pattern matches from the list's folder, in order. Hidden files are left out.
fn matches(base: &Path, pattern: &Path) -> Result<Vec<PathBuf>, String> {
    let pattern = Path::new(&Pattern::escape(&base.to_string_lossy())).join(pattern);
    let paths = glob::glob(&pattern.to_string_lossy()).map_err(|error| error.msg.to_owned())?;
    let paths: Result<Vec<PathBuf>, _> = paths.collect();
    let hidden = |path: &Path| {
        tidy(path).iter().filter(|part| part.as_encoded_bytes().starts_with(b".")).count()
    };
    let paths = paths.map_err(|error| error.to_string())?.into_iter().map(|path| tidy(&path));
    Ok(paths.filter(|path| hidden(path) <= hidden(&pattern)).collect())
}

/// The path without its `.` parts.
fn tidy(path: &Path) -> PathBuf {
    path.components().filter(|part| *part != std::path::Component::CurDir).collect()
}

/// A student whose file has another name would otherwise be missing from the marks, unnoticed.
fn warn_of_folders_left_out(list: &List, base: &Path, entries: &[Entry]) -> Result<(), String> {
    let folders = entries.iter().flat_map(|entry| entry.run.folder.ancestors());
    let mut seen: HashSet<PathBuf> = folders.map(tidy).collect();
    let patterns = list.program.iter().filter_map(|table| Path::new(table.each.as_ref()?).parent());
    for pattern in patterns.filter(|it| !it.as_os_str().is_empty() && !it.ends_with("**")) {
        let is_left_out = |path: &PathBuf| path.is_dir() && seen.insert(path.clone());
        for folder in matches(base, pattern)?.into_iter().filter(is_left_out) {
            tell(&format!("warning: no program of the list is in {}\n", files::name(&folder)));
        }
    }
    Ok(())
}
