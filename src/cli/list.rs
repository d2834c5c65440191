//! Reads the list of programs that `check --programs` is given.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use glob::Pattern;
use serde::{Deserialize, Serialize};

use super::args::{self, CheckArgs, IoOptions};
use super::files::{self, name, tidy};
use super::patterns::{Found, is_wild};
use super::program::Program;
use super::submissions::{Submissions, folder_of, without_a_program};
use crate::base::text::{is_unprintable, joined, quoted, visible};
use crate::grades::Dialect;

const MOST_MEBIBYTES: u64 = 2;
/// Of the files in a folder that has no program.
const MOST_NAMES: usize = 8;

/// The programs of a list, and how their files are laid out.
pub type Class = (Vec<Entry>, Submissions);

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
    pub build: Option<Vec<String>>,
    pub run: Program,
    pub source: Source,
    /// A table that lists it alone, from the current folder.
    pub table: Option<toml::Value>,
}

#[derive(Clone)]
pub enum Source {
    /// It is built and run where it lies.
    InPlace,
    /// This match of `each` is built and run in a private copy.
    Match(PathBuf),
    /// A student's folder has nothing to run. This says what it has, and what was looked for.
    Missing(String),
}

/// The flags serve each program that has no key of their name.
pub fn read(path: &Path, args: &CheckArgs) -> Result<Class, String> {
    let bytes = files::read_all(path, files::open_text(path, None)?, MOST_MEBIBYTES)?;
    let toml = String::from_utf8(bytes).map_err(|_| "the file is not UTF-8".to_owned());
    let class = toml.and_then(|toml| class(&toml, path, args));
    class.map_err(|why| format!("{}: {}", name(path), joined(why.lines().map(visible), "\n")))
}

fn class(toml: &str, path: &Path, args: &CheckArgs) -> Result<Class, String> {
    let list: List = toml::from_str(toml).map_err(|it| it.to_string().trim_end().to_owned())?;
    let first = list.program.first().ok_or("there is no [[program]] table")?;
    let base = tidy(path.parent().unwrap_or(Path::new("")));
    let mut reader = Reader { base, args, entries: Vec::new(), places: HashMap::new() };
    let mut found = Found::default();
    for table in &list.program {
        let title = table.name.as_ref().or(table.each.as_ref());
        let title = quoted(title.ok_or("each program needs `name` or `each`")?);
        reader.add_table(table, &mut found).map_err(|why| format!("program {title}: {why}"))?;
    }
    let ours = args.save.iter().map(|dir| tidy(dir)).chain([tidy(path)]).collect();
    let matches = reader.entries.iter().filter_map(|entry| entry.source.matched()).collect();
    let submissions = Submissions::new(&found, &matches, ours);
    submissions.warn(&matches);

    let patterns = list.program.iter().filter_map(|table| table.each.as_deref());
    let patterns = joined(patterns.filter(|it| is_wild(it)).map(quoted), ", ");
    let reports = args.save.as_ref().and_then(|dir| dir.canonicalize().ok());
    let is_ours = |folder: &Path| reports.is_some() && folder.canonicalize().ok() == reports;
    let taken = reader.entries.iter().map(|entry| tidy(&entry.run.folder)).collect();
    for folder in without_a_program(&found, taken).into_iter().filter(|it| !is_ours(it)) {
        let names = files::names(folder, false);
        let names = joined(names.iter().take(MOST_NAMES).map(|it| quoted(&name(it))), ", ");
        let holds = if names.is_empty() { "nothing that can be read" } else { &names };
        let why = format!("no file matches {patterns}; the folder holds {holds}");
        reader.entries.push(reader.entry(first, folder, Source::Missing(why))?);
    }
    Ok((reader.entries, submissions))
}

struct Reader<'a> {
    /// The list's own folder.
    base: PathBuf,
    args: &'a CheckArgs,
    entries: Vec<Entry>,
    /// For each name: its place among the entries, and whether a wildcard found it.
    places: HashMap<String, (usize, bool)>,
}

impl Reader<'_> {
    /// Adds the table's programs. What a wildcard finds is added to `wild`.
    fn add_table(&mut self, table: &Table, wild: &mut Found) -> Result<(), String> {
        let is_for_grades = table.closing_line.is_some() || table.dialect.is_some();
        if is_for_grades && self.args.task.problem != args::ProblemName::Grades {
            Err("`closing-line` and `dialect` are for grades")?;
        } else if table.run.is_empty() || table.build.as_ref().is_some_and(Vec::is_empty) {
            Err("the command is empty")?;
        } else if table.each.is_some() && (table.name.is_some() || table.dir.is_some()) {
            Err("`each` gives the name and the folder, so leave out `name` and `dir`")?;
        }
        let Some(pattern) = &table.each else {
            let dir = self.base.join(table.dir.clone().unwrap_or_default());
            let alone = Table { dir: Some(dir.clone()), ..table.clone() };
            return self.add(self.entry(&alone, &dir, Source::InPlace)?, false);
        };
        let found = if is_wild(pattern) { wild } else { &mut Found::default() };
        let matches = Some(found.add(&self.base, pattern)?).filter(|all| !all.is_empty());
        matches.ok_or("the pattern matches nothing")?.iter().try_for_each(|path| {
            let each = Some(Pattern::escape(&path.to_string_lossy()));
            let (alone, source) = (Table { each, ..table.clone() }, Source::Match(path.clone()));
            self.add(self.entry(&alone, folder_of(path), source)?, is_wild(pattern))
        })
    }

    fn add(&mut self, entry: Entry, is_wild: bool) -> Result<(), String> {
        let name = entry.name.clone();
        match (self.places.get(&name), is_wild) {
            (None, _) if !name.trim().is_empty() && !name.contains(is_unprintable) => {
                self.places.insert(name, (self.entries.len(), is_wild));
                self.entries.push(entry);
            }
            // A table for one submission takes the place of a wildcard's match.
            (Some(&(_, false)), true) => {}
            (Some(&(place, true)), false) => {
                self.places.insert(name, (place, false));
                self.entries[place] = entry;
            }
            (_, true) => Err(format!("an earlier pattern matches {} too", quoted(&name)))?,
            (_, false) => Err("each program needs a printable name of its own")?,
        }
        Ok(())
    }

    fn entry(&self, table: &Table, folder: &Path, source: Source) -> Result<Entry, String> {
        let Table { input_file, output_file, closing_line, size, dialect, .. } = table.clone();
        let size = size.map(|size| args::size(&size).map_err(|why| format!("`size`: {why}")));
        let size = size.transpose()?;
        let io = IoOptions { input_file, output_file, closing_line, size, dialect };
        let path = source.matched().unwrap_or(folder);
        let name = match source {
            Source::InPlace => table.name.clone().unwrap_or_default(),
            _ => name(path.strip_prefix(&self.base).unwrap_or(path)),
        };
        let file = source.matched().and_then(Path::file_name).unwrap_or("{file}".as_ref());
        let fill = |word: &String| word.replace("{file}", &file.to_string_lossy());
        let run = Program::new(table.run.iter().map(fill).collect(), folder, io, self.args)?;
        let build = table.build.as_ref().map(|words| words.iter().map(fill).collect());
        Ok(Entry { name, build, run, source, table: toml::Value::try_from(table).ok() })
    }
}

impl Source {
    pub fn matched(&self) -> Option<&Path> {
        if let Source::Match(path) = self { Some(path) } else { None }
    }
}
