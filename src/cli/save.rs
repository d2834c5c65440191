//! Writes inputs and answers into a folder, and touches nothing else there.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use crate::base::text::quoted;
use crate::check::report::Report;

/// Keeps each finding as `RULE.in`, `RULE.out` (expected) and `RULE.actual`.
pub fn save(report: &Report, dir: &Path) -> Result<(), String> {
    report.findings.iter().try_for_each(|finding| {
        let files =
            [("in", &*finding.input), ("out", &finding.expected), ("actual", &finding.actual)];
        write(dir, finding.rule.as_str(), &files)
    })
}

/// Writes `NAME.EXTENSION` for each extension and text.
pub(crate) fn write(dir: &Path, name: &str, files: &[(&str, &str)]) -> Result<(), String> {
    files.iter().try_for_each(|(extension, text)| {
        let path = dir.join(format!("{name}.{extension}"));
        // A link of this name is replaced, and what it points to is left alone.
        let _ = fs::remove_file(&path);
        let written = fs::create_dir_all(dir)
            .and_then(|()| File::create_new(&path)?.write_all(text.as_bytes()));
        written
            .map_err(|error| format!("cannot write {}: {error}", quoted(&path.to_string_lossy())))
    })
}

/// A folder name that stays inside its parent, and differs for different program names.
pub(crate) fn folder_name(name: &str) -> String {
    let escaped = |(at, c): (usize, char)| match c {
        '-' | '_' | ' ' => c.to_string(),
        _ if c.is_alphanumeric() || (c == '.' && at > 0) => c.to_string(),
        _ => c.to_string().bytes().map(|byte| format!("%{byte:02X}")).collect(),
    };
    name.char_indices().map(escaped).collect()
}
