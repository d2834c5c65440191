//! Runs one process under `run.exit`, `run.time` and `run.output`, and leaves nothing of it behind.

use std::io::{self, ErrorKind, Read, Seek, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};
use tempfile::SpooledTempFile;

use super::{orphans, signals};
use crate::RuleId::{self, RunExit, RunOutput, RunTime};
use crate::check::problem::Launch;
use crate::cli::files::decoded;

pub const MOST_OUTPUT: u64 = 64 << 20;
/// More output than this waits in a temporary file, so that many runaways at once cost no memory.
const OUTPUT_IN_MEMORY: usize = 1 << 20;
const KEPT_OF_A_RUNAWAY: u64 = 4096;
pub const KEPT_STDERR: usize = 4096;
/// A pipe closes as its writers die. One that is out of our reach is not waited for longer.
const CLOSING_TIME: Duration = Duration::from_secs(2);

/// A process and all that it starts. Dropping it kills them.
pub struct Group(Box<dyn ChildWrapper>);

impl Group {
    pub fn spawn(mut command: Command) -> io::Result<Group> {
        let mut launches = orphans::launches();
        launches.count += 1;
        let number = launches.count;
        command
            .env(orphans::VARIABLE, number.to_string())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let child = command.spawn()?;
        launches.running.push((number, child.id()));
        Ok(Group(child))
    }

    /// Waits until the process ends or runs away. `written` says how large its output file is.
    /// Fails if the launch is cancelled, or through trouble of our own.
    pub fn watch(
        mut self,
        timeout: Duration,
        cancel: &AtomicBool,
        written: impl Fn() -> u64,
    ) -> io::Result<Launch> {
        let stdout = Capture::start(
            self.0.stdout().take(),
            Spool { file: SpooledTempFile::new(OUTPUT_IN_MEMORY), length: 0 },
        )?;
        let stderr = Capture::start(self.0.stderr().take(), Tail(Vec::new()))?;
        let started = Instant::now();
        // Only the program itself is waited for: a child that it leaves may hold the pipes for ever.
        let status = loop {
            let status = self.0.inner_mut().try_wait()?;
            if cancel.load(Relaxed) || signals::is_interrupted() {
                return Err(ErrorKind::Interrupted.into());
            }
            if status.is_some()
                || stdout.sink().as_ref().map_or(0, |spool| spool.length).max(written())
                    > MOST_OUTPUT
                || started.elapsed() >= timeout
            {
                break status;
            }
            thread::sleep(
                (started.elapsed() / 16)
                    .clamp(Duration::from_micros(100), Duration::from_millis(10)),
            );
        };
        drop(self);
        let (mut stdout, stderr) = (stdout.finish()?, stderr.finish()?);
        let broke = match status {
            _ if stdout.length.max(written()) > MOST_OUTPUT => {
                Some((RunOutput, "the program printed more than 64 MiB".to_owned()))
            }
            None => {
                let seconds = timeout.as_secs_f64();
                Some((
                    RunTime,
                    format!(
                        "the program had not ended after {seconds} s; if it is only slow, raise --timeout"
                    ),
                ))
            }
            Some(status) => bad_exit(status),
        };
        let mut launch = Launch {
            output: String::new(),
            stderr: String::from_utf8_lossy(&stderr.0).into(),
            broke,
        };
        stdout.file.rewind()?;
        launch.output = read_output(&mut stdout.file, &launch)?;
        Ok(launch)
    }
}

/// All of a launch's output, or the start of a runaway's.
pub fn read_output(source: impl Read, launch: &Launch) -> io::Result<String> {
    let mut bytes = Vec::new();
    source
        .take(if launch.is_runaway() { KEPT_OF_A_RUNAWAY } else { MOST_OUTPUT })
        .read_to_end(&mut bytes)?;
    Ok(decoded(bytes, None))
}

fn bad_exit(status: ExitStatus) -> Option<(RuleId, String)> {
    match status.code() {
        Some(0) => None,
        Some(code) => Some((RunExit, format!("the program ended with status {code}"))),
        None => Some((RunExit, format!("the program was ended by {status}"))),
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

/// What a thread does with each piece that it reads from a pipe.
trait Sink: Send + 'static {
    fn add(&mut self, bytes: &[u8]) -> io::Result<()>;
}

/// Keeps output up to the limit, and counts the rest.
struct Spool {
    file: SpooledTempFile,
    length: u64,
}

impl Sink for Spool {
    fn add(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.length += bytes.len() as u64;
        if self.length > MOST_OUTPUT { Ok(()) } else { self.file.write_all(bytes) }
    }
}

/// Keeps the last bytes, which is where an error is.
struct Tail(Vec<u8>);

impl Sink for Tail {
    fn add(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.extend_from_slice(bytes);
        self.0.drain(..self.0.len().saturating_sub(KEPT_STDERR));
        Ok(())
    }
}

/// A pipe that is read to its end on a thread of its own, so that the writer never blocks.
struct Capture<S> {
    sink: Arc<Mutex<Option<S>>>,
    closed: mpsc::Receiver<io::Result<()>>,
}

impl<S: Sink> Capture<S> {
    fn start(pipe: Option<impl Read + Send + 'static>, sink: S) -> io::Result<Self> {
        let (sink, (close, closed)) = (Arc::new(Mutex::new(Some(sink))), mpsc::channel());
        let (shared, mut pipe) = (Arc::clone(&sink), pipe.expect("both outputs are piped"));
        let mut copy = move || {
            let mut chunk = [0; 1 << 16];
            while let Ok(count @ 1..) = pipe.read(&mut chunk)
                && let Some(sink) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner)
            {
                sink.add(&chunk[..count])?;
            }
            Ok(())
        };
        thread::Builder::new().spawn(move || close.send(copy()))?;
        Ok(Capture { sink, closed })
    }

    fn sink(&self) -> MutexGuard<'_, Option<S>> {
        self.sink.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn finish(self) -> io::Result<S> {
        self.closed.recv_timeout(CLOSING_TIME).unwrap_or(Ok(()))?;
        Ok(self.sink().take().expect("only this takes it"))
    }
}
