//! Lineup as a problem to check.

use std::sync::LazyLock;

use fastrand::Rng;

use super::problem::{Failure, Problem, Setup, Tried};
use crate::base::Compare;
use crate::base::RuleId::{self, *};
use crate::base::finding::{Ending, Judgement, Rules};
use crate::judge::lineup::judge;
use crate::lineup::{self, Case, strategy};
use crate::strategy::lineup::{smaller, with_one_span, year_by_year};

#[derive(Clone, Default)]
pub struct Lineup;

impl Problem for Lineup {
    type Item = Case;
    type Answer = ();

    const NAME: &str = "lineup";
    const ITEM: &str = "squad";
    const COMPARE: Compare = Compare::Lines;
    const COMPLETE: RuleId = LineupComplete;

    fn rules(&self, compare: Compare) -> Vec<RuleId> {
        let last = if compare == Compare::Values { LineupComplete } else { LineupLayout };
        RuleId::ALL.iter().copied().filter(|rule| (LineupPick..=last).contains(rule)).collect()
    }

    fn vectors(&self) -> Vec<(&'static str, Vec<Case>)> {
        static PARSED: LazyLock<Vec<(&str, Vec<Case>)>> = LazyLock::new(|| {
            let cases = |input: &str| lineup::parse(input).expect("the vectors are tested").value;
            let plain = lineup::vectors().iter().filter(|vector| vector.is_plain());
            plain.map(|vector| (&*vector.name, cases(&vector.input))).collect()
        });
        PARSED.clone()
    }

    fn sweep(&self, rng: &mut Rng) -> (Vec<Case>, String) {
        let case = |formation| strategy::generate_for(rng, formation, None);
        let cases: Vec<Case> = strategy::formations().map(case).collect();
        let covered = format!("all {} formations", cases.len());
        (cases, covered)
    }

    fn recased(&self, rng: &mut Rng) -> Vec<Case> {
        vec![strategy::recased(rng)]
    }

    fn generate(&self, rng: &mut Rng, count: usize) -> Vec<Case> {
        (0..count).map(|_| strategy::generate(rng)).collect()
    }

    fn shrink(&self, case: &Case, _index: usize) -> Vec<Case> {
        smaller(case)
    }

    fn input(&self, cases: &[Case]) -> String {
        lineup::input(cases)
    }

    fn expected(&self, cases: &[Case]) -> String {
        lineup::output(cases)
    }

    fn judge(
        &self,
        cases: &[Case],
        output: &str,
        compare: Compare,
        ending: Ending,
    ) -> Judgement<()> {
        judge(cases, output, compare, ending)
    }

    /// An output shows no records, so a miscounted one looks like a wrong captain. A program that
    /// errs only among equal records counts them rightly, and keeps the blame for its ties.
    fn blame(setup: &Setup<Self>, all: &mut Vec<Failure<Self>>, tested: &mut Rules) -> Tried<()> {
        let find = |rule| all.iter().position(|failure| failure.finding.rule == rule);
        let Some(captain) = find(LineupCaptain) else { return Ok(()) };
        let tie = find(LineupCaptainTie);
        let rewriting = cure(setup, &all[captain].trial.items, &[LineupCaptain])?;
        tested.remove(if rewriting.is_some() { &LineupCaptain } else { &LineupRecord });
        if let Some(rewriting) = rewriting {
            let finding = &mut all[captain].finding;
            finding.rule = LineupRecord;
            finding.message += &format!(
                ". It chooses well when the same records are written {rewriting}, so it miscounts years"
            );
        }
        let Some(tie) = tie else { return Ok(()) };
        // If the tie fails only after another case, the cause is state kept between cases.
        let tied = &all[tie].trial.items;
        let is_consequence = tied.len() > setup.fewest()
            || (rewriting.is_some()
                && cure(setup, tied, &[LineupCaptain, LineupCaptainTie])?.is_some());
        if is_consequence {
            all.remove(tie);
            tested.remove(&LineupCaptainTie);
        }
        Ok(())
    }
}

/// Another way to write the same records, under which these few cases keep these rules.
fn cure(setup: &Setup<Lineup>, cases: &[Case], rules: &[RuleId]) -> Tried<Option<&'static str>> {
    let keeps = |cases: &[Case]| {
        let judgement = setup.launch(cases.to_vec())?.judgement;
        let are_kept = rules.iter().all(|&rule| judgement.finding(rule).is_none());
        Ok(judgement.answers.len() == cases.len() && are_kept)
    };
    let rewritings = [
        ("as one span each", cases.iter().map(with_one_span).collect::<Option<Vec<_>>>()),
        ("year by year", cases.iter().map(year_by_year).collect()),
    ];
    for (words, rewritten) in rewritings.into_iter().filter(|_| cases.len() <= setup.fewest()) {
        let Some(rewritten) = rewritten.filter(|rewritten| rewritten != cases) else { continue };
        // Each answer is asked for twice, to rule out a random one.
        if keeps(&rewritten)? && !keeps(cases)? && keeps(&rewritten)? && !keeps(cases)? {
            return Ok(Some(words));
        }
    }
    Ok(None)
}
