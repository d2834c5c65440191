//! Notes a request to stop, so that every launch can end its processes and remove its folder first.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::TERM_SIGNALS;

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

/// Watches for Ctrl-C, SIGTERM and SIGQUIT, and for a hang-up unless that is to be ignored.
pub fn watch() -> io::Result<()> {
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
