//! A report as text for people.

use super::Report;
use super::diff::diff;
use crate::base::text::{clipped, counted, joined, visible};
use crate::grades::Policy;
use crate::{Compare, Finding};

/// Two squads, and little more.
const MOST_LINES: usize = 50;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Colours {
    On,
    Off,
}

pub(crate) const BOLD: &str = "1";
pub(crate) const RED: &str = "31";
pub(crate) const GREEN: &str = "32";

impl Colours {
    pub fn paint(self, style: &str, text: &str) -> String {
        if self == Colours::Off { text.to_owned() } else { format!("\x1b[{style}m{text}\x1b[0m") }
    }

    pub fn verdict(self, passed: bool) -> String {
        if passed { self.paint(GREEN, "PASS") } else { self.paint(RED, "FAIL") }
    }
}

pub(crate) fn report_text(report: &Report, colours: Colours) -> String {
    let outcome = match report.passed() {
        true => "no rule broken".to_owned(),
        false => format!("{} broken", counted(report.findings.len(), "rule")),
    };
    let (verdict, terms) = (colours.verdict(report.passed()), terms(report));
    let mut text = format!("{verdict} {terms}: {outcome}\n{}\n", report.covered);
    if report.passed() {
        text += &format!("Rules kept: {}.\n", joined(report.rules(), ", "));
        text += &block("standard error, not judged", report.stderr.lines().take(5).map(shown));
    }
    text + &details(report, colours)
}

/// The problem, and whatever else the verdict depends on.
pub(crate) fn terms(report: &Report) -> String {
    let mut terms = Vec::new();
    if let Some(policy) = &report.policy {
        let named = Policy::new(policy.profile);
        terms.push(format!("profile {}", policy.profile));
        terms.extend(
            (policy.rounding != named.rounding).then(|| format!("rounding {}", policy.rounding)),
        );
        terms.extend((policy.scale != named.scale).then(|| format!("scale {}", policy.scale)));
    }
    terms.push(format!("compare {}", report.compare));
    terms.extend(report.seed.map(|seed| format!("seed {seed}")));
    format!("{} ({})", report.problem, terms.join(", "))
}

/// The findings, and the advice that follows from them.
pub(crate) fn details(report: &Report, colours: Colours) -> String {
    let mut text = String::new();
    for finding in &report.findings {
        text += &format!(
            "\n{}",
            finding_text(finding, report.compare, report.replay.as_deref(), colours)
        );
    }
    text + &advice(report)
}

pub(crate) fn advice(report: &Report) -> String {
    let advice = report.observed.iter().map(|observed| &observed.message).chain(&report.hint);
    advice.map(|advice| format!("\n{}\n", advice.replace('\n', "\n  "))).collect()
}

pub(crate) fn finding_text(
    finding: &Finding,
    compare: Compare,
    replay: Option<&str>,
    colours: Colours,
) -> String {
    let Finding { rule, message, input, expected, actual, stderr } = finding;
    let id = colours.paint(BOLD, rule.as_str());
    let input = if input.is_empty() { "(empty)" } else { input };
    let changes =
        diff(expected, actual, compare).into_iter().map(|line| match line.chars().next() {
            Some('-') => colours.paint(GREEN, &line),
            Some('+') => colours.paint(RED, &line),
            _ => line,
        });
    [
        format!("{id}: {}\n  {}\n", rule.summary(), visible(message)),
        block("input", input.lines().map(shown)),
        block("diff, - expected and + actual", changes),
        block("standard error", stderr.lines().map(shown)),
        block("replay", replay.map(visible).into_iter()),
    ]
    .concat()
}

pub(crate) fn shown(line: &str) -> String {
    visible(&clipped(&line.replace('\t', "    "), 240))
}

/// Indented lines under a title, or nothing if there are none.
pub(crate) fn block(title: &str, mut lines: impl Iterator<Item = String>) -> String {
    let mut text: String = lines
        .by_ref()
        .take(MOST_LINES)
        .map(|line| format!("    {line}").trim_end().to_owned() + "\n")
        .collect();
    match lines.count() {
        0 => {}
        more => text += &format!("    ... and {}\n", counted(more, "more line")),
    }
    if text.is_empty() { text } else { format!("  {title}:\n{text}") }
}
