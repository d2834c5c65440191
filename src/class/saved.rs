//! Writes reports and findings into a folder, in place of those that it saved there before.
//!
//! The report on `submissions/al/main.c` goes to `reports/submissions%2Fal%2Fmain.c/report.txt`, with a
//! finding beside it as `grades.letter.in`, `.out` and `.actual`. The report's last line has a checksum of
//! each. A file that has no checksum there is the user's, and [`save`] never replaces it.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::paths::{printable, readable_contents};
use crate::base::text::joined;
use crate::base::{Finding, RuleId};

const REPORT: &str = "report.txt";
/// Of a finding's input, its expected output and the program's own.
const EXTENSIONS: [&str; 3] = ["in", "out", "actual"];
/// Starts the line of a report that names its program.
pub const PROGRAM: &str = "Program: ";
/// Starts the next line with text, if the student had no program.
const MISSING: &str = "missing: ";
/// Starts a report's last line.
const CHECKSUMS: &str = "Checksums of the saved files:";
const DIGITS_OF_A_CHECKSUM: usize = 8;
/// Well within what file systems allow, with room for a suffix.
const LONGEST_FOLDER_NAME: usize = 120;

/// Keeps the report and each finding, in place of those of an earlier check.
pub fn save(folder: &Path, report: &str, findings: &[Finding]) -> Result<(), String> {
    let mut names = Vec::new();
    let mut texts = Vec::new();
    for finding in findings {
        names.extend(file_names(finding.rule));
        texts.extend([&finding.input, &finding.expected, &finding.actual]);
    }
    let report = format!("{report}\n");
    let checksums = joined([&report].into_iter().chain(texts.clone()).map(checksum), " ");

    // Wherever this is cut short, each file that is there is whole, and listed in the report.
    remove_files(folder)?;
    replace(folder, REPORT, &format!("{report}{CHECKSUMS} {checksums}\n"))?;
    for (name, text) in names.iter().zip(texts) {
        replace(folder, name, text)?;
    }
    Ok(())
}

/// Removes what an earlier check saved in this folder, and the folder if that leaves it empty.
pub fn remove(folder: &Path) -> Result<(), String> {
    remove_files(folder)?;
    // This fails if the user keeps other files there.
    let _ = fs::remove_dir(folder);
    Ok(())
}

fn remove_files(folder: &Path) -> Result<(), String> {
    for path in saved_before(folder)?.iter().rev() {
        fs::remove_file(path)
            .map_err(|error| format!("cannot remove {}: {error}", printable(path)))?;
    }
    Ok(())
}

/// The files that an earlier check saved in this folder, the report first. Fails if any other is in the way.
pub fn saved_before(folder: &Path) -> Result<Vec<PathBuf>, String> {
    if let Some(nearest) = folder.ancestors().find(|path| exists(path))
        && !nearest.is_dir()
    {
        return Err(in_the_way(nearest));
    }

    let mut paths = Vec::new();
    let mut checksums = Vec::new();
    let report = folder.join(REPORT);
    if exists(&report) {
        checksums = checksums_if_unchanged(&report).ok_or_else(|| in_the_way(&report))?;
        paths.push(report);
    }

    for name in RuleId::ALL.iter().flat_map(|&rule| file_names(rule)) {
        let path = folder.join(name);
        if !exists(&path) {
            continue;
        }
        if !read_plain_file(&path).is_some_and(|bytes| checksums.contains(&checksum(bytes))) {
            return Err(in_the_way(&path));
        }
        paths.push(path);
    }
    Ok(paths)
}

/// Whether this is a program's folder as it was saved, or a folder of those and nothing else.
pub fn holds_only_reports(folder: &Path) -> bool {
    let paths = readable_contents(folder);
    if paths.is_empty() {
        return false;
    }
    is_as_saved(folder) || paths.iter().all(|path| is_as_saved(path))
}

fn is_as_saved(folder: &Path) -> bool {
    if !exists(&folder.join(REPORT)) {
        return false;
    }
    saved_before(folder).is_ok_and(|saved| saved.len() == readable_contents(folder).len())
}

/// What the head of a saved report says.
pub struct EarlierReport {
    pub folder: PathBuf,
    pub program: String,
    pub was_missing: bool,
}

