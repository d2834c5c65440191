//! The verdict on one implementation.

use std::collections::BTreeSet;

use serde::{Serialize, Serializer};

use super::caller::Caller;
use super::examine::Examination;
use super::observed::Observed;
use super::problem::Problem;
use super::results::Tally;
use super::runs::{JudgedRun, Run};
use super::setup::{ANY_SIZE, Setup};
use super::terms::{Terms, Verdict};
use crate::base::setting::named;
use crate::base::text::counted;
use crate::base::{Compare, Finding, RuleId};
use crate::judge::judgement::{Ending, Violation};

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
    pub(crate) verdict: Verdict,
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
    /// Settings that a run has shown to help.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) hint: Option<String>,
    /// A setting that may help, though no run could show it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) untried: Option<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) stderr: String,
    #[serde(skip)]
    pub(crate) caller: Caller,
}

impl Report {
    /// Whether it was run, and broke no rule.
    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Pass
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

    /// What a grades implementation does in place of the policy, if its averages or letters are wrong and it
    /// answered every total.
    pub fn observed(&self) -> Option<&Observed> {
        self.observed.as_ref()
    }

    /// Fails the test if a rule was broken.
    ///
    /// # Panics
    ///
    /// If it did not pass, with the whole report as the message.
    #[track_caller]
    pub fn assert_pass(&self) {
        assert!(self.passed(), "{self}");
    }

    /// The report on a check. If that has no runs, the implementation could not be run, and fails.
    pub(crate) fn of_check<P: Problem>(setup: &Setup<P>, examination: &Examination<P>) -> Report {
        let results = &examination.results;
        let mut findings = Vec::new();
        for (&rule, failure) in &results.failures {
            findings.push(finding_of_a_run(setup, rule, failure));
        }
        let mut rules = setup.problem.rules(setup.compare);
        rules.extend(setup.implementation.kind().rules());

        let terms = setup.problem.terms(setup.compare).with_seed(setup.seed);
        let is_narrowed = setup.size != ANY_SIZE;
        Report {
            size: is_narrowed.then_some([*setup.size.start(), *setup.size.end()]),
            unrepeatable: examination.unrepeatable.clone(),
            covered: results.covered.clone(),
            observed: examination.observed.clone(),
            caller: setup.caller,
            ..Report::new(terms, &rules, findings, &results.tally)
        }
    }

    /// The report on one given output.
    pub(crate) fn of_output<P: Problem>(
        problem: &P,
        items: Vec<P::Item>,
        output: &str,
        compare: Compare,
    ) -> Report {
        let judgement = problem.judge(&items, output, compare, Ending::Whole);
        let mut findings = Vec::new();
        for violation in &judgement.violations {
            findings.push(problem.finding(&items, &judgement, violation));
        }
        let mut tally = Tally::default();
        tally.count(&JudgedRun::<P> { items, run: Run::default(), judgement });

        Report {
            covered: format!("Judged the answers for {}.", counted(tally.answered, P::ITEM)),
            ..Report::new(problem.terms(compare), &problem.rules(compare), findings, &tally)
        }
    }

    /// What the two kinds of report have in common.
    fn new(terms: Terms, rules: &[RuleId], findings: Vec<Finding>, tally: &Tally) -> Report {
        let passed = findings.is_empty() && tally.runs() > 0;
        let overall = &tally.overall;
        Report {
            terms,
            verdict: if passed { Verdict::Pass } else { Verdict::Fail },
            size: None,
            unrepeatable: None,
            cases: tally.answered,
            covered: String::new(),
            layout: overall.format.as_ref().map(|format| format.line.clone()),
            rules: statuses(rules, &findings, &overall.tested),
            findings,
            passed_over: overall.not_judged(),
            observed: None,
            hint: None,
            untried: None,
            stderr: tally.stderr.clone(),
            caller: Caller::Command,
        }
    }
}

/// A finding that shows the whole input and output of a run, which has been shrunk.
fn finding_of_a_run<P: Problem>(setup: &Setup<P>, rule: RuleId, failure: &JudgedRun<P>) -> Finding {
    let JudgedRun { items, run, judgement } = failure;
    let violation = judgement.violation(rule).expect("the run breaks that rule");
    let message = format!("{}{}", violation.message, run.notes);
    let mut on_the_whole_run = Violation::new(rule, message, 0..items.len(), &run.output);
    on_the_whole_run.marked.clone_from(&violation.marked);

    let mut finding = setup.problem.finding(items, judgement, &on_the_whole_run);
    finding.stderr.clone_from(&run.stderr);
    finding.replay = setup.replay.map(str::to_owned);
    finding
}

fn statuses(
    rules: &[RuleId],
    findings: &[Finding],
    tested: &BTreeSet<RuleId>,
) -> Vec<(RuleId, Status)> {
    let mut statuses = Vec::new();
    for &rule in rules {
        let status = if findings.iter().any(|finding| finding.rule == rule) {
            Status::Broken
        } else if tested.contains(&rule) {
            Status::Kept
        } else {
            Status::NotJudged
        };
        statuses.push((rule, status));
    }
    statuses
}

fn as_objects<S: Serializer>(rules: &[(RuleId, Status)], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Rule {
        id: RuleId,
        status: Status,
    }
    serializer.collect_seq(rules.iter().map(|&(id, status)| Rule { id, status }))
}
