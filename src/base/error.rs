//! Why a constructor refused a value.

use std::error::Error;
use std::fmt;

use super::text::{joined, quoted};
use crate::RuleId;

/// A value that breaks a rule, such as a score of 101.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Invalid {
    pub(crate) rule: RuleId,
    pub(crate) found: String,
    pub(crate) expected: &'static str,
}

impl Invalid {
    #[cold]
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

/// Text that is not a usable setting, such as a scale, a rounding or a rule id.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BadSetting(pub(crate) String);

impl BadSetting {
    pub(crate) fn none_of(text: &str, names: &[&str]) -> BadSetting {
        BadSetting(format!("{} is not one of {}", quoted(text), joined(names, ", ")))
    }
}

impl fmt::Display for BadSetting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for BadSetting {}
