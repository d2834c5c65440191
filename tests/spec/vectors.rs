//! Keeps `spec/vectors` true.

use std::collections::BTreeSet;

use roster_spec::grades::{self, Policy, Profile, Student, Ties};
use roster_spec::lineup::{self, Case, Role};
use roster_spec::{Compare, Diagnostic, Parsed, Vector};

use crate::support::{cases, class, read};

/// Checks the error or the warnings, and gives what was read and its expected output.
fn agrees<T, P>(vector: &Vector<P>, parsed: Result<Parsed<T>, Diagnostic>) -> Option<(T, &str)> {
    assert_eq!(parsed.as_ref().err().map(Diagnostic::rule), vector.error, "{}", vector.name);
    assert_eq!(vector.output.is_some(), vector.error.is_none(), "{}", vector.name);
    let parsed = parsed.ok()?;
    let warnings = Vec::from_iter(parsed.warnings.iter().map(Diagnostic::rule));
    assert_eq!(warnings, vector.warnings, "{}", vector.name);
    Some((parsed.value, vector.output.as_deref()?))
}

#[test]
fn the_oracle_and_the_judge_agree_with_each_lineup_vector() {
    for vector in lineup::vectors() {
        let Some((cases, output)) = agrees(vector, lineup::parse(&vector.input)) else { continue };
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
    for vector in grades::vectors() {
        let policy = Policy::new(vector.profile);
        let Some((class, output)) = agrees(vector, grades::parse(&vector.input)) else { continue };
        assert_eq!(grades::output(&class, &policy), output, "{}", vector.name);
        assert_eq!(grades::judge(&class, output, &policy, Compare::Exact), [], "{}", vector.name);
        let plain = grades::input(&class, policy.profile.dialect());
        assert!(!vector.is_plain() || plain == vector.input, "{} is not plain", vector.name);

        let reversed = Vec::from_iter(class.iter().rev().cloned());
        let has_other_orders =
            policy.ties == Ties::Any && grades::output(&reversed, &policy) != output;
        assert_eq!(vector.any_tie_order, has_other_orders, "{}", vector.name);
    }
}

#[test]
fn every_band_has_a_vector_that_stands_at_its_edge() {
    for &profile in Profile::ALL {
        let policy = Policy::new(profile);
        let prefix = format!("{profile}-edge-of-");
        let found = grades::vectors().iter().filter_map(|vector| {
            let band = vector.name.strip_prefix(&prefix)?.to_owned();
            let percent = |student: &Student| grades::grade(student, &policy).percent();
            Some((band, Vec::from_iter(class(&vector.input).iter().map(percent))))
        });
        let edges =
            policy.scale.bands().filter(|&(_, minimum)| minimum > 0).map(|(letter, minimum)| {
                let band =
                    letter.as_str().to_lowercase().replace('-', "-minus").replace('+', "-plus");
                (band, vec![minimum, minimum - 1])
            });
        let [found, edges] = [BTreeSet::from_iter(found), BTreeSet::from_iter(edges)];
        let apart = Vec::from_iter(found.symmetric_difference(&edges));
        assert!(apart.is_empty(), "vectors {prefix}* and the edges of the scale differ: {apart:?}");
    }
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
    for (problem, count) in
        [("lineup", lineup::vectors().len()), ("grades", grades::vectors().len())]
    {
        let file: serde_json::Value =
            serde_json::from_str(&read(&format!("spec/vectors/{problem}.json"))).unwrap();
        assert!(read("spec/vectors/versions.txt").contains(file["spec"].as_str().unwrap()));
        let mut names = BTreeSet::new();
        for vector in file["vectors"].as_array().unwrap() {
            let name = vector["name"].as_str().unwrap();
            assert!(
                name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-')),
                "{name}"
            );
            assert!(
                vector.as_object().unwrap().keys().all(|key| FIELDS.contains(&&**key)),
                "{name}"
            );
            assert_eq!(vector["profile"].is_string(), problem == "grades", "{name}");
            assert!(
                vector["input"].as_str().unwrap().is_ascii() && vector["rules"][0].is_string(),
                "{name}"
            );
            assert!(names.insert(name), "{name} is used twice");
        }
        assert_eq!(names.len(), count);
    }
}

#[test]
fn the_plain_vectors_reach_each_bound_and_pass_none() {
    for (profile, most_words) in [(Profile::Classic, 1), (Profile::Challenge, 3)] {
        let plain = grades::vectors()
            .iter()
            .filter(|vector| vector.is_plain() && vector.profile == profile);
        let classes: Vec<Vec<Student>> = plain.map(|vector| class(&vector.input)).collect();
        assert_eq!(classes.iter().map(Vec::len).max(), Some(1000));
        for name in [Student::first, Student::last] {
            let names = || classes.iter().flatten().map(name);
            assert_eq!(names().map(str::len).max(), Some(24));
            assert_eq!(names().map(|name| name.split(' ').count()).max(), Some(most_words));
            let others: BTreeSet<char> =
                names().flat_map(str::chars).filter(|c| !c.is_alphabetic() && *c != ' ').collect();
            assert_eq!(others, ['\'', '-'].into());
            assert!(names().any(|name| name == name.to_lowercase()));
        }
    }
    let plain = lineup::vectors().iter().filter(|vector| vector.is_plain());
    let inputs: Vec<Vec<Case>> = plain.map(|vector| cases(&vector.input)).collect();
    assert_eq!(inputs.iter().map(Vec::len).max(), Some(1000));
    for role in Role::ALL {
        assert!(
            inputs
                .iter()
                .flatten()
                .any(|case| case.squad().iter().all(|player| player.role() == role))
        );
    }
}
