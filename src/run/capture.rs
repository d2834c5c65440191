//! Reads a program's standard output or standard error as it comes, so that the program never blocks on it.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;
use std::{mem, thread};

/// This many bytes of the end are kept, since that is where an error message is.
pub const KEPT_END: usize = 4096;
/// What a pipe holds on Linux.
const CHUNK: usize = 64 << 10;

/// A pipe that is being read on a thread of its own.
pub struct Capture {
    received: Arc<Mutex<Received>>,
    /// Nothing is sent here. The thread drops the other end when the pipe closes.
    closed: Receiver<()>,
}

#[derive(Default)]
pub struct Received {
    /// How many bytes came in all.
    pub length: u64,
    pub start: Vec<u8>,
    pub end: Vec<u8>,
}

impl Capture {
    /// Keeps up to `kept_start` bytes of the start.
    pub fn start(pipe: impl Read + Send + 'static, kept_start: u64) -> io::Result<Capture> {
        let received = Arc::default();
        let shared = Arc::downgrade(&received);
        let (open, closed) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            read_all(pipe, &shared, kept_start);
            drop(open);
        })?;
        Ok(Capture { received, closed })
    }

    /// How many bytes have come so far.
    pub fn length(&self) -> u64 {
        self.received.lock().expect("the reader does not panic").length
    }

    /// Waits for the pipe to close, which it does as its writers die. One that is out of our reach is given
    /// two seconds. They pass in steps, so that Ctrl-Z does not use them up.
    pub fn finish(self) -> Received {
        const STEP: Duration = Duration::from_millis(100);
        const STEPS: usize = 20;
        for _ in 0..STEPS {
            if self.closed.recv_timeout(STEP) != Err(RecvTimeoutError::Timeout) {
                break;
            }
        }
        mem::take(&mut *self.received.lock().expect("the reader does not panic"))
    }
}

/// Reads until the pipe closes, or until the capture is gone.
fn read_all(mut pipe: impl Read, received: &Weak<Mutex<Received>>, kept_start: u64) {
    let mut buffer = vec![0; CHUNK];
    loop {
        let count = match pipe.read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => return,
            Ok(count) => count,
        };
        let Some(received) = received.upgrade() else { return };
        let mut received = received.lock().expect("the watcher does not panic");
        let chunk = &buffer[..count];

        received.length += count as u64;
        if received.length <= kept_start {
            received.start.extend_from_slice(chunk);
        }
        received.end.extend_from_slice(chunk);
        let surplus = received.end.len().saturating_sub(KEPT_END);
        received.end.drain(..surplus);
    }
}
