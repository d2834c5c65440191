//! What several test modules need.

use std::path::Path;

use roster_spec::grades::{self, Policy, Profile, Student};
use roster_spec::lineup::{self, Case};
use roster_spec::{Finding, RuleId};

/// A file of this crate.
pub fn read(path: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).expect(path)
}

/// The text of a Rust file of this crate, or of every one under a folder.
pub fn sources(path: &str) -> String {
    if path.contains('.') {
        return if path.ends_with(".rs") { read(path) } else { String::new() };
    }
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join(path).read_dir().unwrap();
    entries
        .map(|entry| sources(&format!("{path}/{}", entry.unwrap().file_name().display())))
        .collect()
}

pub fn policy(profile: &str) -> Policy {
    Policy::new(*Profile::ALL.iter().find(|known| known.as_str() == profile).expect(profile))
}

#[track_caller]
pub fn class(input: &str) -> Vec<Student> {
    grades::parse(input).unwrap().value
}

#[track_caller]
pub fn cases(input: &str) -> Vec<Case> {
    lineup::parse(input).unwrap().value
}

/// The statement's example, as plain input.
pub fn worked_example() -> String {
    lineup::input(&cases(&read("spec/examples/lineup.in")))
}

pub fn rules(findings: &[Finding]) -> Vec<RuleId> {
    findings.iter().map(|finding| finding.rule).collect()
}

/// `rule: message` for each finding.
pub fn messages(findings: &[Finding]) -> Vec<String> {
    findings.iter().map(|finding| format!("{}: {}", finding.rule, finding.message)).collect()
}
