//! Lets the owner of this process call off every run. The command does so on Ctrl-C. The library never does.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Once this is set, each run kills its processes and halts.
pub fn interrupt_flag() -> Arc<AtomicBool> {
    Arc::clone(&INTERRUPTED)
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// After an interrupt this does not return, since what a program did then is no verdict. Whoever set the
/// flag ends the process.
pub fn halt_if_interrupted() {
    while is_interrupted() {
        thread::park();
    }
}
