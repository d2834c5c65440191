//! Reports as JUnit XML: a test suite for each program, and a test case for each rule.

use std::time::Duration;

use super::Outcome;
use crate::SPEC_VERSION;
use crate::base::text::{joined, visible};
use crate::check::Status;
use crate::check::report::text::{Colours, advice, finding_text, passed_over, shown, terms};

pub fn programs(outcomes: &[Outcome]) -> String {
    let suites: String = outcomes.iter().map(suite).collect();
    // Jenkins' schema allows no `skipped` here.
    let totals = totals(outcomes);
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"roster-spec\" {totals}>\n{suites}</testsuites>\n"
    )
}

fn totals(outcomes: &[Outcome]) -> String {
    let sum = |count: fn(&Outcome) -> usize| outcomes.iter().map(count).sum::<usize>();
    let errors = sum(|outcome| outcome.error.iter().count());
    let tests = errors + sum(|outcome| outcome.report.rules.len());
    let failures = sum(|outcome| outcome.report.findings.len());
    let time = outcomes.iter().map(|outcome| outcome.time).sum::<Duration>().as_secs_f64();
    format!(r#"tests="{tests}" failures="{failures}" errors="{errors}" time="{time:.3}""#)
}

fn suite(outcome: &Outcome) -> String {
    let Outcome { report, error, .. } = outcome;
    let name = escaped(&outcome.name);
    // The same launches test every rule, so only the suite has a time of its own.
    let case = |test: &str, result: String| {
        format!(r#"<testcase name="{test}" classname="{name}" time="0">{result}</testcase>"#)
    };
    let problem = |element: &str, kind: &str, message: &str, text: &str| {
        let (message, text) = (escaped(&visible(message)), escaped(text));
        format!(r#"<{element} message="{message}" type="{kind}">{text}</{element}>"#)
    };
    let property =
        |name, value: &str| format!(r#"<property name="{name}" value="{}"/>"#, escaped(value));

    let properties = property("spec", SPEC_VERSION) + &property("terms", &terms(report));
    let mut lines = vec![format!("<properties>{properties}</properties>")];
    lines.extend(error.iter().map(|error| {
        case(error.stage, problem("error", error.stage, &error.message, &error.text()))
    }));
    for &(rule, status) in &report.rules {
        let result = match report.findings.iter().find(|finding| finding.rule == rule) {
            Some(finding) => problem(
                "failure",
                rule.as_str(),
                &finding.message,
                &finding_text(finding, report, Colours::Off),
            ),
            None if status == Status::NotJudged => "<skipped/>".to_owned(),
            None => String::new(),
        };
        lines.push(case(rule.as_str(), result));
    }
    let out = format!("{}\n{}{}", report.covered, passed_over(report), advice(report));
    lines.push(format!("<system-out>{}</system-out>", escaped(&out)));
    if !report.stderr.is_empty() {
        lines.push(format!(
            "<system-err>{}</system-err>",
            escaped(&joined(report.stderr.lines().map(shown), "\n"))
        ));
    }
    let skipped = report.rules.iter().filter(|(_, status)| *status == Status::NotJudged).count();
    let (totals, lines) = (totals(std::slice::from_ref(outcome)), lines.join("\n    "));
    format!(
        "  <testsuite name=\"{name}\" {totals} skipped=\"{skipped}\">\n    {lines}\n  </testsuite>\n"
    )
}

/// The text must have been through `visible`, which escapes what XML cannot hold at all.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
