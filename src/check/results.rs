//! What the runs of a suite add up to.

use std::collections::{BTreeMap, BTreeSet};

use super::problem::Problem;
use super::runs::JudgedRun;
use crate::base::RuleId;
use crate::judge::judgement::Judgement;

/// This many runs show whether a program gets anywhere at all.
pub const FIRST_RUNS: usize = 4;

/// For each broken rule, a run that shows it.
pub type Failures<P> = BTreeMap<RuleId, JudgedRun<P>>;

pub struct Results<P: Problem> {
    /// With the implementation's layout, if the first run showed it. Further runs are judged by this.
    pub problem: P,
    pub first: Option<JudgedRun<P>>,
    pub failures: Failures<P>,
    /// For each broken rule, the size of each input that breaks it.
    pub failing_sizes: BTreeMap<RuleId, BTreeSet<usize>>,
    pub tally: Tally,
    /// Whether the suite stopped before every formation or total was answered.
    pub is_inconclusive: bool,
    /// What was sent and answered, in words.
    pub covered: String,
}

impl<P: Problem> Results<P> {
    /// Those of no runs.
    pub fn new(problem: &P) -> Self {
        Results {
            problem: problem.clone(),
            first: None,
            failures: Failures::new(),
            failing_sizes: BTreeMap::new(),
            tally: Tally::default(),
            is_inconclusive: false,
            covered: String::new(),
        }
    }

    /// Counts a run. It is kept only if it is the first, or the first to break some rule.
    pub fn add(&mut self, run: JudgedRun<P>) {
        self.tally.count(&run);
        for violation in &run.judgement.violations {
            self.failures.entry(violation.rule).or_insert_with(|| run.clone());
            self.failing_sizes.entry(violation.rule).or_default().insert(run.items.len());
        }
        self.first.get_or_insert(run);
    }
}

#[derive(Default)]
pub struct Tally {
    /// For each run, whether all of its items were answered.
    pub were_answered: Vec<bool>,
    /// How many runs broke a `run.` rule, and how many had to be stopped at a limit.
    pub bad_endings: usize,
    pub stopped: usize,
    /// How many squads or students were sent, and how many got an answer that could be read.
    pub sent: usize,
    pub answered: usize,
    /// The rules that were tested, the text that was not judged, and how rows were read.
    pub overall: Judgement<()>,
    /// From the first run that wrote any.
    pub stderr: String,
}

impl Tally {
    pub fn count<P: Problem>(&mut self, judged: &JudgedRun<P>) {
        let JudgedRun { items, run, judgement } = judged;
        self.were_answered.push(judged.is_answered());
        self.bad_endings += usize::from(run.bad_ending.is_some());
        self.stopped += usize::from(run.was_stopped);
        self.sent += items.len();
        self.answered += judgement.answers.len();

        self.overall.tested.extend(&judgement.tested);
        for line in judgement.unjudged.lines() {
            self.overall.unjudged.add(line);
        }
        if self.overall.format.is_none() {
            self.overall.format.clone_from(&judgement.format);
        }
        if self.stderr.is_empty() {
            self.stderr.clone_from(&run.stderr);
        }
    }

    pub fn runs(&self) -> usize {
        self.were_answered.len()
    }

    /// Whether any of the first runs was answered.
    pub fn made_a_start(&self) -> bool {
        self.were_answered.iter().take(FIRST_RUNS).any(|&answered| answered)
    }

    pub fn always_ends_badly(&self) -> bool {
        self.bad_endings == self.runs()
    }

    pub fn unanswered(&self) -> usize {
        self.sent - self.answered
    }
}
