//! A table of programs against rules: as text for people, and as CSV for a spreadsheet.

use unicode_width::UnicodeWidthStr;

use super::{Outcome, csv_cell};
use crate::base::text::{counted, joined};
use crate::check::Status;
use crate::check::report::json::verdict;
use crate::check::report::text::{BOLD, Colours, details, terms};

/// The table, then what there is to say of each program, with colour codes.
pub fn text(outcomes: &[Outcome]) -> String {
    let (colours, rules) = (Colours::On, &outcomes[0].report.rules);
    let passed = outcomes.iter().filter(|outcome| outcome.passed()).count();
    let (verdict, programs) =
        (colours.verdict(passed == outcomes.len()), counted(outcomes.len(), "program"));
    let mut text =
        format!("{verdict} {}: {passed} of {programs} passed\n", terms(&outcomes[0].report));

    let is_kept =
        |at: &usize| outcomes.iter().all(|outcome| outcome.report.rules[*at].1 == Status::Kept);
    let (kept, columns): (Vec<usize>, Vec<usize>) = (0..rules.len()).partition(is_kept);
    if !kept.is_empty() {
        text +=
            &format!("Rules kept by all: {}.\n", joined(kept.iter().map(|&at| rules[at].0), ", "));
    }
    let width =
        outcomes.iter().map(|outcome| outcome.name.width()).fold("program".len(), usize::max);
    let row = |name: &str, verdict: &str, cell: &dyn Fn(usize) -> &'static str| {
        let column_width =
            |at: usize| rules[at].0.as_str().len().max(Status::NotJudged.as_str().len());
        let cells: String =
            columns.iter().map(|&at| format!("  {:1$}", cell(at), column_width(at))).collect();
        format!("{name}{}  {verdict}{cells}", " ".repeat(width - name.width()))
            .trim_end()
            .to_owned()
            + "\n"
    };
    text += &format!("\n{}", row("program", "verdict", &|at| rules[at].0.as_str()));
    for outcome in outcomes {
        let verdict = colours.verdict(outcome.passed()) + "   ";
        text += &row(&outcome.name, &verdict, &|at| outcome.report.rules[at].1.as_str());
    }

    for Outcome { name, report, error, .. } in outcomes {
        text += &format!("\n{}\n", colours.paint(BOLD, &format!("== {name} ==")));
        text += &match error {
            Some(error) => error.text(),
            None => format!("{}\n{}", report.covered, details(report, colours)),
        };
    }
    text
}

pub fn csv(outcomes: &[Outcome]) -> String {
    let rules = joined(outcomes[0].report.rules.iter().map(|(rule, _)| rule), ",");
    let rows = outcomes.iter().map(|outcome| {
        let statuses = joined(outcome.report.rules.iter().map(|(_, status)| status), ",");
        format!("{},{},{statuses}\n", csv_cell(&outcome.name), verdict(outcome.passed()))
    });
    format!("name,verdict,{rules}\n{}", rows.collect::<String>())
}
