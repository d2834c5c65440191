//! Checking any program inside `cargo test`. The programs are shell scripts around our own binary.

use std::fs;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use roster_spec::Compare;
use roster_spec::RuleId::{
    GradesAverage, GradesComplete, LineupLayout, RunExit, RunOutput, RunTime,
};
use roster_spec::check::{Check, Report};
use roster_spec::grades::{Policy, Rounding};
use tempfile::TempDir;

use crate::support::rules;

const BINARY: &str = env!("CARGO_BIN_EXE_roster-spec");

/// A check on few cases, with all the time that it needs.
fn check() -> Check {
    Check::new().cases(10).timeout(Duration::from_mins(10))
}

/// The command for a script, in which `"$0"` is our binary.
fn script(text: &str) -> [&str; 4] {
    ["sh", "-c", text, BINARY]
}

fn grades(check: &Check, text: &str) -> Report {
    check.grades_program(&Policy::default(), script(text))
}

fn json(report: &Report) -> serde_json::Value {
    serde_json::to_value(report).unwrap()
}

#[test]
fn right_programs_pass_whatever_the_type_of_their_words() {
    check().lineup_program([BINARY, "lineup"]).assert_pass();
    check().lineup_program(&[Path::new(BINARY), Path::new("lineup")]).assert_pass();
    let words: Vec<String> = [BINARY, "grades", "{input}"].map(String::from).into();
    check().grades_program(&Policy::default(), words).assert_pass();
}

