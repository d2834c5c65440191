//! A failure shows the mistake, and advice does not mislead.

use roster_spec::check::Check;
use roster_spec::grades::{self, Claim, Policy, Student};
use roster_spec::lineup;

use crate::support::class;

fn check() -> Check {
    Check::new().cases(50)
}

fn claims(class: &[Student]) -> Vec<Claim> {
    grades::rank(class, &Policy::default()).into_iter().map(Claim::from).collect()
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn a_diff_shows_only_the_rows_that_differ_whatever_the_layout() {
    // As with an unstable sort, two tied rows change places, but only in a long list.
    let unstable = |class: &[Student]| {
        let mut rows = claims(class);
        let is_tied = |&at: &usize| rows[at - 1].percent == rows[at].percent;
        (16..rows.len()).find(is_tied).into_iter().for_each(|at| rows.swap(at - 1, at));
        rows
    };
    let row = |it: Claim| {
        format!("{};{};{:?};{};{}\n", it.last, it.first, it.scores, it.percent, it.letter)
    };
    let typed = check().grades(&Policy::default(), unstable).to_string();
    let text = check()
        .grades_text(&Policy::default(), |it| unstable(&class(it)).into_iter().map(row).collect());
    let diff = |report: &str| {
        report.split_once("  diff").unwrap().1.split("\n\n").next().unwrap().to_owned()
    };
    assert_eq!(diff(&typed), diff(&text.to_string()));
    insta::assert_snapshot!(typed);
}

#[test]
fn a_function_that_keeps_state_gets_one_finding_that_says_so() {
    let mut everyone = Vec::new();
    let keeps_the_class = check().grades(&Policy::default(), |class| {
        everyone.extend_from_slice(&class[..class.len().min(2)]);
        claims(&everyone[everyone.len().saturating_sub(3)..])
    });
    let mut is_stuck = false;
    let keeps_a_flag = check().lineup(|case| {
        is_stuck |= lineup::select(case).is_none();
        lineup::select(case).filter(|_| !is_stuck).map(|eleven| eleven.shirts())
    });
    insta::assert_snapshot!(format!("{keeps_the_class}\n{keeps_a_flag}"));
}

#[test]
fn cases_after_a_panic_are_not_counted_as_unanswered() {
    let mut calls = 0;
    let report = check().lineup(|case| {
        calls += 1;
        assert_ne!(case.formation().to_string(), "3-4-3");
        lineup::select(case).map(|eleven| eleven.shirts())
    });
    let covered = serde_json::to_value(&report).unwrap()["covered"].to_string();
    assert!(report.cases() < calls);
    insta::assert_snapshot!(covered);
}

#[test]
fn with_rust_backtrace_a_panic_in_the_standard_library_shows_the_users_frame() {
    fn users_function(class: &[Student]) -> Vec<Claim> {
        class.iter().step_by(std::hint::black_box(0)).flat_map(|_| None).collect()
    }
    // The variable is read once in a process, so this test starts itself again with it.
    if std::env::var_os("SHOW_THE_REPORT").is_some() {
        return print!(
            "{}",
            check().grades(&Policy::default(), std::hint::black_box(users_function as fn(&_) -> _))
        );
    }
    let shows_it = |value| {
        let mut again = std::process::Command::new(std::env::current_exe().unwrap());
        again.args(["with_rust_backtrace", "--nocapture"]).env("SHOW_THE_REPORT", "1");
        let output =
            again.env("RUST_BACKTRACE", value).env_remove("RUST_LIB_BACKTRACE").output().unwrap();
        let report = String::from_utf8(output.stdout).unwrap();
        let frame = report.lines().find(|line| line.ends_with("::users_function"));
        frame.map(|line| line.split_once(": ").unwrap().1.to_owned())
    };
    assert_eq!(shows_it("0"), None);
    insta::assert_snapshot!(shows_it("1").unwrap());
}

#[test]
fn for_a_strict_comparison_the_report_says_where_the_bands_start() {
    let mut policy = Policy::default();
    policy.scale = "A=90,B=80,F=0".parse().unwrap();
    let letter = |percent| {
        if percent > 90 {
            "A"
        } else if percent > 80 {
            "B"
        } else {
            "F"
        }
    };
    let strict = |row: Claim| Claim { letter: letter(row.percent).into(), ..row };
    insta::assert_snapshot!(
        check().grades(&policy, |it| claims(it).into_iter().map(strict).collect())
    );
}
