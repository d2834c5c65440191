//! Ends a check on Ctrl-C, whatever it is doing, and leaves no process or folder behind.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::time::Duration;
use std::{io, thread};

use signal_hook::consts::TERM_SIGNALS;

use super::{folders, orphans};

const PAUSE: Duration = Duration::from_millis(50);

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

/// After an interrupt, this does not return: what a program did then is no verdict.
pub fn halt_if_interrupted() {
    while is_interrupted() {
        thread::park();
    }
}

/// Watches for Ctrl-C, SIGTERM and SIGQUIT, and for a hang-up unless that is to be ignored.
pub fn watch() -> io::Result<()> {
    for signal in TERM_SIGNALS.iter().copied().chain(hang_up()) {
        signal_hook::flag::register(signal, Arc::clone(&INTERRUPTED))?;
    }
    // Under `ulimit -f`, a write of our own then fails with a message, and does not kill us.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
    let clean_up = || loop {
        thread::sleep(PAUSE);
        // Each run ends its own processes. While this lock is held, no other can start.
        let runs = orphans::runs();
        if is_interrupted() && runs.is_empty() {
            // The second time is for what another thread was still writing.
            (0..2).for_each(|_| folders::remove_all());
            signal_hook::low_level::exit(130);
        }
    };
    thread::Builder::new().spawn(clean_up).map(drop)
}

/// SIGHUP, if the system shows that `nohup` has not set it to be ignored. Only Linux does.
fn hang_up() -> Option<i32> {
    const SIGHUP: i32 = 1;
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    let ignored = u128::from_str_radix(ignored.trim(), 16).ok()?;
    (ignored & (1 << (SIGHUP - 1)) == 0).then_some(SIGHUP)
}
