//! Claims about the rules, each named as a sentence and citing its rule.
//!
//! The seed is fixed. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make a run longer, or another one.

mod grades_judge;
mod grades_rules;
mod layouts;
mod lineup_judge;
mod lineup_rules;
mod parsers;
mod tables;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use roster_spec::grades::{self, Policy, Student};

fn config() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// A policy, and a class of at least two that is aimed at its edges.
fn graded_classes() -> impl Strategy<Value = (Policy, Vec<Student>)> {
    any::<Policy>().prop_flat_map(|policy| {
        let class = (
            grades::strategy::classes(&policy),
            [(); 2].map(|()| grades::strategy::students(&policy)),
        );
        (Just(policy), class.prop_map(|(class, two)| [class, two.to_vec()].concat()))
    })
}
