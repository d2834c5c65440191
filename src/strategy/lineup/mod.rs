//! Proptest strategies for input that keeps `lineup.limits`, aimed at the edges of the rules.

mod careers;
mod generate;
mod rewrite;
mod shrink;

use proptest::arbitrary::Arbitrary;
use proptest::sample::{Select, select};
use proptest::strategy::{BoxedStrategy, Strategy};

use self::careers::Careers;
pub(crate) use self::generate::{formations, generate, generate_for};
pub(crate) use self::rewrite::rewritings;
pub(crate) use self::shrink::smaller;
use super::generated::Generated;
use crate::spec::lineup::model::{Case, Formation, Span};

/// Cases, rich in captain ties, roles that are just full or one short, namesakes, the extreme
/// shirts and names, many spans and long records.
pub fn cases() -> impl Strategy<Value = Case> + Clone + Send + Sync {
    Generated { aim: (), generate: |rng, ()| generate(rng), shrink: smaller }
}

/// One player's spans: up to 20, in any order, with no year in two of them.
pub fn spans() -> impl Strategy<Value = Vec<Span>> + Clone + Send + Sync {
    Generated {
        aim: (),
        generate: |rng, ()| Careers::generate(rng).spans(rng).into_vec(),
        shrink: |spans| shrink::smaller_careers(spans),
    }
}

impl Arbitrary for Case {
    type Parameters = ();
    type Strategy = BoxedStrategy<Case>;

    /// The same as [`cases`].
    fn arbitrary_with((): ()) -> Self::Strategy {
        cases().boxed()
    }
}

impl Arbitrary for Formation {
    type Parameters = ();
    type Strategy = Select<Formation>;

    /// Any of the 36 with at least one of each role.
    fn arbitrary_with((): ()) -> Self::Strategy {
        select(formations().collect::<Vec<_>>())
    }
}
