//! Runs one program on one input, under the limits, and kills its process group at the end. It knows no
//! problem and no command line, and prints nothing.
//!
//! For `python3 main.py {input}`, `program` writes the input to a temporary file and puts that path in the
//! command. `process` starts it, `capture` reads what it prints, and `watch` waits for its end while `memory`
//! and `disk` measure what it takes. Then `process` kills whatever it has left running, and the caller gets
//! an [`Outcome`]. If it could not even be started, `start_failure` says why.

mod capture;
mod disk;
mod error;
mod family;
#[cfg(unix)]
mod guard;
mod interrupt;
mod memory;
mod orphans;
mod outcome;
mod process;
mod program;
mod start_failure;
mod temporary;
mod watch;

pub use self::error::Error;
pub use self::outcome::{Breach, Outcome};
pub use self::program::Program;
#[cfg(feature = "cli")]
pub use self::{
    capture::KEPT_END,
    error::is_a_shortage,
    interrupt::{halt_if_interrupted, interrupt_flag, is_interrupted},
    orphans::adopt_orphans,
    process::when_no_run_is_under_way,
    temporary::Temporary,
};
