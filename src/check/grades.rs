//! Grades, under one policy and dialect, as a problem to check.

use fastrand::Rng;

use super::caller::{Caller, Setting};
use super::examine::Diagnose;
use super::infer_policy::Samples;
use super::observed::Observed;
use super::problem::Problem;
use super::results::Results;
use super::setup::Setup;
use super::suite;
use super::terms::Terms;
use crate::base::RuleId::{
    self, GradesAverage, GradesComplete, GradesLayout, GradesLetter, GradesRank, GradesRankTie,
    GradesScoreOrder,
};
use crate::base::text::joined;
use crate::base::{Compare, Finding};
use crate::grades::{self, Dialect, Policy, Profile, Student, Ties, strategy};
use crate::judge::grades::{LearnedLayout, judge, learn_layout};
use crate::judge::grades_values::Answer;
use crate::judge::judgement::{Ending, Judgement, Violation};
use crate::parse::grades::LARGEST_CLASS;
use crate::parse::grades::write::needs_no_comma;
use crate::strategy::grades::NameWords;

#[derive(Clone)]
pub struct Grades {
    pub policy: Policy,
    pub dialect: Dialect,
    /// That of the implementation under test. Until it is known, each output is searched for one.
    layout: Option<LearnedLayout>,
}

impl Grades {
    /// With no dialect, it is the profile's.
    pub fn new(policy: &Policy, dialect: Option<Dialect>) -> Grades {
        let dialect = dialect.unwrap_or(policy.profile.dialect());
        Grades { policy: policy.clone(), dialect, layout: None }
    }
}

impl Problem for Grades {
    type Item = Student;
    type Answer = Answer;

    const NAME: &str = "grades";
    const ITEM: &str = "student";
    const MOST_ITEMS: usize = LARGEST_CLASS;
    const HAS_A_CLOSING_LINE: bool = false;
    const COMPARE: Compare = Compare::Values;
    const COMPLETE: RuleId = GradesComplete;

    fn terms(&self, compare: Compare) -> Terms {
        Terms::new(Self::NAME, compare).with_policy(self.policy.clone())
    }

    fn rules(&self, compare: Compare) -> Vec<RuleId> {
        let mut rules = vec![GradesAverage, GradesLetter, GradesRank];
        if self.policy.ties == Ties::InputOrder {
            rules.push(GradesRankTie);
        }
        rules.extend([GradesScoreOrder, GradesComplete]);
        if compare != Compare::Values {
            rules.push(GradesLayout);
        }
        rules
    }

    fn other_dialects(&self) -> Vec<Dialect> {
        Dialect::ALL.iter().copied().filter(|&dialect| dialect != self.dialect).collect()
    }

    fn in_dialect(&self, dialect: Option<Dialect>) -> Grades {
        Grades { dialect: dialect.unwrap_or(self.dialect), ..self.clone() }
    }

    fn telling_items(&self, most: usize) -> Option<Vec<Student>> {
        Some(strategy::telling_class(most))
    }

    fn with_layout_of(&self, class: &[Student], output: &str) -> Grades {
        Grades { layout: learn_layout(class, output, &self.policy), ..self.clone() }
    }

    fn vectors(&self) -> Vec<(&'static str, Vec<Student>)> {
        let mut vectors = Vec::new();
        for vector in grades::vectors() {
            if !vector.is_plain() || vector.profile != self.policy.profile {
                continue;
            }
            let class = grades::parse(&vector.input).expect("the vectors are tested").value;
            // A name of several words can be written only with a comma.
            if self.dialect == Dialect::Comma || class.iter().all(needs_no_comma) {
                vectors.push((vector.name.as_str(), class));
            }
        }
        vectors
    }

    fn exhaustive(&self, rng: &mut Rng) -> (Vec<Student>, String) {
        let totals = strategy::totals(&self.policy);
        let in_words = format!("every total from {} to {}", totals.start(), totals.end());
        (strategy::every_total(rng, &self.policy), in_words)
    }

