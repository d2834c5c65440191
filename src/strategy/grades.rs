//! Proptest strategies for classes, aimed at the edges of a policy.
//!
//! Names are single ASCII words. Scores start at 0, or at 1 in the challenge profile.
//! The crate's front page has a property that uses them.

use fastrand::Rng;
use proptest::arbitrary::Arbitrary;
use proptest::collection::btree_set;
use proptest::option;
use proptest::sample::select;
use proptest::strategy::{BoxedStrategy, Strategy};
use smol_str::SmolStr;

use super::random::{Generated, one_in, pick, word};
use crate::spec::grades::model::Student;
use crate::spec::grades::policy::{Policy, Profile, Rounding, Ties};
use crate::spec::grades::relations::sorted;

/// Students, rich in totals at a band's edge, equal scores and names of about ten letters.
pub fn students(policy: &Policy) -> impl Strategy<Value = Student> + Clone + Send + Sync + use<> {
    let generate = |rng: &mut Rng, policy: &Policy| generate(rng, policy, 1).remove(0);
    Generated { aim: policy.clone(), generate, shrink: |student| smaller(student, 0) }
}

/// Classes of up to 40 such students, rich also in namesakes and in ties, with equal totals and
/// with different ones.
pub fn classes(
    policy: &Policy,
) -> impl Strategy<Value = Vec<Student>> + Clone + Send + Sync + use<> {
    let generate = |rng: &mut Rng, policy: &Policy| {
        let most = pick(rng, &[3, 12, 40]);
        let size = rng.u32(0..=most);
        generate(rng, policy, size as usize)
    };
    Generated { aim: policy.clone(), generate, shrink: |class| smaller_classes(class) }
}

impl Arbitrary for Student {
    type Parameters = ();
    type Strategy = BoxedStrategy<Student>;

    /// The same as [`students`] under the default policy.
    fn arbitrary_with((): ()) -> Self::Strategy {
        students(&Policy::default()).boxed()
    }
}

impl Arbitrary for Policy {
    type Parameters = ();
    type Strategy = BoxedStrategy<Policy>;

    /// Any profile, rounding and ties, with the profile's scale or with one of up to eight bands.
    fn arbitrary_with((): ()) -> Self::Strategy {
        const LETTERS: [&str; 7] = ["A*", "A", "Merit", "B+", "B-", "Pass", "E"];
        let minimums = option::of(btree_set(1..=100_u8, 0..=LETTERS.len()));
        let parts = (select(Profile::ALL), select(Rounding::ALL), select(Ties::ALL), minimums);
        let policy = parts.prop_map(|(profile, rounding, ties, minimums)| {
            let mut policy = Policy { rounding, ties, ..Policy::new(profile) };
            if let Some(minimums) = minimums {
                let bands = LETTERS.iter().zip(minimums.iter().rev());
                let list = String::from_iter(bands.map(|(it, lowest)| format!("{it}={lowest},")));
                policy.scale = (list + "U=0").parse().expect("the minimums fall to 0");
            }
            policy
        });
        policy.boxed()
    }
}

/// The totals that generated scores can reach.
pub(crate) fn totals(policy: &Policy) -> std::ops::RangeInclusive<u32> {
    5 * lowest_score(policy)..=500
}

fn lowest_score(policy: &Policy) -> u32 {
    u32::from(policy.profile == Profile::Challenge)
}

