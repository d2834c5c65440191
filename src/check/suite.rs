//! What is sent to an implementation, and what its answers establish.

use fastrand::Rng;

use super::problem::{JudgedRun, LARGEST_RUN, Problem, Results, Setup, Size};
use crate::base::text::counted;

/// Generated items go alone, then a few at a time, then in full runs.
const FIRST_SIZES: [usize; 14] = [1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 5, 10, 40, 200];
/// So many runs show whether a program gets anywhere at all.
pub const FIRST_RUNS: usize = 4;
/// After so many runs that had to be stopped at a limit, no more are made.
const MOST_STOPPED: usize = 2;
/// A vector with up to so many items tests something in each of them. A longer one tests the input's length.
const SHORT_VECTOR: usize = 4;

/// Sends the whole suite, and no more.
pub fn send<P: Problem>(setup: &Setup<P>) -> Results<P> {
    let Setup { problem, size, .. } = setup;
    // By default ten full runs are generated, since it is runs that take the time.
    let cases = setup.cases.unwrap_or((10 * size.end()).max(100));
    let rng = &mut Rng::with_seed(setup.seed);
    let ((exhaustive, every), vectors) = (problem.exhaustive(rng), problem.vectors());
    let mut fixed = Vec::new();
    for (_, items) in &vectors {
        // If a run cannot hold a vector, a short one is sent in parts, and a long one is cut.
        fixed.extend(items[..items.len().min(SHORT_VECTOR.max(*size.end()))].chunks(*size.end()));
        fixed.extend((items.is_empty() && size.contains(&0)).then_some(&items[..]));
    }
    let exhaustive_runs = fixed.len()..fixed.len() + exhaustive.len().div_ceil(*size.end());
    fixed.extend(exhaustive.chunks(*size.end()));

    let mut all = Results::default();
    let generated = run_sizes(cases, &FIRST_SIZES, size).map(|size| (&[][..], size));
    let mut is_cut = all.send(setup, fixed.iter().map(|it| (*it, 0)).chain(generated), rng);
    let has_every = all.were_answered.get(exhaustive_runs).is_some_and(|it| !it.contains(&false));
    let mut notes = vec![has_every.then(|| format!("They include {every}."))];
    // A program that answers and then ends badly, every time, is judged on the rest in few runs.
    if is_cut && all.stopped == 0 && all.answered > 0 {
        let unsent = fixed[all.were_answered.len()..].concat();
        let rest = [unsent, problem.generate(rng, LARGEST_RUN.min(cases))].concat();
        is_cut = all.send(setup, rest.chunks(*size.end()).map(|items| (items, 0)), rng);
        notes.push(Some("The first runs all ended badly, so the suite was shortened.".into()));
    }
    // What was cut off breaks no rule, but nor does it show that a rule is kept.
    let unanswered = all.sent - all.answered;
    let is_shown = |&rule: &_| (has_every || !is_cut) && (rule != P::COMPLETE || unanswered == 0);
    all.overall.tested.retain(is_shown);
    let unfit = vectors.iter().filter(|(_, items)| !size.contains(&items.len())).count();
    let [unread, changed] = [counted(unanswered, P::ITEM), counted(unfit, "vector")];
    let changed = format!("For that size, {changed} had to be cut, filled up or left out.");
    notes.push((unanswered > 0).then(|| format!("{unread} got no answer that could be read.")));
    notes.push(is_cut.then(|| "The check stopped early.".into()));
    notes.push((unfit > 0).then_some(changed));
    let (runs, sent) = (counted(all.were_answered.len(), "time"), counted(all.sent, P::ITEM));
    all.covered = match setup.implementation.as_program() {
        Some(_) => format!("Ran the program {runs}, on {sent}."),
        None => format!("Gave the function {sent}."),
    };
    all.covered.extend(notes.into_iter().flatten().map(|note| format!(" {note}")));
    all
}

/// Splits a number of items into runs: first of the sizes given, then of the largest.
pub fn run_sizes(mut left: usize, first: &[usize], size: &Size) -> impl Iterator<Item = usize> {
    first.iter().copied().chain(std::iter::repeat(LARGEST_RUN)).map_while(move |wanted| {
        let count = wanted.clamp(*size.start(), *size.end()).min(left);
        left -= count;
        (count > 0).then_some(count)
    })
}

impl<P: Problem> Results<P> {
    /// Runs each input, filled up with generated items to the size beside it or to the least allowed.
    /// True if it stops early, because there is no point in more.
    pub fn send<'a>(
        &mut self,
        setup: &Setup<P>,
        inputs: impl Iterator<Item = (&'a [P::Item], usize)>,
        rng: &mut Rng,
    ) -> bool {
        let mut inputs = inputs.map(|(items, size)| {
            let lacking = size.max(*setup.size.start()).saturating_sub(items.len());
            items.iter().cloned().chain(setup.problem.generate(&mut rng.fork(), lacking)).collect()
        });
        let next_runs = || setup.implementation.run_next(setup.problem, &mut inputs);
        std::iter::repeat_with(next_runs).take_while(|runs| !runs.is_empty()).flatten().any(|run| {
            self.count(&run);
            for violation in &run.judgement.violations {
                self.failures.entry(violation.rule).or_insert_with(|| run.clone());
                self.failing_sizes.insert((violation.rule, run.items.len()));
            }
            self.first.get_or_insert(run);
            let always_ends_badly = self.bad_endings == self.were_answered.len();
            (always_ends_badly && self.bad_endings == FIRST_RUNS) || self.stopped >= MOST_STOPPED
        })
    }

    /// Adds to the totals, without keeping the run.
    pub fn count(&mut self, judged: &JudgedRun<P>) {
        let JudgedRun { items, run, judgement } = judged;
        self.were_answered.push(judged.is_answered());
        self.bad_endings += usize::from(run.broke.is_some());
        self.stopped += usize::from(run.was_stopped);
        self.sent += items.len();
        self.answered += judgement.answers.len();
        self.overall.tested.extend(&judgement.tested);
        judgement.unjudged.lines().iter().for_each(|line| self.overall.unjudged.add(line));
        self.overall.format = self.overall.format.take().or(judgement.format.clone());
        if self.stderr.is_empty() {
            self.stderr.clone_from(&run.stderr);
        }
    }
}
