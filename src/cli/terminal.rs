//! What the user sees and types: results, messages and lines of shell.

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::base::text::{is_unprintable, is_visible, joined, visible};
use crate::parse::diagnostic::{Diagnostic, Located};

pub fn stdout() -> BufWriter<StdoutLock<'static>> {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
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

/// Writes over the last line of a terminal. Other streams get nothing.
pub fn progress(text: &str) {
    if io::stderr().is_terminal() {
        eprint(&format!("\r{:40}\r{text}", ""));
    }
}

/// An error or a warning on the file at `path`: the rule, the place, the line and a caret.
pub fn with_caret(level: Level, diagnostic: &Diagnostic, path: &str) -> String {
    // It replaces character for character, so that columns stay true.
    let harmless = |text: &str| text.replace(|c| c != '\t' && is_unprintable(c), "\u{fffd}");
    let Located { cause, line, text, part } = &*diagnostic.0;
    let [before, inside, after] =
        [&text[..part.start], &text[part.clone()], &text[part.end..]].map(harmless);
    let label = format!("expected {}", cause.expected);
    let caret =
        AnnotationKind::Primary.span(before.len()..before.len() + inside.len()).label(label);
    let source = before + &inside + &after + "\n";
    let snippet = Snippet::source(source).path(visible(path)).line_start(*line).annotation(caret);
    let report = [level.primary_title(&cause.found).id(cause.rule.as_str()).element(snippet)];
    Renderer::styled().render(&report) + "\n"
}

pub fn shell_words(words: &[String]) -> String {
    joined(words.iter().map(|word| shell_word(word)), " ")
}

/// The word as a POSIX shell would have to be given it, on one line and in visible characters.
pub fn shell_word(word: &str) -> String {
    let quoted = |text: &str| shlex::try_quote(text).expect("NUL is not visible").into_owned();
    let spelled = |run: &[char]| match run[0] {
        c if is_visible(c) => quoted(&String::from_iter(run)),
        // A command's output loses its last line break, but the shell's separators end with one.
        '\n' => "\"${IFS#??}\"".to_owned(),
        c => {
            let octal: String = c.to_string().bytes().map(|it| format!("\\{it:03o}")).collect();
            format!("\"$(printf '{octal}')\"")
        }
    };
    let chars: Vec<char> = word.chars().collect();
    let runs = chars.chunk_by(|&one, &next| is_visible(one) && is_visible(next));
    if word.is_empty() { quoted(word) } else { runs.map(spelled).collect() }
}
