//! Makes a proptest strategy out of a generator and a shrinker.
//!
//! The generators and shrinkers of both problems are ordinary functions, not proptest combinators.
//! `check` needs them without a proptest runner, at tens of thousands of squads a second. And a
//! squad must stay legal while it shrinks, which shrinking its parts one by one does not ensure.
//!
//! Say that a property fails on a class of four. The shrinker lists its smaller versions, the two halves
//! first. If the first half passes, proptest calls `complicate`, which offers the second. If that one
//! fails, proptest calls `simplify`, which goes on with the smaller versions of that half.

use std::fmt::Debug;
use std::vec;

use fastrand::Rng;
use proptest::prelude::Rng as _;
use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

#[derive(Clone, Debug)]
pub struct Generated<T, Aim> {
    /// What the generator aims at, such as a policy.
    pub aim: Aim,
    pub generate: fn(&mut Rng, &Aim) -> T,
    /// Lists the smaller versions of a value, the boldest first.
    pub shrink: fn(&T) -> Vec<T>,
}

impl<T: Clone + Debug, Aim: Debug> Strategy for Generated<T, Aim> {
    type Tree = Shrinking<T>;
    type Value = T;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let mut rng = Rng::with_seed(runner.rng().next_u64());
        let value = (self.generate)(&mut rng, &self.aim);
        Ok(Shrinking { failing: value, untried: None, trying: None, shrink: self.shrink })
    }
}

pub struct Shrinking<T> {
    /// The simplest value that is known to fail. Before any shrinking, it is the generated value.
    failing: T,
    /// Its smaller versions that are left. They are not listed until one is needed.
    untried: Option<vec::IntoIter<T>>,
    /// The smaller version that proptest is testing now.
    trying: Option<T>,
    shrink: fn(&T) -> Vec<T>,
}

impl<T> Shrinking<T> {
    fn try_next(&mut self) {
        let untried = self.untried.get_or_insert_with(|| (self.shrink)(&self.failing).into_iter());
        self.trying = untried.next();
    }
}

impl<T: Clone + Debug> ValueTree for Shrinking<T> {
    type Value = T;

    fn current(&self) -> T {
        self.trying.as_ref().unwrap_or(&self.failing).clone()
    }

    /// The current value failed. Gives whether there is a smaller one to try.
    fn simplify(&mut self) -> bool {
        if let Some(failed) = self.trying.take() {
            self.failing = failed;
            self.untried = None;
        }
        self.try_next();
        self.trying.is_some()
    }

    /// The current value passed. Gives whether that changes it, to the next version or back to `failing`.
    fn complicate(&mut self) -> bool {
        if self.trying.is_none() {
            return false;
        }
        self.try_next();
        true
    }
}
