//! A failure shows the mistake, and advice does not mislead.

use std::hint::black_box;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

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
fn a_panic_whose_text_differs_each_time_is_no_sign_of_state() {
    let mut calls = 0;
    let report = check().grades(&Policy::default(), |class| {
        calls += 1;
        assert!(class.iter().all(|student| student.total() != 377), "thread {calls} overflowed");
        claims(class)
    });
    let [finding] = report.findings() else { panic!("{report}") };
    assert_eq!(finding.input, "Al Ash 75 75 75 76 76\n");
    let text = report.to_string();
    assert!(!text.contains("keeps state") && !text.contains("RUST_BACKTRACE"), "{text}");
}

/// A command that runs the test of this name in a process of its own, where [`is_started_again`] is true.
fn start_again(test: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.arg(test).env("STARTED_AGAIN", "1");
    command
}

fn is_started_again() -> bool {
    std::env::var_os("STARTED_AGAIN").is_some()
}

#[test]
fn with_rust_backtrace_a_panic_in_the_standard_library_shows_the_users_frame() {
    fn users_function(class: &[Student]) -> Vec<Claim> {
        claims(class).into_iter().step_by(black_box(0)).collect()
    }

    // The variable is read once in a process.
    fn report_with(backtrace: &str) -> String {
        let mut test = start_again("with_rust_backtrace");
        test.arg("--nocapture").env("RUST_BACKTRACE", backtrace).env_remove("RUST_LIB_BACKTRACE");
        String::from_utf8(test.output().unwrap().stdout).unwrap()
    }

    if is_started_again() {
        let function: fn(&[Student]) -> Vec<Claim> = black_box(users_function);
        print!("{}", check().grades(&Policy::default(), function));
        return;
    }
    let without = report_with("0");
    assert!(without.contains("set RUST_BACKTRACE=1") && !without.contains("users_function"));

    let with = report_with("1");
    assert!(!with.contains("set RUST_BACKTRACE=1"), "{with}");
    let frame = with.lines().find(|line| line.ends_with("::users_function")).unwrap();
    insta::assert_snapshot!(frame.split_once(": ").unwrap().1);
}

#[test]
fn a_function_that_does_not_return_gets_a_line_with_its_input_although_output_is_captured() {
    if is_started_again() {
        let check = check().timeout(Duration::from_millis(500));
        let _ = check.grades(&Policy::default(), |_| {
            loop {
                std::thread::park();
            }
        });
    }
    let mut command = start_again("a_function_that_does_not_return");
    command.env_remove("RUST_TEST_NOCAPTURE").stdout(Stdio::null()).stderr(Stdio::piped());
    let mut test = command.spawn().unwrap();
    let line = BufReader::new(test.stderr.take().unwrap()).lines().next();
    test.kill().unwrap();
    test.wait().unwrap();
    insta::assert_snapshot!(line.unwrap().unwrap());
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
