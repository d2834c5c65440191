//! Grades, under one policy and dialect, as a problem to check.

use std::sync::LazyLock;

use fastrand::Rng;

use super::infer_policy::infer_policy;
use super::problem::{Failure, Observed, Problem, Setup, Tried};
use crate::base::Compare;
use crate::base::RuleId::{self, *};
use crate::base::finding::{Ending, Judgement};
use crate::grades::{self, Dialect, Policy, Profile, Student, Ties, strategy};
use crate::judge::{grades::judge, grades_values::Answer};
use crate::parse::grades::write::needs_no_comma;

#[derive(Clone, Default)]
pub struct Grades {
    pub policy: Policy,
    /// With none, it is the profile's.
    pub dialect: Option<Dialect>,
}

impl Grades {
    fn dialect(&self) -> Dialect {
        self.dialect.unwrap_or(self.policy.profile.dialect())
    }
}

impl Problem for Grades {
    type Item = Student;
    type Answer = Answer;

    const NAME: &str = "grades";
    const ITEM: &str = "student";
    const COMPARE: Compare = Compare::Values;
    const COMPLETE: RuleId = GradesComplete;

    fn grading(&self) -> Option<(&Policy, Dialect)> {
        Some((&self.policy, self.dialect()))
    }

    fn in_dialect(&self, dialect: Option<Dialect>) -> Grades {
        Grades { policy: self.policy.clone(), dialect: dialect.or(self.dialect) }
    }

    fn rules(&self, compare: Compare) -> Vec<RuleId> {
        let mut rules = vec![GradesAverage, GradesLetter, GradesRank];
        rules.extend((self.policy.ties == Ties::InputOrder).then_some(GradesRankTie));
        rules.extend([GradesScoreOrder, GradesComplete]);
        rules.extend((compare != Compare::Values).then_some(GradesLayout));
        rules
    }

    fn vectors(&self) -> Vec<(&'static str, Vec<Student>)> {
        static PARSED: LazyLock<Vec<(Profile, &str, Vec<Student>)>> = LazyLock::new(|| {
            let class = |input: &str| grades::parse(input).expect("the vectors are tested").value;
            let plain = grades::vectors().iter().filter(|vector| vector.is_plain());
            plain.map(|vector| (vector.profile, &*vector.name, class(&vector.input))).collect()
        });
        (PARSED.iter())
            .filter(|(profile, ..)| *profile == self.policy.profile)
            .map(|(_, name, class)| (*name, class.clone()))
            .filter(|(_, class)| {
                self.dialect() == Dialect::Comma || class.iter().all(needs_no_comma)
            })
            .collect()
    }

    fn sweep(&self, rng: &mut Rng) -> (Vec<Student>, String) {
        let totals = strategy::totals(&self.policy);
        let covered = format!("every total from {} to {}", totals.start(), totals.end());
        (strategy::every_total(rng, &self.policy), covered)
    }

    fn recased(&self, _: &mut Rng) -> Vec<Student> {
        let roster = "Al McCoy 54 54 54 54 54\nAL Mccoy 53 53 53 53 53";
        grades::parse(roster).expect("two students").value
    }

    fn generate(&self, rng: &mut Rng, count: usize) -> Vec<Student> {
        let has_words =
            self.policy.profile == Profile::Challenge && self.dialect() == Dialect::Comma;
        let class = strategy::generate(rng, &self.policy, count);
        class.into_iter().map(|student| strategy::renamed(rng, student, has_words)).collect()
    }

    fn shrink(&self, student: &Student, index: usize) -> Vec<Student> {
        strategy::smaller(student, index)
    }

    fn input(&self, class: &[Student]) -> String {
        grades::input(class, self.dialect())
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
    ) -> Judgement<Answer> {
        judge(class, output, &self.policy, compare, ending)
    }

    fn observe(setup: &Setup<Self>, all: &[Failure<Self>]) -> Tried<Option<Observed>> {
        let under = |policy| Grades { policy, ..*setup.problem };
        infer_policy(setup, all, &setup.problem.policy, under)
    }
}
