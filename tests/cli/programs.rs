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
#[ignore = "a long run, for .ci/run"]
fn the_table_has_a_row_for_each_program_however_it_fails() {
    let folder = class();
    let words = "check grades --cases 10 --timeout 600 --programs class/list.toml --save kept";
    insta::assert_snapshot!(folder.run(words).transcript(words));
    assert_eq!(
        folder.read("kept/%2E.%2Fλ %3Crounds%3E/grades.average.in"),
        "Al Ash 94 94 94 95 95\n"
    );
    insta::assert_snapshot!("report_of_a_failed_build", folder.read("kept/unbuilt/report.txt"));
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn json_and_junit_have_an_entry_for_each_program() {
    let folder = class();
    let report =
        folder.run("check grades --cases 10 --programs class/list.toml --format json").json();
    let entries = report["programs"].as_array().unwrap();
    let mut rows = Vec::new();
    for entry in entries {
        let row = format!("{} {} {:?}", entry["verdict"], entry["error"]["stage"], broken(entry));
        rows.push(row.replace('"', ""));
    }
    let expected = [
        "pass null []",
        "fail null [grades.average]",
        "fail build []",
        "fail start []",
        "fail null [run.exit]",
    ];
    assert_eq!(rows, expected);
    assert_eq!(report["verdict"], "fail");
    assert_eq!(entries[0]["cases"], entries[1]["cases"]);

    let xml =
        folder.run("check grades --cases 10 --programs class/list.toml --format junit").stdout;
    let document = roxmltree::Document::parse(&xml).unwrap();
    let suites = document.descendants().filter(|node| node.has_tag_name("testsuite"));
    let rows = suites.map(|suite| {
        ["name", "failures", "errors"].map(|name| suite.attribute(name).unwrap()).join(" ")
    });
    assert_eq!(
        rows.collect::<Vec<_>>(),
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
        &format!("{one}size = '30'"),
        &format!("{one}closing-line = ''"),
        &format!("{one}each = '*'"),
        &one.replace("name = 'a'", "each = '*/main.py'"),
        &one.replace("name = 'a'", "each = '*'").repeat(2),
    ];
    let words = "check lineup --programs list.toml";
    insta::assert_snapshot!(
        lists
            .map(|list| Folder::new().write("list.toml", list).run(words).transcript(words))
            .concat()
    );
}

#[test]
fn a_folder_of_submissions_goes_to_marks_and_a_report_for_each() {
    let list = "[[program]]\neach = 'all/*/*.sh'\nbuild = ['sh', '-n', '{file}']\nrun = ['sh', '{file}']\n\
                [[program]]\neach = 'all/di/main.sh'\nrun = ['sh', '{file}']\noutput-file = 'out'";
    let folder = Folder::new();
    folder
        .write("c[1]/list.toml", list)
        .write("c[1]/all/ed/main.txt", "")
        .write("c[1]/all/al/._main.sh", "(");
    for (name, script) in [
        ("al", "roster-spec lineup"),
        ("bo", "if"),
        ("cy", "true"),
        ("di", "roster-spec lineup > out"),
    ] {
        folder.write(&format!("c[1]/all/{name}/main.sh"), script);
    }
    let ran = folder.run(
        "check lineup --cases 0 --timeout 600 --programs ./c[1]/list.toml --format csv --save kept",
    );
    insta::assert_snapshot!(
        ran.transcript("check lineup --programs list.toml --format csv --save kept")
    );
    for (name, verdict) in [("al", "PASS"), ("bo", "FAIL"), ("cy", "FAIL"), ("di", "PASS")] {
        assert!(
            folder.read(&format!("kept/all%2F{name}%2Fmain.sh/report.txt")).starts_with(verdict)
        );
    }
}

#[test]
fn a_failed_build_shows_the_end_of_its_output() {
    let list = "[[program]]\nname = 'a'\nbuild = ['sh', '-c', 'seq 9000; seq 9000 >&2; echo oops >&2; exit 1']\nrun = ['true']";
    assert!(
        Folder::new()
            .write("list.toml", list)
            .run("check lineup --programs list.toml")
            .stdout
            .ends_with("    9000\n    oops\n")
    );
}

#[test]
fn a_replay_line_builds_again_in_a_private_copy() {
    let folder = Folder::new();
    let list = "[[program]]\neach = 'all/*.sh'\nbuild = ['cp', '{file}', '{cwd}/main']\nrun = ['sh', 'main']";
    folder.write("list.toml", list).write("all/al.sh", "exit 7").write("all/bo.sh", "exit 8");
    let report = folder.run("check grades --programs list.toml --format json").json();
    let replay = report["programs"][0]["findings"][0]["replay"].as_str().unwrap();
    assert!(folder.shell(replay).stdout.contains("ended with status 7"), "{replay}");
    assert!(!folder.path("all/main").exists());
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn a_signal_ends_a_list_whose_programs_cannot_be_started() {
    let folder = Folder::new();
    let tables = (0..20_000).map(|n| format!("[[program]]\nname = '{n}'\nrun = ['./none']\n"));
    folder.write("list.toml", tables.collect::<String>());
    let ran = folder.shell(
        "roster-spec check lineup --programs list.toml --save kept &
         for _ in $(seq 6000); do [ -e kept/0 ] && break; sleep 0.01; done; kill $!; wait $!",
    );
    assert_eq!((ran.code, &*ran.stdout), (130, ""));
    assert!(folder.path("kept/0/report.txt").exists() && !folder.path("kept/19999").exists());
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn at_size_30_a_program_that_rounds_wrongly_is_run_at_most_250_times() {
    for rounding in ["nearest", "ceil"] {
        let folder = Folder::new();
        let script = format!("echo >> runs; roster-spec grades --rounding {rounding}");
        let report = folder.run_with("check grades --size 1..30 -- sh -c", &[&script], "").stdout;
        assert!(report.contains(&format!("it passes with:\n  --rounding {rounding}")), "{report}");
        assert!(folder.read("runs").len() <= 250, "{}", folder.read("runs").len());
    }
}
