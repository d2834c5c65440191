//! All that the suite and the shrinker know about a problem.

use super::observe::Observed;
use super::trial::Trial;
use crate::dice::Dice;
use crate::finding::Breach;
use crate::grades::Policy;
use crate::{Compare, RuleId};

/// Launches the implementation once more. `None` if it could not be started.
pub(super) type Retry<'a, T> = &'a dyn Fn(Vec<T>) -> Option<Trial<T>>;

pub(super) trait Problem: Sync {
    /// What an input is a list of: a case, or a student.
    type Item: Clone + PartialEq + Send + Sync;

    const NAME: &'static str;
    const ITEM: &'static str;
    const COMPARE: Compare;
    /// The rules on output.
    const RULES: &'static [RuleId];

    fn policy(&self) -> Option<&Policy> {
        None
    }

    /// The plain vectors, by name.
    fn vectors(&self) -> Vec<(String, Vec<Self::Item>)>;

    /// An input that goes through every value of the problem's small domain, and those in words.
    fn sweep(&self, dice: &mut Dice) -> (Vec<Self::Item>, String);

    fn draw(&self, dice: &mut Dice, count: usize) -> Vec<Self::Item>;

    /// Simpler versions of the item at this index of an input.
    fn simpler(&self, item: &Self::Item, index: usize) -> Vec<Self::Item>;

    fn input(&self, items: &[Self::Item]) -> String;

    fn expected(&self, items: &[Self::Item]) -> String;

    fn breaches(&self, items: &[Self::Item], output: &str, compare: Compare) -> Vec<Breach>;

    /// Moves the blame from consequences to causes, where that takes more than one output to see.
    fn find_causes(
        &self,
        _failures: &mut Vec<(Breach, Trial<Self::Item>)>,
        _retry: Retry<Self::Item>,
    ) {
    }

    /// What the implementation does instead of the rules that it breaks, where that can be read off.
    fn observe(&self, _broken: &[RuleId], _retry: Retry<Self::Item>) -> Option<Observed> {
        None
    }

    /// Advice for an implementation that answered nothing at all.
    fn hint(&self) -> Option<String> {
        None
    }
}
