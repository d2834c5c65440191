//! The lists and commands of `spec/class.md`, taken from its own text, mark a messy class truly.

use std::collections::BTreeMap;

use super::support::run_harmlessly;
use crate::support::Folder;

const MANUAL: &str = include_str!("../../../spec/class.md");

/// The first block of code in that language under this heading.
fn block(heading: &str, language: &str) -> &'static str {
    let (_, section) = MANUAL.split_once(&format!("\n## {heading}\n")).unwrap();
    let (_, block) = section.split_once(&format!("```{language}\n")).unwrap();
    block.split_once("```").unwrap().0
}

// Each program lets `roster-spec` do the work. With `ceil` for `floor`, it is wrong.
const C: &str = r#"#include <math.h>
#include <unistd.h>
int main(int count, char **words) {
    if (pow(count, 0.5) > 0) execlp("roster-spec", "", "grades", "--rounding", ROUNDING, NULL);
}
"#;
const PYTHON: &str = "import os, statistics
statistics.mean([1])
os.execvp('roster-spec', ['roster-spec', 'grades', '--rounding', ROUNDING])
";
const JAVA: &str = r#"public class Main {
    public static void main(String[] words) throws Exception {
        ProcessBuilder run = new ProcessBuilder("roster-spec", "grades", "--rounding", ROUNDING);
        if (new java.io.File("Grades").exists()) run.command().add("Grades");
        run.inheritIO().start().waitFor();
    }
}
"#;

const RIGHT: &str = "\"floor\"";
const WRONG: &str = "\"ceil\"";
const MAC_BINARY: &[u8] = b"\xcf\xfa\xed\xfe\x0c\0\0\x01";

fn program(source: &str, rounding: &str) -> String {
    source.replace("ROUNDING", rounding)
}

fn java_in_a_package(import: &str) -> String {
    format!("package edu.grades;\n{import}\n{}", program(JAVA, "Rule.NAME"))
}

fn rule_in(package: &str) -> String {
    format!("package {package};\npublic class Rule {{ public static String NAME = {RIGHT}; }}")
}

fn java_from_windows() -> Vec<u8> {
    [b"// Zo\xe9\r\n", program(JAVA, RIGHT).replace('\n', "\r\n").as_bytes()].concat()
}

struct Submissions(Folder);

