//! What a judge says about an output, and how much of the layout it counts.

use std::collections::BTreeSet;
use std::fmt;

use super::rule_id::RuleId;
use super::setting::named;
use super::text::{clipped, joined, quoted, visible, words};

/// One broken rule, with an input that shows it. It displays as `rule: message`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Finding {
    /// The rule.
    pub rule: RuleId,
    /// What happened, in words.
    pub message: String,
    /// A complete, valid input: the squads or students concerned.
    ///
    /// From a check, a launch on just this input showed the finding. Unless that launch had to be stopped,
    /// it was repeated, and the message says if the answer differed.
    /// A judge runs nothing, and so cannot know that: a mistake that the others in the input caused, such
    /// as state left by an earlier case or an unstable sort, shows again only on the whole input.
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
        Finding {
            rule,
            message,
            input: String::new(),
            expected: String::new(),
            actual: Finding::bounded(actual),
            stderr: String::new(),
            items,
            marked: Vec::new(),
            replay: None,
        }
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

#[cfg(feature = "serde")]
impl serde::Serialize for Finding {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;
        let mut fields = vec![
            ("rule", self.rule.as_str()),
            ("summary", self.rule.summary()),
            ("message", &self.message),
            ("input", &self.input),
            ("expected", &self.expected),
            ("actual", &self.actual),
        ];
        fields.extend((!self.stderr.is_empty()).then_some(("stderr", &*self.stderr)));
        fields.extend(self.replay.as_deref().map(|replay| ("replay", replay)));
        let mut object = serializer.serialize_struct("Finding", fields.len())?;
        fields.into_iter().try_for_each(|(name, text)| object.serialize_field(name, text))?;
        object.end()
    }
}

/// Whether an output is all there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Whole,
    /// The program crashed. What it printed is judged, and what it did not is held against no rule.
    CutOff,
}

pub type Rules = BTreeSet<RuleId>;

/// All that one output establishes. An `A` is the answer for one squad or student.
#[derive(Clone, Default)]
pub struct Judgement<A> {
    /// At most one for each rule, in the order of the rules.
    pub findings: Vec<Finding>,
    /// The rules that the output put to the test. A class of one says nothing of ranking.
    pub tested: Rules,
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
    pub fn finding(&self, rule: RuleId) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.rule == rule)
    }
}

/// The different lines of an output that are no part of any answer, in bounded memory.
#[derive(Clone, Default)]
pub struct Unjudged(pub Vec<String>);

impl Unjudged {
    /// The lines, after what a row has besides its fields.
    pub fn with_further_fields(&self, format: Option<&RowFormat>) -> Vec<String> {
        let further = format.map(|it| &it.further).filter(|further| !further.is_empty());
        let further =
            further.map(|text| format!("in the rows, for example: {}", clipped(text, 200)));
        further.into_iter().chain(self.0.clone()).collect()
    }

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
