//! Keeps `spec/vectors` true.

use std::collections::BTreeSet;

use roster_spec::grades::{self, Policy, Profile, Student, Ties};
use roster_spec::lineup::{self, Case, Role};
use roster_spec::{Compare, Diagnostic, Parsed, RuleId, Vector};
use serde_json::{Value, json};

use crate::support::{cases, class, read, worked_example};

/// Checks the vector's error or its warnings, and gives what was read.
fn checked<T, P>(vector: &Vector<P>, parsed: Result<Parsed<T>, Diagnostic>) -> Option<T> {
    let name = &vector.name;
    assert_eq!(parsed.as_ref().err().map(Diagnostic::rule), vector.error, "{name}");
    assert_eq!(vector.output.is_some(), vector.error.is_none(), "{name}");

    let parsed = parsed.ok()?;
    let warnings: Vec<RuleId> = parsed.warnings.iter().map(Diagnostic::rule).collect();
    assert_eq!(warnings, vector.warnings, "{name}");
    Some(parsed.value)
}

#[test]
fn the_oracle_and_the_judge_agree_with_each_lineup_vector() {
    for vector in lineup::vectors() {
        let Some(cases) = checked(vector, lineup::parse(&vector.input)) else { continue };
        let name = &vector.name;
        let output = vector.output.as_deref().unwrap();
        assert_eq!(lineup::output(&cases), output, "{name}");
        assert_eq!(lineup::judge(&cases, output, Compare::Exact), [], "{name}");
        if vector.is_plain() {
            assert!(lineup::input(&cases) == vector.input, "{name} is not plain");
        }
    }
}

#[test]
fn the_oracle_and_the_judge_agree_with_each_grades_vector() {
    for vector in grades::vectors() {
        let Some(class) = checked(vector, grades::parse(&vector.input)) else { continue };
        let name = &vector.name;
        let output = vector.output.as_deref().unwrap();
        let policy = Policy::new(vector.profile);
        assert_eq!(grades::output(&class, &policy), output, "{name}");
        assert_eq!(grades::judge(&class, output, &policy, Compare::Exact), [], "{name}");
        if vector.is_plain() {
            let plain = grades::input(&class, vector.profile.dialect());
            assert!(plain == vector.input, "{name} is not plain");
        }

        let reversed: Vec<Student> = class.into_iter().rev().collect();
        let order_shows = grades::output(&reversed, &policy) != output;
        assert_eq!(vector.any_tie_order, policy.ties == Ties::Any && order_shows, "{name}");
    }
}

fn file(problem: &str) -> Value {
    serde_json::from_str(&read(&format!("spec/vectors/{problem}.json"))).unwrap()
}

#[test]
fn each_grades_vector_with_an_output_has_the_oracles_rows() {
    let file = file("grades");
    for (index, vector) in grades::vectors().iter().enumerate() {
        let policy = Policy::new(vector.profile);
        let rows = match grades::parse(&vector.input) {
            Ok(parsed) => json!(grades::rank(&parsed.value, &policy)),
            Err(_) => Value::Null,
        };
        assert!(file["vectors"][index]["rows"] == rows, "{}", vector.name);
    }
}

#[test]
fn the_example_files_are_the_plain_input_of_the_worked_examples() {
    assert_eq!(worked_example(), lineup::vectors()[0].input);
    assert_eq!(read("spec/examples/grades.in"), grades::vectors()[0].input);
}

#[test]
fn aligned_shirts_change_nothing_and_get_no_warning_of_their_own() {
    let name = "aligned-shirts-and-no-closing-zero";
    let vector = lineup::vectors().iter().find(|vector| vector.name == name).unwrap();
    assert!(vector.input.starts_with(" 9 PlayerA"));
    let parsed = lineup::parse(&format!("{}0\n", vector.input)).unwrap();
    assert_eq!(parsed.value, cases(&worked_example()));
    assert!(parsed.warnings.is_empty());
}

