//! What several test crates need.
#![allow(dead_code, reason = "each of them needs a part")]

pub mod by_hand;
pub mod layouts;

use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use roster_spec::grades::{self, Policy, Profile, Student};
use roster_spec::lineup::{self, Case};
use roster_spec::{Finding, RuleId};

/// A file of this crate.
pub fn read(path: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).expect(path)
}

/// Every Rust file under a folder of this crate.
pub fn files(path: &str) -> Vec<String> {
    let Ok(entries) = Path::new(env!("CARGO_MANIFEST_DIR")).join(path).read_dir() else {
        return Vec::from_iter(path.ends_with(".rs").then(|| path.to_owned()));
    };
    let names = entries.map(|entry| entry.unwrap().file_name());
    names.flat_map(|name| files(&format!("{path}/{}", name.display()))).collect()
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

/// The seed is fixed. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make a run longer, or another one.
pub fn config() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// A policy, and a class of at least two that is aimed at its edges.
pub fn graded_classes() -> impl Strategy<Value = (Policy, Vec<Student>)> {
    any::<Policy>().prop_flat_map(|policy| {
        let class = (
            grades::strategy::classes(&policy),
            [(); 2].map(|()| grades::strategy::students(&policy)),
        );
        (Just(policy), class.prop_map(|(class, two)| [class, two.to_vec()].concat()))
    })
}
