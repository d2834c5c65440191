//! Reads a grades program's own rounding and scale off its answers, and tries them before it says so.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::problem::{Implementation, NoLaunch, Problem, Trial};
use super::report::Observed;
use super::suite::{self, Results, Settings};
use crate::RuleId::{GradesAverage, GradesLetter};
use crate::base::finding::Ending;
use crate::base::text::{clipped, joined, quoted, visible};
use crate::grades::judge::relations::rounds;
use crate::grades::judge::{Answer, with_reading};
use crate::grades::{Policy, Profile, Rounding, Scale, Student, strategy};

/// Totals that get no row are sent again in smaller classes, for a program that holds only a few.
const CLASS_SIZES: [usize; 3] = [501, 28, 8];

/// `None` if averages and letters are right, or if the program does not answer for every total.
/// `under` gives the problem under another policy.
pub fn infer_policy<P: Problem<Item = Student>, I: Implementation<P>>(
    policy: &Policy,
    under: &dyn Fn(Policy) -> P,
    implementation: &I,
    settings: &Settings,
    results: &Results<Student>,
) -> Result<Option<Observed>, NoLaunch> {
    let mut samples = Samples::default();
    let failures = results.failures.iter();
    for failure in
        failures.filter(|failure| matches!(failure.finding.rule, GradesAverage | GradesLetter))
    {
        samples.add(&failure.trial, policy, settings);
    }
    if samples.0.is_empty() || results.tally.stopped_early {
        return Ok(None);
    }
    let (problem, mut unseen) =
        (under(policy.clone()), strategy::every_total(&mut Rng::with_seed(0), policy));
    for size in CLASS_SIZES {
        // A spare student at each end serves a program that loses its first or last line.
        let spares = usize::from(*settings.size.end() > 2);
        for class in unseen.chunks(size.min(settings.size.end() - 2 * spares)) {
            let mut padded = [&class[..spares], class, &class[..spares]].concat();
            padded.resize(padded.len().max(*settings.size.start()), class[0].clone());
            let trial = implementation.launch(&problem, padded)?;
            if trial.launch.is_runaway() {
                return Ok(None);
            }
            samples.add(&trial, policy, settings);
        }
        unseen.retain(|student| !samples.0.contains_key(&student.total()));
    }
    if !unseen.is_empty() {
        return Ok(None);
    }

    let (mut rounding, mut scale) = (samples.rounding(), samples.scale());
    let mut fitted = policy.clone();
    fitted.rounding = rounding.unwrap_or(policy.rounding);
    fitted.scale = scale.clone().unwrap_or(fitted.scale);
    let mut passes = false;
    if fitted != *policy {
        let tally = suite::survey(&under(fitted), implementation, settings)?;
        let is_kept = |rule| tally.tested.contains(&rule) && !tally.failing.contains_key(&rule);
        (rounding, scale) =
            (rounding.filter(|_| is_kept(GradesAverage)), scale.filter(|_| is_kept(GradesLetter)));
        for trial in [GradesAverage, GradesLetter].iter().filter_map(|rule| tally.failing.get(rule))
        {
            samples.add(trial, policy, settings);
        }
        passes = tally.failing.is_empty();
    }
    Ok(Some(describe(&samples, rounding, scale, passes, I::IS_FUNCTION)))
}

fn describe(
    samples: &Samples,
    rounding: Option<Rounding>,
    scale: Option<Scale>,
    passes: bool,
    is_function: bool,
) -> Observed {
    let profile = Profile::ALL.iter().copied().find(|&profile| {
        let policy = Policy::new(profile);
        Some(policy.rounding) == rounding && Some(policy.scale) == scale
    });
    let rounding_words = rounding.map(|rounding| match is_function {
        true => format!("policy.rounding = Rounding::{rounding:?};"),
        false => format!("--rounding {rounding}"),
    });
    let scale_words = scale.as_ref().map(Scale::to_string).map(|scale| match is_function {
        true => format!("policy.scale = \"{scale}\".parse().unwrap();"),
        // A shell would expand a star.
        false if scale.contains('*') => format!("--scale '{scale}'"),
        false => format!("--scale {scale}"),
    });
    let (subject, setting) =
        if is_function { ("function", " this `Policy`") } else { ("program", "") };
    let message = match (rounding_words, scale_words) {
        (Some(rounding), Some(scale)) => {
            let how = profile.map_or("by a policy of its own".into(), |profile| {
                format!("as the {profile} profile does")
            });
            let effect = if passes { "It passes" } else { "Its averages and letters pass" };
            format!("The {subject} grades {how}. {effect} with{setting}:\n{rounding} {scale}")
        }
        (rounding, scale) => format!(
            "No policy fits the {subject}.\n{}\n{}",
            rounding.map_or_else(
                || samples.odd_averages(),
                |words| format!("Its averages fit {words}")
            ),
            scale.map_or_else(|| samples.odd_letters(), |words| format!("Its letters fit {words}")),
        ),
    };
    Observed { rounding, scale, profile, message }
}

