//! Grades, under one policy and dialect, as a problem to check.

use fastrand::Rng;

use super::infer_policy::{Samples, settings};
use super::problem::{JudgedRun, Problem, Results, Run, Setup};
use super::suite;
use crate::base::RuleId::{self, *};
use crate::base::{Compare, Finding};
use crate::grades::{self, Dialect, Policy, Profile, Student, Ties, strategy};
use crate::judge::judgement::{Judgement, Violation};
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
        let words =
            if has_words { strategy::NameWords::UpToThree } else { strategy::NameWords::One };
        let class = strategy::generate(rng, &self.policy, count);
        class.into_iter().map(|student| strategy::renamed(rng, student, words)).collect()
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

    /// Reads the implementation's own policy off its answers, and tries that before offering it.
    fn diagnose(setup: &Setup<Self>, results: &mut Results<Self>) {
        let (Grades { policy, dialect }, mut samples) = (setup.problem, Samples::default());
        if !add_wrong_grades(&mut samples, results) || !add_every_total(&mut samples, setup) {
            return;
        }
        let offer = samples.policy(policy).and_then(|own| {
            let problem = &Grades { policy: own, dialect: *dialect };
            let tried = suite::send(&Setup { problem, ..setup.clone() });
            let effect = if tried.failures.is_empty() { "it passes" } else { "its grades pass" };
            let settings = settings(policy, &problem.policy, *dialect, setup.noun() == "function");
            let offer = format!("If you set the task and meant that, {effect} with:\n{settings}");
            (!add_wrong_grades(&mut samples, &tried)).then_some(offer)
        });
        results.observed = Some(samples.observed(policy, setup.noun(), offer));
    }
}

/// Adds the runs that have wrong averages or letters. True if there are any.
fn add_wrong_grades(samples: &mut Samples, results: &Results<Grades>) -> bool {
    let runs = [GradesAverage, GradesLetter].iter().flat_map(|rule| results.failures.get(rule));
    runs.map(|run| samples.add(&run.items, &run.judgement.answers)).count() > 0
}

/// False if some total gets no row.
fn add_every_total(samples: &mut Samples, setup: &Setup<Grades>) -> bool {
    // Totals that get no row are sent again in smaller classes, for a program that holds only a few.
    const CLASS_SIZES: [usize; 3] = [501, 28, 8];
    // A spare student at each end serves a program that loses its first or last line.
    let spares = usize::from(*setup.size.end() > 2);
    let mut unseen = strategy::every_total(&mut Rng::with_seed(0), &setup.problem.policy);
    for size in CLASS_SIZES {
        for class in unseen.chunks(size.min(setup.size.end() - 2 * spares)) {
            let mut padded = [&class[..spares], class, &class[..spares]].concat();
            padded.resize(padded.len().max(setup.fewest()), class[0].clone());
            let JudgedRun { run, judgement, .. } = setup.run(&padded);
            if run.was_stopped {
                return false;
            }
            samples.add(&padded, &judgement.answers);
        }
        unseen.retain(|student| !samples.0.contains_key(&student.total()));
    }
    unseen.is_empty()
}
