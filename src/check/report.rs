//! The verdict on one implementation.

use serde::{Serialize, Serializer};

use super::problem::{ANY_SIZE, Observed, Problem, Setup, Tried};
use super::shrink;
use super::suite::{self, Tally};
use crate::base::RuleId::{self, RunExit, RunOutput, RunTime};
use crate::base::finding::{Judgement, Rules};
use crate::base::setting::named;
use crate::base::text::counted;
use crate::base::{Compare, Finding};
use crate::grades::Policy;
use crate::spec::SPEC_VERSION;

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

/// The verdict on an implementation. It displays and serializes as the `check` command prints it.
#[derive(Clone, Debug, Serialize)]
#[must_use = "a report fails a test only through `assert_pass`"]
pub struct Report {
    #[serde(flatten)]
    pub(crate) terms: Terms,
    /// The least and the most that a launch held, if that was narrowed.
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<[usize; 2]>,
    cases: usize,
    /// What was answered, in words.
    pub(crate) covered: String,
    /// How the rows of a grade report were read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) layout: Option<String>,
    #[serde(serialize_with = "as_objects")]
    pub(crate) rules: Vec<(RuleId, Status)>,
    pub(crate) findings: Vec<Finding>,
    pub(crate) passed_over: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) observed: Option<Observed>,
    /// Flags that a launch has shown to help.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) hint: Option<String>,
    /// A flag that may help, though no launch could show it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) untried: Option<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) stderr: String,
    #[serde(skip)]
    pub(crate) is_function: bool,
}

/// A verdict and what it depends on. One report and a list of them both start with these.
#[derive(Clone, Debug, Serialize)]
pub struct Terms {
    spec: &'static str,
    pub problem: &'static str,
    pub compare: Compare,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub policy: Option<Policy>,
    /// `None` where one given output was judged, and nothing was launched.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    pub verdict: Verdict,
}

named! {
    /// An implementation fails if it breaks a rule, or cannot be checked.
    Verdict {
        Pass "pass",
        Fail "fail",
    }
}

fn as_objects<S: Serializer>(rules: &[(RuleId, Status)], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Rule {
        id: RuleId,
        status: Status,
    }
    serializer.collect_seq(rules.iter().map(|&(id, status)| Rule { id, status }))
}

impl Report {
    /// The report on one given output. Its findings must have their inputs already.
    pub(crate) fn of_output<P: Problem>(
        problem: &P,
        compare: Compare,
        judgement: Judgement<P::Answer>,
    ) -> Report {
        let policy = problem.grading().map(|(policy, _)| policy.clone());
        let verdict = Verdict::Fail;
        let rules = problem.rules(compare).into_iter();
        let problem = P::NAME;
        let mut report = Report {
            terms: Terms { spec: SPEC_VERSION, problem, compare, policy, seed: None, verdict },
            size: None,
            cases: judgement.answers.len(),
            covered: format!("Covered {}.", counted(judgement.answers.len(), P::ITEM)),
            rules: rules.map(|rule| (rule, Status::NotJudged)).collect(),
            findings: Vec::new(),
            passed_over: judgement.unjudged.with_further_fields(judgement.format.as_ref()),
            layout: judgement.format.map(|format| format.line),
            observed: None,
            hint: None,
            untried: None,
            stderr: String::new(),
            is_function: false,
        };
        report.settle(judgement.findings, &judgement.tested);
        report
    }

    /// The report on an implementation that has not been launched.
    pub(crate) fn unchecked<P: Problem>(setup: &Setup<P>) -> Report {
        let size = &setup.settings.size;
        let mut report =
            Report::of_output(setup.problem, setup.settings.compare, Judgement::default());
        report.terms.seed = Some(setup.settings.seed);
        report.terms.verdict = Verdict::Fail;
        report.size = (*size != ANY_SIZE).then_some([*size.start(), *size.end()]);
        report.is_function = setup.implementation.calls().is_some();
        let on_running =
            if report.is_function { &[RunExit][..] } else { &[RunExit, RunTime, RunOutput] };
        report.rules.extend(on_running.iter().map(|&rule| (rule, Status::NotJudged)));
        report
    }

    /// Sends the whole suite, then shrinks each failure and looks for its cause.
    pub(crate) fn of_suite<P: Problem>(setup: &Setup<P>) -> Tried<(Report, Tally<P>)> {
        let mut tally = suite::send(setup)?;
        let failures = shrink::failures(setup, &mut tally)?;
        let mut report = Report {
            cases: tally.counts.answered,
            covered: tally.covered.clone(),
            layout: tally.format.as_ref().map(|format| format.line.clone()),
            passed_over: tally.unjudged.with_further_fields(tally.format.as_ref()),
            observed: if tally.stopped_early { None } else { P::observe(setup, &failures)? },
            stderr: tally.stderr.clone(),
            ..Report::unchecked(setup)
        };
        report.settle(failures.into_iter().map(|it| it.finding).collect(), &tally.tested);
        Ok((report, tally))
    }

    /// Sets the findings, and what follows from them.
    fn settle(&mut self, findings: Vec<Finding>, tested: &Rules) {
        for (rule, status) in &mut self.rules {
            if findings.iter().any(|finding| finding.rule == *rule) {
                *status = Status::Broken;
            } else if tested.contains(rule) {
                *status = Status::Kept;
            }
        }
        self.terms.verdict = if findings.is_empty() { Verdict::Pass } else { Verdict::Fail };
        self.findings = findings;
    }

    /// Whether no rule was broken.
    pub fn passed(&self) -> bool {
        self.terms.verdict == Verdict::Pass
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
