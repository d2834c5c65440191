//! The lines in which an output differs from the expected one.

use similar::{Algorithm, ChangeTag, capture_diff_slices, group_diff_ops};

use super::blocks::WIDEST_LINE;
use super::colour::{GREEN, RED, painted};
use crate::base::Compare;
use crate::base::text::{clipped, visible};

/// This many equal lines are shown on each side of a difference.
const CONTEXT: usize = 2;
/// Only this many lines from the first difference on are compared, which bounds the time.
const WINDOW: usize = 1000;

/// The lines that differ, after `-` or `+`, among a few that do not.
pub fn diff(expected: &str, actual: &str, compare: Compare) -> Vec<String> {
    let pairs = lines(expected, compare).zip(lines(actual, compare));
    let alike = pairs.take_while(|(old, new)| compare.trim_end(old) == compare.trim_end(new));
    // One line more than the context is kept, so that dots show where lines were left out.
    let skipped = alike.count().saturating_sub(CONTEXT + 1);
    let old: Vec<&str> = lines(expected, compare).skip(skipped).take(WINDOW).collect();
    let new: Vec<&str> = lines(actual, compare).skip(skipped).take(WINDOW).collect();

    let operations =
        capture_diff_slices(Algorithm::Myers, &trimmed(&old, compare), &trimmed(&new, compare));
    let mut shown = Vec::new();
    for group in group_diff_ops(operations, CONTEXT) {
        if group[0].old_range().start > 0 {
            shown.push("  ...".to_owned());
        }
        for change in group.iter().flat_map(|operation| operation.iter_changes(&old, &new)) {
            let line = revealed(change.value(), compare);
            shown.push(match change.tag() {
                ChangeTag::Equal => format!("  {line}"),
                ChangeTag::Delete => painted(GREEN, &format!("- {line}")),
                ChangeTag::Insert => painted(RED, &format!("+ {line}")),
            });
        }
    }
    shown
}

/// The lines that count under this comparison, each with its end.
fn lines(text: &str, compare: Compare) -> impl Iterator<Item = &str> {
    let count = compare.trim_end(text).lines().count();
    compare.trim_start(text).split_inclusive('\n').take(count)
}

/// The part of each line that counts.
fn trimmed<'a>(lines: &[&'a str], compare: Compare) -> Vec<&'a str> {
    lines.iter().map(|line| compare.trim_end(line)).collect()
}

/// A line with nothing hidden: spaces at its end become dots, and an empty line says so.
fn revealed(line: &str, compare: Compare) -> String {
    let content = clipped(line.strip_suffix('\n').unwrap_or(line), WIDEST_LINE);
    if content.is_empty() {
        return "(empty line)".to_owned();
    }

    let text = content.trim_end_matches([' ', '\r']);
    let trailing = &content[text.len()..];
    let mut shown = visible(text) + &visible(trailing).replace(' ', "·");
    if compare == Compare::Exact && !line.ends_with('\n') {
        shown += " (no newline)";
    }
    shown
}
