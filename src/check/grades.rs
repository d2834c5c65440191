//! Grades, under one policy and dialect, as a problem to check.

use super::infer_policy::{Observed, Samples};
use super::problem::{Problem, Retry};
use super::vectors;
use crate::Compare;
use crate::RuleId::{self, *};
use crate::base::finding::Breach;
use crate::grades::{
    self, Dialect, Policy, Student, judge, judge::reader, render, strategy, strategy::shrink,
};
use fastrand::Rng;

pub(crate) struct Grades<'a> {
    pub policy: &'a Policy,
    pub dialect: Dialect,
}

impl Problem for Grades<'_> {
    type Item = Student;

    const NAME: &'static str = "grades";
    const ITEM: &'static str = "student";
    const COMPARE: Compare = Compare::Values;
    const RULES: &'static [RuleId] = &[
        GradesAverage,
        GradesLetter,
        GradesRank,
        GradesRankTie,
        GradesScoreOrder,
        GradesComplete,
        GradesLayout,
    ];

    fn policy(&self) -> Option<&Policy> {
        Some(self.policy)
    }

    fn vectors(&self) -> Vec<(String, Vec<Student>)> {
        let class = |input: &str| grades::parse(input).expect("the vectors are tested").value;
        vectors::plain(vectors::GRADES)
            .filter(|vector| vector.profile.as_deref() == Some(self.policy.profile.as_str()))
            .map(|vector| (vector.name, class(&vector.input)))
            .filter(|(_, class)| {
                self.dialect == Dialect::Comma || class.iter().all(render::is_plain)
            })
            .collect()
    }

    fn sweep(&self, rng: &mut Rng) -> (Vec<Student>, String) {
        let totals = strategy::totals(self.policy);
        let covered = format!("every total from {} to {}", totals.start(), totals.end());
        let mut class: Vec<Student> =
            totals.map(|total| strategy::with_total(rng, self.policy, total)).collect();
        rng.shuffle(&mut class);
        (class, covered)
    }

    fn generate(&self, rng: &mut Rng, count: usize) -> Vec<Student> {
        strategy::generate(rng, self.policy, count)
    }

    fn simpler(&self, student: &Student, index: usize) -> Vec<Student> {
        shrink::simpler(student, index)
    }

    fn input(&self, class: &[Student]) -> String {
        grades::input(class, self.dialect)
    }

    fn expected(&self, class: &[Student]) -> String {
        grades::output(class, self.policy)
    }

    fn breaches(&self, class: &[Student], output: &str, compare: Compare) -> Vec<Breach> {
        judge::breaches(class, output, self.policy, compare)
    }

    fn observe(&self, broken: &[RuleId], retry: Retry<Student>) -> Option<Observed> {
        let is_policy = |rule: &RuleId| matches!(rule, GradesAverage | GradesLetter);
        if !broken.iter().any(is_policy) {
            return None;
        }
        // Totals that got no row are sent again in smaller classes, for a program that holds only a
        // few. A spare student at each end serves one that loses its first or last line.
        let (mut samples, mut rng) = (Samples::new(), Rng::with_seed(0));
        for size in [501, 28, 8] {
            let (mut unseen, _) = self.sweep(&mut rng);
            unseen.retain(|student| !samples.contains_key(&student.total()));
            for class in unseen.chunks(size) {
                let padded = [&class[..1], class, &class[..1]].concat();
                let trial = retry(padded).filter(|trial| !trial.is_runaway())?;
                for row in reader::read(&trial.items, &trial.run.output, &self.policy.scale).0 {
                    samples.insert(trial.items[row.student].total(), (row.percent, row.letter));
                }
            }
        }
        let is_whole = samples.len() == strategy::totals(self.policy).count();
        is_whole.then(|| Observed::new(&samples, broken.iter().all(is_policy)))
    }

    fn hint(&self) -> Option<String> {
        let (sent, other, flag) = match self.dialect {
            Dialect::Plain => ("First Last", "First , Last", Dialect::Comma),
            Dialect::Comma => ("First , Last", "First Last", Dialect::Plain),
        };
        Some(format!(
            "Names were sent as `{sent}`. If the program reads `{other}`, use `--dialect {flag}`."
        ))
    }
}
