//! The report on many programs as text for people.

use unicode_width::UnicodeWidthStr;

use crate::RuleId;
use crate::base::text::counted;
use crate::check::report::text::{BOLD, Colours, block, details, shown, terms};
use crate::cli::list::{Outcome, Unchecked};

/// A table of programs against what they broke, then the findings, with colour codes.
pub fn table(outcomes: &[Outcome]) -> String {
    let colours = Colours::On;
    let passed = outcomes.iter().filter(|outcome| outcome.passed()).count();
    let (verdict, programs) =
        (colours.verdict(passed == outcomes.len()), counted(outcomes.len(), "program"));
    let mut text =
        format!("{verdict} {}: {passed} of {programs} passed\n", terms(&outcomes[0].report));
    let finished =
        outcomes.iter().find(|outcome| outcome.error.is_none() && !outcome.report.stopped_early);
    text.extend(finished.map(|outcome| format!("{}\n", outcome.report.covered)));

    let all = ["build", "start"].into_iter().chain(RuleId::ALL.iter().map(|rule| rule.as_str()));
    let columns: Vec<&str> = all
        .filter(|&column| outcomes.iter().any(|outcome| outcome.failures().any(|id| id == column)))
        .collect();
    let width =
        outcomes.iter().map(|outcome| outcome.name.width()).fold("program".len(), usize::max);
    let row = |name: &str, verdict: &str, cell: &dyn Fn(&str) -> String| {
        let cells: String =
            columns.iter().map(|column| format!("  {:<1$}", cell(column), column.len())).collect();
        format!("{name}{}  {verdict}{cells}", " ".repeat(width - name.width()))
            .trim_end()
            .to_owned()
            + "\n"
    };
    text += &format!("\n{}", row("program", "verdict", &str::to_owned));
    for outcome in outcomes {
        let mark = |column: &str| {
            if outcome.failures().any(|id| id == column) { "x" } else { "." }.to_owned()
        };
        text += &row(&outcome.name, &(colours.verdict(outcome.passed()) + "   "), &mark);
    }

    for outcome in outcomes.iter().filter(|outcome| !outcome.passed()) {
        text += &format!("\n{}\n", colours.paint(BOLD, &format!("== {} ==", outcome.name)));
        if let Some(Unchecked { stage, message, output }) = &outcome.error {
            text +=
                &format!("\n{stage}: {message}\n{}", block("output", output.lines().map(shown)));
        }
        text.extend(outcome.report.stopped_early.then(|| format!("{}\n", outcome.report.covered)));
        text += &details(&outcome.report, colours);
    }
    text
}
