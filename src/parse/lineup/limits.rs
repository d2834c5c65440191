//! `lineup.limits`: the contest's bounds. Each function returns the warning, if there is one.

use std::ops::RangeInclusive;

use unicode_width::UnicodeWidthChar;

use crate::base::Invalid;
use crate::base::RuleId::LineupLimits;
use crate::base::text::quoted;
use crate::spec::lineup::model::{Formation, Role, Span};

pub const HIGHEST_SHIRT: u32 = 99;
pub const LONGEST_NAME: usize = 20;
pub const MOST_SPANS: usize = 20;
pub const YEARS: RangeInclusive<u32> = 1000..=9999;

pub fn shirt(shirt: u32) -> Option<Invalid> {
    if shirt <= HIGHEST_SHIRT {
        return None;
    }
    Some(beyond(format!("shirt {shirt} is too high"), "1 to 99"))
}

pub fn name(name: &str) -> Option<Invalid> {
    if name.len() <= LONGEST_NAME || letters(name) <= LONGEST_NAME {
        return None;
    }
    Some(beyond(format!("the name {} is too long", quoted(name)), "at most 20 letters"))
}

/// An accent that is stored apart from its letter has no width, and is no letter of its own.
fn letters(name: &str) -> usize {
    name.chars().filter(|c| c.width() != Some(0)).count()
}

/// The limits on a span, given those before it on the line.
pub fn span(span: Span, earlier: &[Span]) -> Option<Invalid> {
    if earlier.len() > MOST_SPANS {
        // The line has had its warning.
        return None;
    }
    if earlier.len() == MOST_SPANS {
        return Some(beyond("this is the player's 21st span", "at most 20 spans"));
    }
    if !YEARS.contains(&span.first()) || !YEARS.contains(&span.last()) {
        return Some(beyond(format!("{span} is not in four-digit years"), "1000 to 9999"));
    }

    let other = earlier.iter().find(|&&other| overlap(span, other))?;
    let found = format!("{span} overlaps {other}, so the shared years count twice");
    Some(beyond(found, "each year in one span only"))
}

fn overlap(span: Span, other: Span) -> bool {
    span.first().max(other.first()) <= span.last().min(other.last())
}

pub fn formation(formation: Formation) -> Option<Invalid> {
    let role = Role::ALL.into_iter().find(|&role| formation.places(role) == 0)?;
    Some(beyond(format!("{formation} plays no {}", role.noun()), "at least one of each role"))
}

pub fn no_closing_zero() -> Invalid {
    beyond("the input ends without its closing `0`", "a last line `0`")
}

pub fn text_after_closing_zero() -> Invalid {
    beyond("everything after the closing `0` is ignored", "the end of the input")
}

fn beyond(found: impl Into<String>, expected: &'static str) -> Invalid {
    Invalid::new(LineupLimits, found, expected)
}
