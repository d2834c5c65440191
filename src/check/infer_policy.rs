//! Reads a grades program's own rounding and scale off its answers, and tries them before it says so.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::problem::{Failure, Observed, Problem, Setup, Trial, Tried};
use super::suite;
use crate::base::RuleId::{self, GradesAverage, GradesLetter};
use crate::base::text::{clipped, joined, quoted, visible};
use crate::grades::{Policy, Profile, Rounding, Scale, Student, strategy};
use crate::judge::grades_values::Answer;
use crate::spec::grades::relations::letter;

/// Totals that get no row are sent again in smaller classes, for a program that holds only a few.
const CLASS_SIZES: [usize; 3] = [501, 28, 8];

/// A problem whose items are students, and whose answers are their rows.
pub trait Graded: Problem<Item = Student, Answer = Answer> {}
impl<P: Problem<Item = Student, Answer = Answer>> Graded for P {}

/// `None` if averages and letters are right, or if the program does not answer for every total.
/// `under` gives the problem under another policy.
pub fn infer_policy<P: Graded>(
    setup: &Setup<P>,
    failures: &[Failure<P>],
    policy: &Policy,
    under: impl Fn(Policy) -> P,
) -> Tried<Option<Observed>> {
    const RULES: [RuleId; 2] = [GradesAverage, GradesLetter];
    let mut samples = Samples::default();
    let failures = failures.iter().filter(|failure| RULES.contains(&failure.finding.rule));
    failures.for_each(|failure| samples.add(&failure.trial));
    if samples.0.is_empty() || !samples.add_every_total(setup, policy)? {
        return Ok(None);
    }
    let mut rounding = samples.rounding();
    let mut scale = samples.scale();
    let mut fitted = policy.clone();
    fitted.rounding = rounding.unwrap_or(policy.rounding);
    fitted.scale = scale.clone().unwrap_or(fitted.scale);
    let mut passes = false;
    if fitted != *policy {
        let tally = suite::send(&Setup { problem: &under(fitted), ..*setup })?;
        let is_kept = |rule| tally.tested.contains(&rule) && !tally.failing.contains_key(&rule);
        rounding = rounding.filter(|_| is_kept(GradesAverage));
        scale = scale.filter(|_| is_kept(GradesLetter));
        let failing = RULES.iter().filter_map(|rule| tally.failing.get(rule));
        failing.for_each(|trial| samples.add(trial));
        passes = tally.failing.is_empty();
    }
    Ok(Some(samples.describe(rounding, scale, passes, setup.implementation.calls().is_some())))
}

/// The rows that were given for each total, one for each different percentage and letter.
#[derive(Default)]
struct Samples(BTreeMap<u16, Vec<Answer>>);

impl Samples {
    fn add<P: Graded>(&mut self, trial: &Trial<P>) {
        for row in &trial.judgement.answers {
            let others = self.0.entry(trial.items[row.entry.student].total()).or_default();
            if !others
                .iter()
                .any(|it| it.percent == row.percent && it.entry.letter == row.entry.letter)
            {
                others.push(row.clone());
            }
        }
    }

    /// False if some total gets no row.
    fn add_every_total<P: Graded>(&mut self, setup: &Setup<P>, policy: &Policy) -> Tried<bool> {
        let largest = *setup.settings.size.end();
        // A spare student at each end serves a program that loses its first or last line.
        let spares = usize::from(largest > 2);
        let mut unseen = strategy::every_total(&mut Rng::with_seed(0), policy);
        // Classes of the weakest, the middling and the best show whether a grade depends on the others.
        let mut by_total = unseen.clone();
        by_total.sort_by_key(Student::total);
        let mut alike =
            Vec::from_iter([0, 350, by_total.len() - 8].map(|at| &by_total[at..at + 8]));
        for size in CLASS_SIZES {
            let size = size.min(largest - 2 * spares);
            let levels = alike.drain(..).map(|level| &level[..size.min(level.len())]);
            for class in unseen.chunks(size).chain(levels) {
                let mut padded = [&class[..spares], class, &class[..spares]].concat();
                padded.resize(padded.len().max(setup.fewest()), class[0].clone());
                let trial = setup.launch(padded)?;
                if trial.launch.was_stopped {
                    return Ok(false);
                }
                self.add(&trial);
            }
            unseen.retain(|student| !self.0.contains_key(&student.total()));
        }
        Ok(unseen.is_empty())
    }

    /// Each total with a row, from the highest total down.
    fn all(&self) -> impl Iterator<Item = (u16, &Answer)> {
        self.0.iter().rev().flat_map(|(&total, rows)| rows.iter().map(move |row| (total, row)))
    }

    fn misses(&self, rounding: Rounding) -> impl Iterator<Item = (u16, &Answer)> {
        self.all().filter(move |(_, row)| row.average(rounding).is_some())
    }

