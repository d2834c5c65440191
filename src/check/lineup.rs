//! Lineup as a problem to check.

use super::problem::Trial;
use super::problem::{Problem, Retry};
use super::vectors;
use crate::Compare;
use crate::RuleId::{self, *};
use crate::base::finding::Breach;
use crate::lineup::{self, Case, judge, strategy, strategy::shrink};
use fastrand::Rng;

pub(crate) struct Lineup;

impl Problem for Lineup {
    type Item = Case;

    const NAME: &str = "lineup";
    const ITEM: &str = "squad";
    const COMPARE: Compare = Compare::Lines;
    const RULES: &[RuleId] = &[
        LineupPick,
        LineupImpossible,
        LineupRecord,
        LineupCaptain,
        LineupCaptainTie,
        LineupOrder,
        LineupComplete,
        LineupLayout,
    ];

    fn vectors(&self) -> Vec<(String, Vec<Case>)> {
        let cases = |input: &str| lineup::parse(input).expect("the vectors are tested").value;
        vectors::plain(vectors::LINEUP).map(|vector| (vector.name, cases(&vector.input))).collect()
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

    fn simpler(&self, case: &Case, _index: usize) -> Vec<Case> {
        shrink::simpler(case)
    }

    fn input(&self, cases: &[Case]) -> String {
        lineup::input(cases)
    }

    fn expected(&self, cases: &[Case]) -> String {
        lineup::output(cases)
    }

    fn breaches(&self, cases: &[Case], output: &str, compare: Compare) -> Vec<Breach> {
        judge::breaches(cases, output, compare)
    }

    fn find_causes(&self, failures: &mut Vec<(Breach, Trial<Case>)>, retry: Retry<Case>) {
        // If the tie fails only after another case, the cause is state kept between cases.
        if failures.iter().any(|(breach, _)| breach.rule == LineupCaptain) {
            failures.retain(|(breach, trial)| {
                breach.rule != LineupCaptainTie || trial.items.len() == 1
            });
        }
        // An output shows no records. But if the captain comes right once the same records are
        // written plainly, and is wrong again when they are not, then they were miscounted.
        let is_captaincy = |rule| matches!(rule, LineupCaptain | LineupCaptainTie);
        let keeps = |cases: Vec<Case>| {
            let trial = retry(cases).filter(|trial| trial.run.fault.is_none());
            trial.map(|trial| !trial.breaches.iter().any(|breach| is_captaincy(breach.rule)))
        };
        for (breach, trial) in failures.iter_mut().filter(|(breach, _)| is_captaincy(breach.rule)) {
            let plain: Vec<Case> = trial.items.iter().map(shrink::with_plain_records).collect();
            let is_cause =
                || keeps(plain.clone()) == Some(true) && keeps(trial.items.clone()) == Some(false);
            if plain != trial.items && is_cause() && is_cause() {
                breach.rule = LineupRecord;
                breach.message += ". It chooses well when the same records are written as one span each from 2000, so it miscounts years";
            }
        }
        failures.sort_by_key(|(breach, _)| breach.rule);
        failures.dedup_by_key(|(breach, _)| breach.rule);
    }
}
