//! What is sent to an implementation, and what its answers establish.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{ControlFlow, RangeInclusive};

use fastrand::Rng;

use super::problem::{Failure, Implementation, NoLaunch, Problem, Trial};
use super::shrink::shrunk_failures;
use crate::base::finding::PassedOver;
use crate::base::text::{counted, listed};
use crate::{Compare, RuleId};

/// The most squads or students in plain input.
pub const LARGEST_LAUNCH: usize = 1000;
/// Generated items go alone, then a few at a time, then in full launches.
const FIRST_SIZES: [usize; 14] = [1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 5, 10, 40, 200];
/// So many launches show whether a program gets anywhere at all.
const FIRST_LAUNCHES: usize = 4;
const MOST_RUNAWAYS: usize = 2;

/// How much to send, and how to judge it.
#[derive(Clone, Debug)]
pub struct Settings {
    /// How many generated squads or students follow the fixed ones.
    pub cases: usize,
    /// Decides the generated ones.
    pub seed: u64,
    pub compare: Compare,
    /// How many squads or students a launch may hold.
    pub size: RangeInclusive<usize>,
}

impl Settings {
    pub const CASES: usize = 10_000;
    pub const ANY_SIZE: RangeInclusive<usize> = 0..=LARGEST_LAUNCH;
}

/// The parts of the suite, in the order in which they are sent.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Vector,
    Sweep,
    Generated,
    /// What is left of all three, in as few launches as will hold it.
    Rest,
}

/// The input of one launch: some fixed items, then generated ones up to its size.
struct Batch<T> {
    part: Part,
    fixed: Vec<T>,
    size: usize,
    rng: Rng,
}

/// How the launches went.
pub struct Tally<T> {
    pub launches: usize,
    pub answered: usize,
    sent: usize,
    largest: usize,
    bad_endings: usize,
    runaways: usize,
    vectors_answered: usize,
    generated_answered: usize,
    /// `None` until some of the sweep has been sent.
    is_sweep_answered: Option<bool>,
    /// The first trial, unless one of the first few got a whole answer.
    pub unanswered_start: Option<Trial<T>>,
    /// The first trial that breaks each rule.
    pub failing: BTreeMap<RuleId, Trial<T>>,
    /// The sizes of all launches that break each rule.
    pub failing_sizes: BTreeMap<RuleId, BTreeSet<usize>>,
    pub tested: BTreeSet<RuleId>,
    pub passed_over: PassedOver,
    /// From the first launch that wrote any.
    pub stderr: String,
    pub stopped_early: bool,
    /// What was answered, in words.
    pub covered: String,
}

pub struct Results<T> {
    pub tally: Tally<T>,
    /// One for each broken rule, in the order of the rules.
    pub failures: Vec<Failure<T>>,
}

/// Runs the whole suite, then shrinks each failure and looks for its cause.
pub fn run<P: Problem>(
    problem: &P,
    implementation: &impl Implementation<P>,
    settings: &Settings,
) -> Result<Results<P::Item>, NoLaunch> {
    let mut tally = survey(problem, implementation, settings)?;
    let launch = |items| implementation.launch(problem, items);
    let (failing, always_ends_badly) =
        (std::mem::take(&mut tally.failing), tally.bad_endings == tally.launches);
    let failures = shrunk_failures(
        problem,
        &launch,
        failing,
        &mut tally.tested,
        &settings.size,
        always_ends_badly,
    )?;
    for Failure { finding, trial, .. } in &failures {
        tally.failing_sizes.entry(finding.rule).or_default().insert(trial.items.len());
    }
    Ok(Results { tally, failures })
}

/// Sends the whole suite, and no more.
pub fn survey<P: Problem, I: Implementation<P>>(
    problem: &P,
    implementation: &I,
    settings: &Settings,
) -> Result<Tally<P::Item>, NoLaunch> {
    let Settings { cases, size, .. } = settings;
    let mut rng = Rng::with_seed(settings.seed);
    let (sweep, swept) = problem.sweep(&mut rng);
    let (vectors, left_out): (Vec<_>, Vec<_>) = problem
        .vectors()
        .into_iter()
        .map(|(_, items)| items)
        .partition(|items| size.contains(&items.len()));
    let mut fixed: Vec<_> = vectors.into_iter().map(|items| (Part::Vector, items)).collect();
    fixed.extend(sweep.chunks(*size.end()).map(|items| (Part::Sweep, items.to_vec())));
    let mut batch = |part, fixed: Vec<P::Item>, count: usize| Batch {
        part,
        size: count.max(fixed.len()).max(*size.start()),
        fixed,
        rng: rng.fork(),
    };

    let mut tally = Tally::new();
    let generated =
        launch_sizes(*cases, &FIRST_SIZES, size).map(|count| (Part::Generated, Vec::new(), count));
    let all = fixed.iter().map(|(part, items)| (*part, items.clone(), 0)).chain(generated);
    tally.send(
        problem,
        implementation,
        all.map(|(part, items, count)| batch(part, items, count)),
    )?;

    // A program that answers and then ends badly, every time, is judged on the rest in few launches.
    let is_hurried = tally.stopped_early && tally.runaways == 0 && tally.answered > 0;
    if is_hurried {
        let mut rest: Vec<_> =
            fixed.into_iter().skip(tally.launches).flat_map(|(_, items)| items).collect();
        rest.extend(
            problem.generate(&mut Rng::with_seed(settings.seed), LARGEST_LAUNCH.min(*cases)),
        );
        let rest = rest.chunks(*size.end()).map(|items| batch(Part::Rest, items.to_vec(), 0));
        tally.send(problem, implementation, rest)?;
    }
    if tally.stopped_early && tally.is_sweep_answered != Some(true) {
        tally.tested.clear();
    }
    tally.covered = tally.describe::<P, I>(&swept, is_hurried);
    if !left_out.is_empty() {
        let (left_out, from, to) = (counted(left_out.len(), "vector"), size.start(), size.end());
        tally.covered += &format!(" Left out {left_out} outside the size {from}..{to}.");
    }
    Ok(tally)
}

