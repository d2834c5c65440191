//! A check learns a program's layout once, and reads all of its reports by it.

use std::collections::HashSet;

use roster_spec::RuleId::{GradesComplete, GradesLetter};
use roster_spec::check::{Check, Report};
use roster_spec::grades::{self, Claim, Policy, Student};

use crate::support::{class, policy, rules};

fn right_rows(input: &str) -> Vec<Claim> {
    let class = class(input);
    grades::rank(&class, &Policy::default()).into_iter().map(Claim::from).collect()
}

fn checked(solve: impl FnMut(&str) -> String) -> Report {
    Check::new().cases(20).grades_text(&Policy::default(), solve)
}

/// The check of a program that prints each right row so.
fn checked_rows(print: impl Fn(&Claim) -> String) -> Report {
    checked(|input| right_rows(input).iter().map(&print).collect())
}

fn labelled(row: &Claim, label: &str) -> String {
    let numbered = row.scores.iter().zip(1..);
    numbered.map(|(score, nth)| format!(" {label}{nth}: {score}")).collect()
}

#[test]
fn the_first_class_has_no_value_that_could_be_taken_for_another() {
    let mut first = None;
    let _ = Check::new().cases(0).grades_text(&Policy::default(), |input| {
        first.get_or_insert_with(|| class(input));
        panic!("the first input is enough");
    });
    let first: Vec<Student> = first.unwrap();

    let scores: HashSet<u8> = first.iter().flat_map(Student::scores).collect();
    assert_eq!((first.len(), scores.len()), (8, 40));
    assert!(scores.iter().all(|&score| score > 5));
    for student in &first {
        assert!(!student.total().is_multiple_of(5), "{student}");
        let fifths = student.scores().map(|score| 5 * u16::from(score));
        assert!(fifths.iter().all(|score| score.abs_diff(student.total()) > 5), "{student}");
        assert!(!student.scores().is_sorted(), "{student}");
    }

    let policy = Policy::default();
    let ranked = grades::rank(&first, &policy);
    assert!(ranked.iter().zip(&first).all(|(row, student)| row.student() != student));
}

#[test]
fn a_row_may_have_its_scores_as_typed_and_as_sorted() {
    checked(|input| {
        let class = class(input);
        let policy = Policy::default();
        let rows = grades::rank(&class, &policy).into_iter().map(|row| {
            let Claim { first, last, percent, letter, scores } = row.into();
            format!("{first} {last} {:?} {scores:?} {percent} {letter}\n", row.student().scores())
        });
        rows.collect()
    })
    .assert_pass();
}

#[test]
fn a_column_of_p_and_f_is_honest_in_a_class_where_nobody_passes() {
    checked_rows(|row| {
        format!(
            "{} {} {:?} {} {} {}\n",
            row.first,
            row.last,
            row.scores,
            row.percent,
            row.letter,
            if row.percent >= 70 { "P" } else { "F" }
        )
    })
    .assert_pass();
}

#[test]
fn a_label_is_not_quoted_as_the_letter() {
    let report = checked_rows(|row| {
        let letter = if row.percent < 60 { "" } else { &row.letter };
        format!("{} {} {}% {letter}{}\n", row.first, row.last, row.percent, labelled(row, "Q"))
    });
    assert_eq!(rules(report.findings()), [GradesLetter]);
    assert!(report.findings()[0].message.ends_with("the program printed no letter"), "{report}");
}

#[test]
fn scores_that_were_not_moved_with_the_sort_break_only_complete() {
    let report = checked(|input| {
        let mut rows = right_rows(input);
        for (row, student) in rows.iter_mut().zip(class(input)) {
            row.scores = student.scores();
            row.scores.sort_unstable();
        }
        rows.iter().map(|row| format!("{row}\n")).collect()
    });
    assert_eq!(rules(report.findings()), [GradesComplete], "{report}");
}

#[test]
fn the_oracle_passes_a_check_under_odd_letters() {
    let mut policy = policy("classic");
    policy.scale = "A**=90,VeryGood=80,null+-=70,Pass=50,NoPass=0".parse().unwrap();
    let oracle = |input: &str| grades::output(&class(input), &policy);
    Check::new().cases(20).grades_text(&policy, oracle).assert_pass();
}
