//! Reads a grades program's own rounding and scale off its answers, and tries them before it says so.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::problem::{Failures, JudgedRun, Observed, Problem, RunError, Setup};
use super::suite;
use crate::base::RuleId::{GradesAverage, GradesLetter};
use crate::base::text::{joined, listed, quoted};
use crate::grades::{Dialect, Policy, Profile, Rounding, Scale, Student, strategy};
use crate::judge::grades_values::Answer;
use crate::spec::grades::relations::letter;

/// Totals that get no row are sent again in smaller classes, for a program that holds only a few.
const CLASS_SIZES: [usize; 3] = [501, 28, 8];

/// `None` if averages and letters are right, or if the program does not answer for every total. `under`
/// gives the problem under another policy, in the `dialect` that the program has been reading.
pub fn infer_policy<P: Problem<Item = Student, Answer = Answer>>(
    setup: &Setup<P>,
    failures: &Failures<P>,
    dialect: Dialect,
    under: impl Fn(Policy) -> P,
) -> Result<Option<Observed>, RunError> {
    let (policy, mut samples) =
        (setup.problem.policy().expect("grades has one"), Samples::default());
    let on_values = |all: &Failures<P>, samples: &mut Samples| {
        [GradesAverage, GradesLetter]
            .iter()
            .flat_map(|it| all.get(it))
            .for_each(|it| samples.add(it))
    };
    on_values(failures, &mut samples);
    if samples.0.is_empty() || !samples.add_every_total(setup, policy)? {
        return Ok(None);
    }
    let fits = |it: &Policy, all: &Samples| {
        all.rounding() == Some(it.rounding) && all.scale().as_ref() == Some(&it.scale)
    };
    let other = Profile::ALL.iter().map(|&it| Policy::new(it)).find(|it| fits(it, &samples));
    let own = samples.rounding().zip(samples.scale());
    let fitted =
        other.clone().or(own.map(|(rounding, scale)| Policy { rounding, scale, ..policy.clone() }));
    let mut offer = None;
    if let Some(fitted) = fitted {
        let results = suite::send(&Setup { problem: &under(fitted.clone()), ..setup.clone() })?;
        on_values(&results.failures, &mut samples);
        let effect = if results.failures.is_empty() { "it passes" } else { "its grades pass" };
        let settings = settings(policy, &fitted, dialect, setup.noun() == "function");
        offer = fits(&fitted, &samples)
            .then(|| format!("\n\nIf you set the task and meant that, {effect} with:\n{settings}"));
    }
    let (rounding, scale) = (samples.rounding(), samples.scale());
    let profile = other.filter(|_| offer.is_some()).map(|it| it.profile);
    let like = profile.map_or(String::new(), |it| format!(", as the {it} profile does"));
    let habits =
        joined(samples.on_averages(policy).into_iter().chain(samples.on_letters(policy)), "\n");
    let message =
        format!("What the {} does{like}:\n{habits}{}", setup.noun(), offer.unwrap_or_default());
    Ok(Some(Observed { rounding, scale, profile, message }))
}

/// The flags, or for a function the lines of Rust, that turn one policy into the other.
fn settings(from: &Policy, to: &Policy, dialect: Dialect, is_function: bool) -> String {
    let Policy { profile, rounding, scale, .. } = to;
    let start = if from.profile == *profile { from } else { &Policy::new(*profile) };
    let all = [
        (
            from.profile != *profile,
            format!("--profile {profile}"),
            format!("policy = Policy::new(Profile::{profile:?});"),
        ),
        (
            from.profile != *profile && dialect != profile.dialect(),
            format!("--dialect {dialect}"),
            format!("check = check.dialect(Dialect::{dialect:?});"),
        ),
        (
            start.rounding != *rounding,
            format!("--rounding {rounding}"),
            format!("policy.rounding = Rounding::{rounding:?};"),
        ),
        (
            start.scale != *scale,
            format!("--scale '{scale}'"),
            format!("policy.scale = \"{scale}\".parse()?;"),
        ),
    ];
    joined(all.into_iter().filter(|it| it.0).map(|it| if is_function { it.2 } else { it.1 }), " ")
}

/// The rows that were given for each total.
#[derive(Default)]
struct Samples(BTreeMap<u16, Vec<Answer>>);

impl Samples {
    fn add<P: Problem<Item = Student, Answer = Answer>>(&mut self, run: &JudgedRun<P>) {
        for row in &run.judgement.answers {
            self.0.entry(run.items[row.entry.student].total()).or_default().push(row.clone());
        }
    }

    /// False if some total gets no row.
    fn add_every_total<P>(&mut self, setup: &Setup<P>, policy: &Policy) -> Result<bool, RunError>
    where
        P: Problem<Item = Student, Answer = Answer>,
    {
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
        Rounding::ALL
            .iter()
            .copied()
            .find(|&it| self.all().all(|(_, row)| row.average(it).is_none()))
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
        Some(match self.rounding() {
            Some(Rounding::Floor) => "It rounds down.".to_owned(),
            Some(Rounding::Nearest) => "It rounds to the nearest.".to_owned(),
            Some(Rounding::Ceil) => "It rounds up.".to_owned(),
            None if self
                .all()
                .all(|(it, row)| (row.percent * 5.0 - f64::from(it)).abs() < 0.01) =>
            {
                "It does not round.".to_owned()
            }
            None => {
                format!("No rounding fits its averages: a total of {total} gives {}%.", row.percent)
            }
        })
    }

    /// How its letters differ from the policy's, if they do.
    fn on_letters(&self, policy: &Policy) -> Option<String> {
        let (_, row) = self.all().find(|(_, row)| letter(&row.entry, &policy.scale).is_some())?;
        let Some(scale) = self.scale() else {
            let (percent, letter) = (row.percent, quoted(&row.entry.letter));
            return Some(format!(
                "No scale fits its letters: {percent}% gets {letter}, at least once."
            ));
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
