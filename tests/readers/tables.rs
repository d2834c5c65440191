//! A table with one reading is read as its class, and any other is refused. The tables are generated, so their
//! truth is known.

use std::cmp::Reverse;
use std::ops::Range;

use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use roster_spec::grades::{self, Student};

const TITLES: &[&str] = &["Final grades", "Exported 2026-01-05 10:30", "Biology 101, spring term"];

/// We do not know these titles, so nothing says which name is the first.
const UNKNOWN_NAMES: [&str; 2] = ["Jméno", "Příjmení"];
const TWO_NAMES: &[[&str; 2]] =
    &[["First name", "Last name"], ["Name", "Surname"], ["Vorname", "Name"], UNKNOWN_NAMES];

/// `(125)` may be a maximum, unless a row of maxima says otherwise.
const IDS_LIKE_MAXIMA: [&str; 5] =
    ["Quiz (123)", "Lab (124)", "Essay (125)", "Talk (126)", "Exam (127)"];
const TESTS: &[[&str; 5]] = &[
    ["Q1", "Q2", "Q3", "Q4", "Q5"],
    ["Quiz 1", "Essay", "Lab (100)", "Mid Term", "Final"],
    ["Shapes", "Money", "Time", "Fractions", "Measures"],
    ["Quiz 1 (101)", "Quiz 2 (102)", "Quiz 3 (103)", "Quiz 4 (104)", "Quiz 5 (105)"],
    IDS_LIKE_MAXIMA,
];

/// We do not know these labels, so their rows may be students.
const UNKNOWN_MAXIMA: &str = "Point value";
const UNKNOWN_MEANS: &str = "Moyenne générale";

const REMARKS: [&str; 5] =
    ["", "late, \"twice\";\nonce ill", "a; b; c; d; e; f", "redo\n1, 2, 4, 7, 9", "said, \"hi"];

/// A column that is no score.
#[derive(Clone, Debug)]
struct Other {
    title: &'static str,
    /// Its cell for a student with this total.
    cell: fn(usize) -> String,
}

const OTHERS: &[Other] = &[
    Other { title: "ID", cell: |total| (total % 90).to_string() },
    Other { title: "Year", cell: |_| "9".into() },
    Other { title: "E-mail", cell: |_| "someone@example.org".into() },
    Other { title: "Total", cell: |total| total.to_string() },
    Other { title: "Moyenne", cell: |total| (total / 5).to_string() },
    Other { title: "Remarks", cell: |total| REMARKS[total / 5 % REMARKS.len()].into() },
];

