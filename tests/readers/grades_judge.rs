//! How the grades judge reads a report, and what it says.

use roster_spec::RuleId::{self, *};
use roster_spec::{Compare, grades};

use crate::support::{class, messages, policy, rules};

const RICH: &str = "Richie Rich 88 90 87 91 86";
const ROW: &str = "Richie Rich 88 B+ 86 87 88 90 91\n";

fn broken(input: &str, output: &str) -> Vec<RuleId> {
    rules(&grades::judge(&class(input), output, &policy("classic"), Compare::Values))
}

#[track_caller]
fn judged(input: &str, output: &str, expected: &[&str]) {
    let findings = grades::judge(&class(input), output, &policy("classic"), Compare::Values);
    assert_eq!(messages(&findings), expected, "{output:?}");
}

#[test]
fn a_row_is_read_in_any_layout() {
    for row in [
        "Rich,Richie,88,B+,86,87,88,90,91",
        "Rich;Richie;88,0;B+;86,00;87,00;88,00;90,00;91,00",
        "Richie,Rich,B+,86,87,88,90,91,88%",
        "RichieRich88%B+86-87-88-90-91",
        "RichieRichB+ 088.00 % {86; 87; 88; 90; 91}",
        "Richie Rich (88,0%) [B+] 86.0 87.0 88.0 90.0 91.0",
        "#1 Student: Richie Rich, average 88, grade B+, scores 86 87 88 90 91.",
        "B+ 88% - Richie Rich - 86 87 88 90 91",
        "Richie Rich 86 87 88 90 91 88 B+",
        "Richie Rich B+ 86 87 88 90 91 88",
        "Richie Rich 88% 86% 87% 88% 90% 91% B+",
        "\u{feff}│ \x1b[1mRichie Rich\x1b[0m │ 88 │ \x1b[1;32mB+\x1b[m │ 86 │ 87 │ 88 │ 90 │ 91 │\r\n",
    ] {
        judged(RICH, row, &[]);
    }
    judged("Al Ash 5 5 5 5 5", "Al Ash 05% F 5 5 5 5 5", &[]);
    judged("Al Ash 80 80 80 80 80", "Al Ash 80 B− 80 80 80 80 80", &[]);
}

#[test]
fn the_letters_side_settles_which_end_is_the_percentage() {
    judged("Al Ash 70 70 70 70 71", "Al Ash 70 70 70 70 71 70 C-", &[]);
    let unsorted = "grades.score-order: `Al Ash` has the scores listed as 70 70 70 71 70, not from low to high";
    judged("Al Ash 70 70 70 70 71", "Al Ash 70 C- 70 70 70 71 70", &[unsorted]);
    judged("Al Ash 70 70 70 70 71", "Al Ash C- 70 70 70 70 71 70%", &[]);
    judged("Al Ash 99 100 100 100 100", "Al Ash 99 99 100 100 100 100 A", &[]);
    judged("Al Ash 100 100 100 100 100", "Al Ash A 100 100 100 100 100 100", &[]);
    let altered =
        "grades.complete: `Al Ash` scored 70 70 70 70 70; the program lists 70 70 70 70 71";
    judged("Al Ash 70 70 70 70 70", "Al Ash 70 C- 70 70 70 70 71", &[altered]);
    assert_eq!(broken("Al Ash 70 70 70 70 70", "Al Ash C- 70 70 70 70 70 101"), [GradesComplete]);
}

#[test]
fn titles_rules_headers_and_summaries_are_passed_over() {
    for line in [
        "Final grades, 2026-12-25 10:30:00",
        "+------+------+",
        "First | Last | % | Grade | Score 1 | Score 2 | Score 3 | Score 4 | Score 5",
        "Name Average Grade 1 2 3 4 5",
        "Top student: Richie Rich (88%)",
        "A: 0, B: 1, C: 0, D: 0, F: 0, total 1",
        "Lowest and highest of the two ends 86 87 90 91, of 5",
    ] {
        judged(RICH, &format!("{line}\n{ROW}{line}\n"), &[]);
    }
}

