//! A program with an input or an output file runs in a copy of the user's folder, and replaces no file there.

use crate::class::support::{UNPRIVILEGED, fingerprint};
use crate::support::Folder;

const CHECK: &str = "roster-spec check lineup --cases 0 --size 30..40 --output-file report.txt";

/// A script that writes its answer at this path from the folder of its own real path.
fn writing(path: &str) -> String {
    format!("#!/bin/sh\nroster-spec lineup > \"$(dirname \"$(realpath \"$0\")\")/{path}\"\n")
}

fn users_folder() -> Folder {
    let folder = Folder::new();
    folder.write("my work/report.txt", "mine").write("my work/sub/report.txt", "mine too");
    folder.write("my work/main.sh", writing("report.txt"));
    folder.write("my work/sub/deep/up.sh", writing("../../report.txt"));
    folder.write("my work/sub/beside.sh", writing("report.txt"));
    folder.write("my work/loads.sh", "sh sub/deep/up.sh");
    folder.write("my work/node_modules/x/up.sh", writing("../../report.txt"));
    folder.write("my work/loads-a-package.sh", "sh node_modules/x/up.sh");
    folder.write("other/main.sh", writing("report.txt")).write("other/report.txt", "mine as well");
    // Another test's fork could hold a script that we write open, and then it could not be run.
    folder.shell("cd 'my work'; install main.sh main; ln -s \"$PWD/sub/deep/up.sh\" link.sh").ok();
    folder
}

/// The exit code of a check from the user's folder, once it is seen that no file has changed.
#[track_caller]
fn check(folder: &Folder, command: &str) -> i32 {
    let before = fingerprint(folder);
    let ran = folder.shell(&format!("cd 'my work'; {CHECK} -- {command}"));
    assert_eq!(fingerprint(folder), before, "{command}");
    ran.code
}

#[test]
fn an_executable_script_that_writes_beside_its_real_path_passes() {
    assert_eq!(check(&users_folder(), "./main"), 0);
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn so_does_a_script_however_it_is_named_or_loaded() {
    let folder = users_folder();
    for command in [
        "sh main.sh",
        "sh sub/deep/up.sh",
        "sh loads.sh",
        "sh loads-a-package.sh",
        "sh link.sh",
        "sh '../my work/main.sh'",
        "\"$PWD/main\"",
        "{cwd}/main",
        "sh \"$PWD/link.sh\"",
        "sh -c 'sh \"{cwd}/sub/deep/up.sh\"'",
        "sh -c 'cd \"{cwd}\" && sh loads.sh'",
        "sh -c 'sh \"$0\"main.sh' {cwd}/",
        "sh -c 'roster-spec lineup > \"{cwd}/report.txt\"'",
    ] {
        assert_eq!(check(&folder, command), 0, "{command}");
    }
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn a_script_that_writes_another_file_of_that_name_fails_and_replaces_nothing() {
    let folder = users_folder();
    for command in ["sh sub/beside.sh", "sh ../other/main.sh", "sh \"${PWD%/*}/other/main.sh\""] {
        assert_eq!(check(&folder, command), 1, "{command}");
    }
}

#[test]
fn a_file_that_a_program_reaches_all_the_same_is_put_back() {
    let folder = users_folder();
    let path = folder.path("my work/report.txt");
    folder.write("my work/knows.sh", format!("roster-spec lineup > '{}'", path.display()));
    let modified = path.metadata().unwrap().modified().unwrap();

    let ran = folder.shell(&format!("cd 'my work'; TMPDIR=.. {CHECK} --jobs 2 -- sh knows.sh"));
    assert_eq!(ran.code, 2);
    assert!(ran.stderr.contains("my work/report.txt, which has been put back"), "{ran:?}");
    assert_eq!(folder.read("my work/report.txt"), "mine");
    assert_eq!(path.metadata().unwrap().modified().unwrap(), modified);

    // It might have been the user who changed it, so that version is kept too.
    let (_, rest) = ran.stderr.split_once("the changed one is ").unwrap();
    let (aside, _) = rest.split_once(". A program").unwrap();
    assert!(folder.path("my work").join(aside).is_file(), "{ran:?}");
}

#[test]
fn that_file_is_put_back_after_an_interrupt_too() {
    let folder = users_folder();
    let path = folder.path("my work/report.txt");
    let script = format!("echo junk > '{}'; kill $PPID; sleep 600", path.display());
    folder.write("my work/knows.sh", script);

    let ran = folder.shell(&format!("cd 'my work'; TMPDIR=.. {CHECK} -- sh knows.sh"));
    assert_eq!(ran.code, 130);
    assert!(ran.stderr.contains("which has been put back"), "{ran:?}");
    assert_eq!(folder.read("my work/report.txt"), "mine");
}

#[test]
fn the_input_file_may_be_named_from_the_programs_own_folder() {
    let folder = Folder::new();
    folder.write("in.txt", "mine");
    let ran =
        folder.run("check lineup --cases 0 --input-file in.txt -- roster-spec lineup {cwd}/in.txt");
    assert_eq!(ran.code, 0, "{ran:?}");
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn the_advice_to_give_an_output_file_is_tried_in_a_copy() {
    let folder = Folder::new();
    folder.write("main.sh", writing("report.txt"));
    let ran = folder.run("check lineup --cases 0 --format json -- sh main.sh");
    assert!(ran.json()["hint"].as_str().unwrap().ends_with("--output-file report.txt"), "{ran:?}");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "a long run, for .ci/run"]
fn what_is_large_or_unreadable_is_linked() {
    let folder = users_folder();
    folder.write("my work/target/film", "").grow("my work/target/film", 5 << 30);
    folder.write("my work/secret", "").write("my work/closed/x", "").write("lib/x", "");
    folder.shell("cd 'my work'; mkdir many; cd many; seq 3001 | xargs touch").ok();
    folder.shell("cd 'my work'; chmod 0 secret closed").ok();

    let script = "[ -s target/film -a -L many -a -e secret -a -e ../lib/x ] && sh loads.sh";
    let ran = folder.shell(&format!("cd 'my work'; {UNPRIVILEGED} {CHECK} -- sh -c '{script}'"));
    folder.shell("chmod 700 'my work/closed'").ok();
    assert_eq!(ran.code, 0, "{ran:?}");
    assert_eq!(folder.read("my work/report.txt"), "mine");
}

#[test]
fn each_run_finds_its_folder_as_the_user_has_it() {
    let folder = users_folder();
    let script = "set -e; mkdir litter; grep -q report main.sh; [ -e sub/deep/up.sh ]
                  sh main.sh; echo > main.sh; rm -r sub";
    assert_eq!(check(&folder, &format!("sh -c '{script}'")), 0);
}

#[test]
fn an_input_file_behind_a_link_is_not_the_users() {
    let folder = Folder::new();
    folder.write("data/in", "mine").write("work/x", "").shell("ln -s ../data work/d").ok();
    let check = "roster-spec check lineup --cases 0 --size 30..40 --input-file d/in";
    folder.shell(&format!("cd work; {check} -- roster-spec lineup d/in")).ok();
    assert_eq!(folder.read("data/in"), "mine");
}
