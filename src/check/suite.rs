//! What is sent to an implementation, and how the answers become a report.

use super::problem::Problem;
use super::problem::{Launch, Subject, Trial};
use super::report::Report;
use super::shrink::{finding, shrink_all};
use crate::base::finding::Breach;
use crate::base::text::counted;
use crate::{Compare, RuleId};
use fastrand::Rng;
use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

/// The original grades program sorts in quadratic time.
const LARGEST_LAUNCH: usize = 1000;
/// Generated items go alone, then a few at a time, then in full launches.
const FIRST_LAUNCHES: [usize; 14] = [1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 5, 10, 40, 200];

/// How much to send, and how to judge it.
#[derive(Clone, Debug)]
pub struct Settings {
    /// How many generated squads or students follow the fixed ones.
    pub cases: usize,
    /// Decides the generated ones.
    pub seed: u64,
    /// `None` is the problem's default.
    pub compare: Option<Compare>,
    /// How many launches run at once.
    pub jobs: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Settings { cases: 10_000, seed: 0, compare: None, jobs: 1 }
    }
}

/// Is told how many items have been judged, and how many there are.
pub type Progress<'a> = &'a dyn Fn(usize, usize);

/// Runs the whole suite. Fails, with the reason, if the implementation could not be started.
pub(crate) fn run<P: Problem>(
    problem: &P,
    launch: Launch<P::Item>,
    settings: &Settings,
    progress: Progress,
) -> Result<Report, String> {
    let mut report = Report::new(problem, settings.compare);
    let subject = Subject { problem, launch, compare: report.compare };
    let mut rng = Rng::with_seed(settings.seed);
    let (vectors, (sweep, swept)) = (problem.vectors(), problem.sweep(&mut rng));
    let plan =
        format!("{}, {swept} and {} generated", counted(vectors.len(), "vector"), settings.cases);
    let fixed: Vec<Vec<P::Item>> =
        vectors.into_iter().map(|(_, items)| items).chain([sweep]).collect();
    let total = fixed.iter().map(Vec::len).sum::<usize>().saturating_add(settings.cases);
    let drawn = launch_sizes(settings.cases, &FIRST_LAUNCHES)
        .map(|size| Batch::Generated(rng.fork(), size));
    let batches = fixed.into_iter().map(Batch::Fixed).chain(drawn);
    let mut tally = send(&subject, batches, settings.jobs, &|done| progress(done, total))?;

    report.cases = tally.items;
    report.seed = Some(settings.seed);
    let (items, launches) = (counted(tally.items, P::ITEM), tally.launches);
    report.stopped_early = tally.is_hopeless();
    report.covered = match report.stopped_early {
        true => format!("Stopped early, after {items} in {launches} launches."),
        false => {
            format!("Covered {items} in {launches} launches of up to {}: {plan}.", tally.largest)
        }
    };
    let always_failed = tally.faults == tally.launches;
    let mut failures = shrink_all(&subject, std::mem::take(&mut tally.failures), always_failed);
    problem.find_causes(&mut failures, &|items| subject.retry(items));
    report.findings =
        failures.into_iter().map(|(breach, trial)| finding(&subject, breach, &trial)).collect();
    if !report.stopped_early {
        let broken: Vec<RuleId> = report.findings.iter().map(|finding| finding.rule).collect();
        report.observed = problem.observe(&broken, &|items| subject.retry(items));
    }
    report.hint = problem.hint().filter(|_| !tally.first_answer_read);
    report.stderr = tally.stderr;
    Ok(report)
}

/// Splits a number of items into launches: first those given, then the largest.
pub(crate) fn launch_sizes(mut left: usize, first: &[usize]) -> impl Iterator<Item = usize> {
    first.iter().copied().chain(std::iter::repeat(LARGEST_LAUNCH)).map_while(move |size| {
        let size = size.min(left);
        left -= size;
        (size > 0).then_some(size)
    })
}

pub(crate) enum Batch<T> {
    Fixed(Vec<T>),
    /// Drawn on the thread that launches it.
    Generated(Rng, usize),
}

/// How the launches went, in the order of the suite whatever the order in which they ended.
pub(crate) struct Tally<T> {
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
pub(crate) fn send<P: Problem>(
    subject: &Subject<P>,
    mut batches: impl Iterator<Item = Batch<P::Item>>,
    jobs: usize,
    progress: &dyn Fn(usize),
) -> Result<Tally<P::Item>, String> {
    let cancel = AtomicBool::new(false);
    let launch = |batch| match batch {
        Batch::Fixed(items) => subject.trial(items, &cancel),
        Batch::Generated(mut rng, count) => {
            subject.trial(subject.problem.generate(&mut rng, count), &cancel)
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
