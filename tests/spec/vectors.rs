//! Keeps `spec/vectors` true.

use std::collections::BTreeSet;

use roster_spec::{Compare, Diagnostic, Parsed, SPEC_VERSION, grades, lineup};
use serde::Deserialize;

use crate::support::{policy, read};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    spec: String,
    vectors: Vec<Vector>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vector {
    pub name: String,
    pub rules: Vec<String>,
    pub profile: Option<String>,
    pub input: String,
    output: Option<String>,
    error: Option<String>,
    warnings: Option<Vec<String>>,
}

impl Vector {
    pub fn is_plain(&self) -> bool {
        self.output.is_some() && self.warnings.is_none()
    }

    /// Checks the error or the warnings, and gives what was read and its expected output.
    fn agrees<T>(&self, parsed: Result<Parsed<T>, Diagnostic>) -> Option<(T, &str)> {
        assert_eq!(
            parsed.as_ref().err().map(|error| error.rule().to_string()),
            self.error,
            "{}",
            self.name
        );
        assert_eq!(self.output.is_some(), self.error.is_none(), "{}", self.name);
        let parsed = parsed.ok()?;
        let warnings: Vec<String> =
            parsed.warnings.iter().map(|warning| warning.rule().to_string()).collect();
        assert_eq!(
            Some(warnings).filter(|warnings| !warnings.is_empty()),
            self.warnings,
            "{}",
            self.name
        );
        Some((parsed.value, self.output.as_deref()?))
    }
}

pub fn vectors(problem: &str) -> Vec<Vector> {
    let file: File = serde_json::from_str(&read(&format!("spec/vectors/{problem}.json"))).unwrap();
    assert_eq!(file.spec, SPEC_VERSION);
    file.vectors
}

#[test]
fn the_oracle_and_the_judge_agree_with_each_lineup_vector() {
    for vector in vectors("lineup") {
        let Some((cases, output)) = vector.agrees(lineup::parse(&vector.input)) else { continue };
        assert_eq!(lineup::output(&cases), output, "{}", vector.name);
        assert_eq!(lineup::judge(&cases, output, Compare::Exact), [], "{}", vector.name);
        assert!(
            !vector.is_plain() || lineup::input(&cases) == vector.input,
            "{} is not plain",
            vector.name
        );
    }
}

#[test]
fn the_oracle_and_the_judge_agree_with_each_grades_vector() {
    for vector in vectors("grades") {
        let policy = policy(vector.profile.as_ref().unwrap());
        let Some((class, output)) = vector.agrees(grades::parse(&vector.input)) else { continue };
        assert_eq!(grades::output(&class, &policy), output, "{}", vector.name);
        assert_eq!(grades::judge(&class, output, &policy, Compare::Exact), [], "{}", vector.name);
        let plain = grades::input(&class, policy.profile.dialect());
        assert!(!vector.is_plain() || plain == vector.input, "{} is not plain", vector.name);
    }
}

#[test]
fn vectors_are_ascii_cite_rules_and_have_distinct_names_of_words() {
    for problem in ["lineup", "grades"] {
        let mut names = BTreeSet::new();
        for Vector { name, rules, input, .. } in vectors(problem) {
            assert!(
                name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-')),
                "{name}"
            );
            assert!(input.is_ascii() && !rules.is_empty(), "{name}");
            assert!(names.insert(name.clone()), "{name} is used twice");
        }
    }
}
