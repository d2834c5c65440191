//! A diff of two outputs, with what cannot be seen made visible.

use similar::{Algorithm, ChangeTag, capture_diff_slices};

use crate::Compare;
use crate::base::text::{clipped, visible};

/// Enough unchanged lines to show a whole lineup.
const CONTEXT: usize = 11;
/// Only so many lines from the first difference are compared, which bounds the time.
const WINDOW: usize = 200;

/// Lines that start with `-`, `+` or a space. None if the two are the same to this comparison.
pub(crate) fn diff(expected: &str, actual: &str, compare: Compare) -> Vec<String> {
    let [expected, actual] = [expected, actual].map(|text| lines(compare.start(text), compare));
    let pairs = expected.clone().zip(actual.clone());
    let skipped = pairs
        .take_while(|&(old, new)| compare.line(old) == compare.line(new))
        .count()
        .saturating_sub(CONTEXT);
    let [old, new] =
        [expected, actual].map(|lines| lines.skip(skipped).take(WINDOW).collect::<Vec<_>>());
    let [old_keys, new_keys] =
        [&old, &new].map(|lines| lines.iter().map(|line| compare.line(line)).collect::<Vec<_>>());
    if old_keys == new_keys {
        return Vec::new();
    }
    let operations = capture_diff_slices(Algorithm::Myers, &old_keys, &new_keys);
    let changes =
        operations.iter().flat_map(|operation| operation.iter_changes(&old, &new)).map(|change| {
            let sign = match change.tag() {
                ChangeTag::Equal => ' ',
                ChangeTag::Delete => '-',
                ChangeTag::Insert => '+',
            };
            format!("{sign} {}", revealed(change.value(), compare))
        });
    (skipped > 0)
        .then(|| format!("  ... {skipped} lines alike"))
        .into_iter()
        .chain(changes)
        .collect()
}

/// The lines, without empty ones at the very end unless they count.
fn lines(text: &str, compare: Compare) -> impl Iterator<Item = &str> + Clone {
    text.split_inclusive('\n').take(compare.line(text).lines().count())
}

/// Spaces at the end become dots, and an empty line says so.
fn revealed(line: &str, compare: Compare) -> String {
    let end = if compare == Compare::Exact && !line.ends_with('\n') { " (no newline)" } else { "" };
    let line = clipped(line.strip_suffix('\n').unwrap_or(line), 240);
    let (text, trailing) = line.split_at(line.trim_end_matches([' ', '\r']).len());
    match line.as_str() {
        "" => "(empty line)".to_owned(),
        _ => visible(text) + &visible(trailing).replace(' ', "·") + end,
    }
}
