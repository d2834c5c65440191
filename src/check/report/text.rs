//! A report as text for people.

use std::fmt;

use super::diff::diff;
use super::{Report, Status};
use crate::Finding;
use crate::RuleId::{LineupComplete, LineupPick};
use crate::base::text::{clipped, counted, joined, visible};
use crate::grades::Policy;

/// Two squads, and little more.
pub const MOST_LINES: usize = 50;
/// Of standard error, when nothing failed.
const FEW_LINES: usize = 5;
const WIDEST_LINE: usize = 240;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Colours {
    On,
    Off,
}

pub const BOLD: &str = "1";
const RED: &str = "31";
const GREEN: &str = "32";

impl Colours {
    pub fn paint(self, style: &str, text: &str) -> String {
        if self == Colours::Off { text.to_owned() } else { format!("\x1b[{style}m{text}\x1b[0m") }
    }

    pub fn verdict(self, passed: bool) -> String {
        if passed { self.paint(GREEN, "PASS") } else { self.paint(RED, "FAIL") }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&report_text(self, Colours::Off))
    }
}

pub fn report_text(report: &Report, colours: Colours) -> String {
    let outcome = match report.passed() {
        true => "no rule broken".to_owned(),
        false => format!("{} broken", counted(report.findings.len(), "rule")),
    };
    let (verdict, terms) = (colours.verdict(report.passed()), terms(report));
    format!(
        "{verdict} {terms}: {outcome}\n{}\n{}{}",
        report.covered,
        unbroken(report),
        details(report, colours)
    )
}

/// The problem, and whatever else the verdict depends on.
pub fn terms(report: &Report) -> String {
    let mut terms = Vec::new();
    if let Some(policy) = &report.policy {
        let named = Policy::new(policy.profile);
        terms.push(format!("profile {}", policy.profile));
        terms.extend(
            (policy.rounding != named.rounding).then(|| format!("rounding {}", policy.rounding)),
        );
        terms.extend((policy.scale != named.scale).then(|| format!("scale {}", policy.scale)));
        terms.extend((policy.ties != named.ties).then(|| format!("ties {}", policy.ties)));
    }
    terms.push(format!("compare {}", report.compare));
    terms.extend(report.seed.map(|seed| format!("seed {seed}")));
    format!("{} ({})", report.problem, terms.join(", "))
}

/// A line for the rules that were kept, and one for those that were not judged.
pub fn unbroken(report: &Report) -> String {
    let line = |(title, wanted)| {
        let rules = report.rules.iter().filter(|&&(_, status)| status == wanted);
        let rules = joined(rules.map(|(rule, _)| rule), ", ");
        (!rules.is_empty()).then(|| format!("Rules {title}: {rules}.\n"))
    };
    [("kept", Status::Kept), ("not judged", Status::NotJudged)]
        .into_iter()
        .filter_map(line)
        .collect()
}

/// The text that was not judged, the findings, and the advice that follows from them.
pub fn details(report: &Report, colours: Colours) -> String {
    let mut text = passed_over(report);
    if report.findings.iter().all(|finding| finding.stderr.is_empty()) {
        text += &ending("standard error, not judged", &report.stderr, FEW_LINES);
    }
    for finding in &report.findings {
        text += &format!("\n{}", finding_text(finding, report, colours));
    }
    text + &advice(report)
}

pub fn passed_over(report: &Report) -> String {
    block("passed over, not judged", report.passed_over.iter().map(|line| shown(line)))
}

pub fn advice(report: &Report) -> String {
    let advice = report.observed.iter().map(|observed| &observed.message).chain(&report.hint);
    advice.map(|advice| format!("\n{}\n", advice.replace('\n', "\n  "))).collect()
}

pub fn finding_text(finding: &Finding, report: &Report, colours: Colours) -> String {
    let Finding { rule, message, input, expected, actual, stderr, marked, replay, .. } = finding;
    let id = colours.paint(BOLD, rule.as_str());
    let input = if input.is_empty() { "(empty)" } else { input };
    let input_line = |(at, line)| match marked.contains(&at) {
        true => colours.paint(BOLD, &format!("{}   <--", shown(line))),
        false => shown(line),
    };
    let changes =
        diff(expected, actual, report.compare).into_iter().map(|line| match line.chars().next() {
            Some('-') => colours.paint(GREEN, &line),
            Some('+') => colours.paint(RED, &line),
            _ => line,
        });
    let why = (!report.is_function && (LineupPick..=LineupComplete).contains(rule))
        .then(|| "give that input to `roster-spec lineup --explain`".to_owned());
    [
        format!("{id}: {}\n  {}\n", rule.summary(), visible(message)),
        block("input", input.lines().enumerate().map(input_line)),
        block("diff, - expected and + actual", changes),
        ending("standard error", stderr, MOST_LINES),
        block("to see why", why.into_iter()),
        block("replay", replay.iter().cloned()),
    ]
    .concat()
}

pub fn shown(line: &str) -> String {
    visible(&clipped(&line.replace('\t', "    "), WIDEST_LINE))
}

/// Indented lines under a title, or nothing if there are none.
fn block(title: &str, mut lines: impl Iterator<Item = String>) -> String {
    let indented = |line| format!("    {line}").trim_end().to_owned() + "\n";
    let mut text: String = lines.by_ref().take(MOST_LINES).map(indented).collect();
    match lines.count() {
        0 => {}
        more => text += &format!("    ... and {}\n", counted(more, "more line")),
    }
    if text.is_empty() { text } else { format!("  {title}:\n{text}") }
}

/// A block of the text's last lines, which is where an error is.
pub fn ending(title: &str, text: &str, most: usize) -> String {
    let count = text.lines().count();
    let skipped = if count > most { count + 1 - most } else { 0 };
    let dots = (skipped > 0).then(|| "...".to_owned());
    block(title, dots.into_iter().chain(text.lines().skip(skipped).map(shown)))
}
