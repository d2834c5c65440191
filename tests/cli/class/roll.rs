//! Everything in the class's folder gets a row or a warning, except what no student made.

use super::support::{with_files, write_list};
use crate::support::Folder;

struct Marks {
    /// The name of each program, with ` missing` after it if it is.
    rows: Vec<String>,
    warnings: String,
}

#[track_caller]
fn marks_with(folder: &Folder, patterns: &[&str], command: &str) -> Marks {
    let tables: Vec<String> = patterns
        .iter()
        .map(|pattern| format!("each = '{pattern}'\nbuild = {command}\nrun = ['true']"))
        .collect();
    write_list(folder, &tables.iter().map(String::as_str).collect::<Vec<_>>());
    let check = "roster-spec check grades --programs list.toml --format csv --save reports";
    let ran = folder.shell(&format!("{check} > marks.csv"));
    assert_eq!(ran.code, 1, "{ran:?}");

    let mut rows = Vec::new();
    for line in folder.read("marks.csv").lines().skip(1) {
        let name = line.split(',').next().unwrap();
        let note = if line.contains("missing: ") { " missing" } else { "" };
        rows.push(format!("{name}{note}"));
    }
    Marks { rows, warnings: ran.stderr.replace("saved the reports in reports\n", "") }
}

#[track_caller]
fn marks(folder: &Folder, patterns: &[&str]) -> Marks {
    marks_with(folder, patterns, "['false']")
}

#[test]
fn a_loose_file_among_folders_gets_a_warning() {
    let folder = with_files(&["all/al/main.c", "all/bay.c", "all/cy.zip", "all/di/Main.C"]);
    let marks = marks(&folder, &["all/*/main.c"]);
    assert_eq!(marks.rows, ["all/al/main.c", "all/di missing"]);
    assert!(marks.warnings.starts_with("warning: no pattern matches all/bay.c and all/cy.zip\n"));
    assert!(folder.read("reports/all%2Fdi/report.txt").contains("the folder holds `Main.C`"));
}

#[test]
fn in_a_flat_folder_the_warning_says_how_to_give_the_programs_a_file() {
    let folder = with_files(&["all/al.c", "all/bo/main.c", "all/scale.txt"]);
    let warnings = marks(&folder, &["all/*.c"]).warnings;
    assert!(warnings.starts_with("warning: no pattern matches all/bo and all/scale.txt\n"));
    assert!(warnings.contains("name it in `build` or `run`"), "{warnings}");

    let warnings = marks_with(&folder, &["all/*.c"], "['false', 'scale.txt']").warnings;
    assert!(warnings.starts_with("warning: no pattern matches all/bo\n"), "{warnings}");
}

#[test]
fn a_loose_file_in_a_section_gets_a_warning() {
    let folder = with_files(&["all/a/al/main.c", "all/a/bo/x", "all/a/cy.c", "all/b/di.c"]);
    let marks = marks(&folder, &["all/*/*/main.c"]);
    assert_eq!(marks.rows, ["all/a/al/main.c", "all/a/bo missing", "all/b missing"]);
    assert!(marks.warnings.starts_with("warning: no pattern matches all/a/cy.c\n"));
}

#[test]
fn each_student_of_a_section_with_no_program_has_a_row() {
    let folder = with_files(&["all/a/al/main.c", "all/b/bo/Main.C", "all/b/cy/x"]);
    let rows = marks(&folder, &["all/*/*/main.c"]).rows;
    assert_eq!(rows, ["all/a/al/main.c", "all/b/bo missing", "all/b/cy missing"]);
}

#[test]
fn a_flag_names_no_students_folder() {
    let folder = with_files(&["s/al.c", "s/2/main.c", "s/all/main.c", "s/inc/x.h"]);
    let warnings = marks_with(&folder, &["s/*.c"], "['false', '-O2', '-Wall', '-Iinc']").warnings;
    assert!(warnings.starts_with("warning: no pattern matches s/2 and s/all\n"), "{warnings}");
}

#[test]
fn under_a_leading_double_star_a_loose_source_beside_one_program_gets_a_warning() {
    let folder = with_files(&["al/main.c", "late/bo/main.c", "late/cy.c", "late/notes.txt"]);
    assert_eq!(marks(&folder, &["**/main.c"]).warnings, "warning: no pattern matches late/cy.c\n");
}

#[test]
fn a_student_with_brackets_in_the_name_can_have_a_table_of_their_own() {
    let folder = with_files(&["all/al [late]/main.c", "all/bo/main.c"]);
    let rows = marks(&folder, &["all/*/main.c", "all/al [[]late[]]/main.c"]).rows;
    assert_eq!(rows, ["all/al [late]/main.c", "all/bo/main.c"]);
}

#[test]
fn a_match_that_is_a_link_to_another_students_file_gets_a_warning_that_says_so() {
    let folder = with_files(&["all/al/x", "all/bo/main.c"]);
    folder.shell("ln -s ../bo/main.c all/al/main.c").ok();
    let warnings = marks(&folder, &["all/*/main.c"]).warnings;
    assert!(warnings.contains("all/al/main.c is marked, but is only a link to"), "{warnings}");
}

