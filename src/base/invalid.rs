//! The error of a constructor that is given an illegal value.

use std::error::Error;
use std::fmt;

use super::rule_id::RuleId;
use super::text::{is_unprintable, quoted};

/// A value that breaks a rule, such as a score of 101.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Invalid {
    pub(crate) rule: RuleId,
    /// What is wrong, such as "the squad has 21 players".
    pub(crate) found: String,
    /// What would be right, such as "22 players".
    pub(crate) expected: &'static str,
}

impl Invalid {
    pub(crate) fn new(rule: RuleId, found: impl Into<String>, expected: &'static str) -> Self {
        Invalid { rule, found: found.into(), expected }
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

/// Refuses, under this rule, a name that could not be printed as it was meant.
pub fn require_printable(name: &str, rule: RuleId) -> Result<(), Invalid> {
    if name.contains(char::REPLACEMENT_CHARACTER) {
        let found = format!("the name {} was not decoded properly", quoted(name));
        return Err(Invalid::new(rule, found, "the file's own encoding, named with --encoding"));
    }
    if name.contains(is_unprintable) {
        let found = format!("the name {} holds a control character", quoted(name));
        return Err(Invalid::new(rule, found, "printable characters"));
    }
    Ok(())
}
