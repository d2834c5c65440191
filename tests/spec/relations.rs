//! What each relation says of a wrong answer, and whom it points at.

use std::fmt::Write;

use roster_spec::check::{Check, Status};
use roster_spec::grades::{self, Claim, Student};
use roster_spec::lineup::{self, Case};
use roster_spec::{Finding, RuleId};

use crate::support::{cases, class, messages, policy, rules, worked_example};

/// The messages on these shirts, for the worked example with one piece of its text replaced.
fn on_shirts([old, new]: [&str; 2], shirts: &[u32]) -> String {
    let case = &cases(&worked_example().replace(old, new))[0];
    messages(&lineup::judge_answer(case, Some(shirts))).join("\n")
}

#[test]
fn each_wrong_lineup_is_explained() {
    let same = ["", ""];
    let short = ["4-4-2", "7-2-1"];
    let tied = ["2003-2006 1999-2001", "2001-2006"];
    let answers: &[([&str; 2], &[u32])] = &[
        (short, &[]),
        (short, &[50]),
        (short, &[7, 50]),
        (same, &[7, 15, 7]),
        (same, &[7, 15, 1, 3, 6, 10, 2, 4, 8, 9]),
        (["5 PlayerR", "5 PlayerM"], &[7, 15, 1, 3, 6, 10, 2, 4, 8, 9]),
        (same, &[22, 7, 15, 1, 3, 6, 10, 2, 4, 8, 9, 5, 11]),
        (same, &[7, 15, 1, 3, 6, 2, 4, 8, 9, 12, 5]),
        (same, &[7, 15, 1, 3, 6, 14, 2, 4, 8, 9, 5]),
        (same, &[11, 15, 1, 3, 6, 10, 2, 4, 8, 9, 5]),
        (same, &[3, 15, 1, 6, 10, 2, 4, 8, 9, 5, 7]),
        (tied, &[3, 15, 1, 6, 10, 2, 4, 8, 9, 5, 7]),
        (same, &[7, 15, 1, 3, 6, 10, 2, 4, 8, 5, 9]),
    ];
    let mut explanations = String::new();
    for &(change, shirts) in answers {
        writeln!(explanations, "{change:?} {shirts:?}\n{}\n", on_shirts(change, shirts)).unwrap();
    }
    insta::assert_snapshot!(explanations);
}

/// Whether `check` says that the tie for captain is kept, by a function that answers only this input.
fn tie_is_kept(input: &str) -> bool {
    let known = cases(input).remove(0);
    let report = Check::new().cases(0).lineup(|case: &Case| {
        if *case != known {
            return None;
        }
        lineup::select(case).map(|eleven| eleven.shirts())
    });
    report.rules().contains(&(RuleId::LineupCaptainTie, Status::Kept))
}

#[test]
fn a_tie_for_captain_is_tested_only_where_there_is_one() {
    assert!(!tie_is_kept(&worked_example()));
    assert!(tie_is_kept(&lineup::vectors()[1].input));
}

/// A row written as `Al Ash 9 F 9 9 9 9 9`.
fn claim(row: &str) -> Claim {
    let words: Vec<&str> = row.split(' ').collect();
    Claim {
        first: words[0].to_owned(),
        last: words[1].to_owned(),
        percent: words[2].parse().unwrap(),
        letter: words[3].to_owned(),
        scores: [4, 5, 6, 7, 8].map(|index| words[index].parse().unwrap()),
    }
}

/// Rows with `;` between them.
fn claims(rows: &str) -> Vec<Claim> {
    rows.split(';').map(claim).collect()
}

#[test]
fn each_wrong_report_is_explained_with_its_students_and_rows() {
    let class = class("Al Ash 9 9 9 9 9\nAl Bay 5 4 3 2 2\nCy Ash 3 3 3 3 3");
    let right = "Al Ash 9 F 9 9 9 9 9;Al Bay 3 F 2 2 3 4 5;Cy Ash 3 F 3 3 3 3 3";
    let changes = [
        ("Bay 3", "Bay 4"),
        ("Bay 3 F", "Bay 3 E"),
        ("2 2 3 4 5", "2 2 3 5 4"),
        ("2 2 3 4 5", "2 2 3 4 6"),
        ("Al Bay", "Cy Bay"),
        ("Al Bay 3 F 2 2 3 4 5;", ""),
        ("Cy Ash", "Al Bay 3 F 2 2 3 4 5;Cy Ash"),
        (right, "Al Bay 3 F 2 2 3 4 5;Cy Ash 3 F 3 3 3 3 3;Al Ash 9 F 9 9 9 9 9"),
        (right, "Al Ash 9 F 9 9 9 9 9;Cy Ash 3 F 3 3 3 3 3;Al Bay 3 F 2 2 3 4 5"),
    ];
    let mut explanations = String::new();
    for (old, new) in changes {
        let rows = claims(&right.replace(old, new));
        let findings = grades::judge_rows(&class, &rows, &policy("classic"));
        let [finding] = &findings[..] else { panic!("{findings:?}") };
        let Finding { input, actual, .. } = finding;
        writeln!(explanations, "{finding}\n-- input\n{input}-- actual\n{actual}").unwrap();
    }
    insta::assert_snapshot!(explanations);
}

/// Students who all tie at 1%, by name, with `,` between them. One with a `*` has a higher total.
fn equals(names: &str) -> Vec<Student> {
    let mut input = String::new();
    for name in names.split(',') {
        match name.strip_suffix('*') {
            Some(name) => writeln!(input, "{name} 1 1 1 1 2").unwrap(),
            None => writeln!(input, "{name} 1 1 1 1 1").unwrap(),
        }
    }
    class(&input)
}

/// The rules that a report on the first list of equals breaks, if it has the right rows of the second.
fn among_equals(enrolled: &str, listed: &str) -> Vec<RuleId> {
    let policy = policy("classic");
    let listed = equals(listed);
    let rows = listed.iter().map(|student| grades::grade(student, &policy));
    let claims: Vec<Claim> = rows.map(Claim::from).collect();
    rules(&grades::judge_rows(&equals(enrolled), &claims, &policy))
}

#[test]
fn a_tie_is_blamed_only_on_students_whose_places_are_sure() {
    let twins = "Al Ash,Bo Bay,Al Ash";
    assert_eq!(among_equals(twins, "Bo Bay,Al Ash,Al Ash"), [RuleId::GradesRankTie]);
    assert_eq!(among_equals(twins, "Al Ash,Al Ash,Bo Bay"), [RuleId::GradesRankTie]);
    assert_eq!(among_equals(twins, "Bo Bay,Al Ash"), [RuleId::GradesComplete]);
    assert_eq!(among_equals(twins, "Al Ash,Al Ash,Bo Bay,Al Ash"), [RuleId::GradesComplete]);
    assert_eq!(among_equals("Al Ash,Bo Bay,Cy Ash*", "Cy Ash*,Bo Bay"), [RuleId::GradesComplete]);
    let unrelated = among_equals("Al Ash,Bo Bay,Cy Cox", "Bo Bay,Al Ash");
    assert_eq!(unrelated, [RuleId::GradesRankTie, RuleId::GradesComplete]);

    let class = class("Al Ash 1 1 1 1 1\nBo Bay 1 1 1 1 2\nAl Ash 1 1 1 1 1");
    let rows = claims("Bo Bay 1 F 1 1 1 1 2;Al Ash 1 F 1 1 1 1 1;Al Ash 0 F 1 1 1 1 1");
    assert_eq!(
        rules(&grades::judge_rows(&class, &rows, &policy("classic"))),
        [RuleId::GradesAverage]
    );
}
