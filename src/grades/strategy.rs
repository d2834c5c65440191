//! Proptest strategies for classes, aimed at the edges of a policy.
//!
//! Names are single ASCII words. Scores start at 0, or at 1 in the challenge profile.
//!
//! ```
//! use proptest::prelude::*;
//! use roster_spec::grades::{self, Policy, strategy};
//!
//! let policy = Policy::default();
//! proptest!(|(class in strategy::classes(&policy))| {
//!     prop_assert_eq!(grades::rank(&class, &policy).len(), class.len());
//! });
//! ```

use std::sync::Arc;

use proptest::strategy::Strategy;

use super::model::Student;
use super::policy::{Policy, Profile};
use super::simplify::{simpler, simpler_classes};
use crate::dice::Dice;
use crate::drawn::Drawn;

/// Students, rich in totals at a band's edge, equal scores and names of about ten letters.
pub fn students(policy: &Policy) -> impl Strategy<Value = Student> + Clone + Send + Sync + use<> {
    let policy = policy.clone();
    let draw = move |dice: &mut Dice| draw(dice, &policy, 1).remove(0);
    Drawn { draw: Arc::new(draw), simpler: Arc::new(|student| simpler(student, 0)) }
}

/// Classes of up to 40 such students, rich also in namesakes and in ties, with equal totals and
/// with different ones.
pub fn classes(
    policy: &Policy,
) -> impl Strategy<Value = Vec<Student>> + Clone + Send + Sync + use<> {
    let policy = policy.clone();
    let draw = move |dice: &mut Dice| {
        let most = dice.pick(&[3, 12, 40]);
        let size = dice.roll(0..=most);
        draw(dice, &policy, size as usize)
    };
    Drawn { draw: Arc::new(draw), simpler: Arc::new(|class: &Vec<Student>| simpler_classes(class)) }
}

/// The totals that generated scores can reach.
pub(crate) fn totals(policy: &Policy) -> std::ops::RangeInclusive<u32> {
    5 * lowest_score(policy)..=500
}

fn lowest_score(policy: &Policy) -> u32 {
    u32::from(policy.profile == Profile::Challenge)
}

pub(crate) fn draw(dice: &mut Dice, policy: &Policy, size: usize) -> Vec<Student> {
    let edges: Vec<u32> =
        policy.scale.bands().map(|(_, minimum)| minimum.into()).chain([10, 100]).collect();
    let totals = totals(policy);
    let mut class: Vec<Student> = Vec::with_capacity(size);
    for _ in 0..size {
        let classmate = (!class.is_empty()).then(|| dice.pick(&class));
        let near = |dice: &mut Dice, total: u32, reach: u32| {
            (total + dice.roll(0..=2 * reach)).saturating_sub(reach)
        };
        let edge = 5 * dice.pick(&edges);
        let total = match (dice.roll(1..=10), &classmate) {
            (1, Some(classmate)) => classmate.total().into(),
            (2 | 3, Some(classmate)) => near(dice, classmate.total().into(), 3),
            (..=6, _) => near(dice, edge, 5),
            _ => dice.roll(totals.clone()),
        };
        let student = with_total(dice, policy, total.clamp(*totals.start(), *totals.end()));
        let (first, last, scores) = (student.first(), student.last(), student.scores());
        let student = match (dice.roll(1..=30), &classmate) {
            (1, Some(other)) => Student::new(other.first(), other.last(), other.scores()),
            (2 | 3, Some(other)) => Student::new(other.first(), other.last(), scores),
            (4, Some(other)) => Student::new(other.first(), last, scores),
            (5, Some(other)) => Student::new(first, other.last(), scores),
            _ => Student::new(first, last, scores),
        };
        class.push(student.expect("a legal student"));
    }
    class
}

/// A student whose scores add up to one of [`totals`].
pub(crate) fn with_total(dice: &mut Dice, policy: &Policy, total: u32) -> Student {
    let (lowest, even) = (lowest_score(policy), dice.one_in(5));
    let mut left = total;
    let mut scores = [4, 3, 2, 1, 0].map(|later| {
        let possible =
            left.saturating_sub(100 * later).max(lowest)..=(left - lowest * later).min(100);
        let score = if even { left / (later + 1) } else { dice.roll(possible) };
        left -= score;
        score as u8
    });
    dice.shuffle(&mut scores);
    let [first, last] = [(); 2].map(|()| {
        let letters =
            if dice.one_in(6) { dice.pick(&[1, 9, 10, 11, 16]) } else { dice.roll(2..=8) };
        dice.name(letters)
    });
    Student::new(&first, &last, scores).expect("a legal student")
}
