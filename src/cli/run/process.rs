//! Runs one process under `run.exit`, `run.time` and `run.output`, and leaves nothing of it behind.

use std::io::{self, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::orphans;
use crate::RuleId::{RunExit, RunOutput, RunTime};
use crate::check::problem::Run;

const MOST_OUTPUT: usize = 64 << 20;
const KEPT_STDERR: usize = 4096;

/// Set on Ctrl-C. Every launch then ends its processes and returns.
pub static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Runs the command until it ends or breaks `run.time` or `run.output`. Fails if it cannot be
/// started, or is cancelled.
pub(crate) fn run(mut command: Command, timeout: Duration, cancel: &AtomicBool) -> io::Result<Run> {
    let is_cancelled = || cancel.load(Relaxed) || INTERRUPTED.load(Relaxed);
    if is_cancelled() {
        return Err(io::ErrorKind::Interrupted.into());
    }
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut group = Group::spawn(command)?;
    let stdout = Capture::start(group.0.stdout().take(), MOST_OUTPUT + 1);
    let stderr = Capture::start(group.0.stderr().take(), KEPT_STDERR);
    let started = Instant::now();
    // Only the program itself is waited for: a child that it leaves may hold the pipes for ever.
    let status = loop {
        let status = group.0.inner_mut().try_wait()?;
        if status.is_some() || stdout.bytes().len() > MOST_OUTPUT || started.elapsed() >= timeout {
            break status;
        }
        if is_cancelled() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        thread::sleep(
            (started.elapsed() / 16).clamp(Duration::from_micros(100), Duration::from_millis(10)),
        );
    };
    drop(group);
    let (mut output, stderr) = (stdout.finish(), stderr.finish());
    let fault = match status {
        _ if output.len() > MOST_OUTPUT => {
            Some((RunOutput, "the program printed more than 64 MiB".to_owned()))
        }
        None => {
            Some((RunTime, format!("the program had not ended after {} s", timeout.as_secs_f64())))
        }
        Some(status) => failure(status).map(|how| (RunExit, how)),
    };
    if fault.is_some() {
        output = output[..output.len().min(16 * KEPT_STDERR)].to_vec();
    }
    Ok(Run { output: lossy(output), stderr: lossy(stderr), fault })
}

fn failure(status: ExitStatus) -> Option<String> {
    match status.code() {
        Some(0) => None,
        Some(code) => Some(format!("the program ended with status {code}")),
        None => Some(format!("the program was ended by {status}")),
    }
}

/// The bytes as text, with U+FFFD for any that are not UTF-8.
pub fn lossy(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
}

/// A process and all that it starts. Dropping it kills them.
struct Group(Box<dyn ChildWrapper>);

impl Group {
    fn spawn(command: Command) -> io::Result<Group> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut launches = orphans::launches();
        let child = command.spawn()?;
        launches.push(child.id());
        Ok(Group(child))
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // Each of these fails if all have ended already. The second is for a program that has
        // moved itself to another group.
        let _ = self.0.start_kill();
        let _ = self.0.inner_mut().start_kill();
        let _ = self.0.inner_mut().wait();
        orphans::end_launch(self.0.id());
    }
}

/// The first bytes of a pipe. The rest is read and dropped, so that the writer never blocks.
struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    closed: mpsc::Receiver<()>,
}

impl Capture {
    fn start(pipe: Option<impl Read + Send + 'static>, limit: usize) -> Capture {
        let (bytes, (open, closed)) = (Arc::new(Mutex::new(Vec::new())), mpsc::channel());
        let shared = Arc::clone(&bytes);
        let mut pipe = pipe.expect("both outputs are piped");
        thread::spawn(move || {
            let mut chunk = [0; 1 << 16];
            while let Ok(count @ 1..) = pipe.read(&mut chunk) {
                let mut bytes = shared.lock().unwrap_or_else(PoisonError::into_inner);
                let room = limit - bytes.len();
                bytes.extend_from_slice(&chunk[..count.min(room)]);
            }
            drop(open);
        });
        Capture { bytes, closed }
    }

    fn bytes(&self) -> MutexGuard<'_, Vec<u8>> {
        self.bytes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The pipe closes as its writers die. One that is out of our reach is not waited for long.
    fn finish(self) -> Vec<u8> {
        let _ = self.closed.recv_timeout(Duration::from_secs(2));
        std::mem::take(&mut self.bytes())
    }
}
