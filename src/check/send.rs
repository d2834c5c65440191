//! Launches batches of input side by side, and keeps count of how they went.

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use super::problem::Problem;
use super::trial::{Subject, Trial};
use crate::RuleId;
use crate::dice::Dice;
use crate::finding::Breach;

pub(super) enum Batch<T> {
    Fixed(Vec<T>),
    /// Drawn on the thread that launches it.
    Drawn(Dice, usize),
}

/// How the launches went, in the order of the suite whatever the order in which they ended.
pub(super) struct Tally<T> {
    pub launches: usize,
    pub items: usize,
    pub largest: usize,
    pub faults: usize,
    runaways: usize,
    /// The first input that breaks each rule.
    pub failures: BTreeMap<RuleId, Trial<T>>,
    pub first_answer_read: bool,
    pub stderr: String,
}

/// Launches the batches, `jobs` at a time, until they run out or there is no point in more.
pub(super) fn send<P: Problem>(
    subject: &Subject<P>,
    mut batches: impl Iterator<Item = Batch<P::Item>>,
    jobs: usize,
    progress: &dyn Fn(usize),
) -> Result<Tally<P::Item>, String> {
    let cancel = AtomicBool::new(false);
    let launch = |batch| match batch {
        Batch::Fixed(items) => subject.trial(items, &cancel),
        Batch::Drawn(mut dice, count) => {
            subject.trial(subject.problem.draw(&mut dice, count), &cancel)
        }
    };
    let mut tally = Tally::new();
    thread::scope(|scope| {
        let mut running = VecDeque::new();
        let outcome = loop {
            let free = jobs - running.len();
            running.extend(
                batches.by_ref().take(free).map(|batch| scope.spawn(move || launch(batch))),
            );
            let Some(oldest) = running.pop_front() else { break Ok(()) };
            match oldest.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
                Ok(trial) => tally.add(trial),
                Err(reason) => break Err(reason),
            }
            progress(tally.items);
            if tally.is_hopeless() {
                break Ok(());
            }
        };
        cancel.store(true, Ordering::Relaxed);
        outcome
    })?;
    Ok(tally)
}

impl<T: Clone> Tally<T> {
    fn new() -> Self {
        let (failures, stderr) = Default::default();
        Tally {
            launches: 0,
            items: 0,
            largest: 0,
            faults: 0,
            runaways: 0,
            failures,
            first_answer_read: false,
            stderr,
        }
    }

    fn add(&mut self, trial: Trial<T>) {
        if self.launches == 0 {
            let unread = |breach: &Breach| {
                matches!(
                    breach.rule,
                    RuleId::GradesComplete | RuleId::LineupComplete | RuleId::RunExit
                )
            };
            self.first_answer_read = !trial.breaches.iter().any(unread);
        }
        self.launches += 1;
        self.items += trial.items.len();
        self.largest = self.largest.max(trial.items.len());
        self.faults += usize::from(trial.run.fault.is_some());
        self.runaways += usize::from(trial.is_runaway());
        if self.stderr.is_empty() {
            self.stderr.clone_from(&trial.run.stderr);
        }
        for breach in &trial.breaches {
            self.failures.entry(breach.rule).or_insert_with(|| trial.clone());
        }
    }

    /// Whether the program runs away, or has never once ended well.
    pub fn is_hopeless(&self) -> bool {
        self.runaways >= 2 || (self.faults >= 4 && self.faults == self.launches)
    }
}
