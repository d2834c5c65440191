//! Reads a grades program's own rounding and scale off its answers, and tries them before it says so.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::problem::{JudgedRun, Observed, Problem, Results, RunError, Setup};
use super::suite;
use crate::base::RuleId::{GradesAverage, GradesLetter};
use crate::base::text::{joined, listed, quoted};
use crate::grades::{Dialect, Policy, Profile, Rounding, Scale, Student, strategy};
use crate::judge::grades_values::Answer;
use crate::spec::grades::relations::letter;

/// Totals that get no row are sent again in smaller classes, for a program that holds only a few.
const CLASS_SIZES: [usize; 3] = [501, 28, 8];

/// Grades, under some policy.
pub trait Graded: Problem<Item = Student, Answer = Answer> {}
impl<P: Problem<Item = Student, Answer = Answer>> Graded for P {}

/// Adds nothing if averages and letters are right, or if the program does not answer for every total.
/// `under` gives the problem under another policy, in the `dialect` that the program has been reading.
pub fn infer_policy<P: Graded>(
    setup: &Setup<P>,
    results: &mut Results<P>,
    dialect: Dialect,
    under: impl Fn(Policy) -> P,
) -> Result<(), RunError> {
    let policy = setup.problem.policy().expect("grades has one");
    let mut samples = Samples::default();
    samples.add_failures(results);
    if samples.0.is_empty() || !samples.add_every_total(setup, policy)? {
        return Ok(());
    }
    let (mut offer, mut profile) = (String::new(), None);
    if let Some((rounding, scale)) = samples.rounding().zip(samples.scale()) {
        let mut profiles = Profile::ALL.iter().copied().map(Policy::new);
        let named = profiles.find(|it| it.rounding == rounding && it.scale == scale);
        let fitted = named.clone().unwrap_or(Policy { rounding, scale, ..policy.clone() });
        let tried = suite::send(&Setup { problem: &under(fitted.clone()), ..setup.clone() })?;
        if !samples.add_failures(&tried) {
            let effect = if tried.failures.is_empty() { "it passes" } else { "its grades pass" };
            let settings = settings(policy, &fitted, dialect, setup.noun() == "function");
            offer = format!("\n\nIf you set the task and meant that, {effect} with:\n{settings}");
            profile = named.map(|policy| policy.profile);
        }
    }
    let like = profile.map_or(String::new(), |it| format!(", as the {it} profile does"));
    let habits = samples.on_averages(policy).into_iter().chain(samples.on_letters(policy));
    let message = format!("What the {} does{like}:\n{}{offer}", setup.noun(), joined(habits, "\n"));
    let (rounding, scale) = (samples.rounding(), samples.scale());
    results.observed = Some(Observed { rounding, scale, profile, message });
    Ok(())
}

/// The flags, or for a function the lines of Rust, that turn one policy into the other.
fn settings(from: &Policy, to: &Policy, dialect: Dialect, is_function: bool) -> String {
    let Policy { profile, rounding, scale, .. } = to;
    let is_other = from.profile != *profile;
    let from = if is_other { to } else { from };
    let differs = [
        is_other,
        is_other && dialect != profile.dialect(),
        from.rounding != *rounding,
        from.scale != *scale,
    ];
    let flags =
        format!("--profile {profile}|--dialect {dialect}|--rounding {rounding}|--scale '{scale}'");
    let rust = format!(
        "policy = Policy::new(Profile::{profile:?});|check = check.dialect(Dialect::{dialect:?});|\
         policy.rounding = Rounding::{rounding:?};|policy.scale = \"{scale}\".parse().unwrap();"
    );
    let all = if is_function { &rust } else { &flags }.split('|').zip(differs);
    joined(all.filter_map(|(setting, differs)| differs.then_some(setting)), " ")
}

/// The rows that were given for each total.
#[derive(Default)]
struct Samples(BTreeMap<u16, Vec<Answer>>);

impl Samples {
    fn add<P: Graded>(&mut self, run: &JudgedRun<P>) {
        for row in &run.judgement.answers {
            self.0.entry(run.items[row.entry.student].total()).or_default().push(row.clone());
        }
    }

