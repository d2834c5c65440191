//! Runs one process under `run.exit`, `run.time` and `run.output`, and leaves nothing of it behind.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, is_separator};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::error::{Error, not_run};
use super::files::decoded;
use super::limits::{self, HAS_FILLED_THE_DISK, MOST_OUTPUT};
use super::{interrupt, orphans};
use crate::base::RuleId::{self, RunExit, RunOutput, RunTime};
use crate::base::text::quoted;
use crate::check::problem::Run;

const KEPT_IF_STOPPED: u64 = 4096;
pub const KEPT_STDERR: usize = 4096;
/// Time is counted in steps, so that it stands still while we are stopped, as by Ctrl-Z.
const LONGEST_STEP: Duration = Duration::from_millis(100);
/// A pipe closes as its writers die. One that is out of our reach is not waited for longer.
const CLOSING_STEPS: usize = 20;
/// Looking at its memory and its files takes time, so that is done less often than waiting.
const BETWEEN_LOOKS: Duration = Duration::from_millis(20);
const SHORTEST_PAUSE: Duration = Duration::from_micros(100);
const LONGEST_PAUSE: Duration = Duration::from_millis(10);

/// A process and all that it starts. Dropping it kills them.
pub struct Group(Box<dyn ChildWrapper>);

impl Group {
    pub fn spawn(mut command: Command) -> io::Result<Group> {
        static NEXT_NUMBER: AtomicU64 = AtomicU64::new(1);
        let (mut runs, number) = (orphans::runs(), NEXT_NUMBER.fetch_add(1, Relaxed));
        command.env(orphans::VARIABLE, number.to_string());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let child = command.spawn()?;
        runs.push((number, child.id()));
        Ok(Group(child))
    }

    /// Waits until the process ends or passes a limit. `has_large_file` says whether it has left a file
    /// that is past the limit on output. The message of a broken rule lacks its subject, such as "the build".
    pub fn watch(
        mut self,
        timeout: Duration,
        has_large_file: impl Fn() -> bool,
    ) -> io::Result<Run> {
        let stdout = Capture::start(self.0.stdout().take(), MOST_OUTPUT)?;
        let stderr = Capture::start(self.0.stderr().take(), 0)?;
        let (id, had_room) = (self.0.id(), !limits::is_disk_full());
        let too_much_output = |has_large_file: bool| match () {
            _ if stdout.received().length > MOST_OUTPUT => Some("printed more than 64 MiB"),
            _ if has_large_file => Some("wrote a file of more than 64 MiB"),
            _ if had_room && limits::is_disk_full() => {
                HAS_FILLED_THE_DISK.store(true, Relaxed);
                Some("filled the disk of the temporary folder")
            }
            _ => None,
        };
        let (mut spent, mut next_look) = (Duration::ZERO, BETWEEN_LOOKS);
        // Only the program itself is waited for: a child that it leaves may hold the pipes for ever.
        let ended = loop {
            if interrupt::is_interrupted() {
                return Err(ErrorKind::Interrupted.into());
            } else if let Some(status) = self.0.inner_mut().try_wait()? {
                break Ok(status);
            } else if spent >= timeout {
                break Err((RunTime, format!("had not ended after {} s", timeout.as_secs_f64())));
            } else if spent >= next_look {
                next_look = spent + BETWEEN_LOOKS;
                if let Some(how) = too_much_output(limits::writes_too_much(id)) {
                    break Err((RunOutput, how.to_owned()));
                } else if limits::uses_too_much_memory(id) {
                    break Err((RunExit, "was stopped for using more than 2 GiB of memory".into()));
                }
            }
            let paused = Instant::now();
            thread::sleep((spent / 16).clamp(SHORTEST_PAUSE, LONGEST_PAUSE));
            spent += paused.elapsed().min(LONGEST_STEP);
        };
        drop(self);
        for capture in [&stdout, &stderr] {
            (0..CLOSING_STEPS).find(|_| capture.closed.recv_timeout(LONGEST_STEP).is_ok());
        }
        let ended =
            too_much_output(has_large_file()).map_or(ended, |how| Err((RunOutput, how.into())));
        let stderr = String::from_utf8_lossy(&stderr.received().end).into();
        let (was_stopped, broke) = (ended.is_err(), ended.map_or_else(Some, bad_exit));
        let mut run = Run { stderr, was_stopped, broke, ..Run::default() };
        read_output(&*stdout.received().start, &mut run)?;
        Ok(run)
    }
}

fn bad_exit(status: ExitStatus) -> Option<(RuleId, String)> {
    match status.code() {
        Some(0) => None,
        Some(code) => Some((RunExit, format!("ended with status {code}"))),
        None => Some((RunExit, format!("was ended by {status}"))),
    }
}

