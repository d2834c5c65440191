//! The judge accepts the oracle's report, and refuses each change to it under the right rule.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use roster_spec::Compare;
use roster_spec::RuleId::{self, *};
use roster_spec::grades::Claim;
use roster_spec::grades::{self, Policy, Rounding, Student, Ties};

use crate::support::graded_classes;
use crate::support::layouts::{Layout, layouts};
use crate::support::rules;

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

fn only_if(changed: bool, rule: RuleId) -> Vec<RuleId> {
    Vec::from_iter(changed.then_some(rule))
}

proptest! {
    #![proptest_config(crate::support::config())]

    /// `grades.layout`, `grades.complete`
    #[test]
    fn the_oracles_report_is_accepted(
        (policy, class) in graded_classes(),
        compare in select(Compare::ALL),
    ) {
        prop_assert_eq!(
            grades::judge(&class, &grades::output(&class, &policy), &policy, compare),
            []
        );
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
        let changed = grades::rank(&class, &other) != grades::rank(&class, &policy);
        let findings =
            grades::judge(&class, &grades::output(&class, &other), &policy, Compare::Exact);
        prop_assert_eq!(rules(&findings), only_if(changed, GradesAverage));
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
        let changed =
            std::mem::replace(&mut at.get_mut(&mut rows).letter, letter.clone()) != letter;
        // Where a word has taken a letter's place, a neighbour called `H` may be read as the letter.
        if rows.iter().any(|it| it.first.len() == 1 || it.last.len() == 1) && letter.len() > 2 {
            let findings = grades::judge(&class, &layout.report(&rows), &policy, Compare::Values);
            prop_assert_eq!(findings.is_empty(), !changed);
        } else {
            prop_assert_eq!(broken(&class, &rows, &policy, &layout), only_if(changed, GradesLetter));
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
        let expected = match rows[at].percent == rows[at + 1].percent {
            true => only_if(policy.ties == Ties::InputOrder, GradesRankTie),
            false => vec![GradesRank],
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
        let changed = scores[one] != scores[other];
        prop_assert_eq!(
            broken(&class, &rows, &policy, &layout),
            only_if(changed, GradesScoreOrder)
        );
    }

    /// `grades.complete`
    #[test]
    fn a_lost_spare_or_altered_row_breaks_only_complete(
        (policy, class) in graded_classes(),
        at in any::<Index>(),
        change in 0..4,
        layout in layouts(),
    ) {
        let mut rows = claims(&class, &policy);
        let at = at.index(rows.len());
        match change {
            0 => drop(rows.remove(at)),
            1 => rows.insert(at, rows[at].clone()),
            2 => (rows[at].first, rows[at].last) = ("Nobody".into(), "Known".into()),
            _ => rows[at].scores[4] = 101,
        }
        prop_assert_eq!(broken(&class, &rows, &policy, &layout), [GradesComplete]);
    }

    /// `grades.layout`
    #[test]
    fn other_spacing_breaks_only_the_layout(
        (policy, class) in graded_classes(),
        (old, new) in select(&[(" (", "  ("), ("(", "["), ("%", ".0%"), ("\n", "\n\n")]),
    ) {
        let output = grades::output(&class, &policy).replace(old, new);
        prop_assert_eq!(
            rules(&grades::judge(&class, &output, &policy, Compare::Lines)),
            [GradesLayout]
        );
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
        let (mut edited, at) = (right.clone(), at.index(right.len()));
        edited.replace_range(at..at + removed, &put);
        prop_assert_eq!(
            grades::judge(&class, &edited, &policy, Compare::Exact).is_empty(),
            edited == right
        );
    }
}