/// Splits a number of items into launches: first of the sizes given, then of the largest.
pub fn launch_sizes(
    mut left: usize,
    first: &[usize],
    size: &RangeInclusive<usize>,
) -> impl Iterator<Item = usize> {
    first.iter().copied().chain(std::iter::repeat(LARGEST_LAUNCH)).map_while(move |wanted| {
        let count = wanted.clamp(*size.start(), *size.end()).min(left);
        left -= count;
        (count > 0).then_some(count)
    })
}

impl<T: Clone + Send> Tally<T> {
    fn new() -> Self {
        Tally {
            launches: 0,
            answered: 0,
            sent: 0,
            largest: 0,
            bad_endings: 0,
            runaways: 0,
            vectors_answered: 0,
            generated_answered: 0,
            is_sweep_answered: None,
            unanswered_start: None,
            failing: BTreeMap::new(),
            failing_sizes: BTreeMap::new(),
            tested: BTreeSet::new(),
            passed_over: PassedOver::default(),
            stderr: String::new(),
            stopped_early: false,
            covered: String::new(),
        }
    }

    /// Launches the batches until they run out, or there is no point in more.
    fn send<P: Problem<Item = T>>(
        &mut self,
        problem: &P,
        implementation: &impl Implementation<P>,
        batches: impl Iterator<Item = Batch<T>>,
    ) -> Result<(), NoLaunch> {
        // The trials come back in the order of their batches.
        let (note_part, parts) = std::sync::mpsc::channel();
        let inputs = batches.map(|Batch { part, mut fixed, size, mut rng }| {
            note_part.send(part).expect("the receiver lives as long");
            move || {
                fixed.append(&mut problem.generate(&mut rng, size - fixed.len()));
                fixed
            }
        });
        implementation.launch_each(problem, inputs, |trial| {
            self.add::<P>(parts.recv().expect("a part for each trial"), trial);
            let never_ends_well =
                self.launches == FIRST_LAUNCHES && self.bad_endings == FIRST_LAUNCHES;
            self.stopped_early = never_ends_well || self.runaways >= MOST_RUNAWAYS;
            if self.stopped_early { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }

    fn add<P: Problem<Item = T>>(&mut self, part: Part, trial: Trial<T>) {
        let Trial { items, launch, judgement } = &trial;
        let is_answered = trial.is_answered::<P>();
        match self.launches {
            ..FIRST_LAUNCHES if is_answered => self.unanswered_start = None,
            0 => self.unanswered_start = Some(trial.clone()),
            _ => {}
        }
        match part {
            Part::Vector => self.vectors_answered += usize::from(is_answered),
            Part::Sweep => *self.is_sweep_answered.get_or_insert(true) &= is_answered,
            Part::Generated => self.generated_answered += judgement.answered,
            Part::Rest => {}
        }
        self.launches += 1;
        self.sent += items.len();
        self.answered += judgement.answered;
        self.largest = self.largest.max(items.len());
        self.bad_endings += usize::from(launch.broke.is_some());
        self.runaways += usize::from(launch.is_runaway());
        self.tested.extend(&judgement.tested);
        judgement.passed_over.0.iter().for_each(|line| self.passed_over.add(line));
        if self.stderr.is_empty() {
            self.stderr.clone_from(&launch.stderr);
        }
        for finding in &judgement.findings {
            self.failing.entry(finding.rule).or_insert_with(|| trial.clone());
            self.failing_sizes.entry(finding.rule).or_default().insert(items.len());
        }
    }

    fn describe<P: Problem, I: Implementation<P>>(&self, swept: &str, is_hurried: bool) -> String {
        let noun = match (I::IS_FUNCTION, self.launches) {
            (true, _) => counted(self.launches, "call"),
            (false, 1) => "1 launch".to_owned(),
            (false, launches) => format!("{launches} launches"),
        };
        let mut text = format!(
            "Covered {} in {noun} of up to {}",
            counted(self.answered, P::ITEM),
            self.largest
        );
        if self.stopped_early {
            text += ", and stopped early";
        } else if is_hurried {
            text += ". The first ones all ended badly, so the rest of the suite was cut short and sent together";
        } else if self.answered > 0 {
            let mut parts = vec![counted(self.vectors_answered, "vector")];
            parts.extend((self.is_sweep_answered == Some(true)).then(|| swept.to_owned()));
            parts.push(format!("{} generated", self.generated_answered));
            text += &format!(": {}", listed(parts));
        }
        match self.sent - self.answered {
            0 => text + ".",
            unanswered => text + &format!(". {unanswered} more got no answer that could be read."),
        }
    }
}
