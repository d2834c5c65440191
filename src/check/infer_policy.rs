//! Reads a grades program's own rounding and scale off its answers, and says how they differ from a policy.
//!
//! If a total of 449 gets 90%, and every other total fits that too, it rounds up. If 94% is the lowest
//! percentage that gets an A, then A starts at 94.

use std::collections::BTreeMap;

use super::observed::Observed;
use crate::base::text::{joined, listed, quoted};
use crate::grades::{Policy, Profile, Rounding, Scale, Student};
use crate::judge::grades_values::Answer;
use crate::spec::grades::relations::{letter, sum};

/// The rows that were given for each total.
#[derive(Default)]
pub struct Samples(BTreeMap<u16, Vec<Answer>>);

impl Samples {
    pub fn add(&mut self, class: &[Student], rows: &[Answer]) {
        for row in rows {
            let total = class[row.entry.student].total();
            self.0.entry(total).or_default().push(row.clone());
        }
    }

    pub fn has(&self, total: u16) -> bool {
        self.0.contains_key(&total)
    }

    /// The policy that all rows follow, if there is one: another profile's own, or else `asked` with changes.
    pub fn policy(&self, asked: &Policy) -> Option<Policy> {
        if let Some(profile) = self.profile()
            && profile != asked.profile
        {
            return Some(Policy::new(profile));
        }
        Some(Policy { rounding: self.rounding()?, scale: self.scale()?, ..asked.clone() })
    }

    /// What the program or function does in place of the policy, and then the offer to accept that.
    pub fn observed(&self, asked: &Policy, noun: &str, offer: Option<String>) -> Observed {
        let profile = self.profile();
        let mut lines = vec![match profile {
            Some(profile) => format!("What the {noun} does, as the {profile} profile does:"),
            None => format!("What the {noun} does:"),
        }];
        lines.extend(self.on_averages(asked.rounding));
        lines.extend(self.on_letters(&asked.scale));
        let habits = lines.join("\n");

        let message = match &offer {
            Some(offer) => format!("{habits}\n\n{offer}"),
            None => habits.clone(),
        };
        Observed { rounding: self.rounding(), scale: self.scale(), profile, message, habits, offer }
    }

    /// All rows, from the highest total down.
    fn rows(&self) -> impl Iterator<Item = &Answer> {
        self.0.values().rev().flatten()
    }

    fn profile(&self) -> Option<Profile> {
        let rounding = self.rounding()?;
        let scale = self.scale()?;
        Profile::ALL.iter().copied().find(|&profile| {
            let policy = Policy::new(profile);
            policy.rounding == rounding && policy.scale == scale
        })
    }

    fn rounding(&self) -> Option<Rounding> {
        Rounding::ALL.iter().copied().find(|&rounding| self.wrong_average(rounding).is_none())
    }

    /// The scale that gives each claimed percentage its claimed letter, if there is one.
    fn scale(&self) -> Option<Scale> {
        // Each stretch of rows with one letter is a band, which starts at the last of them.
        let mut bands: Vec<(&str, i32)> = Vec::new();
        for row in self.rows() {
            bands.pop_if(|(letter, _)| *letter == row.entry.letter);
            bands.push((&row.entry.letter, row.entry.percent));
        }
        // The lowest band starts at 0, even if no total that low is sent.
        let (_, lowest_minimum) = bands.last_mut()?;
        *lowest_minimum = 0;

        let written = bands.iter().map(|(letter, minimum)| format!("{letter}={minimum}"));
        let scale = joined(written, ",").parse().ok()?;
        self.wrong_letter(&scale).is_none().then_some(scale)
    }

    fn wrong_average(&self, rounding: Rounding) -> Option<&Answer> {
        self.rows().find(|row| row.average(rounding).is_err())
    }

    fn wrong_letter(&self, scale: &Scale) -> Option<&Answer> {
        self.rows().find(|row| letter(&row.entry, scale).is_err())
    }

    /// How its averages differ from those that were asked for, if they do.
    fn on_averages(&self, asked: Rounding) -> Option<String> {
        let wrong = self.wrong_average(asked)?;
        Some(match self.rounding() {
            Some(Rounding::Floor) => "It rounds down.".to_owned(),
            Some(Rounding::Nearest) => "It rounds to the nearest.".to_owned(),
            Some(Rounding::Ceil) => "It rounds up.".to_owned(),
            None if self.rows().all(is_the_exact_average) => "It does not round.".to_owned(),
            None => format!(
                "No rounding fits its averages: a total of {} gives {}%.",
                sum(wrong.entry.scores),
                wrong.percent
            ),
        })
    }

    /// How its letters differ from those that were asked for, if they do.
    fn on_letters(&self, asked: &Scale) -> Option<String> {
        let wrong = self.wrong_letter(asked)?;
        Some(match self.scale() {
            Some(own) => differences(&own, asked),
            None => format!(
                "No scale fits its letters: {}% gets {}, at least once.",
                wrong.percent,
                quoted(&wrong.entry.letter)
            ),
        })
    }
}

/// Whether five times the percentage is nearest to the total, as 89.8 is to 449.
fn is_the_exact_average(row: &Answer) -> bool {
    let total = f64::from(sum(row.entry.scores));
    (5.0 * row.percent - total).abs() < 0.5
}

/// Such as "A starts at 94 and A- starts at 90. It has no D+, D-."
fn differences(own: &Scale, asked: &Scale) -> String {
    let mut moved = Vec::new();
    for (letter, minimum) in own.bands() {
        if !asked.bands().any(|band| band == (letter, minimum)) {
            moved.push(format!("{letter} starts at {minimum}"));
        }
    }
    let mut lost = Vec::new();
    for (letter, _) in asked.bands() {
        if !own.bands().any(|(own_letter, _)| own_letter == letter) {
            lost.push(letter);
        }
    }

    let mut sentences = Vec::new();
    if !moved.is_empty() {
        sentences.push(format!("{}.", listed(moved)));
    }
    if !lost.is_empty() {
        sentences.push(format!("It has no {}.", joined(lost, ", ")));
    }
    sentences.join(" ")
}