/// Gives a run all of its output, or the start of it if it had to be stopped.
pub fn read_output(source: impl Read, run: &mut Run) -> io::Result<()> {
    let most = if run.was_stopped { KEPT_IF_STOPPED } else { MOST_OUTPUT };
    let mut bytes = Vec::new();
    source.take(most).read_to_end(&mut bytes)?;
    run.output = decoded(bytes, None);
    Ok(())
}

impl Drop for Group {
    fn drop(&mut self) {
        // Each of these fails if all have ended already. The second is for a program that has
        // moved itself to another group.
        let _ = self.0.start_kill();
        let _ = self.0.inner_mut().start_kill();
        let _ = self.0.inner_mut().wait();
        orphans::end_run(self.0.id());
        interrupt::halt_if_interrupted();
    }
}

/// A pipe that is read to its end on a thread of its own, so that the writer never blocks.
struct Capture {
    received: Arc<Mutex<Received>>,
    closed: mpsc::Receiver<()>,
}

#[derive(Default)]
struct Received {
    length: u64,
    start: Vec<u8>,
    /// The last bytes, which is where an error is.
    end: Vec<u8>,
}

impl Capture {
    /// Keeps up to `kept` bytes of the start.
    fn start(pipe: Option<impl Read + Send + 'static>, kept: u64) -> io::Result<Self> {
        let received = Arc::<Mutex<Received>>::default();
        let shared = Arc::downgrade(&received);
        let mut pipe = pipe.expect("both outputs are piped");
        let (close, closed) = mpsc::channel();
        let copy = move || {
            let mut chunk = [0; 1 << 16];
            while let Ok(count @ 1..) = pipe.read(&mut chunk)
                && let Some(received) = shared.upgrade()
            {
                let Received { length, start, end } = &mut *received.lock().expect("unpoisoned");
                *length += count as u64;
                start.extend_from_slice(if *length <= kept { &chunk[..count] } else { &[] });
                end.extend_from_slice(&chunk[..count]);
                end.drain(..end.len().saturating_sub(KEPT_STDERR));
            }
            close.send(())
        };
        thread::Builder::new().spawn(copy)?;
        Ok(Capture { received, closed })
    }

    fn received(&self) -> MutexGuard<'_, Received> {
        self.received.lock().expect("unpoisoned")
    }
}

/// Why a program could not be started, with advice where the system's own words mislead.
pub fn start_failure(name: &str, dir: &Path, error: &io::Error) -> Error {
    let message = format!("cannot start {}: {error}", quoted(name));
    // These are Unix's numbers for too many open files, in the system and in this process.
    let is_out_of_files = cfg!(unix) && matches!(error.raw_os_error(), Some(23 | 24));
    let shortages = [ErrorKind::WouldBlock, ErrorKind::OutOfMemory, ErrorKind::StorageFull];
    match advice(name, dir, error.kind()) {
        _ if is_out_of_files || shortages.contains(&error.kind()) => message.into(),
        Some(advice) => not_run("start", format!("{message}; {advice}")),
        None => not_run("start", message),
    }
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
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(256).read_to_end(&mut start));
    let start = String::from_utf8_lossy(&start);
    let fix = match start.split('\n').next()?.strip_prefix("#!") {
        _ if kind == ErrorKind::PermissionDenied => "make it executable",
        Some(line) if line.ends_with('\r') => "its `#!` line ends in CRLF; save it with LF",
        Some(line) => &format!("its `#!` line names {}; mend that", quoted(line.trim())),
        None if read.is_err() || start.contains('\0') => return None,
        None => "it does not start with `#!`; add such a line",
    };
    Some(format!("{fix}, or put its interpreter before it, as in `python3 main.py`"))
}

/// Does the work for each item, on up to so many threads. This thread is one of them.
pub fn in_parallel<I: Send, T: Send>(
    all: Vec<I>,
    jobs: usize,
    work: impl Fn(I) -> T + Sync,
) -> Vec<T> {
    let (jobs, queue) = (jobs.min(all.len()), Mutex::new(all.into_iter().enumerate()));
    let take = || queue.lock().expect("unpoisoned").next();
    let worker = || Vec::from_iter(std::iter::from_fn(take).map(|(at, item)| (at, work(item))));
    thread::scope(|scope| {
        let start = |_| thread::Builder::new().spawn_scoped(scope, worker);
        let others = Vec::from_iter((1..jobs).flat_map(start));
        let theirs = others.into_iter().flat_map(|it| it.join().expect("a check does not panic"));
        BTreeMap::from_iter(worker().into_iter().chain(theirs)).into_values().collect()
    })
}
