//! `grades.complete`: every student has a row, no other text is a row, and no row has a name or a score too many.
//!
//! Each of these is looked for in a file of its own. This one picks the fault to tell, and words it.

use super::lost::lost_student;
use super::quote::quoted_lines;
use super::reading::Reading;
use super::report::Report;
use super::span::Span;
use super::spare::{SpareRow, SpareRows};
use super::twice::Overfull;
use super::unfilled::unfilled_slot;
use crate::judge::grades_values::{Order, violation_of_complete};
use crate::judge::grades_words::Evidence;
use crate::judge::judgement::{Ending, Violation};

/// What a report has too much of.
#[derive(Default)]
pub struct Excess {
    pub spare: SpareRows,
    pub overfull: Option<Overfull>,
}

impl Excess {
    /// Where a student has two rows, it is open which of them should have been ranked.
    pub fn order(&self) -> Order {
        match self.spare.fault {
            Some(SpareRow::WholeClass(_) | SpareRow::SecondRow(_)) => Order::InDoubt,
            Some(SpareRow::ForNobody(_)) | None => Order::Known,
        }
    }
}

/// Some lines, and what is wrong with them.
struct Fault {
    lines: Span,
    why: &'static str,
}

pub fn violation(
    report: &Report,
    reading: &Reading,
    excess: &Excess,
    ending: Ending,
) -> Option<Violation> {
    let mut faults = faults(report, reading, excess);
    match ending {
        Ending::Whole => {
            if let Some(violation) = lost_student(report, reading) {
                return Some(violation);
            }
        }
        // An output that was cut off lacks nothing, and what follows its last row may be any part of the next.
        Ending::CutOff => {
            let rows_end = reading.rows.last()?.span.end;
            faults.retain(|fault| fault.lines.start < rows_end);
        }
    }

    let text = &report.text;
    let Fault { lines, why } = faults.first()?;
    let message = format!("{} {why}", quoted_lines(text.get(*lines)));
    let evidence = Evidence { message, students: Vec::new() };
    Some(violation_of_complete(report.class, evidence, text.get(text.all())))
}

/// The first fault of each kind, in the order in which they are told.
fn faults(report: &Report, reading: &Reading, excess: &Excess) -> Vec<Fault> {
    let mut faults = Vec::new();
    if let Some(spare) = excess.spare.fault {
        faults.push(match spare {
            SpareRow::WholeClass(lines) => {
                Fault { lines, why: "is a row too many: the whole class is printed twice" }
            }
            SpareRow::SecondRow(lines) | SpareRow::ForNobody(lines) => {
                Fault { lines, why: "is a row too many" }
            }
        });
    }
    if let Some(lines) = unfilled_slot(report, reading, &excess.spare.spans) {
        faults.push(Fault { lines, why: "is a row for no student" });
    }
    if let Some(overfull) = excess.overfull {
        let (index, why) = match overfull {
            Overfull::SixthScore(index) => (index, "has a sixth score"),
            Overfull::SecondName(index) => (index, "has the names of two students"),
        };
        faults.push(Fault { lines: reading.lines_of(&report.text, index), why });
    }
    faults
}
