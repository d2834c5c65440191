//! The verdict on one implementation.

use serde::{Serialize, Serializer};

use super::problem::{ANY_SIZE, JudgedRun, Observed, Problem, Results, Run, Setup};
use crate::base::RuleId::{self, RunExit, RunOutput, RunTime};
use crate::base::{Compare, Finding, setting::named, text::counted};
use crate::grades::Policy;
use crate::judge::judgement::Violation;
use crate::spec::SPEC_VERSION;

named! {
    /// What a check established about one rule.
    pub enum Status {
        /// Answers put it to the test, and none broke it.
        Kept = "kept",
        /// It has a finding.
        Broken = "broken",
        /// No answer put it to the test, or another failure leaves it in doubt.
        NotJudged = "not-judged",
    }
}

/// The verdict on an implementation. It displays and serializes as the `check` command prints it.
#[derive(Clone, Debug, Serialize)]
#[must_use = "a report fails a test only through `assert_pass`"]
pub struct Report {
    #[serde(flatten)]
    pub(crate) terms: Terms,
    /// The least and the most that a run was given, if that was narrowed.
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<[usize; 2]>,
    /// Says that the same input got two answers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) unrepeatable: Option<String>,
    cases: usize,
    /// What was sent and answered, in words.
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
    /// Flags that a run has shown to help.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) hint: Option<String>,
    /// A flag that may help, though no run could show it.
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
    /// `None` where one given output was judged, and nothing was run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// `pass` or `fail`.
    pub verdict: &'static str,
}

fn as_objects<S: Serializer>(rules: &[(RuleId, Status)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer
        .collect_seq(rules.iter().map(|(id, it)| serde_json::json!({ "id": id, "status": it })))
}

impl Report {
    /// `setup` is `None` where one given output was judged.
    fn new<P: Problem>(
        problem: &P,
        compare: Compare,
        setup: Option<&Setup<P>>,
        results: &Results<P>,
        findings: Vec<Finding>,
    ) -> Report {
        let is_function = setup.is_some_and(|it| it.implementation.as_program().is_none());
        let mut rules = problem.rules(compare);
        rules.extend(setup.map(|_| RunExit));
        rules.extend([RunTime, RunOutput].iter().filter(|_| setup.is_some() && !is_function));
        let status = |rule| match findings.iter().any(|finding| finding.rule == rule) {
            true => (rule, Status::Broken),
            false if results.overall.tested.contains(&rule) => (rule, Status::Kept),
            false => (rule, Status::NotJudged),
        };
        let has_run = !results.were_answered.is_empty();
        let verdict = if findings.is_empty() && has_run { "pass" } else { "fail" };
        let (policy, seed) = (problem.policy().cloned(), setup.map(|setup| setup.seed));
        let size = setup.map(|setup| &setup.size).filter(|&size| *size != ANY_SIZE);
        Report {
            terms: Terms { spec: SPEC_VERSION, problem: P::NAME, compare, policy, seed, verdict },
            size: size.map(|size| [*size.start(), *size.end()]),
            unrepeatable: results.unrepeatable.clone(),
            cases: results.answered,
            covered: results.covered.clone(),
            layout: results.overall.format.as_ref().map(|format| format.line.clone()),
            rules: rules.into_iter().map(status).collect(),
            findings,
            passed_over: results.overall.not_judged(),
            observed: results.observed.clone(),
            hint: None,
            untried: None,
            stderr: results.stderr.clone(),
            is_function,
        }
    }

    /// The report on one given output.
    pub(crate) fn of_output<P: Problem>(
        problem: &P,
        items: Vec<P::Item>,
        output: String,
        compare: Option<Compare>,
    ) -> Report {
        let (compare, run) = (compare.unwrap_or(P::COMPARE), Run { output, ..Run::default() });
        let run = &JudgedRun { judgement: problem.judge(&items, &run, compare), items, run };
        let findings = run.judgement.violations.iter().map(|it| problem.finding(run, it)).collect();
        let mut results = Results::default();
        results.count(run);
        results.covered = format!("Judged the answers for {}.", counted(results.answered, P::ITEM));
        Report::new(problem, compare, None, &results, findings)
    }

    /// The report on these results. With none, the implementation could not be run, and fails.
    pub(crate) fn of_results<P: Problem>(setup: &Setup<P>, results: &Results<P>) -> Report {
        let replay = setup.implementation.as_program().map(|(replay, _)| replay.to_owned());
        // Each finding shows the whole of its run, which has been shrunk.
        let finding = |(&rule, judged): (_, &JudgedRun<P>)| {
            let JudgedRun { items, run, judgement } = judged;
            let own = judgement.violation(rule).expect("the run breaks that rule").clone();
            let whole = Violation::new(rule, own.message + &run.notes, 0..items.len(), &run.output);
            let finding = setup.problem.finding(judged, &Violation { marked: own.marked, ..whole });
            Finding { stderr: run.stderr.clone(), replay: replay.clone(), ..finding }
        };
        let findings = results.failures.iter().map(finding).collect();
        Report::new(setup.problem, setup.compare, Some(setup), results, findings)
    }

    /// Whether no rule was broken.
    pub fn passed(&self) -> bool {
        self.terms.verdict == "pass"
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
