//! Generates classes.
//!
//! A student's total comes first, since the rules turn on it. Say that it is 449, just below the edge of
//! the band `A=90`. It is then shared out as five scores, such as `100 71 93 100 85`. Last come the names,
//! which are at times those of a classmate.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use fastrand::Rng;

use super::names::name;
use crate::spec::grades::model::Student;
use crate::spec::grades::policy::{Policy, Profile};
use crate::strategy::random::{one_in, pick, word};

const HIGHEST_SCORE: u32 = 100;

/// The totals that generated scores can reach.
pub fn totals(policy: &Policy) -> RangeInclusive<u32> {
    5 * lowest_score(policy)..=5 * HIGHEST_SCORE
}

fn lowest_score(policy: &Policy) -> u32 {
    match policy.profile {
        Profile::Classic => 0,
        Profile::Challenge => 1,
    }
}

/// A class of this size, rich in ties, namesakes and totals at the edges of the policy's bands.
pub fn generate(rng: &mut Rng, policy: &Policy, size: usize) -> Vec<Student> {
    let edges = edges(policy);
    let mut class = Vec::with_capacity(size);
    for _ in 0..size {
        let classmate = if class.is_empty() { None } else { Some(pick(rng, &class)) };
        let edge = pick(rng, &edges);
        let total = total(rng, totals(policy), edge, classmate.as_ref());
        let scores = scores(rng, policy, total);
        class.push(student(rng, scores, classmate.as_ref()));
    }
    class
}

/// A student for each total, in no order. Their names are ordinary and their own, so that a program
/// which fails on odd names is still judged on every total.
pub fn every_total(rng: &mut Rng, policy: &Policy) -> Vec<Student> {
    let mut last_names = HashSet::new();
    let mut class = Vec::new();
    for total in totals(policy) {
        let mut last = word(rng, 6);
        while !last_names.insert(last.clone()) {
            last = word(rng, 6);
        }
        let first = word(rng, 5);
        let scores = scores(rng, policy, total);
        class.push(Student::new(&first, &last, scores).expect("a legal student"));
    }
    rng.shuffle(&mut class);
    class
}

/// The totals near which the letter changes, or the percentage gains a digit.
fn edges(policy: &Policy) -> Vec<u32> {
    let minimums = policy.scale.bands().map(|(_, minimum)| u32::from(minimum));
    minimums.chain([10, 100]).map(|percent| 5 * percent).collect()
}

/// A classmate's total, one near that, one near this edge, or any that is possible.
fn total(
    rng: &mut Rng,
    possible: RangeInclusive<u32>,
    edge: u32,
    classmate: Option<&Student>,
) -> u32 {
    let total = match (rng.u32(1..=10), classmate) {
        (1, Some(classmate)) => classmate.total().into(),
        (2 | 3, Some(classmate)) => near(rng, classmate.total().into(), 3),
        (..=6, _) => near(rng, edge, 5),
        _ => rng.u32(possible.clone()),
    };
    total.clamp(*possible.start(), *possible.end())
}

/// A total that is at most `reach` above or below this one.
fn near(rng: &mut Rng, total: u32, reach: u32) -> u32 {
    (total + rng.u32(0..=2 * reach)).saturating_sub(reach)
}

/// Five scores that add up to one of [`totals`]. At times they are as even as can be.
fn scores(rng: &mut Rng, policy: &Policy, total: u32) -> [u8; 5] {
    let lowest = lowest_score(policy);
    let are_even = one_in(rng, 5);

    let mut scores = [0; 5];
    let mut points_left = total;
    for (score, later_scores) in scores.iter_mut().zip([4, 3, 2, 1, 0]) {
        // The later scores must be able to make up the rest.
        let least = points_left.saturating_sub(HIGHEST_SCORE * later_scores).max(lowest);
        let most = (points_left - lowest * later_scores).min(HIGHEST_SCORE);
        let even_share = points_left / (later_scores + 1);

        let points = if are_even { even_share } else { rng.u32(least..=most) };
        points_left -= points;
        *score = u8::try_from(points).expect("a score is at most 100");
    }
    rng.shuffle(&mut scores);
    scores
}

/// Mostly a stranger. At times the classmate's twin, their namesake, or someone with one of their names.
fn student(rng: &mut Rng, scores: [u8; 5], classmate: Option<&Student>) -> Student {
    let first = name(rng);
    let last = name(rng);
    let student = match (rng.u32(1..=30), classmate) {
        (1, Some(classmate)) => return classmate.clone(),
        (2 | 3, Some(classmate)) => Student::new(classmate.first(), classmate.last(), scores),
        (4, Some(classmate)) => Student::new(classmate.first(), &last, scores),
        (5, Some(classmate)) => Student::new(&first, classmate.last(), scores),
        _ => Student::new(&first, &last, scores),
    };
    student.expect("a legal student")
}
