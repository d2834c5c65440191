//! Lineup as a problem to check.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::problem::{Failure, Implementation, Launcher, NoLaunch, Problem};
use super::report::Report;
use super::suite::{self, Results, Settings};
use crate::Compare;
use crate::RuleId::{self, *};
use crate::base::finding::{Ending, Judgement};
use crate::lineup::strategy::{self, shrink};
use crate::lineup::{self, Case, judge};

#[derive(Clone)]
pub struct Lineup;

impl Lineup {
    pub fn check<I: Implementation<Self>>(
        &self,
        implementation: &I,
        settings: &Settings,
    ) -> Result<(Report, Results<Case>), NoLaunch> {
        let results = suite::run(self, implementation, settings)?;
        Ok((Report::of_suite(self, settings, I::IS_FUNCTION, Some(&results)), results))
    }
}

impl Problem for Lineup {
    type Item = Case;

    const NAME: &str = "lineup";
    const ITEM: &str = "squad";
    const COMPARE: Compare = Compare::Lines;
    const COMPLETE: RuleId = LineupComplete;

    fn rules(&self, compare: Compare) -> Vec<RuleId> {
        let mut rules = vec![
            LineupPick,
            LineupImpossible,
            LineupRecord,
            LineupCaptain,
            LineupCaptainTie,
            LineupOrder,
            LineupComplete,
        ];
        rules.extend((compare != Compare::Values).then_some(LineupLayout));
        rules
    }

    fn vectors(&self) -> Vec<(String, Vec<Case>)> {
        let cases = |input: &str| lineup::parse(input).expect("the vectors are tested").value;
        let plain = lineup::vectors().iter().filter(|vector| vector.is_plain());
        plain.map(|vector| (vector.name.clone(), cases(&vector.input))).collect()
    }

    fn sweep(&self, rng: &mut Rng) -> (Vec<Case>, String) {
        let cases: Vec<Case> = strategy::formations()
            .map(|formation| strategy::generate_for(rng, formation, None))
            .collect();
        let covered = format!("all {} formations", cases.len());
        (cases, covered)
    }

    fn generate(&self, rng: &mut Rng, count: usize) -> Vec<Case> {
        (0..count).map(|_| strategy::generate(rng)).collect()
    }

    fn shrink(&self, case: &Case, _index: usize) -> Vec<Case> {
        shrink::smaller(case)
    }

    fn input(&self, cases: &[Case]) -> String {
        lineup::input(cases)
    }

    fn expected(&self, cases: &[Case]) -> String {
        lineup::output(cases)
    }

    fn judge(&self, cases: &[Case], output: &str, compare: Compare, ending: Ending) -> Judgement {
        judge::judge(cases, output, compare, ending)
    }

    /// An output shows no records, so a miscounted one looks like a wrong captain. A program that
    /// errs only among equal records counts them rightly, and keeps the blame for its ties.
    fn blame(
        &self,
        failures: &mut Vec<Failure<Case>>,
        tested: &mut BTreeSet<RuleId>,
        launch: Launcher<Case>,
    ) -> Result<(), NoLaunch> {
        let find = |rule| failures.iter().position(|failure| failure.finding.rule == rule);
        let (Some(captain), tie) = (find(LineupCaptain), find(LineupCaptainTie)) else {
            return Ok(());
        };
        let rewriting = cure(&failures[captain], &[LineupCaptain], launch)?;
        tested.remove(if rewriting.is_some() { &LineupCaptain } else { &LineupRecord });
        if let Some(rewriting) = rewriting {
            let finding = &mut failures[captain].finding;
            finding.rule = LineupRecord;
            finding.message += &format!(
                ". It chooses well when the same records are written {rewriting}, so it miscounts years"
            );
        }
        let Some(tie) = tie else { return Ok(()) };
        // If the tie fails only after another case, the cause is state kept between cases.
        let is_consequence = !failures[tie].is_shortest
            || (rewriting.is_some()
                && cure(&failures[tie], &[LineupCaptain, LineupCaptainTie], launch)?.is_some());
        if is_consequence {
            failures.remove(tie);
            tested.remove(&LineupCaptainTie);
        }
        Ok(())
    }
}

/// Another way to write the same records, under which the failure's input keeps these rules.
fn cure(
    failure: &Failure<Case>,
    rules: &[RuleId],
    launch: Launcher<Case>,
) -> Result<Option<&'static str>, NoLaunch> {
    let items = &failure.trial.items;
    let keeps = |cases: &[Case]| {
        let judgement = launch(cases.to_vec())?.judgement;
        Ok(judgement.answered == cases.len()
            && rules.iter().all(|&rule| judgement.finding(rule).is_none()))
    };
    // Each answer is asked for twice, to rule out a random one.
    let is_cure = |rewritten: &[Case]| {
        Ok(keeps(rewritten)? && !keeps(items)? && keeps(rewritten)? && !keeps(items)?)
    };
    let rewritings = [
        ("as one span each", items.iter().map(shrink::with_one_span).collect::<Option<Vec<_>>>()),
        ("year by year", items.iter().map(shrink::year_by_year).collect()),
    ];
    for (words, rewritten) in rewritings {
        if let Some(rewritten) =
            rewritten.filter(|rewritten| failure.is_shortest && rewritten != items)
            && is_cure(&rewritten)?
        {
            return Ok(Some(words));
        }
    }
    Ok(None)
}
