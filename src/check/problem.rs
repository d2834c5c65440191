//! What the suite needs to know of a problem, and of an implementation of it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::time::Duration;

use fastrand::Rng;

use crate::base::RuleId::{self, RunExit, RunOutput, RunTime};
use crate::base::{Compare, Finding};
use crate::grades::{Policy, Profile, Rounding, Scale};
use crate::judge::judgement::{Ending, Judgement, Violation};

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

    fn policy(&self) -> Option<&Policy> {
        None
    }

    /// The rules on output that apply under this comparison.
    fn rules(&self, compare: Compare) -> Vec<RuleId>;

    /// The plain vectors, by name.
    fn vectors(&self) -> Vec<(&'static str, Vec<Self::Item>)>;

    /// Items with every formation or every total, and that in words.
    fn exhaustive(&self, rng: &mut Rng) -> (Vec<Self::Item>, String);

    fn generate(&self, rng: &mut Rng, count: usize) -> Vec<Self::Item>;

    /// Smaller versions of the item at this index of an input.
    fn shrink(&self, item: &Self::Item, index: usize) -> Vec<Self::Item>;

    fn input(&self, items: &[Self::Item]) -> String;

    fn expected(&self, items: &[Self::Item]) -> String;

    fn judge(&self, items: &[Self::Item], run: &Run, compare: Compare) -> Judgement<Self::Answer>;

    fn finding(&self, run: &JudgedRun<Self>, of: &Violation) -> Finding;

    /// Looks for the causes of the failures with further runs. It may move the blame to another rule.
    fn diagnose(setup: &Setup<Self>, results: &mut Results<Self>);
}

/// A program or a function under test.
pub trait Implementation<P: Problem> {
    /// For a program: the command that repeats its check, and how long one finding may be shrunk.
    fn as_program(&self) -> Option<(&str, Duration)> {
        None
    }

    fn run(&self, problem: &P, items: Vec<P::Item>) -> JudgedRun<P>;

    /// Runs it on as many of these inputs as it may get at once.
    fn run_next(&self, problem: &P, inputs: Inputs<P>) -> Vec<JudgedRun<P>> {
        inputs.take(1).map(|items| self.run(problem, items)).collect()
    }
}

pub type Inputs<'a, P> = &'a mut dyn Iterator<Item = Vec<<P as Problem>::Item>>;

/// How many squads or students one run may be given.
pub type Size = RangeInclusive<usize>;

/// The most squads or students in plain input.
pub const LARGEST_RUN: usize = 1000;
pub const ANY_SIZE: Size = 0..=LARGEST_RUN;

/// What is checked, against what, and how.
#[derive(Clone)]
pub struct Setup<'a, P> {
    pub problem: &'a P,
    pub implementation: &'a dyn Implementation<P>,
    /// How many generated squads or students follow the fixed ones, and the seed that decides them.
    pub cases: Option<usize>,
    pub seed: u64,
    pub compare: Compare,
    pub size: Size,
}

impl<P: Problem> Setup<'_, P> {
    pub fn run(&self, items: &[P::Item]) -> JudgedRun<P> {
        self.implementation.run(self.problem, items.to_vec())
    }

    /// The fewest items that a run may be given, if it is to show anything.
    pub fn fewest(&self) -> usize {
        *self.size.start().max(&1)
    }

    /// What messages call the implementation.
    pub fn noun(&self) -> &'static str {
        self.implementation.as_program().map_or("function", |_| "program")
    }
}

/// What one run of a program, or one call of a function, gave.
#[derive(Clone, Default)]
pub struct Run {
    pub output: String,
    pub stderr: String,
    /// What it printed, if its output is a file.
    pub also_printed: String,
    /// The `run.` rule that it broke, and how.
    pub broke: Option<(RuleId, String)>,
    /// Whether it had to be stopped at a limit. Another like it would cost as much again.
    pub was_stopped: bool,
    /// What further runs have shown, to follow the message of its finding.
    pub notes: String,
}

impl Run {
    pub fn ending(&self) -> Ending {
        if self.broke.is_some() { Ending::CutOff } else { Ending::Whole }
    }
}

#[derive(Clone)]
pub struct JudgedRun<P: Problem> {
    pub items: Vec<P::Item>,
    pub run: Run,
    pub judgement: Judgement<P::Answer>,
}

impl<P: Problem> JudgedRun<P> {
    /// Adds the rules on running to the judgement of the output.
    pub fn new(items: Vec<P::Item>, run: Run, mut judgement: Judgement<P::Answer>) -> Self {
        judgement.tested.extend([RunExit, RunTime, RunOutput].iter().filter(|_| !run.was_stopped));
        let broke =
            run.broke.clone().map(|(rule, how)| Violation::new(rule, how, 0..items.len(), ""));
        judgement.violations.extend(broke);
        JudgedRun { items, run, judgement }
    }

    pub fn breaks(&self, rule: RuleId) -> bool {
        self.judgement.violation(rule).is_some()
    }

    /// Whether every item has an answer that could be read, right or wrong.
    pub fn is_answered(&self) -> bool {
        self.judgement.answers.len() == self.items.len()
            && !self.breaks(P::COMPLETE)
            && (self.run.broke.is_none() || !self.items.is_empty())
    }
}

/// How the runs went.
#[derive(Default)]
pub struct Results<P: Problem> {
    pub first: Option<JudgedRun<P>>,
    /// For each broken rule, a run that shows it.
    pub failures: BTreeMap<RuleId, JudgedRun<P>>,
    /// Each broken rule, with the size of each input that breaks it.
    pub failing_sizes: BTreeSet<(RuleId, usize)>,
    /// The rules that were tested, the text that was not judged, and how rows were read.
    pub overall: Judgement<()>,
    /// From the first run that wrote any.
    pub stderr: String,
    pub bad_endings: usize,
    pub stopped: usize,
    /// These count squads or students.
    pub answered: usize,
    pub sent: usize,
    /// For each run, whether all of its items were answered.
    pub were_answered: Vec<bool>,
    /// What was sent and answered, in words.
    pub covered: String,
    pub observed: Option<Observed>,
    /// Says that the same input got two answers.
    pub unrepeatable: Option<String>,
}

/// What a grades program does in place of the policy. Each part is there only if it fits.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Observed {
    pub rounding: Option<Rounding>,
    pub scale: Option<Scale>,
    /// The profile that has both.
    pub profile: Option<Profile>,
    /// What it does. A second paragraph has the settings under which that passes, if there are any.
    pub message: String,
}
