//! What one run gave, and the limits that it had to keep.

use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

use crate::base::RuleId;

/// In bytes, for standard output and for any one file.
pub const MOST_OUTPUT: u64 = 64 << 20;
/// In bytes, for all the processes of a run.
pub const MOST_MEMORY: u64 = 2 << 30;

#[derive(Default)]
pub struct Outcome {
    /// Standard output, or the output file if the program has one. Only the start, if the run was stopped.
    pub answer: String,
    /// Standard output, if the answer is in a file.
    pub also_printed: String,
    /// The end of standard error.
    pub stderr: String,
    pub breach: Option<Breach>,
    /// The name of the output file, if the program did not write it.
    pub missing_file: Option<String>,
}

impl Outcome {
    /// Whether the run exceeded a limit. Its answer is then not to be judged.
    pub fn was_stopped(&self) -> bool {
        !matches!(self.breach, None | Some(Breach::BadExit(_)))
    }

    /// Whether it ended as a shell or `env` does that has not found a command.
    pub fn lacked_a_command(&self) -> bool {
        const NOT_FOUND: i32 = 127;
        matches!(self.breach, Some(Breach::BadExit(status)) if status.code() == Some(NOT_FOUND))
    }
}

/// How a run broke a `run.` rule. It displays as the rest of a sentence that starts with "the program".
#[derive(Clone, Copy)]
pub enum Breach {
    BadExit(ExitStatus),
    TooMuchMemory,
    TooSlow { limit: Duration },
    PrintedTooMuch,
    FileTooLarge,
    FilledTheDisk,
}

impl Breach {
    pub fn rule(self) -> RuleId {
        match self {
            Breach::BadExit(_) | Breach::TooMuchMemory => RuleId::RunExit,
            Breach::TooSlow { .. } => RuleId::RunTime,
            Breach::PrintedTooMuch | Breach::FileTooLarge | Breach::FilledTheDisk => {
                RuleId::RunOutput
            }
        }
    }
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mebibytes = MOST_OUTPUT >> 20;
        let gibibytes = MOST_MEMORY >> 30;
        match self {
            Breach::BadExit(status) => match status.code() {
                Some(code) => write!(f, "ended with status {code}"),
                None => write!(f, "was ended by {status}"),
            },
            Breach::TooMuchMemory => {
                write!(f, "was stopped for using more than {gibibytes} GiB of memory")
            }
            Breach::TooSlow { limit } => write!(f, "had not ended after {} s", limit.as_secs_f64()),
            Breach::PrintedTooMuch => write!(f, "printed more than {mebibytes} MiB"),
            Breach::FileTooLarge => write!(f, "wrote a file of more than {mebibytes} MiB"),
            Breach::FilledTheDisk => f.write_str("filled the disk of the temporary folder"),
        }
    }
}
