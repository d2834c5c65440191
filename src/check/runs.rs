//! One run of a program or one call of a function, and the judgement on it.

use super::problem::Problem;
use crate::base::Compare;
use crate::base::RuleId::{self, RunExit, RunOutput, RunTime};
use crate::judge::judgement::{Ending, Judgement, Violation};

/// What a run gave.
#[derive(Clone, Default)]
pub struct Run {
    pub output: String,
    /// The end of a program's standard error, or the backtrace of a function's panic.
    pub stderr: String,
    /// What a program printed, if its output is a file.
    pub also_printed: String,
    pub bad_ending: Option<BadEnding>,
    /// Whether it had to be stopped at a limit. Another like it would cost as much again.
    pub was_stopped: bool,
    /// Whether a shell or `env` did not find a command, such as the interpreter.
    pub lacked_a_command: bool,
    /// Words to follow the message of its finding, such as what further runs have shown.
    pub notes: String,
}

/// The `run.` rule that a run broke, and how.
#[derive(Clone)]
pub struct BadEnding {
    pub rule: RuleId,
    pub message: String,
}

#[derive(Clone)]
pub struct JudgedRun<P: Problem> {
    /// The input.
    pub items: Vec<P::Item>,
    pub run: Run,
    pub judgement: Judgement<P::Answer>,
}

impl<P: Problem> JudgedRun<P> {
    /// Adds the rules on running to a judgement of the answers.
    pub fn new(items: Vec<P::Item>, run: Run, mut judgement: Judgement<P::Answer>) -> Self {
        if !run.was_stopped {
            judgement.tested.extend([RunExit, RunTime, RunOutput]);
        }
        if let Some(BadEnding { rule, message }) = run.bad_ending.clone() {
            judgement.add(Violation::new(rule, message, 0..items.len(), ""));
        }
        JudgedRun { items, run, judgement }
    }

    /// Judges the run's output as text, unless the run had to be stopped.
    pub fn of_text(problem: &P, items: Vec<P::Item>, run: Run, compare: Compare) -> Self {
        let ending = if run.bad_ending.is_some() { Ending::CutOff } else { Ending::Whole };
        let mut judgement = if run.was_stopped {
            Judgement::default()
        } else {
            problem.judge(&items, &run.output, compare, ending)
        };
        judgement.unjudged.add(&run.also_printed);
        JudgedRun::new(items, run, judgement)
    }

    /// Stands for a run that could not be made. It answers nothing, and breaks nothing.
    pub fn not_made(items: Vec<P::Item>) -> Self {
        JudgedRun::new(items, Run { was_stopped: true, ..Run::default() }, Judgement::default())
    }

    pub fn breaks(&self, rule: RuleId) -> bool {
        self.judgement.breaks(rule)
    }

    /// Whether every item has an answer that could be read, right or wrong.
    pub fn is_answered(&self) -> bool {
        // With no items there are no answers to count, so only a good ending shows that it was answered.
        if self.items.is_empty() && self.run.bad_ending.is_some() {
            return false;
        }
        self.judgement.answers.len() == self.items.len() && !self.breaks(P::COMPLETE)
    }
}
