//! The verdict on one implementation.

mod diff;
pub mod json;
pub mod text;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::problem::Problem;
use super::suite::{Results, Settings};
use crate::RuleId::{self, RunExit, RunOutput, RunTime};
use crate::base::data::as_text;
use crate::base::finding::Judgement;
use crate::base::named;
use crate::base::text::counted;
use crate::grades::{Policy, Profile, Rounding, Scale};
use crate::{Compare, Finding};

named! {
    /// What a check established about one rule.
    Status {
        /// Answers put it to the test, and none broke it.
        Kept "kept",
        /// It has a finding.
        Broken "broken",
        /// No answer put it to the test, or another failure leaves it in doubt.
        NotJudged "not-judged",
    }
}

as_text!(Status);

/// The verdict on an implementation. It displays and serializes as the `check` command prints it.
#[derive(Clone, Debug)]
#[must_use = "a report fails a test only through `assert_pass`"]
pub struct Report {
    pub(crate) problem: &'static str,
    pub(crate) compare: Compare,
    pub(crate) policy: Option<Policy>,
    /// `None` where one given output was judged, and nothing was launched.
    pub(crate) seed: Option<u64>,
    /// `None` unless the size of a launch was narrowed.
    pub(crate) size: Option<RangeInclusive<usize>>,
    pub(crate) is_function: bool,
    pub(crate) cases: usize,
    /// What was answered, in words.
    pub(crate) covered: String,
    pub(crate) rules: Vec<(RuleId, Status)>,
    pub(crate) findings: Vec<Finding>,
    pub(crate) passed_over: Vec<String>,
    pub(crate) observed: Option<Observed>,
    /// Flags that a launch has shown to help.
    pub(crate) hint: Option<String>,
    pub(crate) stderr: String,
}

/// What a grades program does in place of the policy. Each part is there only if it fits.
#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Observed {
    pub rounding: Option<Rounding>,
    pub scale: Option<Scale>,
    /// The profile that has both.
    pub profile: Option<Profile>,
    pub message: String,
}

impl Report {
    /// The report on one given output. Its findings must have their inputs already.
    pub(crate) fn of_output<P: Problem>(
        problem: &P,
        compare: Compare,
        judgement: Judgement,
    ) -> Report {
        let Judgement { findings, tested, answered, passed_over } = judgement;
        Report {
            problem: P::NAME,
            compare,
            policy: None,
            seed: None,
            size: None,
            is_function: false,
            cases: answered,
            covered: format!("Covered {}.", counted(answered, P::ITEM)),
            rules: statuses(problem.rules(compare), &findings, &tested),
            findings,
            passed_over: passed_over.0,
            observed: None,
            hint: None,
            stderr: String::new(),
        }
    }

    /// The report on a run of the suite. With no results, the suite could not be run.
    pub(crate) fn of_suite<P: Problem>(
        problem: &P,
        settings: &Settings,
        is_function: bool,
        results: Option<&Results<P::Item>>,
    ) -> Report {
        let mut report = Report::of_output(problem, settings.compare, Judgement::default());
        report.seed = Some(settings.seed);
        report.size = Some(settings.size.clone()).filter(|size| *size != Settings::ANY_SIZE);
        report.is_function = is_function;
        let mut tested = &BTreeSet::new();
        if let Some(Results { tally, failures }) = results {
            report.findings = failures.iter().map(|failure| failure.finding.clone()).collect();
            (report.cases, tested) = (tally.answered, &tally.tested);
            report.covered.clone_from(&tally.covered);
            report.passed_over.clone_from(&tally.passed_over.0);
            report.stderr.clone_from(&tally.stderr);
        }
        let mut rules = problem.rules(settings.compare);
        rules.extend(if is_function { &[RunExit][..] } else { &[RunExit, RunTime, RunOutput] });
        report.rules = statuses(rules, &report.findings, tested);
        report
    }

    /// Whether no rule was broken.
    pub fn passed(&self) -> bool {
        self.findings.is_empty()
    }

    /// How many squads or students got an answer that could be read, not counting those used to
    /// shrink an input.
    pub fn cases(&self) -> usize {
        self.cases
    }

    /// One finding for each broken rule, in the order of the rules.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Each rule that applies, and what was established about it.
    pub fn rules(&self) -> &[(RuleId, Status)] {
        &self.rules
    }

    /// The first different lines of output that were no part of any answer, such as titles.
    pub fn passed_over(&self) -> &[String] {
        &self.passed_over
    }

    /// Panics, with the whole report as the message, if a rule was broken.
    #[track_caller]
    pub fn assert_pass(&self) {
        assert!(self.passed(), "{self}");
    }
}

fn statuses(
    rules: Vec<RuleId>,
    findings: &[Finding],
    tested: &BTreeSet<RuleId>,
) -> Vec<(RuleId, Status)> {
    let status = |rule| match findings.iter().any(|finding| finding.rule == rule) {
        true => Status::Broken,
        false if tested.contains(&rule) => Status::Kept,
        false => Status::NotJudged,
    };
    rules.into_iter().map(|rule| (rule, status(rule))).collect()
}
