//! A report as JSON.

use serde::{Serialize, Serializer};

use super::{Observed, Report, Status};
use crate::grades::Policy;
use crate::{Compare, Finding, RuleId, SPEC_VERSION};

/// What one report and a list of them both start with.
#[derive(Serialize)]
pub struct Terms<'a> {
    spec: &'static str,
    problem: &'static str,
    compare: Compare,
    #[serde(skip_serializing_if = "Option::is_none")]
    policy: Option<&'a Policy>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    verdict: &'static str,
}

#[derive(Serialize)]
pub struct Json<'a> {
    #[serde(flatten)]
    terms: Terms<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<[usize; 2]>,
    cases: usize,
    covered: &'a str,
    rules: Vec<Rule>,
    findings: &'a [Finding],
    passed_over: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    observed: Option<&'a Observed>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<&'a str>,
    #[serde(skip_serializing_if = "str::is_empty")]
    stderr: &'a str,
}

#[derive(Serialize)]
struct Rule {
    id: RuleId,
    status: Status,
}

pub fn verdict(passed: bool) -> &'static str {
    if passed { "pass" } else { "fail" }
}

impl<'a> Terms<'a> {
    pub fn new(report: &'a Report, passed: bool) -> Self {
        let Report { problem, compare, seed, .. } = *report;
        Terms {
            spec: SPEC_VERSION,
            problem,
            compare,
            policy: report.policy.as_ref(),
            seed,
            verdict: verdict(passed),
        }
    }
}

impl<'a> Json<'a> {
    /// The verdict is the caller's, since a program that cannot be built fails with no finding.
    pub fn new(report: &'a Report, passed: bool) -> Self {
        Json {
            terms: Terms::new(report, passed),
            size: report.size.as_ref().map(|size| [*size.start(), *size.end()]),
            cases: report.cases,
            covered: &report.covered,
            rules: report.rules.iter().map(|&(id, status)| Rule { id, status }).collect(),
            findings: &report.findings,
            passed_over: &report.passed_over,
            observed: report.observed.as_ref(),
            hint: report.hint.as_deref(),
            stderr: &report.stderr,
        }
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Json::new(self, self.passed()).serialize(serializer)
    }
}
