//! Nothing in a copy leads back to an original. Marking fails these tests if any original changes.

use super::support::{
    LIST_THE_COPY, RIGHT, SCRIPTS, mark, mark_after, printed, probe, reports, results, with_files,
};
use crate::support::Folder;

#[test]
fn a_program_that_writes_to_what_its_command_names_writes_to_a_copy() {
    let folder = Folder::new();
    folder.write("lib/x.h", "mine").write("all/al/main.c", "");
    let line = "d=${0#-I}; cat $d/x.h; : > $d/x.h; : > $d/new; : > $d/../list.toml";
    let table = probe("all/*/main.c", line, &["-I../../lib"]);
    assert_eq!(printed(&mark(&folder, &[&table])), ["mine"]);
}

#[test]
fn what_a_link_leads_to_outside_is_copied() {
    let folder = Folder::new();
    folder.write("x.h", "1").write("lib/x.h", "2").write("deep/y.h", "3");
    folder.write("all/al/main.c", "");
    folder.shell("ln -s ../deep lib/deep; ln -s ../lib deep/back; ln -s $PWD/lib all/al/lib").ok();
    folder.shell("ln -s ../../x.h all/al/x.h; ln -s ../../new all/al/nowhere").ok();
    let line = "for f in x.h lib/x.h lib/deep/y.h; do cat $f; echo > $f; done
                echo > lib/deep/back/x.h; echo > nowhere; [ -L lib ] || [ -L x.h ] || echo copies";
    assert_eq!(printed(&mark(&folder, &[&probe("all/*/main.c", line, &[])])), ["123copies"]);
}

#[test]
fn a_link_within_the_work_stays_a_link() {
    let folder = with_files(&["all/al/main.ts", "all/al/node_modules/ts/bin/tsc"]);
    let links = "cd all/al; mkdir node_modules/.bin; ln -s ../ts/bin/tsc node_modules/.bin/tsc
                 ln -s $PWD/main.ts whole; ln -s out/main unbuilt; ln -s . here; ln -s loop loop";
    folder.shell(links).ok();
    let line = "for l in node_modules/.bin/tsc whole unbuilt here loop; do readlink $l; done";
    let ran = mark(&folder, &[&probe("all/*/main.ts", line, &[])]);
    assert_eq!(printed(&ran), ["../ts/bin/tsc main.ts out/main . loop"]);
}

#[test]
fn no_link_brings_another_students_work() {
    let folder = with_files(&["all/al/main.c", "all/bo/main.c", "all/cy/x"]);
    let links = "cd all/al; ln -s ../bo bo; ln -s ../cy/x x; ln -s .. up; ln -s / root";
    folder.shell(links).ok();
    let line = format!("ls up/; touch up/new; {LIST_THE_COPY}");
    let ran = mark(&folder, &[&probe("all/*/main.c", &line, &[])]);
    assert_eq!(printed(&ran)[0], "al all/al/main.c all/al/root all/al/up all/new");
    assert!(ran.stderr.contains("all/al/bo is not copied: it leads to another student's work"));
}

#[test]
fn a_students_folder_or_file_may_itself_be_a_link() {
    let folder = with_files(&["all/cy/notes", "lib/x.h"]);
    folder.write("homes/al/main.c", "al").write("all/bo/src/main.c", "bo");
    let links = "cd all; ln -s ../homes/al al; ln -s src/main.c bo/; ln -s ../al/main.c cy/";
    folder.shell(links).ok();
    let table = probe("all/*/main.c", "cat main.c ../../lib/x.h; : > main.c", &[]);
    assert_eq!(printed(&mark(&folder, &[&table])), ["al", "bo", "al"]);
}

#[test]
fn a_program_writes_only_in_its_copy_though_the_original_is_read_only() {
    let folder = with_files(&["all/al/report.txt", "all/al/d/notes"]);
    let script = "set -e; echo x > report.txt; echo x > link/notes; echo x > ../new";
    folder.write("all/al/main.sh", format!("{script}; {RIGHT}"));
    folder.shell("ln -s $PWD/all/al/d all/al/link; chmod -R a-w all").ok();
    assert_eq!(results(&mark(&folder, &[SCRIPTS])), ["pass"]);
    folder.shell("chmod -R u+w all").ok();
}

#[test]
#[cfg(target_os = "linux")]
fn other_users_can_reach_a_copy_only_if_they_can_reach_the_original() {
    let folder = Folder::new();
    // Prints the strictest permissions for others among the folders that lead to its own.
    let script = "d=$PWD; while [ $d != / ]; do stat -c %A $d; d=$(dirname $d); done \
                  | cut -c 10 | LC_ALL=C sort | head -1 >&2; exit 1";
    folder.write("all/al/main.sh", script).write("all/bo/main.sh", script);
    let named = "name = 'cy'\ndir = 'all/al'\nrun = ['sh', 'main.sh']\ninput-file = 'in'";
    let setup = "umask 022; chmod 755 . tmp all all/bo; chmod 700 all/al;";
    let reports = reports(&mark_after(setup, &folder, &[SCRIPTS, named]));
    let seen: Vec<_> = reports.iter().map(|report| report["stderr"].clone()).collect();
    let original = folder.shell("cd all/bo; sh main.sh").stderr;
    assert_eq!(seen, ["-\n", &original, "-\n"]);
}
