//! The verdict on one implementation.

mod diff;
pub(crate) mod text;

use std::fmt;

use self::text::{Colours, report_text};
use crate::check::infer_policy::Observed;
use crate::check::problem::Problem;
use crate::grades::{Policy, Ties};
use crate::{Compare, Finding, RuleId};

/// The verdict on an implementation. It displays as the `check` command prints it.
#[derive(Clone, Debug)]
#[must_use = "a report fails a test only through `assert_pass`"]
pub struct Report {
    pub(crate) problem: &'static str,
    pub(crate) compare: Compare,
    pub(crate) policy: Option<Policy>,
    /// `None` where one given output was judged, and nothing was launched.
    pub(crate) seed: Option<u64>,
    /// How many squads or students were judged.
    pub(crate) cases: usize,
    pub(crate) findings: Vec<Finding>,
    /// What was sent, in words.
    pub(crate) covered: String,
    pub(crate) stopped_early: bool,
    pub(crate) observed: Option<Observed>,
    pub(crate) hint: Option<String>,
    /// The first that the program wrote to standard error.
    pub(crate) stderr: String,
    /// The command that repeats the check.
    pub(crate) replay: Option<String>,
    output_rules: &'static [RuleId],
}

impl Report {
    pub(crate) fn new<P: Problem>(problem: &P, compare: Option<Compare>) -> Report {
        Report {
            problem: P::NAME,
            compare: compare.unwrap_or(P::COMPARE),
            policy: problem.policy().cloned(),
            seed: None,
            cases: 0,
            findings: Vec::new(),
            covered: String::new(),
            stopped_early: false,
            observed: None,
            hint: None,
            stderr: String::new(),
            replay: None,
            output_rules: P::RULES,
        }
    }

    /// Whether no rule was broken.
    pub fn passed(&self) -> bool {
        self.findings.is_empty()
    }

    /// How many squads or students were judged, not counting those used to shrink an input.
    pub fn cases(&self) -> usize {
        self.cases
    }

    /// One finding for each broken rule, in the order of the rules.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Panics, with the whole report as the message, if a rule was broken.
    #[track_caller]
    pub fn assert_pass(&self) {
        assert!(self.passed(), "{self}");
    }

    /// The rules on output that this comparison and policy hold an implementation to.
    pub(crate) fn rules(&self) -> impl Iterator<Item = RuleId> {
        self.output_rules.iter().copied().filter(|rule| match rule {
            RuleId::LineupLayout | RuleId::GradesLayout => self.compare != Compare::Values,
            RuleId::GradesRankTie => {
                self.policy.as_ref().is_some_and(|policy| policy.ties == Ties::InputOrder)
            }
            _ => true,
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&report_text(self, Colours::Off))
    }
}
