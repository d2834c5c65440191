//! The output formats of the `grades` command.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;

use super::JsonArray;
use super::Reason;
use crate::RuleId::{GradesAverage, GradesLetter, GradesRank, GradesRankTie};
use crate::base::text::{counted, joined};
use crate::grades::Policy;
use crate::grades::rank;
use crate::grades::render::{Cells, Layout};
use crate::grades::{Row, Student};

/// A graded class, ready to be written in any format.
pub struct Printer<'a> {
    rows: Vec<Row<'a>>,
    policy: &'a Policy,
    explain: bool,
}

#[derive(Serialize)]
struct JsonRow<'a> {
    first: &'a str,
    last: &'a str,
    percent: u8,
    letter: &'a str,
    scores: [u8; 5],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    explanation: Vec<Reason>,
}

impl<'a> Printer<'a> {
    /// Grades the class. With `explain`, each row comes with its reasons.
    pub fn new(class: &'a [Student], policy: &'a Policy, explain: bool) -> Self {
        Printer { rows: rank(class, policy), policy, explain }
    }

    fn explained(&self) -> impl Iterator<Item = (&Row<'a>, Vec<Reason>)> {
        let reasons =
            |index| if self.explain { explain(&self.rows, index, self.policy) } else { Vec::new() };
        self.rows.iter().enumerate().map(move |(index, row)| (row, reasons(index)))
    }

    /// Writes the profile's layout.
    pub fn text(&self, out: &mut impl Write) -> io::Result<()> {
        let layout = Layout::new(self.policy.profile, self.rows.iter().map(Cells::from));
        let mut text = String::new();
        for (row, reasons) in self.explained() {
            text.clear();
            layout.push(&mut text, row.into());
            text.extend(reasons.iter().map(|reason| format!("    {reason}\n")));
            out.write_all(text.as_bytes())?;
        }
        Ok(())
    }

    /// Writes an array with an object for each student.
    pub fn json(&self, out: &mut impl Write) -> io::Result<()> {
        let mut array = JsonArray::default();
        for (&Row { student, percent, letter, scores }, explanation) in self.explained() {
            let (first, last, letter) = (student.first(), student.last(), letter.as_str());
            array.push(out, &JsonRow { first, last, percent, letter, scores, explanation })?;
        }
        array.finish(out)
    }

    /// Writes a header and a record for each student.
    pub fn csv(&self, out: &mut impl Write) -> io::Result<()> {
        let mut csv = csv::Writer::from_writer(out);
        let header = "first,last,percent,letter,score1,score2,score3,score4,score5".split(',');
        csv.write_record(header.chain(self.explain.then_some("explanation"))).map_err(io_error)?;
        for (&Row { student, percent, letter, scores }, reasons) in self.explained() {
            let record =
                (inert(student.first()), inert(student.last()), percent, letter.as_str(), scores);
            match self.explain {
                true => csv.serialize((record, joined(reasons, ". "))),
                false => csv.serialize(record),
            }
            .map_err(io_error)?;
        }
        csv.flush()
    }
}

/// A name that a spreadsheet would run as a formula gets an apostrophe in front.
fn inert(name: &str) -> Cow<'_, str> {
    if name.starts_with(['=', '+', '-', '@']) { format!("'{name}").into() } else { name.into() }
}

/// Keeps the kind of the error, by which a closed pipe is known.
fn io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}

/// The reasons for `rows[index]`, where `rows` is the whole report.
pub(crate) fn explain(rows: &[Row], index: usize, policy: &Policy) -> Vec<Reason> {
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