#[test]
fn odd_values_are_wrong_and_not_unreadable() {
    let average = "grades.average: `Richie Rich` has a total of 442 and an average of 88.4, so `floor` gives 88%; the program printed";
    let letter = "grades.letter: `Richie Rich` has 88%, in the band `B+` that starts at 87; the program printed";
    for (values, start, end) in [
        ("88.4 B+", average, "88.4%"),
        ("88,4% B+", average, "88.4%"),
        ("-88 B+", average, "-88%"),
        ("(-88%) B+", average, "-88%"),
        ("88 A+", letter, "`A+`"),
        ("88 E-", letter, "`E-`"),
        ("88 b+", letter, "`b+`"),
        ("88 B++", letter, "`B++`"),
        ("88 (B -)", letter, "`B-`"),
        ("88 (-B+)", letter, "`-B+`"),
        ("88 B*", letter, "`B*`"),
        ("88 undefined Scores:", letter, "`undefined`"),
        ("88 ()", letter, "no letter"),
    ] {
        judged(RICH, &ROW.replace("88 B+", values), &[&format!("{start} {end}")]);
    }
}

#[test]
fn a_word_of_the_scale_is_a_letter_among_other_words() {
    let mut policy = policy("classic");
    policy.scale = "Pass=50,Fail=0".parse().unwrap();
    let output = "Richie Rich got 88 so Pass with 86 87 88 90 91";
    assert_eq!(grades::judge(&class(RICH), output, &policy, Compare::Values), []);
}

#[test]
fn whatever_is_not_one_sound_row_each_breaks_complete() {
    let misfit = |line: &str| {
        let row = "a row has only names, a percentage, a letter, five scores, a rank and labels that all rows share";
        (line.to_owned(), format!("`{line}` does not fit the layout: {row}"))
    };
    let lacking = |line: &str, what: &str| (line.to_owned(), format!("`{line}` lacks {what}"));
    let stranger = |line: &str| {
        (format!("{ROW}{line}"), format!("`{line}` has the names of nobody in the input"))
    };
    for (output, message) in [
        (
            "Segmentation fault".to_owned(),
            "there is no row for `Richie Rich`, who scored 88 90 87 91 86; the report has 0 of 1 row".to_owned(),
        ),
        lacking("Richie Rich 88 B+", "the scores"),
lacking("Rich, Richie (88.4)", "the letter and the scores"),
lacking("Richie Rich B+ 86 87 88 90 91", "the percentage"),
lacking("Richie Rich 88% B+ 86 87 88 90", "1 score"),
misfit("Richie Rich 88 B+ A 86 87 88 90 91"),
misfit("Richie Rich 88% B+ Scores: 0 86 87 88 90 91"),
(ROW.to_uppercase(), "`RICHIE RICH 88 B+ 86 87 88 90 91` changes the case or the punctuation of the name `Richie Rich`".to_owned()),
        misfit("Richie Rich 88 B+ 86 87 88 90 91 0"),
        (
            ROW.replace("91", "92"),
            "`Richie Rich` scored 88 90 87 91 86; the program lists 86 87 88 90 92".to_owned(),
        ),
        (
            ROW.replace("91", "91.5"),
            "`Richie Rich` scored 88 90 87 91 86; the program lists 86 87 88 90 91.5".to_owned(),
        ),
        (ROW.repeat(2), "`Richie Rich` has a row too many: `Richie Rich 88 B+ 86 87 88 90 91`".to_owned()),
        (
            ROW.replace("Rich ", "Riches "),
            "`Richie Riches 88 B+ 86 87 88 90 91` has the names of nobody in the input".to_owned(),
        ),
        (
            ROW.replace("Richie", "McRichie"),
            "`McRichie Rich 88 B+ 86 87 88 90 91` has the names of nobody in the input".to_owned(),
        ),
        stranger("Richie Richs 88 B+ 86 87 88 90 91"),
        stranger("Richie RichXY 88 B+ 86 87 88 90 91"),
        stranger("null null 0 0 0 0 0 0"),
        stranger("Al Ash 100 100 100 100 100"),
        stranger("Al Ash 200% 200 200 200 200 200"),
        stranger("Al Ash A 200 200 200 200 200"),
        stranger("Al Ash 3 F 1 2 3 4 5"),
    ] {
        judged(RICH, &output, &[&format!("grades.complete: {message}")]);
    }
}

