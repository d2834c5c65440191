//! What never changes a grade, and what always holds of a report.

use std::cmp::Reverse;
use std::slice;

use proptest::prelude::{Just, Strategy, any, prop_assert, prop_assert_eq, proptest};
use proptest::sample::Index;
use roster_spec::grades::{self, Policy, Rounding, Row, Student};

use crate::support::graded_classes;

fn with_scores(student: &Student, scores: [u8; 5]) -> Student {
    Student::new(student.first(), student.last(), scores).unwrap()
}

/// The index of the row's student in the class. Twins are told apart by their address.
fn index_in(class: &[Student], row: Row) -> usize {
    class.element_offset(row.student()).unwrap()
}

/// Where the student at this index stands in the report.
fn place(class: &[Student], index: usize, policy: &Policy) -> usize {
    let rows = grades::rank(class, policy);
    rows.into_iter().position(|row| index_in(class, row) == index).unwrap()
}

fn percent(student: &Student, rounding: Rounding) -> u8 {
    let mut policy = Policy::default();
    policy.rounding = rounding;
    grades::grade(student, &policy).percent()
}

/// How many bands lie above the row's.
fn band(row: Row, policy: &Policy) -> usize {
    policy.scale.bands().position(|(letter, _)| letter == row.letter()).unwrap()
}

proptest! {
    #![proptest_config(crate::support::config())]

    /// `grades.score-order`, `grades.layout`
    #[test]
    fn the_order_of_scores_is_irrelevant(
        (policy, class) in graded_classes(),
        order in Just([0, 1, 2, 3, 4]).prop_shuffle(),
    ) {
        let mut shuffled = Vec::new();
        for student in &class {
            let scores = order.map(|index: usize| student.scores()[index]);
            shuffled.push(with_scores(student, scores));
        }
        prop_assert_eq!(grades::output(&shuffled, &policy), grades::output(&class, &policy));
    }

    /// `grades.average`, `grades.letter`, `grades.rank`
    #[test]
    fn raising_a_score_never_lowers_percentage_letter_or_rank(
        (policy, class) in graded_classes(),
        who in any::<Index>(),
        which in 0..5_usize,
        by in 1..=20_u8,
    ) {
        let who = who.index(class.len());
        let mut scores = class[who].scores();
        scores[which] = (scores[which] + by).min(100);
        let mut raised = class.clone();
        raised[who] = with_scores(&class[who], scores);

        let before = grades::grade(&class[who], &policy);
        let after = grades::grade(&raised[who], &policy);
        prop_assert!(after.percent() >= before.percent());
        prop_assert!(band(after, &policy) <= band(before, &policy));
        prop_assert!(place(&raised, who, &policy) <= place(&class, who, &policy));
    }

    /// `grades.average`, `grades.letter`
    #[test]
    fn other_students_never_change_ones_grade((policy, class) in graded_classes()) {
        for row in grades::rank(&class, &policy) {
            prop_assert_eq!(grades::rank(slice::from_ref(row.student()), &policy), [row]);
        }
    }

    /// `grades.complete`, `grades.rank`, `grades.rank-tie`
    #[test]
    fn ranking_is_a_stable_permutation((policy, class) in graded_classes()) {
        let mut keys = Vec::new();
        for row in grades::rank(&class, &policy) {
            keys.push((Reverse(row.percent()), index_in(&class, row)));
        }
        prop_assert_eq!(keys.len(), class.len());
        prop_assert!(keys.is_sorted_by(|above, below| above < below));
    }

    /// `grades.average`
    #[test]
    fn floor_is_at_most_nearest_is_at_most_ceil(
        student in grades::strategy::students(&Policy::default()),
    ) {
        let floor = percent(&student, Rounding::Floor);
        let nearest = percent(&student, Rounding::Nearest);
        let ceil = percent(&student, Rounding::Ceil);
        prop_assert!([floor, nearest, ceil, floor + 1].is_sorted());
    }
}
