//! Reports as JUnit XML: a test suite for each program, and a test case for each rule.

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use crate::RuleId::{self, RunExit, RunOutput, RunTime};
use crate::SPEC_VERSION;
use crate::base::text::visible;
use crate::check::report::Report;
use crate::check::report::text::{Colours, advice, block, finding_text, shown, terms};
use crate::cli::list::{Outcome, Unchecked};

/// One test suite for each program.
pub fn programs(outcomes: &[Outcome]) -> String {
    let mut report = quick_junit::Report::new("roster-spec");
    report.add_test_suites(outcomes.iter().map(suite));
    report.to_string().expect("writing to memory")
}

fn suite(Outcome { name, report, error }: &Outcome) -> TestSuite {
    let mut suite = TestSuite::new(name);
    suite.add_properties([("spec", SPEC_VERSION), ("terms", &terms(report))]);
    let mut add = |test: &str, status| {
        let mut case = TestCase::new(test, status);
        case.set_classname(name);
        suite.add_test_case(case);
    };
    if let Some(Unchecked { stage, message, output }) = error {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
        status.set_message(message).set_description(block("output", output.lines().map(shown)));
        add(stage, status);
        return suite;
    }
    for rule in report.rules().chain([RunExit, RunTime, RunOutput]) {
        add(rule.as_str(), status(report, rule));
    }
    suite.set_system_out(format!("{}\n{}", report.covered, advice(report)));
    if !report.stderr.is_empty() {
        suite.set_system_err(
            report.stderr.lines().map(|line| shown(line) + "\n").collect::<String>(),
        );
    }
    suite
}

fn status(report: &Report, rule: RuleId) -> TestCaseStatus {
    let Some(finding) = report.findings.iter().find(|finding| finding.rule == rule) else {
        return if report.stopped_early {
            TestCaseStatus::skipped()
        } else {
            TestCaseStatus::success()
        };
    };
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
    let description = finding_text(finding, report.compare, report.replay.as_deref(), Colours::Off);
    status
        .set_type(rule.as_str())
        .set_message(visible(&finding.message))
        .set_description(description);
    status
}
