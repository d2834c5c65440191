//! Runs one process under `run.exit`, `run.time` and `run.output`, and leaves nothing of it behind.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, is_separator};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};
use tempfile::SpooledTempFile;

use super::files::decoded;
use super::{orphans, terminal};
use crate::base::RuleId::{RunExit, RunOutput, RunTime};
use crate::base::text::quoted;
use crate::check::problem::{Launch, NoLaunch};

const MOST_OUTPUT: u64 = 64 << 20;
/// More output than this waits in a temporary file, so that many runaways at once cost no memory.
const OUTPUT_IN_MEMORY: usize = 1 << 20;
const KEPT_OF_A_RUNAWAY: u64 = 4096;
pub const KEPT_STDERR: usize = 4096;
/// Time is counted in steps, so that it stands still while we are stopped, as by Ctrl-Z.
const LONGEST_STEP: Duration = Duration::from_millis(100);
/// A pipe closes as its writers die. One that is out of our reach is not waited for longer.
const CLOSING_STEPS: usize = 20;
const SHORTEST_PAUSE: Duration = Duration::from_micros(100);
const LONGEST_PAUSE: Duration = Duration::from_millis(10);

/// A process and all that it starts. Dropping it kills them.
pub struct Group(Box<dyn ChildWrapper>);

impl Group {
    pub fn spawn(mut command: Command) -> io::Result<Group> {
        let mut launches = orphans::launches();
        launches.count += 1;
        let number = launches.count;
        command.env(orphans::VARIABLE, number.to_string());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let child = command.spawn()?;
        launches.running.push((number, child.id()));
        Ok(Group(child))
    }

    /// Waits until the process ends or runs away. Its output file counts as its output does. Fails
    /// if the launch is cancelled, or through trouble of our own.
    pub fn watch(
        mut self,
        noun: &str,
        timeout: Duration,
        output_file: Option<&Path>,
        cancel: &AtomicBool,
    ) -> io::Result<Launch> {
        let stdout = Capture::start(self.0.stdout().take(), MOST_OUTPUT)?;
        let stderr = Capture::start(self.0.stderr().take(), 0)?;
        let is_too_long = || {
            let written =
                output_file.and_then(|path| path.metadata().ok()).map_or(0, |it| it.len());
            lock(&stdout.received).length.max(written) > MOST_OUTPUT
        };
        let mut spent = Duration::ZERO;
        // Only the program itself is waited for: a child that it leaves may hold the pipes for ever.
        let status = loop {
            let status = self.0.inner_mut().try_wait()?;
            if cancel.load(Relaxed) || terminal::is_interrupted() {
                return Err(ErrorKind::Interrupted.into());
            }
            if status.is_some() || is_too_long() || spent >= timeout {
                break status;
            }
            let paused = Instant::now();
            thread::sleep((spent / 16).clamp(SHORTEST_PAUSE, LONGEST_PAUSE));
            spent += paused.elapsed().min(LONGEST_STEP);
        };
        drop(self);
        for capture in [&stdout, &stderr] {
            let mut steps =
                (0..CLOSING_STEPS).flat_map(|_| capture.closed.recv_timeout(LONGEST_STEP));
            steps.next().unwrap_or(Ok(()))?;
        }
        let seconds = timeout.as_secs_f64();
        let broke = match status.map(|status| (status, status.code())) {
            _ if is_too_long() => Some((RunOutput, "printed more than 64 MiB".to_owned())),
            None => Some((RunTime, format!("had not ended after {seconds} s"))),
            Some((_, Some(0))) => None,
            Some((_, Some(code))) => Some((RunExit, format!("ended with status {code}"))),
            Some((signal, None)) => Some((RunExit, format!("was ended by {signal}"))),
        };
        let mut launch = Launch {
            output: String::new(),
            stderr: String::from_utf8_lossy(&lock(&stderr.received).end).into(),
            broke: broke.map(|(rule, how)| (rule, format!("the {noun} {how}"))),
        };
        let start = &mut lock(&stdout.received).start;
        start.rewind()?;
        read_output(start, &mut launch)?;
        Ok(launch)
    }
}

