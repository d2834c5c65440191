//! The judge accepts the oracle's report, and refuses each change to it under the right rule.

use proptest::prelude::{any, prop_assert_eq, prop_assume, proptest};
use proptest::sample::{Index, select};
use roster_spec::grades::{self, Claim, Policy, Rounding, Student, Ties};
use roster_spec::{Compare, RuleId};

use crate::support::layouts::{Layout, layouts};
use crate::support::{graded_classes, rules};

fn claims(class: &[Student], policy: &Policy) -> Vec<Claim> {
    grades::rank(class, policy).into_iter().map(Claim::from).collect()
}

/// The rules that these rows break in this layout. As values they must break the same.
fn broken(class: &[Student], rows: &[Claim], policy: &Policy, layout: &Layout) -> Vec<RuleId> {
    let report = layout.report(rows);
    let broken = rules(&grades::judge(class, &report, policy, Compare::Values));
    assert_eq!(broken, rules(&grades::judge_rows(class, rows, policy)), "{report:?}");
    broken
}

fn has_a_name_of_one_letter(row: &Claim) -> bool {
    row.first.len() == 1 || row.last.len() == 1
}

#[derive(Clone, Copy, Debug)]
enum RowChange {
    Lose,
    Repeat,
    Rename,
    AlterAScore,
}

const ROW_CHANGES: &[RowChange] =
    &[RowChange::Lose, RowChange::Repeat, RowChange::Rename, RowChange::AlterAScore];

proptest! {
    #![proptest_config(crate::support::config_for_reports())]

    /// `grades.layout`, `grades.complete`
    #[test]
    fn the_oracles_report_is_accepted(
        (policy, class) in graded_classes(),
        compare in select(Compare::ALL),
    ) {
        let output = grades::output(&class, &policy);
        prop_assert_eq!(grades::judge(&class, &output, &policy, compare), []);
    }

    /// `grades.layout`
    #[test]
    fn the_right_values_are_accepted_in_any_layout(
        (policy, class) in graded_classes(),
        layout in layouts(),
    ) {
        prop_assert_eq!(broken(&class, &claims(&class, &policy), &policy, &layout), []);
    }

    /// `grades.average`
    #[test]
    fn another_rounding_breaks_only_the_average(
        (policy, class) in graded_classes(),
        rounding in select(Rounding::ALL),
    ) {
        let mut other = policy.clone();
        other.rounding = rounding;
        let is_same = grades::rank(&class, &other) == grades::rank(&class, &policy);
        let expected = if is_same { vec![] } else { vec![RuleId::GradesAverage] };

        let output = grades::output(&class, &other);
        let findings = grades::judge(&class, &output, &policy, Compare::Exact);
        prop_assert_eq!(rules(&findings), expected);
    }

    /// `grades.letter`
    #[test]
    fn another_letter_breaks_only_the_letter(
        (policy, class) in graded_classes(),
        at in any::<Index>(),
        letter in "[A-F][+-]?|Pass|null",
        layout in layouts(),
    ) {
        let mut rows = claims(&class, &policy);
        let row = at.get_mut(&mut rows);
        let expected = if row.letter == letter { vec![] } else { vec![RuleId::GradesLetter] };
        let is_a_word = letter.len() > 2;
        row.letter = letter;

        // Where a word has taken a letter's place, a neighbour called `H` may be read as the letter.
        if is_a_word && rows.iter().any(has_a_name_of_one_letter) {
            let findings = grades::judge(&class, &layout.report(&rows), &policy, Compare::Values);
            prop_assert_eq!(findings.is_empty(), expected.is_empty());
        } else {
            prop_assert_eq!(broken(&class, &rows, &policy, &layout), expected);
        }
    }

    /// `grades.rank`, `grades.rank-tie`
    #[test]
    fn swapping_neighbours_breaks_only_the_rank_or_its_tie_rule(
        (policy, class) in graded_classes(),
        at in any::<Index>(),
        layout in layouts(),
    ) {
        let mut rows = claims(&class, &policy);
        rows.dedup();
        prop_assume!(rows.len() > 1);
        let class: Vec<Student> = rows
            .iter()
            .map(|row| Student::new(&row.first, &row.last, row.scores).unwrap())
            .collect();
        let at = at.index(rows.len() - 1);
        // With a twin further on, the swapped rows would be the right order of other students.
        prop_assume!(rows.iter().filter(|row| rows[at..=at + 1].contains(row)).count() == 2);
        rows.swap(at, at + 1);
        let expected = if rows[at].percent != rows[at + 1].percent {
            vec![RuleId::GradesRank]
        } else if policy.ties == Ties::InputOrder {
            vec![RuleId::GradesRankTie]
        } else {
            vec![]
        };
        prop_assert_eq!(broken(&class, &rows, &policy, &layout), expected);
    }

    /// `grades.score-order`
    #[test]
    fn another_order_of_scores_breaks_only_that_rule(
        (policy, class) in graded_classes(),
        at in any::<Index>(),
        (one, other) in (0..5_usize, 0..5_usize),
        layout in layouts(),
    ) {
        let mut rows = claims(&class, &policy);
        let scores = &mut at.get_mut(&mut rows).scores;
        scores.swap(one, other);
        let is_same = scores[one] == scores[other];
        let expected = if is_same { vec![] } else { vec![RuleId::GradesScoreOrder] };
        prop_assert_eq!(broken(&class, &rows, &policy, &layout), expected);
    }

    /// `grades.complete`
    #[test]
    fn a_lost_spare_or_altered_row_breaks_only_complete(
        (policy, class) in graded_classes(),
        at in any::<Index>(),
        change in select(ROW_CHANGES),
        layout in layouts(),
    ) {
        let mut rows = claims(&class, &policy);
        let at = at.index(rows.len());
        match change {
            RowChange::Lose => drop(rows.remove(at)),
            RowChange::Repeat => rows.insert(at, rows[at].clone()),
            RowChange::Rename => {
                rows[at].first = "Nobody".into();
                rows[at].last = "Known".into();
            }
            RowChange::AlterAScore => rows[at].scores[4] = 101,
        }
        prop_assert_eq!(broken(&class, &rows, &policy, &layout), [RuleId::GradesComplete]);
    }

    /// `grades.layout`
    #[test]
    fn other_spacing_breaks_only_the_layout(
        (policy, class) in graded_classes(),
        (old, new) in select(&[(" (", "  ("), ("(", "["), ("%", ".0%"), ("\n", "\n\n")]),
    ) {
        let output = grades::output(&class, &policy).replace(old, new);
        let findings = grades::judge(&class, &output, &policy, Compare::Lines);
        prop_assert_eq!(rules(&findings), [RuleId::GradesLayout]);
        prop_assert_eq!(grades::judge(&class, &output, &policy, Compare::Values), []);
    }

    /// `grades.layout`, `grades.complete`
    #[test]
    fn any_edit_of_one_character_is_refused(
        (policy, class) in graded_classes(),
        at in any::<Index>(),
        removed in 0..2_usize,
        put in "[ -~\n\r\t]?",
    ) {
        let right = grades::output(&class, &policy);
        let at = at.index(right.len());
        let mut edited = right.clone();
        edited.replace_range(at..at + removed, &put);
        let findings = grades::judge(&class, &edited, &policy, Compare::Exact);
        prop_assert_eq!(findings.is_empty(), edited == right);
    }
}
