//! What a judge has established about one output.

use std::collections::BTreeSet;

use crate::base::finding::Values;
use crate::base::text::{clipped, joined, words};
use crate::base::{Finding, RuleId};

/// The most characters of an output that a violation keeps.
const LONGEST_ACTUAL: usize = 1_000_000;
/// The most characters of a row that is shown as an example.
const LONGEST_EXAMPLE: usize = 200;

/// Whether an output is all there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Whole,
    /// The program crashed. What it printed is judged, and what it did not is held against no rule.
    CutOff,
}

/// All that one output establishes. An `A` is the answer for one squad or student.
#[derive(Clone, Default)]
pub struct Judgement<A> {
    /// At most one for each rule, in the order of the rules.
    pub violations: Vec<Violation>,
    /// The rules that the output put to the test. A class of one says nothing of ranking.
    pub tested: BTreeSet<RuleId>,
    /// Those that could be read, right or wrong.
    pub answers: Vec<A>,
    pub unjudged: Unjudged,
    /// For a grade report in text: how its rows were read.
    pub format: Option<RowFormat>,
}

impl<A> Judgement<A> {
    /// Adds a violation, unless its rule has one already.
    pub fn add(&mut self, violation: Violation) {
        if !self.breaks(violation.rule) {
            self.violations.push(violation);
            self.violations.sort_by_key(|violation| violation.rule);
        }
    }

    pub fn violation(&self, rule: RuleId) -> Option<&Violation> {
        self.violations.iter().find(|violation| violation.rule == rule)
    }

    pub fn breaks(&self, rule: RuleId) -> bool {
        self.violation(rule).is_some()
    }

    /// What a row has besides its fields, and then the lines outside the answers.
    pub fn not_judged(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(format) = &self.format
            && !format.further.is_empty()
        {
            let example = clipped(&format.further, LONGEST_EXAMPLE);
            lines.push(format!("in the rows, for example: {example}"));
        }
        lines.extend_from_slice(self.unjudged.lines());
        lines
    }
}

/// A broken rule as a judge sees it. A judge may not call the oracle, so it cannot say what was expected.
/// With that added, it becomes a [`Finding`].
#[derive(Clone)]
pub struct Violation {
    pub rule: RuleId,
    pub message: String,
    /// The indices of the squads or students concerned, rising.
    pub items: Vec<usize>,
    /// What the program printed for them.
    pub actual: String,
    /// The lines that matter in the whole input, counted from 0.
    pub marked: Vec<usize>,
}

impl Violation {
    pub fn new(
        rule: RuleId,
        message: String,
        items: impl IntoIterator<Item = usize>,
        actual: &str,
    ) -> Violation {
        let items: BTreeSet<usize> = items.into_iter().collect();
        Violation {
            rule,
            message,
            items: items.into_iter().collect(),
            actual: clipped(actual, LONGEST_ACTUAL),
            marked: Vec::new(),
        }
    }

    /// Those of all the squads or students of the input that it concerns.
    pub fn concerned<T: Clone>(&self, all: &[T]) -> Vec<T> {
        self.items.iter().map(|&index| all[index].clone()).collect()
    }

    /// The finding, given the input that shows it and the oracle's output for that.
    pub fn finding(&self, input: String, expected: String, values: Values) -> Finding {
        Finding {
            rule: self.rule,
            summary: self.rule.summary(),
            message: self.message.clone(),
            input,
            expected,
            actual: self.actual.clone(),
            stderr: String::new(),
            replay: None,
            marked: self.marked.clone(),
            values,
        }
    }
}

/// One row of a grade report, as an example of all.
#[derive(Clone)]
pub struct RowFormat {
    /// The row with a word in place of each field, such as `LAST, FIRST (PERCENT%) (LETTER): SCORES`.
    pub line: String,
    /// Its labels and further fields, which are not judged.
    pub further: String,
}

impl RowFormat {
    /// Puts the row on one line, without its padding.
    pub fn new(row: &str, further: String) -> RowFormat {
        let line = row.trim().replace('\n', " / ");
        let line = joined(words(&line), " ").replace(" )", ")");
        RowFormat { line: clipped(&line, LONGEST_EXAMPLE), further }
    }
}

/// The first few different lines of an output that are no part of any answer.
#[derive(Clone, Default)]
pub struct Unjudged {
    lines: Vec<String>,
}

impl Unjudged {
    const MOST_LINES: usize = 20;
    const LONGEST_LINE: usize = 240;

    /// Adds the lines of this text that say something. A ruler such as `-----` does not.
    pub fn add(&mut self, text: &str) {
        for line in text.lines() {
            if self.lines.len() > Self::MOST_LINES {
                return;
            }
            let line = line.trim();
            if !line.contains(char::is_alphanumeric) {
                continue;
            }
            let line = clipped(line, Self::LONGEST_LINE);
            if self.lines.contains(&line) {
                continue;
            }
            if self.lines.len() < Self::MOST_LINES {
                self.lines.push(line);
            } else {
                self.lines.push("(and other lines)".to_owned());
            }
        }
    }

    pub fn lines(&self) -> &[String] {
        &self.lines
    }
}
