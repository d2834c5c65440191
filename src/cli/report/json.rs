//! Reports as JSON.

use serde::Serialize;

use crate::check::infer_policy::Observed;
use crate::check::report::Report;
use crate::cli::list::{Outcome, Unchecked};
use crate::grades::Policy;
use crate::{Finding, SPEC_VERSION};

/// What one report and a list of them both start with.
#[derive(Serialize)]
struct Terms {
    spec: &'static str,
    problem: &'static str,
    compare: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    policy: Option<JsonPolicy>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    verdict: &'static str,
}

#[derive(Serialize)]
struct JsonPolicy {
    profile: &'static str,
    rounding: &'static str,
    scale: String,
    ties: &'static str,
}

#[derive(Serialize)]
struct JsonReport<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(flatten)]
    terms: Terms,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a Unchecked>,
    cases: usize,
    covered: &'a str,
    findings: Vec<JsonFinding<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    observed: Option<&'a Observed>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<&'a str>,
    #[serde(skip_serializing_if = "str::is_empty")]
    stderr: &'a str,
}

#[derive(Serialize)]
struct JsonFinding<'a> {
    rule: &'static str,
    summary: &'static str,
    message: &'a str,
    input: &'a str,
    expected: &'a str,
    actual: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    stderr: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<&'a str>,
}

#[derive(Serialize)]
struct JsonPrograms<'a> {
    #[serde(flatten)]
    terms: Terms,
    programs: Vec<JsonReport<'a>>,
}

/// One report.
pub fn report(report: &Report) -> String {
    pretty(&json_report(report, report.passed()))
}

/// One entry for each program.
pub fn programs(outcomes: &[Outcome]) -> String {
    let entries = outcomes.iter().map(|outcome| JsonReport {
        name: Some(&outcome.name),
        error: outcome.error.as_ref(),
        ..json_report(&outcome.report, outcome.passed())
    });
    let terms = terms(&outcomes[0].report, outcomes.iter().all(Outcome::passed));
    pretty(&JsonPrograms { terms, programs: entries.collect() })
}

fn terms(report: &Report, passed: bool) -> Terms {
    let policy = |Policy { profile, rounding, scale, ties }: &Policy| JsonPolicy {
        profile: profile.as_str(),
        rounding: rounding.as_str(),
        scale: scale.to_string(),
        ties: ties.as_str(),
    };
    Terms {
        spec: SPEC_VERSION,
        problem: report.problem,
        compare: report.compare.as_str(),
        policy: report.policy.as_ref().map(policy),
        seed: report.seed,
        verdict: if passed { "pass" } else { "fail" },
    }
}

fn json_report(report: &Report, passed: bool) -> JsonReport<'_> {
    let findings =
        report.findings.iter().map(|Finding { rule, message, input, expected, actual, stderr }| {
            let (summary, replay) = (rule.summary(), report.replay.as_deref());
            JsonFinding {
                rule: rule.as_str(),
                summary,
                message,
                input,
                expected,
                actual,
                stderr,
                replay,
            }
        });
    JsonReport {
        name: None,
        terms: terms(report, passed),
        error: None,
        cases: report.cases,
        covered: &report.covered,
        findings: findings.collect(),
        observed: report.observed.as_ref(),
        hint: report.hint.as_deref(),
        stderr: &report.stderr,
    }
}

/// JSON may hold DEL and the C1 controls as they are, but a terminal would obey them.
fn pretty(value: &impl Serialize) -> String {
    let json = serde_json::to_string_pretty(value).expect("plain data");
    let mut escaped = String::with_capacity(json.len() + 1);
    for c in json.chars() {
        match c != '\n' && crate::base::text::is_unprintable(c) {
            true => escaped += &format!("\\u{:04x}", u32::from(c)),
            false => escaped.push(c),
        }
    }
    escaped + "\n"
}
