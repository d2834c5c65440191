//! Ends a check on Ctrl-C, whatever it is doing, and leaves no process or folder behind.

use std::sync::Arc;
use std::time::Duration;
use std::{fs, io, thread};

use signal_hook::consts::TERM_SIGNALS;
use signal_hook::flag::register;

use super::terminal::warn;
use crate::class::kept_file::KeptFile;
use crate::run::{self, Temporary};

/// What a shell reports for a command that Ctrl-C ended.
const EXIT_CODE: i32 = 130;
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);
const SIGHUP: i32 = 1;

/// Watches for Ctrl-C, SIGTERM and SIGQUIT, and on Linux for a hang-up, unless that is to be ignored.
pub fn watch() -> io::Result<()> {
    for &signal in TERM_SIGNALS {
        register(signal, run::interrupt_flag())?;
    }
    if is_ignored(SIGHUP) == Some(false) {
        register(SIGHUP, run::interrupt_flag())?;
    }
    // Under `ulimit -f`, a write of our own then fails with a message, and does not kill us.
    #[cfg(unix)]
    register(signal_hook::consts::SIGXFSZ, Arc::default())?;

    // This takes a thread of its own, since the main one may be blocked, as on a full pipe.
    thread::Builder::new().spawn(exit_once_interrupted)?;
    Ok(())
}

/// Each run sees the interrupt, and ends its own processes. This waits for the last of them.
fn exit_once_interrupted() {
    loop {
        thread::sleep(BETWEEN_LOOKS);
        if run::is_interrupted() {
            run::when_no_run_is_under_way(|| {
                Temporary::remove_all();
                for message in KeptFile::put_back_all() {
                    warn(&message);
                }
                signal_hook::low_level::exit(EXIT_CODE);
            });
        }
    }
}

/// Whether this process ignores a signal, as it does SIGHUP under `nohup`. Only Linux tells.
fn is_ignored(signal: i32) -> Option<bool> {
    // The line has a bit for each signal, the lowest for signal 1: `SigIgn: 0000000000000001`.
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let digits = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    let ignored = u128::from_str_radix(digits.trim(), 16).ok()?;
    Some(ignored & (1 << (signal - 1)) != 0)
}
