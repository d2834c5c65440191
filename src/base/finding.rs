//! What a user is told about a broken rule.

use std::fmt;

use super::rule_id::RuleId;
use super::text::visible;

/// One broken rule, with an input that shows it. It displays as `rule: message`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Finding {
    /// The rule.
    pub rule: RuleId,
    /// The rule's summary, for the readers of JSON.
    pub(crate) summary: &'static str,
    /// What happened, in words.
    pub message: String,
    /// A complete, valid input: the squads or students concerned.
    ///
    /// A check has run the implementation on just this input. A judge has only cut it out of the whole
    /// input, so a mistake that needs the rest, such as an unstable sort, may not show on it again.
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
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) values: Values,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.rule, visible(&self.message))
    }
}

/// What was expected and what was printed, both written in one way. A diff of the two shows the values that
/// differ, whatever the program's layout.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Values {
    pub expected: String,
    pub actual: String,
}
