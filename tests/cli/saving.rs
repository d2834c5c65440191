//! `--save` loses no file of the user's, and its report reads well for a program's author.

use std::collections::BTreeSet;

use crate::support::{Folder, Ran};

/// Checks programs of these names, which all run this script.
fn save(folder: &Folder, names: &[&str], script: &str) -> Ran {
    let run = format!("run = ['sh', '-c', '{script}']");
    let tables = names.iter().map(|name| format!("[[program]]\nname = '{name}'\n{run}\n"));
    folder.write("list.toml", tables.collect::<String>());
    folder.run("check lineup --cases 0 --size 1..2 --programs list.toml --save kept")
}

fn saved(folder: &Folder) -> String {
    folder.shell("cd kept; find . -type f | sort -f").ok()
}

#[test]
fn each_program_has_its_own_folder_even_where_case_is_ignored() {
    let folder = Folder::new();
    let long = "λ".repeat(300);
    save(&folder, &["Al", "al", &format!("{long}1"), &format!("{long}2")], "exit 1");
    let files = saved(&folder).to_lowercase();
    let reports: BTreeSet<&str> =
        files.lines().filter(|path| path.ends_with("report.txt")).collect();
    assert_eq!((reports.len(), files.matches("run.exit.in").count()), (4, 4));
}

#[test]
fn marking_one_student_again_replaces_only_their_own_files() {
    let folder = Folder::new();
    folder.write("kept/other/run.exit.in", "mine").write("kept/report.txt", "mine");
    save(&folder, &["Al", "Bo"], "exit 1");
    let before = saved(&folder);
    assert_eq!(save(&folder, &["Al"], "roster-spec lineup").code, 0);
    let kept = before.lines().filter(|path| !path.starts_with("./Al/run."));
    assert_eq!(saved(&folder).lines().collect::<Vec<_>>(), kept.collect::<Vec<_>>());
    assert!(folder.read("kept/Al/report.txt").starts_with("PASS"));
}

#[test]
fn a_file_in_the_way_is_named_before_anything_is_run() {
    for (change, file) in [
        ("echo mine > Bo/report.txt; rm Bo/run.*", "Bo/report.txt"),
        ("echo Well done >> Bo/report.txt", "Bo/report.txt"),
        ("sed '$s/$/ Terrific/' Bo/report.txt > r; mv r Bo/report.txt", "Bo/report.txt"),
        ("head -n 5 Al/report.txt > Bo/report.txt; rm Bo/run.*", "Bo/report.txt"),
        ("echo mine >> Bo/run.exit.in", "Bo/run.exit.in"),
        ("echo mine > Bo/lineup.order.out", "Bo/lineup.order.out"),
        ("rm -r Bo; echo mine > Bo", "Bo"),
    ] {
        let folder = Folder::new();
        save(&folder, &["Al", "Bo"], "exit 1");
        folder.shell(&format!("cd kept; {change}; cp -r . ../before")).ok();
        let ran = save(&folder, &["Al", "Bo"], "touch launched");
        assert!(
            ran.code == 2 && ran.stderr.contains(&format!("kept/{file} is in the way")),
            "{ran:?}"
        );
        assert!(!folder.path("launched").exists());
        folder.shell("diff -r before kept").ok();
    }
}

#[test]
fn the_reports_of_release_0_2_are_replaced() {
    const NOT_RUN: &str = "FAIL lineup (compare lines, seed 0): it could not be run\n";
    const UNBUILT: &str = "Program: all/al/main.sh\n\n\
        build: the build ended with status 1\n\n\
        Checksums of the saved files: 956658b9\n";
    const MISSING: &str = "Program: all/bo\n\n\
        missing: no file matches `all/*/main.sh`; the folder holds nothing that can be read\n\n\
        Checksums of the saved files: 1f06b12a\n";
    let folder = Folder::new();
    folder.write("kept/all%2Fal%2Fmain.sh/report.txt", format!("{NOT_RUN}{UNBUILT}"));
    folder.write("kept/all%2Fbo/report.txt", format!("{NOT_RUN}{MISSING}"));
    folder.write("all/al/main.sh", "").write("all/bo/main.sh", "");
    folder.write("list.toml", "[[program]]\neach = 'all/*/main.sh'\nrun = ['./none']");

    let ran = folder.run("check lineup --programs list.toml --save kept");
    assert_eq!(ran.stderr, "saved the reports in kept\n");
    let reports = "./all%2Fal%2Fmain.sh/report.txt\n./all%2Fbo%2Fmain.sh/report.txt\n";
    assert_eq!(saved(&folder), reports);
    assert!(folder.read("kept/all%2Fal%2Fmain.sh/report.txt").contains("\nstart: "));
}

#[test]
fn a_report_without_checksums_is_in_the_way() {
    let folder = Folder::new();
    let report = "FAIL lineup (compare lines, seed 0): 1 rule broken\nProgram: Al\nCovered 1.\nlineup.order: ...";
    folder.write("kept/Al/report.txt", report).write("kept/Al/lineup.order.in", "0\n");
    assert!(save(&folder, &["Al"], "true").stderr.contains("kept/Al/report.txt is in the way"));
    assert_eq!(folder.read("kept/Al/report.txt"), report);
}

#[test]
#[cfg(target_os = "linux")]
fn the_report_is_saved_though_standard_output_fails() {
    let folder = Folder::new();
    assert_eq!(folder.shell("roster-spec check grades --save kept -- false > /dev/full").code, 2);
    assert!(folder.read("kept/report.txt").starts_with("FAIL"));
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn the_author_reads_the_crash_first_and_is_offered_no_policy() {
    let folder = Folder::new();
    let script = "roster-spec grades --rounding ceil | tee out.$$; [ -s out.$$ ]";
    folder.check("grades --save kept", script);
    insta::assert_snapshot!(folder.read("kept/report.txt"));
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn the_manuals_recipe_shows_a_saved_finding_again() {
    let manual = include_str!("../../spec/commands.md");
    let recipe = manual.split("```").find(|block| block.contains("| roster-spec judge")).unwrap();
    let folder = Folder::new();
    // It prints nothing without its closing line, and rounds down.
    let program =
        "#!/bin/sh\nall=$(cat); case $all in *END) echo \"${all%END}\" | roster-spec grades; esac";
    folder.write("a.out", program).shell("chmod +x a.out").ok();
    folder.run("check grades --rounding ceil --closing-line END --cases 0 --size 1..500 --save DIR -- ./a.out");
    let report = folder.shell(recipe.strip_prefix("sh").unwrap()).stdout;
    assert!(report.contains("1 rule broken") && report.contains("\ngrades.average: "), "{report}");
}
