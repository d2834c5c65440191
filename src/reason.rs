//! One step of an explanation.

use std::fmt;

use serde::Serialize;

use crate::RuleId;

#[derive(Serialize)]
pub(crate) struct Reason {
    rule: &'static str,
    message: String,
}

impl Reason {
    pub fn new(rule: RuleId, message: String) -> Reason {
        Reason { rule: rule.as_str(), message }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.rule, self.message)
    }
}
