//! Marks as the XML that test runners write: a test suite for each program, and a test case for each rule.

use std::slice;
use std::time::Duration;

use super::text::why_not_run;
use crate::base::RuleId;
use crate::base::text::visible;
use crate::check::Status;
use crate::check::text::colour::unpainted;
use crate::check::text::{Reader, body, cause};
use crate::cli::mark::Mark;
use crate::spec::SPEC_VERSION;

pub fn junit(marks: &[Mark]) -> String {
    let mut xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n".to_owned();
    // Jenkins' schema allows no `skipped` here.
    xml += &format!("<testsuites name=\"roster-spec\" {}>\n", totals(marks));
    for mark in marks {
        xml += &suite(mark);
    }
    xml + "</testsuites>\n"
}

/// A program that could not be run has one more test, which is an error.
fn totals(marks: &[Mark]) -> String {
    let errors = marks.iter().filter(|mark| mark.error.is_some()).count();
    let rules: usize = marks.iter().map(|mark| mark.report.rules.len()).sum();
    let failures: usize = marks.iter().map(|mark| mark.report.findings.len()).sum();
    let time: Duration = marks.iter().map(|mark| mark.time).sum();

    let tests = rules + errors;
    let seconds = time.as_secs_f64();
    format!(r#"tests="{tests}" failures="{failures}" errors="{errors}" time="{seconds:.3}""#)
}

fn suite(mark: &Mark) -> String {
    let report = &mark.report;
    let spec = property("spec", SPEC_VERSION);
    let terms = property("terms", &report.terms.to_string());
    let mut lines = vec![format!("<properties>{spec}{terms}</properties>")];

    if let Some(error) = &mark.error {
        let stage = error.stage.as_str();
        lines.push(case(mark, stage, &fault("error", stage, &error.message, &why_not_run(error))));
    }
    for &(rule, status) in &report.rules {
        lines.push(case(mark, rule.as_str(), &result(mark, rule, status)));
    }
    lines.push(format!("<system-out>{}</system-out>", escaped(&body(report, Reader::Setter))));

    let name = escaped(&mark.name);
    let totals = totals(slice::from_ref(mark));
    let skipped = report.rules.iter().filter(|(_, status)| *status == Status::NotJudged).count();
    let start = format!(r#"<testsuite name="{name}" {totals} skipped="{skipped}">"#);
    format!("  {start}\n    {}\n  </testsuite>\n", lines.join("\n    "))
}

/// What the test case of this rule holds. For a rule that is kept, that is nothing.
fn result(mark: &Mark, rule: RuleId, status: Status) -> String {
    let report = &mark.report;
    if let Some(finding) = report.findings.iter().find(|finding| finding.rule == rule) {
        let details = cause(finding, report.terms.compare);
        return fault("failure", rule.as_str(), &finding.message, &details);
    }
    if status == Status::NotJudged { "<skipped/>".to_owned() } else { String::new() }
}

/// The same runs test every rule, so only the suite has a time of its own.
fn case(mark: &Mark, test: &str, result: &str) -> String {
    let program = escaped(&mark.name);
    format!(r#"<testcase name="{test}" classname="{program}" time="0">{result}</testcase>"#)
}

fn fault(element: &str, test: &str, message: &str, details: &str) -> String {
    let message = escaped(&visible(message));
    let details = escaped(details);
    format!(r#"<{element} message="{message}" type="{test}">{details}</{element}>"#)
}

fn property(name: &str, value: &str) -> String {
    format!(r#"<property name="{name}" value="{}"/>"#, escaped(value))
}

/// The text must have been through `visible`, which escapes what XML cannot hold at all.
fn escaped(text: &str) -> String {
    html_escape::encode_double_quoted_attribute(&unpainted(text)).into_owned()
}
