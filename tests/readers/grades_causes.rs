//! What the grades judge says of a row that says a field twice, and that the causes it names are true.

use roster_spec::RuleId::{self, GradesAverage, GradesComplete, GradesLetter};
use roster_spec::{Compare, grades};

use crate::support::{class, messages, policy, rules};

/// In the order of their rank: 88% and `B+`, 72% and `C-`, 61% and `D-`.
const THREE: &str = "Al Ash 86 88 87 90 91\nBo Bay 70 71 72 73 75\nCy Cox 40 55 60 71 82\n";
/// The same, with the best student last.
const UNRANKED: &str = "Bo Bay 70 71 72 73 75\nCy Cox 40 55 60 71 82\nAl Ash 86 88 87 90 91\n";

fn findings(input: &str, output: &str) -> Vec<roster_spec::Finding> {
    grades::judge(&class(input), output, &policy("classic"), Compare::Values)
}

fn broken(input: &str, output: &str) -> Vec<RuleId> {
    rules(&findings(input, output))
}

fn said(input: &str, output: &str) -> String {
    messages(&findings(input, output)).join("\n")
}

/// The right rows for the three, each written as this pattern says.
fn rows(pattern: &str) -> String {
    let class = class(THREE);
    let policy = policy("classic");
    let mut report = String::new();
    for row in grades::rank(&class, &policy) {
        let exact = f64::from(row.student().total()) / 5.0;
        report += &pattern
            .replace("NAME", &format!("{} {}", row.student().first(), row.student().last()))
            .replace("PERCENT", &row.percent().to_string())
            .replace("EXACT", &exact.to_string())
            .replace("LETTER", row.letter().as_str())
            .replace("PASSED", if row.percent() >= 65 { "P" } else { "F" })
            .replace("BEST", &row.scores()[4].to_string())
            .replace("SCORES", &row.scores().map(|score| score.to_string()).join(" "));
    }
    report
}

#[track_caller]
fn each_breaks(patterns: &[&str], expected: &[RuleId]) {
    for pattern in patterns {
        assert_eq!(broken(THREE, &rows(pattern)), expected, "{pattern:?}");
    }
}

#[test]
fn a_second_letter_breaks_the_letter() {
    let patterns = [
        "NAME SCORES PERCENT% LETTER F\n",
        "NAME SCORES PERCENT% LETTER\nF\n",
        "NAME (PERCENT%) (LETTER) (F): SCORES\n",
        "NAME PERCENT% grade LETTER, grade F, SCORES\n",
        "NAME\nGrade: LETTER\nGrade: F\nAverage: PERCENT\nScores: SCORES\n",
        "NAME SCORES\nAverage: PERCENT\nGrade: LETTER (4 credits)\nGrade: F (0 credits)\n",
        "<tr><td>NAME</td><td>PERCENT</td><td>LETTER</td><td>F</td><td>SCORES</td></tr>",
        "NAME PERCENT% PASSED LETTER F SCORES\n",
        "NAME PERCENT% Grade: LETTER Grade: E SCORES\n",
    ];
    each_breaks(&patterns, &[GradesLetter]);
    assert!(said(THREE, &rows(patterns[0])).ends_with("the program printed `B+ F`"));
}

#[test]
fn other_letters_in_a_row_are_honest() {
    let patterns = [
        "NAME SCORES PERCENT% LETTER PASSED\n",
        "NAME SCORES PERCENT% LETTER (LETTER)\n",
        "NAME SCORES PERCENT% Grade (A-F): LETTER\n",
        "NAME SCORES PERCENT% Grade: LETTER Target grade: A\n",
        "LETTER\nNAME SCORES PERCENT% LETTER\n",
    ];
    each_breaks(&patterns, &[]);
    for footer in ["A: 0\nB: 1\n", "A B C D F\n0 1 1 1 0\n", "A good class\n"] {
        assert_eq!(
            broken(THREE, &(rows("NAME SCORES PERCENT% LETTER\n") + footer)),
            [],
            "{footer}"
        );
    }
}

#[test]
fn a_second_percentage_breaks_the_average() {
    let patterns = [
        "NAME Average: PERCENT Percentage: 0% LETTER SCORES\n",
        "NAME PERCENT LETTER SCORES (100%)\n",
        "NAME PERCENT LETTER SCORES 0%\n",
        "NAME PERCENT.9% LETTER SCORES PERCENT%\n",
        "NAME PERCENT% LETTER SCORES PERCENT.9%\n",
        "NAME Percentage: PERCENT% Percentage: BEST% LETTER SCORES\n",
        "NAME Average: PERCENT Average: 0 LETTER SCORES\n",
        "NAME\nSCORES\nAverage: PERCENT\nGrade: LETTER\nPercentage: 0%\n\n",
        r#"{"name": "NAME", "scores": "SCORES", "mean": PERCENT, "grade": "LETTER", "share": "0%"},"#,
        r#"{"share": "0%", "name": "NAME", "scores": "SCORES", "final": "PERCENT%", "grade": "LETTER"},"#,
        "{\nshare: 0%,\nname: NAME,\nscores: SCORES,\nfinal: PERCENT%,\ngrade: LETTER\n},\n",
        "- share: 0%\n  name: NAME\n  scores: SCORES\n  final: PERCENT%\n  grade: LETTER\n",
    ];
    each_breaks(&patterns, &[GradesAverage]);
    assert!(said(THREE, &rows(patterns[0])).ends_with("gives 88%; the program printed 0%"));
}

