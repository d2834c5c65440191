//! Colour codes. Text is always made with them, and they are taken out for all but a terminal.

pub const BOLD: &str = "1";
pub const RED: &str = "31";
pub const GREEN: &str = "32";

pub fn painted(style: &str, text: &str) -> String {
    format!("\x1b[{style}m{text}\x1b[0m")
}

pub fn unpainted(text: &str) -> String {
    anstream::adapter::strip_str(text).collect()
}
