//! A table is read by its titles, wherever they stand.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use roster_spec::grades::{self, Student};

use crate::support::graded_classes;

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
        let parsed =
            grades::parse(&format!("{header}\n{}", Vec::from_iter(rows).join("\r\n"))).unwrap();
        prop_assert_eq!(parsed.warnings.len(), 1);
        prop_assert_eq!(grades::output(&parsed.value, &policy), grades::output(&class, &policy));
    }
}
