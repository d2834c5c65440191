//! What is sent to an implementation, and what its answers establish.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use fastrand::Rng;

use super::problem::{LARGEST_LAUNCH, Problem, Settings, Setup, Size, Trial, Tried};
use crate::base::RuleId;
use crate::base::finding::{RowFormat, Rules, Unjudged};
use crate::base::text::counted;

/// Generated items go alone, then a few at a time, then in full launches.
const FIRST_SIZES: [usize; 14] = [1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 5, 10, 40, 200];
/// So many launches show whether a program gets anywhere at all.
const FIRST_LAUNCHES: usize = 4;
const MOST_RUNAWAYS: usize = 2;
/// A vector of more items than this is about their number.
const MOST_TRAITS: usize = 4;

/// The parts of the suite, in the order in which they are sent.
#[derive(Clone, Copy)]
enum Part {
    Vector,
    Sweep,
    Generated,
    /// What is left of all three, in as few launches as will hold it.
    Rest,
}

/// How the launches went.
#[derive(Default)]
pub struct Tally<P: Problem> {
    pub counts: Counts,
    /// The first trial, unless one of the first few got a whole answer.
    pub unanswered_start: Option<Trial<P>>,
    /// The first trial that breaks each rule.
    pub failing: BTreeMap<RuleId, Trial<P>>,
    /// The sizes of all launches that break each rule.
    pub failing_sizes: BTreeMap<RuleId, BTreeSet<usize>>,
    pub tested: Rules,
    pub unjudged: Unjudged,
    /// From the first launch that had several rows, or else one.
    pub format: Option<RowFormat>,
    /// From the first launch that wrote any.
    pub stderr: String,
    pub stopped_early: bool,
    /// What was answered, in words.
    pub covered: String,
}

#[derive(Default)]
pub struct Counts {
    pub launches: usize,
    pub bad_endings: usize,
    runaways: usize,
    /// These count squads or students.
    pub answered: usize,
    sent: usize,
    largest: usize,
    rows_for_layout: usize,
    of_vectors: usize,
    of_the_sweep: usize,
    /// `None` until some of the sweep has been sent.
    is_sweep_answered: Option<bool>,
}

/// Sends the whole suite, and no more.
pub fn send<P: Problem>(setup: &Setup<P>) -> Tried<Tally<P>> {
    let Settings { cases, ref size, seed, .. } = *setup.settings;
    let mut rng = Rng::with_seed(seed);
    let (sweep, swept) = setup.problem.sweep(&mut rng);
    let vectors = setup.problem.vectors();
    let recased = setup.problem.recased(&mut rng);
    let mut fixed = Vec::new();
    for (_, items) in &vectors {
        // Of a vector that is too large, enough is sent for the traits that it has.
        let kept = &items[..items.len().min(MOST_TRAITS.max(*size.end()))];
        fixed.extend(kept.chunks(*size.end()).map(|items| (Part::Vector, items)));
        fixed.extend((kept.is_empty() && size.contains(&0)).then_some((Part::Vector, kept)));
    }
    fixed.extend(sweep.chunks(*size.end()).map(|items| (Part::Sweep, items)));
    fixed.extend(recased.chunks(*size.end()).map(|items| (Part::Generated, items)));

    let mut tally = Tally::default();
    tally.send(setup, &fixed, launch_sizes(cases, &FIRST_SIZES, size), &mut rng)?;
    // A program that answers and then ends badly, every time, is judged on the rest in few launches.
    let Counts { launches, runaways, answered, .. } = tally.counts;
    let is_hurried = tally.stopped_early && runaways == 0 && answered > 0;
    if is_hurried {
        let mut rest: Vec<_> = fixed.iter().skip(launches).flat_map(|one| one.1.to_vec()).collect();
        rest.extend(setup.problem.generate(&mut Rng::with_seed(seed), LARGEST_LAUNCH.min(cases)));
        let rest: Vec<_> = rest.chunks(*size.end()).map(|items| (Part::Rest, items)).collect();
        tally.send(setup, &rest, std::iter::empty(), &mut rng)?;
    }
    if tally.stopped_early && tally.counts.is_sweep_answered != Some(true) {
        tally.tested.clear();
    }
    // What was cut off breaks no rule, but nor does it show that everyone gets an answer.
    if tally.counts.answered < tally.counts.sent {
        tally.tested.remove(&P::COMPLETE);
    }
    tally.covered = tally.describe(setup, &swept, is_hurried);
    let unfit = vectors.iter().filter(|(_, items)| !size.contains(&items.len())).count();
    if unfit > 0 {
        let size = format!("the size {}..{}", size.start(), size.end());
        tally.covered +=
            &format!(" Cut, filled up or left out {} for {size}.", counted(unfit, "vector"));
    }
    Ok(tally)
}

/// Sends only these items, in launches of the size that is allowed.
pub fn send_these<P: Problem>(setup: &Setup<P>, items: &[P::Item]) -> Tried<Tally<P>> {
    let fixed = Vec::from_iter(items.chunks(*setup.settings.size.end()).map(|it| (Part::Rest, it)));
    let mut tally = Tally::default();
    tally.send(setup, &fixed, std::iter::empty(), &mut Rng::with_seed(setup.settings.seed))?;
    Ok(tally)
}

