//! A student's verdict is the same alone as in the class.

use super::support::{
    CHECK, RIGHT, SCRIPTS, mark, reports, results, run_harmlessly, with_files, write_list,
};
use crate::support::Folder;

/// The build needs the student's `include` and the teacher's `lib`, and replaces what was handed in.
const DEEP: &str = "each = 'all/*/src/main.sh'
    build = ['sh', '-c', 'cat ../include/x ../../../lib/y main.sh > ../bin/main']
    run = ['sh', '../bin/main']";

fn deep_class() -> Folder {
    let folder = with_files(&["lib/y", "all/al/include/x", "all/bo/include/x"]);
    folder.write("all/al/src/main.sh", "exit 7").write("all/al/bin/main", "handed in");
    folder.write("all/bo/src/main.sh", RIGHT).write("all/bo/bin/main", "handed in");
    folder
}

#[test]
fn the_replay_line_gives_the_same_report_and_changes_nothing() {
    let folder = deep_class();
    write_list(&folder, &[DEEP]);
    for list in ["list.toml", "- < list.toml"] {
        let check = format!("roster-spec check lineup --format json --cases 0 --programs {list}");
        let in_the_class = reports(&run_harmlessly(&folder, &check)).remove(0);
        assert_eq!(in_the_class["findings"][0]["message"], "the program ended with status 7");

        let replay = in_the_class["findings"][0]["replay"].as_str().unwrap();
        let alone = run_harmlessly(&folder, &format!("{replay} --format json"));
        assert_eq!(reports(&alone), [in_the_class]);
    }
}

#[test]
fn a_list_of_one_as_an_older_report_replays_it_changes_nothing() {
    let table = "each = 'all/al/src/main.sh'\nbuild = ['cp', '{file}', '../bin/main']
                 run = ['sh', '../bin/main']";
    assert_eq!(results(&mark(&deep_class(), &[table])), ["the program ended with status 7"]);
}

#[test]
fn only_takes_a_name_or_a_students_folder() {
    let folder = deep_class();
    write_list(&folder, &[DEEP]);
    let passed = run_harmlessly(&folder, &format!("{CHECK} --format json --only all/bo"));
    assert_eq!(results(&passed), ["pass"]);

    for name in ["all/al/src/main.sh", "./all/al/", "$PWD/all/al"] {
        let ran = run_harmlessly(&folder, &format!("{CHECK} --format json --only {name}"));
        assert_eq!(results(&ran), ["the program ended with status 7"]);
    }
    let ran = folder.shell(&format!("{CHECK} --only all/a"));
    assert_eq!(ran.stderr, "error: the list has no program or student's folder `all/a`\n");
    assert_eq!(ran.code, 2);
}

#[test]
fn a_student_who_is_marked_again_keeps_no_outdated_report() {
    let folder = with_files(&["all/al/a.sh", "all/bo/notes", "all/bob/notes"]);
    write_list(&folder, &["each = 'all/*/*.sh'\nbuild = ['false']\nrun = ['true']"]);
    let saved_after = |change: &str, flags: &str| {
        folder.shell(&format!("{change}; {CHECK} --save reports {flags} > /dev/null"));
        folder.shell("ls reports | xargs").ok().replace("all%2F", "").replace("%2F", "/")
    };
    assert_eq!(saved_after("true", ""), "al/a.sh bo bob\n");
    assert_eq!(saved_after("touch all/bo/b.sh", "--only all/bo"), "al/a.sh bo/b.sh bob\n");
    assert_eq!(saved_after("mv all/bo/b.sh all/bo/c.sh", ""), "al/a.sh bo/c.sh bob\n");
    assert_eq!(saved_after("rm all/bo/c.sh", "--only all/bo"), "al/a.sh bo bob\n");
}

#[test]
fn an_outdated_report_with_the_teachers_notes_stays_and_gets_a_warning() {
    let folder = with_files(&["all/al/main.sh", "all/bo/notes"]);
    write_list(&folder, &[&format!("{SCRIPTS}\nbuild = ['false']")]);
    folder.shell(&format!("{CHECK} --save reports"));
    folder.shell("echo See me >> reports/all%2Fbo/report.txt; touch all/bo/main.sh").ok();
    let ran = folder.shell(&format!("{CHECK} --save reports --only all/bo"));
    assert!(ran.stderr.contains("warning: reports/all%2Fbo is out of date"), "{ran:?}");
    assert!(folder.read("reports/all%2Fbo/report.txt").ends_with("See me\n"));
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn two_right_programs_may_share_a_scratch_file() {
    for script in [
        "roster-spec lineup > ~/scratch; sleep 0.02; cat ~/scratch",
        "cat > ~/scratch; sleep 0.02; roster-spec lineup ~/scratch; rm ~/scratch",
    ] {
        let folder = Folder::new();
        folder.write("all/al/main.sh", script).write("all/bo/main.sh", script);
        assert_eq!(results(&mark(&folder, &[SCRIPTS])), ["pass", "pass"]);
    }
}

#[test]
fn a_failure_that_lasts_as_long_as_a_neighbours_build_does_not_count() {
    // Al's build holds a lock until Bo has failed for good, which is when Bo's report is saved.
    let folder = Folder::new();
    let hold = "mkdir ~/lock; until [ -e ~/reports/all%2Fbo%2Fmain.sh ]; do sleep 0.01; done
                rmdir ~/lock; exit 1";
    let wait = "[ -e ~/waited ] || until [ -e ~/lock ]; do sleep 0.01; done; touch ~/waited";
    folder.write("all/al/main.sh", "").write("all/al/build", hold).write("all/bo/build", wait);
    folder.write("all/bo/main.sh", format!("[ ! -e ~/lock ] && {RIGHT}"));
    write_list(&folder, &[&format!("{SCRIPTS}\nbuild = ['sh', 'build']")]);

    let line = format!("{CHECK} --jobs 2 --format json --save home/reports");
    assert_eq!(results(&run_harmlessly(&folder, &line)), ["build", "pass"]);
    assert!(folder.read("home/reports/all%2Fbo%2Fmain.sh/report.txt").starts_with("PASS"));
}

#[test]
fn a_failure_that_recurs_costs_one_more_run() {
    let folder = with_files(&["all/bo/notes"]);
    folder.write("all/al/main.sh", "echo >> ~/runs; exit 7");
    write_list(&folder, &[SCRIPTS]);
    let runs = ["1", "2"].map(|jobs| {
        run_harmlessly(&folder, &format!("rm -f ~/runs; {CHECK} --jobs {jobs}"));
        folder.read("home/runs").len()
    });
    assert_eq!(runs[1], runs[0] + 1);
}
