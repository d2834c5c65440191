//! A program under test: its runs are judged, and one that is too slow gets a second try.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError, RwLock, RwLockReadGuard};
use std::time::{Duration, Instant};

use super::implementation::{Implementation, Kind};
use super::parallel::in_parallel;
use super::problem::Problem;
use super::runs::{BadEnding, JudgedRun, Run};
use crate::base::text::quoted;
use crate::base::{Compare, RuleId};
use crate::run::{self, Breach, Outcome};

/// A finding may be shrunk for this long, or for the time limit of a run if that is longer.
const SHRINKING_TIME: Duration = Duration::from_secs(10);

/// A brief run may take this many times as long as the slowest run that has ended, and at least this long.
const BRIEF_FACTOR: u32 = 3;
const SHORTEST_BRIEF: Duration = Duration::from_millis(100);

/// All runs share this lock, unless one needs the machine to itself.
static MACHINE: RwLock<()> = RwLock::new(());

/// Hold this during heavy work, such as a build. A second try then waits for that work to end.
/// A thread must not take it twice, and [`ProgramUnderTest`] takes it for each of its runs.
pub fn share_the_machine() -> RwLockReadGuard<'static, ()> {
    MACHINE.read().unwrap_or_else(PoisonError::into_inner)
}

/// Runs one program, in whatever folder it needs.
pub trait Runner: Sync {
    fn run(&self, input: &str, timeout: Duration) -> Result<Outcome, run::Error>;
}

/// It runs in its own folder, so it must have no input or output file.
impl Runner for run::Program {
    fn run(&self, input: &str, timeout: Duration) -> Result<Outcome, run::Error> {
        self.run_in(&self.folder, input, timeout)
    }
}

pub struct ProgramUnderTest<'a> {
    runner: &'a dyn Runner,
    compare: Compare,
    timeout: Duration,
    jobs: usize,
    /// The time of its slowest run that did not have to be stopped.
    slowest: Mutex<Duration>,
    /// Whether it has run out of time while it had the machine to itself.
    is_slow_alone: AtomicBool,
    /// Set when it must not be run again.
    halt: OnceLock<Halt>,
}

enum Halt {
    /// It could not be run.
    Error(run::Error),
    /// It broke the limit on files. Each further run might leave as much again on the user's disk.
    WroteTooMuch,
}

impl<'a> ProgramUnderTest<'a> {
    /// It gets one input at a time.
    pub fn new(runner: &'a dyn Runner, compare: Compare, timeout: Duration) -> Self {
        ProgramUnderTest {
            runner,
            compare,
            timeout,
            jobs: 1,
            slowest: Mutex::default(),
            is_slow_alone: AtomicBool::new(false),
            halt: OnceLock::new(),
        }
    }

    pub fn with_jobs(self, jobs: usize) -> Self {
        ProgramUnderTest { jobs, ..self }
    }

    /// Why it could not be run, if that happened. A report on it is then void.
    pub fn error(&self) -> Option<&run::Error> {
        match self.halt.get()? {
            Halt::Error(error) => Some(error),
            Halt::WroteTooMuch => None,
        }
    }

    /// One run, judged. The caller holds the lock on the machine.
    fn judged<P: Problem>(
        &self,
        problem: &P,
        items: &[P::Item],
        timeout: Duration,
    ) -> Option<JudgedRun<P>> {
        let outcome = self.outcome(&problem.input(items), timeout)?;
        Some(JudgedRun::of_text(problem, items.to_vec(), as_run(outcome), self.compare))
    }

    /// A program that runs out of time may only have waited for a core. So it gets another try, alone.
    fn second_try<P: Problem>(&self, problem: &P, first: JudgedRun<P>) -> Option<JudgedRun<P>> {
        if !first.breaks(RuleId::RunTime) || self.is_slow_alone.load(Ordering::Relaxed) {
            return Some(first);
        }
        let _alone = MACHINE.write();
        let second = self.judged(problem, &first.items, self.timeout)?;
        self.is_slow_alone.store(second.breaks(RuleId::RunTime), Ordering::Relaxed);
        Some(second)
    }

    /// `None` if it cannot be run, or must not be.
    fn outcome(&self, input: &str, timeout: Duration) -> Option<Outcome> {
        if self.halt.get().is_some() {
            return None;
        }
        let started = Instant::now();
        let outcome = match self.runner.run(input, timeout) {
            Ok(outcome) => outcome,
            Err(error) => {
                self.halt.get_or_init(|| Halt::Error(error));
                return None;
            }
        };

        if !outcome.was_stopped() {
            let mut slowest = self.slowest.lock().expect("no run panics");
            *slowest = started.elapsed().max(*slowest);
        }
        if matches!(outcome.breach, Some(Breach::FileTooLarge | Breach::FilledTheDisk)) {
            self.halt.get_or_init(|| Halt::WroteTooMuch);
        }
        Some(outcome)
    }
}

impl<P: Problem> Implementation<P> for ProgramUnderTest<'_> {
    fn kind(&self) -> Kind {
        Kind::Program
    }

    fn run(&self, problem: &P, items: Vec<P::Item>) -> JudgedRun<P> {
        let _shared = share_the_machine();
        self.judged(problem, &items, self.timeout).unwrap_or_else(|| JudgedRun::not_made(items))
    }

    fn run_briefly(&self, problem: &P, items: Vec<P::Item>) -> JudgedRun<P> {
        let slowest = *self.slowest.lock().expect("no run panics");
        let timeout = (BRIEF_FACTOR * slowest).max(SHORTEST_BRIEF).min(self.timeout);
        let _shared = share_the_machine();
        self.judged(problem, &items, timeout).unwrap_or_else(|| JudgedRun::not_made(items))
    }

    fn jobs(&self) -> usize {
        self.jobs
    }

    fn run_batch(&self, problem: &P, inputs: Vec<Vec<P::Item>>) -> Vec<JudgedRun<P>> {
        let runs = in_parallel(inputs, self.jobs, |items| {
            let _shared = share_the_machine();
            self.judged(problem, &items, self.timeout)
        });
        runs.into_iter().flatten().filter_map(|run| self.second_try(problem, run)).collect()
    }

    fn can_go_on(&self) -> bool {
        self.halt.get().is_none()
    }

    fn shrinking_time(&self) -> Duration {
        SHRINKING_TIME.max(self.timeout)
    }
}

fn as_run(outcome: Outcome) -> Run {
    let was_stopped = outcome.was_stopped();
    let lacked_a_command = outcome.lacked_a_command();
    let bad_ending = outcome
        .breach
        .map(|breach| BadEnding { rule: breach.rule(), message: format!("the program {breach}") });
    let notes = match outcome.missing_file {
        Some(name) => format!("; the program wrote no file {}", quoted(&name)),
        None => String::new(),
    };
    Run {
        output: outcome.answer,
        stderr: outcome.stderr,
        also_printed: outcome.also_printed,
        bad_ending,
        was_stopped,
        lacked_a_command,
        notes,
    }
}
