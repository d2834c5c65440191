//! Claims about the rules, each named as a sentence and citing its rule.
//!
//! The seed is fixed. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make a run longer, or another one.

mod grades_judge;
mod grades_rules;
mod lineup_judge;
mod lineup_rules;
mod parsers;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use roster_spec::grades::{self, Policy, Profile, Rounding, Student};

fn config() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn policies() -> impl Strategy<Value = Policy> {
    let scales = select(&[None, None, Some("Pass=50,Fail=0"), Some("A*=100,A=99,E=1,U=0")]);
    (select(Profile::ALL), select(Rounding::ALL), scales).prop_map(|(profile, rounding, scale)| {
        let mut policy = Policy::new(profile);
        policy.rounding = rounding;
        policy.scale = scale.map_or(policy.scale, |scale| scale.parse().unwrap());
        policy
    })
}

/// A policy, and a class of at least two that is aimed at its edges.
fn graded_classes() -> impl Strategy<Value = (Policy, Vec<Student>)> {
    policies().prop_flat_map(|policy| {
        let class = (
            grades::strategy::classes(&policy),
            [(); 2].map(|()| grades::strategy::students(&policy)),
        );
        (Just(policy), class.prop_map(|(class, two)| [class, two.to_vec()].concat()))
    })
}