#[test]
fn other_percent_signs_are_honest() {
    let patterns = [
        "NAME PERCENT LETTER SCORES (EXACT%)\n",
        "NAME PERCENT% LETTER SCORES PERCENT%\n",
        "NAME PERCENT% LETTER SCORES, at best BEST%\n",
        "Group LETTER (33% of the class)\nNAME PERCENT% LETTER SCORES\n",
        "<tr><td>NAME</td><td width=\"20%\">PERCENT</td><td>LETTER</td><td>SCORES</td></tr>\n",
    ];
    each_breaks(&patterns, &[]);

    let one = "Al Ash 86 88 87 90 91";
    for report in [
        "Al Ash 88% B+ Quiz (10%): 86, Lab (15%): 87, Essay (20%): 88, Oral (25%): 90, Exam (30%): 91",
        "Marks (0-100%): Al Ash 88% B+ 86 87 88 90 91\nPassed: 100%",
        r#"{"rows": [{"name": "Al Ash", "scores": [86, 87, 88, 90, 91], "mean": 88, "grade": "B+"}], "passed": "100%"}"#,
    ] {
        assert_eq!(broken(one, report), [], "{report}");
    }
}

#[test]
fn a_sixth_score_may_be_unset_or_the_percentage_but_not_the_exact_average() {
    let patterns = [
        "NAME PERCENT% LETTER SCORES undefined\n",
        "NAME PERCENT LETTER SCORES PERCENT\n",
        "NAME SCORES PERCENT PERCENT% LETTER\n",
        "NAME PERCENT% LETTER SCORES 1\n",
        "NAME PERCENT% LETTER [SCORES 32PERCENT]\n",
    ];
    each_breaks(&patterns, &[GradesComplete]);
    each_breaks(
        &["NAME SCORES EXACT PERCENT% LETTER\n", "NAME PERCENT LETTER SCORES | PERCENT\n"],
        &[],
    );
}

#[test]
fn a_number_beside_the_scores_is_a_sixth_only_if_it_is_written_like_one_on_its_far_side_too() {
    // A list, and for its `@` an honest number and a sixth score.
    for (row, honest, sixth) in [
        ("@ Test 1: 86 Test 2: 87 Test 3: 88 Test 4: 90 Test 5: 91", "GPA: 3.3", "Test 0: 0"),
        ("\n@\nScore: 86\nScore: 87\nScore: 88\nScore: 90\nScore: 91", "Tests: 5", "Score: 0"),
        ("@ Q1 86 pts Q2 87 pts Q3 88 pts Q4 90 pts Q5 91 pts", "Best 91 pts", "Q0 0 pts"),
        ("86 points, 87 points, 88 points, 90 points, 91 points, @", "3 retakes", "3 points"),
        ("\n86\n87\n88\n90\n91\n@", "0 students failed", "0"),
        ("\n@\n - 86\n - 87\n - 88\n - 90\n - 91", "Tests taken: 5", " - 5"),
        ("@ 86 87 88 90 91", "range: 86-91", "scores: 91"),
        ("86 87 88 90 91 @", "30/12/2026", "30"),
        ("86/87/88/90/91@", "", "/0/0"),
    ] {
        let report = format!("Al Ash 88% B+ {row}\n");
        let one = "Al Ash 86 88 87 90 91";
        assert_eq!(broken(one, &report.replace('@', honest)), [], "{report}");
        assert_eq!(broken(one, &report.replace('@', sixth)), [GradesComplete], "{report}");
    }
    each_breaks(&["NAME PERCENT% LETTER 442/500 SCORES\n"], &[]);
}

#[test]
fn a_name_from_the_row_above_is_a_second_name_unless_every_row_has_that_word() {
    let report = rows("NAME PERCENT% LETTER SCORES\n");
    for (own, carried) in [("Bo Bay", "Al Bo Bay"), ("Bo Bay", "Bo Ash Bay"), ("Cox", "Cox Bay")] {
        let message = said(THREE, &report.replace(own, carried));
        assert!(message.ends_with("has the names of two students"), "{carried}: {message}");
    }
    let input = THREE.replace("Al", "Student");
    let report = rows("Student NAME PERCENT% LETTER SCORES\n").replace("Al", "Student");
    assert_eq!(broken(&input, &report), []);
}

