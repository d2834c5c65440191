//! Seeded random choices, and proptest strategies that are made from them.
//!
//! The generators and shrinkers of both problems are ordinary functions, not proptest combinators.
//! `check` needs them without a proptest runner, at tens of thousands of squads a second. And a
//! squad must stay legal while it shrinks, which shrinking its parts one by one does not ensure.

use std::fmt::Debug;

use fastrand::Rng;
use proptest::prelude::Rng as _;
use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use smol_str::SmolStr;

pub fn one_in(rng: &mut Rng, chances: u32) -> bool {
    rng.u32(..chances) == 0
}

pub fn pick<T: Clone>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())].clone()
}

/// A capitalised ASCII word of up to 20 letters.
pub fn word(rng: &mut Rng, letters: u32) -> SmolStr {
    let mut word = [0; 20];
    for (at, letter) in word[..letters as usize].iter_mut().enumerate() {
        *letter = pick(rng, if at % 2 == 0 { b"bcdfghjklmnprstvwz" } else { b"aeiouy" });
    }
    word[0].make_ascii_uppercase();
    SmolStr::new_inline(str::from_utf8(&word[..letters as usize]).expect("ASCII"))
}

/// A strategy made of a generator, and a function that lists the smaller versions of a value.
#[derive(Clone, Debug)]
pub struct Generated<T, P> {
    /// What the generator aims at, such as a policy.
    pub aim: P,
    pub generate: fn(&mut Rng, &P) -> T,
    pub shrink: fn(&T) -> Vec<T>,
}

impl<T: Clone + Debug, P: Debug> Strategy for Generated<T, P> {
    type Tree = Tree<T>;
    type Value = T;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let failing = (self.generate)(&mut Rng::with_seed(runner.rng().next_u64()), &self.aim);
        Ok(Tree { failing, untried: None, trying: None, shrink: self.shrink })
    }
}

pub struct Tree<T> {
    /// The simplest value known to fail.
    failing: T,
    untried: Option<std::vec::IntoIter<T>>,
    trying: Option<T>,
    shrink: fn(&T) -> Vec<T>,
}

impl<T: Clone + Debug> ValueTree for Tree<T> {
    type Value = T;

    fn current(&self) -> T {
        self.trying.as_ref().unwrap_or(&self.failing).clone()
    }

    fn simplify(&mut self) -> bool {
        if let Some(failed) = self.trying.take() {
            self.failing = failed;
            self.untried = None;
        }
        let untried = self.untried.get_or_insert_with(|| (self.shrink)(&self.failing).into_iter());
        self.trying = untried.next();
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
