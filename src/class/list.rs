//! Turns a list into a class: finds its programs, and then whose work each of them is.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use glob::Pattern;

use super::clutter::is_hidden;
use super::entry::{Class, Entry, Source, name_from};
use super::named::named_paths;
use super::paths::{last_part, printable, readable_contents, real, real_but_last, spelt, tidy};
use super::pattern::{Search, is_wild};
use super::planner::{Bounds, Compiled};
use super::roll::{Facts, Programs, Roll, is_ours};
use super::settings::Settings;
use super::submission::{Submission, folder_of};
use super::table::{self, Table};
use crate::base::text::{is_unprintable, joined, quoted};

/// The row of a student with no program names at most this many of the files that are there.
const MOST_NAMES: usize = 8;

pub struct Options {
    /// The list's own folder, from which its paths start.
    pub folder: PathBuf,
    /// They serve each program that lacks the key.
    pub defaults: Settings,
    pub is_for_grades: bool,
    /// The real paths of the list, and of where the marks and the reports go. They are no student's.
    pub ours: Vec<PathBuf>,
}

/// A program that a table lists, before it is known whose work it is.
struct Listed<'a> {
    name: String,
    table: &'a Table,
    settings: Settings,
    /// The match of `each`, or else `dir`.
    path: PathBuf,
    /// What the commands of a match name, from the folder in which they run.
    named: Vec<PathBuf>,
}

pub fn read(toml: &str, options: &Options) -> Result<Class, String> {
    let tables = table::parse(toml)?;
    let mut search = Search::default();
    let programs = list_programs(&tables, &mut search, options)?;
    let roll = take_roll(&programs, &search, options);
    let bounds = bounds(&programs, &roll, options);

    let mut entries = Vec::new();
    for program in programs {
        entries.push(program.into_entry(&roll));
    }
    for folder in &roll.missing {
        entries.push(missing(folder, &tables, options));
    }
    if entries.is_empty() {
        return Err("the patterns match only the list and the reports".to_owned());
    }

    let warnings = search.warnings.into_iter().chain(roll.warnings).collect();
    Ok(Class { entries, folder: options.folder.clone(), bounds, warnings })
}

/// The programs of all tables, in order.
fn list_programs<'a>(
    tables: &'a [Table],
    search: &mut Search,
    options: &Options,
) -> Result<Vec<Listed<'a>>, String> {
    let mut programs: Vec<Listed> = Vec::new();
    let mut indices: HashMap<String, usize> = HashMap::new();
    for table in tables {
        for program in programs_of(table, search, options).map_err(|why| table.error(&why))? {
            if let Some(&index) = indices.get(&program.name) {
                settle(&mut programs[index], program).map_err(|why| table.error(&why))?;
            } else {
                indices.insert(program.name.clone(), programs.len());
                programs.push(program);
            }
        }
    }
    programs.retain(|program| !(program.is_wild() && is_ours(&program.path, &options.ours)));
    Ok(programs)
}

const NEEDS_A_NAME: &str = "each program needs a printable name of its own";

/// Of two programs with one name, a table for that one program takes the place of a wildcard's match.
fn settle<'a>(earlier: &mut Listed<'a>, later: Listed<'a>) -> Result<(), String> {
    if earlier.is_wild() && later.is_wild() {
        return Err(format!("an earlier pattern matches {} too", quoted(&later.name)));
    }
    if earlier.is_wild() {
        *earlier = later;
    } else if !later.is_wild() {
        return Err(NEEDS_A_NAME.to_owned());
    }
    Ok(())
}

fn programs_of<'a>(
    table: &'a Table,
    search: &mut Search,
    options: &Options,
) -> Result<Vec<Listed<'a>>, String> {
    if table.has_keys_for_grades() && !options.is_for_grades {
        return Err("`closing-line` and `dialect` are for grades".to_owned());
    }
    table.validate()?;
    let settings = table.settings(&options.defaults)?;

    let Some(pattern) = &table.each else {
        let name = table.name.clone().unwrap_or_default();
        if name.trim().is_empty() || name.contains(is_unprintable) {
            return Err(NEEDS_A_NAME.to_owned());
        }
        let path = options.folder.join(table.dir.clone().unwrap_or_default());
        return Ok(vec![Listed { name, table, settings, path, named: Vec::new() }]);
    };

    let mut programs = Vec::new();
    for path in search.find(&options.folder, pattern)? {
        let name = name_from(&options.folder, &path);
        let named = named_paths(folder_of(&path), table.build.as_deref(), &table.run);
        programs.push(Listed { name, table, settings: settings.clone(), path, named });
    }
    if programs.is_empty() {
        return Err("the pattern matches nothing".to_owned());
    }
    Ok(programs)
}

