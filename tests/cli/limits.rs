//! A limit counts what a run really takes. Only Linux shows that.

use roster_spec::lineup;

use crate::support::{Folder, Ran};

const RIGHT: &str = "roster-spec lineup";
const TOO_LARGE: &str = "the program wrote a file of more than 64 MiB";

/// Checks a script in a few runs. After its first run it only answers, so that the test is quick.
fn check_once(folder: &Folder, script: &str) -> Ran {
    let script = format!("mkdir once 2>/dev/null && {{ {script}\n}}; {RIGHT}");
    folder.check("lineup --format json", &script)
}

/// "pass", or the message of the first finding.
#[track_caller]
fn verdict(ran: &Ran) -> String {
    if ran.broken().is_empty() {
        return "pass".to_owned();
    }
    ran.json()["findings"][0]["message"].as_str().unwrap().to_owned()
}

/// A folder in which this file already has 70 MB.
fn with_an_old_log(name: &str) -> Folder {
    let folder = Folder::new();
    folder.write(name, vec![b'x'; 70_000_000]);
    folder
}

#[test]
fn a_sparse_file_takes_no_room() {
    let script = "truncate -s 1G sparse; sleep 0.2 3>> sparse";
    assert_eq!(verdict(&check_once(&Folder::new(), script)), "pass");
}

#[test]
#[ignore = "needs python3"]
fn a_memfd_is_no_file_whether_it_is_sparse_or_not() {
    let folder = Folder::new();
    folder.write(
        "runtime.py",
        "import os, time\n\
         os.ftruncate(os.memfd_create('code'), 2 << 40)\n\
         os.write(os.memfd_create('heap'), bytes(100 << 20))\n\
         time.sleep(0.3)\n",
    );
    assert_eq!(verdict(&check_once(&folder, "python3 runtime.py || exit")), "pass");
}

#[test]
#[ignore = "writes 70 MB, several times"]
fn an_old_log_may_be_appended_to_renamed_or_dated_in_the_future() {
    for log in ["log", "logs/log"] {
        let script = format!("exec 3>> {log}; echo more >&3; sleep 0.2; mv {log} {log}.1");
        assert_eq!(verdict(&check_once(&with_an_old_log(log), &script)), "pass", "{log}");
    }
    assert_eq!(verdict(&check_once(&with_an_old_log("logs/log"), "mv logs/log .")), "pass");

    let folder = with_an_old_log("log");
    folder.shell("touch -d '+1 year' log").ok();
    assert_eq!(verdict(&check_once(&folder, "true")), "pass");
}

#[test]
#[ignore = "writes 70 MB, several times"]
fn a_file_that_grows_by_too_much_is_caught_wherever_it_lies_and_whatever_its_date() {
    let scripts = [
        "head -c 70000000 /dev/zero > new; touch -d '-1 year' new",
        "head -c 70000000 /dev/zero >> short",
        "exec 3> logs/new; head -c 70000000 /dev/zero >&3; sleep 60",
        "exec 3>> logs/log; sleep 1; head -c 70000000 /dev/zero >&3; sleep 60",
    ];
    for script in scripts {
        let folder = with_an_old_log("logs/log");
        folder.write("short", "x");
        assert_eq!(verdict(&check_once(&folder, script)), TOO_LARGE, "{script}");
    }
}

#[test]
#[ignore = "writes 70 MB"]
fn a_program_that_writes_too_large_a_file_is_not_run_again() {
    let folder = Folder::new();
    let script = format!("echo >> runs; head -c 70000000 /dev/zero > big.$$; {RIGHT}");
    let ran = folder.check("lineup --format json", &script);
    assert_eq!(verdict(&ran), TOO_LARGE);
    assert_eq!(folder.read("runs"), "\n");
    assert!(ran.json()["covered"].as_str().unwrap().starts_with("Ran the program 1 time,"));
}

#[test]
#[ignore = "writes 70 MB, and waits for the time limit"]
fn runs_that_hang_beside_one_that_writes_too_much_do_not_hide_it() {
    // The third input, which is last in the first batch, writes the file.
    let folder = Folder::new();
    let vectors = lineup::vectors().iter().filter(|vector| vector.is_plain());
    folder.write("third", &vectors.collect::<Vec<_>>()[2].input);
    let script = "cmp -s - third || sleep 60; head -c 70000000 /dev/zero > big";
    let ran = folder.check("lineup --jobs 3 --timeout 5 --format json", script);
    assert_eq!(verdict(&ran), TOO_LARGE);
}

#[test]
#[ignore = "needs python3, and takes 150 MiB of memory"]
fn pages_that_processes_share_count_once() {
    let folder = Folder::new();
    folder.write(
        "pool.py",
        "import os, time\n\
         held = b'x' * (150 << 20)\n\
         for _ in range(16):\n    \
             if os.fork() == 0:\n        \
                 break\n\
         time.sleep(0.5)\n",
    );
    assert_eq!(verdict(&check_once(&folder, "python3 pool.py || exit")), "pass");
}

#[test]
#[ignore = "needs python3, and fills 2 GiB of memory"]
fn pages_of_their_own_add_up() {
    let folder = Folder::new();
    folder.write(
        "pool.py",
        "import os, time\n\
         os.fork(), os.fork()\n\
         held = b'x' * (600 << 20)\n\
         time.sleep(60)\n",
    );
    assert_eq!(
        verdict(&check_once(&folder, "python3 pool.py")),
        "the program was stopped for using more than 2 GiB of memory"
    );
}

/// Runs a line of shell whose temporary folder is a disk of 8 MiB.
fn on_a_small_disk(line: &str) -> Ran {
    let folder = Folder::new();
    let mount = "mount -t tmpfs -o size=8m none small || exit 77";
    folder.write("small/.keep", "");
    folder.write("line", format!("{mount}\nexport TMPDIR=$PWD/small\n{line}"));
    folder.shell("unshare --map-root-user --mount sh line")
}

#[test]
#[ignore = "mounts a small disk, which needs root or user namespaces"]
fn a_small_disk_that_is_full_before_a_run_is_our_trouble() {
    for taken in [8_100_000, 8_370_000] {
        let scratch = format!("{RIGHT} > $TMPDIR/answer && cat $TMPDIR/answer");
        let ran = on_a_small_disk(&format!(
            "head -c {taken} /dev/zero > small/other; roster-spec check lineup -- sh -c '{scratch}'"
        ));
        assert_eq!((ran.code, ran.stdout.as_str()), (2, ""), "{ran:?}");
        assert!(ran.stderr.contains("the disk of the temporary folder is full"), "{ran:?}");
    }
}

#[test]
#[ignore = "mounts a small disk, which needs root or user namespaces"]
fn a_program_that_leaves_a_small_disk_full_fails() {
    let ran = on_a_small_disk("roster-spec check lineup --format json -- sh -c 'yes > $TMPDIR/f'");
    assert_eq!(verdict(&ran), "the program filled the disk of the temporary folder");
}
