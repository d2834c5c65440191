//! Reports as JSON.

use serde::Serialize;

use crate::base::text::is_unprintable;
use crate::check::terms::{Terms, Verdict};
use crate::cli::mark::{Mark, verdict_on_all};

#[derive(Serialize)]
struct List<'a> {
    #[serde(flatten)]
    terms: &'a Terms,
    verdict: Verdict,
    programs: &'a [Mark],
}

pub fn json_list(marks: &[Mark]) -> String {
    json(&List { terms: &marks[0].report.terms, verdict: verdict_on_all(marks), programs: marks })
}

pub fn json(value: &impl Serialize) -> String {
    let json = serde_json::to_string_pretty(value).expect("every key is text");

    // JSON may hold DEL and the C1 controls as they are, but a terminal would obey them.
    let mut harmless = String::new();
    for c in json.chars() {
        if c != '\n' && is_unprintable(c) {
            harmless += &format!("\\u{:04x}", u32::from(c));
        } else {
            harmless.push(c);
        }
    }
    harmless + "\n"
}
