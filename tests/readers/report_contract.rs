//! The contract for grade reports, as one property.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use roster_spec::Compare;
use roster_spec::grades::{self, Claim, Policy, Student};

use crate::support::layouts::layouts;

/// Up to three lines that are no rows. `@` stands for the names of a student.
fn other_text() -> impl Strategy<Value = String> {
    let word = prop_oneof![
        3 => select(&["Top", "student", "Class", "average", "Beste", "最高", "@", "(@)", "A", "B+"]).prop_map(String::from),
        3 => "[A-Z]?[aeiou][a-zé]{2,6}",
        2 => "[1-9]?[0-9](\\.[0-9])?%?",
        1 => "20[0-9]{2}-1[0-2]-[12][0-9]|[-=*|]{1,9}",
    ];
    let line = (prop::collection::vec(word, 1..5), select(&["\n", ":\n", ".\n\n"]));
    let line = line.prop_map(|(words, end)| format!("Note {}{end}", words.join(" ")));
    prop::collection::vec(line, 0..4).prop_map(|lines| lines.concat())
}

/// A policy, and a class that is often of one student.
fn classes() -> impl Strategy<Value = (Policy, Vec<Student>)> {
    (any::<Policy>(), select(&[0, 1, 2, 4, 11])).prop_flat_map(|(policy, others)| {
        let parts = (grades::strategy::students(&policy), grades::strategy::classes(&policy));
        let class = parts
            .prop_map(move |(one, more)| [one].into_iter().chain(more.into_iter().take(others)));
        (Just(policy), class.prop_map(Vec::from_iter))
    })
}

#[derive(Clone, Debug)]
enum Change {
    FirstName,
    LastName,
    Percent(u8),
    Letter(String),
    Score(usize, u8),
    Drop,
    Repeat(Index),
    Add(Index, [&'static str; 2], Student),
}

fn changes() -> impl Strategy<Value = Change> {
    let names =
        select(&[["Max", "Power"], ["null", "null"], ["Class", "Total"], ["Top", "Student"]]);
    prop_oneof![
        Just(Change::FirstName),
        Just(Change::LastName),
        (1..=100_u8).prop_map(Change::Percent),
        "[A-F][+-]?".prop_map(Change::Letter),
        (0..5_usize, 1..=100_u8).prop_map(|(nth, by)| Change::Score(nth, by)),
        Just(Change::Drop),
        any::<Index>().prop_map(Change::Repeat),
        (any::<Index>(), names, any::<Student>())
            .prop_map(|(at, names, like)| Change::Add(at, names, like)),
    ]
}

/// The value that a change takes out of a row.
fn replaced(change: &Change, row: &Claim) -> Option<String> {
    match change {
        Change::FirstName => Some(row.first.clone()),
        Change::LastName => Some(row.last.clone()),
        Change::Percent(_) => Some(row.percent.to_string()),
        Change::Letter(_) => Some(row.letter.clone()),
        Change::Score(nth, _) => Some(row.scores[*nth].to_string()),
        _ => None,
    }
}

proptest! {
    #![proptest_config(crate::support::config())]

    /// `grades.complete`
    #[test]
    fn the_oracles_values_pass_and_any_change_to_them_fails(
        (policy, class) in classes(),
        layout in layouts(),
        [heading, footer] in [other_text(), other_text()],
        at in any::<Index>(),
        change in changes(),
    ) {
        let right = Vec::from_iter(grades::rank(&class, &policy).into_iter().map(Claim::from));
        let at = at.index(right.len());
        let names = format!("{} {}", right[at].first, right[at].last);
        let [heading, footer] = [heading, footer].map(|text| text.replace('@', &names));
        let report = |rows: &[Claim]| format!("{heading}{}\n{footer}", layout.report(rows));
        let text = report(&right);
        prop_assert_eq!(grades::judge(&class, &text, &policy, Compare::Values), [], "\n{}", text);

        let mut rows = right.clone();
        let moved = |value: u8, by: u8| (value + by) % 101;
        // A spare row goes before some row, since after the last one it could be a summary.
        match change.clone() {
            Change::FirstName => rows[at].first.push('x'),
            Change::LastName => rows[at].last.insert(0, 'x'),
            Change::Percent(by) => rows[at].percent = moved(rows[at].percent, by),
            Change::Letter(letter) => rows[at].letter = letter,
            Change::Score(nth, by) => rows[at].scores[nth] = moved(rows[at].scores[nth], by),
            Change::Drop => drop(rows.remove(at)),
            Change::Repeat(place) => rows.insert(place.index(right.len()), right[at].clone()),
            Change::Add(place, names, like) => {
                let [first, last] = names.map(String::from);
                rows.insert(place.index(right.len()), Claim { first, last, ..grades::grade(&like, &policy).into() });
            }
        }
        let text = report(&rows);
        // If every right value is still printed with a row, another layout may read a right report.
        let others = format!("{heading} {footer} {}", layout.further_text(&rows));
        let is_still_printed = replaced(&change, &right[at]).is_some_and(|value| others.contains(&value));
        if rows != right && !is_still_printed {
            prop_assert_ne!(grades::judge(&class, &text, &policy, Compare::Values), [], "\n{}", text);
        }
    }
}

#[test]
fn the_manuals_examples_of_reports_break_what_it_says() {
    let page = crate::support::read("spec/conformance.md");
    let (_, examples) = page.split_once("For the roster `").unwrap();
    let roster = Vec::from_iter(examples.split('`').step_by(2).take(2));
    let class = crate::support::class(&roster.join("\n"));
    let rows = examples.split("\n\n").nth(1).unwrap().lines().skip(2);
    assert_eq!(rows.clone().count(), 7);
    for row in rows {
        let cells = Vec::from_iter(row.split('|').map(|cell| cell.trim_matches([' ', '`'])));
        let output = cells[1].replace(" / ", "\n") + "\n";
        let findings = grades::judge(&class, &output, &Policy::default(), Compare::Values);
        let broken = findings.iter().map(|finding| finding.rule.as_str());
        assert_eq!(broken.reduce(|_, _| "several").unwrap_or("nothing"), cells[2], "{row}");
    }
}
