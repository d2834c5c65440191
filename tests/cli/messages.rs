//! Snapshots of every error and warning.

use crate::support::{Folder, GRADES, LINEUP};

/// What each input gets on standard error, with its exit code.
fn messages(words: &str, inputs: &[impl AsRef<[u8]>]) -> String {
    let folder = Folder::new();
    let message = |input| {
        let ran = folder.write("input.txt", input).run(&format!("{words} input.txt"));
        format!("{}[exit {}]\n\n", ran.stderr, ran.code)
    };
    inputs.iter().map(message).collect()
}

fn with_second_line(line: &str) -> String {
    LINEUP.replace("2 PlayerB M 2004-2006", line)
}

fn with_ending(lines: &str) -> String {
    LINEUP.replace("4-4-2\n0\n", lines)
}

#[test]
fn lineup_errors() {
    let lines = [
        "two Bo M 2004-2006",
        "-2 Bo M 2004-2006",
        "0 Bo M 2004-2006",
        "9 Bo M 2004-2006",
        "4294967296 Bo M 2004-2006",
        "2",
        "2 Bo",
        "2 Bo Li M 2004-2006",
        "2 山田\tX 2004-2006",
        "2 B\x1b[31mo M 2004-2006",
        "2 B\u{fffd} M 2004-2006",
        "2 Bo M",
        "2 Bo M 2004",
        "2 Bo M 2004-2006, 2008-2009",
        "2 Bo M 2006 - 2004",
        "",
    ];
    let endings = ["", "0\n", "4-4\n", "4-4-3\n", "30 Bo M 2004-2006\n", "4-4-2\n1 Al G 2000-2001"];
    let inputs = [lines.map(with_second_line).as_slice(), &endings.map(with_ending)].concat();
    insta::assert_snapshot!(messages("lineup", &inputs));
}

#[test]
fn lineup_warnings() {
    let many: String = (0..22).map(|year| format!(" {0}-{0}", 2000 + year)).collect();
    let lines =
        ["100 Abcdefghijklmnopqrstu M 999-1000 2000-2002 2002-2003", &format!("2 Bo M{many}")];
    let endings = ["5-5-0\n", "4-4-2\n0\nThe end\n"];
    let repeated = LINEUP.replace("Player", "PlayerWithALongerName");
    let inputs =
        [lines.map(with_second_line).as_slice(), &endings.map(with_ending), &[repeated]].concat();
    insta::assert_snapshot!(
        messages("lineup", &inputs) + &messages("lineup --strict", &inputs[..1])
    );
}

#[test]
fn grades_errors() {
    let lines = [
        "Bo Li 9O 80 70 60 50",
        "Bo Li abs 80 70 60 50",
        "Bo,Li,abs,80,70,60,50",
        "Bo;Li;90,5;80;70;60;50",
        "Bo Li 101 80 70 60 50",
        "Bo Li -1 80 70 60 50",
        "Bo Li 90 80 70 60",
        "Bo Li 90 80 70 60 50 40",
        "Bo,Li,90,,70,60,50",
        "Bo;Li;9 0;80;70;60",
        "Bo 90 80 70 60 50",
        "7 Li 90 80 70 60 50",
        "Bo Van Li 90 80 70 60 50",
        "Bo,Van,Li,90,80,70,60,50",
        ",Van Li,90,80,70,60,50",
        "Bo,\"Li,90,80,70,60,50",
        "B\u{202e}o Li 90 80 70 60 50",
        "Surname,First name,Section,A,B,C,D,Total",
        "Student,A,B,C,D,E,F",
        "a,b,c,d,e,f,g,h",
        "Student,A,B,C,D,E\nPoints Possible,100,100,20,100,100",
        &"long ".repeat(14_000),
    ];
    insta::assert_snapshot!(
        messages("grades", &lines)
            + &messages("grades", &[b"Al Ash 1 2 3 4 5\nZo\xeb Li 1 2 3 4 5"])
    );
}

#[test]
fn grades_warnings() {
    let input = [format!("Final grades\nFirst,Last,A,B,C,D,E\n{GRADES}")];
    let export = [
        "ID,Student,A,B,C,D,E\n,Date,1/9,1/10,1/11,1/12,1/1\n,Points,100,100,100,100,100\n,Mean,1,2,3,4,5",
    ];
    insta::assert_snapshot!(
        messages("grades", &input)
            + &messages("grades --strict", &input)
            + &messages("grades", &export)
    );
}

#[test]
#[cfg(target_os = "linux")]
fn usage_errors() {
    let folder = Folder::new();
    folder.write("a.out", "").write("class.txt", GRADES).write("folder/file", "");
    let commands = [
        "grades missing.txt",
        "grades folder",
        "grades --scale A=90,B=80",
        "grades --encoding klingon",
        "rules lineup.coach",
        "generate lineup --rounding ceil",
        "generate grades --cases 5000001",
        "judge grades - -",
        "judge grades class.txt missing.txt",
        "judge lineup class.txt class.txt",
        "export lineup class.txt",
        "check lineup",
        "check lineup --timeout 0 -- true",
        "check grades --input-file ../Grades -- true",
        "check grades --output-file /tmp/report -- true",
        "check lineup --closing-line end -- true",
        "check grades --size 30..1 -- true",
        "check lineup -- a.out",
        "check lineup -- ./a.out",
        "check lineup -- ./missing",
    ];
    insta::assert_snapshot!(commands.map(|words| folder.run(words).transcript(words)).concat());
}