/// Splits a number of items into launches: first of the sizes given, then of the largest.
pub fn launch_sizes(mut left: usize, first: &[usize], size: &Size) -> impl Iterator<Item = usize> {
    first.iter().copied().chain(std::iter::repeat(LARGEST_LAUNCH)).map_while(move |wanted| {
        let count = wanted.clamp(*size.start(), *size.end()).min(left);
        left -= count;
        (count > 0).then_some(count)
    })
}

impl<P: Problem> Tally<P> {
    /// Launches the fixed inputs, and then generated ones of these sizes, until there is no point in
    /// more. Generated items also fill up an input that is too small.
    fn send(
        &mut self,
        setup: &Setup<P>,
        fixed: &[(Part, &[P::Item])],
        generated: impl Iterator<Item = usize>,
        rng: &mut Rng,
    ) -> Tried<()> {
        let all =
            fixed.iter().map(|&(_, items)| (items, 0)).chain(generated.map(|size| (&[][..], size)));
        let mut inputs = all.map(|(items, size)| {
            let lacking = size.max(*setup.settings.size.start()).saturating_sub(items.len());
            let mut input = items.to_vec();
            input.append(&mut setup.problem.generate(&mut rng.fork(), lacking));
            input
        });
        let mut parts = fixed.iter().map(|&(part, items)| (part, items.len()));
        setup.implementation.launch_each(setup.problem, &mut inputs, &mut |trial| {
            self.add(parts.next().unwrap_or((Part::Generated, 0)), trial);
            let Counts { launches, bad_endings, runaways, .. } = self.counts;
            let never_ends_well = launches == FIRST_LAUNCHES && bad_endings == FIRST_LAUNCHES;
            self.stopped_early = never_ends_well || runaways >= MOST_RUNAWAYS;
            if self.stopped_early { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }

    /// The launch held so many fixed items of this part.
    fn add(&mut self, (part, fixed): (Part, usize), trial: Trial<P>) {
        let Trial { items, launch, judgement } = &trial;
        let counts = &mut self.counts;
        match counts.launches {
            ..FIRST_LAUNCHES if trial.is_answered() => self.unanswered_start = None,
            0 => self.unanswered_start = Some(trial.clone()),
            _ => {}
        }
        match part {
            Part::Vector => counts.of_vectors += fixed.min(judgement.answers.len()),
            Part::Sweep => {
                counts.of_the_sweep += fixed.min(judgement.answers.len());
                *counts.is_sweep_answered.get_or_insert(true) &= trial.is_answered();
            }
            Part::Generated | Part::Rest => {}
        }
        if judgement.answers.len().min(2) > counts.rows_for_layout {
            counts.rows_for_layout = judgement.answers.len().min(2);
            self.format.clone_from(&judgement.format);
        }
        counts.launches += 1;
        counts.bad_endings += usize::from(launch.broke.is_some());
        counts.runaways += usize::from(launch.was_stopped);
        counts.sent += items.len();
        counts.answered += judgement.answers.len();
        counts.largest = counts.largest.max(items.len());
        self.tested.extend(&judgement.tested);
        judgement.unjudged.0.iter().for_each(|line| self.unjudged.add(line));
        if self.stderr.is_empty() {
            self.stderr.clone_from(&launch.stderr);
        }
        for finding in &judgement.findings {
            self.failing.entry(finding.rule).or_insert_with(|| trial.clone());
            self.failing_sizes.entry(finding.rule).or_default().insert(items.len());
        }
    }

    fn describe(&self, setup: &Setup<P>, swept: &str, is_hurried: bool) -> String {
        let Counts { launches, answered, largest, sent, .. } = self.counts;
        let launches = match (setup.implementation.calls(), launches) {
            // It takes one squad at a time.
            (Some(calls), _) if calls != launches => counted(calls, "call"),
            (Some(calls), _) => format!("{} of up to {largest}", counted(calls, "call")),
            (None, 1) => format!("1 launch of up to {largest}"),
            (None, _) => format!("{launches} launches of up to {largest}"),
        };
        let mut text = format!("Covered {} in {launches}", counted(answered, P::ITEM));
        if self.stopped_early {
            text += ", and stopped early";
        } else if is_hurried {
            text += ". The first ones all ended badly, so the rest of the suite was cut short and sent together";
        } else if answered > 0 {
            let Counts { of_vectors, of_the_sweep, is_sweep_answered, .. } = self.counts;
            let swept = if is_sweep_answered == Some(true) { swept } else { "a part of the sweep" };
            let generated = answered - of_vectors - of_the_sweep;
            text += &format!(
                ": {of_vectors} of the vectors, {of_the_sweep} for {swept}, and {generated} generated"
            );
        }
        match sent - answered {
            0 => text + ".",
            unanswered => text + &format!(". {unanswered} more got no answer that could be read."),
        }
    }
}