#[test]
fn names_that_run_into_letters_or_each_other_find_their_own_student() {
    let input = "Bo , Li 95 95 95 95 95\nBo , Li A 95 95 95 95 95\nB , B 85 85 85 85 85\n? , - 5 5 5 5 5\nS1 , S2 4 4 4 4 4";
    let output = "Bo Li A 95 95 95 95 95 95\nBo Li A A 95 95 95 95 95 95\nB B B 85 85 85 85 85 85\n? - F 5 5 5 5 5 5\nS2 S1 F 4 4 4 4 4 4";
    judged(input, output, &[]);
}

#[test]
fn a_twin_who_is_lost_or_averaged_wrongly_breaks_no_tie() {
    let input = "Al Ash 1 1 1 1 1\nBo Bay 1 1 1 1 2\nAl Ash 1 1 1 1 1";
    let (al, bo) = ("Al Ash 1 F 1 1 1 1 1\n", "Bo Bay 1 F 1 1 1 1 2\n");
    let broken = |rows: &[&str]| {
        rules(&grades::judge(&class(input), &rows.concat(), &policy("classic"), Compare::Values))
    };
    assert_eq!(broken(&[al, bo, al]), []);
    assert_eq!(broken(&[bo, al, al]), [GradesRankTie]);
    assert_eq!(broken(&[al, al, bo]), [GradesRankTie]);
    assert_eq!(broken(&[bo, al]), [GradesComplete]);
    assert_eq!(broken(&[al, al, bo, al]), [GradesComplete]);
    assert_eq!(broken(&[bo, al, &al.replace("1 F", "0 F")]), [GradesAverage]);
    assert_eq!(broken(&[&al.replace("1 F", "2 F"), al, bo]), [GradesAverage]);
}

#[test]
fn a_lost_student_does_not_hide_the_tie_of_two_others() {
    let class = class("Al Ash 1 1 1 1 1\nBo Bay 1 1 1 1 1\nCy Cox 1 1 1 1 1");
    let output = "Bo Bay 1 F 1 1 1 1 1\nAl Ash 1 F 1 1 1 1 1\n";
    let findings = grades::judge(&class, output, &policy("classic"), Compare::Values);
    assert_eq!(rules(&findings), [GradesRankTie, GradesComplete]);
}

#[test]
fn a_finding_holds_the_students_concerned() {
    let input = "Al Ash 1 1 1 1 1\nBo Bay 2 2 2 2 2\nCy Cox 3 3 3 3 3\nCy Cox 4 4 4 4 4\nCy Dee 9 9 9 9 9\n";
    let rows = [
        "Cy Dee 9 F 9 9 9 9 9\n",
        "Cy Cox 4 F 4 4 4 4 4\n",
        "Al Ash 1 F 1 1 1 1 1\n",
        "Bo Bay 2 F 2 2 2 2 2\n",
    ];
    let findings = grades::judge(&class(input), &rows.concat(), &policy("classic"), Compare::Exact);
    let shown: Vec<_> =
        findings.iter().map(|finding| (&*finding.input, &*finding.actual)).collect();
    assert_eq!(shown, [(&input[..34], &*rows[2..].concat()), (&input[34..68], rows[1])]);
}

#[test]
fn the_proper_rows_are_judged_however_many_others_there_are() {
    let output = "x 0 0 0 0 0 0\n".repeat(50) + &ROW.replace("B+", "A");
    assert_eq!(broken(RICH, &output), [GradesLetter, GradesComplete]);
}

