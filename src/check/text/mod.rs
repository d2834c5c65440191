//! A report as text for people: the verdict, then what is wrong, then how it was checked.

pub mod blocks;
pub mod colour;
mod diff;

use std::fmt;

use self::blocks::{MOST_LINES, block, last_lines, paragraph, shown};
use self::colour::{BOLD, GREEN, RED, painted, unpainted};
use self::diff::diff;
use super::caller::Caller;
use super::report::{Report, Status};
use super::terms::Verdict;
use crate::base::text::{counted, joined, visible};
use crate::base::{Compare, Finding};

/// Of standard error, when no finding shows it.
const FEW_LINES: usize = 5;

/// Whom a report is written for.
#[derive(Clone, Copy)]
pub enum Reader {
    /// Whoever set the task and ran the check. Their report ends with the settings that they might change.
    Setter,
    /// Whoever wrote the program. They are offered no other policy.
    Author,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&unpainted(&report_text(self)))
    }
}

pub fn report_text(report: &Report) -> String {
    headline(report) + &body(report, Reader::Setter)
}

pub fn painted_verdict(verdict: Verdict) -> String {
    match verdict {
        Verdict::Pass => painted(GREEN, "PASS"),
        Verdict::Fail => painted(RED, "FAIL"),
    }
}

pub fn headline(report: &Report) -> String {
    let broken = match report.findings.len() {
        0 => "no rule".to_owned(),
        count => counted(count, "rule"),
    };
    format!("{} {}: {broken} broken\n", painted_verdict(report.verdict), report.terms)
}

/// All that follows the headline.
pub fn body(report: &Report, reader: Reader) -> String {
    let causes = causes(report);
    let details = how_it_was_checked(report);
    let advice = paragraph(report.hint.as_deref()) + &paragraph(report.untried.as_deref());
    match reader {
        Reader::Setter => {
            let offer = paragraph(report.observed().and_then(|observed| observed.offer.as_deref()));
            causes + &details + &offer + &advice
        }
        Reader::Author => causes + &advice + &details,
    }
}

fn causes(report: &Report) -> String {
    // A crash or a hang is the likely cause of whatever else is wrong, so it comes first.
    let mut findings: Vec<&Finding> = report.findings.iter().collect();
    findings.sort_by_key(|finding| !finding.rule.is_on_running());

    let mut text = paragraph(report.unrepeatable.as_deref());
    for finding in &findings {
        text += "\n";
        text += &cause(finding, report.terms.compare);
    }
    text += &paragraph(report.observed().map(|observed| observed.habits.as_str()));

    // Only lineup findings mark lines of their input.
    let has_marks = findings.iter().any(|finding| !finding.marked.is_empty());
    if has_marks && report.caller == Caller::Command {
        text += "\nTo see why, give that input to `roster-spec lineup --explain`.\n";
    }
    text
}

/// One finding: its rule, its message, its input, a diff and any standard error.
pub fn cause(finding: &Finding, compare: Compare) -> String {
    let rule = painted(BOLD, finding.rule.as_str());
    let diff = if compare == Compare::Values {
        diff(&finding.values.expected, &finding.values.actual, compare)
    } else {
        diff(&finding.expected, &finding.actual, compare)
    };

    let mut text = format!("{rule}: {}\n", finding.rule.summary());
    text += &format!("  {}\n", visible(&finding.message));
    text += &block("input", input_lines(finding));
    text += &block("diff, - expected and + actual", diff);
    text += &last_lines("standard error", &finding.stderr, MOST_LINES);
    text
}

/// The finding's input, with an arrow at each line that matters.
fn input_lines(finding: &Finding) -> Vec<String> {
    if finding.input.is_empty() {
        return vec!["(empty)".to_owned()];
    }
    let mut lines: Vec<String> = finding.input.lines().map(shown).collect();
    for &marked in &finding.marked {
        lines[marked] = painted(BOLD, &format!("{}   <--", lines[marked]));
    }
    lines
}

/// What was sent, how it was read, the rules that were not broken, the text that was not judged, and how to
/// check it again.
fn how_it_was_checked(report: &Report) -> String {
    let gap = if report.passed() { "" } else { "\n" };
    let mut text = format!("{gap}{}\n", report.covered);
    if let Some(layout) = &report.layout {
        text += &format!("Rows read as: {}\n", visible(layout));
    }
    text += &rules_with(report, Status::Kept, "kept");
    text += &rules_with(report, Status::NotJudged, "not judged");

    text += &block("output, not judged", report.passed_over.iter().map(|line| shown(line)));
    if report.findings.iter().all(|finding| finding.stderr.is_empty()) {
        text += &last_lines("standard error, not judged", &report.stderr, FEW_LINES);
    }
    // Every finding has the same line.
    if let Some(finding) = report.findings.first() {
        text += &block("replay", finding.replay.clone());
    }
    text
}

/// A line that lists the rules with this status, if there are any.
fn rules_with(report: &Report, wanted: Status, title: &str) -> String {
    let rules = report.rules.iter().filter(|(_, status)| *status == wanted);
    let ids = joined(rules.map(|(rule, _)| rule), ", ");
    if ids.is_empty() { ids } else { format!("Rules {title}: {ids}.\n") }
}
