//! A report as text for people. It has colour codes, which are taken out for all but a terminal.

use std::fmt;

use similar::{Algorithm, ChangeTag, capture_diff_slices, group_diff_ops};

use super::report::{Report, Status, Terms};
use crate::base::text::{clipped, counted, joined, visible};
use crate::base::{Compare, Finding};
use crate::grades::Policy;

/// Two squads, and little more.
pub const MOST_LINES: usize = 50;
/// Of standard error, when nothing failed.
const FEW_LINES: usize = 5;
const WIDEST_LINE: usize = 240;

pub const BOLD: &str = "1";
const RED: &str = "31";
const GREEN: &str = "32";

pub fn painted(style: &str, text: &str) -> String {
    format!("\x1b[{style}m{text}\x1b[0m")
}

pub fn unpainted(text: &str) -> String {
    anstream::adapter::strip_str(text).collect()
}

pub fn verdict(terms: &Terms) -> String {
    painted(if terms.verdict == "pass" { GREEN } else { RED }, &terms.verdict.to_uppercase())
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&unpainted(&report_text(self)))
    }
}

pub fn report_text(report: &Report) -> String {
    [headline(report), coverage(report), unbroken(report), details(report)].concat()
}

pub fn headline(report: &Report) -> String {
    let broken =
        if report.passed() { "no rule".into() } else { counted(report.findings.len(), "rule") };
    let unrepeatable = paragraphs(&report.unrepeatable);
    format!(
        "{} {}: {broken} broken\n{}",
        verdict(&report.terms),
        report.terms,
        unrepeatable.trim_start()
    )
}

/// The problem, and whatever else the verdict depends on.
impl fmt::Display for Terms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut terms = Vec::new();
        if let Some(Policy { profile, rounding, scale, ties }) = &self.policy {
            let named = Policy::new(*profile);
            terms.push(format!("profile {profile}"));
            terms.extend((*rounding != named.rounding).then(|| format!("rounding {rounding}")));
            terms.extend((*scale != named.scale).then(|| format!("scale {scale}")));
            terms.extend((*ties != named.ties).then(|| format!("ties {ties}")));
        }
        terms.push(format!("compare {}", self.compare));
        terms.extend(self.seed.map(|seed| format!("seed {seed}")));
        write!(f, "{} ({})", self.problem, terms.join(", "))
    }
}

/// What was answered, and how it was read.
pub fn coverage(report: &Report) -> String {
    let layout = report.layout.iter().map(|layout| format!("Rows read as: {}\n", visible(layout)));
    format!("{}\n{}", report.covered, String::from_iter(layout))
}

/// A line for the rules that were kept, and one for those that were not judged.
pub fn unbroken(report: &Report) -> String {
    let line = |title, wanted| {
        let rules = report.rules.iter().filter(|&&(_, status)| status == wanted);
        let rules = joined(rules.map(|(rule, _)| rule), ", ");
        if rules.is_empty() { rules } else { format!("Rules {title}: {rules}.\n") }
    };
    line("kept", Status::Kept) + &line("not judged", Status::NotJudged)
}

/// The text that was not judged, the findings, and the advice that follows from them.
pub fn details(report: &Report) -> String {
    let findings = report.findings.iter().map(|it| format!("\n{}", finding_text(it, report)));
    unjudged(report) + &String::from_iter(findings) + &advice(report)
}

/// The output that was not judged, and standard error unless a finding shows it.
pub fn unjudged(report: &Report) -> String {
    let is_shown = report.findings.iter().any(|finding| !finding.stderr.is_empty());
    let stderr = if is_shown { "" } else { &report.stderr };
    block("output, not judged", report.passed_over.iter().map(|line| shown(line)))
        + &ending("standard error, not judged", stderr, FEW_LINES)
}

pub fn advice(report: &Report) -> String {
    let observed = report.observed.iter().flat_map(|it| it.message.split("\n\n"));
    paragraphs(observed.chain(report.hint.as_deref()).chain(report.untried.as_deref()))
}

/// Each after an empty line, with all its lines but the first indented.
pub fn paragraphs(all: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    all.into_iter()
        .map(|it| format!("\n{}\n", joined(it.as_ref().lines().map(visible), "\n  ")))
        .collect()
}

/// What went wrong, and the commands that show more.
pub fn finding_text(finding: &Finding, report: &Report) -> String {
    let why = (!report.is_function && !finding.marked.is_empty())
        .then(|| "give that input to `roster-spec lineup --explain`".to_owned());
    cause(finding, report.terms.compare) + &block("to see why", why.into_iter()) + &replay(finding)
}

pub fn replay(finding: &Finding) -> String {
    block("replay", finding.replay.iter().cloned())
}

pub fn cause(finding: &Finding, compare: Compare) -> String {
    let Finding { rule, message, input, expected, actual, stderr, marked, values, .. } = finding;
    let id = painted(BOLD, rule.as_str());
    let input = if input.is_empty() { "(empty)" } else { input };
    let input_line = |(at, line)| match marked.contains(&at) {
        true => painted(BOLD, &format!("{}   <--", shown(line))),
        false => shown(line),
    };
    let [expected, actual] =
        if compare == Compare::Values { values.each_ref() } else { [expected, actual] };
    let changes = diff(expected, actual, compare);
    [
        format!("{id}: {}\n  {}\n", rule.summary(), visible(message)),
        block("input", input.lines().enumerate().map(input_line)),
        block("diff, - expected and + actual", changes.into_iter()),
        ending("standard error", stderr, MOST_LINES),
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
    if let more @ 1.. = lines.count() {
        text += &format!("    ... and {}\n", counted(more, "more line"));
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

/// The lines that differ, after `-` or `+`, among a few that do not.
fn diff(expected: &str, actual: &str, compare: Compare) -> Vec<String> {
    const CONTEXT: usize = 2;
    // Only so many lines are compared, which bounds the time.
    const MOST_COMPARED: usize = 12_500;
    let lines = |text| {
        let count = compare.line(text).lines().count().min(MOST_COMPARED);
        Vec::from_iter(compare.start(text).split_inclusive('\n').take(count))
    };
    let [old, new] = [expected, actual].map(lines);
    let keys = [&old, &new].map(|lines| Vec::from_iter(lines.iter().map(|it| compare.line(it))));
    let mut all = Vec::new();
    for group in group_diff_ops(capture_diff_slices(Algorithm::Myers, &keys[0], &keys[1]), CONTEXT)
    {
        all.extend((group[0].old_range().start > 0).then(|| "  ...".to_owned()));
        let changes = group.iter().flat_map(|operation| operation.iter_changes(&old, &new));
        all.extend(changes.map(|change| match (change.tag(), revealed(change.value(), compare)) {
            (ChangeTag::Equal, line) => format!("  {line}"),
            (ChangeTag::Delete, line) => painted(GREEN, &format!("- {line}")),
            (ChangeTag::Insert, line) => painted(RED, &format!("+ {line}")),
        }));
    }
    all
}

/// Spaces at the end become dots, and an empty line says so.
fn revealed(line: &str, compare: Compare) -> String {
    let end = if compare == Compare::Exact && !line.ends_with('\n') { " (no newline)" } else { "" };
    let line = clipped(line.strip_suffix('\n').unwrap_or(line), WIDEST_LINE);
    let (text, trailing) = line.split_at(line.trim_end_matches([' ', '\r']).len());
    match line.as_str() {
        "" => "(empty line)".to_owned(),
        _ => visible(text) + &visible(trailing).replace(' ', "·") + end,
    }
}
