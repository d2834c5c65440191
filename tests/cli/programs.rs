//! `check --programs`: a whole class at once.

use crate::support::{Folder, broken};

const LIST: &str = r#"
[[program]]
name = "right"
dir = "right"
build = ["cp", "source", "main.sh"]
run = ["sh", "main.sh"]
input-file = "Grades"

[[program]]
name = "../λ <rounds>"
run = ["roster-spec", "grades", "--rounding", "ceil"]

[[program]]
name = "unbuilt"
build = ["sh", "-c", "echo 'main.c:1: oops' >&2; exit 1"]
run = ["./main"]

[[program]]
name = "missing"
run = ["./main"]

[[program]]
name = "crashes"
run = ["false"]
"#;

fn class() -> Folder {
    let folder = Folder::new();
    folder.write("class/list.toml", LIST).write("class/right/source", "roster-spec grades Grades");
    folder
}

#[test]
fn the_table_has_a_row_for_each_program_however_it_fails() {
    let (folder, words) =
        (class(), "check grades --cases 10 --programs class/list.toml --save kept");
    insta::assert_snapshot!(folder.run(words).transcript(words));
    assert_eq!(
        folder.read("kept/%2E.%2Fλ %3Crounds%3E/grades.average.in"),
        "Al Ash 88 88 88 89 89\n"
    );
}

#[test]
fn json_and_junit_have_an_entry_for_each_program() {
    let folder = class();
    let report =
        folder.run("check grades --cases 10 --programs class/list.toml --format json").json();
    let entries = report["programs"].as_array().unwrap();
    let row = |entry: &serde_json::Value| {
        format!("{} {} {:?}", entry["verdict"], entry["error"]["stage"], broken(entry))
            .replace('"', "")
    };
    let rows = [
        "pass null []",
        "fail null [grades.average]",
        "fail build []",
        "fail start []",
        "fail null [run.exit]",
    ];
    assert_eq!(Vec::from_iter(entries.iter().map(row)), rows);
    assert_eq!((&report["verdict"], &entries[0]["cases"]), (&"fail".into(), &entries[1]["cases"]));

    let xml =
        folder.run("check grades --cases 10 --programs class/list.toml --format junit").stdout;
    let document = roxmltree::Document::parse(&xml).unwrap();
    let suites = document.descendants().filter(|node| node.has_tag_name("testsuite"));
    let rows = suites.map(|suite| {
        ["name", "failures", "errors"].map(|name| suite.attribute(name).unwrap()).join(" ")
    });
    assert_eq!(
        Vec::from_iter(rows),
        ["right 0 0", "../λ <rounds> 1 0", "unbuilt 0 1", "missing 0 1", "crashes 1 0"]
    );
}

#[test]
fn a_list_saved_on_windows_passes_if_all_its_programs_do() {
    let list = "\u{feff}[[program]]\r\nname = 'ours'\r\nrun = ['roster-spec', 'lineup']\r\n";
    let report = Folder::new()
        .write("list.toml", list)
        .run("check lineup --cases 0 --programs list.toml")
        .ok();
    assert!(report.starts_with("PASS lineup (compare lines, seed 0): 1 of 1 program passed\n"));
}

#[test]
fn a_bad_list_is_refused_before_anything_runs() {
    let one = "[[program]]\nname = 'a'\nrun = ['true']\n";
    let lists = [
        "",
        &one.repeat(2),
        &one.replace("['true']", "[]"),
        &one.replace("['true']", "'./a.out'"),
        &format!("{one}input_file = 'x'"),
    ];
    let words = "check lineup --programs list.toml";
    insta::assert_snapshot!(
        lists
            .map(|list| Folder::new().write("list.toml", list).run(words).transcript(words))
            .concat()
    );
}
