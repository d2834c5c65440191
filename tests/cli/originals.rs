//! Holds the crate to the two original programs and to published files, none of which it may ship.
//!
//! They lie in `../shared`. `.ci/run` builds the programs into the folder `ROSTER_SPEC_ORIGINALS`.

use std::fs;

use crate::support::{Folder, run};

const SHARED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared");

fn shared(path: &str) -> String {
    fs::read_to_string(format!("{SHARED}/{path}")).expect(path)
}

/// A folder in which `built` holds the original programs.
fn folder() -> Folder {
    let (folder, built) =
        (Folder::new(), std::env::var("ROSTER_SPEC_ORIGINALS").expect("ROSTER_SPEC_ORIGINALS"));
    std::os::unix::fs::symlink(fs::canonicalize(built).unwrap(), folder.path("built")).unwrap();
    folder
}

fn original_lineup(input: &str) -> String {
    folder().write("squads", input).shell("built/team_arrangement < squads").ok()
}

fn original_grades(input: &str) -> String {
    folder().write("Grades", input).shell("java -cp built C0167_Intermediate").ok()
}

#[test]
#[ignore = "needs ../shared"]
fn lineup_equals_the_original_on_5000_squads() {
    let input = run("generate lineup --cases 5000 --seed 1", "").ok();
    let ours = run("lineup --strict", &input).ok();
    assert_eq!(ours.matches("\n\n").count(), 5000);
    assert!(ours == original_lineup(&input));
}

#[test]
#[ignore = "needs ../shared"]
fn grades_equals_the_original_on_every_total_with_ties_long_names_and_one_digit_scores() {
    let student = |at: usize| {
        let total = at * 7 % 501;
        let scores =
            [100, 0, 400, 200, 300].map(|before| total.saturating_sub(before).min(100).to_string());
        format!("{} {} {}\n", "Fé".repeat(1 + at % 7), "L".repeat(1 + at % 13), scores.join(" "))
    };
    let input = (0..2 * 501).map(student).collect::<String>()
        + &run("generate grades --cases 1000", "").ok();
    let ours = run("grades", &input).ok();
    assert_eq!(ours.lines().count(), 2002);
    assert!(ours == original_grades(&input));
}

#[test]
#[ignore = "needs ../shared"]
fn the_originals_confirm_the_plain_vectors() {
    let mut confirmed = 0;
    for json in [
        include_str!("../../spec/vectors/lineup.json"),
        include_str!("../../spec/vectors/grades.json"),
    ] {
        let file: serde_json::Value = serde_json::from_str(json).unwrap();
        for vector in
            file["vectors"].as_array().unwrap().iter().filter(|vector| vector["warnings"].is_null())
        {
            let (input, Some(output)) =
                (vector["input"].as_str().unwrap(), vector["output"].as_str())
            else {
                continue;
            };
            match vector["profile"].as_str() {
                None => assert_eq!(original_lineup(input), output, "{}", vector["name"]),
                Some("classic") => assert_eq!(original_grades(input), output, "{}", vector["name"]),
                // No original follows the challenge profile.
                Some(_) => continue,
            }
            confirmed += 1;
        }
    }
    assert_eq!(confirmed, 50 + 42);
}

#[test]
#[ignore = "needs ../shared"]
fn the_published_samples_have_their_published_answers() {
    assert_eq!(
        run("lineup --strict", shared("published/lineup-sample.in")).ok(),
        shared("published/lineup-sample.out")
    );
    for profile in ["classic", "challenge"] {
        let [input, output] =
            ["in", "out"].map(|extension| format!("{SHARED}/published/grades-example.{extension}"));
        let judged = Folder::new().run_with(
            &format!("judge grades --format json --profile {profile}"),
            &[&input, &output],
            "",
        );
        assert!(judged.broken().is_empty() && judged.json()["cases"] == 2);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_published_roster_gives_the_solvers_sheet_under_that_solvers_policy() {
    let policy = "--rounding nearest --scale A+=97,A=94,A-=90,B+=87,B=84,B-=80,C+=77,C=74,C-=70,D+=67,D=64,D-=60,F=0";
    let sorted_rows = |csv: String| {
        let mut rows: Vec<String> = csv.lines().skip(1).map(String::from).collect();
        rows.sort();
        rows
    };
    let sheet = sorted_rows(
        shared("published/grades-class-solver-sheet.tsv").replace(" \t", "\t").replace('\t', ","),
    );
    assert_eq!(sheet.len(), 30);
    for roster in ["tabs", "spaces"] {
        let ours = run(
            &format!("grades --strict --format csv {policy}"),
            shared(&format!("published/grades-class-{roster}.in")),
        );
        assert_eq!(sorted_rows(ours.ok()), sheet);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn each_public_report_breaks_exactly_its_known_rules() {
    for (name, rules) in [
        ("joeygibson-clj", "letter"),
        ("speedybees-py", "letter"),
        ("hippie-cs", "letter score-order"),
        ("minikomi-rkt", "letter score-order"),
        ("anon167m-py", "average letter"),
        ("school-py", "average letter rank complete"),
    ] {
        let roster = format!("{SHARED}/reports/roster.in");
        let judged = Folder::new().run_with(
            "judge grades --profile challenge --format json",
            &[&roster, "-"],
            shared(&format!("reports/{name}.out")),
        );
        assert_eq!(judged.broken().join(" ").replace("grades.", ""), rules, "{name}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn check_passes_the_originals_and_finds_the_java_one_classic() {
    let (folder, java) = (folder(), "--input-file Grades -- java -cp built C0167_Intermediate");
    assert!(
        folder
            .run("check lineup --compare exact --format json -- built/team_arrangement")
            .broken()
            .is_empty()
    );
    assert!(
        folder
            .run(&format!("check grades --compare exact --format json {java}"))
            .broken()
            .is_empty()
    );
    let challenged = folder
        .run(&format!("check grades --profile challenge --dialect plain --format json {java}"));
    assert_eq!(challenged.broken(), ["grades.average", "grades.letter"]);
    assert_eq!(challenged.json()["observed"]["profile"], "classic");
}
