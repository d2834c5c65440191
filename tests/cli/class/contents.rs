//! A copy holds one student's folder or file, and what the commands name outside it.

use super::support::{
    CHECK, LIST_THE_COPY, RIGHT, SCRIPTS, UNPRIVILEGED, mark, mark_after, printed, probe, results,
    with_files,
};
use crate::support::Folder;

/// The files in the copy of the first match, where the build has these words.
#[track_caller]
fn copied(folder: &Folder, pattern: &str, words: &[&str]) -> String {
    printed(&mark(folder, &[&probe(pattern, LIST_THE_COPY, words)])).remove(0)
}

#[test]
fn a_copy_has_the_whole_work_however_deep_the_match_lies() {
    let folder =
        with_files(&["all/al/src/main.c", "all/al/include/x.h", "all/bo/src/main.c", "key"]);
    for pattern in ["all/*/src/main.c", "all/*/**/main.c", "all/**/main.c", "**/main.c"] {
        assert_eq!(copied(&folder, pattern, &[]), "all/al/include/x.h all/al/src/main.c");
    }
}

#[test]
fn a_section_is_not_one_students_work() {
    let folder = with_files(&["all/a/al/main.c", "all/a/bo/main.c", "all/a/cy/notes"]);
    for pattern in ["all/*/*/main.c", "all/**/main.c"] {
        assert_eq!(copied(&folder, pattern, &[]), "all/a/al/main.c");
    }
}

#[test]
fn a_command_names_a_path_in_any_of_the_usual_ways() {
    let folder = with_files(&["all/al/main.c", "lib/x.h", "our lib (2)/y.h", "key"]);
    for word in [
        "../../lib",
        "../../lib/x.h",
        "-I../../lib",
        "-isystem../../lib/",
        "--from=../../lib",
        ".:../../lib/*",
        "-Wl,-rpath,../../lib",
        "{cwd}/../../lib",
        "-I$PWD/../../lib",
        "cp ../../lib/*.h .&&make",
    ] {
        assert_eq!(copied(&folder, "all/*/main.c", &[word]), "all/al/main.c lib/x.h", "{word}");
    }
    for word in ["-I../../our lib (2)", "cp '../../our lib (2)/y.h' ."] {
        let files = copied(&folder, "all/*/main.c", &[word]);
        assert_eq!(files, "all/al/main.c our lib (2)/y.h", "{word}");
    }
}

#[test]
fn naming_a_folder_above_brings_no_other_student_nor_the_list() {
    let folder = with_files(&["all/al/main.c", "all/bo/main.c", "all/cy/x", "all/di.c", "x.h"]);
    let words = ["..", "../*", "../bo", "../bo/main.c"];
    assert_eq!(copied(&folder, "all/*/main.c", &words), "all/al/main.c");
    let files = copied(&folder, "all/*/main.c", &["-I../.."]);
    assert_eq!(files, "all/al/main.c x.h");
}

#[test]
fn a_path_into_a_venv_brings_all_of_it() {
    let folder = with_files(&["all/al/main.py", "v/pyvenv.cfg", "v/bin/python", "v/lib/x.py"]);
    let files = copied(&folder, "all/*/main.py", &["../../v/bin/python"]);
    assert_eq!(files, "all/al/main.py v/bin/python v/lib/x.py v/pyvenv.cfg");
}

#[test]
fn the_folder_of_a_file_that_the_build_writes_is_there() {
    let folder = with_files(&["all/al/main.c", "bin/other"]);
    let table = probe("all/*/main.c", "touch ../../bin/main && ls ${PWD%/all/al}/bin", &[]);
    assert_eq!(printed(&mark(&folder, &[&table])), ["main"]);
}

#[test]
fn in_a_flat_folder_a_copy_has_one_file_and_the_teachers_that_are_named() {
    let folder = with_files(&["all/al.py", "all/statistics.py", "all/scale.txt", "all/cy/x"]);
    assert_eq!(copied(&folder, "all/*.py", &[".", "*", "statistics.py"]), "all/al.py");
    assert_eq!(copied(&folder, "all/*.py", &["NEEDS=scale.txt"]), "all/al.py all/scale.txt");
}

#[test]
#[cfg(target_os = "linux")]
fn in_a_flat_folder_nobody_fails_for_anothers_large_folder_or_unreadable_file() {
    let folder = with_files(&["all/bo.sh", "all/cy/film", "all/di.pdf"]);
    folder.write("all/al.sh", RIGHT).grow("all/cy/film", 2 << 30);
    folder.shell("chmod 0 all/bo.sh all/di.pdf").ok();
    folder.write("list.toml", "[[program]]\neach = 'all/*.sh'\nrun = ['sh', '{file}']");
    let ran = folder.shell(&format!("{UNPRIVILEGED} {CHECK} --format json"));
    assert_eq!(results(&ran), ["pass", "start"]);
    assert!(ran.stdout.contains("all/bo.sh: Permission denied"), "{ran:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn what_cannot_be_read_is_left_out_with_a_warning() {
    let folder = with_files(&["all/al/main.c", "all/al/notes", "all/al/old/x"]);
    folder.shell("chmod 0 all/al/notes all/al/old; mkfifo all/al/pipe").ok();
    let ran = mark_after(UNPRIVILEGED, &folder, &[&probe("all/*/main.c", LIST_THE_COPY, &[])]);
    folder.shell("chmod 700 all/al/old").ok();
    assert_eq!(printed(&ran), ["all/al/main.c"]);
    for name in ["notes", "old"] {
        let warning = format!("all/al/{name} is not copied: Permission denied");
        assert_eq!(ran.stderr.matches(&warning).count(), 1, "{ran:?}");
    }
}

#[test]
fn a_submission_has_its_input_and_output_files_in_its_copy() {
    let folder = with_files(&["all/al/scale.txt", "all/al/d/in", "all/al/out"]);
    let script = "set -e; cd $(dirname $(realpath $0)); cat scale.txt; [ ! -L d ]
                  roster-spec lineup d/in >> out";
    folder.write("all/al/main.sh", script);
    let table = format!("{SCRIPTS}\ninput-file = 'd/in'\noutput-file = 'out'");
    assert_eq!(results(&mark(&folder, &[&table])), ["pass"]);
}

#[test]
fn the_name_of_a_file_is_no_flag() {
    let folder = Folder::new();
    folder.write("all/-eve.sh", "echo eve").write("all/@al.sh", "echo al");
    let table = probe("all/*.sh", "cat $0 >&2 && echo \" $0\" >&2", &["{file}"]);
    assert_eq!(printed(&mark(&folder, &[&table])), ["echo eve ./-eve.sh", "echo al ./@al.sh"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_that_is_not_utf8_reaches_the_command() {
    let folder = Folder::new();
    folder.shell(r"n=$(printf 'Zo\351'); mkdir -p all/$n; echo hello > all/$n/$n.c").ok();
    let table = probe("all/*/*.c", "cat $0", &["{cwd}/{file}"]);
    assert_eq!(printed(&mark(&folder, &[&table])), ["hello"]);
}
