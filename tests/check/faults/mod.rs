//! A catalogue of wrong implementations, with one plausible mistake each.
//!
//! Each problem has a solution written as a student might, apart from the crate, with a switch for
//! every mistake. The plain vectors must expose each one, and `check` must blame its rule alone.

mod catalogue;
mod grades_program;
mod lineup_program;
#[cfg(all(unix, feature = "cli"))]
mod small_runs;
mod solution;
mod vectors_alone;

use std::collections::BTreeSet;
use std::env;
use std::fmt::Write;

use roster_spec::check::Check;
use roster_spec::{Compare, Finding, RuleId};

use self::catalogue::{Entry, GRADES, GradesMistake, LINEUP, LineupMistake};
use self::solution::Solution;
use crate::support::rules;

/// `FAULT_CASES=10000` runs the catalogue on as many cases as the command does.
fn check(compare: Compare) -> Check {
    let cases = env::var("FAULT_CASES").map_or(60, |cases| cases.parse().unwrap());
    Check::new().cases(cases).compare(compare)
}

#[test]
fn without_a_mistake_both_programs_pass_and_each_rule_on_output_has_a_mistake() {
    let mut uncovered = BTreeSet::new();
    let lineup = LineupMistake::Nothing.check(check(Compare::Exact));
    let grades = GradesMistake::Nothing.check(check(Compare::Exact));
    for report in [lineup, grades] {
        report.assert_pass();
        uncovered.extend(report.rules().iter().map(|(rule, _)| *rule));
    }

    for entry in LINEUP {
        uncovered.remove(&entry.rule);
    }
    for entry in GRADES {
        uncovered.remove(&entry.rule);
    }
    assert_eq!(uncovered, BTreeSet::from([RuleId::RunExit]));
}

fn findings_on_the_vectors<S: Solution>(solution: S) -> Vec<Finding> {
    S::plain_inputs().into_iter().flat_map(|input| solution.judge(input)).collect()
}

fn rules_broken_on_the_vectors(solution: impl Solution) -> BTreeSet<RuleId> {
    findings_on_the_vectors(solution).iter().map(|finding| finding.rule).collect()
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn the_plain_vectors_expose_each_lineup_mistake_under_its_rule() {
    let captaincy = BTreeSet::from([RuleId::LineupCaptain, RuleId::LineupCaptainTie]);
    for &Entry { mistake, rule, .. } in LINEUP {
        let mut broken = rules_broken_on_the_vectors(mistake);
        // One output shows a miscounted record only as a wrong captain. `check` traces it further.
        if rule == RuleId::LineupRecord && !broken.is_disjoint(&captaincy) {
            broken.retain(|rule| !captaincy.contains(rule));
            broken.insert(RuleId::LineupRecord);
        }
        // Records that are left from an earlier case also make and unmake ties.
        if let LineupMistake::NeverClearsItsRecords | LineupMistake::KeepsRecordsByShirt = mistake {
            broken.remove(&RuleId::LineupCaptainTie);
        }
        assert_eq!(broken, BTreeSet::from([rule]), "{mistake:?}");
    }
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn the_plain_vectors_expose_each_grades_mistake_under_its_rule() {
    for &Entry { mistake, rule, .. } in GRADES {
        assert_eq!(rules_broken_on_the_vectors(mistake), BTreeSet::from([rule]), "{mistake:?}");
    }
}

/// The message of each mistake's one finding, once its rule and the size of its input are as catalogued.
fn blame_each<S: Solution>(entries: &[Entry<S>]) -> String {
    let mut messages = String::new();
    for &Entry { mistake, rule, size } in entries {
        let report = mistake.check(check(Compare::Lines));
        assert_eq!(rules(report.findings()), [rule], "{mistake:?}\n{report}");
        let finding = &report.findings()[0];
        assert!(S::size(&finding.input) <= size, "{mistake:?}\n{report}");
        writeln!(messages, "{mistake:?} ({rule}): {}", finding.message).unwrap();
    }
    messages
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn check_blames_each_lineup_mistake_on_its_rule_alone() {
    insta::assert_snapshot!("lineup", blame_each(LINEUP));
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn check_blames_each_grades_mistake_on_its_rule_alone() {
    insta::assert_snapshot!("grades", blame_each(GRADES));
}

fn blame_the_first_under_each_rule<S: Solution>(entries: &[Entry<S>]) {
    for same_rule in entries.chunk_by(|a, b| a.rule == b.rule) {
        let Entry { mistake, rule, .. } = same_rule[0];
        let report = mistake.check(Check::new().cases(0).compare(Compare::Lines));
        assert_eq!(rules(report.findings()), [rule], "{mistake:?}");
    }
}

#[test]
fn check_blames_a_mistake_of_each_kind_on_its_rule_alone() {
    blame_the_first_under_each_rule(LINEUP);
    blame_the_first_under_each_rule(GRADES);
}

/// A line for each mistake with a finding whose input, run alone, does not break that rule again.
fn unrepeated<S: Solution>(entries: &[Entry<S>]) -> String {
    let mut names = String::new();
    for &Entry { mistake, .. } in entries {
        let findings = findings_on_the_vectors(mistake);
        if !findings.iter().all(|finding| shows_again(mistake, finding)) {
            writeln!(names, "{mistake:?}").unwrap();
        }
    }
    names
}

fn shows_again(solution: impl Solution, finding: &Finding) -> bool {
    rules(&solution.judge(&finding.input)).contains(&finding.rule)
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn the_input_of_a_judges_finding_shows_it_again_unless_the_others_are_its_cause() {
    insta::assert_snapshot!("unrepeated", unrepeated(LINEUP) + &unrepeated(GRADES));
}