#[test]
fn each_sample_report_breaks_its_rules() {
    let samples: Vec<serde_json::Value> =
        serde_json::from_str(include_str!("data/reports.json")).unwrap();
    assert_eq!(samples.len(), 40);
    for sample in samples {
        let ids =
            |field: &str| serde_json::from_value::<Vec<RuleId>>(sample[field].clone()).unwrap();
        let mut found =
            broken(sample["input"].as_str().unwrap(), sample["output"].as_str().unwrap());
        found.retain(|rule| !ids("may_break").contains(rule));
        assert_eq!(found, ids("breaks"), "{}", sample["name"]);
    }
}

const THREE: &str = "Al Ash 88 88 88 89 89\nBo Bay 70 71 72 73 74\nCy Cox 70 71 72 73 74";

/// The right report on those three, with this before each row.
fn prefixed(prefixes: [&str; 3]) -> String {
    let rows = [
        "Al Ash 88% B+ 88 88 88 89 89",
        "Bo Bay 72% C- 70 71 72 73 74",
        "Cy Cox 72% C- 70 71 72 73 74",
    ];
    prefixes.iter().zip(rows).map(|(prefix, row)| format!("{prefix}{row}\n")).collect()
}

#[test]
fn ranks_count_up_and_only_ties_share_one() {
    for right in [
        ["1. ", "2. ", "3. "],
        ["0 ", "1 ", "2 "],
        ["#1 ", "#2 ", "#2 "],
        ["1st ", "2nd ", "3rd "],
        ["Year 9: "; 3],
    ] {
        assert_eq!(broken(THREE, &prefixed(right)), [], "{right:?}");
    }
    for wrong in [
        ["1. "; 3],
        ["2. ", "3. ", "4. "],
        ["1 ", "3 ", "4 "],
        ["Rank: 3\n", "Rank: 2\n", "Rank: 1\n"],
    ] {
        assert_eq!(broken(THREE, &prefixed(wrong)), [GradesRank], "{wrong:?}");
    }
}

#[test]
fn a_word_that_not_every_row_has_is_no_label() {
    assert_eq!(broken(THREE, &prefixed(["Name: "; 3])), []);
    assert_eq!(broken(THREE, &prefixed(["Roster? Name: ", "Name: ", "Name: "])), []);
    for wrong in [
        ["", "null ", ""],
        ["", "", "null "],
        ["Name: ", "Name: ", ""],
        ["Bo Bay ", "", ""],
        ["7 ", "", ""],
    ] {
        assert_eq!(broken(THREE, &prefixed(wrong)), [GradesComplete], "{wrong:?}");
    }
    assert_eq!(
        broken(THREE, &(prefixed([""; 3]).trim_end().to_owned() + " null\n")),
        [GradesComplete]
    );
}

#[test]
fn rows_that_share_a_line_have_only_shared_labels_between_them() {
    let on_one_line = |prefixes| broken(THREE, &prefixed(prefixes).replace('\n', "; "));
    assert_eq!(on_one_line(["All: name ", "name ", "name "]), []);
    for wrong in [["name ", "name ", "oops name "], ["name ", "name ", ""], ["", "Al Ash ", ""]] {
        assert_eq!(on_one_line(wrong), [GradesComplete], "{wrong:?}");
    }
}

/// Each text passes or fails as given, both above the rows and below them.
#[track_caller]
fn beside_the_rows(texts: &[&str], expected: &[RuleId]) {
    let rows = prefixed([""; 3]);
    for text in texts {
        assert_eq!(broken(THREE, &format!("{rows}{text}\n")), expected, "below: {text}");
        assert_eq!(broken(THREE, &format!("Report\n{text}\n{rows}")), expected, "above: {text}");
    }
}

