//! What never changes a grade, and what always holds of a report.

use proptest::prelude::*;
use proptest::sample::Index;
use roster_spec::grades::{self, Policy, Rounding, Row, Student};

use crate::support::graded_classes;

fn with_scores(student: &Student, scores: [u8; 5]) -> Student {
    Student::new(student.first(), student.last(), scores).unwrap()
}

/// Where a student stands in the report. Twins are told apart by their address.
fn place(class: &[Student], index: usize, policy: &Policy) -> usize {
    grades::rank(class, policy)
        .iter()
        .position(|row| std::ptr::eq(row.student(), &class[index]))
        .unwrap()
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
        let shuffled: Vec<Student> = class
            .iter()
            .map(|student| with_scores(student, order.map(|at: usize| student.scores()[at])))
            .collect();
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
        let (who, mut raised) = (who.index(class.len()), class.clone());
        let mut scores = class[who].scores();
        scores[which] = (scores[which] + by).min(100);
        raised[who] = with_scores(&class[who], scores);
        let (before, after) =
            (grades::grade(&class[who], &policy), grades::grade(&raised[who], &policy));
        prop_assert!(after.percent() >= before.percent());
        prop_assert!(band(after, &policy) <= band(before, &policy));
        prop_assert!(place(&raised, who, &policy) <= place(&class, who, &policy));
    }

    /// `grades.average`, `grades.letter`
    #[test]
    fn other_students_never_change_ones_grade((policy, class) in graded_classes()) {
        for row in grades::rank(&class, &policy) {
            prop_assert_eq!(grades::rank(std::slice::from_ref(row.student()), &policy), [row]);
        }
    }

    /// `grades.complete`, `grades.rank`, `grades.rank-tie`
    #[test]
    fn ranking_is_a_stable_permutation((policy, class) in graded_classes()) {
        let rows = grades::rank(&class, &policy);
        let index = |row: &Row| {
            class.iter().position(|student| std::ptr::eq(student, row.student())).unwrap()
        };
        let keys: Vec<_> = rows.iter().map(|row| (100 - row.percent(), index(row))).collect();
        prop_assert_eq!(keys.len(), class.len());
        prop_assert!(keys.is_sorted_by(|above, below| above < below));
    }

    /// `grades.average`
    #[test]
    fn floor_is_at_most_nearest_is_at_most_ceil(
        student in grades::strategy::students(&Policy::default()),
    ) {
        let [floor, nearest, ceil] =
            [Rounding::Floor, Rounding::Nearest, Rounding::Ceil].map(|rounding| {
                let mut policy = Policy::default();
                policy.rounding = rounding;
                grades::grade(&student, &policy).percent()
            });
        prop_assert!(floor <= nearest && nearest <= ceil && ceil <= floor + 1);
    }
}
