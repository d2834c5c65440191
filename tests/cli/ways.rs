//! Programs that take their input, or give their answer, in ways of their own.

use crate::support::Folder;

const NEEDS_COMMAS: &str = "awk 'NF && $2 != \",\" && !/ , / { exit 1 } 1'";
const NEEDS_AN_EMPTY_LINE: &str = "awk '!NF { printf \"%s\", all } { all = all $0 \"\\n\" }'";

/// The flags that the report on this script names, after it is seen that they make it pass.
#[track_caller]
fn advised(problem: &str, script: &str) -> String {
    let folder = Folder::new();
    let first = folder
        .write("main.sh", script)
        .run(&format!("check {problem} --cases 10 --format json -- sh main.sh"));
    assert!(!first.broken().is_empty());
    let flags =
        first.json()["hint"].as_str().expect(&first.stdout).lines().last().unwrap().to_owned();
    let second =
        folder.shell(&format!("roster-spec check {problem} --cases 10 {flags} -- sh main.sh"));
    assert_eq!(second.code, 0, "{second:?}");
    flags
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn the_flags_that_help_are_found_by_trying_them() {
    assert_eq!(
        advised("grades", &format!("{NEEDS_COMMAS} | roster-spec grades")),
        "--dialect comma"
    );
    assert_eq!(
        advised("grades", &format!("{NEEDS_AN_EMPTY_LINE} | roster-spec grades")),
        "--closing-line ''"
    );
    assert_eq!(
        advised("lineup", "roster-spec lineup > 'my answer'; echo Done"),
        "--output-file 'my answer'"
    );
    let all = format!(
        "mkdir -p out; {NEEDS_COMMAS} | {NEEDS_AN_EMPTY_LINE} | roster-spec grades > out/report"
    );
    assert_eq!(
        advised("grades", &all),
        "--dialect comma --closing-line '' --output-file out/report"
    );
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn a_size_that_helps_is_found_by_trying_it() {
    assert_eq!(advised("grades", "roster-spec grades | grep ."), "--size 1..1000");
    assert_eq!(advised("grades", "head -n 200 | roster-spec grades | grep ."), "--size 1..200");
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn no_flag_is_named_that_does_not_help() {
    for script in [
        "true",
        "exit 1",
        "echo junk > report",
        "roster-spec grades | sed 's/%)  (/&X/'",
        "roster-spec grades | tac",
    ] {
        assert!(
            Folder::new().check("grades --format json", script).json()["hint"].is_null(),
            "{script}"
        );
    }
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn every_launch_keeps_the_size_and_every_total_is_still_sent() {
    let folder = Folder::new();
    let ran = folder.check(
        "grades --size 20..30 --jobs 1 --format json",
        "tee in | roster-spec grades --rounding ceil; wc -l < in >> sizes",
    );
    assert_eq!(ran.broken(), ["grades.average"]);
    assert!(
        folder.read("sizes").lines().all(|size| (20..=30).contains(&size.trim().parse().unwrap()))
    );
    let covered = ran.json()["covered"].to_string();
    assert!(
        covered.contains("every total") && covered.contains("Left out 40 vectors"),
        "{covered}"
    );
}

#[test]
fn the_answer_is_the_fresh_file_and_never_the_users_own_or_what_is_printed() {
    let folder = Folder::new();
    folder.write("report", "mine");
    let check = |script| {
        folder.run_with(
            "check lineup --cases 0 --format json --output-file report -- sh -c",
            &[script, "report"],
            "",
        )
    };
    let right = check("roster-spec lineup > $0; echo Done");
    assert_eq!(
        (right.code, &right.json()["passed_over"][0], folder.read("report")),
        (0, &"Done".into(), "mine".into())
    );
    for script in ["roster-spec lineup", "mkfifo report"] {
        assert!(
            check(script).json()["findings"][0]["message"]
                .as_str()
                .unwrap()
                .contains("wrote no file `report`")
        );
    }
    assert_eq!(check("yes > report").broken(), ["run.output"]);
}
