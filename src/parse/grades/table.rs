//! `grades.input`, `grades.score`: the rows of a table to students.

use std::io::Read;

use super::cells::{Record, Splitter};
use super::columns::{Columns, Names, not_percentages};
use super::titles::{Label, label};
use super::typed::is_empty;
use super::typed::{self, score};
use crate::base::Invalid;
use crate::base::RuleId::GradesInput;
use crate::base::text::{counted, is_blank, is_number, quoted, words};
use crate::parse::diagnostic::{Diagnostic, Warnings};
use crate::parse::lines::Lines;
use crate::spec::grades::model::Student;

/// What may follow a comma in a name without being a first name.
const SUFFIXES: [&str; 5] = ["Jr", "Sr", "II", "III", "IV"];

pub struct Table {
    splitter: Splitter,
    columns: Columns,
    has_students: bool,
}

impl Table {
    pub fn new(splitter: Splitter, columns: Columns) -> Box<Table> {
        Box::new(Table { splitter, columns, has_students: false })
    }

    /// The next row that is not empty.
    pub fn next_row(&mut self, lines: &mut Lines<impl Read>) -> Result<Option<Record>, Diagnostic> {
        while let Some(line) = lines.next()? {
            if !is_empty(line) {
                let mut row = Record::new(line);
                return self.splitter.complete(&mut row, lines).map(|()| Some(row));
            }
        }
        Ok(None)
    }

    /// False, with a warning, for a row that gradebooks put among the students. Fails at maxima that
    /// are not 100.
    pub fn is_student(
        &mut self,
        row: &Record,
        warnings: &mut Warnings,
    ) -> Result<bool, Diagnostic> {
        let Columns { names, scores, .. } = self.columns;
        let marks = scores.map(|at| row.cell(at));
        let names =
            names.columns().into_iter().map(|at| row.cell(at)).collect::<Vec<_>>().join(" ");
        let is_nameless = names.trim().is_empty();
        let first = row.cells.iter().position(|cell| !cell.text.is_empty()).unwrap_or(0);
        let text = if is_nameless { row.cell(first) } else { names.trim() };
        let is_alike = marks.iter().all(|mark| *mark == marks[0]);
        let (what, expected) = match label(text) {
            Some(Label::Dates) => ("dates", "a student, not dates"),
            Some(Label::Statistics) => ("statistics of the class", "a student, not statistics"),
            Some(Label::Either)
                if self.has_students && !(is_alike && text.to_lowercase().contains("max")) =>
            {
                ("statistics of the class", "a student, not statistics")
            }
            Some(Label::Maxima | Label::Either) => {
                let is_other = |&at: &usize| !row.cell(at).is_empty() && !is_hundred(row.cell(at));
                if let Some(at) = scores.into_iter().find(is_other) {
                    return Err(row.at(at, not_percentages(text, row.cell(at))));
                }
                ("maxima", "a student, not maxima")
            }
            None if is_nameless
                && !self.has_students
                && marks.iter().all(|mark| is_hundred(mark)) =>
            {
                ("maxima", "a student, not maxima")
            }
            // Canvas has a row of posting policies under its header, and a dummy student at the end.
            None if (is_nameless
                && !self.has_students
                && row.width() > scores[0]
                && !row.cells.iter().any(|cell| is_number(&cell.text)))
                || (text == "Student, Test" && is_alike && marks[0].is_empty()) =>
            {
                ("a row with no student's scores", "a name and five scores")
            }
            None => {
                self.has_students = true;
                return Ok(true);
            }
        };
        warnings.add(row.fault(first, format!("this row is passed over as {what}"), expected))?;
        Ok(false)
    }

    pub fn student(&self, row: &Record) -> Result<Student, Diagnostic> {
        let Columns { names, scores, ref maxima, widest, narrowest, .. } = self.columns;
        if self.is_typed(row) {
            return typed::student(row.line());
        }
        let cells = counted(row.width().max(row.cells.len().min(widest)), "cell");
        if row.width() > widest || row.cells.len() < narrowest {
            let found = format!("the row has {cells} and the header has {widest}");
            let expected =
                "a cell under each title, with quotes around one that holds the separator";
            return Err(row.fault(widest, found, expected));
        }
        let mut used = names.columns().into_iter().chain(scores);
        if let Some(at) = used.find(|&at| row.cell(at).is_empty()) {
            return Err(row.fault(at, "a cell is empty", "a name or a score in this column"));
        }
        if let Some(&at) = maxima.iter().find(|&&at| !is_hundred(row.cell(at))) {
            return Err(row.at(at, not_percentages("Max Points", row.cell(at))));
        }
        let mut marks = [0; 5];
        for (mark, at) in marks.iter_mut().zip(scores) {
            *mark = score(row.cell(at)).map_err(|cause| row.at(at, cause))?;
        }
        let student = match names {
            Names::Two { first, last } => Student::new(row.cell(first), row.cell(last), marks),
            Names::One { at, last_leads } => split_name(row.cell(at), last_leads)
                .and_then(|[first, last]| Student::new(first, last, marks)),
        };
        student.map_err(|cause| row.at(names.columns()[0], cause))
    }

    /// Under a header in the order of a typed roster, a row may be typed too: with other separators,
    /// or with as many tabs as make it line up on the screen.
    fn is_typed(&self, row: &Record) -> bool {
        let Columns { names, scores, is_typed_order, .. } = self.columns;
        let used = [names.columns(), scores.to_vec()].concat();
        let lines_up = row.width() == scores[4] + 1
            && (0..row.width()).all(|at| used.contains(&at) || row.cell(at).is_empty());
        // In a column of both names, an unquoted `Ash, Al` would be read the wrong way round.
        let is_split_name = matches!(self.splitter, Splitter::Csv { separator: b',', .. })
            && matches!(names, Names::One { .. })
            && row.width() > scores[4] + 1;
        let has_index = is_number(row.cell(0)) && !used.contains(&0);
        is_typed_order
            && !has_index
            && (matches!(self.splitter, Splitter::Words) || !(lines_up || is_split_name))
    }
}

fn is_hundred(text: &str) -> bool {
    score(text) == Ok(100)
}

/// The first and the last name in one cell.
fn split_name(cell: &str, last_leads: bool) -> Result<[&str; 2], Invalid> {
    let parts: Vec<&str> = cell.split([',', '，']).collect();
    let words: Vec<&str> = words(cell).collect();
    let is_suffix = |part: &str| SUFFIXES.contains(&part.trim().trim_end_matches('.'));
    match (&parts[..], &words[..]) {
        // The challenge writes `First , Last`, with a space before the comma.
        (&[first, last], _) if first.ends_with(is_blank) && !last_leads => Ok([first, last]),
        (&[last, first], _) if !is_suffix(first) => Ok([first, last]),
        (&[_, suffix, first], _) if is_suffix(suffix) => {
            Ok([first, &cell[..cell.len() - first.len()]])
        }
        ([_], &[last, first]) if last_leads => Ok([first, last]),
        ([_], &[first, last]) => Ok([first, last]),
        _ => {
            let found = format!("cannot tell the first name from the last in {}", quoted(cell));
            Err(Invalid::new(GradesInput, found, "`Last, First`, or two words"))
        }
    }
}
