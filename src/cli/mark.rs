//! How one program fared.

use std::time::Duration;

use serde::Serialize;

use super::error::NotRun;
use crate::check::Report;
use crate::check::terms::Verdict;

#[derive(Serialize)]
pub struct Mark {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<NotRun>,
    #[serde(flatten)]
    pub report: Report,
    #[serde(skip)]
    pub time: Duration,
}

/// A list passes if all of its programs do.
pub fn verdict_on_all(marks: &[Mark]) -> Verdict {
    if marks.iter().all(|mark| mark.report.passed()) { Verdict::Pass } else { Verdict::Fail }
}