/// The percentages of each vector that is named for the edge of a band, in the order of the file.
fn percentages_at_edges(policy: &Policy) -> Vec<Vec<u8>> {
    let prefix = format!("{}-edge-of-", policy.profile);
    let mut edges = Vec::new();
    for vector in grades::vectors().iter().filter(|vector| vector.name.starts_with(&prefix)) {
        let class = class(&vector.input);
        edges.push(class.iter().map(|student| grades::grade(student, policy).percent()).collect());
    }
    edges
}

#[test]
fn every_band_has_a_vector_that_stands_at_its_edge() {
    for &profile in Profile::ALL {
        let policy = Policy::new(profile);
        let mut edges = Vec::new();
        for (_, minimum) in policy.scale.bands() {
            if minimum > 0 {
                edges.push([minimum, minimum - 1]);
            }
        }
        assert_eq!(percentages_at_edges(&policy), edges, "{profile}");
    }
}

fn is_lower_case_with_hyphens(name: &str) -> bool {
    name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
}

#[test]
fn the_files_have_the_documented_fields_ascii_input_and_distinct_names() {
    const FIELDS: [&str; 9] = [
        "name",
        "rules",
        "profile",
        "input",
        "output",
        "rows",
        "any_tie_order",
        "warnings",
        "error",
    ];
    for problem in ["lineup", "grades"] {
        let file = file(problem);
        assert!(read("spec/vectors/versions.txt").contains(file["spec"].as_str().unwrap()));

        let mut names = BTreeSet::new();
        for vector in file["vectors"].as_array().unwrap() {
            let name = vector["name"].as_str().unwrap();
            assert!(is_lower_case_with_hyphens(name), "{name}");
            assert!(names.insert(name), "{name} is used twice");
            for field in vector.as_object().unwrap().keys() {
                assert!(FIELDS.contains(&field.as_str()), "{name} has {field}");
            }
            assert_eq!(vector["profile"].is_string(), problem == "grades", "{name}");
            assert!(vector["input"].as_str().unwrap().is_ascii(), "{name}");
            assert!(vector["rules"][0].is_string(), "{name}");
        }
    }
}

fn assert_names_reach_each_bound(names: &[&str], most_words: usize) {
    assert_eq!(names.iter().map(|name| name.len()).max(), Some(24));
    assert_eq!(names.iter().map(|name| name.split(' ').count()).max(), Some(most_words));
    assert!(names.iter().any(|name| **name == name.to_lowercase()));

    let mut signs: BTreeSet<char> = names.concat().chars().collect();
    signs.retain(|&sign| !sign.is_alphabetic() && sign != ' ');
    assert_eq!(signs, BTreeSet::from(['\'', '-']));
}

#[test]
fn the_plain_grades_vectors_reach_each_bound_and_pass_none() {
    for (profile, most_words) in [(Profile::Classic, 1), (Profile::Challenge, 3)] {
        let mut classes = Vec::new();
        for vector in grades::vectors() {
            if vector.is_plain() && vector.profile == profile {
                classes.push(class(&vector.input));
            }
        }
        assert_eq!(classes.iter().map(Vec::len).max(), Some(1000));

        for name in [Student::first, Student::last] {
            let names: Vec<&str> = classes.iter().flatten().map(name).collect();
            assert_names_reach_each_bound(&names, most_words);
        }
    }
}

fn has_only(case: &Case, role: Role) -> bool {
    case.squad().iter().all(|player| player.role() == role)
}

#[test]
fn the_plain_lineup_vectors_reach_each_bound_and_pass_none() {
    let plain = lineup::vectors().iter().filter(|vector| vector.is_plain());
    let inputs: Vec<Vec<Case>> = plain.map(|vector| cases(&vector.input)).collect();
    assert_eq!(inputs.iter().map(Vec::len).max(), Some(1000));
    for role in Role::ALL {
        assert!(inputs.iter().flatten().any(|case| has_only(case, role)), "{role}");
    }
}
