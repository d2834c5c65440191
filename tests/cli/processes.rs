//! Programs that misbehave get the right verdict under `run.exit`, `run.time` and `run.output`.

use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::support::{BINARY, Folder};

const NONE: [&str; 0] = [];

fn broken(words: &str, script: &str) -> Vec<String> {
    Folder::new().check(&format!("{words} --format json"), script).broken()
}

#[track_caller]
fn wait_until(what: &str, mut has_come: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_mins(1);
    while !has_come() {
        assert!(Instant::now() < deadline, "waited a minute for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Fails if a process that wrote its id to `pids` is still there.
#[track_caller]
fn assert_all_ended(folder: &Folder) {
    let alive = folder
        .shell("for pid in $(cat pids); do kill -0 $pid 2>/dev/null && echo $pid; done; true")
        .ok();
    assert!(!folder.read("pids").is_empty() && alive.is_empty(), "still running: {alive}");
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn a_program_that_hangs_is_stopped_after_a_few_runs() {
    for script in [
        "sleep 600",
        "while :; do :; done",
        "roster-spec lineup; sleep 600",
        "trap '' TERM INT; exec >&- 2>&-; sleep 600",
    ] {
        let folder = Folder::new();
        let ran = folder.check(
            "lineup --timeout 0.5 --jobs 2 --format json",
            &format!("echo $$ >> pids; {script}"),
        );
        assert_eq!(ran.broken(), ["run.time"], "{script}");
        assert!(folder.read("pids").lines().count() <= 4);
        assert_all_ended(&folder);
    }
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn a_program_that_hangs_on_one_input_is_still_checked_on_the_rest() {
    let script = "roster-spec grades | sed 's/%)  (/&X/' | grep . || sleep 600";
    assert_eq!(broken("grades --timeout 3", script), ["grades.letter", "run.time"]);
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn a_timeout_counts_only_if_a_run_alone_has_one_too() {
    let script = "mkdir once 2>/dev/null && sleep 600; roster-spec grades";
    assert_eq!(broken("grades --timeout 3 --jobs 2", script), NONE);
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn time_stands_still_while_the_checker_is_stopped() {
    let folder = Folder::new();
    // Each of the first two runs stops the checker for longer than the limit, as Ctrl-Z would.
    let stop = "kill -STOP $PPID; sleep 2.5; kill -CONT $PPID; sleep 0.1";
    let script =
        format!("{{ mkdir 1 || mkdir 2; }} 2>/dev/null && {{ {stop}; }}; roster-spec grades");
    assert_eq!(folder.check("grades --timeout 2 --jobs 1 --format json", &script).broken(), NONE);
}

#[test]
fn a_child_left_behind_is_killed_and_the_right_answer_passes() {
    let daemon = if cfg!(target_os = "linux") { "setsid" } else { "" };
    for start in ["", daemon] {
        let folder = Folder::new();
        let script = format!("{start} sleep 600 & echo $! >> pids; roster-spec lineup");
        assert_eq!(folder.check("lineup --format json", &script).broken(), NONE);
        assert_all_ended(&folder);
    }
}

#[test]
fn an_interrupt_ends_every_process_and_removes_every_folder() {
    for signal in ["INT", "TERM", "QUIT"] {
        let folder = Folder::new();
        folder.write("pids", "").write("tmp/.keep", "");
        let script = "sleep 600 & echo $$ $! >> {cwd}/pids; wait";
        let mut command = folder.command(BINARY);
        command
            .args("check lineup --timeout 600 --jobs 2 --input-file Squads -- sh -c".split(' '))
            .arg(script);
        let mut child =
            command.env("TMPDIR", folder.path("tmp")).stdout(Stdio::piped()).spawn().unwrap();
        wait_until("a run", || folder.read("pids").lines().count() >= 2);
        folder.shell(&format!("kill -{signal} {}", child.id())).ok();
        wait_until("the end of the check", || child.try_wait().unwrap().is_some());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stdout), (Some(130), vec![]));
        assert_all_ended(&folder);
        assert_eq!(folder.path("tmp").read_dir().unwrap().count(), 1);
    }
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn endless_output_is_cut_off() {
    let ran = Folder::new().check("lineup --timeout 60 --format json", "yes");
    assert_eq!(ran.broken(), ["run.output"]);
    assert!(ran.stdout.len() < 20_000);
    assert_eq!(broken("lineup --timeout 0.5", "yes >&2"), ["run.time"]);
}

#[test]
fn megabytes_of_standard_error_are_shown_in_part_and_not_judged() {
    let ran = Folder::new()
        .check("lineup --format json", "yes debug | head -c 2000000 >&2; roster-spec lineup");
    assert_eq!(ran.broken(), NONE);
    assert_eq!(ran.json()["stderr"].as_str().unwrap().len(), 4096);
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn more_output_than_a_pipe_holds_may_come_before_the_input_is_read() {
    assert_eq!(
        broken("lineup --compare values", "printf '%200000s\\n' ''; roster-spec lineup"),
        NONE
    );
}

#[test]
fn a_program_that_reads_nothing_is_incomplete() {
    assert_eq!(broken("lineup", "true"), ["lineup.complete"]);
    assert_eq!(broken("grades", "echo hello"), ["grades.complete"]);
}

#[test]
fn a_crash_after_the_right_answer_is_reported_after_a_few_runs() {
    for (end, message) in [("exit 3", "ended with status 3"), ("kill -SEGV $$", "SIGSEGV")] {
        let folder = Folder::new();
        let ran = folder.check(
            "lineup --jobs 2 --format json",
            &format!("echo >> runs; roster-spec lineup; {end}"),
        );
        assert_eq!(ran.broken(), ["run.exit"]);
        assert!(ran.json()["findings"][0]["message"].as_str().unwrap().contains(message));
        assert!(folder.read("runs").len() <= 10);
    }
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn a_byte_order_mark_and_crlf_count_only_under_exact() {
    let script = "printf '\\357\\273\\277'; roster-spec grades | sed 's/$/\r/'";
    assert_eq!(broken("grades --compare lines", script), NONE);
    assert_eq!(broken("grades --compare exact", script), ["grades.layout"]);
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn wild_bytes_leave_every_format_well_formed() {
    let script = r"printf '\377\0\33[2J\7\302\233\357\277\277]]></a>&\r' | tee /dev/stderr";
    for format in ["text", "json", "junit"] {
        let ran = Folder::new().check(&format!("lineup --format {format}"), script);
        assert!(
            ran.code == 1 && !ran.stdout.contains(|c: char| c != '\n' && c.is_control()),
            "{ran:?}"
        );
        match format {
            "json" => assert_eq!(
                ran.json()["findings"][0]["actual"],
                "\u{fffd}\0\x1b[2J\x07\u{9b}\u{ffff}]]></a>&\r"
            ),
            "junit" => assert_eq!(
                roxmltree::Document::parse(&ran.stdout)
                    .unwrap()
                    .root_element()
                    .attribute("failures"),
                Some("1")
            ),
            _ => assert!(ran.stdout.contains(r"\u{1b}[2J")),
        }
    }
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn a_path_may_have_spaces_quotes_and_greek_letters() {
    let (folder, name) = (Folder::new(), "./λύση 'one' \"two\"/a $b");
    // Another test's fork could hold a script that we write open, and then it could not be run.
    folder.write(&format!("{name}.txt"), "#!/bin/sh\nroster-spec lineup \"$1\" | sed '/^$/d'\n");
    assert!(folder.command("cp").args([&format!("{name}.txt"), name]).status().unwrap().success());
    std::fs::set_permissions(folder.path(name), PermissionsExt::from_mode(0o755)).unwrap();
    let ran = folder.run_with("check lineup --cases 0 --format json --", &[name, "{input}"], "");
    assert_eq!(ran.broken(), ["lineup.layout"]);
    assert_eq!(folder.shell(ran.json()["findings"][0]["replay"].as_str().unwrap()).code, 1);
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn an_answer_that_changes_on_a_second_try_is_said_to() {
    let says_so = |script: &str| {
        Folder::new().check("lineup --jobs 1", script).stdout.contains("keeps state, or is random")
    };
    assert!(says_so("mkdir once 2>/dev/null || roster-spec lineup"));
    assert!(says_so("echo $$"));
    assert!(!says_so("echo 7"));
    let script = "date +%N; roster-spec grades --rounding ceil";
    assert!(!Folder::new().check("grades", script).stdout.contains("keeps state"));
}

#[test]
fn the_input_file_lies_in_a_fresh_folder_and_the_users_own_is_untouched() {
    let folder = Folder::new();
    folder.write("Grades", "mine").write("lib/flags", "--strict");
    folder.write("solve.sh", "[ ! -e litter ] && roster-spec grades \"$1\" $(cat \"${2#=}\") && touch litter && rm Grades");
    let ran = folder.run("check grades --cases 0 --format json --input-file Grades -- sh solve.sh ./Grades ={cwd}/lib/flags");
    assert_eq!(ran.broken(), NONE);
    assert_eq!(
        (folder.read("Grades"), folder.path("").read_dir().unwrap().count()),
        ("mine".to_owned(), 3)
    );
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn the_rows_that_come_before_a_bad_exit_are_judged_and_what_is_cut_off_is_not() {
    assert_eq!(
        broken("grades", "roster-spec grades | sed 's/%)  (/&X/'; exit 1"),
        ["grades.letter", "run.exit"]
    );
    for (problem, rule) in [("grades", "grades.average"), ("lineup", "lineup.pick")] {
        let script = format!("roster-spec {problem} | head -c 2000; exit 1");
        let ran = Folder::new().check(&format!("{problem} --compare exact --format json"), &script);
        assert_eq!(
            (ran.broken(), ran.status(rule)),
            (vec!["run.exit".to_owned()], "kept".to_owned())
        );
    }
}

#[test]
fn a_program_that_prints_nothing_keeps_no_rule_on_output() {
    let xml = Folder::new().check("lineup --format junit", "true").stdout;
    let document = roxmltree::Document::parse(&xml).unwrap();
    let passed =
        document.descendants().filter(|node| node.has_tag_name("testcase") && !node.has_children());
    assert_eq!(
        passed.filter_map(|node| node.attribute("name")).collect::<Vec<_>>(),
        ["run.exit", "run.time", "run.output"]
    );
    let (root, suite) =
        (document.root_element(), document.root_element().first_element_child().unwrap());
    assert_eq!((root.attribute("skipped"), suite.attribute("skipped")), (None, Some("7")));
    assert!(
        [root, suite]
            .iter()
            .all(|node| node.attribute("time").unwrap().parse::<f64>().unwrap() > 0.0)
    );
}

#[test]
fn the_end_of_standard_error_is_kept() {
    let ran = Folder::new().check("lineup", "seq 5000 >&2; echo 'the error' >&2; exit 1");
    assert!(ran.stdout.contains("    5000\n    the error\n"), "{ran:?}");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "a long run, for .ci/run"]
fn the_end_of_one_run_spares_the_detached_helper_of_another() {
    for clean in ["", "env -i"] {
        let script = format!(
            "d=$(mktemp -d -p .); (setsid {clean} sh -c 'sleep 0.0$(($$ % 7)); : > $0/done' $d &)
             until [ -e $d/done ]; do sleep 0.01; done; roster-spec lineup"
        );
        assert_eq!(broken("lineup --jobs 6 --timeout 5", &script), NONE);
    }
}

#[test]
fn under_nohup_a_hang_up_does_not_end_the_run() {
    let line =
        "nohup roster-spec check lineup --cases 0 -- sh -c 'kill -HUP $PPID; roster-spec lineup'";
    assert!(Folder::new().shell(line).ok().starts_with("PASS"));
}

#[test]
fn pwd_names_the_folder_that_a_run_runs_in() {
    let folder = Folder::new();
    let awk = r#"BEGIN { exit system("roster-spec grades " ENVIRON["PWD"] "/Grades") }"#;
    let ran = folder.run_with(
        "check grades --cases 0 --format json --input-file Grades -- awk",
        &[awk],
        "",
    );
    assert_eq!(ran.broken(), NONE);
}

#[test]
fn a_script_that_cannot_be_started_gets_advice() {
    for (text, advice) in [
        ("#!/bin/sh\r\n", "ends in CRLF"),
        ("#!/usr/bin/env sh\r\nroster-spec lineup\r\n", "ends in CRLF"),
        ("print(1)\n", "does not start with `#!`"),
        ("#!/no/such\n", "names `/no/such`"),
    ] {
        let ran = Folder::new()
            .write("text", text)
            .shell("install text main && roster-spec check lineup -- ./main");
        assert!(ran.code == 2 && ran.stderr.contains(advice), "{ran:?}");
    }
}

#[test]
fn a_missing_interpreter_gets_no_advice_on_an_input_file() {
    let ran = Folder::new()
        .write("text", "#!/usr/bin/env no-such-language\n")
        .shell("install text main && roster-spec check lineup -- ./main");
    assert_eq!(ran.code, 1);
    assert!(ran.stdout.contains("no-such-language"), "{ran:?}");
    assert!(!ran.stdout.contains("--input-file"), "{ran:?}");
}

#[test]
fn trouble_of_our_own_fails_nobody() {
    let folder = Folder::new();
    folder.write("list.toml", "[[program]]\nname = 'a'\nrun = ['roster-spec', 'lineup']");
    for (trouble, words) in [
        ("export TMPDIR=missing", "temporary file"),
        // No system has room for a thread with such a stack.
        ("export RUST_MIN_STACK=1000000000000000", "cannot start a thread"),
        ("ulimit -n 6", "Too many open files"),
    ] {
        let ran = folder.shell(&format!(
            "{trouble}; exec roster-spec check lineup --jobs 1 --programs list.toml"
        ));
        assert!(ran.code == 2 && ran.stdout.is_empty() && ran.stderr.contains(words), "{ran:?}");
    }
}

#[test]
fn a_replay_line_survives_line_breaks_and_a_folder_that_looks_like_a_flag() {
    let folder = Folder::new();
    let run = r#"["sh", "-c", "printf %s \"$0\" | cmp -s - word && exit 7\nexit 8", "a\t'\n\n"]"#;
    folder
        .write("-P/word", "a\t'\n\n")
        .write("list.toml", format!("[[program]]\nname = 'a'\ndir = '-P'\nrun = {run}"));
    let report = folder.run("check lineup --programs list.toml").stdout;
    let replay = report.lines().find(|line| line.starts_with("    printf ")).unwrap();
    assert!(folder.shell(replay).stdout.contains("ended with status 7"), "{replay}");
}

#[test]
#[ignore = "waits ten seconds for the time limit"]
fn a_finding_says_when_shrinking_ran_out_of_time() {
    // It loses the thousandth student, and is slow only at the sizes that shrinking then tries.
    let script = "cat > in.$$; head -n 999 in.$$ | roster-spec grades; case $(wc -l < in.$$) in *[6-9]??) sleep 3; esac";
    let report = Folder::new().check("grades --timeout 10", script).stdout;
    assert!(report.contains("Shrinking stopped at its time limit"), "{report}");
}
