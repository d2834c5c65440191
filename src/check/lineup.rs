//! Lineup as a problem to check.

use fastrand::Rng;

use super::examine::Diagnose;
use super::observed::Observed;
use super::problem::Problem;
use super::results::Results;
use super::runs::JudgedRun;
use super::setup::Setup;
use super::terms::Terms;
use crate::base::RuleId::{
    self, LineupCaptain, LineupCaptainTie, LineupComplete, LineupImpossible, LineupLayout,
    LineupOrder, LineupPick, LineupRecord,
};
use crate::base::{Compare, Finding};
use crate::judge::judgement::{Ending, Judgement, Violation};
use crate::judge::lineup::judge;
use crate::lineup::{self, Case, strategy};

#[derive(Clone)]
pub struct Lineup;

impl Problem for Lineup {
    type Item = Case;
    type Answer = ();

    const NAME: &str = "lineup";
    const ITEM: &str = "squad";
    const MOST_ITEMS: usize = usize::MAX;
    const HAS_A_CLOSING_LINE: bool = true;
    const COMPARE: Compare = Compare::Lines;
    const COMPLETE: RuleId = LineupComplete;

    fn terms(&self, compare: Compare) -> Terms {
        Terms::new(Self::NAME, compare)
    }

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
        if compare != Compare::Values {
            rules.push(LineupLayout);
        }
        rules
    }

    fn vectors(&self) -> Vec<(&'static str, Vec<Case>)> {
        let mut vectors = Vec::new();
        for vector in lineup::vectors().iter().filter(|vector| vector.is_plain()) {
            let cases = lineup::parse(&vector.input).expect("the vectors are tested").value;
            vectors.push((vector.name.as_str(), cases));
        }
        vectors
    }

    fn exhaustive(&self, rng: &mut Rng) -> (Vec<Case>, String) {
        let mut cases = Vec::new();
        for formation in strategy::formations() {
            cases.push(strategy::generate_for(rng, formation, None));
        }
        let in_words = format!("all {} formations", cases.len());
        (cases, in_words)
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

    fn judge(
        &self,
        cases: &[Case],
        output: &str,
        compare: Compare,
        ending: Ending,
    ) -> Judgement<()> {
        judge(cases, output, compare, ending)
    }

    fn finding(&self, cases: &[Case], _: &Judgement<()>, violation: &Violation) -> Finding {
        lineup::finding(cases, violation)
    }
}

impl Diagnose for Lineup {
    /// An output shows no records, so a miscounted one looks like a wrong captain. To tell them apart, the
    /// same records are written in other ways. If the captain is then right, the years were miscounted.
    ///
    /// A program that errs only among equal records counts them rightly, and keeps the blame for its ties.
    fn diagnose(setup: &Setup<Self>, results: &mut Results<Self>) -> Option<Observed> {
        let failures = &mut results.failures;
        let tested = &mut results.tally.overall.tested;
        let captain = failures.remove(&LineupCaptain)?;

        // One of these two gets the blame, and that leaves the other in doubt.
        tested.remove(&LineupCaptain);
        tested.remove(&LineupRecord);
        let rewriting = rewriting_that_helps(setup, &captain.items, &[LineupCaptain]);
        match rewriting {
            Some(how) => failures.insert(LineupRecord, blamed_on_the_record(captain, how)),
            None => failures.insert(LineupCaptain, captain),
        };

        // A wrong tie may have the same cause: state that an earlier case leaves, or miscounted years.
        let tie = &failures.get(&LineupCaptainTie)?.items;
        let needs_an_earlier_case = tie.len() > setup.fewest();
        let is_miscounted = rewriting.is_some()
            && rewriting_that_helps(setup, tie, &[LineupCaptain, LineupCaptainTie]).is_some();
        if needs_an_earlier_case || is_miscounted {
            failures.remove(&LineupCaptainTie);
            tested.remove(&LineupCaptainTie);
        }
        None
    }
}

/// How to write the same records so that these cases keep these rules, if there is such a way.
fn rewriting_that_helps(
    setup: &Setup<Lineup>,
    cases: &[Case],
    rules: &[RuleId],
) -> Option<&'static str> {
    // A failure that needs several cases is not about how one record is written.
    if cases.len() > setup.fewest() {
        return None;
    }
    for rewriting in strategy::rewritings(cases) {
        if rewriting.cases == cases {
            continue;
        }
        let run = setup.run(&rewriting.cases);
        if run.is_answered() && !rules.iter().any(|&rule| run.breaks(rule)) {
            return Some(rewriting.way);
        }
    }
    None
}

fn blamed_on_the_record(mut failure: JudgedRun<Lineup>, how: &str) -> JudgedRun<Lineup> {
    for violation in &mut failure.judgement.violations {
        if violation.rule == LineupCaptain {
            violation.rule = LineupRecord;
        }
    }
    failure.run.notes += &format!(". It miscounts years: it is right when they are written {how}");
    failure
}
