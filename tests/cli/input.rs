//! Encodings, streams and sizes of input.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};

use crate::support::{BINARY, Folder, GRADES, LINEUP, run};

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

fn spawn(folder: &Folder, words: &str) -> Child {
    let mut command = folder.command(BINARY);
    command
        .args(words.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command.spawn().unwrap()
}

#[test]
fn each_encoding_gives_the_clean_answer_or_a_message_that_names_the_flag() {
    for (command, text) in
        [("lineup", LINEUP.replace("PlayerM", "Zoë")), ("grades", GRADES.replace("Richie", "Zoë"))]
    {
        let clean = run(command, &text).ok();
        assert!(clean.contains("Zoë"));
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        for bytes in [
            marked.clone().into_bytes(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
        ] {
            assert_eq!(run(command, &bytes).ok(), clean);
            assert_eq!(run(&format!("{command} --encoding latin1"), &bytes).ok(), clean);
        }
        let latin: Vec<u8> = text.chars().map(|c| c as u8).collect();
        for (label, bytes) in
            [("windows-1252", &latin), ("utf-16le", &utf16(&text, u16::to_le_bytes))]
        {
            assert_eq!(run(&format!("{command} --encoding {label}"), bytes).ok(), clean);
            for flags in ["", "--encoding utf-8"] {
                let refused = run(&format!("{command} {flags}"), bytes);
                assert!(refused.code == 2 && refused.stderr.contains("--encoding"), "{refused:?}");
            }
        }
    }
}

#[test]
fn lineup_answers_each_case_before_the_next_arrives() {
    let folder = Folder::new();
    let mut child = spawn(&folder, "lineup");
    child
        .stdin
        .as_mut()
        .unwrap()
        .write_all(LINEUP.strip_suffix("0\n").unwrap().as_bytes())
        .unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(first.unwrap().unwrap(), "7 PlayerM S");
    child.wait().unwrap();
}

#[test]
fn lineup_prints_the_answers_before_an_error() {
    let ran = run("lineup", LINEUP.replace("\n0\n", "\noops\n"));
    assert_eq!((ran.code, ran.stdout), (2, run("lineup", LINEUP).ok()));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    folder
        .write("squads", LINEUP.replace("\n0\n", "\n").repeat(3000) + "0\n")
        .write("class", GRADES.repeat(10_000));
    for words in [
        "lineup squads",
        "lineup squads --format json",
        "grades class",
        "grades class --format json",
        "grades class --format csv",
        "generate lineup --cases 1000000000",
    ] {
        let mut child = spawn(&folder, words);
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]), "{words}");
    }
}

/// The message for an input that repeats this piece for as long as it is read.
fn refusal_of_endless(command: &str, piece: &str) -> String {
    let folder = Folder::new();
    let mut child = spawn(&folder, command);
    let (mut stdin, block) = (child.stdin.take().unwrap(), piece.repeat(4096));
    while stdin.write_all(block.as_bytes()).is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn an_endless_line_is_refused() {
    for command in ["lineup", "grades"] {
        let start = format!("error[{command}.input]: the line is too long\n --> <stdin>:1:1\n");
        assert!(refusal_of_endless(command, "a").starts_with(&start));
    }
}

#[test]
#[ignore = "reads five million lines, which takes half a minute in a test build"]
fn an_endless_class_is_refused_at_the_first_student_too_many() {
    insta::assert_snapshot!(refusal_of_endless("grades", "A B 1 2 3 4 5\n"), @r"
    error[grades.input]: the class is too large
           --> <stdin>:5000001:1
            |
    5000001 | A B 1 2 3 4 5
            | ^^^^^^^^^^^^^ expected at most 5,000,000 students
    ");
}

#[test]
#[ignore = "writes a file of 70 MB"]
fn a_file_with_too_many_students_is_refused_before_any_is_parsed() {
    let file = "Title\nA B 1 2 3 4 5\nA B 1 2 3 4 x\n,,\n".to_owned()
        + &"A B 1 2 3 4 5\n".repeat(4_999_999);
    let ran = Folder::new().write("class", file).run("grades class");
    assert!(
        ran.stderr
            .starts_with("error[grades.input]: the class is too large\n       --> class:5000003:1"),
        "{ran:?}"
    );
}

#[test]
fn a_caret_far_along_a_wide_line_keeps_its_column_and_stays_short() {
    for filler in ["a", "漢", "e\u{301}", "😀", "\u{200d}"] {
        let name = filler.repeat(3000);
        let ran = run("grades", format!("{name}\tLi\t1 2 3 4 5O {name}"));
        assert!(
            ran.stderr.contains(&format!("<stdin>:1:{}\n", name.chars().count() + 13)),
            "{}",
            ran.stderr
        );
        assert!(ran.code == 2 && ran.stderr.len() < 2000, "{}", ran.stderr);
    }
}
