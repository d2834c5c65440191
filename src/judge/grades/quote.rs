//! Quotes a row in a message.

use crate::base::text::{joined, quoted};

/// A row with more lines than this is quoted by its first few.
const MOST_LINES: usize = 6;

/// Each line that says something, in quotes of its own: `` `Al Ash` / `88% B+` ``.
pub fn quoted_lines(row: &str) -> String {
    let mut lines = row.lines().map(str::trim).filter(|line| line.contains(char::is_alphanumeric));
    let shown = joined(lines.by_ref().take(MOST_LINES).map(quoted), " / ");
    if lines.next().is_some() { shown + " / ..." } else { shown }
}
