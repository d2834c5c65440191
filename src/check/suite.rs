//! Sends the planned inputs, until they run out or there is no point in more.

use fastrand::Rng;

use super::coverage::Coverage;
use super::plan::{Input, Plan, in_full_runs};
use super::problem::Problem;
use super::results::{FIRST_RUNS, Results, Tally};
use super::setup::Setup;

/// After this many runs that had to be stopped at a limit, no more are made.
const MOST_STOPPED: usize = 2;

/// Sends the suite. Its failures are not yet shrunk or diagnosed.
pub fn send<P: Problem>(setup: &Setup<P>) -> Results<P> {
    let mut rng = Rng::with_seed(setup.seed);
    let plan = Plan::new(setup, &mut rng);
    let mut results = Results::new(setup.problem);
    let mut inputs = plan.inputs(&setup.size);
    if plan.starts_with_telling_items {
        send_each(setup, inputs.by_ref().take(1), &mut rng, &mut results);
        if let Some(first) = results.first.as_ref().filter(|first| !first.run.was_stopped) {
            results.problem = setup.problem.with_layout_of(&first.items, &first.run.output);
        }
    }
    let mut progress = send_each(setup, inputs, &mut rng, &mut results);

    let exhaustive_runs = results.tally.were_answered.get(plan.exhaustive.clone());
    let is_exhaustive = exhaustive_runs.is_some_and(|runs| runs.iter().all(|&answered| answered));

    // A program that answers and then ends badly, every time, is judged on the rest in a few full runs.
    let is_shortened =
        progress == Progress::GaveUp && results.tally.stopped == 0 && results.tally.answered > 0;
    if is_shortened {
        // How far the first generator has come depends on the number of jobs, and the inputs must not.
        let mut rng = Rng::with_seed(setup.seed);
        let rest = plan.shortened(setup.problem, results.tally.runs(), &mut rng);
        progress = send_each(setup, in_full_runs(&rest, &setup.size), &mut rng, &mut results);
    }

    // What was never answered breaks no rule, but nor does it show that a rule is kept.
    if progress == Progress::GaveUp && !is_exhaustive {
        results.is_inconclusive = true;
        results.tally.overall.tested.clear();
    }
    if results.tally.unanswered() > 0 {
        results.tally.overall.tested.remove(&P::COMPLETE);
    }

    let coverage = Coverage {
        exhaustive: is_exhaustive.then_some(plan.exhaustive_in_words),
        was_shortened: is_shortened,
        stopped_early: progress == Progress::GaveUp,
        unfit_vectors: plan.unfit_vectors,
    };
    results.covered = coverage.in_words(&results.tally, setup.implementation.kind(), P::ITEM);
    results
}

/// Sends just these items, in as few runs as the size allows.
pub fn send_items<P: Problem>(setup: &Setup<P>, items: &[P::Item]) -> Results<P> {
    let mut rng = Rng::with_seed(setup.seed);
    let mut results = Results::new(setup.problem);
    send_each(setup, in_full_runs(items, &setup.size), &mut rng, &mut results);
    results
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    SentAll,
    GaveUp,
}

fn send_each<'a, P: Problem>(
    setup: &Setup<P>,
    mut inputs: impl Iterator<Item = Input<'a, P>>,
    rng: &mut Rng,
    results: &mut Results<P>,
) -> Progress {
    loop {
        let next = inputs.by_ref().take(setup.implementation.jobs());
        let batch: Vec<_> = next.map(|input| input.filled(setup, rng)).collect();
        if batch.is_empty() {
            return Progress::SentAll;
        }
        if !setup.implementation.can_go_on() {
            return Progress::GaveUp;
        }
        for run in setup.implementation.run_batch(&results.problem, batch) {
            results.add(run);
            if is_hopeless(&results.tally) {
                return Progress::GaveUp;
            }
        }
    }
}

fn is_hopeless(tally: &Tally) -> bool {
    let first_runs_ended_badly = tally.runs() == FIRST_RUNS && tally.always_ends_badly();
    first_runs_ended_badly || tally.stopped >= MOST_STOPPED
}
