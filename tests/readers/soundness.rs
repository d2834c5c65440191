//! In any layout, between headings and footers of any words, right values pass and nothing else does.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use roster_spec::Compare;
use roster_spec::grades::{self, Claim, Policy, Student};

use crate::layouts::{Layout, layouts};

/// Up to two lines of words. Some of them would excuse a row, if words could.
fn prose() -> impl Strategy<Value = String> {
    let known =
        ["Top", "student", "highest", "Class", "average", "Summary", "Beste", "media", "最高"];
    let word =
        prop_oneof![select(known.to_vec()).prop_map(String::from), "[A-Z]?[aeiou][a-zé]{2,6}"];
    let line = (prop::collection::vec(word, 1..5), select(&["\n", ":\n", ".\n\n"]));
    let line = line.prop_map(|(words, end)| words.join(" ") + end);
    prop::collection::vec(line, 0..3).prop_map(|lines| lines.concat())
}

/// A policy, and a class that is often of one student.
fn classes() -> impl Strategy<Value = (Policy, Vec<Student>)> {
    (any::<Policy>(), select(&[0, 0, 1, 2, 4, 11])).prop_flat_map(|(policy, others)| {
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

/// Whether these scores are close to the least, the greatest, the mean or a median of each column.
fn could_be_statistics(scores: [u8; 5], class: &[Student], rows: &[Claim]) -> bool {
    let statistics = |mut column: Vec<u8>| {
        column.sort();
        let last = column.len() - 1;
        let [least, low, high, most] = [0, last / 2, last.div_ceil(2), last].map(|at| column[at]);
        let mean = column.iter().map(|&score| usize::from(score)).sum::<usize>() / column.len();
        [least, low, high, most, low.midpoint(high), mean as u8]
    };
    let as_given = Vec::from_iter(class.iter().map(Student::scores));
    let as_listed = Vec::from_iter(rows.iter().map(|row| row.scores));
    [as_given, as_listed].iter().any(|table| {
        let columns =
            [0, 1, 2, 3, 4].map(|nth| statistics(table.iter().map(|row| row[nth]).collect()));
        (0..6).any(|kind| {
            let mut row = columns.map(|column| column[kind]);
            row.sort();
            row.iter().zip(scores).all(|(exact, score)| exact.abs_diff(score) <= 1)
        })
    })
}

proptest! {
    #![proptest_config(crate::support::short_config())]

    /// `grades.complete`
    #[test]
    fn the_oracles_values_pass_and_any_change_to_them_fails(
        (policy, class) in classes(),
        layout in layouts(),
        [heading, footer] in [prose(), prose()],
        at in any::<Index>(),
        change in changes(),
    ) {
        let report = |layout: &Layout, rows: &[Claim]| format!("{heading}{}\n{footer}", layout.report(rows));
        let right = Vec::from_iter(grades::rank(&class, &policy).into_iter().map(Claim::from));
        let text = report(&layout, &right);
        prop_assert_eq!(grades::judge(&class, &text, &policy, Compare::Values), [], "\n{}", text);

        // In a class of one, a rank of 1 or the count of 7 in one form could be the percentage.
        prop_assume!(right.len() > 1 || ![1, 7].contains(&right[0].percent));
        let mut rows = right.clone();
        let at = at.index(rows.len());
        let moved = |value: u8, by: u8| (value + by) % 101;
        match change {
            Change::FirstName => rows[at].first.push('x'),
            Change::LastName => rows[at].last.insert(0, 'X'),
            Change::Percent(by) => rows[at].percent = moved(rows[at].percent, by),
            Change::Letter(letter) => rows[at].letter = letter,
            Change::Score(nth, by) => rows[at].scores[nth] = moved(rows[at].scores[nth], by),
            Change::Drop => drop(rows.remove(at)),
            Change::Repeat(place) => rows.insert(place.index(right.len() + 1), right[at].clone()),
            Change::Add(place, names, like) => {
                let [first, last] = names.map(String::from);
                let row = Claim { first, last, ..grades::grade(&like, &policy).into() };
                prop_assume!(!could_be_statistics(row.scores, &class, &right));
                rows.insert(place.index(right.len() + 1), row);
            }
        }
        let text = report(&layout, &rows);
        let passes = grades::judge(&class, &text, &policy, Compare::Values).is_empty();
        prop_assert_eq!(passes, rows == right, "\n{}", text);
    }
}

#[test]
fn a_score_of_100_is_no_label_where_rows_have_the_label_100() {
    let class = crate::support::class("Al Ash 100 100 100 100 100\nBo Bay 100 100 100 100 100");
    let scores = "100/100 ".repeat(5);
    let row = |[first, last]: [&str; 2]| {
        format!("mean = 100%\nlast = {last}\nfirst = {first}\ngrade = A\nscores = {scores}\n\n")
    };
    let rows = [["Al", "Ash"], ["Bo", "Bay"], ["Bo", "Bay"]].map(row);
    let passes = |rows: &[String]| {
        let text = format!("Their mean:\n{}", rows.concat());
        grades::judge(&class, &text, &Policy::default(), Compare::Values).is_empty()
    };
    assert!(passes(&rows[..2]) && !passes(&rows));
}

#[test]
fn a_spare_row_does_not_pass_by_lending_a_score_to_a_class_of_one() {
    let class = crate::support::class("Al Ash 100 100 100 100 100");
    let row = |[first, last, scores, average]: [&str; 4]| {
        format!(
            r#"{{"first":"{first}","grade":"A","last":"{last}","scores":[{scores}],"mean":{average}}}"#
        )
    };
    let spare = row(["Max", "Power", "73,97,97,100,100", "93"]);
    let text = format!("[{spare},{}]", row(["Al", "Ash", "100,100,100,100,100", "100"]));
    assert_ne!(grades::judge(&class, &text, &Policy::default(), Compare::Values), []);
}
