//! Reports as JSON.

use serde::Serialize;

use super::{Outcome, Unchecked};
use crate::base::text::is_unprintable;
use crate::check::report::json::{Json, Terms};

#[derive(Serialize)]
struct Program<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a Unchecked>,
    #[serde(flatten)]
    report: Json<'a>,
}

#[derive(Serialize)]
struct Programs<'a> {
    #[serde(flatten)]
    terms: Terms<'a>,
    programs: Vec<Program<'a>>,
}

/// One entry for each program.
pub fn programs(outcomes: &[Outcome]) -> String {
    let programs = outcomes.iter().map(|outcome| Program {
        name: &outcome.name,
        error: outcome.error.as_ref(),
        report: Json::new(&outcome.report, outcome.passed()),
    });
    let terms = Terms::new(&outcomes[0].report, outcomes.iter().all(Outcome::passed));
    pretty(&Programs { terms, programs: programs.collect() })
}

/// JSON may hold DEL and the C1 controls as they are, but a terminal would obey them.
pub fn pretty(value: &impl Serialize) -> String {
    let json = serde_json::to_string_pretty(value).expect("every key is text");
    let mut escaped = String::with_capacity(json.len() + 1);
    for c in json.chars() {
        match c != '\n' && is_unprintable(c) {
            true => escaped += &format!("\\u{:04x}", u32::from(c)),
            false => escaped.push(c),
        }
    }
    escaped + "\n"
}
