//! What the suite needs to know of a problem, and of an implementation of it.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use fastrand::Rng;

use crate::RuleId::{self, RunExit, RunOutput, RunTime};
use crate::base::finding::{Ending, Judgement};
use crate::base::text::clipped;
use crate::{Compare, Finding};

pub trait Problem: Sync + Sized {
    /// What an input is a list of: a case, or a student.
    type Item: Clone + PartialEq + Send + Sync;

    const NAME: &str;
    /// An item, in a word.
    const ITEM: &str;
    /// The comparison that applies unless another is asked for.
    const COMPARE: Compare;
    /// The rule that an answer breaks if it is missing or cannot be read.
    const COMPLETE: RuleId;

    /// The rules on output that apply under this comparison.
    fn rules(&self, compare: Compare) -> Vec<RuleId>;

    /// The plain vectors, by name.
    fn vectors(&self) -> Vec<(String, Vec<Self::Item>)>;

    /// Items that go through every value of the problem's small domain, and that domain in words.
    fn sweep(&self, rng: &mut Rng) -> (Vec<Self::Item>, String);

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
    ) -> Judgement;

    /// Moves the blame from consequences to causes, where that takes more than one output to see.
    /// It takes a rule out of `tested` if a failure leaves that rule in doubt.
    fn blame(
        &self,
        _failures: &mut Vec<Failure<Self::Item>>,
        _tested: &mut BTreeSet<RuleId>,
        _launch: Launcher<Self::Item>,
    ) -> Result<(), NoLaunch> {
        Ok(())
    }
}

/// A program or a function under test.
pub trait Implementation<P: Problem> {
    /// Whether it is a Rust function. A report then speaks of calls, and of no flags.
    const IS_FUNCTION: bool;

    fn launch(&self, problem: &P, items: Vec<P::Item>) -> Result<Trial<P::Item>, NoLaunch>;

    /// Launches it on each input, and hands on the trials in order until `take` has had enough. An
    /// input is made only when its turn comes, so that this may happen on several threads.
    fn launch_each(
        &self,
        problem: &P,
        inputs: impl Iterator<Item = impl FnOnce() -> Vec<P::Item> + Send>,
        mut take: impl FnMut(Trial<P::Item>) -> ControlFlow<()>,
    ) -> Result<(), NoLaunch> {
        for items in inputs {
            if take(self.launch(problem, items())?).is_break() {
                break;
            }
        }
        Ok(())
    }
}

pub type Launcher<'a, T> = &'a dyn Fn(Vec<T>) -> Result<Trial<T>, NoLaunch>;

/// Why a launch has no result.
#[derive(Debug)]
pub enum NoLaunch {
    /// The program is missing, or is not one that can be run.
    CannotStart(String),
    /// The checker's own trouble, such as a full disk. It says nothing about the program.
    Ours(String),
}

/// What a launch gave.
#[derive(Clone, Default)]
pub struct Launch {
    pub output: String,
    pub stderr: String,
    /// The `run.` rule that it broke, and how.
    pub broke: Option<(RuleId, String)>,
}

impl Launch {
    /// Whether it had to be stopped. Another like it would cost as much again.
    pub fn is_runaway(&self) -> bool {
        matches!(self.broke, Some((RunTime | RunOutput, _)))
    }
}

/// A launch with its input, judged.
#[derive(Clone)]
pub struct Trial<T> {
    pub items: Vec<T>,
    pub launch: Launch,
    pub judgement: Judgement,
}

impl<T> Trial<T> {
    /// Judges the output as text, unless the launch was a runaway.
    pub fn of_text<P: Problem<Item = T>>(
        problem: &P,
        items: Vec<T>,
        launch: Launch,
        compare: Compare,
    ) -> Self {
        let judgement = match launch.broke {
            None => problem.judge(&items, &launch.output, compare, Ending::Whole),
            Some((RunExit, _)) => problem.judge(&items, &launch.output, compare, Ending::CutOff),
            Some(_) => Judgement::default(),
        };
        Trial::new(items, launch, judgement)
    }

    /// Adds the rules on running to the judgement of the output.
    pub fn new(items: Vec<T>, launch: Launch, mut judgement: Judgement) -> Self {
        const SHOWN_OF_A_FAILED_LAUNCH: usize = 4096;
        if !launch.is_runaway() {
            judgement.tested.extend([RunExit, RunTime, RunOutput]);
        }
        if let Some((rule, how)) = &launch.broke {
            let output = clipped(&launch.output, SHOWN_OF_A_FAILED_LAUNCH);
            judgement.findings.push(Finding::new(*rule, how.clone(), 0..items.len(), &output));
        }
        Trial { items, launch, judgement }
    }

    /// Whether every item has an answer that could be read, right or wrong.
    pub fn is_answered<P: Problem>(&self) -> bool {
        self.judgement.answered == self.items.len()
            && self.judgement.finding(P::COMPLETE).is_none()
            && (self.launch.broke.is_none() || !self.items.is_empty())
    }
}

/// A broken rule, and the smallest trial that shows it.
pub struct Failure<T> {
    pub finding: Finding,
    pub trial: Trial<T>,
    /// Whether the trial has as few items as a launch may hold.
    pub is_shortest: bool,
}
