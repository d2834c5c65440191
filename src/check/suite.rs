//! What is sent to an implementation, and how the answers become a report.

use super::failure::{finding, shrink_all};
use super::problem::Problem;
use super::report::Report;
use super::send::{Batch, send};
use super::trial::{Launch, Subject};
use crate::dice::Dice;
use crate::text::counted;
use crate::{Compare, RuleId};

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
pub(super) fn run<P: Problem>(
    problem: &P,
    launch: Launch<P::Item>,
    settings: &Settings,
    progress: Progress,
) -> Result<Report, String> {
    let mut report = Report::new(problem, settings.compare);
    let subject = Subject { problem, launch, compare: report.compare };
    let mut dice = Dice::new(settings.seed);
    let (vectors, (sweep, swept)) = (problem.vectors(), problem.sweep(&mut dice));
    let plan =
        format!("{}, {swept} and {} generated", counted(vectors.len(), "vector"), settings.cases);
    let fixed: Vec<Vec<P::Item>> =
        vectors.into_iter().map(|(_, items)| items).chain([sweep]).collect();
    let total = fixed.iter().map(Vec::len).sum::<usize>().saturating_add(settings.cases);
    let drawn =
        launch_sizes(settings.cases, &FIRST_LAUNCHES).map(|size| Batch::Drawn(dice.fork(), size));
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
pub(super) fn launch_sizes(mut left: usize, first: &[usize]) -> impl Iterator<Item = usize> {
    first.iter().copied().chain(std::iter::repeat(LARGEST_LAUNCH)).map_while(move |size| {
        let size = size.min(left);
        left -= size;
        (size > 0).then_some(size)
    })
}
