//! The `grades` command.

use std::io::Write;

use super::{Explained, JsonArray, Reason};
use crate::RuleId::{GradesAverage, GradesLetter, GradesRank, GradesRankTie};
use crate::base::text::{counted, joined};
use crate::cli::args::{GradesFormat, Source};
use crate::cli::report::csv_cell;
use crate::cli::{Stop, files};
use crate::grades::parse::Chosen;
use crate::grades::render::{Cells, Padding};
use crate::grades::{Policy, Row, rank};

pub fn print(
    source: &Source,
    columns: Option<&Chosen>,
    policy: &Policy,
    format: GradesFormat,
) -> Result<(), Stop> {
    let class = files::class(&source.file, source.encoding.encoding, columns, source.strict)?;
    let (rows, mut out) = (rank(&class, policy), files::stdout());
    let reasons = |index| if source.explain { explain(&rows, index, policy) } else { Vec::new() };
    let explained = rows.iter().enumerate().map(|(index, row)| (row, reasons(index)));
    match format {
        GradesFormat::Text => {
            let (padding, mut text) =
                (Padding::new(policy.profile, rows.iter().map(Cells::from)), String::new());
            for (row, reasons) in explained {
                text.clear();
                padding.push(&mut text, row.into());
                text.extend(reasons.iter().map(|reason| format!("    {reason}\n")));
                out.write_all(text.as_bytes())?;
            }
        }
        GradesFormat::Json => {
            let mut array = JsonArray::default();
            for (answer, explanation) in explained {
                array.push(&mut out, &Explained { answer, explanation })?;
            }
            array.finish(&mut out)?;
        }
        GradesFormat::Csv => {
            let last_title = if source.explain { ",explanation" } else { "" };
            writeln!(
                out,
                "first,last,percent,letter,score1,score2,score3,score4,score5{last_title}"
            )?;
            for (&Row { student, percent, letter, scores: [a, b, c, d, e] }, reasons) in explained {
                let (first, last) = (csv_cell(student.first()), csv_cell(student.last()));
                write!(out, "{first},{last},{percent},{letter},{a},{b},{c},{d},{e}")?;
                if source.explain {
                    write!(out, ",{}", csv_cell(&joined(reasons, ". ")))?;
                }
                writeln!(out)?;
            }
        }
    }
    Ok(out.flush()?)
}

/// The reasons for `rows[index]`, where `rows` is the whole report.
fn explain(rows: &[Row], index: usize, policy: &Policy) -> Vec<Reason> {
    let row = &rows[index];
    let (total, percent, rounding) = (row.student.total(), row.percent, policy.rounding);
    let (sum, average) = (joined(row.student.scores(), " + "), f64::from(total) / 5.0);
    let average = format!("{sum} = {total}; {total} / 5 = {average}; {rounding} gives {percent}");

    let minimums = || policy.scale.bands().map(|(_, minimum)| minimum);
    let from = minimums().find(|&minimum| minimum <= percent).unwrap_or(0);
    let to = minimums().filter(|&minimum| minimum > percent).last().map_or(100, |next| next - 1);
    let band = format!("{percent} is in the band {}, from {from} to {to}", row.letter);

    let above = rows.partition_point(|other| other.percent > percent);
    let level = rows.partition_point(|other| other.percent >= percent) - above;
    let mut reasons = vec![
        Reason::new(GradesAverage, average),
        Reason::new(GradesLetter, band),
        Reason::new(GradesRank, format!("{} above {percent}%", counted(above, "student"))),
    ];
    if level > 1 {
        let place = index - above + 1;
        let tie = format!("number {place}, in input order, of the {level} students at {percent}%");
        reasons.push(Reason::new(GradesRankTie, tie));
    }
    reasons
}
