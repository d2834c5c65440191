//! Marks as text for people: a table for the teacher, and a report for each author.

use unicode_width::UnicodeWidthStr;

use crate::base::RuleId;
use crate::base::text::{counted, joined};
use crate::check::Status;
use crate::check::text::blocks::{MOST_LINES, last_lines};
use crate::check::text::colour::{BOLD, painted, unpainted};
use crate::check::text::{Reader, body, headline, painted_verdict};
use crate::class::saved::PROGRAM;
use crate::cli::error::NotRun;
use crate::cli::mark::{Mark, verdict_on_all};

/// The report on one program, as it is saved.
pub fn for_author(mark: &Mark) -> String {
    let report = &mark.report;
    let program = format!("{PROGRAM}{}\n", mark.name);
    let text = match &mark.error {
        Some(error) => {
            format!("FAIL {}: it could not be run\n{program}\n{}", report.terms, why_not_run(error))
        }
        None => format!("{}{program}{}", headline(report), body(report, Reader::Author)),
    };
    unpainted(&text)
}

pub fn why_not_run(error: &NotRun) -> String {
    let output = last_lines("output", &error.output, MOST_LINES);
    format!("{}: {}\n{output}", error.stage, error.message)
}

/// A table of programs against rules, and then what there is to say of each program.
pub fn table(marks: &[Mark]) -> String {
    let mut text = summary(marks);

    let rules = marks[0].report.rules.iter().map(|&(rule, _)| rule);
    let (kept, columns): (Vec<RuleId>, Vec<RuleId>) =
        rules.partition(|&rule| marks.iter().all(|mark| status(mark, rule) == Status::Kept));
    if !kept.is_empty() {
        text += &format!("Rules kept by all: {}.\n", joined(kept, ", "));
    }
    text += &format!("\n{}", grid(marks, &columns));

    for mark in marks {
        text += &format!("\n{}\n", painted(BOLD, &format!("== {} ==", mark.name)));
        text += &match &mark.error {
            Some(error) => why_not_run(error),
            None => body(&mark.report, Reader::Setter),
        };
    }
    text
}

/// `FAIL lineup (compare lines, seed 0): 3 of 5 programs passed`
fn summary(marks: &[Mark]) -> String {
    let verdict = painted_verdict(verdict_on_all(marks));
    let terms = &marks[0].report.terms;
    let passed = marks.iter().filter(|mark| mark.report.passed()).count();
    format!("{verdict} {terms}: {passed} of {} passed\n", counted(marks.len(), "program"))
}

fn grid(marks: &[Mark], rules: &[RuleId]) -> String {
    let mut header = vec!["program".to_owned(), "verdict".to_owned()];
    header.extend(rules.iter().map(RuleId::to_string));

    let mut widths: Vec<usize> = header.iter().map(String::len).collect();
    widths[0] = marks.iter().map(|mark| mark.name.width()).fold(widths[0], usize::max);
    for width in &mut widths[2..] {
        *width = Status::NotJudged.as_str().len().max(*width);
    }

    let mut grid = row(&header, &widths);
    for mark in marks {
        let mut cells = vec![mark.name.clone(), painted_verdict(mark.report.verdict)];
        cells.extend(rules.iter().map(|&rule| status(mark, rule).to_string()));
        grid += &row(&cells, &widths);
    }
    grid
}

fn row(cells: &[String], widths: &[usize]) -> String {
    let mut row = String::new();
    for (cell, width) in cells.iter().zip(widths) {
        let padding = " ".repeat(width.saturating_sub(unpainted(cell).width()));
        row += &format!("{cell}{padding}  ");
    }
    format!("{}\n", row.trim_end())
}

fn status(mark: &Mark, rule: RuleId) -> Status {
    let found = mark.report.rules.iter().find(|&&(id, _)| id == rule);
    found.map_or(Status::NotJudged, |&(_, status)| status)
}
