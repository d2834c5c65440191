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
    /// What would be right, such as "22 players". A note has none, since nothing is wrong.
    pub(crate) expected: Option<&'static str>,
    pub(crate) remedy: Option<Remedy>,
}

/// What a user could do other than edit the input. The library has no flags, so the command words it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Remedy {
    /// Say which encoding the file has.
    NameEncoding,
    /// Say which columns of a table to read.
    ChooseColumns,
    /// Name the columns that were read anyway, which shows that their numbers are meant.
    ConfirmColumns,
}

impl Invalid {
    pub(crate) fn new(rule: RuleId, found: impl Into<String>, expected: &'static str) -> Self {
        Invalid { rule, found: found.into(), expected: Some(expected), remedy: None }
    }

    /// Says how an input was read under this rule, where it might have been meant otherwise.
    pub(crate) fn note(rule: RuleId, text: String) -> Self {
        Invalid { rule, found: text, expected: None, remedy: None }
    }

    pub(crate) fn with(self, remedy: Remedy) -> Self {
        Invalid { remedy: Some(remedy), ..self }
    }

    /// The rule that the value breaks.
    pub fn rule(&self) -> RuleId {
        self.rule
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.rule, self.found)?;
        if let Some(expected) = self.expected {
            write!(f, "; expected {expected}")?;
        }
        Ok(())
    }
}

impl Error for Invalid {}

/// Refuses, under this rule, a name that could not be printed as it was meant.
pub fn require_printable(name: &str, rule: RuleId) -> Result<(), Invalid> {
    if name.contains(char::REPLACEMENT_CHARACTER) {
        let found = format!("the name {} was not decoded properly", quoted(name));
        let cause = Invalid::new(rule, found, "a name that was read in its file's own encoding");
        return Err(cause.with(Remedy::NameEncoding));
    }
    if name.contains(is_unprintable) {
        let found = format!("the name {} holds a control character", quoted(name));
        return Err(Invalid::new(rule, found, "printable characters"));
    }
    Ok(())
}