/// The different percentages and letters that were printed for each total.
#[derive(Default)]
struct Samples(BTreeMap<u16, Vec<(f64, String)>>);

impl Samples {
    fn add(&mut self, trial: &Trial<Student>, policy: &Policy, settings: &Settings) {
        let ending = if trial.launch.broke.is_some() { Ending::CutOff } else { Ending::Whole };
        let answer = Answer::Text(&trial.launch.output, settings.compare, ending);
        with_reading(&trial.items, answer, policy, |reading| {
            for row in &reading.rows {
                let sample = (row.percent, reading.letter(row).into_owned());
                let others = self.0.entry(trial.items[row.student].total()).or_default();
                if !others.contains(&sample) {
                    others.push(sample);
                }
            }
        });
    }

    /// Each total with a percentage and a letter, from the highest total down.
    fn all(&self) -> impl Iterator<Item = (u16, f64, &str)> {
        let totals = self.0.iter().rev();
        totals.flat_map(|(&total, each)| {
            each.iter().map(move |(percent, letter)| (total, *percent, &**letter))
        })
    }

    fn misses(&self, rounding: Rounding) -> impl Iterator<Item = (u16, f64, &str)> {
        self.all().filter(move |&(total, percent, _)| !rounds(total.into(), percent, rounding))
    }

    fn rounding(&self) -> Option<Rounding> {
        Rounding::ALL.iter().copied().find(|&rounding| self.misses(rounding).next().is_none())
    }

    /// Runs of totals with one letter, highest first: the totals, the lowest percentage, the letter.
    fn bands(&self) -> Vec<([u16; 2], f64, &str)> {
        let all: Vec<_> = self.all().collect();
        let runs = all.chunk_by(|(.., above), (.., below)| above == below).map(|run| {
            let ((top, ..), (bottom, percent, letter)) = (run[0], run[run.len() - 1]);
            ([bottom, top], percent, letter)
        });
        runs.collect()
    }

    /// The scale that gives each printed percentage its printed letter, if there is one.
    fn scale(&self) -> Option<Scale> {
        let mut bands = self.bands();
        bands.last_mut()?.1 = 0.0;
        let list = bands.iter().map(|(_, percent, letter)| format!("{letter}={}", percent.floor()));
        let scale: Scale = joined(list, ",").parse().ok()?;
        let fits = |(_, percent, letter): (u16, f64, &str)| {
            let band = scale.bands().find(|&(_, minimum)| percent >= f64::from(minimum));
            band.is_some_and(|(band, _)| band.as_str() == letter)
        };
        self.all().all(fits).then_some(scale)
    }

    /// A total that got two different values of one kind, in words.
    fn contradiction(
        &self,
        kind: &str,
        value: impl Fn(&(f64, String)) -> String,
    ) -> Option<String> {
        self.0.iter().find_map(|(total, each)| {
            let one = value(&each[0]);
            let other = each.iter().map(&value).find(|other| *other != one)?;
            Some(format!("It gives the total {total} two {kind}, {one} and {other}"))
        })
    }

    fn odd_averages(&self) -> String {
        const EXAMPLES: usize = 3;
        if let Some(words) = self.contradiction("percentages", |(percent, _)| format!("{percent}%"))
        {
            return words;
        }
        if self.all().all(|(total, percent, _)| (percent * 5.0 - f64::from(total)).abs() < 0.01) {
            return "It prints the average without rounding".to_owned();
        }
        let each = Rounding::ALL.iter().map(|&rounding| (self.misses(rounding).count(), rounding));
        match each.min_by_key(|&(misses, _)| misses).expect("there are three") {
            (0, _) => "Its averages could not be confirmed on the whole suite".to_owned(),
            (misses, closest) => {
                let examples = self
                    .misses(closest)
                    .take(EXAMPLES)
                    .map(|(total, percent, _)| format!("{total} gives {percent}%"));
                let examples = joined(examples, ", ");
                format!(
                    "Its averages come closest to `{closest}`, but differ on {misses} of the totals: {examples}"
                )
            }
        }
    }

    fn odd_letters(&self) -> String {
        const MOST_BANDS: usize = 24;
        if let Some(words) = self.contradiction("letters", |(_, letter)| quoted(letter)) {
            return words;
        }
        let bands = self.bands();
        let band = |&([from, to], _, letter): &([u16; 2], f64, &str)| match letter {
            "" => format!("none {from}-{to}"),
            _ => format!("{} {from}-{to}", visible(&clipped(letter, 16))),
        };
        let more = if bands.len() > MOST_BANDS { ", ..." } else { "" };
        format!(
            "Its letters, by total: {}{more}",
            joined(bands.iter().take(MOST_BANDS).map(band), ", ")
        )
    }
}
