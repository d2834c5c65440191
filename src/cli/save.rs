//! Writes reports, inputs and answers into a folder, and touches no file of another name.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

use super::formats::{Outcome, for_author};
use crate::base::RuleId;
use crate::base::text::quoted;

const REPORT: &str = "report.txt";
/// Of a finding's input, its expected output and the program's own.
const EXTENSIONS: [&str; 3] = ["in", "out", "actual"];
/// Well within what file systems allow, with room for a suffix.
const LONGEST_FOLDER_NAME: usize = 120;

/// Keeps the report and each finding, in place of those of an earlier run.
pub fn one(outcome: &Outcome, dir: &Path) -> Result<(), String> {
    clear(dir)?;
    write(dir, REPORT, &for_author(outcome))?;
    for finding in &outcome.report.findings {
        for (extension, text) in
            EXTENSIONS.iter().zip([&finding.input, &finding.expected, &finding.actual])
        {
            write(dir, &format!("{}.{extension}", finding.rule), text)?;
        }
    }
    Ok(())
}

/// The same, in a folder for each program. A program that is no longer listed loses its findings.
pub fn all(outcomes: &[Outcome], dir: &Path) -> Result<(), String> {
    clear(dir)?;
    for earlier in fs::read_dir(dir).into_iter().flatten().flatten() {
        if earlier.file_type().is_ok_and(|kind| kind.is_dir()) && clear(&earlier.path())? {
            // This fails, as it should, if the folder holds anything else.
            let _ = fs::remove_dir(earlier.path());
        }
    }
    let names = folder_names(outcomes.iter().map(|outcome| &*outcome.name));
    outcomes.iter().zip(names).try_for_each(|(outcome, name)| one(outcome, &dir.join(name)))
}

/// Removes what an earlier run saved in this folder. False if there was nothing.
fn clear(dir: &Path) -> Result<bool, String> {
    let is_ours = |text: String| {
        ["PASS", "FAIL"].iter().any(|verdict| {
            ["lineup", "grades"]
                .iter()
                .any(|problem| text.starts_with(&format!("{verdict} {problem} (")))
        })
    };
    let report = fs::read_to_string(dir.join(REPORT)).is_ok_and(is_ours).then(|| REPORT.to_owned());
    let findings = RuleId::ALL
        .iter()
        .flat_map(|rule| EXTENSIONS.map(|extension| format!("{rule}.{extension}")));
    let mut had_any = false;
    for path in findings.chain(report).map(|name| dir.join(name)) {
        match fs::remove_file(&path) {
            Ok(()) => had_any = true,
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
            Err(error) => {
                return Err(format!("cannot remove {}: {error}", quoted(&path.to_string_lossy())));
            }
        }
    }
    Ok(had_any)
}

pub fn write(dir: &Path, name: &str, text: &str) -> Result<(), String> {
    let path = dir.join(name);
    // A link of this name is replaced, and what it points to is left alone.
    let _ = fs::remove_file(&path);
    let written =
        fs::create_dir_all(dir).and_then(|()| File::create_new(&path)?.write_all(text.as_bytes()));
    written.map_err(|error| format!("cannot write {}: {error}", quoted(&path.to_string_lossy())))
}

/// Names that stay inside their parent, and differ even on a file system that ignores case. One that
/// is too long, or too like another, ends in `~` and its place in the list.
fn folder_names<'a>(programs: impl Iterator<Item = &'a str>) -> Vec<String> {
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
    let distinct = |(name, place): (&String, usize)| {
        let start = &name[..name.floor_char_boundary(LONGEST_FOLDER_NAME)];
        if start != name || uses[&folded(name)] > 1 {
            format!("{start}~{place}")
        } else {
            name.clone()
        }
    };
    names.iter().zip(1..).map(distinct).collect()
}
