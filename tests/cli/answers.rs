//! Snapshots of answers in every format.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use roster_spec::grades::{Dialect, Policy, Student};
use roster_spec::{Compare, grades, lineup};
use serde_json::json;

use crate::support::{Folder, GRADES, LINEUP, run};

const LINEUP_CREDIT: &str = "The figures are those of the statement of UVa 1219, Team Arrangement.";
const GRADES_CREDIT: &str =
    "The figures are those of r/dailyprogrammer #167 Intermediate, Final Grades.";

#[track_caller]
fn snapshot(name: &str, about: &str, input: &str, commands: &[&str]) {
    let transcript: String =
        commands.iter().map(|words| run(words, input).transcript(words)).collect();
    insta::with_settings!({ description => about, omit_expression => true }, {
        insta::assert_snapshot!(name, transcript);
    });
}

#[test]
fn the_worked_lineup() {
    let commands = ["lineup", "lineup --explain", "lineup --format json"];
    snapshot("worked_lineup", LINEUP_CREDIT, LINEUP, &commands);
}

#[test]
fn the_worked_grades() {
    let mut commands = Vec::new();
    for profile in ["classic", "challenge"] {
        for format in ["", " --format json", " --format csv", " --explain"] {
            commands.push(format!("grades --profile {profile}{format}"));
        }
    }
    let commands: Vec<&str> = commands.iter().map(String::as_str).collect();
    snapshot("worked_grades", GRADES_CREDIT, GRADES, &commands);
}

#[test]
fn a_tie_for_captain() {
    let input = LINEUP.replace("2003-2006 1999-2001", "2001-2006");
    snapshot(
        "captain_tie",
        "The worked example, with shirt 7 cut to six years.",
        &input,
        &["lineup --explain"],
    );
}

#[test]
fn an_impossible_squad() {
    let input = LINEUP.replace("4-4-2", "7-2-1").replace(" G ", " S ");
    let commands =
        ["lineup", "lineup --explain", "lineup --format json", "lineup --format json --explain"];
    snapshot("impossible", "The worked example in 7-2-1, with no goalkeeper.", &input, &commands);
}

#[test]
fn ties_long_names_and_a_formula() {
    let input = "Maximiliana , Featherstonehaugh 70 70 70 70 70\n=1+1,\"Ash, Jr.\",70,70,70,70,74\n太郎 山田 100 9 0 100 100\n";
    let commands = [
        "grades",
        "grades --profile challenge",
        "grades --format csv",
        "grades --rounding ceil --scale Pass=71,Fail=0",
    ];
    snapshot("ties_and_long_names", input, input, &commands);
    let tie = "Bo Bay 70 70 70 70 70\nAl Ash 70 70 70 70 74\n";
    snapshot(
        "explained_tie",
        tie,
        tie,
        &["grades --explain --format json", "grades --explain --format csv"],
    );
}

#[test]
fn nothing_to_answer() {
    assert_eq!(run("lineup", "0\n").ok() + &run("lineup --format json", "0\n").ok(), "[]\n");
    for (words, stdout) in
        [("grades", ""), ("grades --format json", "[]\n"), ("grades --strict", "")]
    {
        let ran = run(words, "");
        assert_eq!(
            (ran.code, &*ran.stdout, &*ran.stderr),
            (0, stdout, "warning: <stdin> has no students\n")
        );
    }
}

#[test]
fn the_rules() {
    snapshot(
        "rules",
        "Every rule.",
        "",
        &["rules", "rules grades.rank", "rules grades.rank --format json"],
    );
    assert_eq!(
        run("rules --format json", "").json().as_array().unwrap().len(),
        roster_spec::RuleId::ALL.len()
    );
}

#[test]
fn help() {
    let commands = ["", "lineup", "grades", "rules", "generate", "judge", "check", "export"]
        .map(|name| format!("{name} --help"));
    snapshot("help", "Every help page.", "", &commands.each_ref().map(|words| words.trim()));
}

