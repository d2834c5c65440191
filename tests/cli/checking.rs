//! The reports of `judge` and `check`, and the files of `--save` and `export`.

use crate::support::{Folder, GRADES, LINEUP, finish};

const WRONG_LETTER: &str = "roster-spec grades | sed 's/(B+)/(A )/'";

#[test]
#[ignore = "a long run, for .ci/run"]
fn reports_in_every_format() {
    let folder = Folder::new();
    folder
        .write("class", GRADES)
        .write("report", "Richie Rich 88 A 86 87 88 90 91\nValerie Vetter 80 B- 78 79 80 81 83\n");
    let judged = ["judge grades class report", "judge grades class report --format json"];
    let mut transcript = judged.map(|words| folder.run(words).transcript(words)).concat();
    for (words, script) in [
        ("lineup", "roster-spec lineup"),
        ("grades --compare exact", "roster-spec grades | sed 's/  (/\t(/; s/$/\r/'"),
        ("grades", "echo 'no file Grades' >&2; exit 3"),
        ("grades --format csv", "true"),
        ("grades --format json", WRONG_LETTER),
        ("grades --format junit", WRONG_LETTER),
    ] {
        transcript += &folder.check(words, script).transcript(&format!("check {words} ..."));
    }
    // Neither the version nor a time is a part of the format.
    let transcript = transcript.replace(&format!("\"{}\"", roster_spec::SPEC_VERSION), "\"_\"");
    let mut pieces = Vec::new();
    for piece in transcript.split(" time=\"") {
        pieces.push(piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.'));
    }
    insta::assert_snapshot!(pieces.join(" time=\"_"));
}

#[test]
fn judge_reads_either_file_from_standard_input_and_ignores_the_answer() {
    let folder = Folder::new();
    let right = folder.write("squad", LINEUP).run("lineup squad").ok();
    folder.write("answer", &right);
    let piped_output = folder.run_with("judge lineup squad - missing --format json", &[], &right);
    assert!(piped_output.broken().is_empty());
    let piped_input = folder.run_with("judge lineup - answer --format json", &[], LINEUP);
    assert!(piped_input.broken().is_empty());
    let no_text = folder.run_with("judge lineup squad - answer --format json", &[], b"\xff");
    assert_eq!(no_text.broken(), ["lineup.complete"]);
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn the_replay_command_gives_the_same_report_as_do_other_jobs() {
    let folder = Folder::new();
    let words = "grades --rounding ceil --dialect comma --seed 5 --compare lines --timeout 20";
    let first = folder.check(words, WRONG_LETTER);
    let replay =
        first.stdout.lines().find(|line| line.starts_with("    roster-spec check")).unwrap();
    assert_eq!(folder.shell(replay), first);
    assert_eq!(
        folder.check(&format!("{words} --jobs 5"), WRONG_LETTER).stdout.replace(" --jobs 5", ""),
        first.stdout
    );
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn the_flags_that_a_report_suggests_make_the_program_pass() {
    let folder = Folder::new();
    let script = "roster-spec grades --rounding ceil --scale Top=99,Pass=41,Fail=0";
    let observed =
        &folder.check("grades --profile challenge --format json", script).json()["observed"];
    let flags = format!("--rounding {} --scale {}", observed["rounding"], observed["scale"])
        .replace('"', "");
    assert_eq!(flags, "--rounding ceil --scale Top=99,Pass=41,Fail=0");
    assert!(
        folder
            .check(&format!("grades --profile challenge --format json {flags}"), script)
            .broken()
            .is_empty()
    );
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn saved_findings_fail_the_judge_again() {
    let folder = Folder::new();
    let finding =
        &folder.check("grades --format json --save kept/here", WRONG_LETTER).json()["findings"][0];
    for (field, extension) in [("input", "in"), ("expected", "out"), ("actual", "actual")] {
        assert_eq!(finding[field], folder.read(&format!("kept/here/grades.letter.{extension}")));
    }
    let judge = "judge grades --format json kept/here/grades.letter.in kept/here/grades.letter";
    assert_eq!(folder.run(&format!("{judge}.actual")).broken(), ["grades.letter"]);
    assert!(folder.run(&format!("{judge}.out")).broken().is_empty());
}

/// Whether the command prints any colour with these variables set to 1.
fn is_coloured(words: &str, variables: &[&str]) -> bool {
    let folder = Folder::new();
    let mut command = folder.write("class", GRADES).command("roster-spec");
    command.args(words.split(' ')).envs(variables.iter().map(|name| (name, "1")));
    let ran = finish(&mut command, "");
    (ran.stdout + &ran.stderr).contains('\x1b')
}

#[test]
fn colour_is_used_only_when_asked_for() {
    for words in ["judge grades class -", "lineup class"] {
        assert!(is_coloured(words, &["CLICOLOR_FORCE"]));
        assert!(!is_coloured(words, &[]));
        assert!(!is_coloured(words, &["CLICOLOR_FORCE", "NO_COLOR"]));
    }
}

#[test]
fn export_writes_true_pairs_and_touches_nothing_else() {
    let folder = Folder::new();
    folder.write("test/mine.in", "mine").write("precious", "mine");
    std::os::unix::fs::symlink("../precious", folder.path("test/no-cases.in")).unwrap();
    assert_eq!(folder.run("export lineup test").stderr, "wrote 50 vectors to test\n");
    assert_eq!(
        [folder.read("test/mine.in"), folder.read("precious"), folder.read("test/no-cases.in")],
        ["mine", "mine", "0\n"]
    );
    assert_eq!(folder.read("test/worked-example.out"), folder.run_with("lineup", &[], LINEUP).ok());
    assert_eq!(folder.path("test").read_dir().unwrap().count(), 2 * 50 + 1);

    assert_eq!(
        folder.run("export grades up --profile challenge --rounding ceil --dialect plain").code,
        0
    );
    assert_eq!(folder.read("up/challenge-one-fifth-over.in"), "Al Ash 50 50 50 50 51\n");
    assert_eq!(
        folder.read("up/challenge-one-fifth-over.out"),
        "Ash, Al (51%) (F): 50 50 50 50 51\n"
    );
    assert!(!folder.path("up/challenge-last-name-of-two-words.in").exists());
}

#[test]
fn a_lineup_finding_marks_its_lines_and_points_to_explain() {
    let folder = Folder::new();
    let squads = LINEUP.replace("\n0\n", "\n") + LINEUP;
    let right = folder.write("squads", squads).run("lineup squads").ok();
    let (first, second) = right.split_at(right.len() / 2);
    let wrong = first.to_owned() + &second.replace("15 PlayerP", "20 PlayerS");
    let report = folder.run_with("judge lineup squads -", &[], wrong).stdout;
    let marked = report.lines().filter(|line| line.ends_with("<--"));
    let shirts: Vec<&str> = marked.filter_map(|line| line.split_whitespace().next()).collect();
    assert_eq!(shirts, ["15", "20"]);
    assert!(report.contains("`roster-spec lineup --explain`"));
}
