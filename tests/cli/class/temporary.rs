//! No temporary folder is left behind. Marking fails these tests if one is.

use super::support::{
    CHECK, LIST_THE_COPY, SCRIPTS, UNPRIVILEGED, mark, mark_after, printed, probe, with_files,
    write_list,
};

#[test]
#[cfg(target_os = "linux")]
fn a_read_only_folder_that_a_program_made_is_removed() {
    let folder = with_files(&["all/al/main.sh"]);
    let line =
        "for d in a $TMPDIR/a; do mkdir -p $d/b; touch $d/b/c; chmod 0 $d/b; chmod 500 $d; done
                echo made";
    let ran = mark_after(UNPRIVILEGED, &folder, &[&probe("all/*/main.sh", line, &[])]);
    assert_eq!(printed(&ran), ["made"]);
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn an_interrupt_during_a_copy_leaves_nothing() {
    let folder = with_files(&["all/al/main.sh", "all/bo/main.sh", "tmp/.keep"]);
    folder.shell("for d in al bo; do (cd all/$d; seq 20000 | xargs touch); done").ok();
    write_list(&folder, &[SCRIPTS]);
    let ran = folder.shell(&format!(
        "TMPDIR=$PWD/tmp {CHECK} --jobs 2 &
         for _ in $(seq 6000); do [ -e tmp/*/copy$PWD/all/al/1 ] && break; sleep 0.01; done
         kill $!; wait $!; echo $?; ls tmp"
    ));
    assert_eq!(ran.stdout, "130\n");
}

#[test]
fn the_copies_are_in_no_copy_though_they_lie_in_a_folder_that_is_named() {
    let folder = with_files(&["all/al/main.sh", "all/bo/main.sh"]);
    let ran = mark(&folder, &[&probe("all/*/main.sh", LIST_THE_COPY, &["../.."])]);
    assert_eq!(printed(&ran), ["all/al/main.sh", "all/bo/main.sh"]);
}
