//! Reads a grades program's own rounding and scale off its answers, and says how they differ from a policy.

use std::collections::BTreeMap;

use super::problem::Observed;
use crate::base::text::{joined, listed, quoted};
use crate::grades::{Dialect, Policy, Profile, Rounding, Scale, Student};
use crate::judge::grades_values::Answer;
use crate::spec::grades::relations::letter;

/// The flags, or for a function the lines of Rust, that turn one policy into the other. The input is to
/// stay in this `dialect`.
pub fn settings(from: &Policy, to: &Policy, dialect: Dialect, is_function: bool) -> String {
    let (Policy { profile, rounding, scale, .. }, mut all) = (to, Vec::new());
    let mut add = |differs: bool, flag: String, rust: String| {
        all.extend(differs.then_some(if is_function { rust } else { flag }));
    };
    if from.profile == *profile {
        let rust = format!("policy.rounding = Rounding::{rounding:?};");
        add(from.rounding != *rounding, format!("--rounding {rounding}"), rust);
        let rust = format!("policy.scale = \"{scale}\".parse().unwrap();");
        add(from.scale != *scale, format!("--scale '{scale}'"), rust);
    } else {
        let rust = format!("policy = Policy::new(Profile::{profile:?});");
        add(true, format!("--profile {profile}"), rust);
        let rust = format!("check = check.dialect(Dialect::{dialect:?});");
        add(dialect != profile.dialect(), format!("--dialect {dialect}"), rust);
    }
    all.join(" ")
}

/// The rows that were given for each total.
#[derive(Default)]
pub struct Samples(pub BTreeMap<u16, Vec<Answer>>);

impl Samples {
    pub fn add(&mut self, class: &[Student], rows: &[Answer]) {
        for row in rows {
            self.0.entry(class[row.entry.student].total()).or_default().push(row.clone());
        }
    }

    /// The policy that all rows follow, if there is one: a profile's own, or else `asked` with changes.
    pub fn policy(&self, asked: &Policy) -> Option<Policy> {
        let changed = Policy { rounding: self.rounding()?, scale: self.scale()?, ..asked.clone() };
        Some(self.profile().map_or(changed, Policy::new))
    }

    /// What the program or function does in place of the policy, and then the offer to accept that.
    pub fn observed(&self, policy: &Policy, noun: &str, offer: Option<String>) -> Observed {
        let profile = self.profile();
        let like = profile.map_or(String::new(), |it| format!(", as the {it} profile does"));
        let habits = self.on_averages(policy).into_iter().chain(self.on_letters(policy));
        let mut message = format!("What the {noun} does{like}:\n{}", joined(habits, "\n"));
        message.extend(offer.map(|offer| format!("\n\n{offer}")));
        Observed { rounding: self.rounding(), scale: self.scale(), profile, message }
    }

    fn profile(&self) -> Option<Profile> {
        let own = (self.rounding()?, self.scale()?);
        let mut all = Profile::ALL.iter().copied().map(Policy::new);
        all.find(|it| (it.rounding, it.scale.clone()) == own).map(|it| it.profile)
    }

    /// Each total with a row, from the highest total down.
    fn all(&self) -> impl Iterator<Item = (u16, &Answer)> {
        self.0.iter().rev().flat_map(|(&total, rows)| rows.iter().map(move |row| (total, row)))
    }

    fn rounding(&self) -> Option<Rounding> {
        let fits = |&rounding: &_| self.all().all(|(_, row)| row.average(rounding).is_ok());
        Rounding::ALL.iter().copied().find(fits)
    }

    /// The scale that gives each claimed percentage its claimed letter, if there is one.
    fn scale(&self) -> Option<Scale> {
        let all = Vec::from_iter(self.all().map(|(_, row)| (&row.entry.letter, row.entry.percent)));
        let mut bands = Vec::from_iter(all.chunk_by(|a, b| a.0 == b.0).map(|it| it[it.len() - 1]));
        bands.last_mut()?.1 = 0;
        let scale =
            joined(bands.iter().map(|(it, lowest)| format!("{it}={lowest}")), ",").parse().ok()?;
        self.all().all(|(_, row)| letter(&row.entry, &scale).is_ok()).then_some(scale)
    }

    /// How its averages differ from the policy's, if they do.
    fn on_averages(&self, policy: &Policy) -> Option<String> {
        let mut wrong = self.all().filter(|(_, row)| row.average(policy.rounding).is_err());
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
        let (_, row) = self.all().find(|(_, row)| letter(&row.entry, &policy.scale).is_err())?;
        let odd = format!("{}% gets {}, at least once", row.percent, quoted(&row.entry.letter));
        let Some(scale) = self.scale() else {
            return Some(format!("No scale fits its letters: {odd}."));
        };
        let moved = scale.bands().filter(|band| !policy.scale.bands().any(|it| it == *band));
        let moved = Vec::from_iter(moved.map(|(it, lowest)| format!("{it} starts at {lowest}")));
        let lost = policy.scale.bands().filter(|band| !scale.bands().any(|it| it.0 == band.0));
        let lost = joined(lost.map(|band| band.0), ", ");
        let moved = (!moved.is_empty()).then(|| listed(moved) + ".");
        let lost = (!lost.is_empty()).then(|| format!("It has no {lost}."));
        Some(joined(moved.into_iter().chain(lost), " "))
    }
}
