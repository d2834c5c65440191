//! Holds the crate to the two original programs and to published files, none of which it may ship.
//!
//! They lie in `../shared`. `.ci/run` builds the programs into the folder `ROSTER_SPEC_ORIGINALS`.

use std::fmt::Write;
use std::{env, fs};

use roster_spec::grades::{self, Profile};
use roster_spec::lineup;

use crate::support::{Folder, run};

const SHARED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared");

fn shared(path: &str) -> String {
    fs::read_to_string(format!("{SHARED}/{path}")).expect(path)
}

/// A folder in which `built` holds the original programs.
fn folder() -> Folder {
    let built = env::var("ROSTER_SPEC_ORIGINALS").expect("ROSTER_SPEC_ORIGINALS");
    let folder = Folder::new();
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
    assert!(ours == original_lineup(&input), "the outputs differ");
}

#[test]
#[ignore = "needs ../shared"]
fn grades_equals_the_original_on_every_total_with_ties_long_names_and_one_digit_scores() {
    let mut input = String::new();
    for index in 0..2 * 501_usize {
        // Steps of 7 reach each of the 501 totals twice, out of order.
        let total = index * 7 % 501;
        let scores = [100, 0, 400, 200, 300].map(|before| total.saturating_sub(before).min(100));
        let scores = scores.map(|score| score.to_string()).join(" ");
        let first = "Fé".repeat(1 + index % 7);
        let last = "L".repeat(1 + index % 13);
        writeln!(input, "{first} {last} {scores}").unwrap();
    }
    input += &run("generate grades --cases 1000", "").ok();

    let ours = run("grades", &input).ok();
    assert_eq!(ours.lines().count(), 2002);
    assert!(ours == original_grades(&input), "the outputs differ");
}

#[test]
#[ignore = "needs ../shared"]
fn the_originals_confirm_the_plain_vectors() {
    for vector in lineup::vectors().iter().filter(|vector| vector.is_plain()) {
        assert_eq!(Some(original_lineup(&vector.input)), vector.output, "{}", vector.name);
    }
    // No original follows the challenge profile.
    let plain = grades::vectors().iter().filter(|vector| vector.is_plain());
    for vector in plain.filter(|vector| vector.profile == Profile::Classic) {
        assert_eq!(Some(original_grades(&vector.input)), vector.output, "{}", vector.name);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_published_samples_have_their_published_answers() {
    let ours = run("lineup --strict", shared("published/lineup-sample.in")).ok();
    assert_eq!(ours, shared("published/lineup-sample.out"));

    let input = format!("{SHARED}/published/grades-example.in");
    let output = format!("{SHARED}/published/grades-example.out");
    for profile in ["classic", "challenge"] {
        let words = format!("judge grades --format json --profile {profile}");
        let judged = Folder::new().run_with(&words, &[&input, &output], "");
        assert!(judged.broken().is_empty(), "{}", judged.stdout);
        assert_eq!(judged.json()["cases"], 2);
    }
}

/// The rows below the header. The solver lists tied students in an order of their own.
fn sorted_rows(csv: &str) -> Vec<&str> {
    let mut rows: Vec<&str> = csv.lines().skip(1).collect();
    rows.sort_unstable();
    rows
}

#[test]
#[ignore = "needs ../shared"]
fn the_published_roster_gives_the_solvers_sheet_under_that_solvers_policy() {
    let policy = "--rounding nearest --scale A+=97,A=94,A-=90,B+=87,B=84,B-=80,C+=77,C=74,C-=70,D+=67,D=64,D-=60,F=0";
    let sheet = shared("published/grades-class-solver-sheet.tsv");
    let sheet = sheet.replace(" \t", "\t").replace('\t', ",");
    assert_eq!(sorted_rows(&sheet).len(), 30);
    for separator in ["tabs", "spaces"] {
        let roster = shared(&format!("published/grades-class-{separator}.in"));
        let ours = run(&format!("grades --strict --format csv {policy}"), roster).ok();
        assert_eq!(sorted_rows(&ours), sorted_rows(&sheet));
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
    let folder = folder();
    let java = "--input-file Grades -- java -cp built C0167_Intermediate";
    let lineup = folder.run("check lineup --compare exact --format json -- built/team_arrangement");
    assert!(lineup.broken().is_empty(), "{}", lineup.stdout);
    let classic = folder.run(&format!("check grades --compare exact --format json {java}"));
    assert!(classic.broken().is_empty(), "{}", classic.stdout);

    let words = format!("check grades --profile challenge --dialect plain --format json {java}");
    let challenged = folder.run(&words);
    assert_eq!(challenged.broken(), ["grades.average", "grades.letter"]);
    assert_eq!(challenged.json()["observed"]["profile"], "classic");
}