#[test]
fn a_file_in_the_way_of_the_output_file_fails_only_its_student() {
    let folder = with_files(&["all/al/main.c", "all/al/out", "all/bo/main.c"]);
    write_list(&folder, &["each = 'all/*/main.c'\nrun = ['true']\noutput-file = 'out/r.txt'"]);
    let ran = folder.run("check lineup --cases 0 --programs list.toml --format csv");
    let rows: Vec<&str> = ran.stdout.lines().skip(1).collect();
    assert!(rows[0].contains("start: something is in the way of its file `r.txt`"), "{ran:?}");
    assert!(rows[1].starts_with("all/bo/main.c,fail,") && rows[1].ends_with(','), "{ran:?}");
}

#[test]
fn only_a_students_own_outdated_report_is_removed() {
    let folder = with_files(&["all/al/x", "all/bo/main.c", "ref.c"]);
    marks(&folder, &["all/*/main.c"]);
    folder.shell("cp -r reports/all%2Fal reports/appeal; touch all/al/main.c; rm -r all/bo").ok();
    marks(&folder, &["all/*/main.c", "ref.c"]);
    assert_eq!(
        folder.shell("LC_ALL=C ls reports").ok(),
        "all%2Fal%2Fmain.c\nall%2Fbo%2Fmain.c\nappeal\nref.c\n"
    );
}

#[test]
fn what_no_student_made_gets_neither_a_row_nor_a_warning() {
    let folder = with_files(&[
        "al/main.py",
        "al/venv/pyvenv.cfg",
        "al/venv/lib/python3/pip/main.py",
        "al/node_modules/x/main.py",
        "al/__MACOSX/main.py",
        "__MACOSX/al/._main.py",
        "env/pyvenv.cfg",
        "env/Lib/pip/main.py",
        "node_modules/x",
        ".git/main.py",
        ".DS_Store",
        "lib/x.py",
    ]);
    // From the second time on, the reports of an earlier check are there too.
    for pattern in ["*/main.py", "*/**/main.py", "**/main.py"] {
        let marks = marks_with(&folder, &[pattern], "['false', '../lib']");
        assert_eq!(marks.rows, ["al/main.py"]);
        assert_eq!(marks.warnings, "");
        folder.shell("rm -rf old; cp -r reports old").ok();
    }
    assert_eq!(marks(&folder, &["*"]).rows, ["al", "lib"]);
}

#[test]
fn a_student_whose_own_folder_is_a_venv_has_a_row() {
    let folder = with_files(&[
        "all/al/pyvenv.cfg",
        "all/al/lib/pip/main.py",
        "all/al/main.py",
        "all/bo/pyvenv.cfg",
        "all/bo/grades.py",
    ]);
    assert_eq!(marks(&folder, &["all/*/**/main.py"]).rows, ["all/al/main.py", "all/bo missing"]);
}

#[test]
fn a_second_pattern_for_unpacked_folders_makes_no_student_of_their_notes() {
    let folder =
        with_files(&["all/al/main.c", "all/bo/zip/main.c", "all/bo/notes/x", "all/cy/a/x"]);
    let rows = marks(&folder, &["all/*/main.c", "all/*/*/main.c"]).rows;
    assert_eq!(rows, ["all/al/main.c", "all/bo/zip/main.c", "all/cy missing"]);
}

#[test]
fn under_a_leading_double_star_a_folder_beside_one_program_gets_a_warning() {
    let folder =
        with_files(&["al/main.py", "al/cache/x", "bo/src/main.py", "bo/notes/x", "cy/Main.py"]);
    let marks = marks(&folder, &["**/main.py"]);
    assert_eq!(marks.rows, ["al/main.py", "bo/src/main.py", "cy missing"]);
    assert_eq!(marks.warnings, "warning: no program is in bo/notes\n");
}

#[test]
fn two_programs_of_one_student_get_a_warning_whatever_finds_them() {
    let folder = with_files(&["all/al/v1/a.sh", "all/al/v2/a.sh", "all/bo/a.sh", "all/bo/b.py"]);
    for pattern in ["all/**/*.sh", "all/*/**/*.sh"] {
        assert_eq!(
            marks(&folder, &[pattern, "all/*/*.py"]).warnings,
            "warning: all/al/v1/a.sh and all/al/v2/a.sh share a folder, but are 2 programs\n\
             warning: all/bo/a.sh and all/bo/b.py share a folder, but are 2 programs\n"
        );
    }
}

#[test]
fn a_loop_of_links_gets_a_warning() {
    let folder = with_files(&["all/bo/main.py"]);
    folder.shell("ln -s .. all/bo/up; ln -s . all/bo/here; ln -s cy all/cy").ok();
    let marks = marks(&folder, &["all/**/*.py"]);
    assert_eq!(marks.rows, ["all/bo/main.py", "all/cy missing"]);
    assert_eq!(marks.warnings.matches("into a loop").count(), 3);
}

#[test]
#[cfg(target_os = "linux")]
fn a_folder_whose_name_is_not_utf8_has_a_row_of_its_own() {
    let folder = Folder::new();
    let line = r"mkdir all; cd all; for n in 351 353 355; do mkdir Zo$(printf \\$n); done
                 for n in 351 353; do touch Zo$(printf \\$n)/main.py; done";
    folder.shell(line).ok();
    let rows = [r"all/Zo\xe9/main.py", r"all/Zo\xeb/main.py", r"all/Zo\xed missing"];
    assert_eq!(marks(&folder, &["all/*/main.py"]).rows, rows);
}
