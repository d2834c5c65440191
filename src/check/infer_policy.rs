//! Reads a grades program's own rounding and scale off its answers to every total.

use std::collections::BTreeMap;

use serde::Serialize;
use smol_str::SmolStr;

use crate::base::text::{clipped, joined, visible};
use crate::grades::judge::rounds;
use crate::grades::{Policy, Profile, Rounding, Scale};

/// The percentage and the letter printed for each total.
pub(crate) type Samples = BTreeMap<u16, (f64, SmolStr)>;

/// What a program does instead of the policy.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Observed {
    /// The value of `--rounding` that fits it, if one does.
    rounding: Option<&'static str>,
    /// The value of `--scale` that fits it, if one does.
    scale: Option<String>,
    /// The profile that has both.
    profile: Option<&'static str>,
    pub message: String,
}

impl Observed {
    /// `keeps_the_rest` says that the program breaks no rule but those on averages and letters.
    pub fn new(samples: &Samples, keeps_the_rest: bool) -> Observed {
        let fits = |&rounding: &Rounding| {
            samples.iter().all(|(&total, &(percent, _))| rounds(total.into(), percent, rounding))
        };
        let (rounding, scale) = (Rounding::ALL.iter().copied().find(fits), scale(samples));
        let profile = Profile::ALL.iter().copied().find(|&profile| {
            let policy = Policy::new(profile);
            Some(policy.rounding) == rounding && Some(policy.scale) == scale
        });
        let message = match (rounding, &scale) {
            (Some(rounding), Some(scale)) => {
                let effect =
                    if keeps_the_rest { "It passes" } else { "Its averages and letters pass" };
                let whose = profile.map_or("a policy of its own".to_owned(), |profile| {
                    format!("as the {profile} profile does")
                });
                let by = if profile.is_some() { "" } else { "by " };
                // A shell would expand a star.
                let quote = if scale.to_string().contains('*') { "'" } else { "" };
                format!(
                    "The program grades {by}{whose}. {effect} with:\n--rounding {rounding} --scale {quote}{scale}{quote}"
                )
            }
            _ => format!(
                "No policy fits the program.\n{}\n{}",
                averages(samples, rounding),
                letters(samples, scale.as_ref())
            ),
        };
        let (rounding, profile) = (rounding.map(Rounding::as_str), profile.map(Profile::as_str));
        Observed { rounding, scale: scale.map(|scale| scale.to_string()), profile, message }
    }
}

/// Runs of totals with one letter, highest first: the totals, the lowest percentage, the letter.
fn bands(samples: &Samples) -> Vec<([u16; 2], f64, &str)> {
    let falling: Vec<_> = samples.iter().rev().collect();
    let runs = falling.chunk_by(|(_, (_, above)), (_, (_, below))| above == below);
    runs.map(|run| {
        let ((&top, _), (&bottom, (percent, letter))) = (run[0], run[run.len() - 1]);
        ([bottom, top], *percent, letter.as_str())
    })
    .collect()
}

/// The scale that gives each printed percentage its printed letter, if there is one.
fn scale(samples: &Samples) -> Option<Scale> {
    let mut bands = bands(samples);
    bands.last_mut()?.1 = 0.0;
    let list = joined(
        bands.iter().map(|(_, percent, letter)| format!("{letter}={}", percent.floor())),
        ",",
    );
    let scale: Scale = list.parse().ok()?;
    let fits = |(percent, letter): &(f64, SmolStr)| {
        let band = scale.bands().find(|&(_, minimum)| *percent >= f64::from(minimum));
        band.is_some_and(|(band, _)| band.as_str() == letter)
    };
    samples.values().all(fits).then_some(scale)
}

fn averages(samples: &Samples, rounding: Option<Rounding>) -> String {
    if let Some(rounding) = rounding {
        return format!("Its averages fit --rounding {rounding}");
    }
    let is_exact = |(&total, &(percent, _)): (&u16, &(f64, SmolStr))| {
        (percent * 5.0 - f64::from(total)).abs() < 0.01
    };
    if samples.iter().all(is_exact) {
        return "It prints the average without rounding".to_owned();
    }
    let misses = |rounding| {
        samples
            .iter()
            .filter(move |&(&total, &(percent, _))| !rounds(total.into(), percent, rounding))
    };
    let closest = Rounding::ALL
        .iter()
        .copied()
        .min_by_key(|&rounding| misses(rounding).count())
        .unwrap_or(Rounding::Floor);
    let examples = joined(
        misses(closest).take(3).map(|(total, (percent, _))| format!("{total} gives {percent}%")),
        ", ",
    );
    format!(
        "Its averages come closest to `{closest}`, but differ on {} of the totals: {examples}",
        misses(closest).count()
    )
}

fn letters(samples: &Samples, scale: Option<&Scale>) -> String {
    if let Some(scale) = scale {
        return format!("Its letters fit --scale {scale}");
    }
    let bands = bands(samples);
    let band = |&([from, to], _, letter): &([u16; 2], f64, &str)| match letter {
        "" => format!("none {from}-{to}"),
        _ => format!("{} {from}-{to}", visible(&clipped(letter, 16))),
    };
    let more = if bands.len() > 24 { ", ..." } else { "" };
    format!("Its letters, by total: {}{more}", joined(bands.iter().take(24).map(band), ", "))
}
