//! What a judge says about an output, and how much of the layout it counts.

use std::collections::BTreeSet;
use std::fmt;

use super::rule_id::RuleId;
use super::setting::named;
use super::text::{clipped, joined, quoted, visible, words};

/// One broken rule, with an input that shows it. It displays as `rule: message`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Finding {
    /// The rule.
    pub rule: RuleId,
    pub(crate) summary: &'static str,
    /// What happened, in words.
    pub message: String,
    /// A complete, valid input: the squads or students concerned.
    ///
    /// A check has seen the finding on just this input. A judge runs nothing, so a mistake that the others
    /// in the input caused, such as an unstable sort, may show again only on the whole input.
    pub input: String,
    /// The oracle's output for that input.
    pub expected: String,
    /// What the program printed for it, cut after a million characters.
    pub actual: String,
    /// The end of what a checked program wrote to standard error, or a panic's backtrace. It is never judged.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "String::is_empty"))]
    pub stderr: String,
    /// The command that repeats the check.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub(crate) replay: Option<String>,
    /// The lines of the input that matter, counted from 0.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) marked: Vec<usize>,
    /// `expected` and `actual` written alike, for a diff in which layout does not count.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) values: [String; 2],
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.rule, visible(&self.message))
    }
}

/// A broken rule as a judge sees it. A judge may not call the oracle, so it cannot say what was expected.
#[derive(Clone)]
pub struct Violation {
    pub rule: RuleId,
    pub message: String,
    /// The indices of the squads or students concerned, rising.
    pub items: Vec<usize>,
    pub actual: String,
    /// The lines that matter in the whole input.
    pub marked: Vec<usize>,
}

impl Violation {
    pub fn new(
        rule: RuleId,
        message: String,
        of: impl IntoIterator<Item = usize>,
        actual: &str,
    ) -> Self {
        let items = Vec::from_iter(BTreeSet::from_iter(of));
        Violation { rule, message, items, actual: clipped(actual, 1_000_000), marked: Vec::new() }
    }

    pub fn concerned<T: Clone>(&self, all: &[T]) -> Vec<T> {
        self.items.iter().map(|&index| all[index].clone()).collect()
    }

    pub fn finding(&self, input: String, expected: String, values: [String; 2]) -> Finding {
        let Violation { rule, message, actual, marked, .. } = self.clone();
        let (summary, stderr, replay) = (rule.summary(), String::new(), None);
        Finding { rule, summary, message, input, expected, actual, stderr, replay, marked, values }
    }
}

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

/// One row of a grade report, as an example of all.
#[derive(Clone)]
pub struct RowFormat {
    /// The row with a word in place of each field, such as `LAST, FIRST (PERCENT%) (LETTER): SCORES`.
    pub line: String,
    /// Its labels and further fields, which are not judged.
    pub further: String,
}

impl RowFormat {
    pub fn new(row: &str, further: String) -> RowFormat {
        let line = joined(words(&row.trim().replace('\n', " / ")), " ").replace(" )", ")");
        RowFormat { line: clipped(&line, 200), further }
    }
}

impl<A> Judgement<A> {
    pub fn violation(&self, rule: RuleId) -> Option<&Violation> {
        self.violations.iter().find(|violation| violation.rule == rule)
    }

    /// What a row has besides its fields, and then the lines outside the answers.
    pub fn not_judged(&self) -> Vec<String> {
        let further = self.format.iter().map(|it| &it.further).filter(|it| !it.is_empty());
        let further = further.map(|it| format!("in the rows, for example: {}", clipped(it, 200)));
        further.chain(self.unjudged.0.clone()).collect()
    }
}

/// The different lines of an output that are no part of any answer, in bounded memory.
#[derive(Clone, Default)]
pub struct Unjudged(pub Vec<String>);

impl Unjudged {
    pub fn add(&mut self, text: &str) {
        const MOST_LINES: usize = 20;
        for line in text.lines().filter(|line| line.contains(char::is_alphanumeric)) {
            let line = clipped(line.trim(), 240);
            match self.0.len() {
                _ if self.0.contains(&line) => {}
                ..MOST_LINES => self.0.push(line),
                MOST_LINES => self.0.push("(and other lines)".to_owned()),
                _ => return,
            }
        }
    }
}

named! {
    /// How much of an output's layout counts.
    Compare {
        /// None of it.
        Values "values",
        /// All but a byte-order mark, CRs and spaces at line ends, and empty lines at the very end.
        Lines "lines",
        /// Every byte.
        Exact "exact",
    }
}

impl Compare {
    /// The output without a byte-order mark, unless that counts.
    pub(crate) fn start(self, output: &str) -> &str {
        match self {
            Compare::Exact => output,
            _ => output.strip_prefix('\u{feff}').unwrap_or(output),
        }
    }

    /// The part of a line that counts.
    pub(crate) fn line(self, line: &str) -> &str {
        match self {
            Compare::Exact => line,
            _ => line.trim_end_matches([' ', '\r', '\n']),
        }
    }

    /// The first difference that counts, in words. `is_last` says that the output ends here.
    pub(crate) fn difference(self, printed: &str, laid_out: &str, is_last: bool) -> Option<String> {
        if self == Compare::Values || printed == laid_out {
            return None;
        }
        let [mut printed, mut laid_out] = [printed, laid_out].map(|text| {
            let text = if is_last { self.line(text) } else { text };
            text.split_inclusive('\n').map(move |line| self.line(line))
        });
        loop {
            return Some(match (printed.next(), laid_out.next()) {
                (None, None) => return None,
                (found, wanted) if found == wanted => continue,
                (Some(found), None) => format!("the output has {} to spare", describe(found)),
                (None, Some(wanted)) => format!("the output lacks {}", describe(wanted)),
                (Some(found), Some(wanted)) => {
                    let [found, wanted] = [found, wanted].map(describe);
                    format!("the output has {found} where the layout has {wanted}")
                }
            });
        }
    }
}

fn describe(line: &str) -> String {
    if matches!(line, "" | "\n") { "an empty line".to_owned() } else { quoted(line) }
}
