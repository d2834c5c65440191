//! A table's titles suggest what its columns are, wherever they stand, and its cells decide.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use roster_spec::grades::{self, Student};

use crate::support::{class, graded_classes};

/// Columns that are no scores, each with a cell that could pass for a score or a name.
const OTHERS: &[(&str, &str)] = &[
    ("ID", "17"),
    ("Student number", "42"),
    ("Section", "2"),
    ("Year", "9"),
    ("Course total", "88"),
    ("Average (%)", "71"),
    ("Final grade", "70"),
    ("E-mail", "someone@example.org"),
    ("Middle name", "Jo"),
    ("Remarks", "late, \"twice\";\nonce ill"),
];

fn quoted(cell: &str) -> String {
    if cell.contains([',', ';', '"', '\n']) {
        format!("\"{}\"", cell.replace('"', "\"\""))
    } else {
        cell.to_owned()
    }
}

proptest! {
    #![proptest_config(crate::support::config())]

    /// `grades.input`
    #[test]
    fn adding_or_moving_a_titled_column_never_changes_a_grade(
        (policy, class) in graded_classes(),
        others in subsequence(OTHERS, 0..=OTHERS.len()),
        order in Just(Vec::from_iter(0..17_usize)).prop_shuffle(),
        separator in select(&[",", ";", "\t"]),
        has_one_name in any::<bool>(),
    ) {
        let cells = |student: &Student| {
            let (first, last) = (student.first().to_owned(), student.last().to_owned());
            let mut cells = match has_one_name {
                true => vec![("Student", format!("{last}, {first}"))],
                false => vec![("First name", first), ("Last name", last)],
            };
            let titles = ["Quiz 1", "Essay", "Lab (100)", "Midterm", "Final"];
            cells.extend(titles.into_iter().zip(student.scores().map(|score| score.to_string())));
            cells.extend(others.iter().map(|&(title, cell)| (title, cell.to_owned())));
            Vec::from_iter(order.iter().filter_map(|&at| cells.get(at).cloned()))
        };
        let header =
            Vec::from_iter(cells(&class[0]).iter().map(|(title, _)| *title)).join(separator);
        let rows = class.iter().map(|student| {
            Vec::from_iter(cells(student).iter().map(|(_, cell)| quoted(cell))).join(separator)
        });
        let parsed = grades::parse(&format!("{header}\n{}", Vec::from_iter(rows).join("\r\n")));
        // Five students can show that a column is on another scale, or a sum or a mean.
        let is_doubted = parsed.as_ref().is_err_and(|it| it.to_string().contains("the other four"));
        prop_assume!(class.len() < 5 || !is_doubted);
        let parsed = parsed.unwrap();
        prop_assert_eq!(parsed.warnings.len(), 1);
        prop_assert_eq!(grades::output(&parsed.value, &policy), grades::output(&class, &policy));
    }
}

/// Lines that teachers write above a roster.
const HEADINGS: &[&str] = &[
    "# format: first, last, five scores",
    "// first last and five scores",
    "Grades for Biology 101 spring term final",
    "Student name and five scores below",
    "Exported 2026-01-05 10:30",
    "Biology Room 21 Final",
    "Scores are out of 100",
];

/// Titles of tests, some of which could also be about the student or hold a maximum.
const TESTS: &[&str] = &[
    "Mid Term",
    "Time",
    "Number",
    "Lab notes",
    "Final mark",
    "Group project",
    "Class test",
    "HW avg",
    "Sub1_marks",
    "Q1 (2024)",
    "Test 2023/24",
    "Section 2",
    "Project (20%)",
    "Quiz (3)",
];

proptest! {
    #![proptest_config(crate::support::config())]

    /// `grades.input`: the kinds of roster that spec 1.0 read.
    #[test]
    fn two_names_and_five_scores_are_read_under_any_heading(
        headings in subsequence(HEADINGS, 0..=2),
        names in select(&[["First", "Last"], ["Name", "Surname"], ["Vorname", "Nachname"]]),
        tests in proptest::option::of(subsequence(TESTS, 5).prop_shuffle()),
        students in subsequence(&[["Al", "Ash"], ["Min", "Min"], ["Max", "Marks"]], 0..=3),
        scores in proptest::collection::vec([60..=70_u8, 71..=80, 31..=45, 91..=94, 96..=99], 3),
        separator in select(&[",", ";", "\t", " "]),
    ) {
        // No row is then the least or the greatest in every column.
        let last = "Bo Bay 50 90 55 85 100".replace(' ', separator);
        let row = |(names, scores): (&[&str; 2], &[u8; 5])| {
            [&names.map(String::from)[..], &scores.map(|it| it.to_string())].concat().join(separator)
        };
        let rows = Vec::from_iter(students.iter().zip(&scores).map(row).chain([last])).join("\n");
        let header = tests.map(|tests| [&names[..], &tests].concat().join(&separator.replace(' ', ",")));
        let above = String::from_iter(headings.into_iter().chain(header.as_deref()).map(|it| format!("{it}\n")));
        let parsed = grades::parse(&format!("{above}{rows}")).map_err(|it| it.to_string());
        prop_assert_eq!(parsed.map(|it| it.value), Ok(class(&rows)), "{}", above);
    }
}