    /// Adds the runs that have wrong averages or letters. True if there are any.
    fn add_failures<P: Graded>(&mut self, results: &Results<P>) -> bool {
        let runs = [GradesAverage, GradesLetter].iter().flat_map(|it| results.failures.get(it));
        runs.map(|run| self.add(run)).count() > 0
    }

    /// False if some total gets no row.
    fn add_every_total<P: Graded>(
        &mut self,
        setup: &Setup<P>,
        policy: &Policy,
    ) -> Result<bool, RunError> {
        // A spare student at each end serves a program that loses its first or last line.
        let spares = usize::from(*setup.size.end() > 2);
        let mut unseen = strategy::every_total(&mut Rng::with_seed(0), policy);
        for size in CLASS_SIZES {
            for class in unseen.chunks(size.min(setup.size.end() - 2 * spares)) {
                let mut padded = [&class[..spares], class, &class[..spares]].concat();
                padded.resize(padded.len().max(setup.fewest()), class[0].clone());
                let run = setup.run(&padded)?;
                if run.run.was_stopped {
                    return Ok(false);
                }
                self.add(&run);
            }
            unseen.retain(|student| !self.0.contains_key(&student.total()));
        }
        Ok(unseen.is_empty())
    }

    /// Each total with a row, from the highest total down.
    fn all(&self) -> impl Iterator<Item = (u16, &Answer)> {
        self.0.iter().rev().flat_map(|(&total, rows)| rows.iter().map(move |row| (total, row)))
    }

    fn rounding(&self) -> Option<Rounding> {
        let fits = |&rounding: &_| self.all().all(|(_, row)| row.average(rounding).is_none());
        Rounding::ALL.iter().copied().find(fits)
    }

    /// The scale that gives each claimed percentage its claimed letter, if there is one.
    fn scale(&self) -> Option<Scale> {
        let all = Vec::from_iter(self.all().map(|(_, row)| (&row.entry.letter, row.entry.percent)));
        let mut bands = Vec::from_iter(all.chunk_by(|a, b| a.0 == b.0).map(|it| it[it.len() - 1]));
        bands.last_mut()?.1 = 0;
        let scale =
            joined(bands.iter().map(|(it, lowest)| format!("{it}={lowest}")), ",").parse().ok()?;
        self.all().all(|(_, row)| letter(&row.entry, &scale).is_none()).then_some(scale)
    }

    /// How its averages differ from the policy's, if they do.
    fn on_averages(&self, policy: &Policy) -> Option<String> {
        let mut wrong = self.all().filter(|(_, row)| row.average(policy.rounding).is_some());
        let (total, row) = wrong.next()?;
        let is_exact =
            |(total, row): (u16, &Answer)| (row.percent * 5.0).round() == f64::from(total);
        let odd =
            format!("No rounding fits its averages: a total of {total} gives {}%.", row.percent);
        Some(String::from(match self.rounding() {
            Some(Rounding::Floor) => "It rounds down.",
            Some(Rounding::Nearest) => "It rounds to the nearest.",
            Some(Rounding::Ceil) => "It rounds up.",
            None if self.all().all(is_exact) => "It does not round.",
            None => &odd,
        }))
    }

    /// How its letters differ from the policy's, if they do.
    fn on_letters(&self, policy: &Policy) -> Option<String> {
        let (_, row) = self.all().find(|(_, row)| letter(&row.entry, &policy.scale).is_some())?;
        let odd = format!("{}% gets {}, at least once", row.percent, quoted(&row.entry.letter));
        let Some(scale) = self.scale() else {
            return Some(format!("No scale fits its letters: {odd}."));
        };
        let moved = scale.bands().filter(|band| !policy.scale.bands().any(|it| it == *band));
        let lost = policy.scale.bands().filter(|band| !scale.bands().any(|it| it.0 == band.0));
        let moved =
            listed(moved.map(|(letter, lowest)| format!("{letter} starts at {lowest}")).collect());
        let lost = joined(lost.map(|band| band.0), ", ");
        let sentences = [(&moved, format!("{moved}.")), (&lost, format!("It has no {lost}."))];
        Some(joined(sentences.into_iter().filter(|it| !it.0.is_empty()).map(|it| it.1), " "))
    }
}