impl EarlierReport {
    pub fn read(folder: &Path) -> Option<EarlierReport> {
        let text = String::from_utf8(read_plain_file(&folder.join(REPORT))?).ok()?;
        let mut lines = text.lines().skip(1).filter(|line| !line.is_empty());
        let program = lines.next()?.strip_prefix(PROGRAM)?.to_owned();
        // A copy under another name, such as `al-before-the-appeal`, is the user's.
        let name = escaped(&program);
        if !folder.ends_with(&name) && !folder.ends_with(with_its_checksum(&name)) {
            return None;
        }
        let was_missing = lines.next()?.starts_with(MISSING);
        Some(EarlierReport { folder: folder.to_owned(), program, was_missing })
    }
}

fn file_names(rule: RuleId) -> [String; 3] {
    EXTENSIONS.map(|extension| format!("{rule}.{extension}"))
}

/// The checksums on a report's last line, if nothing has been added to it or changed in it.
fn checksums_if_unchanged(report: &Path) -> Option<Vec<String>> {
    let report = String::from_utf8(read_plain_file(report)?).ok()?;
    let (text, line) = report.rsplit_once(CHECKSUMS)?;
    let checksums: Vec<String> = line.trim().split(' ').map(str::to_owned).collect();
    let is_whole = checksums.iter().all(|word| is_a_checksum(word));
    (is_whole && checksums.contains(&checksum(text))).then_some(checksums)
}

fn is_a_checksum(word: &str) -> bool {
    word.len() == DIGITS_OF_A_CHECKSUM && word.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// FNV-1a. The standard library's hash may differ from one release to the next.
fn checksum(bytes: impl AsRef<[u8]>) -> String {
    const OFFSET_BASIS: u32 = 0x811c_9dc5;
    const PRIME: u32 = 0x0100_0193;
    let mut hash = OFFSET_BASIS;
    for &byte in bytes.as_ref() {
        hash = (hash ^ u32::from(byte)).wrapping_mul(PRIME);
    }
    format!("{hash:0DIGITS_OF_A_CHECKSUM$x}")
}

/// A link that leads nowhere exists too.
fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// A link or a named pipe is nothing that we saved.
fn read_plain_file(path: &Path) -> Option<Vec<u8>> {
    if !path.symlink_metadata().ok()?.is_file() {
        return None;
    }
    fs::read(path).ok()
}

fn in_the_way(path: &Path) -> String {
    let reason = "--save did not write it, or it has been changed since";
    format!("{} is in the way: {reason}; move it, or save elsewhere", printable(path))
}

/// Writes a file in place of any of that name, whole or not at all. What a link points to is left alone.
pub fn replace(folder: &Path, name: &str, text: &str) -> Result<(), String> {
    let path = folder.join(name);
    let part = folder.join(format!(".{name}.{}.part", std::process::id()));
    let written = write_new(folder, &part, text).and_then(|()| fs::rename(&part, &path));
    // It is still there only if something failed.
    let _ = fs::remove_file(&part);
    written.map_err(|error| format!("cannot write {}: {error}", printable(&path)))
}

fn write_new(folder: &Path, path: &Path, text: &str) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    File::create_new(path)?.write_all(text.as_bytes())
}

/// A folder in `parent` for each of these programs. They differ even on a file system that ignores case:
/// a name that is too long, or too like another, ends in `~` and its checksum.
pub fn folders<'a>(parent: &Path, programs: impl Iterator<Item = &'a str>) -> Vec<PathBuf> {
    let names: Vec<String> = programs.map(escaped).collect();
    let mut uses: HashMap<String, usize> = HashMap::new();
    for name in &names {
        *uses.entry(as_windows_sees(name)).or_default() += 1;
    }

    let mut folders = Vec::new();
    for name in &names {
        if name.len() <= LONGEST_FOLDER_NAME && uses[&as_windows_sees(name)] == 1 {
            folders.push(parent.join(name));
        } else {
            folders.push(parent.join(with_its_checksum(name)));
        }
    }
    folders
}

fn with_its_checksum(name: &str) -> String {
    let start = &name[..name.floor_char_boundary(LONGEST_FOLDER_NAME)];
    format!("{start}~{}", checksum(name))
}

/// A program's name as one part of a path, and not a hidden one: `../a` gives `%2E.%2Fa`.
fn escaped(name: &str) -> String {
    let mut escaped = String::new();
    for c in name.chars() {
        let is_an_inner_dot = c == '.' && !escaped.is_empty();
        if c.is_alphanumeric() || matches!(c, '-' | '_' | ' ') || is_an_inner_dot {
            escaped.push(c);
            continue;
        }
        for byte in c.to_string().bytes() {
            escaped += &format!("%{byte:02X}");
        }
    }
    escaped
}

fn as_windows_sees(name: &str) -> String {
    name.trim_end_matches(['.', ' ']).to_lowercase()
}
