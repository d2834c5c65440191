//! What a judge says about an output.

use crate::RuleId;
use crate::base::text::clipped;

/// One broken rule, with an input that shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The rule.
    pub rule: RuleId,
    /// What happened, in words.
    pub message: String,
    /// A complete, valid input: the squads or students concerned.
    pub input: String,
    /// The oracle's output for that input.
    pub expected: String,
    /// What the program printed for them, cut after a million characters.
    pub actual: String,
    /// The start of what a checked program wrote to standard error. It is never judged.
    pub stderr: String,
}

impl Finding {
    pub(crate) fn new(breach: &Breach, input: String, expected: String) -> Finding {
        let (rule, message, actual) = (breach.rule, breach.message.clone(), breach.printed.clone());
        Finding { rule, message, input, expected, actual, stderr: String::new() }
    }
}

/// A broken rule as a judge sees it, with no help from the oracle.
#[derive(Clone, Debug)]
pub(crate) struct Breach {
    pub rule: RuleId,
    pub message: String,
    /// The indices of the cases or students concerned, in input order.
    pub items: Vec<usize>,
    pub printed: String,
}

impl Breach {
    pub fn new(
        rule: RuleId,
        message: String,
        items: impl IntoIterator<Item = usize>,
        printed: &str,
    ) -> Breach {
        let mut items: Vec<usize> = items.into_iter().collect();
        items.sort_unstable();
        Breach { rule, message, items, printed: clipped(printed, 1_000_000) }
    }

    pub fn concerned<T: Clone>(&self, all: &[T]) -> Vec<T> {
        self.items.iter().map(|&index| all[index].clone()).collect()
    }
}
