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
    for path in saved_before(dir)? {
        fs::remove_file(&path)
            .map_err(|error| format!("cannot remove {}: {error}", files::name(&path)))?;
    }
    let report = for_author(outcome) + "\n";
    let mut checksums = vec![checksum(report.as_bytes())];
    for finding in &outcome.report.findings {
        let texts = [&finding.input, &finding.expected, &finding.actual];
        for (extension, text) in EXTENSIONS.iter().zip(texts) {
            create(dir, &format!("{}.{extension}", finding.rule), text)?;
            checksums.push(checksum(text.as_bytes()));
        }
    }
    create(dir, REPORT, &format!("{report}{CHECKSUMS} {}\n", joined(checksums, " ")))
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
    let is_ours = |path: &Path, rule: Option<&RuleId>| match report.rsplit_once(CHECKSUMS) {
        Some((text, checksums)) => {
            let bytes = if rule.is_some() { read(path) } else { Some(text.into()) };
            let is_whole = checksums.trim().split(' ').all(|it| it.len() == 8);
            is_whole && bytes.is_some_and(|bytes| checksums.contains(&checksum(&bytes)))
        }
        // Spec 1.1 saved no checksums. Its reports are known by their first three lines.
        None => {
            (report.starts_with("PASS ") || report.starts_with("FAIL "))
                && report.lines().next().is_some_and(|line| line.contains(", seed "))
                && report.lines().nth(1).is_some_and(|line| line.starts_with("Program: "))
                && report.lines().nth(2).is_some_and(|line| !line.is_empty())
                && rule.is_none_or(|rule| report.contains(&format!("\n{rule}: ")))
        }
    };
    let findings = RuleId::ALL
        .iter()
        .flat_map(|rule| EXTENSIONS.map(|it| (dir.join(format!("{rule}.{it}")), Some(rule))));
    let present = findings.chain([(dir.join(REPORT), None)]).filter(|(path, _)| exists(&&**path));
    let owned =
        |(path, rule): (PathBuf, _)| if is_ours(&path, rule) { Ok(path) } else { Err(path) };
    present.map(owned).collect::<Result<_, _>>().or_else(|path| in_the_way(&path))
}

/// FNV-1a. The standard library's hash may differ from one release to the next.
fn checksum(bytes: &[u8]) -> String {
    let step = |hash: u32, &byte: &u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    format!("{:08x}", bytes.iter().fold(0x811c_9dc5, step))
}

/// Writes a file in place of any of that name. What a link points to is left alone.
pub fn replace(dir: &Path, name: &str, text: &str) -> Result<(), String> {
    let _ = fs::remove_file(dir.join(name));
    create(dir, name, text)
}

fn create(dir: &Path, name: &str, text: &str) -> Result<(), String> {
    let path = dir.join(name);
    let written =
        fs::create_dir_all(dir).and_then(|()| File::create_new(&path)?.write_all(text.as_bytes()));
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
