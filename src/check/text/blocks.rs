//! The pieces that a report is set from: paragraphs, and indented lines under a title.

use crate::base::text::{clipped, counted, joined, visible};

/// Two squads, and little more.
pub const MOST_LINES: usize = 50;
pub const WIDEST_LINE: usize = 240;

/// The text after an empty line, with all of its lines but the first indented. `None` gives nothing.
pub fn paragraph(text: Option<&str>) -> String {
    match text {
        Some(text) => format!("\n{}\n", joined(text.lines().map(visible), "\n  ")),
        None => String::new(),
    }
}

/// A line of users' text, fit to stand in a block.
pub fn shown(line: &str) -> String {
    visible(&clipped(&line.replace('\t', "    "), WIDEST_LINE))
}

/// The first lines, indented under a title, or nothing if there are none.
pub fn block(title: &str, lines: impl IntoIterator<Item = String>) -> String {
    let mut lines = lines.into_iter().peekable();
    if lines.peek().is_none() {
        return String::new();
    }

    let mut text = format!("  {title}:\n");
    for line in lines.by_ref().take(MOST_LINES) {
        text += format!("    {line}").trim_end();
        text += "\n";
    }
    let left_out = lines.count();
    if left_out > 0 {
        text += &format!("    ... and {}\n", counted(left_out, "more line"));
    }
    text
}

/// A block of the text's last lines, which is where an error is. Dots stand for the others.
pub fn last_lines(title: &str, text: &str, most: usize) -> String {
    let mut lines: Vec<&str> = text.lines().collect();
    if lines.len() > most {
        lines.drain(..lines.len() - most);
        lines[0] = "...";
    }
    block(title, lines.into_iter().map(shown))
}
