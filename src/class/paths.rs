//! Small functions on paths. In all of them, the empty path is the current folder.

use std::io;
use std::path::{Component, Path, PathBuf};

use crate::base::text::visible;

/// The path as printable text. Bytes that are not UTF-8 are spelt out, so that names stay apart.
pub fn printable(path: &Path) -> String {
    let mut text = String::new();
    for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
        text += &visible(chunk.valid());
        text += &chunk.invalid().escape_ascii().to_string();
    }
    text
}

/// The path without its `.` parts.
pub fn tidy(path: &Path) -> PathBuf {
    path.components().filter(|part| *part != Component::CurDir).collect()
}

/// The absolute path that this one spells, whatever links lie on the way: `/a/link/../b` gives `/a/b`.
pub fn spelt(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    let mut spelt = PathBuf::new();
    for part in std::path::absolute(&path).unwrap_or(path).components() {
        if part == Component::ParentDir {
            spelt.pop();
        } else {
            spelt.push(part);
        }
    }
    spelt
}

/// The absolute path that this one leads to, through all links. What it names need not exist.
pub fn real(path: &Path) -> PathBuf {
    Path::new(".").join(path).canonicalize().unwrap_or_else(|_| real_but_last(path))
}

/// The same, but if the path ends in a link, that link is not followed.
pub fn real_but_last(path: &Path) -> PathBuf {
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => real(folder).join(name),
        _ => Path::new(".").join(path).canonicalize().unwrap_or_else(|_| spelt(path)),
    }
}

/// The real path that a link leads to, even if nothing is there yet.
pub fn link_target(link: &Path) -> io::Result<PathBuf> {
    Ok(real(&link.with_file_name(link.read_link()?)))
}

/// The paths of what a folder holds, in the order of their names.
pub fn contents(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in Path::new(".").join(folder).read_dir()? {
        paths.push(folder.join(entry?.file_name()));
    }
    paths.sort();
    Ok(paths)
}

/// The same, where a folder that cannot be read holds nothing.
pub fn readable_contents(folder: &Path) -> Vec<PathBuf> {
    contents(folder).unwrap_or_default()
}

/// The last part of the path.
pub fn last_part(path: &Path) -> &Path {
    Path::new(path.file_name().unwrap_or_default())
}
