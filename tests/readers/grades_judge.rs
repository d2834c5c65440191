//! How the grades judge reads a report, and what it says.

use roster_spec::RuleId::{self, GradesAverage, GradesComplete, GradesLetter, GradesRankTie};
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
        "Richie Rich 88% B+ 1) 86 2) 87 3) 88 4) 90 5) 91",
        "Richie Rich 88% B+\n1. 86\n2. 87\n3. 88\n4. 90\n5. 91",
        "Richie Rich Percentage:-88% Grade:-B+ Marks:-86 87 88 90 91",
        "Richie Rich T1=86 + T2=87 + T3=88 + T4=90 + T5=91 = 442, 88% B+",
        "Richie Rich B+ 86 87 88 90 91 88",
        "Richie Rich 88% 86% 87% 88% 90% 91% B+",
        "\u{feff}│ \x1b[1mRichie Rich\x1b[0m │ 88 │ \x1b[1;32mB+\x1b[m │ 86 │ 87 │ 88 │ 90 │ 91 │\r\n",
    ] {
        judged(RICH, row, &[]);
    }
    judged("Al Ash 86 87 88 90 100", "Al Ash 90% A 86 / 87 / 88 / 90 / 100", &[]);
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
    let altered = "grades.complete: there is no row for `Al Ash`, who scored 70 70 70 70 70; the report has 0 of 1 row. \
        `Al Ash 70 C- 70 70 70 70 71` has those names, but not with those five scores";
    judged("Al Ash 70 70 70 70 70", "Al Ash 70 C- 70 70 70 70 71", &[altered]);
}

#[test]
fn titles_rules_headers_and_summaries_are_ignored() {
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
    assert_eq!(shown, [(&input[..34], &*rows[2..].concat()), (&input[34..68], "")]);
}

#[test]
fn the_proper_rows_are_judged_however_many_others_there_are() {
    let output = "x 0 F 0 0 0 0 0\n".repeat(50) + &ROW.replace("B+", "A");
    assert_eq!(broken(RICH, &output), [GradesLetter, GradesComplete]);
}