#[test]
fn a_true_statement_about_students_passes_in_any_words() {
    let texts = [
        "Top student: Al Ash 88% B+ 88 88 88 89 89",
        "Al Ash 88% B+ 88 88 88 89 89 <- best",
        "Highest: Al Ash (88%)",
        "A melhor nota: Ash, Al, 88,4",
        "最高分：Al Ash 88%",
        "Top 1 of 3: AL ASH with 442/500",
        "Best: Al Ash (88%), worst: Cy Cox (72%, C-), class 77%",
        "From 88% (Al Ash) down to 72% (Bo Bay)",
        "Below 80%: Bo Bay (72%)",
        "C-: Bo Bay, Cy Cox, who need help",
        "Meilleur : Al Ash\n  moyenne : 88 %\n  note : B+",
    ];
    beside_the_rows(&texts, &[]);
    let rows = prefixed([""; 3]);
    for heading in ["Best of the class:", "\nDie Besten\n-----", "Top 3"] {
        assert_eq!(broken(THREE, &format!("{rows}{heading}\n{rows}")), [], "{heading}");
    }
}

#[test]
fn a_false_statement_about_a_student_fails_in_any_words() {
    let texts = [
        "Top student: Bo Bay 88%",
        "Top student: Al Ash 89%",
        "Top student: Al Ash 89 B+",
        "Top student: Al Ash (A)",
        "Top student: Al Ash 88% B+ 88 88 88 89 88",
        "Top student: Al Ash 88% B+ 88 88 89 89",
        "Highest:\nAl Ash 99/100",
        "Best: Al Ash (72%), worst: Cy Cox (88%)",
        "Tied at 88%: Al Ash, Bo Bay",
        "Best: Al Ash\n  average: 99%",
        "Read: Al Ash 88 88 88 89 89",
        "DEBUG Al Ash 88 88 88 89 89 mean 88",
    ];
    beside_the_rows(&texts, &[GradesComplete]);
}

#[test]
fn a_bare_copy_fails_also_below_a_summary_or_the_title_again() {
    let rows = prefixed([""; 3]);
    for between in ["", "\n", "Class average: 77%\n", "Grades\n"] {
        let report = format!("Grades\n{rows}{between}{rows}");
        assert_eq!(broken(THREE, &report), [GradesComplete], "{between}");
    }
}

#[test]
fn what_names_nobody_passes_in_a_rows_form_only_with_figures_of_the_class() {
    let summaries = [
        "Class Average 77% C+ 76 76 77 78 79",
        "Moyenne de la classe 77,5 % C+ 76,0 76,7 77,3 78,3 79,0",
        "Highest scores: 88% B+ 88 88 88 89 89",
        "Summe 228 230 232 235 237",
        "Mediana 72% C-",
        "Schnitt der Klasse 77% C+",
        "A: 90%",
        "87% B+",
        "90-100 80-89 70-79 60-69 0-59",
        "Grade distribution\nA B C D F\n0 1 2 0 0",
        "0% 33% 67% 0% 0%",
        "Failing: None",
    ];
    beside_the_rows(&summaries, &[]);
    let strangers = [
        "Class Average 77% C+ 76 76 77 78 70",
        "Class Average 99% A 76 76 77 78 79",
        "Class Average 77% A 76 76 77 78 79",
        "Max Power 72% C- 70 71 72 73 74",
        "72% C- 70 71 72 73 74",
        "Di Dee 0% F",
        "Jean Luc Picard 55% F",
        "(0%) (F)",
        "None 0",
        "undefined undefined",
        "0-0-0-0-0",
    ];
    beside_the_rows(&strangers, &[GradesComplete]);
}

#[test]
fn a_lone_row_takes_no_field_from_a_title_or_a_footer() {
    for report in [
        "Richie Rich 88% 86 87 88 90 91\nKlassennote: B+",
        "Section B+\nRichie Rich 88% 86 87 88 90 91",
        "Richie Rich 86 87 88 90 91\nClass average: 88% (B+)",
        "Richie Rich\n  Scores: 86 87 88 90 91\n  Grade: B+\n\nMean: 88%",
    ] {
        assert_eq!(broken(RICH, report), [GradesComplete], "{report}");
    }
    for report in
        ["Richie Rich 88% 86 87 88 90 91\n  Grade: B+", "Richie Rich 86 87 88 90 91\nMark: 88% B+"]
    {
        assert_eq!(broken(RICH, report), [], "{report}");
    }
}

