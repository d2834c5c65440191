//! Why a constructor refused a value.

use std::error::Error;
use std::fmt;

use super::rule_id::RuleId;
use super::text::{is_unprintable, quoted};

/// A value that breaks a rule, such as a score of 101.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Invalid {
    pub(crate) rule: RuleId,
    pub(crate) found: String,
    pub(crate) expected: &'static str,
}

impl Invalid {
    pub(crate) fn new(rule: RuleId, found: impl Into<String>, expected: &'static str) -> Self {
        Invalid { rule, found: found.into(), expected }
    }

    /// Refuses a name that could not be printed as it was meant.
    pub(crate) fn unless_printable(name: &str, rule: RuleId) -> Result<(), Invalid> {
        let (fault, expected) = if name.contains(char::REPLACEMENT_CHARACTER) {
            ("was not decoded properly", "the file's own encoding, named with --encoding")
        } else if name.contains(is_unprintable) {
            ("holds a control character", "printable characters")
        } else {
            return Ok(());
        };
        Err(Invalid::new(rule, format!("the name {} {fault}", quoted(name)), expected))
    }

    /// The rule that the value breaks.
    pub fn rule(&self) -> RuleId {
        self.rule
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}; expected {}", self.rule, self.found, self.expected)
    }
}

impl Error for Invalid {}
