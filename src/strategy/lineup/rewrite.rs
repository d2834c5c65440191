//! Writes the same records in other ways.
//!
//! `2003-2004 1999-1999` is a record of three years. So is `2000-2002`, and so is
//! `2000-2000 2001-2001 2002-2002`. If rewriting changes a program's captain, it miscounts records.

use crate::parse::lineup::limits::{MOST_SPANS, YEARS};
use crate::spec::lineup::model::{Case, Player, Span};

/// Where a rewritten record starts, if it can.
const FIRST_YEAR: u32 = 2000;

/// The same cases, with every record written in one way.
pub struct Rewriting {
    /// That way, in words.
    pub way: &'static str,
    pub cases: Vec<Case>,
}

/// Each way to write these cases' records that keeps `lineup.limits`.
pub fn rewritings(cases: &[Case]) -> Vec<Rewriting> {
    let players = cases.iter().flat_map(Case::squad);
    let longest = players.map(|player| years(player.spans())).max().unwrap_or(0) as usize;

    let mut rewritings = Vec::new();
    if longest <= YEARS.count() {
        rewritings.push(Rewriting { way: "as one span each", cases: rewritten(cases, one_span) });
    }
    if longest <= MOST_SPANS {
        rewritings.push(Rewriting { way: "year by year", cases: rewritten(cases, year_by_year) });
    }
    rewritings
}

fn rewritten(cases: &[Case], write: fn(u32) -> Vec<Span>) -> Vec<Case> {
    let mut rewritten = Vec::new();
    for case in cases {
        let mut squad = Vec::new();
        for player in case.squad() {
            squad.push(with_spans(player, write(years(player.spans()))));
        }
        rewritten.push(Case::new(squad, case.formation()).expect("the shirts are as they were"));
    }
    rewritten
}

/// The record that these spans make. They keep `lineup.limits`, so it is small.
pub fn years(spans: &[Span]) -> u32 {
    spans.iter().map(|span| span.last() - span.first() + 1).sum()
}

/// So many years from 2000, or from as near to it as four digits allow.
pub fn one_span(years: u32) -> Vec<Span> {
    let first = FIRST_YEAR.min(YEARS.end() + 1 - years);
    vec![span(first, first + years - 1)]
}

fn year_by_year(years: u32) -> Vec<Span> {
    (FIRST_YEAR..FIRST_YEAR + years).map(|year| span(year, year)).collect()
}

pub fn span(first: u32, last: u32) -> Span {
    Span::new(first, last).expect("a span has at least a year")
}

pub fn with_spans(player: &Player, spans: Vec<Span>) -> Player {
    Player::new(player.shirt(), player.name(), player.role(), spans).expect("a legal player")
}