#[test]
fn a_finding_quotes_the_row_and_blames_its_own_student() {
    let input = "Al Ash 85 85 85 85 85\nBo Bay 75 75 75 75 75\nCy Cox 65 65 65 65 65";
    let dashed = "Al Ash - 85% - B - 85 85 85 85 85\nBo Bay - 75% - C - 75 75 75 75 75\nCy Cox - 65% - F - 65 65 65 65 65";
    let letter = "grades.letter: `Cy Cox` has 65%, in the band `D` that starts at 64; the program printed `F`";
    judged(input, dashed, &[letter]);
    let ruler = "-".repeat(100);
    let block = |name| format!("{ruler}\n{name}\nMark: 88% B+\nScores: 86 87 88 90 91\n");
    let stranger =
        r"`Zed Zorn\nMark: 88% B+\nScores: 86 87 88 90 90` has the names of nobody in the input";
    let report = block("Richie Rich") + &block("Zed Zorn").replace("91", "90");
    judged(RICH, &report, &[&format!("grades.complete: {stranger}")]);
}

#[test]
fn a_name_keeps_its_punctuation_however_that_is_escaped() {
    let report =
        |name: &str| broken("Jo Ann , O'Neil-Day 1 1 1 1 1", &format!("{name} 1% F 1 1 1 1 1"));
    for right in [
        "O'Neil-Day, Jo Ann",
        "Jo Ann O&#x27;Neil-Day",
        "Jo Ann O&apos;Neil-Day",
        r"Jo Ann O\u0027Neil-Day",
        r"Jo Ann O\'Neil-Day",
        "Jo Ann 'O''Neil-Day'",
    ] {
        assert_eq!(report(right), [], "{right}");
    }
    for wrong in [
        "Jo Ann ONeil-Day",
        "Jo Ann O'Neil Day",
        "Jo | Ann O'Neil-Day",
        "Jo Ann O'neil-Day",
        "JoAnn O'Neil-Day",
    ] {
        assert_eq!(report(wrong), [GradesComplete], "{wrong}");
    }
}

#[test]
fn labels_say_which_name_is_which() {
    let report =
        |first, last| broken(RICH, &format!("First: {first} Last: {last} 88 B+ 86 87 88 90 91"));
    assert_eq!(
        (report("Richie", "Rich"), report("Rich", "Richie")),
        (vec![], vec![GradesComplete])
    );
}

