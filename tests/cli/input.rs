//! Encodings, streams and sizes of input.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::support::{BINARY, Folder, GRADES, LINEUP, run};

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

fn latin(text: &str) -> Vec<u8> {
    text.chars().map(|c| u8::try_from(c).unwrap()).collect()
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
        let latin = latin(&text);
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
    let mut stdin = child.stdin.take().unwrap();
    let block = piece.repeat(4096);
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
    let file = "Title\nA B 1 2 3 4 50\nA B 1 2 3 4 x\n,,\n".to_owned()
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

#[test]
fn each_sample_roster_has_its_students_or_its_error() {
    let samples: Vec<Value> = serde_json::from_str(include_str!("data/rosters.json")).unwrap();
    assert_eq!(samples.len(), 81);
    for sample in samples {
        let flags = sample["flags"].as_array().unwrap();
        let flags: Vec<&str> = flags.iter().filter_map(Value::as_str).collect();
        let input = sample["input"].as_str().unwrap();
        let ran = Folder::new().run_with("grades --format json", &flags, input);

        // A sample with both may have either outcome.
        if let Some(words) = sample["error"].as_str()
            && (ran.code != 0 || sample["students"].is_null())
        {
            assert!(ran.code == 2 && ran.stderr.contains(words), "{sample}: {ran:?}");
            continue;
        }
        let mut students = Vec::new();
        for row in ran.json().as_array().unwrap() {
            students.push(json!([row["first"], row["last"], row["percent"]]));
        }
        assert_eq!(json!(students), sample["students"], "{sample}");
    }
}

#[test]
fn columns_are_chosen_by_title_or_by_number_with_or_without_a_header() {
    let (header, row) = ("Nr;Schüler;\"A, B\";C (4711);D;E;F;Total\n", "7;Ash, Al;1;2;3;4;5;15\n");
    let expected = run("grades", "Al Ash 1 2 3 4 5").ok();
    let folder = Folder::new();
    folder.write("titled", [header, row].concat()).write("bare", row).write("report", &expected);
    for (file, list) in
        [("titled", "schüler,\"A, B\",c,D,6,F"), ("titled", "2,3,4,5,6,7"), ("bare", "2,3,4,5,6,7")]
    {
        assert_eq!(
            folder.run_with(&format!("grades {file} --columns"), &[list], "").stdout,
            expected,
            "{list}"
        );
        assert_eq!(
            folder.run_with(&format!("judge grades {file} report --columns"), &[list], "").code,
            0
        );
    }
    for (list, cause) in [
        ("2,3,4,5,6,G", "`G` is no column"),
        ("2,3,4,5,6,6", "chosen twice"),
        ("2,3", "five scores"),
    ] {
        let ran = folder.run(&format!("grades titled --columns {list}"));
        assert!(ran.code == 2 && ran.stderr.contains(cause), "{ran:?}");
    }
}

#[test]
fn chosen_titles_find_a_header_that_looks_like_a_student() {
    let table = "Jméno,Příjmení,6,7,8,9,10\nAl,Ash,90,80,70,60,55";
    let read = run("grades --columns Jméno,Příjmení,6,7,8,9,10", table);
    assert_eq!(read.ok(), run("grades", "Al Ash 90 80 70 60 55").ok());
}

#[test]
fn chosen_columns_lift_each_refusal_that_rests_on_the_numbers() {
    let low = "Al Ash,9,8,7,6,25\n".repeat(5);
    for (table, students) in [
        (format!("Name,A,B,C,D,E\n{low}"), 5),
        ("Name,A,B,C,D,E\nAl Ash,90,80,70,60,2\nBo Bay,90,80,70,60,3".to_owned(), 2),
        ("Name,A1,A2,A3,A4,B\nAl Ash,90,80,70,60,75".to_owned(), 1),
        ("Name,A,B,C,D,Attendance,Total\nAl Ash,90,80,70,60,99,300".to_owned(), 1),
        ("Name,A,B,C,D,E\nbell hooks,90,90,90,90,90\nBo Bay,80,70,60,50,41".to_owned(), 2),
        ("Name,A,B,C,D,E\nTest Student,90,80,70,60,55".to_owned(), 1),
        ("Name,A,B,C,D,E,Comment\nAl Ash,90,80,70,60,50,70".to_owned(), 1),
        ("Name,A,B,C,D,E,Total\nAl Ash,9,8,7,6,5,35\nBo Bay,90,80,70,60,55,".to_owned(), 2),
        ("Name,A,B,C,D,E\nAl Ash,50,50,50,50,50\nMax,50,50,50,50,50".to_owned(), 1),
    ] {
        let refused = run("grades", &table);
        assert!(refused.code == 2 && refused.stderr.contains("--columns"), "{table}: {refused:?}");
        let read = run("grades --columns 1,2,3,4,5,6", &table);
        assert_eq!((read.code, read.stdout.lines().count()), (0, students), "{table}: {read:?}");
    }
}

#[test]
fn with_chosen_columns_a_header_gets_no_note_unless_it_may_be_a_student() {
    let expected = run("grades", "Al Ash 90 80 70 60 55").ok();
    for header in ["First,Last,Mail,A,B,C,D,E", "Jméno,Příjmení,Mail,Q1,Q2,Q3,Q4,Q5"] {
        let table = format!("{header}\nAl,Ash,al@example.org,90,80,70,60,55");
        assert_eq!(run("grades --strict --columns 1,2,4,5,6,7,8", table).ok(), expected);
    }
    let table = "Jméno,Příjmení,A,B,C,D,E\nAl,Ash,90,80,70,60,55";
    assert_eq!(run("grades --strict --columns Jméno,Příjmení,A,B,C,D,E", table).ok(), expected);

    for marks in ["ill,absent,late,,", "absent,excused,ill,late,", "A,B,C,D,F"] {
        let table = format!("Bo,Li,{marks}\nAl,Ash,90,80,70,60,55");
        let ran = run("grades --strict --columns 1,2,3,4,5,6,7", table);
        assert!(ran.code == 2 && ran.stderr.contains("read names from 1 `Bo`"), "{ran:?}");
    }
}

#[test]
fn with_chosen_columns_a_row_max_of_the_best_marks_gets_one_warning() {
    let table = "Name,A,B,C,D,E\nAl Ash,50,50,50,50,50\nMax,50,50,50,50,50";
    let ran = run("grades --columns 1,2,3,4,5,6", table);
    assert_eq!((ran.code, ran.stderr.matches("warning").count()), (0, 1), "{ran:?}");
}

#[test]
fn a_workbook_is_refused_but_a_table_with_such_a_name_is_read() {
    let folder = Folder::new();
    folder
        .write("class.XLSX", b"PK\x03\x04\x14\0\xff")
        .write("class.xls", utf16(&format!("\u{feff}{GRADES}"), u16::to_le_bytes));
    assert!(folder.run("grades class.XLSX").stderr.ends_with("is a workbook, save it as CSV\n"));
    assert_eq!(folder.run("grades class.xls").ok(), run("grades", GRADES).ok());
}

#[test]
fn judge_decodes_both_files() {
    let folder = Folder::new();
    let class = GRADES.replace("Richie", "Zoë");
    let report = run("grades", &class).ok();
    folder
        .write("class", &class)
        .write("wide", utf16(&format!("\u{feff}{report}"), u16::to_le_bytes));
    folder.write("latin-class", latin(&class)).write("latin", latin(&report));
    for files in ["class wide", "latin-class latin --encoding windows-1252"] {
        assert_eq!(folder.run(&format!("judge grades {files} --compare lines")).code, 0, "{files}");
    }
}

#[test]
fn an_oversized_output_or_list_is_refused() {
    let folder = Folder::new();
    folder.write("class", GRADES);
    std::fs::File::create(folder.path("huge")).unwrap().set_len((512 << 20) + 1).unwrap();
    assert_eq!(
        folder.run("judge grades class huge").stderr,
        "error: huge is larger than 512 MiB\n"
    );
    assert_eq!(
        folder.run("check grades --programs huge").stderr,
        "error: huge is larger than 2 MiB\n"
    );
}