#[test]
fn the_report_is_that_of_the_command_but_for_the_replay_line() {
    let text = r#""$0" lineup | sed '/^$/d'"#;
    let library = check().size(2..=30).seed(7).lineup_program(script(text));
    assert_eq!(rules(library.findings()), [LineupLayout]);

    let flags = "check lineup --cases 10 --timeout 600 --size 2..30 --seed 7 --format json --";
    let printed = Command::new(BINARY).args(flags.split(' ')).args(script(text)).output().unwrap();
    let mut command: serde_json::Value = serde_json::from_slice(&printed.stdout).unwrap();
    command["findings"][0].as_object_mut().unwrap().remove("replay").unwrap();
    assert_eq!(json(&library), command);
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn only_an_exact_comparison_counts_spaces_at_the_ends_of_lines() {
    let command = script(r#""$0" lineup | sed 's/$/ /'"#);
    check().lineup_program(command).assert_pass();
    let exact = check().compare(Compare::Exact).lineup_program(command);
    assert_eq!(rules(exact.findings()), [LineupLayout]);
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn advice_is_given_as_rust_and_holds() {
    let rounds_up = grades(&check(), r#""$0" grades --rounding ceil"#);
    assert_eq!(rules(rounds_up.findings()), [GradesAverage]);
    assert_eq!(rounds_up.observed().unwrap().rounding, Some(Rounding::Ceil));
    assert!(rounds_up.to_string().ends_with("  policy.rounding = Rounding::Ceil;\n"));

    let holds_thirty = r#"head -n 30 | "$0" grades"#;
    let report = grades(&check(), holds_thirty);
    assert_eq!(rules(report.findings()), [GradesComplete]);
    assert!(report.to_string().ends_with("  check = check.size(0..=30);\n"), "{report}");
    grades(&check().size(0..=30), holds_thirty).assert_pass();
}

/// A script that is right, but does this for a class with a total of 377.
fn on_a_total_of_377(action: &str) -> String {
    let has_it = "awk '$3 + $4 + $5 + $6 + $7 == 377 { found = 1 } END { exit !found }'";
    format!(
        r#"input=$(cat)
        if printf '%s\n' "$input" | {has_it}; then {action}; fi
        printf '%s\n' "$input" | "$0" grades"#
    )
}

#[test]
fn a_crash_is_shrunk_although_its_message_differs_each_time() {
    let report = grades(&check(), &on_a_total_of_377("echo thread $$ panicked >&2; exit 101"));
    let [finding] = report.findings() else { panic!("{report}") };
    assert_eq!((finding.rule, finding.input.as_str()), (RunExit, "Al Ash 75 75 75 76 76\n"));
    assert_eq!(finding.message, "the program ended with status 101");
    assert!(finding.stderr.ends_with("panicked\n"));
    assert!(json(&report)["unrepeatable"].is_null(), "{report}");
}

#[test]
#[ignore = "waits for the time limit several times"]
fn an_endless_loop_is_stopped_and_shrunk() {
    let check = check().size(1..=30).cases(0).timeout(Duration::from_secs(2));
    let report = grades(&check, &on_a_total_of_377("sleep 600"));
    let [finding] = report.findings() else { panic!("{report}") };
    assert_eq!((finding.rule, finding.input.lines().count()), (RunTime, 1), "{report}");
    assert!(finding.message.starts_with("the program had not ended after 2 s"), "{report}");
    assert!(report.to_string().ends_with("  Check::timeout\n"), "{report}");

    let report = grades(&check.timeout(Duration::from_mins(1)), &on_a_total_of_377("yes"));
    let [finding] = report.findings() else { panic!("{report}") };
    assert_eq!((finding.rule, finding.input.lines().count()), (RunOutput, 1), "{report}");
}

#[test]
#[ignore = "waits for the time limit several times"]
fn an_input_that_is_slow_but_in_time_is_never_shown_as_too_slow() {
    // Only the class with every total hangs. Shrinking meets classes that take a second.
    let text = r#"input=$(cat); count=$(printf '%s\n' "$input" | wc -l)
        if [ $count = 501 ]; then sleep 600; elif [ $count -gt 240 -a $count -lt 501 ]; then sleep 1; fi
        printf '%s\n' "$input" | "$0" grades"#;
    let report = grades(&check().timeout(Duration::from_secs(4)), text);
    let [finding] = report.findings() else { panic!("{report}") };
    assert_eq!((finding.rule, finding.input.lines().count()), (RunTime, 501), "{report}");
}

#[test]
#[should_panic(expected = "cannot start `./no-such-program`")]
fn a_program_that_cannot_be_started_fails_the_test_with_the_cause() {
    let _ = check().lineup_program(["./no-such-program"]);
}

#[test]
#[should_panic(expected = "the command is empty")]
fn an_empty_command_fails_the_test() {
    let _ = check().lineup_program([""; 0]);
}

/// A field of `/proc/ID/status`. `None` if there is no such process.
fn status(process: &str, label: &str) -> Option<String> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let value = status.lines().find_map(|line| line.strip_prefix(label))?;
    Some(value.trim().to_owned())
}

fn is_running(process: &str) -> bool {
    status(process, "State:").is_some_and(|state| !state.starts_with('Z'))
}

#[track_caller]
fn wait_until(mut has_come: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_mins(1);
    while !has_come() {
        assert!(Instant::now() < deadline, "waited for a minute");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn the_tests_process_keeps_its_signals_and_its_children_and_adopts_no_orphan() {
    let signals = [status("self", "SigCgt:"), status("self", "SigIgn:")];
    // In a group of its own it looks just like an orphan of a run, and so does one that has ended.
    let mut running = Command::new("sleep").arg("600").process_group(0).spawn().unwrap();
    let mut ended = Command::new("true").process_group(0).spawn().unwrap();

    check().lineup_program([BINARY, "lineup"]).assert_pass();

    assert_eq!([status("self", "SigCgt:"), status("self", "SigIgn:")], signals);
    assert!(ended.wait().unwrap().success());
    assert!(running.try_wait().unwrap().is_none());
    running.kill().unwrap();
    running.wait().unwrap();

    let line = "sleep 5 > /dev/null 2>&1 & printf $!";
    let orphan = Command::new("sh").args(["-c", line]).output().unwrap().stdout;
    let parent = status(str::from_utf8(&orphan).unwrap(), "PPid:").unwrap();
    assert_ne!(parent, std::process::id().to_string());
}

#[test]
#[ignore = "waits for the time limit several times"]
fn all_that_a_hanging_program_started_is_ended_even_outside_its_group() {
    let folder = TempDir::new().unwrap();
    let pids = folder.path().join("pids");
    let text = format!("setsid sleep 600 & echo $$ $! >> {}; wait", pids.display());
    let report = grades(&check().timeout(Duration::from_millis(500)), &text);
    assert_eq!(rules(report.findings()), [RunTime]);

    let pids = fs::read_to_string(pids).unwrap();
    assert!(!pids.is_empty());
    wait_until(|| !pids.split_whitespace().any(is_running));
}

#[test]
fn a_program_dies_with_the_test_that_checks_it() {
    // This test starts itself again, to have a test to kill.
    if let Ok(path) = std::env::var("WRITE_THE_PID_TO") {
        grades(&check(), &format!("sleep 600 & echo $! > {path}; wait")).assert_pass();
    }
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("pid");
    let mut again = Command::new(std::env::current_exe().unwrap());
    again.arg("a_program_dies_with").env("WRITE_THE_PID_TO", &path).stdout(Stdio::null());
    let mut test = again.spawn().unwrap();

    wait_until(|| fs::read_to_string(&path).is_ok_and(|pid| pid.ends_with('\n')));
    let pid = fs::read_to_string(&path).unwrap();
    assert!(is_running(pid.trim()));
    test.kill().unwrap();
    test.wait().unwrap();
    wait_until(|| !is_running(pid.trim()));
}
