//! No program's verdict depends on another's files, and no file that was handed in changes.

use crate::support::{Folder, Ran};

const RIGHT: &str = "roster-spec lineup";
const CHECK: &str = "roster-spec check lineup --cases 0 --size 1..40 --programs list.toml";

/// Marks the class in `all` with these tables, after a line of shell. Its files must stay as they were.
#[track_caller]
fn mark_after(setup: &str, folder: &Folder, tables: &[&str]) -> Ran {
    folder.write(
        "list.toml",
        tables.iter().map(|it| format!("[[program]]\n{it}\n")).collect::<String>(),
    );
    let listing = || folder.shell("find all -type f -exec cksum {} + | sort; find all | sort").ok();
    let before = listing();
    let line =
        format!("mkdir -p tmp; export TMPDIR=$PWD/tmp; {setup}; {CHECK} --jobs 2 --format json");
    let ran = folder.shell(&line);
    assert_eq!(listing(), before);
    assert_eq!(folder.path("tmp").read_dir().unwrap().count(), 0);
    ran
}

#[track_caller]
fn mark(folder: &Folder, tables: &[&str]) -> Ran {
    mark_after("true", folder, tables)
}

/// For each program: `pass`, the stage at which it could not be run, or its first finding's message.
#[track_caller]
fn results(ran: &Ran) -> Vec<String> {
    let result = |it: &serde_json::Value| {
        let all = [&it["error"]["stage"], &it["findings"][0]["message"], &it["verdict"]];
        all.iter().find_map(|it| it.as_str()).unwrap().to_owned()
    };
    ran.json()["programs"].as_array().unwrap().iter().map(result).collect()
}

const SCRIPTS: &str = "each = 'all/*/main.sh'\nrun = ['sh', '{file}']";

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
fn in_a_flat_folder_nobody_has_another_students_program_or_build() {
    let folder = Folder::new();
    folder.write("all/al.sh", "cp right Main.class").write("all/bo.sh", "true");
    folder.write("all/cy.sh", "sh al.sh").write("all/di.sh-1", "").write("all/right", RIGHT);
    let table = "each = 'all/*.sh'\nbuild = ['sh', '{file}']\nrun = ['sh', '-c', 'sh Main.class || exit 9']";
    let ran = mark(&folder, &[table]);
    assert_eq!(results(&ran), ["pass", "the program ended with status 9", "build"]);
    assert_eq!(ran.stderr, "warning: no pattern matches all/di.sh-1 and all/right\n");
}

#[test]
fn what_a_compiler_made_is_copied_only_if_there_is_no_build() {
    let folder = Folder::new();
    for name in ["main.c", "main", "a.out", "x.o", "x.exe", "p/Main.class", "scale", "scale.txt"] {
        folder.write(&format!("all/al/{name}"), "");
    }
    folder.write("all/al/grades", "\x7fELF");
    let seen = |table: &str| {
        let run = "run = ['sh', '-c', 'find * -type f | sort | xargs >&2; exit 1']";
        let ran = mark(&folder, &[&format!("{table}\n{run}")]);
        ran.json()["programs"][0]["stderr"].as_str().unwrap().to_owned()
    };
    assert_eq!(seen("each = 'all/*/main.c'\nbuild = ['true']"), "main.c scale scale.txt\n");
    assert_eq!(seen("each = 'all/*/x.o'\nbuild = ['true']"), "main.c scale scale.txt x.o\n");
    assert_eq!(seen("each = 'all/*/main.c'").split(' ').count(), 9);
}

#[test]
fn a_program_writes_only_in_its_copy_though_the_original_is_read_only() {
    let folder = Folder::new();
    let script =
        format!("set -e; echo x > report.txt; echo x > link/notes; echo x > ../new; {RIGHT}");
    folder
        .write("all/al/main.sh", script)
        .write("all/al/report.txt", "mine")
        .write("all/al/d/notes", "");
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
    let setup = "umask 022; chmod 755 . tmp all all/bo; chmod 700 all/al";
    let ran = mark_after(setup, &folder, &[SCRIPTS, named]);
    let seen = [0, 1, 2].map(|index| ran.json()["programs"][index]["stderr"].clone());
    let original = folder.shell("cd all/bo; sh main.sh").stderr;
    assert_eq!(seen, ["-\n", &original, "-\n"]);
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
fn a_folder_that_is_too_large_fails_alone() {
    let folder = Folder::new();
    folder.write("all/al/main.sh", RIGHT).write("all/bo/main.sh", RIGHT);
    std::fs::File::create(folder.path("film")).unwrap().set_len(2 << 30).unwrap();
    folder.shell("ln -s ../../film all/al/film").ok();
    let ran = mark(&folder, &[SCRIPTS]);
    assert_eq!(results(&ran), ["start", "pass"]);
    assert!(ran.stdout.contains("cannot copy its folder: it has more than 1 GiB"));
}

#[test]
fn two_programs_of_one_student_get_a_warning_whatever_finds_them() {
    let folder = Folder::new();
    folder.write("all/al/v1/a.sh", "").write("all/al/v2/a.sh", "").write("all/bo/a.sh", "");
    folder.write("all/bo/b.py", "").write("all/cy/a.sh", "");
    let tables = ["each = 'all/**/*.sh'\nrun = ['false']", "each = 'all/*/*.py'\nrun = ['false']"];
    assert_eq!(
        mark(&folder, &tables).stderr,
        "warning: all/al/v1/a.sh and all/al/v2/a.sh share a folder, but are 2 programs\n\
         warning: all/bo/a.sh and all/bo/b.py share a folder, but are 2 programs\n"
    );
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
    let ran = mark_after("ulimit -f 2000", &folder, &[SCRIPTS]);
    assert_eq!(results(&ran), ["the program printed more than 64 MiB", "pass"]);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "mounts a small disk, which needs root or user namespaces"]
fn a_student_who_fills_a_small_disk_fails_alone_and_a_save_that_is_cut_short_blocks_nothing() {
    let folder = Folder::new();
    folder.write("all/al/main.sh", "yes").write("all/bo/main.sh", "yes > f; sleep 1");
    folder.write("all/cy/main.sh", format!("sleep 0.02; {RIGHT} > t && cat t"));
    folder.write("list.toml", format!("[[program]]\n{SCRIPTS}")).write("small/.keep", "");
    let on_a_small_disk = |line: &str| {
        folder.write("line", format!("mount -t tmpfs -o size=8m none small || exit 77\n{line}"));
        folder.shell("unshare --map-root-user --mount sh line")
    };
    let ran = on_a_small_disk(&format!("TMPDIR=$PWD/small {CHECK} --jobs 3 --format json"));
    let filled = "the program filled the disk of the temporary folder";
    assert_eq!(results(&ran), ["the program printed more than 64 MiB", filled, "pass"]);

    let save = "roster-spec check lineup --save small/kept -- false > /dev/null; echo $?";
    let ran = on_a_small_disk(&format!(
        "head -c 8380000 /dev/zero > small/f; {save}; rm small/f; {save}"
    ));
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
    let one = |n| format!("[[program]]\nname = '{n:9000}'\nrun = ['./none']\n");
    folder.write("list.toml", String::from_iter((0..12).map(one)));
    let line = format!(
        "mkfifo pipe; {CHECK} --format json > pipe & exec < pipe; read line; kill $!; wait $!"
    );
    assert_eq!(folder.shell(&line).code, 130);
}
