//! Grades, under one policy and dialect, as a problem to check.

use fastrand::Rng;

use super::infer_policy::infer_policy;
use super::problem::{JudgedRun, Problem, Results, Run, RunError, Setup};
use crate::base::RuleId::{self, *};
use crate::base::finding::{Compare, Finding, Judgement, Violation};
use crate::grades::{self, Dialect, Policy, Profile, Student, Ties, strategy};
use crate::judge::{grades::judge, grades_values::Answer};
use crate::parse::grades::write::needs_no_comma;

#[derive(Clone, Default)]
pub struct Grades {
    pub policy: Policy,
    pub dialect: Dialect,
}

impl Grades {
    /// With no dialect, it is the profile's.
    pub fn new(policy: &Policy, dialect: Option<Dialect>) -> Grades {
        Grades { policy: policy.clone(), dialect: dialect.unwrap_or(policy.profile.dialect()) }
    }
}

impl Problem for Grades {
    type Item = Student;
    type Answer = Answer;

    const NAME: &str = "grades";
    const ITEM: &str = "student";
    const COMPARE: Compare = Compare::Values;
    const COMPLETE: RuleId = GradesComplete;

    fn policy(&self) -> Option<&Policy> {
        Some(&self.policy)
    }

    fn rules(&self, compare: Compare) -> Vec<RuleId> {
        let mut rules = vec![GradesAverage, GradesLetter, GradesRank];
        rules.extend((self.policy.ties == Ties::InputOrder).then_some(GradesRankTie));
        rules.extend([GradesScoreOrder, GradesComplete]);
        rules.extend((compare != Compare::Values).then_some(GradesLayout));
        rules
    }

    fn vectors(&self) -> Vec<(&'static str, Vec<Student>)> {
        let own = grades::vectors()
            .iter()
            .filter(|it| it.is_plain() && it.profile == self.policy.profile);
        let class = |input: &str| grades::parse(input).expect("the vectors are tested").value;
        let fits =
            |class: &Vec<_>| self.dialect == Dialect::Comma || class.iter().all(needs_no_comma);
        own.map(|it| (&*it.name, class(&it.input))).filter(|(_, class)| fits(class)).collect()
    }

    fn exhaustive(&self, rng: &mut Rng) -> (Vec<Student>, String) {
        let totals = strategy::totals(&self.policy);
        let covered = format!("every total from {} to {}", totals.start(), totals.end());
        (strategy::every_total(rng, &self.policy), covered)
    }

    fn generate(&self, rng: &mut Rng, count: usize) -> Vec<Student> {
        let has_words = self.policy.profile == Profile::Challenge && self.dialect == Dialect::Comma;
        let class = strategy::generate(rng, &self.policy, count);
        class.into_iter().map(|student| strategy::renamed(rng, student, has_words)).collect()
    }

    fn shrink(&self, student: &Student, index: usize) -> Vec<Student> {
        strategy::smaller(student, index)
    }

    fn input(&self, class: &[Student]) -> String {
        grades::input(class, self.dialect)
    }

    fn expected(&self, class: &[Student]) -> String {
        grades::output(class, &self.policy)
    }

    fn judge(&self, class: &[Student], run: &Run, compare: Compare) -> Judgement<Answer> {
        judge(class, &run.output, &self.policy, compare, run.ending())
    }

    fn finding(&self, run: &JudgedRun<Self>, of: &Violation) -> Finding {
        grades::finding(&run.items, &self.policy, self.dialect, &run.judgement, of)
    }

    fn diagnose(setup: &Setup<Self>, results: &mut Results<Self>) -> Result<(), RunError> {
        let dialect = setup.problem.dialect;
        infer_policy(setup, results, dialect, |policy| Grades { policy, dialect })
    }
}