fn take_roll(listed: &[Listed], search: &Search, options: &Options) -> Roll {
    let mut programs = Programs::default();
    let mut named = HashSet::new();
    for program in listed {
        programs.add(&tidy(&program.path));
        for path in &program.named {
            let path = spelt(&folder_of(&program.path).join(path));
            named.extend(path.ancestors().map(Path::to_owned));
        }
    }
    Roll::take(&Facts { search, programs, named, ours: &options.ours })
}

fn bounds(programs: &[Listed], roll: &Roll, options: &Options) -> Bounds {
    let mut private: HashSet<PathBuf> = options.ours.iter().cloned().collect();
    private.extend(roll.works.iter().chain(&roll.missing).map(|path| real_but_last(path)));
    for program in programs {
        if program.table.each.is_some() && roll.work_with(&program.path).is_none() {
            private.insert(real_but_last(&program.path));
        }
    }

    // A student's work may be a link. Its target is theirs too, unless that lies in another's work.
    for target in roll.works.iter().map(|work| real(work)) {
        if !target.ancestors().any(|above| private.contains(above)) {
            private.insert(target);
        }
    }
    Bounds { private, groups: roll.groups.iter().map(|group| real(group)).collect() }
}

impl Listed<'_> {
    /// Whether a wildcard found it.
    fn is_wild(&self) -> bool {
        let Some(pattern) = &self.table.each else { return false };
        // `al [[]late[]]/main.c` has only the brackets that spell `al [late]/main.c`.
        is_wild(pattern) && tidy(Path::new(pattern)) != Path::new(&Pattern::escape(&self.name))
    }

    fn into_entry(self, roll: &Roll) -> Entry {
        let Listed { name, table, settings, path, named } = self;
        if table.each.is_none() {
            let source = Source::InPlace { own_list: table.alone_in(&path), folder: path };
            let run = table.run.clone();
            return Entry { name, build: table.build.clone(), run, settings, source };
        }

        let build = table.build.as_ref().map(|words| with_file(words, &path));
        let run = with_file(&table.run, &path);
        // A match that lies in no class's folder, such as `solution/main.c`, has its folder as its work.
        let work = roll.work_with(&path).unwrap_or(folder_of(&path)).to_owned();
        let compiled = if build.is_some() { Compiled::LeftOut } else { Compiled::Copied };
        let source = Source::Submission(Submission { matched: path, work, named, compiled });
        Entry { name, build, run, settings, source }
    }
}

/// The command, with the name of the match for `{file}`.
fn with_file(words: &[String], matched: &Path) -> Vec<String> {
    let mut file = last_part(matched).to_string_lossy().into_owned();
    // A compiler would take `-eve.c` for a flag, and `@eve.c` for the name of a file of flags.
    if file.starts_with(['-', '@']) {
        file.insert_str(0, "./");
    }
    words.iter().map(|word| word.replace("{file}", &file)).collect()
}

/// The row of a student's folder that has no program.
fn missing(folder: &Path, tables: &[Table], options: &Options) -> Entry {
    let patterns = tables.iter().filter_map(|table| table.each.as_deref());
    let patterns = joined(patterns.filter(|pattern| is_wild(pattern)).map(quoted), ", ");

    let mut paths = readable_contents(folder);
    paths.retain(|path| !is_hidden(path));
    paths.truncate(MOST_NAMES);
    let names = joined(paths.iter().map(|path| quoted(&printable(last_part(path)))), ", ");
    let holds = if names.is_empty() { "nothing that can be read" } else { &names };

    let why = format!("no file matches {patterns}; the folder holds {holds}");
    Entry {
        name: name_from(&options.folder, folder),
        build: None,
        run: Vec::new(),
        settings: options.defaults.clone(),
        source: Source::Missing { folder: folder.to_owned(), why },
    }
}