/// Five students under `First,Last,Q1,Q2,Q3,Q4,` and this title, with this as their fifth cell.
fn table(title: &str, fifth: impl Fn([u32; 4]) -> u32) -> String {
    let scores =
        [[61, 75, 92, 80], [55, 90, 72, 64], [88, 97, 70, 99], [45, 66, 81, 58], [73, 52, 94, 85]];
    let row = |scores: [u32; 4]| {
        let [a, b, c, d] = scores.map(|score| if title == "Points" { score / 4 } else { score });
        format!("Al,Ash,{a},{b},{c},{d},{}\n", fifth([a, b, c, d]))
    };
    format!("First,Last,Q1,Q2,Q3,Q4,{title}\n{}", scores.map(row).concat())
}

fn refusal(roster: &str) -> String {
    grades::parse(roster).expect_err(roster).to_string()
}

fn warning(roster: &str) -> String {
    grades::parse(roster).unwrap().warnings.iter().map(ToString::to_string).collect()
}

#[test]
fn a_column_whose_cells_are_no_scores_is_refused_with_its_title_and_the_reason() {
    let sum = |scores: [u32; 4]| scores.iter().sum::<u32>();
    for (roster, reason) in [
        (table("Points", sum), "`Points` is in every row the sum of the other four"),
        (table("Gesamt", |it| sum(it) / 4), "`Gesamt` is in every row the mean of the other four"),
        (table("Alter", |it| 14 + it[0] % 2), "`Alter` is on another scale than the other four"),
        (table("Q5", |it| it[0]).replace("Al,", "ST001,"), "`First` holds ids such as `ST001`"),
    ] {
        assert!(refusal(&roster).contains(reason), "{}", refusal(&roster));
        let rows = roster.split_once('\n').unwrap().1;
        assert_eq!(class(rows).len(), 5, "without a header nothing is in doubt");
    }
}

#[test]
fn two_doubtful_columns_that_both_look_like_scores_are_not_chosen_between() {
    let header = "First,Last,Q1,Q2,Q3,Q4,Number,Final grade";
    assert!(refusal(&format!("{header}\nAl,Ash,61,55,63,76,59,62")).contains("--columns"));
    assert_eq!(
        class(&format!("{header}\nAl,Ash,61,55,63,76,7,90")),
        class("Al Ash 61 55 63 76 90")
    );
}

#[test]
fn a_maximum_counts_however_it_is_spelt_if_the_cells_respect_it() {
    for title in ["Q5/20", "Q5 20 pts", "Q5 MaxPoints:20", "Q5 (20)", "Q5 out of 20"] {
        assert!(refusal(&table(title, |it| it[0] / 5)).contains("maximum of `20`"), "{title}");
        assert_eq!(class(&table(title, |it| it[0])).len(), 5);
    }
    let beside = "First,Last,Q1,Q1 Max,Q2,Q3,Q4,Q5\nAl,Ash,18,20,70,80,90,60\n";
    assert!(refusal(beside).contains("`Q1 Max` gives a maximum of `20`"));
}

#[test]
fn the_warning_names_low_scores_and_each_column_of_numbers_that_is_left_out() {
    let low = "ID,First,Last,Q1,Q2,Q3,Q4,Q5,Override,Year\n7,Al,Ash,18,12,15,20,9,,9\n";
    assert!(warning(low).contains("with numbers in 1 `ID`, 10 `Year`"), "{}", warning(low));
    assert!(warning(low).contains("no score is above 20, but they are taken as percentages"));
}

#[test]
fn a_label_makes_a_row_no_student_only_if_its_cells_bear_it_out() {
    let roster = table("Q5", |it| it[0]);
    assert_eq!(class(&format!("{roster}Min,Min,45,52,70,58,45\n")).len(), 5);
    let student = format!("{roster}Min,Min,90,52,70,58,45\n");
    assert_eq!(class(&student).len(), 6);
    assert!(warning(&student).contains("this row is read as a student"));
}

#[test]
fn a_slip_on_the_first_line_is_no_title() {
    assert!(refusal("Bo Li 90 absent\nAl Ash 1 2 3 4 5\n").contains("`absent` is not a score"));
    assert_eq!(class("Bo Li 90.00000 1 2 3 4"), class("Bo Li 90 1 2 3 4"));
}
