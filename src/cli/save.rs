//! Writes reports and findings into a folder, and replaces only the files that it saved there before.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::files;
use super::formats::{Outcome, for_author};
use crate::base::RuleId;
use crate::base::text::joined;

const REPORT: &str = "report.txt";
/// Of a finding's input, its expected output and the program's own.
const EXTENSIONS: [&str; 3] = ["in", "out", "actual"];
/// Starts a report's last line, by which a later run knows the files that nobody has changed.
const CHECKSUMS: &str = "Checksums of the saved files:";
/// Well within what file systems allow, with room for a suffix.
const LONGEST_FOLDER_NAME: usize = 120;

/// Keeps the report and each finding, in place of those of an earlier run.
pub fn outcome(outcome: &Outcome, dir: &Path) -> Result<(), String> {
    let earlier = saved_before(dir)?;
    let report = for_author(outcome) + "\n";
    let mut files = vec![(REPORT.to_owned(), &report)];
    for finding in &outcome.report.findings {
        let names = EXTENSIONS.map(|extension| format!("{}.{extension}", finding.rule));
        files.extend(names.into_iter().zip([&finding.input, &finding.expected, &finding.actual]));
    }
    let checksums = joined(files.iter().map(|(_, text)| checksum(text.as_bytes())), " ");
    let report = format!("{report}{CHECKSUMS} {checksums}\n");
    files[0].1 = &report;
    // Wherever this is cut short, each file that is there is whole, and listed in the report.
    for path in earlier.iter().rev() {
        fs::remove_file(path)
            .map_err(|error| format!("cannot remove {}: {error}", files::name(path)))?;
    }
    files.iter().try_for_each(|(name, text)| replace(dir, name, text))
}

/// The files that an earlier run saved in this folder. Fails if any other is in the way.
pub fn saved_before(dir: &Path) -> Result<Vec<PathBuf>, String> {
    let in_the_way = |path: &Path| {
        let reason = "--save did not write it, or it has been changed since";
        Err(format!("{} is in the way: {reason}; move it, or save elsewhere", files::name(path)))
    };
    let exists = |path: &&Path| path.symlink_metadata().is_ok();
    if let Some(file) = dir.ancestors().find(exists).filter(|path| !path.is_dir()) {
        return in_the_way(file);
    }
    let read = |path: &Path| {
        path.symlink_metadata().ok().filter(|it| it.is_file()).and_then(|_| fs::read(path).ok())
    };
    let report = read(&dir.join(REPORT)).unwrap_or_default();
    let report = String::from_utf8_lossy(&report);
    let (text, checksums) = report.rsplit_once(CHECKSUMS).unwrap_or_default();
    let checksums = Vec::from_iter(checksums.trim().split(' '));
    let is_whole = checksums.iter().all(|it| it.len() == 8 && u32::from_str_radix(it, 16).is_ok());
    let is_ours = |path: &Path| {
        let bytes = if path.ends_with(REPORT) { Some(text.into()) } else { read(path) };
        is_whole && bytes.is_some_and(|bytes| checksums.contains(&&*checksum(&bytes)))
    };
    // The report is first: if that was changed, nothing vouches for the others.
    let findings = RuleId::ALL.iter().flat_map(|rule| EXTENSIONS.map(|it| format!("{rule}.{it}")));
    let paths = [REPORT.to_owned()].into_iter().chain(findings).map(|name| dir.join(name));
    let present = Vec::from_iter(paths.filter(|path| exists(&&**path)));
    match present.iter().find(|path| !is_ours(path)) {
        Some(path) => in_the_way(path),
        None => Ok(present),
    }
}

/// FNV-1a. The standard library's hash may differ from one release to the next.
fn checksum(bytes: &[u8]) -> String {
    let step = |hash: u32, &byte: &u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    format!("{:08x}", bytes.iter().fold(0x811c_9dc5, step))
}

/// Writes a file in place of any of that name, whole or not at all. What a link points to is left alone.
pub fn replace(dir: &Path, name: &str, text: &str) -> Result<(), String> {
    let (path, part) = (dir.join(name), dir.join(format!(".{name}.{}.part", std::process::id())));
    let write = || File::create_new(&part)?.write_all(text.as_bytes());
    let written =
        fs::create_dir_all(dir).and_then(|()| write()).and_then(|()| fs::rename(&part, &path));
    let _ = fs::remove_file(&part);
    written.map_err(|error| format!("cannot write {}: {error}", files::name(&path)))
}

/// A folder in `dir` for each program. They differ even on a file system that ignores case: a name
/// that is too long, or too like another, ends in `~` and its checksum.
pub fn folders<'a>(dir: &Path, programs: impl Iterator<Item = &'a str>) -> Vec<PathBuf> {
    let escaped = |(at, c): (usize, char)| match c {
        '-' | '_' | ' ' => c.to_string(),
        _ if c.is_alphanumeric() || (c == '.' && at > 0) => c.to_string(),
        _ => c.to_string().bytes().map(|byte| format!("%{byte:02X}")).collect(),
    };
    let names: Vec<String> =
        programs.map(|name| name.char_indices().map(escaped).collect()).collect();
    let folded = |name: &str| name.trim_end_matches(['.', ' ']).to_lowercase();
    let mut uses = HashMap::<String, usize>::new();
    names.iter().for_each(|name| *uses.entry(folded(name)).or_default() += 1);
    let distinct = |name: &String| {
        let start = &name[..name.floor_char_boundary(LONGEST_FOLDER_NAME)];
        if start != name || uses[&folded(name)] > 1 {
            dir.join(format!("{start}~{}", checksum(name.as_bytes())))
        } else {
            dir.join(name)
        }
    };
    names.iter().map(distinct).collect()
}
