//! What the command sends under `--size 1..30` still catches the catalogue.

use std::fs;
use std::process::Command;

use tempfile::NamedTempFile;

use super::catalogue::{Entry, GRADES, LINEUP};
use super::solution::Solution;

const BINARY: &str = env!("CARGO_BIN_EXE_roster-spec");

/// The input of each run of a right program.
fn sent(problem: &str) -> Vec<String> {
    let log = NamedTempFile::new().unwrap();
    let mut check = Command::new(BINARY);
    check.args(["check", problem, "--size", "1..30", "--jobs", "1", "--"]);
    // The program copies its input to the log, and answers with our binary.
    check.args(["sh", "-c", r#"tee -a "$0" | "$1" "$2"; echo END >> "$0""#]);
    check.arg(log.path()).args([BINARY, problem]);
    assert!(check.output().unwrap().status.success());

    let inputs = fs::read_to_string(log).unwrap();
    inputs.split_terminator("END\n").map(String::from).collect()
}

fn assert_each_is_caught<S: Solution>(problem: &str, entries: &[Entry<S>]) {
    let inputs = sent(problem);
    assert!(inputs.len() <= 100, "{problem} takes {} runs", inputs.len());
    for entry in entries.iter().filter(|entry| entry.size <= 30) {
        let is_caught = inputs.iter().any(|input| !entry.mistake.judge(input).is_empty());
        assert!(is_caught, "{:?}", entry.mistake);
    }
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn at_size_30_at_most_100_runs_catch_every_mistake_that_can_show() {
    assert_each_is_caught("lineup", LINEUP);
    assert_each_is_caught("grades", GRADES);
}
