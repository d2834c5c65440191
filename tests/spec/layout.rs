//! Imports run one way, and no judge can reach the rules that it is a second opinion on.

use std::collections::BTreeSet;

use crate::support::sources;

/// The words of the code under a path of `src`, without its comments.
fn words(path: &str) -> BTreeSet<String> {
    let text = sources(&format!("src/{path}"));
    let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    // Odd pieces lie inside string literals, which name rules and problems freely.
    let code = code.flat_map(|line| line.split('"').step_by(2));
    let words = code.flat_map(|piece| piece.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.map(String::from).collect()
}

#[track_caller]
fn assert_never_names(path: &str, forbidden: &[&str]) {
    let words = words(path);
    let named: Vec<_> = forbidden.iter().filter(|word| words.contains(**word)).collect();
    assert!(named.is_empty(), "src/{path} names {named:?}");
}

#[test]
fn no_judge_reaches_the_rules() {
    // All that a judge may import is listed here, and the methods that `rules.rs` adds to the model.
    for path in ["lineup/judge", "lineup/render.rs", "lineup/model.rs"] {
        assert_never_names(path, &["rules", "select", "record", "strategy"]);
    }
    for path in ["grades/judge", "grades/render.rs", "grades/model.rs", "grades/policy.rs"] {
        assert_never_names(path, &["rules", "strategy"]);
    }
    // These words have other uses in a judge, so only a path or a call gives them away.
    for problem in ["lineup", "grades"] {
        let text =
            ["judge", "render.rs"].map(|path| sources(&format!("src/{problem}/{path}"))).concat();
        let imports = text.split("\nuse ").skip(1).map(|rest| rest.split(';').next().unwrap());
        for import in imports {
            let mut names = import.split(|c: char| !c.is_alphanumeric() && c != '*');
            assert!(
                !names.any(|name| ["rank", "grade", "output", "*"].contains(&name)),
                "{import}"
            );
        }
        for call in ["::rank(", "::grade(", "::output(", ".total()", "Student::total"] {
            assert!(!text.contains(call), "the {problem} judge calls {call}");
        }
    }
}

#[test]
fn imports_run_from_the_commands_down_to_the_base() {
    assert_never_names("base", &["lineup", "grades", "check", "cli"]);
    assert_never_names("lineup", &["grades", "check", "cli"]);
    assert_never_names("grades", &["lineup", "check", "cli"]);
    assert_never_names("check", &["cli"]);
}
