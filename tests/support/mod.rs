//! What several test crates need.
#![allow(dead_code, reason = "each of them needs a part")]

pub mod by_hand;
pub mod layouts;

use std::fs;
use std::path::{Path, PathBuf};

use proptest::prelude::{Just, ProptestConfig, Strategy, any};
use proptest::test_runner::RngSeed;
use roster_spec::grades::{self, Policy, Student};
use roster_spec::lineup::{self, Case};
use roster_spec::{Finding, RuleId};

fn in_the_crate(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A file of this crate.
pub fn read(path: &str) -> String {
    fs::read_to_string(in_the_crate(path)).expect(path)
}

/// Every Rust file under a folder of this crate.
pub fn files(folder: &str) -> Vec<String> {
    let mut found = Vec::new();
    for entry in fs::read_dir(in_the_crate(folder)).expect(folder) {
        let entry = entry.unwrap();
        let path = format!("{folder}/{}", entry.file_name().display());
        if entry.path().is_dir() {
            found.extend(files(&path));
        } else if entry.path().extension() == Some("rs".as_ref()) {
            found.push(path);
        }
    }
    found
}

pub fn policy(profile: &str) -> Policy {
    Policy::new(profile.parse().unwrap())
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
    read("spec/examples/lineup.in")
}

pub fn rules(findings: &[Finding]) -> Vec<RuleId> {
    findings.iter().map(|finding| finding.rule).collect()
}

/// `rule: message` for each finding.
pub fn messages(findings: &[Finding]) -> Vec<String> {
    findings.iter().map(|finding| format!("{}: {}", finding.rule, finding.message)).collect()
}

/// The seed is fixed. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make a run longer, or another one.
pub fn config() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// For properties that judge a grade report in text, which is slow in a debug build. `.ci/run` sets
/// `PROPTEST_CASES`, and so goes on from these cases to many more.
pub fn config_for_reports() -> ProptestConfig {
    ProptestConfig { cases: 64, ..config() }
}

/// A policy, and a class of at least two that is aimed at its edges.
pub fn graded_classes() -> impl Strategy<Value = (Policy, Vec<Student>)> {
    any::<Policy>().prop_flat_map(|policy| {
        let classes = classes_of_two_or_more(&policy);
        (Just(policy), classes)
    })
}

fn classes_of_two_or_more(policy: &Policy) -> impl Strategy<Value = Vec<Student>> + use<> {
    let students = grades::strategy::students(policy);
    let parts = (grades::strategy::classes(policy), [students.clone(), students]);
    parts.prop_map(|(mut class, two_more)| {
        class.extend(two_more);
        class
    })
}
