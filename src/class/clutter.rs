//! Knows what lies among the students' work, though no student wrote it.

use std::path::Path;

use super::paths::{last_part, readable_contents};

/// The folders that an archiver, a package manager or an interpreter fills.
const FOLDERS_OF_TOOLS: [&str; 4] = ["__MACOSX", "node_modules", "site-packages", "__pycache__"];

/// The file that marks a virtual environment of Python.
const VENV_MARK: &str = "pyvenv.cfg";
/// All that such an environment holds, on Unix or on Windows.
const VENV_PARTS: [&str; 11] = [
    VENV_MARK,
    "CACHEDIR.TAG",
    "bin",
    "etc",
    "include",
    "lib",
    "lib64",
    "share",
    "Include",
    "Lib",
    "Scripts",
];

pub fn is_hidden(path: &Path) -> bool {
    last_part(path).to_string_lossy().starts_with('.')
}

/// Whether a tool made this file or folder, with all that is in it.
pub fn is_from_a_tool(path: &Path) -> bool {
    has_one_of(&FOLDERS_OF_TOOLS, path) || is_part_of_a_venv(path) || is_only_a_venv(path)
}

fn is_part_of_a_venv(path: &Path) -> bool {
    has_one_of(&VENV_PARTS, path) && path.with_file_name(VENV_MARK).is_file()
}

/// After `python -m venv .`, a student's own folder has the mark too. It also holds `main.py`.
fn is_only_a_venv(folder: &Path) -> bool {
    if !folder.join(VENV_MARK).is_file() {
        return false;
    }
    readable_contents(folder).iter().all(|path| is_hidden(path) || has_one_of(&VENV_PARTS, path))
}

fn has_one_of(names: &[&str], path: &Path) -> bool {
    names.iter().any(|name| path.ends_with(name))
}
