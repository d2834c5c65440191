//! Lineup as a problem to check.

use fastrand::Rng;

use super::problem::{JudgedRun, Problem, Results, Run, Setup};
use crate::base::RuleId::{self, *};
use crate::base::{Compare, Finding};
use crate::judge::judgement::{Judgement, Violation};
use crate::judge::lineup::judge;
use crate::lineup::{self, Case, strategy};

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
        let mut rules = vec![LineupPick, LineupImpossible, LineupRecord, LineupCaptain];
        rules.extend([LineupCaptainTie, LineupOrder, LineupComplete]);
        rules.extend((compare != Compare::Values).then_some(LineupLayout));
        rules
    }

    fn vectors(&self) -> Vec<(&'static str, Vec<Case>)> {
        let cases = |input: &str| lineup::parse(input).expect("the vectors are tested").value;
        let plain = lineup::vectors().iter().filter(|vector| vector.is_plain());
        plain.map(|vector| (&*vector.name, cases(&vector.input))).collect()
    }

    fn exhaustive(&self, rng: &mut Rng) -> (Vec<Case>, String) {
        let case = |formation| strategy::generate_for(rng, formation, None);
        let cases: Vec<Case> = strategy::formations().map(case).collect();
        let covered = format!("all {} formations", cases.len());
        (cases, covered)
    }

    fn generate(&self, rng: &mut Rng, count: usize) -> Vec<Case> {
        (0..count).map(|_| strategy::generate(rng)).collect()
    }

    fn shrink(&self, case: &Case, _index: usize) -> Vec<Case> {
        strategy::smaller(case)
    }

    fn input(&self, cases: &[Case]) -> String {
        lineup::input(cases)
    }

    fn expected(&self, cases: &[Case]) -> String {
        lineup::output(cases)
    }

    fn judge(&self, cases: &[Case], run: &Run, compare: Compare) -> Judgement<()> {
        judge(cases, &run.output, compare, run.ending())
    }

    fn finding(&self, run: &JudgedRun<Self>, of: &Violation) -> Finding {
        lineup::finding(&run.items, of)
    }

    /// An output shows no records, so a miscounted one looks like a wrong captain. A program that
    /// errs only among equal records counts them rightly, and keeps the blame for its ties.
    fn diagnose(setup: &Setup<Self>, results: &mut Results<Self>) {
        let (all, tested) = (&mut results.failures, &mut results.overall.tested);
        let Some(mut captain) = all.remove(&LineupCaptain) else { return };
        let rewriting = right_if(setup, &captain.items, &[LineupCaptain]);
        let cause = if rewriting.is_some() { LineupRecord } else { LineupCaptain };
        let blamed = captain.judgement.violations.iter_mut().filter(|it| it.rule == LineupCaptain);
        blamed.for_each(|violation| violation.rule = cause);
        let note = |how| format!(". It miscounts years: it is right when they are written {how}");
        captain.run.notes.extend(rewriting.map(note));
        all.insert(cause, captain);
        tested.retain(|rule| ![LineupCaptain, LineupRecord].contains(rule));
        // If the tie fails only after another case, the cause is state kept between cases.
        let Some(JudgedRun { items, .. }) = all.get(&LineupCaptainTie) else { return };
        let also_helps = || right_if(setup, items, &[LineupCaptain, LineupCaptainTie]);
        if items.len() > setup.fewest() || (rewriting.is_some() && also_helps().is_some()) {
            all.remove(&LineupCaptainTie);
            tested.remove(&LineupCaptainTie);
        }
    }
}

/// How to write the same records so that these few cases keep these rules, if there is such a way.
fn right_if(setup: &Setup<Lineup>, cases: &[Case], rules: &[RuleId]) -> Option<&'static str> {
    let all = (cases.len() <= setup.fewest()).then(|| strategy::rewritings(cases))?;
    all.into_iter().filter(|rewriting| rewriting.cases != cases).find_map(|rewriting| {
        let run = setup.run(&rewriting.cases);
        (run.is_answered() && !rules.iter().any(|&rule| run.breaks(rule))).then_some(rewriting.way)
    })
}