impl Submissions {
    fn add(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Submissions {
        self.0.write(&format!("submissions/{name}"), bytes);
        self
    }
}

fn add_folders_of_c(all: &Submissions) {
    all.add("Ash, Al_101/main.c", program(C, RIGHT)).add("Ash, Al_101/main", MAC_BINARY);
    all.add("Ash, Al_101/test.c", "int main() {}");
    all.add("bo/hw/src/main.c", format!("#include \"../include/x.h\"\n{C}"));
    all.add("bo/hw/include/x.h", format!("#define ROUNDING {RIGHT}"));
    all.add("cy/main.c", format!("extern char *rule;\n{}", program(C, "rule")));
    all.add("cy/rule.c", format!("char *rule = {RIGHT};"));
    all.add("di/main.c", program(C, WRONG));
    all.add("ed/main.c", "broken");
}

fn add_folders_of_python(all: &Submissions) {
    all.add("fay/main.py", format!("import rule\n{}", program(PYTHON, "rule.NAME")));
    all.add("fay/rule.py", format!("NAME = {RIGHT}"));
    all.add("fay/venv/pyvenv.cfg", "").add("fay/venv/lib/python3/site-packages/pip/main.py", "");
    all.add("gus/gus (1)/gus/main.py", program(PYTHON, RIGHT)).add("gus/__MACOSX/main.py", "");
    all.add("hal/main.py", program(PYTHON, WRONG));
    all.add("ivy/main.py.txt", program(PYTHON, RIGHT));
}

fn add_folders_of_java(all: &Submissions) {
    all.add("jo/Main.java", java_from_windows()).add("jo/MainTest.java", "import org.junit.Test;");
    all.add("kit/Main.java", java_in_a_package("")).add("kit/Rule.java", rule_in("edu.grades"));
    all.add("lee/src/edu/grades/Main.java", java_in_a_package("import edu.rules.Rule;"));
    all.add("lee/src/edu/rules/Rule.java", rule_in("edu.rules"));
    all.add("mo/Main.java", program(JAVA, RIGHT));
    all.0.shell("cd submissions/mo; javac Main.java; echo broken > Main.java").ok();
}

/// The verdict on each student, with the stage at which a program could not be run.
fn verdicts(folder: &Folder) -> BTreeMap<String, String> {
    let mut verdicts = BTreeMap::new();
    for line in folder.read("marks.csv").lines().skip(1) {
        let (_, name) = line.split_once("submissions/").unwrap();
        let student = name.split(['/', ',', '_', '.']).next().unwrap();
        let stages = ["build", "missing", "start"];
        let stage = stages.into_iter().find(|stage| line.contains(&format!("{stage}: ")));
        let verdict = if line.contains(",pass,") { "pass" } else { stage.unwrap_or("fail") };
        assert_eq!(verdicts.insert(student.to_owned(), verdict.to_owned()), None, "{student}");
    }
    verdicts
}

fn students_with(verdict: &str, verdicts: &BTreeMap<String, String>) -> String {
    let mut students = verdicts.clone();
    students.retain(|_, theirs| theirs == verdict);
    students.into_keys().collect::<Vec<_>>().join(" ")
}

/// The manual's command, with fewer runs.
fn command(heading: &str) -> String {
    block(heading, "sh").replace("--size 1..30", "--size 1..1000 --cases 0 --timeout 600")
}

#[test]
#[ignore = "needs cc, python3 and javac"]
fn a_class_of_folders_and_then_one_student_again() {
    let all = Submissions(Folder::new());
    add_folders_of_c(&all);
    add_folders_of_python(&all);
    add_folders_of_java(&all);
    all.add("ned.c", program(C, RIGHT)).add("oz.zip", "").add("pat/report.pdf", "");
    all.add("__MACOSX/bo/._main.c", "").add(".DS_Store", "");
    let folder = &all.0;
    folder.write("class.toml", block("A folder for each student", "toml"));

    let ran = run_harmlessly(folder, &command("A folder for each student"));
    let verdicts = verdicts(folder);
    assert_eq!(students_with("pass", &verdicts), "Ash bo cy fay gus jo kit lee");
    assert_eq!(students_with("fail", &verdicts), "di hal");
    assert_eq!(students_with("build", &verdicts), "ed mo");
    assert_eq!(students_with("missing", &verdicts), "ivy pat");
    let warning = "warning: no pattern matches submissions/ned.c and submissions/oz.zip\n";
    assert!(ran.stderr.starts_with(warning), "{ran:?}");
    assert_eq!(ran.stderr.matches("warning").count(), 1);

    folder.shell("cd submissions/ivy; mv main.py.txt main.py").ok();
    for student in ["bo", "ivy"] {
        let again = command("One student again").replace("/al", &format!("/{student}"));
        assert_eq!(run_harmlessly(folder, &again).code, 0);
    }
    assert_eq!(folder.shell("ls reports | grep ivy").ok(), "submissions%2Fivy%2Fmain.py\n");
}

#[test]
#[ignore = "needs cc, python3 and javac"]
fn a_flat_download_and_then_one_student_again() {
    let all = Submissions(Folder::new());
    all.add("al_101_901_main.c", program(C, RIGHT)).add("-eve.c", program(C, RIGHT));
    all.add("bo_102_LATE_my grades (1).c", program(C, RIGHT));
    all.add("cy_103_main.c", program(C, WRONG)).add("di_104_main.c", "broken");
    all.add("fay_105_main.py", program(PYTHON, RIGHT))
        .add("gus_106_it's.py", program(PYTHON, RIGHT));
    all.add("hal_107_main.py", program(PYTHON, WRONG)).add("statistics.py", "raise SystemExit(1)");
    all.add("ivy_108_Main.java", java_from_windows()).add("Main.java", "broken");
    all.add("-jo_109_Main-1.java", format!("package edu.grades;\n{}", program(JAVA, RIGHT)));
    all.add("kit_110_Main.java", "broken").add("Main.class", b"\xca\xfe\xba\xbe\0\0\0\x3d");
    all.add("lee_111_project.zip", "").add("mo_112/main.c", "").add("ned_113_notes.pdf", "");
    let folder = &all.0;
    folder.write("class.toml", block("One flat folder", "toml"));

    let ran = run_harmlessly(folder, &command("A folder for each student"));
    let verdicts = verdicts(folder);
    assert_eq!(students_with("pass", &verdicts), "-eve -jo al bo fay gus ivy");
    assert_eq!(students_with("fail", &verdicts), "cy hal statistics");
    assert_eq!(students_with("build", &verdicts), "Main di kit");
    for name in ["Main.class", "lee_111_project.zip", "mo_112", "ned_113_notes.pdf"] {
        assert!(ran.stderr.contains(&format!("submissions/{name}")), "{ran:?}");
    }

    let again = command("One student again").replace("/al", "/fay_105_main.py");
    assert_eq!(run_harmlessly(folder, &again).code, 0);
}

#[test]
#[ignore = "needs cc, python3 and javac"]
fn java_with_a_package_takes_an_input_file() {
    let all = Submissions(Folder::new());
    all.add("kit/Main.java", java_in_a_package("")).add("kit/Rule.java", rule_in("edu.grades"));
    all.add("bo/main.c", "").add("cy/main.py", "");
    all.0.write("class.toml", block("A folder for each student", "toml"));
    let again = command("One student again").replace("/al", "/kit --input-file Grades");
    assert_eq!(run_harmlessly(&all.0, &again).code, 0);
}
