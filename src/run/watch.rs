//! Waits for a process to end, and stops it at a limit: `run.exit`, `run.time` and `run.output`.

use std::time::{Duration, Instant};
use std::{io, thread};

use super::capture::Capture;
use super::disk::Disk;
use super::interrupt::{halt_if_interrupted, is_interrupted};
use super::memory::uses_too_much_memory;
use super::outcome::{Breach, MOST_OUTPUT};
use super::process::Process;

/// Looking at a run's memory and files takes time, so that is done less often than asking if it has ended.
const BETWEEN_LOOKS: Duration = Duration::from_millis(20);
/// A step of waiting that takes longer means that we were stopped, as by Ctrl-Z. The rest of it does not count.
const LONGEST_STEP: Duration = Duration::from_millis(100);

/// A process that has ended, or has been stopped.
pub struct Ended {
    pub stdout: Vec<u8>,
    /// Only its end.
    pub stderr: Vec<u8>,
    pub breach: Option<Breach>,
}

pub fn watch(mut process: Process, mut disk: Disk, timeout: Duration) -> io::Result<Ended> {
    let stdout = Capture::start(process.take_stdout(), MOST_OUTPUT)?;
    let stderr = Capture::start(process.take_stderr(), 0)?;
    let breach = wait(&mut process, &stdout, &mut disk, timeout);
    drop(process);
    halt_if_interrupted();

    let stdout = stdout.finish();
    let stderr = stderr.finish();
    // A quick run can exceed a limit on output, and end, before anybody looks.
    let breach = if stdout.length > MOST_OUTPUT {
        Some(Breach::PrintedTooMuch)
    } else {
        disk.breach_at_the_end().or(breach?)
    };
    Ok(Ended { stdout: stdout.start, stderr: stderr.end, breach })
}

/// Returns when the program has ended or has to be stopped. `None` if it ended well.
fn wait(
    process: &mut Process,
    stdout: &Capture,
    disk: &mut Disk,
    timeout: Duration,
) -> io::Result<Option<Breach>> {
    let mut spent = Duration::ZERO;
    let mut next_look = BETWEEN_LOOKS;
    while !is_interrupted() {
        let step = Instant::now();
        match process.exit_status()? {
            Some(status) if status.success() => return Ok(None),
            Some(status) => return Ok(Some(Breach::BadExit(status))),
            None if spent >= timeout => return Ok(Some(Breach::TooSlow { limit: timeout })),
            None => {}
        }
        if spent >= next_look {
            next_look = spent + BETWEEN_LOOKS;
            if let Some(breach) = look(process, stdout, disk) {
                return Ok(Some(breach));
            }
        }
        pause(spent);
        spent += step.elapsed().min(LONGEST_STEP);
    }
    Err(io::ErrorKind::Interrupted.into())
}

/// The limit on output or memory that a running program has exceeded, if any.
fn look(process: &Process, stdout: &Capture, disk: &mut Disk) -> Option<Breach> {
    if stdout.length() > MOST_OUTPUT {
        return Some(Breach::PrintedTooMuch);
    }
    if let Some(breach) = disk.breach_so_far(process.family) {
        return Some(breach);
    }
    if uses_too_much_memory(process.family) {
        return Some(Breach::TooMuchMemory);
    }
    None
}

/// Sleeps for a sixteenth of the time spent so far, so that the end of a short run is seen at once and a long
/// run costs little.
fn pause(spent: Duration) {
    const SHORTEST: Duration = Duration::from_micros(100);
    const LONGEST: Duration = Duration::from_millis(10);
    thread::sleep((spent / 16).clamp(SHORTEST, LONGEST));
}
