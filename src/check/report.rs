//! The verdict on one implementation.

use std::fmt;

use super::observe::Observed;
use super::problem::Problem;
use super::text::{Colours, report_text};
use crate::grades::{Policy, Ties};
use crate::{Compare, Finding, RuleId};

/// The verdict on an implementation. It displays as the `check` command prints it.
#[derive(Clone, Debug)]
#[must_use = "a report fails a test only through `assert_pass`"]
pub struct Report {
    pub(super) problem: &'static str,
    pub(super) compare: Compare,
    pub(super) policy: Option<Policy>,
    /// `None` where one given output was judged, and nothing was launched.
    pub(super) seed: Option<u64>,
    /// How many squads or students were judged.
    pub(super) cases: usize,
    pub(super) findings: Vec<Finding>,
    /// What was sent, in words.
    pub(super) covered: String,
    pub(super) stopped_early: bool,
    pub(super) observed: Option<Observed>,
    pub(super) hint: Option<String>,
    /// The first that the program wrote to standard error.
    pub(super) stderr: String,
    /// The command that repeats the check.
    pub(super) replay: Option<String>,
    output_rules: &'static [RuleId],
}

impl Report {
    pub(super) fn new<P: Problem>(problem: &P, compare: Option<Compare>) -> Report {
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
    pub(super) fn rules(&self) -> impl Iterator<Item = RuleId> {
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