/// Gives a launch all of its output, or a runaway the start of it.
pub fn read_output(source: impl Read, launch: &mut Launch) -> io::Result<()> {
    let most = if launch.is_runaway() { KEPT_OF_A_RUNAWAY } else { MOST_OUTPUT };
    let mut bytes = Vec::new();
    source.take(most).read_to_end(&mut bytes)?;
    launch.output = decoded(bytes, None);
    Ok(())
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

/// A pipe that is read to its end on a thread of its own, so that the writer never blocks.
struct Capture {
    received: Arc<Mutex<Received>>,
    closed: mpsc::Receiver<io::Result<()>>,
}

struct Received {
    length: u64,
    start: SpooledTempFile,
    /// The last bytes, which is where an error is.
    end: Vec<u8>,
}

impl Capture {
    /// Keeps up to `kept` bytes of the start.
    fn start(pipe: Option<impl Read + Send + 'static>, kept: u64) -> io::Result<Self> {
        let start = SpooledTempFile::new(OUTPUT_IN_MEMORY);
        let received = Arc::new(Mutex::new(Received { length: 0, start, end: Vec::new() }));
        let shared = Arc::downgrade(&received);
        let mut pipe = pipe.expect("both outputs are piped");
        let mut copy = move || {
            let mut chunk = [0; 1 << 16];
            while let Ok(count @ 1..) = pipe.read(&mut chunk)
                && let Some(received) = shared.upgrade()
            {
                let Received { length, start, end } = &mut *lock(&received);
                *length += count as u64;
                start.write_all(if *length <= kept { &chunk[..count] } else { &[] })?;
                end.extend_from_slice(&chunk[..count]);
                end.drain(..end.len().saturating_sub(KEPT_STDERR));
            }
            Ok(())
        };
        let (close, closed) = mpsc::channel();
        thread::Builder::new().spawn(move || close.send(copy()))?;
        Ok(Capture { received, closed })
    }
}

fn lock(received: &Mutex<Received>) -> MutexGuard<'_, Received> {
    received.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Why a program could not be started, with advice where the system's own words mislead.
pub fn start_failure(name: &str, dir: &Path, error: &io::Error) -> NoLaunch {
    let message = format!("cannot start {}: {error}", quoted(name));
    // These are Unix's numbers for too many open files, in the system and in this process.
    let is_out_of_files = cfg!(unix) && matches!(error.raw_os_error(), Some(23 | 24));
    if is_out_of_files || matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::OutOfMemory) {
        return NoLaunch::Ours(message);
    }
    let advice = advice(name, dir, error.kind()).map(|advice| format!("; {advice}"));
    NoLaunch::CannotStart(message + &advice.unwrap_or_default())
}

fn advice(name: &str, dir: &Path, kind: ErrorKind) -> Option<String> {
    if !dir.is_dir() {
        return Some("its folder does not exist".to_owned());
    }
    let path = Some(dir.join(name)).filter(|path| path.is_file())?;
    if !name.contains(is_separator) {
        let path = quoted(&format!("./{name}"));
        return Some(format!("for the file in this folder, write {path}"));
    }
    if kind == ErrorKind::PermissionDenied {
        return Some("make it executable, or put its interpreter before it".to_owned());
    }
    let mut start = Vec::new();
    File::open(path).ok()?.take(256).read_to_end(&mut start).ok()?;
    let start = String::from_utf8_lossy(&start);
    let first_line = start.split('\n').next()?;
    Some(match first_line.strip_prefix("#!") {
        Some(line) if line.ends_with('\r') => "its `#!` line ends in CRLF; save it with LF line ends, or put its interpreter before it".to_owned(),
        Some(line) => format!("its `#!` line names {}, which cannot be started", quoted(line.trim())),
        None if start.contains('\0') => return None,
        None => "it does not start with `#!`; add such a line, or put its interpreter before it, as in `python3 main.py`".to_owned(),
    })
}