#[test]
fn generated_input_is_legal_repeatable_and_of_the_size_asked_for() {
    for (problem, reader) in
        [("lineup", "lineup"), ("grades", "grades"), ("grades --profile challenge", "grades")]
    {
        let generate = |flags: &str| run(&format!("generate {problem} {flags}"), "").ok();
        for count in [0, 1001] {
            let answers = run(
                &format!("{reader} --strict --format json"),
                generate(&format!("--cases {count}")),
            )
            .json();
            assert_eq!(answers.as_array().unwrap().len(), count);
        }
        assert_eq!(generate(""), generate("--seed 0"));
        assert_ne!(generate(""), generate("--seed 1"));
    }
    assert_eq!(
        run("generate grades --dialect comma", "").ok().replace(" , ", " "),
        run("generate grades", "").ok()
    );
}

#[test]
fn the_library_serializes_what_the_commands_print() {
    let cases = lineup::parse(LINEUP).unwrap().value;
    assert_eq!(run("lineup --format json", LINEUP).json(), json!([lineup::select(&cases[0])]));
    let (class, policy) = (grades::parse(GRADES).unwrap().value, Policy::default());
    assert_eq!(run("grades --format json", GRADES).json(), json!(grades::rank(&class, &policy)));
    let judged =
        Folder::new().write("class", GRADES).run("judge grades class - --format json").json();
    assert_eq!(judged["findings"], json!(grades::judge(&class, "", &policy, Compare::Values)));
    assert_eq!(judged["policy"], json!(policy));
}

#[test]
fn names_stay_text_in_csv() {
    let csv = run("grades --format csv", "＝1＋1,\"Ash; Jr.\",1,1,1,1,1\n＠a,－b,1,1,1,1,1").ok();
    let rows = csv.lines().skip(1);
    let names: Vec<&str> = rows.map(|row| row.split_once(",1,").unwrap().0).collect();
    assert_eq!(names, ["'＝1＋1,\"Ash; Jr.\"", "'＠a,'－b"]);
}

#[test]
fn the_csv_reads_back_students_who_are_named_like_labels() {
    let class = "Test Student 9 8 7 6 5\nClass Average 5 5 5 5 5\nFirst Last 1 2 3 4 5\n";
    let csv = run("grades --format csv", class).ok();
    assert_eq!(run("grades --strict", csv).ok(), run("grades", class).ok());
}

#[test]
fn the_csv_with_a_sixth_score_added_is_a_table_like_any_other() {
    let csv = run("grades --format csv", "Al Ash 90 80 70 60 55").ok();
    let ran = run("grades", csv.replace("score5", "score5,score6").replace(",90", ",90,40"));
    assert!(ran.code == 2 && ran.stderr.contains("6 columns could be scores"), "{ran:?}");
}

/// Generated classes. Some are marked in fives, some are weak, and some have a name without a capital.
fn classes() -> impl Strategy<Value = Vec<Student>> {
    let class = grades::strategy::classes(&Policy::default());
    let step = prop::sample::select(&[1, 5, 5, 10]);
    let divisor = prop::sample::select(&[1, 1, 1, 4]);
    (class, step, divisor, any::<bool>()).prop_map(|(class, step, divisor, has_a_small_name)| {
        let mut changed = Vec::new();
        for student in class {
            let scores = student.scores().map(|score| score / divisor / step * step);
            let is_small = has_a_small_name && changed.is_empty();
            let last = if is_small { student.last().to_lowercase() } else { student.last().into() };
            changed.push(Student::new(student.first(), &last, scores).unwrap());
        }
        changed
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_csv_of_a_class_reads_back_as_that_class(class in classes(), explain in any::<bool>()) {
        let words = if explain { "grades --format csv --explain" } else { "grades --format csv" };
        let csv = run(words, grades::input(&class, Dialect::Plain)).stdout;
        let parsed = grades::parse(&csv).unwrap();

        let policy = Policy::default();
        prop_assert_eq!(grades::output(&parsed.value, &policy), grades::output(&class, &policy));
        prop_assert_eq!(parsed.warnings, []);
    }
}
