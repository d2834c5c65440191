//! Imports run one way, and neither definition of the rules can reach the other.

use std::collections::{BTreeMap, BTreeSet};

use crate::support::{files, read};

/// Each may import only those before it. The two public modules stand side by side.
const LAYERS: [&str; 11] = [
    "base", "spec", "parse", "judge", "strategy", "grades", "lineup", "run", "check", "class",
    "cli",
];

/// A file's code, without its comments and the insides of its strings.
fn code(file: &str) -> String {
    let text = read(file);
    let lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    lines.flat_map(|line| line.split('"').step_by(2).chain(["\n"])).collect()
}

fn module(file: &str) -> Vec<&str> {
    file.trim_end_matches(".rs").trim_end_matches("/mod").split('/').skip(1).collect()
}

/// The paths from the crate's root that a file names, with `a::{b, c}` as `a::b` and `a::c`.
fn paths(file: &str) -> Vec<Vec<String>> {
    let code = code(file);
    let own: Vec<String> = module(file).into_iter().map(String::from).collect();
    let roots = [("crate::", &own[..0]), ("super::", &own[..own.len() - 1]), ("self::", &own[..])];
    let is_path = |c: char| c.is_alphanumeric() || "_:".contains(c);
    let mut paths = Vec::new();
    for (prefix, root) in roots {
        for (at, _) in code.match_indices(prefix) {
            let rest = &code[at + prefix.len()..];
            let (stem, rest) = rest.split_at(rest.find(|c| !is_path(c)).unwrap());
            let group = rest.strip_prefix('{').map_or("", |rest| rest.split('}').next().unwrap());
            for leaf in group.split(',') {
                let path = stem.to_owned() + leaf.split_whitespace().next().unwrap_or("");
                paths
                    .push(root.iter().cloned().chain(path.split("::").map(String::from)).collect());
            }
        }
    }
    paths
}

/// For each file of the library, the other files that it names.
fn imports() -> BTreeMap<String, BTreeSet<String>> {
    let mut all = files("src");
    all.retain(|file| !["src/lib.rs", "src/main.rs"].contains(&&**file));
    let home = |path: &Vec<String>| {
        let holds =
            |file: &&String| module(file).into_iter().eq(path.iter().take(module(file).len()));
        all.iter().filter(holds).max_by_key(|file| module(file).len()).cloned()
    };
    let named =
        |file: &String| paths(file).iter().filter_map(home).filter(|it| it != file).collect();
    all.iter().map(|file| (file.clone(), named(file))).collect()
}

#[test]
fn each_folder_imports_only_those_before_it() {
    let layer = |name: &str| LAYERS.iter().position(|layer| *layer == name);
    for file in imports().keys() {
        for path in paths(file).iter().filter(|path| !path[0].is_empty()) {
            let is_before = layer(&path[0]).is_some() && layer(&path[0]) <= layer(module(file)[0]);
            assert!(is_before, "{file} imports {path:?}");
        }
    }
}

#[test]
fn no_two_files_import_each_other() {
    let imports = imports();
    assert!(imports["src/cli/checker.rs"].contains("src/cli/advice.rs"));
    for (file, others) in &imports {
        for other in others {
            assert!(!imports[other].contains(file), "{file} and {other} import each other");
        }
    }
}

#[test]
fn neither_problem_imports_the_other() {
    for (file, others) in imports() {
        for [own, other] in [["lineup", "grades"], ["grades", "lineup"]] {
            let crosses = file.contains(own) && others.iter().any(|named| named.contains(other));
            assert!(!crosses, "{file} imports {other}");
        }
    }
}

#[test]
fn no_judge_reaches_the_rules_and_no_rule_reaches_the_relations() {
    for (file, others) in imports() {
        let names = |ending| others.iter().any(|other| other.ends_with(ending));
        if file.ends_with("rules.rs") {
            assert!(!names("relations.rs"), "{file}");
        } else if ["spec", "judge"].contains(&module(&file)[0]) {
            // `rules.rs` also adds two methods to the model, which need no import.
            let calls = [".total()", "Student::total", ".record()", "Player::record"];
            let code = code(&file);
            assert!(!names("rules.rs") && !calls.iter().any(|call| code.contains(call)), "{file}");
        }
    }
}
