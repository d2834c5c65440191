//! Proptest strategies for classes, aimed at the edges of a policy.
//!
//! Names are single ASCII words. Scores start at 0, or at 1 in the challenge profile.
//! The crate's front page has a property that uses them.

mod generate;
mod names;
mod shrink;
mod telling;

use std::collections::BTreeSet;

use fastrand::Rng;
use proptest::arbitrary::Arbitrary;
use proptest::collection::btree_set;
use proptest::option;
use proptest::sample::select;
use proptest::strategy::{BoxedStrategy, Strategy};

pub(crate) use self::generate::{every_total, generate, totals};
pub(crate) use self::names::{NameWords, renamed};
pub(crate) use self::shrink::smaller;
pub(crate) use self::telling::telling_class;
use super::generated::Generated;
use super::random::pick;
use crate::spec::grades::model::Student;
use crate::spec::grades::policy::{Policy, Profile, Rounding, Scale, Ties};

/// Students, rich in totals at a band's edge, equal scores and names of about ten letters.
pub fn students(policy: &Policy) -> impl Strategy<Value = Student> + Clone + Send + Sync + use<> {
    Generated {
        aim: policy.clone(),
        generate: |rng, policy| generate(rng, policy, 1).remove(0),
        shrink: |student| smaller(student, 0),
    }
}

/// Classes of up to 40 such students, rich also in namesakes and in ties, with equal totals and
/// with different ones.
pub fn classes(
    policy: &Policy,
) -> impl Strategy<Value = Vec<Student>> + Clone + Send + Sync + use<> {
    Generated {
        aim: policy.clone(),
        generate: class_of_any_size,
        shrink: |class| shrink::smaller_classes(class),
    }
}

/// The greatest size is chosen first, so that small classes are common.
fn class_of_any_size(rng: &mut Rng, policy: &Policy) -> Vec<Student> {
    let greatest = pick(rng, &[3, 12, 40]);
    let size = rng.u32(0..=greatest);
    generate(rng, policy, size as usize)
}

impl Arbitrary for Student {
    type Parameters = ();
    type Strategy = BoxedStrategy<Student>;

    /// The same as [`students`] under the default policy.
    fn arbitrary_with((): ()) -> Self::Strategy {
        students(&Policy::default()).boxed()
    }
}

/// The letters of a generated scale, above its lowest band `U`.
const LETTERS: [&str; 7] = ["A*", "A", "Merit", "B+", "B-", "Pass", "E"];

impl Arbitrary for Policy {
    type Parameters = ();
    type Strategy = BoxedStrategy<Policy>;

    /// Any profile, rounding and ties, with the profile's scale or with one of up to eight bands.
    fn arbitrary_with((): ()) -> Self::Strategy {
        let minimums = btree_set(1..=100_u8, 0..=LETTERS.len());
        let scales = option::of(minimums.prop_map(|minimums| scale(&minimums)));
        let parts = (select(Profile::ALL), select(Rounding::ALL), select(Ties::ALL), scales);
        let policies = parts.prop_map(|(profile, rounding, ties, scale)| {
            let scale = scale.unwrap_or_else(|| Policy::new(profile).scale);
            Policy { profile, rounding, scale, ties }
        });
        policies.boxed()
    }
}

/// The minimums 40 and 70 give `A*=70,A=40,U=0`.
fn scale(minimums: &BTreeSet<u8>) -> Scale {
    let mut bands = Vec::new();
    for (letter, minimum) in LETTERS.iter().zip(minimums.iter().rev()) {
        bands.push(format!("{letter}={minimum}"));
    }
    bands.push("U=0".to_owned());
    bands.join(",").parse().expect("the minimums fall to 0")
}
