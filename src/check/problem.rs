//! What the suite needs to know of a problem.

use fastrand::Rng;

use super::terms::Terms;
use crate::base::{Compare, Finding, RuleId};
use crate::grades::Dialect;
use crate::judge::judgement::{Ending, Judgement, Violation};

pub trait Problem: Clone + Send + Sync + 'static {
    /// What an input is a list of: a squad with its formation, or a student.
    type Item: Clone + PartialEq + Send + Sync + 'static;
    /// What the judge reads for one item.
    type Answer: Clone + Default + Send;

    const NAME: &str;
    /// An item, in a word.
    const ITEM: &str;
    /// The most items that the oracle reads in one input.
    const MOST_ITEMS: usize;
    /// Whether an input has a last line of its own. If not, a program may wait for one.
    const HAS_A_CLOSING_LINE: bool;
    /// The comparison that applies unless another is asked for.
    const COMPARE: Compare;
    /// The rule that an answer breaks if it is missing or cannot be read.
    const COMPLETE: RuleId;

    /// What a verdict on this problem depends on.
    fn terms(&self, compare: Compare) -> Terms;

    /// The rules on output that apply under this comparison.
    fn rules(&self, compare: Compare) -> Vec<RuleId>;

    /// The other ways in which its input can be written, if it has any.
    fn other_dialects(&self) -> Vec<Dialect> {
        Vec::new()
    }

    /// The same problem, with its input written in this dialect if one is given.
    fn in_dialect(&self, _dialect: Option<Dialect>) -> Self {
        self.clone()
    }

    /// Where each program has a layout of its own: up to so many items whose output shows that layout.
    fn telling_items(&self, _most: usize) -> Option<Vec<Self::Item>> {
        None
    }

    /// The same problem, with the layout that this output for those items shows, if it shows one.
    fn with_layout_of(&self, _items: &[Self::Item], _output: &str) -> Self {
        self.clone()
    }

    /// The plain vectors, by name.
    fn vectors(&self) -> Vec<(&'static str, Vec<Self::Item>)>;

    /// Items with every formation or every total, and that in words.
    fn exhaustive(&self, rng: &mut Rng) -> (Vec<Self::Item>, String);

    fn generate(&self, rng: &mut Rng, count: usize) -> Vec<Self::Item>;

    /// Smaller versions of the item at this index of an input.
    fn shrink(&self, item: &Self::Item, index: usize) -> Vec<Self::Item>;

    fn input(&self, items: &[Self::Item]) -> String;

    fn expected(&self, items: &[Self::Item]) -> String;

    fn judge(
        &self,
        items: &[Self::Item],
        output: &str,
        compare: Compare,
        ending: Ending,
    ) -> Judgement<Self::Answer>;

    /// One violation of the judgement on these items, as a user is told it.
    fn finding(
        &self,
        items: &[Self::Item],
        judgement: &Judgement<Self::Answer>,
        violation: &Violation,
    ) -> Finding;
}
