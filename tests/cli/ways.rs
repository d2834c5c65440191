//! Programs that take their input, or give their answer, in ways of their own.

use roster_spec::grades::{self, Student};
use roster_spec::lineup;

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
        "--output-file out/report --dialect comma --closing-line ''"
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
fn every_run_keeps_the_size_and_every_total_is_still_sent() {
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
    let vectors = roster_spec::grades::vectors().iter().filter(|vector| vector.is_plain());
    let classic = vectors.filter(|vector| vector.name.starts_with("classic-")).count();
    assert!(
        covered.contains("every total") && covered.contains(&format!(" {classic} vectors had")),
        "{covered}"
    );
}

#[test]
#[ignore = "a long run, for .ci/run"]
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

#[test]
fn a_program_that_opens_a_file_is_given_one_or_gets_a_pointer() {
    let folder = Folder::new();
    folder.write("main.sh", "roster-spec grades \"$1\"");
    let report = folder.run("check grades --cases 0 --format json -- sh main.sh").json();
    assert!(report["hint"].as_str().unwrap().ends_with("\n-- sh main.sh {input}"), "{report}");
    let report = folder.check("grades", "roster-spec grades marks.txt").stdout;
    assert!(report.ends_with("  --input-file NAME\n"), "{report}");
}

#[test]
fn a_bad_start_is_put_down_to_no_flag() {
    let script = "echo >> runs; [ $(wc -l < runs) -gt 5 ] && roster-spec grades";
    let report = Folder::new().check("grades --jobs 1 --format json", script).json();
    assert!(report["verdict"] == "fail" && report["hint"].is_null(), "{report}");
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn no_size_is_named_that_only_hides_the_failing_student() {
    // It loses a student with an apostrophe, and the vector that has one is a class of one.
    let script = "grep -v \"'\" | roster-spec grades";
    let report = Folder::new().check("grades --format json", script).json();
    assert!(report["verdict"] == "fail" && report["hint"].is_null(), "{report}");
}

/// The input of each run on a right program.
pub fn sent(words: &str) -> Vec<String> {
    let folder = Folder::new();
    let problem = words.split(' ').next().unwrap();
    let script = format!("tee -a sent | roster-spec {problem} $0; echo END >> sent");
    let profile = if words.contains("challenge") { "challenge" } else { "classic" };
    let policy = if problem == "grades" { format!("--profile {profile}") } else { String::new() };
    let ran = folder.run_with(&format!("check {words} --jobs 1 -- sh -c"), &[&script, &policy], "");
    assert_eq!(ran.code, 0, "{ran:?}");
    folder.read("sent").split_terminator("END\n").map(String::from).collect()
}

fn has_two_that_differ_only_in_case(names: &[String]) -> bool {
    names
        .iter()
        .any(|one| names.iter().any(|other| one != other && one.eq_ignore_ascii_case(other)))
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn every_trait_of_plain_input_reaches_a_program_at_every_size() {
    for size in ["1..1", "2..2", "2..30", "25..30", "200..1000"] {
        for (profile, lowest, most_words) in [("classic", 0, 1), ("challenge", 1, 3)] {
            let inputs = sent(&format!("grades --profile {profile} --cases 0 --size {size}"));
            let classes: Vec<_> =
                inputs.iter().map(|input| grades::parse(input).unwrap().value).collect();
            for name in [Student::first, Student::last] {
                let names = || classes.iter().flatten().map(name);
                assert_eq!(names().map(str::len).max(), Some(24), "{size}");
                assert_eq!(names().map(|name| name.split(' ').count()).max(), Some(most_words));
                assert!(["'", "-"].iter().all(|mark| names().any(|name| name.contains(mark))));
                assert!(names().any(|name| name == name.to_lowercase()));
            }
            let scores = || classes.iter().flatten().flat_map(Student::scores);
            assert_eq!([scores().min(), scores().max()], [Some(lowest), Some(100)]);
            let names = |class: &Vec<Student>| {
                class
                    .iter()
                    .map(|one| format!("{} {}", one.first(), one.last()))
                    .collect::<Vec<_>>()
            };
            let has_a_pair =
                classes.iter().any(|class| has_two_that_differ_only_in_case(&names(class)));
            assert!(has_a_pair || size == "1..1", "{size}");
        }
        let inputs = sent(&format!("lineup --cases 0 --size {}", size.replace("200..", "40..")));
        let cases: Vec<_> =
            inputs.iter().flat_map(|input| lineup::parse(input).unwrap().value).collect();
        let players = || cases.iter().flat_map(lineup::Case::squad);
        assert_eq!(players().map(|player| player.name().len()).max(), Some(20));
        assert_eq!(players().map(|player| player.spans().len()).max(), Some(20));
        assert!([1, 99].iter().all(|&shirt| players().any(|player| player.shirt() == shirt)));
        assert!(players().any(|player| player.record() == 9000));
        for role in lineup::Role::ALL {
            assert!(cases.iter().any(|case| case.squad().iter().all(|it| it.role() == role)));
        }
        let names = |case: &lineup::Case| {
            case.squad().iter().map(|player| player.name().to_owned()).collect::<Vec<_>>()
        };
        assert!(cases.iter().any(|case| has_two_that_differ_only_in_case(&names(case))));
    }
}

/// What the report on this script says that it does, and the flags that it ends with.
fn advice(words: &str, script: &str) -> String {
    let report = Folder::new()
        .write("main.sh", script)
        .shell(&format!("roster-spec check {words} -- sh main.sh"))
        .stdout;
    let after = report.split_once("Ran the program").unwrap();
    let after = after.0.find("What the program").map_or("", |at| &after.0[at..]).to_owned()
        + after.1.split_once("-- sh main.sh\n").unwrap().1;
    format!("== {script}\n{after}\n")
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn advice_offers_only_the_flags_that_differ_and_no_input_file_for_a_broken_program() {
    let all = [
        "roster-spec grades --rounding ceil",
        "roster-spec grades --profile challenge",
        "roster-spec grades marks.txt",
        "if true; then",
        "echo 'Error: Could not find or load main class Main' >&2; exit 1",
    ];
    insta::assert_snapshot!(
        all.map(|it| advice("grades --cases 0 --size 1..600 --timeout 600", it)).concat()
    );
}
