//! What a judge says about an output.

use std::collections::BTreeSet;
use std::fmt;

use super::text::{clipped, visible};
use crate::RuleId;

/// One broken rule, with an input that shows it. It displays as `rule: message`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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
    /// The end of what a checked program wrote to standard error. It is never judged.
    pub stderr: String,
    /// The indices of the squads or students concerned, among all that were judged, rising.
    pub(crate) items: Vec<usize>,
    /// The lines of the input that matter, counted from 0.
    pub(crate) marked: Vec<usize>,
    /// The command that repeats the check.
    pub(crate) replay: Option<String>,
}

impl Finding {
    /// A finding as a judge makes it. The judge may not call the oracle, so its caller fills in
    /// `input` and `expected`.
    pub(crate) fn new(
        rule: RuleId,
        message: String,
        items: impl IntoIterator<Item = usize>,
        actual: &str,
    ) -> Finding {
        let mut items = Vec::from_iter(items);
        items.sort_unstable();
        let (input, expected, stderr, marked, replay) = Default::default();
        let actual = Finding::bounded(actual);
        Finding { rule, message, input, expected, actual, stderr, items, marked, replay }
    }

    /// As much of an output as a finding keeps.
    pub(crate) fn bounded(output: &str) -> String {
        clipped(output, 1_000_000)
    }

    /// The squads or students that the finding is about.
    pub(crate) fn concerned<T: Clone>(&self, all: &[T]) -> Vec<T> {
        self.items.iter().map(|&index| all[index].clone()).collect()
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.rule, visible(&self.message))
    }
}

/// Whether an output is all there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Whole,
    /// The program crashed. What it printed is judged, and what it did not is held against no rule.
    CutOff,
}

/// All that one output establishes.
#[derive(Clone, Debug, Default)]
pub struct Judgement {
    /// At most one for each rule, in the order of the rules.
    pub findings: Vec<Finding>,
    /// The rules that the output put to the test. A class of one says nothing of ranking.
    pub tested: BTreeSet<RuleId>,
    /// How many squads or students have an answer that could be read.
    pub answered: usize,
    pub passed_over: PassedOver,
}

impl Judgement {
    pub fn finding(&self, rule: RuleId) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.rule == rule)
    }
}

/// The different lines of an output that are no part of any answer, in bounded memory.
#[derive(Clone, Debug, Default)]
pub struct PassedOver(pub Vec<String>);

impl PassedOver {
    const MOST_LINES: usize = 20;
    const MORE: &str = "(and other lines)";

    pub fn add(&mut self, text: &str) {
        for line in text.lines().map(str::trim).filter(|line| line.contains(char::is_alphanumeric))
        {
            if self.0.len() > Self::MOST_LINES {
                return;
            }
            let line = clipped(line, 240);
            if !self.0.contains(&line) {
                self.0.push(if self.0.len() < Self::MOST_LINES { line } else { Self::MORE.into() });
            }
        }
    }
}
