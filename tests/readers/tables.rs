//! A table is read as its true class, or it is refused. The tables are generated, so their truth is known.

use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use roster_spec::grades::{self, Student};

const TITLES: &[&str] = &["Final grades", "Exported 2026-01-05 10:30", "Biology 101, spring term"];
const TWO_NAMES: &[[&str; 2]] =
    &[["First name", "Last name"], ["Name", "Surname"], ["Vorname", "Name"], ["Jméno", "Příjmení"]];
const TESTS: &[[&str; 5]] = &[
    ["Q1", "Q2", "Q3", "Q4", "Q5"],
    ["Quiz 1", "Essay", "Lab (100)", "Mid Term", "Final"],
    ["Shapes", "Money", "Time", "Fractions", "Measures"],
    ["Quiz 1 (101)", "Quiz 2 (102)", "Quiz 3 (103)", "Quiz 4 (104)", "Quiz 5 (105)"],
];

/// A column that is no score: its title, and its cell for a student with this total.
type Other = (&'static str, fn(u32) -> String);
const OTHERS: &[Other] = &[
    ("ID", |total| (total % 90).to_string()),
    ("Year", |_| "9".into()),
    ("E-mail", |_| "someone@example.org".into()),
    ("Total", |total| total.to_string()),
    ("Moyenne", |total| (total / 5).to_string()),
    ("Remarks", |total| ["", "late, \"twice\";\nonce ill"][total as usize % 2].into()),
];

#[derive(Clone, Debug)]
struct Table {
    /// The class, unless the marks are not out of 100.
    truth: Option<Vec<Student>>,
    /// The header first.
    rows: Vec<Vec<String>>,
    /// Where the students' scores stand.
    students: std::ops::Range<usize>,
    scores: Vec<usize>,
    title: Option<&'static str>,
}

fn classes() -> impl Strategy<Value = Vec<Student>> {
    let first = select(&["Al", "Mary Ann", "Max", "Min", "Zoë"]);
    let student =
        (first, select(&["Ash", "Van Dyke", "O'Neil", "Li"]), [(); 5].map(|()| 31..=100_u8));
    let student =
        student.prop_map(|(first, last, scores)| Student::new(first, last, scores).unwrap());
    prop::collection::vec(student, 2..12)
}

prop_compose! {
    fn tables()(
        class in classes(),
        names in proptest::option::of((select(TWO_NAMES), any::<bool>())),
        tests in select(TESTS),
        (others, before) in (subsequence(OTHERS, 0..=3), 0..=3_usize),
        maxima in proptest::option::weighted(0.3, (select(&["Points Possible", "Out of", "Point value"]), select(&[50, 100]))),
        means in proptest::option::weighted(0.3, select(&["Class average", "Mean", "Moyenne générale"])),
        title in proptest::option::of(select(TITLES)),
    ) -> Table {
        let before = before.min(others.len());
        let row = |mut names: Vec<String>, scores: [String; 5], other: &dyn Fn(&Other) -> String| {
            names.splice(0..0, others[..before].iter().map(other));
            Vec::from_iter(names.into_iter().chain(scores).chain(others[before..].iter().map(other)))
        };
        let both = |first: &str, last: &str, one: String| match names {
            Some((_, true)) => vec![last.into(), first.into()],
            Some((_, false)) => vec![first.into(), last.into()],
            None => vec![one],
        };
        let labelled = |label: &str, scores| {
            let (first, last) = label.split_once(' ').unwrap_or((label, ""));
            let names = if names.is_some() { vec![first.into(), last.into()] } else { vec![label.into()] };
            row(names, scores, &|_| String::new())
        };
        let [first, last] = names.map_or(["", ""], |it| it.0);
        let mut rows = vec![row(both(first, last, "Student".into()), tests.map(String::from), &|it| it.0.into())];
        rows.extend(maxima.map(|(label, most)| labelled(label, [most; 5].map(|it: u32| it.to_string()))));
        let most = maxima.map_or(100, |it| it.1);
        let marks = |student: &Student| student.scores().map(|it| u32::from(it) * most / 100);
        let students = rows.len()..rows.len() + class.len();
        rows.extend(class.iter().map(|it| {
            let names = both(it.first(), it.last(), format!("{}, {}", it.last(), it.first()));
            row(names, marks(it).map(|it| it.to_string()), &|other| other.1(marks(it).iter().sum()))
        }));
        let mean = |nth: usize| class.iter().map(|it| marks(it)[nth]).sum::<u32>() / class.len() as u32;
        rows.extend(means.map(|label| labelled(label, [0, 1, 2, 3, 4].map(|it| mean(it).to_string()))));
        let scores = Vec::from_iter((0..5).map(|nth| before + 1 + usize::from(names.is_some()) + nth));
        Table { truth: (most == 100).then_some(class), rows, students, scores, title }
    }
}

impl Table {
    /// The class that it is read as, unless it is refused.
    fn read(&self, separator: &str) -> Option<Vec<Student>> {
        let cell = |cell: &String| match cell.contains(separator) || cell.contains(['"', '\n']) {
            true => format!("\"{}\"", cell.replace('"', "\"\"")),
            false => cell.clone(),
        };
        let lines =
            self.rows.iter().map(|row| Vec::from_iter(row.iter().map(cell)).join(separator));
        let lines = Vec::from_iter(self.title.map(String::from).into_iter().chain(lines));
        grades::parse(&lines.join("\r\n")).ok().map(|parsed| parsed.value)
    }
}

proptest! {
    #![proptest_config(crate::support::config())]

    /// `grades.input`
    #[test]
    fn the_outcome_is_the_true_class_or_a_refusal(table in tables()) {
        let read = table.read(",");
        prop_assert!(read.is_none() || read == table.truth, "{:?}", read);
    }

    /// `grades.input`
    #[test]
    fn the_outcome_is_the_same_for_each_separator(table in tables()) {
        prop_assert_eq!(table.read(","), table.read(";"));
        prop_assert_eq!(table.read(","), table.read("\t"));
    }

    /// `grades.input`: pandas leaves the corner empty, over the names or the ids.
    #[test]
    fn the_outcome_is_the_same_with_the_corner_empty(table in tables(), separator in select(&[",", "\t"])) {
        let mut bare = table.clone();
        let corner = std::mem::take(&mut bare.rows[0][0]);
        // Other titles say something that nothing else does, such as which name comes first.
        if ["Student", "ID", "First name", "Last name"].contains(&&*corner) {
            prop_assert_eq!(bare.read(separator), table.read(separator));
        }
        prop_assert!(bare.read(separator).is_none_or(|read| Some(read) == table.truth));
    }

    /// `grades.input`, `grades.score`
    #[test]
    fn spoiling_one_mark_of_any_student_gives_a_refusal(
        mut table in tables(),
        row in any::<Index>(),
        nth in 0..5_usize,
        spoilt in select(&["", "absent", "9O", "88.5", "101", "-", "900"]),
        has_a_header in any::<bool>(),
    ) {
        let row = table.students.start + row.index(table.students.len());
        table.rows[row][table.scores[nth]] = spoilt.into();
        table.rows.drain(..if has_a_header { 0 } else { table.students.start });
        prop_assert_eq!(table.read(","), None);
    }

    /// `grades.input`
    #[test]
    fn nothing_but_students_lines_is_always_answered(
        (_, class) in crate::support::graded_classes(),
        separator in select(&[" ", ",", ";", "\t"]),
    ) {
        let input = grades::input(&class, grades::Dialect::Plain).replace(' ', separator);
        prop_assert_eq!(grades::parse(&input).unwrap().value, class);
    }
}

/// A reader that refuses everything would keep the properties above.
#[test]
fn most_tables_that_have_a_true_class_are_read() {
    use proptest::strategy::ValueTree;
    let mut runner = proptest::test_runner::TestRunner::deterministic();
    let all = (0..300).map(|_| tables().new_tree(&mut runner).unwrap().current());
    let all = Vec::from_iter(all.filter(|table| table.truth.is_some()));
    let read = all.iter().filter(|table| table.read(",").is_some()).count();
    assert!(2 * read > all.len(), "{read} of {}", all.len());
}

#[test]
fn a_maximum_counts_however_it_is_spelt_if_the_marks_keep_to_it() {
    for title in ["Q5/20", "Q5 20 pts", "Q5 MaxPoints:20", "Q5 (20)", "Q5 out of 20"] {
        let table =
            |mark| grades::parse(&format!("Name,Q1,Q2,Q3,Q4,{title}\nAl Ash,9,8,7,6,{mark}"));
        assert!(table(18).unwrap_err().to_string().contains("a maximum of 20"), "{title}");
        assert_eq!(table(80).unwrap().value.len(), 1);
    }
}
