//! The commands that answer: `lineup`, `grades` and `rules`.

pub mod grades;
pub mod lineup;

use std::fmt;
use std::io::{self, Write};

use serde::Serialize;

use super::Stop;
use super::args::TextOrJson;
use crate::RuleId;

pub fn rules(id: Option<RuleId>, format: TextOrJson) -> Result<(), Stop> {
    let rules = RuleId::ALL.iter().filter(|&&rule| id.is_none_or(|id| id == rule));
    let text = match format {
        TextOrJson::Text => {
            let width = rules.clone().map(|rule| rule.as_str().len()).max().unwrap_or(0);
            rules.map(|rule| format!("{rule:width$}  {}\n", rule.summary())).collect()
        }
        TextOrJson::Json => {
            let json = |rule: &RuleId| serde_json::json!({ "id": rule.as_str(), "summary": rule.summary() });
            format!("{:#}\n", rules.map(json).collect::<serde_json::Value>())
        }
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

/// One step of an explanation.
#[derive(Serialize)]
struct Reason {
    rule: RuleId,
    message: String,
}

impl Reason {
    fn new(rule: RuleId, message: String) -> Reason {
        Reason { rule, message }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.rule, self.message)
    }
}

/// An answer in JSON, with its reasons if `--explain` asks for them.
#[derive(Serialize)]
struct Explained<T> {
    #[serde(flatten)]
    answer: T,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    explanation: Vec<Reason>,
}

/// A JSON array that is written as its items arrive, one to a line.
#[derive(Default)]
struct JsonArray {
    started: bool,
}

impl JsonArray {
    fn push(&mut self, out: &mut impl Write, item: &impl Serialize) -> io::Result<()> {
        out.write_all(if self.started { b",\n  " } else { b"[\n  " })?;
        self.started = true;
        Ok(serde_json::to_writer(out, item)?)
    }

    fn finish(self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(if self.started { b"\n]\n" } else { b"[]\n" })
    }
}
