//! Marks as CSV: a row for each program, and a column for each rule.

use std::borrow::Cow;

use crate::base::text::joined;
use crate::cli::mark::Mark;

/// A spreadsheet runs a cell that starts with one of these as a formula.
const STARTS_OF_A_FORMULA: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// Some spreadsheet takes each of these for the end of a cell, unless it is quoted.
const NEED_QUOTES: [char; 6] = [',', ';', '\t', '"', '\n', '\r'];

pub fn csv(marks: &[Mark]) -> String {
    let rules = joined(marks[0].report.rules.iter().map(|(rule, _)| rule), ",");
    let mut csv = format!("name,verdict,{rules},error\n");
    for Mark { name, report, error, .. } in marks {
        let statuses = joined(report.rules.iter().map(|(_, status)| status), ",");
        let error = match error {
            Some(error) => format!("{}: {}", error.stage, error.message),
            None => String::new(),
        };
        csv += &format!("{},{},{statuses},{}\n", csv_cell(name), report.verdict, csv_cell(&error));
    }
    csv
}

/// Users' text as a cell that stays one cell of text, in any spreadsheet.
pub fn csv_cell(text: &str) -> Cow<'_, str> {
    let mut cell = Cow::from(text);
    if text.trim_start().starts_with(STARTS_OF_A_FORMULA) {
        cell = format!("'{cell}").into();
    }
    if cell.contains(NEED_QUOTES) {
        cell = format!("\"{}\"", cell.replace('"', "\"\"")).into();
    }
    cell
}