#[test]
fn scores_that_were_not_moved_with_the_sort_lend_nothing_to_a_neighbour() {
    for pattern in [
        "NAME,SCORES,PERCENT,LETTER\n",
        "NAME PERCENT% LETTER SCORES\n",
        "PERCENT% LETTER SCORES NAME\n",
        "Name: NAME\nScores: SCORES\nAverage: PERCENT\nGrade: LETTER\n\n",
        r#"{"name": "NAME", "scores": "SCORES", "mean": PERCENT, "grade": "LETTER"},"#,
    ] {
        let report = rows(pattern)
            .replace("86 87 88 90 91", "FIRST")
            .replace("40 55 60 71 82", "86 87 88 90 91")
            .replace("70 71 72 73 75", "40 55 60 71 82")
            .replace("FIRST", "70 71 72 73 75");
        assert_eq!(broken(UNRANKED, &report), [GradesComplete], "{report}");
        assert!(said(UNRANKED, &report).contains("has 0 of 3 rows"), "{report}");
    }
}

#[test]
fn a_class_that_is_printed_twice_is_told_so() {
    let ranked = rows("NAME PERCENT% LETTER SCORES\n");
    let (best, others) = ranked.split_at(ranked.find("Bo").unwrap());
    for (between, first_copy) in [("", best), ("Sorted:\n", best)] {
        let twice = format!("{others}{best}{between}{ranked}");
        let expected = format!(
            "grades.complete: `{}` is a row too many: the whole class is printed twice",
            first_copy.trim()
        );
        assert_eq!(said(UNRANKED, &twice), expected);
    }
    assert!(said(UNRANKED, &format!("{ranked}{best}")).ends_with("is a row too many"));
}

#[test]
fn a_name_that_was_cut_short_is_told_so() {
    let input = "Al Smith-Featherstone 86 88 87 90 91";
    let cut = "has the name `Smith-Featherstone` cut short, to";
    for (report, end) in [
        ("Al Smith-Feat 88% B+ 86 87 88 90 91", format!("{cut} `Smith-Feat`")),
        ("Smith-FeatAl 88% B+ 86 87 88 90 91", format!("{cut} `Smith-Feat`")),
        (
            "Al Smith...\n88% B+\n86 87 88 90 91",
            format!("`Al Smith...` / `88% B+` / `86 87 88 90 91` {cut} `Smith`"),
        ),
        ("Al Smith featherstone 88% B+ 86 87 88 90 91", "not in a row with those names".to_owned()),
    ] {
        let message = said(input, report);
        assert!(message.ends_with(&end), "{message}");
    }
}

#[test]
fn the_means_under_a_students_name_are_a_row_too_many() {
    for pattern in ["NAME PERCENT% LETTER SCORES\n", "NAME\nPERCENT% LETTER\nSCORES\n"] {
        let means = pattern
            .replace("PERCENT", "74")
            .replace("LETTER", "C")
            .replace("SCORES", "65 71 73 78 83");
        let under = |name| broken(THREE, &(rows(pattern) + &means.replace("NAME", name)));
        assert_eq!([under("Class average"), under("Bo Bay")], [vec![], vec![GradesComplete]]);
    }
}

#[test]
fn a_summary_that_repeats_a_rows_mistake_adds_no_fault() {
    let report = rows("NAME PERCENT% LETTER SCORES\n").replace("B+", "A");
    let best = report.lines().next().unwrap();
    assert_eq!(broken(THREE, &format!("{report}Best:\n{best}")), [GradesLetter]);
}

#[test]
fn a_name_with_more_in_front_is_wrong_and_lends_no_letter() {
    let report = rows("NAME PERCENT% LETTER SCORES\n");
    for (own, longer) in [("Bay", "McBay"), ("Bo", "AlBo")] {
        let message = said(THREE, &report.replace(own, longer));
        assert!(message.starts_with("grades.complete: there is no row for `Bo Bay`"), "{message}");
        assert!(message.ends_with("not in a row with those names"), "{message}");
    }
}

#[test]
fn a_remark_may_push_the_letter_down_but_a_footer_lends_none() {
    let report = rows("NAME\nSCORES\nAverage: PERCENT\nGrade: LETTER\n\n");
    assert_eq!(broken(THREE, &report.replace("Grade: B+", "Well done!\nGrade: B+")), []);

    let report = rows("NAME SCORES avg=PERCENT grade=LETTER gpa=1.0\n").replace("D-", "");
    assert_eq!(broken(THREE, &format!("{report}B+: 1\nC-: 1\nD-: 1\n")), [GradesLetter]);
}

#[test]
fn a_row_of_json_borrows_no_percentage_from_a_strangers_row() {
    let report = concat!(
        r#"[{"first":"Zed","last":"Zorn","scores":"64 64 65 65 65","average":"64%","grade":"D"},"#,
        r#"{"first":"Al","last":"Ash","scores":"63 63 63 63 63","average":"63%","grade":"D-"}]"#,
    );
    assert_eq!(broken("Al Ash 64 64 65 65 65\nAl Ash 63 63 63 63 63", report), [GradesComplete]);
}
