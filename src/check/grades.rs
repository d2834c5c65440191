//! Grades, under one policy and dialect, as a problem to check.

use fastrand::Rng;

use super::infer_policy::infer_policy;
use super::problem::{Implementation, NoLaunch, Problem};
use super::report::Report;
use super::suite::{self, Results, Settings};
use crate::Compare;
use crate::RuleId::{self, *};
use crate::base::finding::{Ending, Judgement};
use crate::grades::judge::{self, Answer};
use crate::grades::strategy::{self, shrink};
use crate::grades::{self, Dialect, Policy, Student, Ties, render};

#[derive(Clone)]
pub struct Grades {
    pub policy: Policy,
    pub dialect: Dialect,
}

impl Grades {
    /// With no dialect, it is the profile's.
    pub fn new(policy: Policy, dialect: Option<Dialect>) -> Grades {
        Grades { dialect: dialect.unwrap_or(policy.profile.dialect()), policy }
    }

    pub fn check<I: Implementation<Self>>(
        &self,
        implementation: &I,
        settings: &Settings,
    ) -> Result<(Report, Results<Student>), NoLaunch> {
        let results = suite::run(self, implementation, settings)?;
        let mut report = Report::of_suite(self, settings, I::IS_FUNCTION, Some(&results));
        report.policy = Some(self.policy.clone());
        let under = |policy| Grades { policy, ..*self };
        report.observed = infer_policy(&self.policy, &under, implementation, settings, &results)?;
        Ok((report, results))
    }
}

impl Problem for Grades {
    type Item = Student;

    const NAME: &str = "grades";
    const ITEM: &str = "student";
    const COMPARE: Compare = Compare::Values;
    const COMPLETE: RuleId = GradesComplete;

    fn rules(&self, compare: Compare) -> Vec<RuleId> {
        let mut rules = vec![GradesAverage, GradesLetter, GradesRank];
        rules.extend((self.policy.ties == Ties::InputOrder).then_some(GradesRankTie));
        rules.extend([GradesScoreOrder, GradesComplete]);
        rules.extend((compare != Compare::Values).then_some(GradesLayout));
        rules
    }

    fn vectors(&self) -> Vec<(String, Vec<Student>)> {
        let class = |input: &str| grades::parse(input).expect("the vectors are tested").value;
        (grades::vectors().iter())
            .filter(|vector| vector.is_plain() && vector.profile == self.policy.profile)
            .map(|vector| (vector.name.clone(), class(&vector.input)))
            .filter(|(_, class)| {
                self.dialect == Dialect::Comma || class.iter().all(render::needs_no_comma)
            })
            .collect()
    }

    fn sweep(&self, rng: &mut Rng) -> (Vec<Student>, String) {
        let totals = strategy::totals(&self.policy);
        let covered = format!("every total from {} to {}", totals.start(), totals.end());
        (strategy::every_total(rng, &self.policy), covered)
    }

    fn generate(&self, rng: &mut Rng, count: usize) -> Vec<Student> {
        strategy::generate(rng, &self.policy, count)
    }

    fn shrink(&self, student: &Student, index: usize) -> Vec<Student> {
        shrink::smaller(student, index)
    }

    fn input(&self, class: &[Student]) -> String {
        grades::input(class, self.dialect)
    }

    fn expected(&self, class: &[Student]) -> String {
        grades::output(class, &self.policy)
    }

    fn judge(
        &self,
        class: &[Student],
        output: &str,
        compare: Compare,
        ending: Ending,
    ) -> Judgement {
        judge::judge(class, Answer::Text(output, compare, ending), &self.policy)
    }
}
