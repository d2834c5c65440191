//! No program's verdict depends on another's files, and no file that was handed in changes.

use crate::class::support::{CHECK, RIGHT, SCRIPTS, mark, mark_after, results};
use crate::support::Folder;

#[test]
#[ignore = "a long run, for .ci/run"]
fn a_right_program_may_use_a_scratch_file() {
    let script = "roster-spec lineup > t; sleep 0.01; cat t";
    assert_eq!(Folder::new().check("lineup --size 1..40", script).code, 0);
    let folder = Folder::new();
    folder.write("all/al/main.sh", script).write("all/bo/main.sh", script);
    assert_eq!(results(&mark(&folder, &[SCRIPTS])), ["pass", "pass"]);
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn named_programs_in_one_folder_take_turns() {
    let folder = Folder::new();
    folder.write("all/keep", "");
    let run = "run = ['sh', '-c', 'mkdir busy && roster-spec lineup && rmdir busy']";
    let tables = ["al", "bo"].map(|name| format!("name = '{name}'\n{run}"));
    assert_eq!(results(&mark(&folder, &[&tables[0], &tables[1]])), ["pass", "pass"]);
}

#[test]
fn with_an_input_and_an_output_file_a_program_sees_the_other_files_of_its_folder() {
    let folder = Folder::new();
    let script = "set -e; cat scale.txt d/more; echo x > scale.txt; roster-spec lineup d/in >> out";
    for name in ["scale.txt", "d/more", "d/in", "out"] {
        folder.write(&format!("all/al/{name}"), "mine");
    }
    folder.write("all/al/main.sh", script);
    let files = "input-file = 'd/in'\noutput-file = 'out'";
    let named = format!("name = 'in place'\ndir = 'all/al'\nrun = ['sh', 'main.sh']\n{files}");
    assert_eq!(
        results(&mark(&folder, &[&format!("{SCRIPTS}\n{files}"), &named])),
        ["pass", "pass"]
    );
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn an_argument_may_lead_out_of_the_folder() {
    let folder = Folder::new();
    folder.write("lib/right", RIGHT).write("all/al/src/main.sh", "cat ../notes >&2 && sh ${1#-I}");
    folder.write("all/al/notes", "");
    let table = "each = 'all/*/src/main.sh'\nrun = ['sh', '{file}', '-I../../../lib/right']";
    assert_eq!(results(&mark(&folder, &[table])), ["pass"]);
    let words = "lineup --size 1..40 --cases 0 --input-file in -- sh -c 'sh ../lib/right < in'";
    assert!(folder.shell(&format!("cd all; roster-spec check {words}")).ok().starts_with("PASS"));
}

#[test]
fn a_link_to_a_file_that_is_too_large_fails_alone() {
    let folder = Folder::new();
    folder.write("all/al/main.sh", RIGHT).write("all/bo/main.sh", RIGHT);
    folder.write("film", "").grow("film", 2 << 30);
    folder.shell("ln -s ../../film all/al/film").ok();
    let ran = mark(&folder, &[SCRIPTS]);
    assert_eq!(results(&ran), ["start", "pass"]);
    assert!(ran.stdout.contains("cannot copy its folder: it has more than 1 GiB"));
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "fills 2 GiB of memory, and some of the disk"]
fn one_student_cannot_take_the_machine() {
    let folder = Folder::new();
    folder
        .write("all/al/main.sh", "yes > f")
        .write("all/bo/main.sh", "(tail /dev/zero &); sleep 60");
    folder.write("all/cy/main.sh", format!("head -c 70000000 /dev/zero > f; {RIGHT}"));
    folder.write("all/di/main.sh", RIGHT);
    let file = "the program wrote a file of more than 64 MiB";
    let memory = "the program was stopped for using more than 2 GiB of memory";
    assert_eq!(results(&mark(&folder, &[SCRIPTS])), [file, memory, file, "pass"]);
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn under_a_limit_on_files_endless_output_fails_only_its_author() {
    let folder = Folder::new();
    folder.write("all/al/main.sh", "yes").write("all/bo/main.sh", RIGHT);
    let ran = mark_after("ulimit -f 2000;", &folder, &[SCRIPTS]);
    assert_eq!(results(&ran), ["the program printed more than 64 MiB", "pass"]);
}

/// Runs a line of shell while the folder `small` is a disk of 8 MiB.
#[cfg(target_os = "linux")]
fn on_a_small_disk(folder: &Folder, line: &str) -> crate::support::Ran {
    folder.write("line", format!("mount -t tmpfs -o size=8m none small || exit 77\n{line}"));
    folder.shell("unshare --map-root-user --mount sh line")
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "mounts a small disk, which needs root or user namespaces"]
fn a_student_who_fills_a_small_disk_fails_alone_and_a_save_that_is_cut_short_blocks_nothing() {
    let folder = Folder::new();
    folder.write("all/al/main.sh", "yes").write("all/bo/main.sh", "yes > f; sleep 1");
    folder.write("all/cy/main.sh", format!("sleep 0.02; {RIGHT} > t && cat t"));
    folder.write("list.toml", format!("[[program]]\n{SCRIPTS}")).write("small/.keep", "");
    let ran =
        on_a_small_disk(&folder, &format!("TMPDIR=$PWD/small {CHECK} --jobs 3 --format json"));
    let filled = "the program filled the disk of the temporary folder";
    assert_eq!(results(&ran), ["the program printed more than 64 MiB", filled, "pass"]);

    let save = "roster-spec check lineup --save small/kept -- false > /dev/null; echo $?";
    let ran = on_a_small_disk(
        &folder,
        &format!("head -c 8380000 /dev/zero > small/f; {save}; rm small/f; {save}"),
    );
    assert_eq!(ran.stdout, "2\n1\n", "{ran:?}");
}

#[test]
fn a_rule_on_completeness_is_not_kept_while_some_got_no_answer() {
    let ran = Folder::new().check("grades --format json", "head -30 | roster-spec grades; exit 1");
    assert_eq!(ran.broken(), ["run.exit"]);
    assert_eq!(
        [ran.status("grades.complete"), ran.status("grades.average")],
        ["not-judged", "kept"]
    );
}

#[test]
fn a_signal_ends_a_check_that_is_blocked_on_a_full_pipe() {
    let folder = Folder::new();
    let tables = (0..12).map(|n| format!("[[program]]\nname = '{n:9000}'\nrun = ['./none']\n"));
    folder.write("list.toml", tables.collect::<String>());
    let line = format!(
        "mkfifo pipe; {CHECK} --format json > pipe & exec < pipe; read line; kill $!; wait $!"
    );
    assert_eq!(folder.shell(&line).code, 130);
}
