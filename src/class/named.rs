//! What a submission's commands name by a relative path, such as the teacher's `../../lib`.

use std::path::{Path, PathBuf};

use super::clutter::is_from_a_tool;
use super::compiled::is_compiled;
use super::mentions::mentions;
use super::paths::{real, spelt, tidy};

/// With one of these, a part of a path is a wildcard, a variable or a placeholder such as `{file}`.
const SIGNS_OF_A_PLACEHOLDER: [char; 5] = ['*', '?', '[', '$', '{'];

/// The paths that the commands name, from the folder in which they run. Not all of them exist.
pub fn named_paths(folder: &Path, build: Option<&[String]>, run: &[String]) -> Vec<PathBuf> {
    let mut paths = named_by(run, folder);
    if let Some(build) = build {
        // `Main.class` means what the build is to make, and not an old one that lies among the students' files.
        paths.retain(|path| !is_an_old_build(path, folder));
        paths.extend(named_by(build, folder));
    }

    // The program that `run` starts is the build's output. So the `main` of `cc -o main` names neither an old
    // `main`, nor the folder that some student's `main.zip` held.
    let program = tidy(Path::new(&run[0]));
    if folder.join(&program).is_dir() || (build.is_some() && is_an_old_build(&program, folder)) {
        paths.retain(|path| tidy(path) != program);
    }
    paths.sort();
    paths.dedup();
    paths
}

/// The real path of what a command in this folder names.
///
/// If the folder is a link, `..` leads to what lies beside its target. Whoever wrote the list may as well
/// have meant what lies beside the link, so that is tried second.
pub fn original(folder: &Path, named: &Path) -> PathBuf {
    let path = folder.join(named);
    if path.exists() { real(&path) } else { real(&spelt(&path)) }
}

fn is_an_old_build(named: &Path, folder: &Path) -> bool {
    !named.starts_with("..") && is_compiled(&folder.join(named))
}

fn named_by(command: &[String], folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for word in command {
        let word = word.replace("{cwd}", ".").replace("$PWD", ".");
        for range in mentions(&word, |text| original(folder, Path::new(text)).exists()) {
            let path = Path::new(&word[range]);
            if path.is_relative() {
                paths.push(needed_part(path, folder));
            }
        }
    }
    paths
}

/// Some paths need a whole folder: `../lib/*.c` needs `../lib`, and `../venv/bin/python` needs `../venv`.
fn needed_part(path: &Path, folder: &Path) -> PathBuf {
    let mut needed = PathBuf::new();
    for part in path {
        let is_a_placeholder = part.to_string_lossy().contains(SIGNS_OF_A_PLACEHOLDER);
        if is_a_placeholder && !original(folder, &needed.join(part)).exists() {
            break;
        }
        needed.push(part);
        if is_from_a_tool(&folder.join(&needed)) {
            break;
        }
    }
    needed
}
