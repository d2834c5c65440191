//! A catalogue of wrong implementations, with one plausible mistake each.
//!
//! Each problem has a solution written as a student might, apart from the crate, with a switch for
//! every mistake. The plain vectors must expose each one, and `check` must blame its rule alone.

mod grades_program;
mod lineup_program;

use std::collections::BTreeSet;

use roster_spec::RuleId::{self, *};
use roster_spec::check::{Check, Report};
use roster_spec::{Compare, grades, lineup};

use crate::support::{cases, class, policy, rules};

/// Declares the mistakes, each with its rule and, where it is above the usual, how many squads or
/// students it takes to show.
macro_rules! mistakes {
    ($usual:literal; $($name:ident: $rule:ident $(with $size:literal)?,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Mistake { $($name),* }

        pub const MISTAKES: &[(Mistake, roster_spec::RuleId, usize)] =
            &[$((Mistake::$name, roster_spec::RuleId::$rule, *[$usual $(, $size)?].last().unwrap())),*];
    };
}
use mistakes;

/// `FAULT_CASES=10000` runs the catalogue on as many cases as the command does.
fn check() -> Check {
    Check::new().cases(std::env::var("FAULT_CASES").map_or(60, |cases| cases.parse().unwrap()))
}

/// The one finding's message, once its rule and the size of its input are as catalogued.
#[track_caller]
fn blamed(
    name: String,
    report: &Report,
    rule: RuleId,
    most: usize,
    size: fn(&str) -> usize,
) -> String {
    assert_eq!(rules(report.findings()), [rule], "{name}\n{report}");
    let finding = &report.findings()[0];
    assert!(size(&finding.input) <= most, "{name}\n{report}");
    format!("{name} ({rule}): {}\n", finding.message)
}

#[test]
fn the_catalogue_covers_every_rule_on_output() {
    let lineup = lineup_program::MISTAKES.iter().map(|&(_, rule, _)| rule);
    let all: Vec<RuleId> =
        lineup.chain(grades_program::MISTAKES.iter().map(|&(_, rule, _)| rule)).collect();
    assert_eq!(all.iter().filter(|rule| **rule != RunExit).collect::<BTreeSet<_>>().len(), 15);
}

#[test]
fn without_a_mistake_both_programs_pass() {
    check()
        .compare(Compare::Exact)
        .lineup_text(|input| lineup_program::solve(input, None))
        .assert_pass();
    let classic = policy("classic");
    check()
        .compare(Compare::Exact)
        .grades_text(&classic, |input| grades_program::solve(input, None))
        .assert_pass();
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn the_plain_vectors_expose_each_lineup_mistake_under_its_rule() {
    let plain: Vec<_> = lineup::vectors().iter().filter(|vector| vector.is_plain()).collect();
    for &(mistake, rule, _) in lineup_program::MISTAKES {
        let judged = |input: &str| {
            lineup::judge(
                &cases(input),
                &lineup_program::solve(input, Some(mistake)),
                Compare::Lines,
            )
        };
        let mut broken: BTreeSet<RuleId> =
            plain.iter().flat_map(|vector| rules(&judged(&vector.input))).collect();
        // One output shows a miscounted record only as a wrong captain. `check` traces it further.
        if rule == LineupRecord
            && (broken.remove(&LineupCaptain) | broken.remove(&LineupCaptainTie))
        {
            broken.insert(LineupRecord);
        }
        // Records that are left from an earlier case also make and unmake ties.
        if lineup_program::LEAKS.contains(&mistake) {
            broken.remove(&LineupCaptainTie);
        }
        assert_eq!(broken, BTreeSet::from([rule]), "{mistake:?}");
    }
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn the_plain_vectors_expose_each_grades_mistake_under_its_rule() {
    let is_classic = |vector: &&roster_spec::Vector<grades::Profile>| {
        vector.is_plain() && vector.profile == grades::Profile::Classic
    };
    let (plain, classic) =
        (Vec::from_iter(grades::vectors().iter().filter(is_classic)), policy("classic"));
    for &(mistake, rule, _) in grades_program::MISTAKES {
        let judged = |input: &str| {
            grades::judge(
                &class(input),
                &grades_program::solve(input, Some(mistake)),
                &classic,
                Compare::Lines,
            )
        };
        let broken: BTreeSet<RuleId> =
            plain.iter().flat_map(|vector| rules(&judged(&vector.input))).collect();
        assert_eq!(broken, BTreeSet::from([rule]), "{mistake:?}");
    }
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn check_blames_each_lineup_mistake_on_its_rule_alone() {
    let blame = |&(mistake, rule, most): &(lineup_program::Mistake, RuleId, usize)| {
        let report = check().lineup_text(|input| lineup_program::solve(input, Some(mistake)));
        blamed(format!("{mistake:?}"), &report, rule, most, |input| cases(input).len())
    };
    insta::assert_snapshot!(
        "lineup",
        lineup_program::MISTAKES.iter().map(blame).collect::<String>()
    );
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn check_blames_each_grades_mistake_on_its_rule_alone() {
    let blame = |&(mistake, rule, most): &(grades_program::Mistake, RuleId, usize)| {
        let report = check()
            .compare(Compare::Lines)
            .grades_text(&policy("classic"), |input| grades_program::solve(input, Some(mistake)));
        blamed(format!("{mistake:?}"), &report, rule, most, |input| class(input).len())
    };
    insta::assert_snapshot!(
        "grades",
        grades_program::MISTAKES.iter().map(blame).collect::<String>()
    );
}

/// A short catalogue: the first mistake under each rule.
#[test]
fn check_blames_a_mistake_of_each_kind_on_its_rule_alone() {
    for &(mistake, rule, _) in lineup_program::MISTAKES.chunk_by(|a, b| a.1 == b.1).map(|it| &it[0])
    {
        let report =
            Check::new().cases(0).lineup_text(|it| lineup_program::solve(it, Some(mistake)));
        assert_eq!(rules(report.findings()), [rule], "{mistake:?}");
    }
    for &(mistake, rule, _) in grades_program::MISTAKES.chunk_by(|a, b| a.1 == b.1).map(|it| &it[0])
    {
        let solve = |input: &str| grades_program::solve(input, Some(mistake));
        let report =
            Check::new().cases(0).compare(Compare::Lines).grades_text(&policy("classic"), solve);
        assert_eq!(rules(report.findings()), [rule], "{mistake:?}");
    }
}

/// The input of each run of a right program under `--size 1..30`.
#[cfg(all(unix, feature = "cli"))]
fn sent_at_size_30(problem: &str) -> Vec<String> {
    let binary = env!("CARGO_BIN_EXE_roster-spec");
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut check = std::process::Command::new(binary);
    check.args(["check", problem, "--size", "1..30", "--jobs", "1", "--", "sh", "-c"]);
    check.args([r#"tee -a "$0" | "$1" "$2"; echo END >> "$0""#]).arg(file.path());
    assert!(check.args([binary, problem]).output().unwrap().status.success());
    let sent = std::fs::read_to_string(file).unwrap();
    sent.split_terminator("END\n").map(String::from).collect()
}

#[test]
#[cfg(all(unix, feature = "cli"))]
#[ignore = "a long run, for .ci/run"]
fn at_size_30_at_most_100_runs_catch_every_mistake_that_can_show() {
    let [squads, classes] = ["lineup", "grades"].map(sent_at_size_30);
    assert!(squads.len() <= 100 && classes.len() <= 100, "{} {}", squads.len(), classes.len());
    for &(mistake, ..) in lineup_program::MISTAKES.iter().filter(|(.., size)| *size <= 30) {
        let shows = |input: &String| {
            let output = lineup_program::solve(input, Some(mistake));
            !lineup::judge(&cases(input), &output, Compare::Lines).is_empty()
        };
        assert!(squads.iter().any(shows), "{mistake:?}");
    }
    for &(mistake, ..) in grades_program::MISTAKES.iter().filter(|(.., size)| *size <= 30) {
        let shows = |input: &String| {
            let output = grades_program::solve(input, Some(mistake));
            !grades::judge(&class(input), &output, &policy("classic"), Compare::Lines).is_empty()
        };
        assert!(classes.iter().any(shows), "{mistake:?}");
    }
}

/// The mistakes for which the judge gives some finding whose input, run alone, does not show it again.
fn unrepeated<M: Copy + std::fmt::Debug>(
    mistakes: &[(M, RuleId, usize)],
    inputs: &[&str],
    judged: impl Fn(&str, M) -> Vec<roster_spec::Finding>,
) -> Vec<String> {
    let repeats = |mistake| {
        let mut findings = inputs.iter().flat_map(|input| judged(input, mistake));
        findings.all(|it| rules(&judged(&it.input, mistake)).contains(&it.rule))
    };
    mistakes.iter().filter(|it| !repeats(it.0)).map(|it| format!("{:?}", it.0)).collect()
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn the_input_of_a_judges_finding_shows_it_again_unless_the_others_are_its_cause() {
    let plain = lineup::vectors().iter().filter(|it| it.is_plain()).map(|it| &*it.input);
    let found = unrepeated(lineup_program::MISTAKES, &Vec::from_iter(plain), |input, mistake| {
        lineup::judge(&cases(input), &lineup_program::solve(input, Some(mistake)), Compare::Lines)
    });
    let classic = grades::vectors().iter().filter(|it| it.profile == grades::Profile::Classic);
    let plain = Vec::from_iter(classic.filter(|it| it.is_plain()).map(|it| &*it.input));
    let more = unrepeated(grades_program::MISTAKES, &plain, |input, mistake| {
        let output = grades_program::solve(input, Some(mistake));
        grades::judge(&class(input), &output, &policy("classic"), Compare::Lines)
    });
    insta::assert_snapshot!("unrepeated", [found, more].concat().join("\n"));
}