#[test]
fn each_sample_report_breaks_its_rules() {
    let samples: Vec<serde_json::Value> =
        serde_json::from_str(include_str!("data/reports.json")).unwrap();
    assert_eq!(samples.len(), 70);
    // The samples were written under this scale, whatever becomes of the profile's.
    let mut policy = policy("classic");
    policy.scale = "A=90,B+=87,B=84,B-=80,C+=77,C=74,C-=70,D+=67,D=64,D-=60,F=0".parse().unwrap();
    for sample in samples {
        let [breaks, may_break] = ["breaks", "may_break"]
            .map(|field| serde_json::from_value::<Vec<RuleId>>(sample[field].clone()).unwrap());
        let [input, output] = ["input", "output"].map(|field| sample[field].as_str().unwrap());
        let mut found = rules(&grades::judge(&class(input), output, &policy, Compare::Values));
        found.retain(|rule| !may_break.contains(rule));
        assert_eq!(found, breaks, "{}", sample["name"]);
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
fn a_finding_quotes_the_row_and_blames_its_own_student() {
    let input = "Al Ash 85 85 85 85 85\nBo Bay 75 75 75 75 75\nCy Cox 65 65 65 65 65";
    let dashed = "Al Ash - 85% - B - 85 85 85 85 85\nBo Bay - 75% - C - 75 75 75 75 75\nCy Cox - 65% - F - 65 65 65 65 65";
    let letter = "grades.letter: `Cy Cox` has 65%, in the band `D` that starts at 64; the program printed `F`";
    judged(input, dashed, &[letter]);
    let ruler = "-".repeat(100);
    let block = |name| format!("{ruler}\n{name}\nMark: 88% B+\nScores: 86 87 88 90 91\n");
    let stranger = "`Zed Zorn` / `Mark: 88% B+` / `Scores: 86 87 88 90 90` is a row too many";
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
        r"Jo Ann O\u+027Neil-Day",
    ] {
        assert_eq!(report(wrong), [GradesComplete], "{wrong}");
    }
}

#[test]
fn a_dash_after_the_letter_is_a_sign_in_all_rows_or_in_none() {
    let input = "Al Ash 85 85 85 85 85\nBo Bay 81 81 81 81 81";
    let report = |one, other| {
        broken(
            input,
            &format!("Al Ash 85% {one} 85 85 85 85 85\nBo Bay 81% {other} 81 81 81 81 81"),
        )
    };
    assert_eq!([report("B -", "B- -"), report("B", "B -")], [[], []]);
    assert_eq!(report("B -", "B -"), [GradesLetter]);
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
    let mut rows: Vec<_> =
        grades::rank(&class, &policy).into_iter().map(grades::Claim::from).collect();
    rows[1].letter.push('!');
    let findings = grades::judge_rows(&class, &rows, &policy);
    assert_eq!(findings[0].actual, "Bo Bay (72%) (C-!) 70 71 72 73 74\n");
}

#[test]
fn a_student_without_a_row_is_named_beside_the_text_that_comes_closest() {
    let lost = "grades.complete: there is no row for `Richie Rich`, who scored 88 90 87 91 86; the report has 0 of 1 row";
    judged(RICH, "Segmentation fault", &[lost]);
    let scores = "has those names, but not with those five scores";
    let names = "has those scores, but not in a row with those names";
    for (line, why) in [
        ("Richie Rich 88 B+", scores),
        ("Richie Rich 88% B+ 86 87 88 90", scores),
        ("Richie Rich 88 B+ 86 87 88 90 92", scores),
        ("Richie Rich 88 B+ 86 87 88 90 91.5", scores),
        ("RICHIE RICH 88 B+ 86 87 88 90 91", names),
        ("Richy Rich 88 B+ 86 87 88 90 91", names),
        ("Richie Rich B+ 86 87 88 90 91", "lacks a percentage, or is laid out unlike the others"),
    ] {
        judged(RICH, line, &[&format!("{lost}. `{line}` {why}")]);
    }
    assert_eq!(broken(RICH, &ROW.replace("Rich ", "Riches ")), [GradesComplete]);
}

#[test]
fn a_row_or_a_score_too_many_is_quoted() {
    for (spare, fault) in [
        (ROW.trim(), "is a row too many"),
        ("Al Ash 3 F 1 2 3 4 5", "is a row too many"),
        ("Al Ash 200 A 200 200 200 200 200", "is a row too many"),
        ("null null 0 0 0 0 0 0", "is a row for no student"),
        ("(0%) (F)", "is a row for no student"),
        ("None 0", "is a row for no student"),
    ] {
        judged(RICH, &format!("{ROW}{spare}"), &[&format!("grades.complete: `{spare}` {fault}")]);
    }
    for row in ["Richie Rich 88 B+ 86 87 88 90 91 0", "Richie Rich 88% B+ Scores: 0 86 87 88 90 91"]
    {
        judged(RICH, row, &[&format!("grades.complete: `{row}` has a sixth score")]);
    }
    let long = format!("{ROW}{}Al Ash 3 F 1 2 3 4 5", "text\n".repeat(3000));
    assert_eq!(broken(RICH, &long), [GradesComplete]);
    assert_eq!(broken("", "undefined NaN% F"), [GradesComplete]);
    assert_eq!(broken("", "Class average: NaN% (F)\nA: 0 (NaN%)"), []);
}

#[test]
fn further_fields_are_not_judged() {
    for prefixes in [
        ["1st ", "2nd ", "3rd "],
        ["3. ", "2. ", "1. "],
        ["* ", "", "late "],
        ["S1 ", "S2 ", "S3 "],
    ] {
        assert_eq!(broken(THREE, &prefixed(prefixes)), [], "{prefixes:?}");
        assert_eq!(broken(THREE, &prefixed(prefixes).replace('\n', "; ")), [], "{prefixes:?}");
    }
    assert_eq!(broken(THREE, &prefixed(["", "", "Bo Bay "])), [GradesComplete]);
}

#[test]
fn text_outside_the_rows_is_not_judged() {
    let texts = [
        "Top student: Bo Bay 99%",
        "Best: Al Ash\n  average: 99%",
        "Read: Al Ash 88 88 88 89 89",
        "DEBUG Al Ash 88 88 88 89 89 mean 88",
        "Summe 228 230 232 235 237",
        "Mediana 72% C-",
        "A: 90%",
        "Students: 3\nA B C D F\n0 1 2 0 0",
        "Failing: None",
        "0 A",
    ];
    beside_the_rows(&texts, &[]);
    let rows = ["Max Power 72% C- 70 71 72 73 74", "0% F 0 0 0 0 0", "undefined undefined"];
    beside_the_rows(&rows, &[GradesComplete]);
}

#[test]
fn after_the_last_row_a_right_copy_under_a_heading_and_the_means_are_a_summary() {
    let rows = prefixed([""; 3]);
    let after = |text: &str| broken(THREE, &format!("Grades\n{rows}{text}"));
    for heading in
        ["Best of the class:\n", "\nDie Besten\n-----\n", "Top 3\n", "Grades again\n", "最高分："]
    {
        assert_eq!(after(&format!("{heading}{rows}")), [], "{heading}");
        assert_eq!(after(&format!("{heading}{}", rows.replace("B+", "A"))), [GradesComplete]);
    }
    for no_heading in ["", "\n", "Grades\n", "-----\n"] {
        assert_eq!(after(&format!("{no_heading}{rows}")), [GradesComplete], "{no_heading}");
    }
    assert_eq!(after("Class Average 77% C+ 76 76 77 78 79"), []);
    assert_eq!(after("Class Average 77% C+ 76 76 77 78 70"), [GradesComplete]);
}

#[test]
fn a_name_that_fills_its_column_may_touch_the_next_field() {
    for last in ["Featherstone", "FEATHERSTONE", "featherstone"] {
        for rest in ["B+ 88%", "88% B+", "Average: 88% B+"] {
            let output = format!("Richie {last}{rest} 86 87 88 90 91");
            judged(&format!("Richie {last} 88 90 87 91 86"), &output, &[]);
        }
    }
}
