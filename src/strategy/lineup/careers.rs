//! Generates the careers of a squad. A career is one player's spans.
//!
//! A squad's records mostly lie close together, so that the captain is hard to tell. Say that they run from 8 to
//! 11 years, around the year 2000. One player may then draw 10 years in three spans, and get
//! `1994-1997 2000-2001 2002-2005`.

use std::ops::RangeInclusive;

use fastrand::Rng;
use smallvec::SmallVec;

use crate::parse::lineup::limits::{MOST_SPANS, YEARS};
use crate::spec::lineup::model::Span;
use crate::strategy::random::{one_in, pick};

/// Records just below 10, 100, 128, 256 and 1,000. A program that compares records as text, or keeps them
/// in a byte, goes wrong there.
const EDGE_RECORDS: [u32; 5] = [8, 97, 125, 253, 997];
/// The most years between one span and the next.
const LONGEST_GAP: u32 = 2;

/// What the careers of one squad have in common.
pub struct Careers {
    records: RangeInclusive<u32>,
    /// A year that most of them include.
    era: u32,
    have_many_spans: bool,
}

impl Careers {
    pub fn generate(rng: &mut Rng) -> Careers {
        let have_many_spans = one_in(rng, 25);
        let shortest = match rng.u32(1..=10) {
            1 => pick(rng, &EDGE_RECORDS),
            2 => rng.u32(100..=8000),
            // Each span needs a year.
            _ if have_many_spans => most_spans(),
            _ => rng.u32(1..=6),
        };
        // A narrow spread makes ties and near misses. The wide one mixes records of one, two and three digits.
        let spread = pick(rng, &[0, 1, 3, 6, 12, 25, 25, 900]);
        // Around the turn of a century, a program that reads two digits of a year goes wrong.
        let era = if one_in(rng, 3) { rng.u32(10..=100) * 100 } else { rng.u32(1990..=2020) };
        Careers { records: shortest..=shortest + spread, era, have_many_spans }
    }

    /// One player's spans.
    pub fn spans(&self, rng: &mut Rng) -> SmallVec<[Span; 4]> {
        let record = rng.u32(self.records.clone());
        let count = self.span_count(rng).min(record);
        let mut year = self.debut(rng, record + LONGEST_GAP * (count - 1));

        let mut spans = SmallVec::new();
        let mut years_left = record;
        for later_spans in (0..count).rev() {
            let years = span_length(rng, years_left, later_spans);
            spans.push(Span::new(year, year + years - 1).expect("a span has at least a year"));
            years_left -= years;
            year += years + rng.u32(0..=LONGEST_GAP);
        }

        if one_in(rng, 2) {
            rng.shuffle(&mut spans);
        }
        spans
    }

    fn span_count(&self, rng: &mut Rng) -> u32 {
        if !self.have_many_spans {
            return rng.u32(1..=4);
        }
        // Half of these counts are cut to the most that is allowed.
        let most = most_spans();
        rng.u32(most - 12..=most + 12).min(most)
    }

    /// The first year of a career that may take so many years, gaps included.
    fn debut(&self, rng: &mut Rng, duration: u32) -> u32 {
        let latest = YEARS.end() + 1 - duration;
        let year = self.era.saturating_sub(rng.u32(0..=duration));
        year.clamp(*YEARS.start(), latest)
    }
}

fn most_spans() -> u32 {
    u32::try_from(MOST_SPANS).expect("the limit is small")
}

/// A span takes up to twice its even share, and leaves a year for each later one. The last takes the rest.
fn span_length(rng: &mut Rng, years_left: u32, later_spans: u32) -> u32 {
    if later_spans == 0 {
        return years_left;
    }
    let twice_its_share = 2 * years_left / (later_spans + 1);
    let longest = twice_its_share.min(years_left - later_spans);
    rng.u32(1..=longest)
}
