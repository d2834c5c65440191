//! Turns a panic of the function under test into a run that breaks `run.exit`.

use std::backtrace::Backtrace;
use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe, Location, PanicHookInfo};
use std::sync::Once;

use super::runs::{BadEnding, Run};
use crate::base::RuleId;

thread_local! {
    /// Whether a function under test is running on this thread.
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    /// What the hook saw of that function's panic.
    static CAUGHT: RefCell<Option<Panic>> = const { RefCell::new(None) };
}

pub struct Panic {
    /// Such as `panicked at src/lib.rs:7:5: attempt to add with overflow`.
    message: String,
    backtrace: String,
}

impl Panic {
    /// The run that it ended, which had given this output so far.
    pub fn into_run(self, output: String) -> Run {
        let message = format!("the function {}", self.message);
        let bad_ending = Some(BadEnding { rule: RuleId::RunExit, message });
        Run { output, stderr: self.backtrace, bad_ending, ..Run::default() }
    }
}

/// Calls the function. If it panics, the panic is given back, and not printed.
pub fn catching<T>(function: impl FnOnce() -> T) -> Result<T, Panic> {
    static WRAP_THE_HOOK: Once = Once::new();
    WRAP_THE_HOOK.call_once(wrap_the_hook);

    IS_CATCHING.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(function));
    IS_CATCHING.set(false);

    let caught = CAUGHT.take();
    result.map_err(|_| {
        // The hook sees nothing of `resume_unwind`, or once another hook has taken its place.
        caught.unwrap_or(Panic { message: "panicked".to_owned(), backtrace: String::new() })
    })
}

/// Only a panic hook learns where a panic was. Ours keeps those of a function under test, and passes all
/// others to the hook that was there before.
fn wrap_the_hook() {
    let earlier_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if IS_CATCHING.get() {
            CAUGHT.set(Some(record(info)));
        } else {
            earlier_hook(info);
        }
    }));
}

fn record(info: &PanicHookInfo) -> Panic {
    let mut message = info.to_string().replace('\n', " ");
    let backtrace = backtrace();
    if backtrace.is_empty() && info.location().is_some_and(is_in_the_standard_library) {
        message +=
            ". That is inside the standard library; set RUST_BACKTRACE=1 to see your own line";
    }
    Panic { message, backtrace }
}

/// Its files have paths such as `/rustc/1a2b/library/core/src/iter/adapters/step_by.rs`.
fn is_in_the_standard_library(location: &Location) -> bool {
    let parts: Vec<&str> = location.file().split(['/', '\\']).collect();
    parts.array_windows().any(|parts| matches!(parts, ["library", "core" | "alloc" | "std", "src"]))
}

/// If `RUST_BACKTRACE` asks for it: the frames from the start of the panic to the function under test.
fn backtrace() -> String {
    // One that was not asked for displays as a few words, which have no such frames.
    let text = Backtrace::capture().to_string();
    let frames = text.split_inclusive('\n').skip_while(|line| !line.contains("core::panicking"));
    frames.take_while(|line| !line.contains("roster_spec::check::")).collect()
}
