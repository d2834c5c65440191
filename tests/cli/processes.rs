//! Programs that misbehave get the right verdict under `run.exit`, `run.time` and `run.output`.

use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;
use std::time::Duration;

use crate::support::{BINARY, Folder};

const NONE: [&str; 0] = [];

fn broken(words: &str, script: &str) -> Vec<String> {
    Folder::new().check(&format!("{words} --format json"), script).broken()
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
fn a_program_that_hangs_is_stopped_after_a_few_launches() {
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
fn a_program_that_hangs_on_one_input_is_still_checked_on_the_rest() {
    let script = "roster-spec grades | sed 's/(B+)/(A )/' | grep . || sleep 600";
    assert_eq!(broken("grades --timeout 3", script), ["grades.letter", "run.time"]);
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
    for signal in ["INT", "TERM"] {
        let folder = Folder::new();
        folder.write("pids", "").write("tmp/.keep", "");
        let script = "sleep 600 & echo $$ $! >> {cwd}/pids; wait";
        let mut command = folder.command(BINARY);
        command
            .args("check grades --timeout 600 --jobs 2 --input-file Grades -- sh -c".split(' '))
            .arg(script);
        let child =
            command.env("TMPDIR", folder.path("tmp")).stdout(Stdio::piped()).spawn().unwrap();
        while folder.read("pids").lines().count() < 2 {
            std::thread::sleep(Duration::from_millis(10));
        }
        folder.shell(&format!("kill -{signal} {}", child.id())).ok();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stdout), (Some(130), vec![]));
        assert_all_ended(&folder);
        assert_eq!(folder.path("tmp").read_dir().unwrap().count(), 1);
    }
}

#[test]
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
fn a_crash_after_the_right_answer_is_reported_after_a_few_launches() {
    for (end, message) in [("exit 3", "ended with status 3"), ("kill -SEGV $$", "SIGSEGV")] {
        let folder = Folder::new();
        let ran = folder.check(
            "lineup --jobs 2 --format json",
            &format!("echo >> launches; roster-spec lineup; {end}"),
        );
        assert_eq!(ran.broken(), ["run.exit"]);
        assert!(ran.json()["findings"][0]["message"].as_str().unwrap().contains(message));
        assert!(folder.read("launches").len() <= 10);
    }
}

#[test]
fn a_byte_order_mark_and_crlf_count_only_under_exact() {
    let script = "printf '\\357\\273\\277'; roster-spec grades | sed 's/$/\r/'";
    assert_eq!(broken("grades --compare lines", script), NONE);
    assert_eq!(broken("grades --compare exact", script), ["grades.layout"]);
}

#[test]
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
fn an_answer_that_changes_on_a_second_try_is_said_to() {
    let says_so = |script: &str| {
        Folder::new()
            .check("lineup --jobs 1", script)
            .stdout
            .contains("answered differently on a second try")
    };
    assert!(says_so("mkdir once 2>/dev/null || roster-spec lineup"));
    assert!(says_so("echo $$"));
    assert!(!says_so("echo 7"));
}

#[test]
fn the_input_file_lies_in_a_fresh_folder_and_the_users_own_is_untouched() {
    let folder = Folder::new();
    folder.write("Grades", "mine").write("lib/flags", "--strict");
    folder.write("solve.sh", "[ \"$(ls)\" = Grades ] && roster-spec grades \"$1\" $(cat \"${2#=}\") && touch litter && rm Grades");
    let ran = folder.run("check grades --cases 0 --format json --input-file Grades -- sh solve.sh ./Grades ={cwd}/lib/flags");
    assert_eq!(ran.broken(), NONE);
    assert_eq!(
        (folder.read("Grades"), folder.path("").read_dir().unwrap().count()),
        ("mine".to_owned(), 3)
    );
}
