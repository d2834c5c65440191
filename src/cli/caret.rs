//! Diagnostics for a terminal: the rule, the place, the line and a caret.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::Diagnostic;
use crate::base::diagnostic::{Located, Warnings};
use crate::base::text::{counted, is_unprintable, visible};

/// An error in the file at `path`, with colour codes.
pub fn error(diagnostic: &Diagnostic, path: &str) -> String {
    render(Level::ERROR, diagnostic, path)
}

/// The warnings on the file at `path`, with colour codes.
pub fn warnings(warnings: &Warnings, path: &str) -> String {
    let mut text: String =
        warnings.kept.iter().map(|kept| render(Level::WARNING, kept, path)).collect();
    if warnings.unlisted > 0 {
        text +=
            &format!("warning: {} like those above\n", counted(warnings.unlisted, "more warning"));
    }
    text
}

fn render(level: Level, diagnostic: &Diagnostic, path: &str) -> String {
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

/// Replaces character for character, so that columns stay true.
fn harmless(text: &str) -> String {
    text.replace(|c| c != '\t' && is_unprintable(c), "\u{fffd}")
}
