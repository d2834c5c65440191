//! Says so when a function under test does not return, since the test would otherwise hang in silence.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::panics::{Panic, catching};
use super::problem::Problem;
use crate::base::text::clipped;

/// In characters. The largest class fits, and so do a dozen of the largest squads.
const LONGEST_INPUT: usize = 70_000;

/// A thread that times each call. It ends when this is dropped, or once it has spoken.
pub struct Watchdog<P: Problem> {
    events: Sender<Event<P>>,
}

enum Event<P: Problem> {
    Called(Vec<P::Item>),
    Returned,
}

impl<P: Problem> Watchdog<P> {
    pub fn start(problem: P, timeout: Duration) -> Self {
        let (events, received) = mpsc::channel();
        // On a system with no threads the check is as good, and only lacks this line.
        let _ = thread::Builder::new().spawn(move || {
            if let Some(items) = first_late_call::<P>(&received, timeout) {
                speak(&problem.input(&items), timeout);
            }
        });
        Watchdog { events }
    }

    /// Calls the function under test, which has these items as its input.
    pub fn call<T>(&self, items: &[P::Item], function: impl FnOnce() -> T) -> Result<T, Panic> {
        // Sending fails once the thread has ended, and then there is no more to say.
        let _ = self.events.send(Event::Called(items.to_vec()));
        let result = catching(function);
        let _ = self.events.send(Event::Returned);
        result
    }
}

/// The input of the first call that has not returned in time. `None` if the check ends first.
fn first_late_call<P: Problem>(
    events: &Receiver<Event<P>>,
    timeout: Duration,
) -> Option<Vec<P::Item>> {
    while let Ok(Event::Called(items)) = events.recv() {
        if let Err(RecvTimeoutError::Timeout) = events.recv_timeout(timeout) {
            return Some(items);
        }
    }
    None
}

fn speak(input: &str, timeout: Duration) {
    let line = format!(
        "roster-spec: the function has not returned after {} s. It cannot be stopped; for that, check it \
         as a program, with `Check::lineup_program` or `Check::grades_program`. Its input is {:?}\n",
        timeout.as_secs_f64(),
        clipped(input, LONGEST_INPUT),
    );
    // A test holds back what `eprintln!` prints until it ends, and this one may never end.
    let _ = io::stderr().write_all(line.as_bytes());
}
