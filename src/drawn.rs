//! Makes a proptest strategy of a generator and a list of simpler values.
//!
//! The strategies and `check` so draw the same inputs, and shrink them the same way.

use std::fmt;
use std::sync::Arc;

use proptest::prelude::Rng;
use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::dice::Dice;

type Simpler<T> = Arc<dyn Fn(&T) -> Vec<T> + Send + Sync>;

#[derive(Clone)]
pub(crate) struct Drawn<T> {
    pub draw: Arc<dyn Fn(&mut Dice) -> T + Send + Sync>,
    pub simpler: Simpler<T>,
}

impl<T> fmt::Debug for Drawn<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(std::any::type_name::<Self>())
    }
}

impl<T: Clone + fmt::Debug> Strategy for Drawn<T> {
    type Tree = Tree<T>;
    type Value = T;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let failing = (self.draw)(&mut Dice::new(runner.rng().next_u64()));
        Ok(Tree { failing, untried: None, trying: None, simpler: Arc::clone(&self.simpler) })
    }
}

pub(crate) struct Tree<T> {
    /// The simplest value known to fail.
    failing: T,
    untried: Option<std::vec::IntoIter<T>>,
    trying: Option<T>,
    simpler: Simpler<T>,
}

impl<T: Clone + fmt::Debug> ValueTree for Tree<T> {
    type Value = T;

    fn current(&self) -> T {
        self.trying.as_ref().unwrap_or(&self.failing).clone()
    }

    fn simplify(&mut self) -> bool {
        if let Some(failed) = self.trying.take() {
            (self.failing, self.untried) = (failed, None);
        }
        self.trying =
            self.untried.get_or_insert_with(|| (self.simpler)(&self.failing).into_iter()).next();
        self.trying.is_some()
    }

    fn complicate(&mut self) -> bool {
        let was_trying = self.trying.take().is_some();
        if was_trying {
            self.trying = self.untried.as_mut().and_then(Iterator::next);
        }
        was_trying
    }
}
