//! What the suite needs of the program or the function under test.

use std::time::Duration;

use super::problem::Problem;
use super::runs::JudgedRun;
use crate::base::RuleId::{self, RunExit, RunOutput, RunTime};

pub trait Implementation<P: Problem> {
    fn kind(&self) -> Kind;

    fn run(&self, problem: &P, items: Vec<P::Item>) -> JudgedRun<P>;

    /// As `run`, under a time limit that is only a little more than its runs have needed so far. If it
    /// exceeds that limit, it probably hangs.
    fn run_briefly(&self, problem: &P, items: Vec<P::Item>) -> JudgedRun<P> {
        self.run(problem, items)
    }

    /// How many inputs it may be given at once.
    fn jobs(&self) -> usize {
        1
    }

    /// Runs it on up to that many inputs of the suite. A run that could not be made is left out.
    fn run_batch(&self, problem: &P, inputs: Vec<Vec<P::Item>>) -> Vec<JudgedRun<P>> {
        inputs.into_iter().map(|items| self.run(problem, items)).collect()
    }

    /// False once it must not be run again. Any further run then counts as stopped, and shows nothing.
    fn can_go_on(&self) -> bool {
        true
    }

    /// How long the input of one finding may be shrunk.
    fn shrinking_time(&self) -> Duration {
        Duration::MAX
    }
}

#[derive(Clone, Copy)]
pub enum Kind {
    Function,
    Program,
}

impl Kind {
    /// What messages call it.
    pub fn noun(self) -> &'static str {
        match self {
            Kind::Function => "function",
            Kind::Program => "program",
        }
    }

    /// The rules on running that it is held to. A function cannot be stopped, so it has no limits.
    pub fn rules(self) -> &'static [RuleId] {
        match self {
            Kind::Function => &[RunExit],
            Kind::Program => &[RunExit, RunTime, RunOutput],
        }
    }
}