    fn generate(&self, rng: &mut Rng, count: usize) -> Vec<Student> {
        // Only the challenge has names of several words, and only a comma tells where they part.
        let has_words = self.policy.profile == Profile::Challenge && self.dialect == Dialect::Comma;
        let words = if has_words { NameWords::UpToThree } else { NameWords::One };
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

    fn judge(
        &self,
        class: &[Student],
        output: &str,
        compare: Compare,
        ending: Ending,
    ) -> Judgement<Answer> {
        judge(class, output, &self.policy, compare, ending, self.layout.as_ref())
    }

    fn finding(
        &self,
        class: &[Student],
        judgement: &Judgement<Answer>,
        violation: &Violation,
    ) -> Finding {
        grades::finding(class, &self.policy, self.dialect, judgement, violation)
    }
}

impl Diagnose for Grades {
    /// Withdraws findings that rest on chance. Then reads the implementation's own policy off its answers, and
    /// tries that before offering it.
    fn diagnose(setup: &Setup<Self>, results: &mut Results<Self>) -> Option<Observed> {
        withdraw_findings_on_chance_rows(results);
        if !has_wrong_grades(results) {
            return None;
        }
        let asked = setup.problem;
        let mut samples = sample_every_total(setup, results)?;

        let mut offer = None;
        if let Some(policy) = samples.policy(&asked.policy) {
            let own = Grades::new(&policy, Some(asked.dialect));
            let tried = suite::send(&Setup { problem: &own, ..setup.clone() });
            if has_wrong_grades(&tried) {
                // With these rows among the samples, the report no longer claims that the policy fits.
                add_wrong_grades(&mut samples, &tried);
            } else if !tried.is_inconclusive {
                let effect =
                    if tried.failures.is_empty() { "it passes" } else { "its grades pass" };
                let settings = settings(asked, &own.policy, setup.caller);
                offer =
                    Some(format!("If you set the task and meant that, {effect} with:\n{settings}"));
            }
        }
        Some(samples.observed(&asked.policy, setup.noun(), offer))
    }
}

/// Leaves the rules on values not judged, if the program named the whole telling class but showed no layout.
///
/// Take a program that sorts its names but not its scores. It gives the telling class no rows. But for two
/// students called Al Ash it prints `Al Ash 51% F 50 50 50 50 50`, which passes for a row with a wrong average.
fn withdraw_findings_on_chance_rows(results: &mut Results<Grades>) {
    let Some(telling) = &results.first else { return };
    let names_everybody =
        telling.items.iter().all(|student| telling.run.output.contains(student.last()));
    if results.problem.layout.is_none() && telling.breaks(GradesComplete) && names_everybody {
        for rule in [GradesAverage, GradesLetter, GradesRank, GradesRankTie, GradesScoreOrder] {
            results.failures.remove(&rule);
            results.tally.overall.tested.remove(&rule);
        }
    }
}

/// The rules that a policy's rounding and scale decide.
const ON_GRADES: [RuleId; 2] = [GradesAverage, GradesLetter];

fn has_wrong_grades(results: &Results<Grades>) -> bool {
    ON_GRADES.iter().any(|rule| results.failures.contains_key(rule))
}

fn add_wrong_grades(samples: &mut Samples, results: &Results<Grades>) {
    for failure in ON_GRADES.iter().filter_map(|rule| results.failures.get(rule)) {
        samples.add(&failure.items, &failure.judgement.answers);
    }
}

/// The rows that had wrong grades, and a row for every total. `None` if some total gets no row.
fn sample_every_total(setup: &Setup<Grades>, results: &Results<Grades>) -> Option<Samples> {
    // Totals that get no row are sent again in smaller classes, for a program that holds only a few.
    const CLASS_SIZES: [usize; 3] = [501, 28, 8];
    // A spare student at each end serves a program that loses its first or last line.
    let spares = usize::from(setup.most() > 2);
    let room = setup.most() - 2 * spares;

    let mut samples = Samples::default();
    add_wrong_grades(&mut samples, results);
    let mut unseen = strategy::every_total(&mut Rng::with_seed(0), &setup.problem.policy);
    for size in CLASS_SIZES {
        for students in unseen.chunks(size.min(room)) {
            let spare = &students[..spares];
            let mut class = [spare, students, spare].concat();
            if class.len() < setup.fewest() {
                class.resize(setup.fewest(), students[0].clone());
            }
            let judged = setup.run(&class);
            if judged.run.was_stopped {
                return None;
            }
            samples.add(&class, &judged.judgement.answers);
        }
        unseen.retain(|student| !samples.has(student.total()));
    }
    unseen.is_empty().then_some(samples)
}

/// The flags or the lines of Rust that change the policy to `own`, and leave the input as it is.
fn settings(asked: &Grades, own: &Policy, caller: Caller) -> String {
    let mut changes = Vec::new();
    if own.profile == asked.policy.profile {
        if own.rounding != asked.policy.rounding {
            changes.push(Setting::Rounding(own.rounding));
        }
        if own.scale != asked.policy.scale {
            changes.push(Setting::Scale(&own.scale));
        }
    } else {
        changes.push(Setting::Profile(own.profile));
        if own.profile.dialect() != asked.dialect {
            changes.push(Setting::Dialect(asked.dialect));
        }
    }
    joined(changes.iter().map(|setting| caller.spell(setting)), " ")
}