#[derive(Clone, Copy, Debug)]
enum Names {
    OneColumn,
    FirstThenLast([&'static str; 2]),
    LastThenFirst([&'static str; 2]),
}

#[derive(Clone, Copy, Debug)]
struct Maxima {
    label: &'static str,
    out_of: usize,
}

/// What a table is made of.
#[derive(Clone, Debug)]
struct Plan {
    class: Vec<Student>,
    title: Option<&'static str>,
    names: Names,
    tests: [&'static str; 5],
    before: Vec<Other>,
    after: Vec<Other>,
    maxima: Option<Maxima>,
    /// The label of a last row with the class's means.
    means: Option<&'static str>,
}

/// Half of them are marked in fives, and half have the best student first.
fn classes() -> impl Strategy<Value = Vec<Student>> {
    let first = select(&["Al", "Mary Ann", "Max", "Min", "Zoë"]);
    let last = select(&["Ash", "Van Dyke", "O'Neil", "Li"]);
    let students = prop::collection::vec((first, last, [(); 5].map(|()| 35..=100_u8)), 2..12);
    let classes =
        (students, select(&[1, 5]), any::<bool>()).prop_map(|(students, step, is_ranked)| {
            let mut class = Vec::new();
            for (first, last, scores) in students {
                let scores = scores.map(|score| score / step * step);
                class.push(Student::new(first, last, scores).unwrap());
            }
            if is_ranked {
                class.sort_by_key(|student| Reverse(student.total()));
            }
            class
        });
    classes.prop_filter("a test could be the mean of the others", |class| !hides_a_mean(class))
}

/// Whether one test is near the average in nearly every row. Such a class has two readings by chance.
fn hides_a_mean(class: &[Student]) -> bool {
    (0..5).any(|test| class.iter().filter(|student| is_far_from_average(student, test)).count() < 2)
}

fn is_far_from_average(student: &Student, test: usize) -> bool {
    let average = f64::from(student.total()) / 5.0;
    (f64::from(student.scores()[test]) - average).abs() > 3.0
}

fn names() -> impl Strategy<Value = Names> {
    prop_oneof![
        Just(Names::OneColumn),
        select(TWO_NAMES).prop_map(Names::FirstThenLast),
        select(TWO_NAMES).prop_map(Names::LastThenFirst),
    ]
}

fn maxima() -> impl Strategy<Value = Maxima> {
    let label = select(&["Points Possible", "Out of", UNKNOWN_MAXIMA]);
    (label, select(&[50, 100, 100])).prop_map(|(label, out_of)| Maxima { label, out_of })
}

prop_compose! {
    fn plans()(
        class in classes(),
        title in weighted(0.5, select(TITLES)),
        names in names(),
        tests in select(TESTS),
        mut before in subsequence(OTHERS, 0..=3),
        split in 0..=3_usize,
        maxima in weighted(0.3, maxima()),
        means in weighted(0.3, select(&["Class average", "Mean", UNKNOWN_MEANS])),
    ) -> Plan {
        let after = before.split_off(split.min(before.len()));
        Plan { class, title, names, tests, before, after, maxima, means }
    }
}

impl Plan {
    /// The class, if the table has one reading and its marks are out of 100.
    fn truth(&self) -> Option<Vec<Student>> {
        let are_names_known = match self.names {
            Names::OneColumn => true,
            Names::FirstThenLast(titles) | Names::LastThenFirst(titles) => titles != UNKNOWN_NAMES,
        };
        let is_out_of_100 = match self.maxima {
            Some(maxima) => maxima.label != UNKNOWN_MAXIMA && maxima.out_of == 100,
            None => self.tests != IDS_LIKE_MAXIMA,
        };
        let has_one_reading = are_names_known && is_out_of_100 && self.means != Some(UNKNOWN_MEANS);
        has_one_reading.then(|| self.class.clone())
    }

    fn table(&self) -> Table {
        let mut rows = vec![self.header()];
        if let Some(maxima) = self.maxima {
            rows.push(self.labelled_row(maxima.label, [maxima.out_of; 5]));
        }

        let students = rows.len()..rows.len() + self.class.len();
        for student in &self.class {
            rows.push(self.student_row(student));
        }

        if let Some(label) = self.means {
            rows.push(self.labelled_row(label, std::array::from_fn(|test| self.mean(test))));
        }
        let first_score = rows[0].len() - self.after.len() - 5;
        Table { title: self.title, rows, students, first_score }
    }

    fn header(&self) -> Vec<String> {
        let names = match self.names {
            Names::OneColumn => vec!["Student"],
            Names::FirstThenLast([first, last]) => vec![first, last],
            Names::LastThenFirst([first, last]) => vec![last, first],
        };
        self.row(&names, &self.tests, |other| other.title.into())
    }

    fn student_row(&self, student: &Student) -> Vec<String> {
        let both = format!("{}, {}", student.last(), student.first());
        let names = match self.names {
            Names::OneColumn => vec![both.as_str()],
            Names::FirstThenLast(_) => vec![student.first(), student.last()],
            Names::LastThenFirst(_) => vec![student.last(), student.first()],
        };
        let marks = self.marks(student);
        self.row(&names, &marks, |other| (other.cell)(marks.iter().sum()))
    }

    fn labelled_row(&self, label: &str, numbers: [usize; 5]) -> Vec<String> {
        let names = match (self.names, label.split_once(' ')) {
            (Names::OneColumn, _) => vec![label],
            (_, Some((one, other))) => vec![one, other],
            (_, None) => vec![label, ""],
        };
        self.row(&names, &numbers, |_| String::new())
    }

    fn row(
        &self,
        names: &[&str],
        scores: &[impl ToString; 5],
        other_cell: impl Fn(&Other) -> String,
    ) -> Vec<String> {
        let mut row: Vec<String> = self.before.iter().map(&other_cell).collect();
        row.extend(names.iter().map(ToString::to_string));
        row.extend(scores.iter().map(ToString::to_string));
        row.extend(self.after.iter().map(&other_cell));
        row
    }

    fn marks(&self, student: &Student) -> [usize; 5] {
        let out_of = self.maxima.map_or(100, |maxima| maxima.out_of);
        student.scores().map(|score| usize::from(score) * out_of / 100)
    }

    fn mean(&self, test: usize) -> usize {
        let sum: usize = self.class.iter().map(|student| self.marks(student)[test]).sum();
        sum / self.class.len()
    }
}

struct Table {
    title: Option<&'static str>,
    /// The header first.
    rows: Vec<Vec<String>>,
    /// The rows that are students.
    students: Range<usize>,
    first_score: usize,
}

impl Table {
    /// The class that it is read as, unless it is refused.
    fn read(&self, separator: &str) -> Option<Vec<Student>> {
        let mut lines = Vec::from_iter(self.title.map(String::from));
        for row in &self.rows {
            let cells: Vec<String> = row.iter().map(|cell| csv_cell(cell, separator)).collect();
            lines.push(cells.join(separator));
        }
        let parsed = grades::parse(&lines.join("\r\n")).ok()?;
        Some(parsed.value)
    }
}

/// A cell is quoted only where CSV needs it, so a quote inside a cell may stand bare.
fn csv_cell(cell: &str, separator: &str) -> String {
    if cell.contains(separator) || cell.contains('\n') {
        return format!("\"{}\"", cell.replace('"', "\"\""));
    }
    cell.to_owned()
}

fn separators() -> impl Strategy<Value = &'static str> {
    select(&[",", ";", "\t"])
}

proptest! {
    #![proptest_config(crate::support::config())]

    /// `grades.input`
    #[test]
    fn a_table_is_read_exactly_when_it_has_one_reading(plan in plans(), separator in separators()) {
        prop_assert_eq!(plan.table().read(separator), plan.truth());
    }

    /// `grades.input`: pandas leaves the corner empty, over the names or the ids.
    #[test]
    fn an_empty_corner_never_gives_a_wrong_class(plan in plans(), separator in separators()) {
        let mut table = plan.table();
        let corner = std::mem::take(&mut table.rows[0][0]);
        let read = table.read(separator);

        // Any other title says something that nothing else does, such as which name comes first.
        let can_be_spared = ["Student", "ID", "First name", "Last name"].contains(&corner.as_str());
        if can_be_spared || read.is_some() {
            prop_assert_eq!(read, plan.truth());
        }
    }

    /// `grades.input`, `grades.score`
    #[test]
    fn spoiling_one_mark_of_any_student_gives_a_refusal(
        plan in plans(),
        student in any::<Index>(),
        test in 0..5_usize,
        spoilt in select(&["", "absent", "9O", "88.5", "101", "-", "900"]),
        has_a_header in any::<bool>(),
    ) {
        let mut table = plan.table();
        let row = table.students.start + student.index(table.students.len());
        table.rows[row][table.first_score + test] = spoilt.into();
        if !has_a_header {
            table.rows.drain(..table.students.start);
        }
        prop_assert_eq!(table.read(","), None);
    }

    /// `grades.input`
    #[test]
    fn students_lines_are_read_with_any_separator(
        (_, class) in crate::support::graded_classes(),
        separator in select(&[" ", ",", ";", "\t"]),
    ) {
        let input = grades::input(&class, grades::Dialect::Plain).replace(' ', separator);
        prop_assert_eq!(grades::parse(&input).unwrap().value, class);
    }
}

#[test]
fn a_maximum_counts_however_it_is_spelt_if_the_marks_keep_to_it() {
    for title in ["Q5/20", "Q5 20 pts", "Q5 MaxPoints:20", "Q5 (20)", "Q5 out of 20"] {
        let start = format!("Name,Q1,Q2,Q3,Q4,{title}\nAl Ash,9,8,7,6");
        let error = grades::parse(&format!("{start},18")).unwrap_err();
        assert!(error.to_string().contains("a maximum of 20"), "{title}");
        assert_eq!(grades::parse(&format!("{start},80")).unwrap().value.len(), 1);
    }
}
