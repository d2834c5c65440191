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

/// The verdict, then what is wrong, and last how it was checked.
pub fn report_text(report: &Report) -> String {
    headline(report) + &body(report, true)
}

pub fn headline(report: &Report) -> String {
    let count = report.findings.len();
    let broken = if count == 0 { "no rule".into() } else { counted(count, "rule") };
    format!("{} {}: {broken} broken\n", verdict(&report.terms), report.terms)
}

/// For whoever set the task it ends with flags. For the author it does not, and offers no other policy.
pub fn body(report: &Report, offers_a_policy: bool) -> String {
    // A crash or a hang is the likely cause of whatever else is wrong.
    let mut findings = Vec::from_iter(&report.findings);
    findings.sort_by_key(|finding| !finding.rule.is_on_running());
    let mut observed = report.observed.iter().flat_map(|it| it.message.split("\n\n"));
    let mut causes = paragraphs(&report.unrepeatable);
    causes.extend(findings.iter().map(|it| format!("\n{}", cause(it, report.terms.compare))));
    causes += &paragraphs(observed.next());
    if !report.is_function && findings.iter().any(|finding| !finding.marked.is_empty()) {
        causes += "\nTo see why, give that input to `roster-spec lineup --explain`.\n";
    }
    let gap = if report.passed() { "" } else { "\n" };
    let replay = block("replay", findings.iter().take(1).filter_map(|it| it.replay.clone()));
    let details = [gap, &how_it_was_checked(report), &replay].concat();
    let policy = observed.filter(|_| offers_a_policy);
    let flags = paragraphs(policy.chain(report.hint.as_deref()).chain(report.untried.as_deref()));
    if offers_a_policy { causes + &details + &flags } else { causes + &flags + &details }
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

/// What was sent, how it was read, the rules that were not broken, and the text that was not judged.
fn how_it_was_checked(report: &Report) -> String {
    let mut text = format!("{}\n", report.covered);
    text.extend(report.layout.iter().map(|layout| format!("Rows read as: {}\n", visible(layout))));
    for (title, wanted) in [("kept", Status::Kept), ("not judged", Status::NotJudged)] {
        let rules = joined(report.rules.iter().filter(|it| it.1 == wanted).map(|it| it.0), ", ");
        text.extend((!rules.is_empty()).then(|| format!("Rules {title}: {rules}.\n")));
    }
    let is_shown = report.findings.iter().any(|finding| !finding.stderr.is_empty());
    let stderr = if is_shown { "" } else { &report.stderr };
    text + &block("output, not judged", report.passed_over.iter().map(|line| shown(line)))
        + &ending("standard error, not judged", stderr, FEW_LINES)
}

/// Each after an empty line, with all its lines but the first indented.
fn paragraphs(all: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let paragraph = |text: &str| format!("\n{}\n", joined(text.lines().map(visible), "\n  "));
    all.into_iter().map(|text| paragraph(text.as_ref())).collect()
}

pub fn cause(finding: &Finding, compare: Compare) -> String {
    let Finding { rule, message, input, expected, actual, stderr, marked, values, .. } = finding;
    let id = painted(BOLD, rule.as_str());
    let input = if input.is_empty() { "(empty)" } else { input };
    let input_line = |(at, line)| match marked.contains(&at) {
        true => painted(BOLD, &format!("{}   <--", shown(line))),
        false => shown(line),
    };
    let [expected, actual] = if compare == Compare::Values {
        [&values.expected, &values.actual]
    } else {
        [expected, actual]
    };
    format!("{id}: {}\n  {}\n", rule.summary(), visible(message))
        + &block("input", input.lines().enumerate().map(input_line))
        + &block("diff, - expected and + actual", diff(expected, actual, compare).into_iter())
        + &ending("standard error", stderr, MOST_LINES)
}

fn shown(line: &str) -> String {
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
    // Only so many lines from the first difference are compared, which bounds the time.
    const WINDOW: usize = 1000;
    let lines = |it| {
        compare.trim_start(it).split_inclusive('\n').take(compare.trim_end(it).lines().count())
    };
    let pairs = lines(expected).zip(lines(actual));
    let alike =
        pairs.take_while(|&(old, new)| compare.trim_end(old) == compare.trim_end(new)).count();
    let window = |text| lines(text).skip(alike.saturating_sub(CONTEXT + 1)).take(WINDOW);
    let [old, new] = [expected, actual].map(|text| Vec::from_iter(window(text)));
    let keys =
        [&old, &new].map(|lines| Vec::from_iter(lines.iter().map(|it| compare.trim_end(it))));
    let (operations, mut all) = (capture_diff_slices(Algorithm::Myers, &keys[0], &keys[1]), vec![]);
    for group in group_diff_ops(operations, CONTEXT) {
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
