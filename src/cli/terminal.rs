//! What the user sees and types: results, messages and lines of shell.

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::base::text::{is_unprintable, is_visible, joined, visible};
use crate::parse::diagnostic::{Diagnostic, Located};

/// Standard output for answers, which may be many.
pub fn stdout() -> BufWriter<StdoutLock<'static>> {
    const BUFFER_BYTES: usize = 64 * 1024;
    BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock())
}

/// Prints a report, in colour on a terminal. A closed pipe does not change the verdict.
pub fn print(report: &str) -> io::Result<()> {
    match anstream::stdout().write_all(report.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// Writes to standard error, in colour if that is a terminal. There is nowhere to report a failure.
pub fn eprint(message: &str) {
    let _ = anstream::stderr().write_all(message.as_bytes());
}

pub fn warn(message: &str) {
    eprint(&format!("warning: {message}\n"));
}

/// Writes over the last line of a terminal. Other streams get nothing.
pub fn progress(text: &str) {
    const WIDEST_TEXT: usize = 40;
    if io::stderr().is_terminal() {
        let spaces = " ".repeat(WIDEST_TEXT);
        eprint(&format!("\r{spaces}\r{text}"));
    }
}

/// An error, a warning or a note on the file at `path`: the rule, the place, the line and a caret.
pub fn with_caret(level: Level, diagnostic: &Diagnostic, path: &str) -> String {
    let Located { cause, line, text, part } = &*diagnostic.0;
    let before = harmless(&text[..part.start]);
    let inside = harmless(&text[part.clone()]);
    let after = harmless(&text[part.end..]);

    let caret = AnnotationKind::Primary.span(before.len()..before.len() + inside.len());
    let caret = caret.label(cause.expected.map(|expected| format!("expected {expected}")));
    let source = format!("{before}{inside}{after}\n");
    let snippet = Snippet::source(source).path(visible(path)).line_start(*line);

    let title = level.primary_title(&cause.found).id(cause.rule.as_str());
    let message = title.element(snippet.annotation(caret));
    Renderer::styled().render(&[message]) + "\n"
}

/// The text with nothing that could steer a terminal. One character replaces one, so columns stay true.
fn harmless(text: &str) -> String {
    text.replace(|c| c != '\t' && is_unprintable(c), "\u{fffd}")
}

/// The words as one line for a POSIX shell.
pub fn shell_words(words: &[String]) -> String {
    joined(words.iter().map(|word| shell_word(word)), " ")
}

/// The word as a POSIX shell would have to be given it, on one line and in visible characters.
pub fn shell_word(word: &str) -> String {
    if word.is_empty() {
        return shell_quoted(word);
    }

    // Each piece is a run of visible characters, or one that is not visible.
    let chars: Vec<char> = word.chars().collect();
    let mut spelt = String::new();
    for piece in chars.chunk_by(|&c, &next| is_visible(c) && is_visible(next)) {
        if is_visible(piece[0]) {
            spelt.push_str(&shell_quoted(&String::from_iter(piece)));
        } else {
            spelt.push_str(&shell_expansion(piece[0]));
        }
    }
    spelt
}

fn shell_quoted(visible_text: &str) -> String {
    let quoted = shlex::try_quote(visible_text);
    quoted.expect("only NUL cannot be quoted, and it is not visible").into_owned()
}

/// Visible text that a shell expands to this character.
fn shell_expansion(c: char) -> String {
    // A shell drops a line break that ends the output of `printf`. Its variable IFS holds a space, a tab
    // and a line break, so this takes the first two away.
    if c == '\n' {
        return r#""${IFS#??}""#.to_owned();
    }
    let octal = joined(c.to_string().bytes().map(|byte| format!("\\{byte:03o}")), "");
    format!(r#""$(printf '{octal}')""#)
}
