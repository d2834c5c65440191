//! Finds the programs that `check` was given: the one of its command line, or those of a list.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::args::{CheckArgs, ProblemName};
use super::files;
use super::replay::Origin;
use crate::base::text::{joined, visible};
use crate::class::entry::{Class, Entry, Source};
use crate::class::list::{self, Options};
use crate::class::paths::{real, tidy};

const MOST_MEBIBYTES_OF_A_LIST: u64 = 2;

pub fn load(args: &CheckArgs) -> Result<(Class, Origin), String> {
    let Some(path) = &args.programs else {
        return Ok((class_of_one(args)?, Origin::CommandLine));
    };

    let bytes = files::read_all(path, files::open_text(path, None)?, MOST_MEBIBYTES_OF_A_LIST)?;
    let toml = String::from_utf8(bytes).map_err(|_| in_list(path, "the file is not UTF-8"))?;
    let class = list::read(&toml, &options(path, args)).map_err(|why| in_list(path, &why))?;
    if path.is_file() && !files::is_stdin(path) {
        return Ok((class, Origin::File(path.to_string_lossy().into_owned())));
    }
    Ok((class, Origin::Pipe(toml)))
}

/// The indices of the entries that are to be checked, in the order of the list.
pub fn chosen(class: &Class, args: &CheckArgs) -> Result<Vec<usize>, String> {
    if args.only.is_empty() {
        return Ok((0..class.entries.len()).collect());
    }
    let mut indices = BTreeSet::new();
    for text in &args.only {
        indices.extend(class.find(text)?);
    }
    Ok(indices.into_iter().collect())
}

fn class_of_one(args: &CheckArgs) -> Result<Class, String> {
    let settings = args.settings();
    settings.validate()?;
    let entry = Entry {
        name: visible(&args.command.join(" ")),
        build: None,
        run: args.command.clone(),
        settings,
        source: Source::InPlace { folder: PathBuf::new(), own_list: None },
    };
    Ok(Class { entries: vec![entry], ..Class::default() })
}

fn options(list: &Path, args: &CheckArgs) -> Options {
    // With `> marks.csv`, the shell has made that file already. `/dev/stdout` leads to it.
    let mut ours = vec![list, Path::new("/dev/stdout"), Path::new("/dev/stderr")];
    ours.extend(args.save.as_deref());
    Options {
        folder: tidy(list.parent().unwrap_or(Path::new(""))),
        defaults: args.settings(),
        is_for_grades: args.task.problem == ProblemName::Grades,
        ours: ours.into_iter().map(real).collect(),
    }
}

/// A message on a list. It may quote the list over several lines.
fn in_list(path: &Path, why: &str) -> String {
    format!("{}: {}", files::name(path), joined(why.trim_end().lines().map(visible), "\n"))
}