pub(crate) fn generate(rng: &mut Rng, policy: &Policy, size: usize) -> Vec<Student> {
    let edges = Vec::from_iter(policy.scale.bands().map(|it| u32::from(it.1)).chain([10, 100]));
    let totals = totals(policy);
    let mut class: Vec<Student> = Vec::with_capacity(size);
    for _ in 0..size {
        let classmate = (!class.is_empty()).then(|| pick(rng, &class));
        let near = |rng: &mut Rng, total: u32, reach: u32| {
            (total + rng.u32(0..=2 * reach)).saturating_sub(reach)
        };
        let edge = 5 * pick(rng, &edges);
        // A tie, a near tie, the edge of a band, or any total.
        let total = match (rng.u32(1..=10), &classmate) {
            (1, Some(classmate)) => classmate.total().into(),
            (2 | 3, Some(classmate)) => near(rng, classmate.total().into(), 3),
            (..=6, _) => near(rng, edge, 5),
            _ => rng.u32(totals.clone()),
        };
        let scores = scores(rng, policy, total.clamp(*totals.start(), *totals.end()));
        let [first, last] = &[name(rng), name(rng)];
        // A twin, a namesake, one shared name, or a stranger.
        let student = match (rng.u32(1..=30), &classmate) {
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

/// A student for each total, in no order. Their names are ordinary and their own, so that a program
/// which fails on odd names is still judged on every total.
pub(crate) fn every_total(rng: &mut Rng, policy: &Policy) -> Vec<Student> {
    let mut last_names = std::collections::HashSet::new();
    let student = |total| {
        let mut names = std::iter::repeat_with(|| word(rng, 6));
        let last = names.find(|name| last_names.insert(name.clone())).expect("they never run out");
        Student::new(&word(rng, 5), &last, scores(rng, policy, total)).expect("a legal student")
    };
    let mut class: Vec<Student> = totals(policy).map(student).collect();
    rng.shuffle(&mut class);
    class
}

/// The same student, at times under one of the rarer names of plain input.
pub(crate) fn renamed(rng: &mut Rng, student: Student, has_words: bool) -> Student {
    let mut names = [student.first(), student.last()].map(String::from);
    let name = &mut names[rng.usize(..2)];
    let space = if has_words { " " } else { "" };
    *name = match rng.u32(..100) {
        0 => name.to_lowercase(),
        1 => name.to_uppercase(),
        2 => format!("O'{name}"),
        3 => format!("{name}-{}", word(rng, 5)),
        4 => format!("{name}{space}{}", word(rng, 4)),
        5 => format!("Van{space}Der{space}{name}"),
        6 => format!("{name:o<24}"),
        _ => return student,
    };
    Student::new(&names[0], &names[1], student.scores()).expect("a legal student")
}

/// A name that is sometimes a single letter, or about as wide as the classic layout's column.
fn name(rng: &mut Rng) -> SmolStr {
    let letters = if one_in(rng, 6) { pick(rng, &[1, 9, 10, 11, 16]) } else { rng.u32(2..=8) };
    word(rng, letters)
}

/// Scores that add up to one of [`totals`].
fn scores(rng: &mut Rng, policy: &Policy, total: u32) -> [u8; 5] {
    let lowest = lowest_score(policy);
    let even = one_in(rng, 5);
    let mut left = total;
    let mut scores = [4, 3, 2, 1, 0].map(|later| {
        let possible =
            left.saturating_sub(100 * later).max(lowest)..=(left - lowest * later).min(100);
        let score = if even { left / (later + 1) } else { rng.u32(possible) };
        left -= score;
        score as u8
    });
    rng.shuffle(&mut scores);
    scores
}

/// Smaller versions of the student at this index of a class, the boldest first.
pub(crate) fn smaller(student: &Student, index: usize) -> Vec<Student> {
    const NAMES: [(&str, &str); 4] = [("Al", "Ash"), ("Bo", "Bay"), ("Cy", "Cox"), ("Di", "Dee")];
    let [first, last] = [student.first(), student.last()];
    let scores = student.scores();
    let (short_first, short_last) = NAMES[index % NAMES.len()];
    let even = [0, 1, 2, 3, 4].map(|share| ((student.total() + share) / 5) as u8);
    let versions = [
        (short_first, short_last, scores),
        (short_first, last, scores),
        (first, short_last, scores),
        (first, last, even),
        (first, last, sorted(scores)),
        (shortened(first), last, scores),
        (first, shortened(last), scores),
    ];
    let versions = versions.map(|(first, last, scores)| Student::new(first, last, scores));
    // Every step must lower the weight, so that shrinking ends.
    let weight = |student: &Student| {
        let odd = |name: &str, short: &str| if name == short { 0 } else { name.len() };
        let oddness = odd(student.first(), short_first) + odd(student.last(), short_last);
        (oddness, student.scores() != even, !student.scores().is_sorted())
    };
    versions.into_iter().flatten().filter(|version| weight(version) < weight(student)).collect()
}

fn shortened(name: &str) -> &str {
    name.strip_suffix(|_| true).unwrap_or(name)
}

fn smaller_classes(class: &[Student]) -> Vec<Vec<Student>> {
    let replace = |at: usize, with: &[Student]| [&class[..at], with, &class[at + 1..]].concat();
    let halves =
        class.chunks(class.len().div_ceil(2).max(1)).filter(|half| half.len() < class.len());
    let shorter = (0..class.len()).map(|at| replace(at, &[]));
    let changed = class.iter().enumerate().flat_map(|(at, student)| {
        smaller(student, at).into_iter().map(move |student| replace(at, &[student]))
    });
    halves.map(<[_]>::to_vec).chain(shorter).chain(changed).collect()
}