#[test]
fn a_dash_after_the_letter_separates_only_if_every_row_has_it() {
    let input = "Al Ash 85 85 85 85 85\nBo Bay 81 81 81 81 81";
    let report = |one, other| {
        broken(
            input,
            &format!("Al Ash 85% {one} 85 85 85 85 85\nBo Bay 81% {other} 81 81 81 81 81"),
        )
    };
    assert_eq!([report("B -", "B- -"), report("B", "B -")], [[], []]);
    assert_eq!([report("B -", "B -"), report("B -", "B-")], [[GradesLetter], [GradesLetter]]);
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn a_name_of_many_words_is_found() {
    let roster = format!("{}, Ash 1 1 1 1 1", "a ".repeat(30_000));
    let output = grades::output(&class(&roster), &policy("challenge"));
    assert_eq!(
        (broken(&roster, &output), broken(&roster, &output.replace("1\n", "2\n"))),
        (vec![], vec![GradesComplete])
    );
}

#[test]
fn a_sixth_score_is_found_where_a_row_spans_or_shares_lines() {
    for (report, sixth) in [
        (
            "- name: Richie Rich\n  mark: 88% B+\n  scores:\n  - 86\n  - 87\n  - 88\n  - 90\n  - 91\n@",
            "  - 0\n",
        ),
        (
            "<td>Richie Rich</td><td>88%</td><td>B+</td><td>86</td><td>87</td><td>88</td><td>90</td><td>91</td>@",
            "<td>0</td>",
        ),
        ("Richie Rich 88% B+ Q1=86 Q2=87 Q3=88 Q4=90 Q5=91@", " Q6=0"),
    ] {
        assert_eq!(broken(RICH, &report.replace('@', "")), []);
        assert_eq!(broken(RICH, &report.replace('@', sixth)), [GradesComplete], "{report}");
    }
}

#[test]
fn a_prompt_may_name_a_student_but_hides_no_row() {
    assert_eq!(broken(RICH, &format!("Enter 5 scores for Richie Rich:\n{ROW}")), []);
    assert_eq!(broken(RICH, &format!("Enter 5 scores: {ROW}{ROW}")), [GradesComplete]);
}

#[test]
fn a_second_block_for_one_student_hides_in_no_layout_and_under_no_footer() {
    let block = |nth| {
        format!("Student {nth}: Richie Rich\nScores: 86 87 88 90 91\nAverage: 88\nGrade: B+\n")
    };
    assert_eq!(broken(RICH, &format!("{}Highest total: 442\n", block(1))), []);
    assert_eq!(
        broken(RICH, &format!("{}{}Highest total: 442\n", block(1), block(2))),
        [GradesComplete]
    );
    assert_eq!(
        broken(RICH, &format!("{}Richie Rich 88\nHighest total: 442\n", block(1))),
        [GradesComplete]
    );
}

#[test]
fn a_spare_row_is_known_by_the_layout_whatever_its_names() {
    let row = "5/100 5/100 5/100 5/100 5/100 F R 5% Ash\n";
    assert_eq!(
        [1, 2].map(|times| broken("R Ash 5 5 5 5 5", &row.repeat(times))),
        [vec![], vec![GradesComplete]]
    );
}

#[test]
fn a_row_too_many_is_found_below_any_amount_of_other_text() {
    let report = format!("{ROW}{}", "text\n".repeat(3000));
    assert_eq!(broken(RICH, &format!("{report}None\n")), []);
    assert_eq!(broken(RICH, &(report + ROW)), [GradesComplete]);
}

#[test]
fn the_numbers_in_labels_are_never_a_rank_or_a_percentage() {
    let input = "Al Ash 1 1 3 10 42\nBo Bay 7 10 18 26 54";
    let numbered = "Bay\nquiz 1 = 7, quiz 2 = 10, quiz 3 = 18, quiz 4 = 26, quiz 5 = 54\nBo 23 E\n\
                    Ash\nquiz 1 = 1, quiz 2 = 1, quiz 3 = 3, quiz 4 = 10, quiz 5 = 42\nAl 11 F\n";
    assert_eq!(broken(input, numbered), [GradesLetter]);
    let out_of = "Al Ash A 100/100 100/100 100/100 100/100 100/100";
    assert_eq!(broken("Al Ash 100 100 100 100 100", out_of), [GradesComplete]);
    assert_eq!(broken(RICH, "Richie Rich of year 9 has 88 B+ 86 87 88 90 91"), []);
}

#[test]
fn no_name_stands_among_the_scores() {
    assert_eq!(broken("Al Ash 1 1 1 1 1", "F 1 Al 1 1 1 1 101 Ash"), [GradesComplete]);
}

#[test]
fn a_finding_on_typed_rows_shows_the_row_concerned() {
    let (class, policy) = (class(THREE), policy("classic"));
    let mut rows =
        Vec::from_iter(grades::rank(&class, &policy).into_iter().map(grades::Claim::from));
    rows[1].letter.push('!');
    let findings = grades::judge_rows(&class, &rows, &policy);
    assert_eq!(findings[0].actual, "Bo Bay (72%) (C-!) 70 71 72 73 74\n");
}
