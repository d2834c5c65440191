//! Every rule has its section in the prose, and every rule on input and answers has a vector.

use std::collections::BTreeSet;

use roster_spec::{RuleId, grades, lineup};

use crate::support::read;

#[test]
fn every_rule_starts_its_section_with_its_summary() {
    let pages = ["spec/lineup.md", "spec/grades.md", "spec/conformance.md"].map(read).concat();
    for rule in RuleId::ALL {
        let start = format!("### `{rule}`\n\n{}\n", rule.summary());
        assert!(pages.contains(&start), "`src/base/summary.rs` and `spec/` differ on {rule}");
    }
}

#[test]
fn every_rule_on_input_and_answers_has_a_vector() {
    let aims = lineup::vectors().iter().flat_map(|vector| &vector.rules);
    let aims = aims.chain(grades::vectors().iter().flat_map(|vector| &vector.rules));
    let rules = RuleId::ALL.iter().filter(|rule| !rule.as_str().starts_with("run."));
    assert_eq!(aims.collect::<BTreeSet<_>>(), rules.collect());
}
