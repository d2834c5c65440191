//! What the suite needs to know of a problem, and of an implementation of it.

use std::ops::{ControlFlow, RangeInclusive};
use std::time::Duration;

use fastrand::Rng;

use crate::base::RuleId::{self, RunExit, RunOutput, RunTime};
use crate::base::finding::{Ending, Judgement, Rules};
use crate::base::text::clipped;
use crate::base::{Compare, Finding};
use crate::grades::{Dialect, Policy, Profile, Rounding, Scale};

pub trait Problem: Clone + Default + Sync {
    /// What an input is a list of: a case, or a student.
    type Item: Clone + PartialEq + Send + Sync + 'static;
    /// What the judge reads for one item.
    type Answer: Clone + Default + Send;

    const NAME: &str;
    /// An item, in a word.
    const ITEM: &str;
    /// The comparison that applies unless another is asked for.
    const COMPARE: Compare;
    /// The rule that an answer breaks if it is missing or cannot be read.
    const COMPLETE: RuleId;

    /// For grades: the policy, and the dialect that input is written in.
    fn grading(&self) -> Option<(&Policy, Dialect)> {
        None
    }

    /// The same problem, with its input written in this dialect if it has dialects.
    fn in_dialect(&self, _dialect: Option<Dialect>) -> Self {
        self.clone()
    }

    /// The rules on output that apply under this comparison.
    fn rules(&self, compare: Compare) -> Vec<RuleId>;

    /// The plain vectors, by name.
    fn vectors(&self) -> Vec<(&'static str, Vec<Self::Item>)>;

    /// Items that go through every value of the problem's small domain, and that domain in words.
    fn sweep(&self, rng: &mut Rng) -> (Vec<Self::Item>, String);

    /// Items with a trait of plain input that no vector has: names that differ only in case.
    fn recased(&self, rng: &mut Rng) -> Vec<Self::Item>;

    fn generate(&self, rng: &mut Rng, count: usize) -> Vec<Self::Item>;

    /// Smaller versions of the item at this index of an input.
    fn shrink(&self, item: &Self::Item, index: usize) -> Vec<Self::Item>;

    fn input(&self, items: &[Self::Item]) -> String;

    fn expected(&self, items: &[Self::Item]) -> String;

    fn judge(
        &self,
        items: &[Self::Item],
        output: &str,
        compare: Compare,
        ending: Ending,
    ) -> Judgement<Self::Answer>;

    /// Moves the blame from consequences to causes, where that takes more than one output to see.
    /// It takes a rule out of `tested` if a failure leaves that rule in doubt.
    fn blame(_: &Setup<Self>, _: &mut Vec<Failure<Self>>, _tested: &mut Rules) -> Tried<()> {
        Ok(())
    }

    /// What the implementation does in place of the policy, if these failures point to that.
    fn observe(_setup: &Setup<Self>, _all: &[Failure<Self>]) -> Tried<Option<Observed>> {
        Ok(None)
    }
}

/// A program or a function under test.
pub trait Implementation<P: Problem> {
    /// For a Rust function, how often it has been called. A report then speaks of no flags.
    fn calls(&self) -> Option<usize> {
        None
    }

    /// How long one finding may be shrunk. A function has no limit, so that its report always repeats.
    fn patience(&self) -> Option<Duration> {
        None
    }

    fn launch(&self, problem: &P, items: Vec<P::Item>) -> Tried<Trial<P>>;

    /// Launches it on each input, and hands on the trials in order until `take` has had enough.
    fn launch_each(
        &self,
        problem: &P,
        inputs: &mut dyn Iterator<Item = Vec<P::Item>>,
        take: &mut dyn FnMut(Trial<P>) -> ControlFlow<()>,
    ) -> Tried<()> {
        for items in inputs {
            if take(self.launch(problem, items)?).is_break() {
                break;
            }
        }
        Ok(())
    }
}

/// How many squads or students a launch may hold.
pub type Size = RangeInclusive<usize>;

/// The most squads or students in plain input.
pub const LARGEST_LAUNCH: usize = 1000;
pub const ANY_SIZE: Size = 0..=LARGEST_LAUNCH;

/// How much to send, and how to judge it.
#[derive(Clone)]
pub struct Settings {
    /// How many generated squads or students follow the fixed ones.
    pub cases: usize,
    /// Decides the generated ones.
    pub seed: u64,
    pub compare: Compare,
    pub size: Size,
}

impl Settings {
    /// By default ten full launches are generated, since it is launches that take the time.
    pub fn new(cases: Option<usize>, seed: u64, compare: Compare, size: Size) -> Settings {
        Settings { cases: cases.unwrap_or((10 * size.end()).max(100)), seed, compare, size }
    }
}

/// What is checked, against what, and how.
pub struct Setup<'a, P> {
    pub problem: &'a P,
    pub implementation: &'a dyn Implementation<P>,
    pub settings: &'a Settings,
}

impl<P: Problem> Setup<'_, P> {
    pub fn launch(&self, items: Vec<P::Item>) -> Tried<Trial<P>> {
        self.implementation.launch(self.problem, items)
    }

    /// The fewest items that a launch may hold, if it is to show anything.
    pub fn fewest(&self) -> usize {
        *self.settings.size.start().max(&1)
    }
}

/// The result of work that launches an implementation.
pub type Tried<T> = Result<T, NoLaunch>;

/// Why a launch has no result.
#[derive(Debug)]
pub enum NoLaunch {
    /// The program is missing, or is not one that can be run.
    CannotStart(String),
    /// The checker's own trouble, such as a full disk. It says nothing about the program.
    Ours(String),
}

/// What a launch gave.
#[derive(Clone)]
pub struct Launch {
    pub output: String,
    pub stderr: String,
    /// The `run.` rule that it broke, and how.
    pub broke: Option<(RuleId, String)>,
    /// Whether it had to be stopped at a limit. Another like it would cost as much again.
    pub was_stopped: bool,
}

/// A launch with its input, judged.
#[derive(Clone)]
pub struct Trial<P: Problem> {
    pub items: Vec<P::Item>,
    pub launch: Launch,
    pub judgement: Judgement<P::Answer>,
}

impl<P: Problem> Trial<P> {
    /// Adds the rules on running to the judgement of the output.
    pub fn new(items: Vec<P::Item>, launch: Launch, mut judgement: Judgement<P::Answer>) -> Self {
        const SHOWN_OF_A_FAILED_LAUNCH: usize = 4096;
        if !launch.was_stopped {
            judgement.tested.extend([RunExit, RunTime, RunOutput]);
        }
        if let Some((rule, how)) = &launch.broke {
            let output = clipped(&launch.output, SHOWN_OF_A_FAILED_LAUNCH);
            judgement.findings.push(Finding::new(*rule, how.clone(), 0..items.len(), &output));
        }
        Trial { items, launch, judgement }
    }

    /// Whether every item has an answer that could be read, right or wrong.
    pub fn is_answered(&self) -> bool {
        self.judgement.answers.len() == self.items.len()
            && self.judgement.finding(P::COMPLETE).is_none()
            && (self.launch.broke.is_none() || !self.items.is_empty())
    }
}

/// A broken rule, and the smallest trial that shows it.
pub struct Failure<P: Problem> {
    pub finding: Finding,
    pub trial: Trial<P>,
}

/// What a grades program does in place of the policy. Each part is there only if it fits.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Observed {
    pub rounding: Option<Rounding>,
    pub scale: Option<Scale>,
    /// The profile that has both.
    pub profile: Option<Profile>,
    pub message: String,
}
