//! Every rule has its prose, its code, a property and a vector, and none of those cites a rule that
//! does not exist.

use std::collections::BTreeSet;

use roster_spec::{RuleId, grades, lineup};

use crate::support::{read, sources};

/// Whatever stands in backquotes and has the form of a rule id.
fn cited(text: &str) -> BTreeSet<String> {
    let is_id = |word: &&str| {
        word.split_once('.').is_some_and(|(group, name)| {
            ["lineup", "grades", "run"].contains(&group)
                && !["md", "rs", "json", "in"].contains(&name)
                && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-')
                && !name.is_empty()
        })
    };
    text.split('`').filter(is_id).map(String::from).collect()
}

#[test]
fn every_rule_is_traced_and_every_citation_is_a_rule() {
    let all: BTreeSet<String> = RuleId::ALL.iter().map(RuleId::to_string).collect();
    // The rules on processes have no input or output of their own, so they have tests instead.
    let (on_processes, on_problems): (BTreeSet<_>, BTreeSet<_>) =
        all.iter().cloned().partition(|id| id.starts_with("run."));

    let pages = ["spec/lineup.md", "spec/grades.md"].map(read).concat();
    let sections = pages.split("\n### ").skip(1).filter(|section| section.contains("```example"));
    let explained: String = sections.map(|section| section.lines().next().unwrap()).collect();
    assert_eq!(cited(&explained), on_problems, "sections of the prose that have an example");
    assert!(cited(&read("spec/conformance.md")).is_superset(&on_processes), "spec/conformance.md");
    assert_eq!(
        cited(
            &(pages
                + &read("spec/conformance.md")
                + &read("spec/commands.md")
                + &read("README.md"))
        ),
        all,
        "the docs"
    );

    assert_eq!(cited(&sources("src").replace(&read("src/base/rule_id.rs"), "")), all, "the code");
    let properties = sources("tests/spec/properties") + &sources("tests/readers");
    assert_eq!(cited(&properties), on_problems, "the properties");
    let tests = read("tests/cli/processes.rs");
    for rule in &on_processes {
        let expects_it = |test: &str| test.contains(&format!("broken(), [\"{rule}\"]"));
        assert!(tests.split("#[test]").skip(1).any(expects_it), "no test breaks {rule} alone");
    }

    let aims = lineup::vectors().iter().flat_map(|vector| &vector.rules);
    let aims = aims.chain(grades::vectors().iter().flat_map(|vector| &vector.rules));
    assert_eq!(aims.map(RuleId::to_string).collect::<BTreeSet<_>>(), on_problems, "the vectors");
}