    fn rounding(&self) -> Option<Rounding> {
        Rounding::ALL.iter().copied().find(|&rounding| self.misses(rounding).next().is_none())
    }

    /// Runs of totals with one letter, highest first: the highest total, and the lowest with its row.
    fn bands(&self) -> Vec<(u16, (u16, &Answer))> {
        let all: Vec<_> = self.all().collect();
        let runs = all.chunk_by(|(_, above), (_, below)| above.entry.letter == below.entry.letter);
        runs.map(|run| (run[0].0, run[run.len() - 1])).collect()
    }

    /// The scale that gives each claimed percentage its claimed letter, if there is one.
    fn scale(&self) -> Option<Scale> {
        let mut bands = Vec::from_iter(
            self.bands().iter().map(|(_, (_, row))| (&row.entry.letter, row.percent)),
        );
        bands.last_mut()?.1 = 0.0;
        let list = bands.iter().map(|(letter, lowest)| format!("{letter}={}", lowest.floor()));
        let scale: Scale = joined(list, ",").parse().ok()?;
        let fits =
            |(_, row): (u16, &Answer)| row.percent >= 0.0 && letter(&row.entry, &scale).is_none();
        self.all().all(fits).then_some(scale)
    }

    fn describe(
        &self,
        rounding: Option<Rounding>,
        scale: Option<Scale>,
        passes: bool,
        is_function: bool,
    ) -> Observed {
        let profile = Profile::ALL.iter().copied().find(|&profile| {
            let policy = Policy::new(profile);
            Some(policy.rounding) == rounding && Some(policy.scale) == scale
        });
        let rounding_words = rounding.map(|rounding| {
            let statement = format!("policy.rounding = Rounding::{rounding:?};");
            if is_function { statement } else { format!("--rounding {rounding}") }
        });
        let scale_words = scale.as_ref().map(|scale| match scale.to_string() {
            list if is_function => format!("policy.scale = \"{list}\".parse().unwrap();"),
            // A shell would expand a star.
            list if list.contains('*') => format!("--scale '{list}'"),
            list => format!("--scale {list}"),
        });
        let [subject, setting] =
            if is_function { ["function", " this `Policy`"] } else { ["program", ""] };
        let message = if let (Some(rounding), Some(scale)) = (&rounding_words, &scale_words) {
            let how = profile.map(|profile| format!("as the {profile} profile does"));
            let how = how.as_deref().unwrap_or("by a policy of its own");
            let effect = if passes { "It passes" } else { "Its averages and letters pass" };
            format!("The {subject} grades {how}. {effect} with{setting}:\n{rounding} {scale}")
        } else {
            let averages =
                rounding_words.map_or(self.odd_averages(), |it| format!("Its averages fit {it}"));
            let letters =
                scale_words.map_or(self.odd_letters(), |it| format!("Its letters fit {it}"));
            format!("No policy fits the {subject}.\n{averages}\n{letters}")
        };
        Observed { rounding, scale, profile, message }
    }

    /// A total that got two different values of one kind, in words.
    fn contradiction(&self, kind: &str, value: fn(&Answer) -> String) -> Option<String> {
        self.0.iter().find_map(|(total, rows)| {
            let one = value(&rows[0]);
            let other = rows.iter().map(value).find(|other| *other != one)?;
            Some(format!("It gives the total {total} two {kind}, {one} and {other}"))
        })
    }

    fn odd_averages(&self) -> String {
        const EXAMPLES: usize = 3;
        if let Some(words) = self.contradiction("percentages", |row| format!("{}%", row.percent)) {
            return words;
        }
        if self.all().all(|(total, row)| (row.percent * 5.0 - f64::from(total)).abs() < 0.01) {
            return "It prints the average without rounding".to_owned();
        }
        let each = Rounding::ALL.iter().map(|&rounding| (self.misses(rounding).count(), rounding));
        let Some((misses @ 1.., closest)) = each.min_by_key(|&(misses, _)| misses) else {
            return "Its averages could not be confirmed on the whole suite".to_owned();
        };
        let examples = self.misses(closest).take(EXAMPLES);
        let examples = examples.map(|(total, row)| format!("{total} gives {}%", row.percent));
        let differences = format!("differ on {misses} of the totals: {}", joined(examples, ", "));
        format!("Its averages come closest to `{closest}`, but {differences}")
    }

    fn odd_letters(&self) -> String {
        const MOST_BANDS: usize = 24;
        let bands = self.bands();
        let more = if bands.len() > MOST_BANDS { ", ..." } else { "" };
        let bands =
            bands.iter().take(MOST_BANDS).map(|(to, (from, row))| match &*row.entry.letter {
                "" => format!("none {from}-{to}"),
                letter => format!("{} {from}-{to}", visible(&clipped(letter, 16))),
            });
        let listed = format!("Its letters, by total: {}{more}", joined(bands, ", "));
        self.contradiction("letters", |row| quoted(&row.entry.letter)).unwrap_or(listed)
    }
}
