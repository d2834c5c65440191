//! The reports on programs, in the formats that only the commands print.

pub mod json;
pub mod junit;
pub mod table;

use std::borrow::Cow;
use std::time::Duration;

use serde::Serialize;

use crate::check::report::Report;
use crate::check::report::text::{Colours, MOST_LINES, ending, report_text, terms, unbroken};

/// How one program fared.
pub struct Outcome {
    pub name: String,
    pub report: Report,
    pub error: Option<Unchecked>,
    pub time: Duration,
}

/// Why a program could not be checked.
#[derive(Serialize)]
pub struct Unchecked {
    /// `build` or `start`.
    pub stage: &'static str,
    pub message: String,
    /// The end of what the build printed.
    pub output: String,
}

impl Unchecked {
    fn text(&self) -> String {
        format!("{}: {}\n{}", self.stage, self.message, ending("output", &self.output, MOST_LINES))
    }
}

impl Outcome {
    /// Whether it was checked, and broke no rule.
    pub fn passed(&self) -> bool {
        self.error.is_none() && self.report.passed()
    }

    /// The report on this program alone, for its author.
    pub fn text(&self) -> String {
        let text = match &self.error {
            None => report_text(&self.report, Colours::Off),
            Some(error) => {
                let (terms, stage) = (terms(&self.report), error.stage);
                format!(
                    "FAIL {terms}: the {stage} failed\n{}\n{}",
                    unbroken(&self.report),
                    error.text()
                )
            }
        };
        text.replacen('\n', &format!("\nProgram: {}\n", self.name), 1)
    }
}

/// Users' text as a cell of CSV. It stays one cell whichever separator a spreadsheet expects, and
/// what would run as a formula gets an apostrophe in front.
pub fn csv_cell(text: &str) -> Cow<'_, str> {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let text = if is_formula { format!("'{text}").into() } else { Cow::from(text) };
    match text.contains([',', ';', '\t', '"', '\n', '\r']) {
        true => format!("\"{}\"", text.replace('"', "\"\"")).into(),
        false => text,
    }
}
