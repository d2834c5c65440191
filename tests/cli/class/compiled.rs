//! With a `build`, no compiled file of the student's is copied.

use super::support::{LIST_THE_COPY, mark, printed, probe, reports, results, with_files};
use crate::support::Folder;

const ELF: &[u8] = b"\x7fELF\x02\x01\x01\0";
const COMPILED: [(&str, &[u8]); 9] = [
    ("main.out", ELF),
    ("libg.a", b"!<arch>\n/   "),
    ("mac", b"\xcf\xfa\xed\xfe\x0c\0\0\x01"),
    ("universal", b"\xca\xfe\xba\xbe\0\0\0\x02"),
    ("p/Main.class", b"\xca\xfe\xba\xbe\0\0\0\x3d"),
    ("main.txt", b"MZ\x90\0\x03\0"),
    ("main.obj", b"\x64\x86\x07\0"),
    (".build/main.wasm", b"\0asm\x01\0\0\0"),
    ("app.jar", b"PK\x03\x04\x14\0\x08\x08\x09\0\x04\0META-INF/"),
];

fn with_compiled_files() -> Folder {
    let folder = with_files(&["all/al/main.c"]);
    for (name, bytes) in COMPILED {
        folder.write(&format!("all/al/{name}"), bytes);
    }
    folder
}

#[test]
fn the_first_bytes_tell_and_the_name_does_not() {
    let folder = with_compiled_files();
    folder.write("all/al/main", "#!/bin/sh").write("all/al/first.class", "MZ Ash 1 2 3 4 5");
    folder.write("all/al/data.zip", b"PK\x03\x04\x14\0\0\0scale.txt");
    let ran = mark(&folder, &[&probe("all/*/main.c", "find . -type f | sort", &[])]);
    assert_eq!(printed(&ran), ["./data.zip ./first.class ./main ./main.c"]);
}

#[test]
fn without_a_build_all_is_copied() {
    let table = "each = 'all/*/main.c'\nrun = ['sh', '-c', 'find . -type f >&2; exit 1']";
    let reports = reports(&mark(&with_compiled_files(), &[table]));
    assert_eq!(reports[0]["stderr"].as_str().unwrap().lines().count(), COMPILED.len() + 1);
}

#[test]
fn the_matched_file_is_always_there() {
    let ran = mark(&with_compiled_files(), &[&probe("all/*/libg.a", LIST_THE_COPY, &[])]);
    assert_eq!(printed(&ran), ["all/al/libg.a all/al/main.c"]);
}

#[test]
fn what_the_teacher_or_a_package_manager_compiled_is_copied() {
    let folder = with_files(&["all/al/main.c"]);
    folder.write("lib/x.o", ELF).write("all/al/node_modules/esbuild", ELF).write("all/al/x.o", ELF);
    let ran = mark(&folder, &[&probe("all/*/main.c", LIST_THE_COPY, &["../../lib", "x.o"])]);
    assert_eq!(printed(&ran), ["all/al/main.c all/al/node_modules/esbuild lib/x.o"]);
}

#[test]
fn in_a_flat_folder_an_old_build_is_nobodys() {
    let folder = with_files(&["all/al.c"]);
    folder.write("all/Main.class", ELF).write("all/support.o", ELF);
    let table = probe("all/*.c", LIST_THE_COPY, &["support.o"]).replace("true", "Main.class");
    let ran = mark(&folder, &[&table]);
    assert_eq!(printed(&ran), ["all/al.c all/support.o"]);
    assert!(ran.stderr.starts_with("warning: no pattern matches all/Main.class\n"));
}

#[test]
fn in_a_flat_folder_nothing_takes_the_place_of_the_program_that_is_built() {
    let table = probe("all/*.c", LIST_THE_COPY, &["-o", "main"]).replace("true", "./main");
    for stray in ["all/main", "all/main/main.out"] {
        let folder = with_files(&["all/al.c"]);
        let ran = mark(folder.write(stray, ELF), &[&table]);
        assert_eq!(printed(&ran), ["all/al.c"]);
        assert!(ran.stderr.starts_with("warning: no pattern matches all/main\n"), "{ran:?}");
    }
}

#[test]
#[ignore = "needs cc, ar and make"]
fn under_make_only_the_source_decides() {
    let folder = Folder::new();
    let right =
        "#include <unistd.h>\nint main() { execlp(\"roster-spec\", \"\", \"lineup\", NULL); }";
    let direct = "main.out: main.c\n\tcc -o main.out main.c";
    let by_a_library = "main.out: libg.a\n\tcc -o main.out libg.a\n\
                        libg.a: g.c\n\tcc -c g.c && ar rc libg.a g.o && rm g.o";
    folder.write("all/al/main.c", right).write("all/al/Makefile", direct);
    folder.write("all/bo/g.c", right).write("all/bo/Makefile", by_a_library);
    folder.write("all/cy/main.c", right).write("all/cy/Makefile", direct);
    folder.shell("make -sC all/al && make -sC all/bo && rm all/bo/main.out").ok();

    folder.write("all/al/main.c", "broken").write("all/bo/g.c", "broken");
    folder.write("all/cy/main.out", b"\xcf\xfa\xed\xfe\x0c\0\0\x01");
    folder.shell("touch -t 202001010000 all/*/*.c all/*/Makefile; chmod +x all/cy/main.out").ok();
    let table = "each = 'all/*/Makefile'\nbuild = ['make']\nrun = ['./main.out']";
    assert_eq!(results(&mark(&folder, &[table])), ["build", "build", "pass"]);
}
