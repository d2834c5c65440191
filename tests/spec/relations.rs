//! What each relation says of a wrong answer, and whom it points at.

use roster_spec::RuleId::{self, *};
use roster_spec::grades::{self, Claim};
use roster_spec::lineup;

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
    let explained =
        |&(change, shirts)| format!("{change:?} {shirts:?}\n{}\n\n", on_shirts(change, shirts));
    insta::assert_snapshot!(answers.iter().map(explained).collect::<String>());
}

#[test]
fn a_tie_for_captain_is_tested_only_where_there_is_one() {
    let tie_is_kept = |input: &str| {
        let case = cases(input).remove(0);
        let only_this = |other: &lineup::Case| {
            lineup::select(other).map(|eleven| eleven.shirts()).filter(|_| *other == case)
        };
        let report = roster_spec::check::Check::new().cases(0).lineup(only_this);
        report.rules().contains(&(LineupCaptainTie, roster_spec::check::Status::Kept))
    };
    assert!(!tie_is_kept(&lineup::vectors()[0].input) && tie_is_kept(&lineup::vectors()[1].input));
}

/// Rows of `first last percent letter` and five scores, with `;` between them.
fn claims(rows: &str) -> Vec<Claim> {
    let claim = |row: &str| {
        let words = Vec::from_iter(row.split_whitespace().map(String::from));
        let [first, last, percent, letter, scores @ ..] = &words[..] else { panic!("{row}") };
        let scores = std::array::from_fn(|at| scores[at].parse().unwrap());
        let [first, last, letter] = [first, last, letter].map(String::clone);
        Claim { first, last, percent: percent.parse().unwrap(), letter, scores }
    };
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
    let explained = |(old, new)| {
        let findings =
            grades::judge_rows(&class, &claims(&right.replace(old, new)), &policy("classic"));
        let [finding] = &findings[..] else { panic!("{findings:?}") };
        format!("{finding}\n-- input\n{}-- actual\n{}\n", finding.input, finding.actual)
    };
    insta::assert_snapshot!(changes.map(explained).concat());
}

/// The rules that these rows break. They and the class are given by name, and all tie at 1%.
fn among_equals(class: &str, rows: &str) -> Vec<RuleId> {
    let scores = |name: &str| if name.ends_with('*') { "1 1 1 1 2" } else { "1 1 1 1 1" };
    let plain = |name: &str| name.trim_end_matches('*').to_owned();
    let student = |name: &str| format!("{} {}\n", plain(name), scores(name));
    let row = |name: &str| format!("{} 1 F {}", plain(name), scores(name));
    let class = crate::support::class(&String::from_iter(class.split(',').map(student)));
    let rows = claims(&Vec::from_iter(rows.split(',').map(row)).join(";"));
    rules(&grades::judge_rows(&class, &rows, &policy("classic")))
}

#[test]
fn a_tie_is_blamed_only_on_students_whose_places_are_sure() {
    let twins = "Al Ash,Bo Bay,Al Ash";
    assert_eq!(among_equals(twins, "Bo Bay,Al Ash,Al Ash"), [GradesRankTie]);
    assert_eq!(among_equals(twins, "Al Ash,Al Ash,Bo Bay"), [GradesRankTie]);
    assert_eq!(among_equals(twins, "Bo Bay,Al Ash"), [GradesComplete]);
    assert_eq!(among_equals(twins, "Al Ash,Al Ash,Bo Bay,Al Ash"), [GradesComplete]);
    assert_eq!(among_equals("Al Ash,Bo Bay,Cy Ash*", "Cy Ash*,Bo Bay"), [GradesComplete]);
    let unrelated = among_equals("Al Ash,Bo Bay,Cy Cox", "Bo Bay,Al Ash");
    assert_eq!(unrelated, [GradesRankTie, GradesComplete]);

    let class = class("Al Ash 1 1 1 1 1\nBo Bay 1 1 1 1 2\nAl Ash 1 1 1 1 1");
    let rows = claims("Bo Bay 1 F 1 1 1 1 2;Al Ash 1 F 1 1 1 1 1;Al Ash 0 F 1 1 1 1 1");
    assert_eq!(rules(&grades::judge_rows(&class, &rows, &policy("classic"))), [GradesAverage]);
}
