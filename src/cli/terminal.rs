//! What the user sees and types: results, messages, lines of shell and Ctrl-C.

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use signal_hook::consts::TERM_SIGNALS;
use unicode_width::UnicodeWidthStr;

use crate::base::text::{is_unprintable, is_visible, joined, visible};
use crate::check::problem::NoLaunch;
use crate::parse::diagnostic::{Diagnostic, Located};

/// Why a command ends without its result.
pub enum Stop {
    /// Bad usage, or a file or program that cannot be used.
    Refused(String),
    /// Bad input, as a whole message with its caret.
    BadInput(String),
    Output(io::Error),
}

impl From<String> for Stop {
    fn from(reason: String) -> Stop {
        Stop::Refused(reason)
    }
}

impl From<NoLaunch> for Stop {
    fn from((NoLaunch::CannotStart(reason) | NoLaunch::Ours(reason)): NoLaunch) -> Stop {
        Stop::Refused(reason)
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Stop {
        Stop::Output(error)
    }
}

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
pub fn tell(message: &str) {
    let _ = anstream::stderr().write_all(message.as_bytes());
}

/// Does the work. Meanwhile one line of a terminal shows the text, and the seconds that have passed.
pub fn with_progress<T>(text: &str, work: impl FnOnce() -> T) -> T {
    let (working, done) = mpsc::channel::<()>();
    let show = move || {
        for seconds in 0.. {
            tell(&format!("\r{text}: {seconds} s"));
            if done.recv_timeout(Duration::from_secs(1)) != Err(RecvTimeoutError::Timeout) {
                return tell(&format!("\r{:1$}\r", "", text.width() + 10));
            }
        }
    };
    thread::scope(|scope| {
        // If no thread can be started, the work will say so.
        let _ =
            io::stderr().is_terminal().then(|| thread::Builder::new().spawn_scoped(scope, show));
        let _working = working;
        work()
    })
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

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

/// Watches for Ctrl-C, SIGTERM and SIGQUIT, and for a hang-up unless that is to be ignored. They are
/// only noted, so that every launch can end its processes and remove its folder first.
pub fn watch_signals() -> io::Result<()> {
    for signal in TERM_SIGNALS.iter().copied().chain(hang_up()) {
        signal_hook::flag::register(signal, Arc::clone(&INTERRUPTED))?;
    }
    Ok(())
}

/// SIGHUP, if the system shows that `nohup` has not set it to be ignored. Only Linux does.
fn hang_up() -> Option<i32> {
    const SIGHUP: i32 = 1;
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    let ignored = u128::from_str_radix(ignored.trim(), 16).ok()?;
    (ignored & (1 << (SIGHUP - 1)) == 0).then_some(SIGHUP)
}
