//! `grades.input`, `grades.score`: the rows of a table to a class.
//!
//! `Points Possible,100,100,100,100,100` has a label, and is ignored with a warning. `Al Ash,90,80,70,60,50`
//! has none, so it must be a student. Some rows can be read as a student, but their numbers raise a doubt.
//! Such a row is refused, unless the user has chosen the columns.

use super::cells::{Record, Row, Separator};
use super::columns::{Roles, list_columns};
use super::labels::{Label, label_text};
use super::marks::{is_full, is_round, number, score};
use super::maxima::not_percentages;
use super::suspects::{POOR, Suspect};
use super::table::{Basis, Table};
use super::words::OpenQuote;
use super::{names, typed};
use crate::base::invalid::Remedy;
use crate::parse::diagnostic::{Diagnostic, Result, Warnings};
use crate::spec::grades::model::Student;

const A_STUDENT_OR_NO_ROW: &str = "names and five scores; delete the row if it is no student";

/// Reads the students. Any other row gets a warning, or is refused.
pub fn class(
    table: &Table,
    records: impl Iterator<Item = Result<Record>>,
    warnings: &mut Warnings,
) -> Result<Vec<Student>> {
    let mut reader = Reader { table, warnings, class: Vec::new(), best: [0; 5] };
    let mut first = None;
    let mut last = None;
    for record in records {
        let row = record?.split(table.separator);
        refuse_a_swallowed_student(table, &row)?;
        if let Some(what) = reader.other_than_a_student(&row)? {
            let found = format!("this row is ignored as {what}");
            reader.warnings.add(row.record.complaint(&found, "a student"))?;
            continue;
        }

        reader.add_student(&row)?;
        if first.is_none() {
            first = Some(row);
        } else {
            last = Some(row);
        }
    }

    if let (Some(first), Some(last)) = (first, last) {
        reader.check_both_ends(&first, &last)?;
    }
    Ok(reader.class)
}

struct Reader<'a> {
    table: &'a Table,
    warnings: &'a mut Warnings,
    class: Vec<Student>,
    /// The greatest mark so far in each test.
    best: [u8; 5],
}

impl Reader<'_> {
    fn add_student(&mut self, row: &Row) -> Result<()> {
        let student = student(self.table, row)?;
        if let Some(sign) = self.table.shifts.find(row, &self.table.header) {
            self.doubt(sign)?;
        }
        for (best, score) in self.best.iter_mut().zip(student.scores()) {
            *best = score.max(*best);
        }
        self.class.push(student);
        Ok(())
    }

    /// Deals with a row that can be read, but may be meant otherwise.
    fn doubt(&mut self, mut doubt: Diagnostic) -> Result<()> {
        match self.table.basis {
            Basis::Titles => {
                doubt.0.cause.remedy = Some(Remedy::ConfirmColumns);
                Err(doubt)
            }
            Basis::Choice => self.warnings.add(doubt),
            Basis::OwnReport => Ok(()),
        }
    }

    /// What the row is, in the words of a warning, or `None` if it is a student.
    fn other_than_a_student(&mut self, row: &Row) -> Result<Option<&'static str>> {
        let Table { header, roles, basis, .. } = self.table;
        if row.texts().eq(header.texts()) {
            return Ok(Some("the header again"));
        }
        // Our own report has a whole row for each student, even for one who is called `Class Average`.
        if *basis == Basis::OwnReport && row.filled().count() == header.width() {
            return Ok(None);
        }
        let Some(label) = Label::of(row, &roles.names) else { return Ok(None) };

        let has_numbers = roles.scores.iter().any(|&score| number(row.cell(score)).is_some());
        let what = match label {
            Label::Dates => "dates",
            Label::Statistics => "statistics of the class",
            Label::Total if self.take_as_statistics(row)? => "statistics of the class",
            Label::Maxima | Label::Total => match other_maximum(row, roles) {
                Some(error) => return Err(error),
                None => "maxima",
            },
            Label::Dummy if has_numbers => {
                let found = "this may be a gradebook's test student";
                self.doubt(row.record.complaint(found, A_STUDENT_OR_NO_ROW))?;
                return Ok(None);
            }
            Label::Dummy => "a gradebook's test student",
            Label::Nameless if self.is_a_part_of_the_header(row) => "a part of the header",
            Label::Nameless => {
                let found = "the row has no name";
                return Err(row.complaint_at(roles.names[0], found, A_STUDENT_OR_NO_ROW));
            }
        };
        Ok(Some(what))
    }

    /// True if a row `Max` or `Total` sums up the students above it, and false if it holds maxima. One that
    /// may do either is a doubt.
    fn take_as_statistics(&mut self, row: &Row) -> Result<bool> {
        let roles = &self.table.roles;
        let Some(other_maximum) = other_maximum(row, roles) else { return Ok(false) };
        if self.class.is_empty() {
            return Ok(false);
        }

        let numbers = roles.scores.map(|score| number(row.cell(score)));
        if !numbers.into_iter().flatten().all(is_round) {
            return Ok(true);
        }
        if numbers != self.best.map(|best| Some(f64::from(best))) {
            return Ok(false);
        }
        // `Max,50,50,50,50,50` has the best marks, but those may well be full marks.
        if self.best.iter().any(|&best| f64::from(best) <= POOR) {
            self.doubt(other_maximum)?;
        }
        Ok(true)
    }

    /// Above the students, `,,,Manual Posting,,` is such a row, and so is `,100,100,100,100,100`.
    fn is_a_part_of_the_header(&self, row: &Row) -> bool {
        let roles = &self.table.roles;
        let is_empty_before_scores = row.texts().take(roles.scores[0]).all(str::is_empty);
        self.class.is_empty() && is_empty_before_scores && other_maximum(row, roles).is_none()
    }

    /// Maxima and statistics stand above or below the students, so only these two rows are looked at.
    fn check_both_ends(&mut self, first_row: &Row, last_row: &Row) -> Result<()> {
        let roles = &self.table.roles;
        if let [student, others @ ..] = &self.class[..] {
            let first = Suspect { student, others, roles, row: first_row, other_row: last_row };
            if let Some(doubt) = first.doubt() {
                self.doubt(doubt)?;
            }
        }
        if let [others @ .., student] = &self.class[..] {
            let last = Suspect { student, others, roles, row: last_row, other_row: first_row };
            if let Some(doubt) = last.doubt() {
                self.doubt(doubt)?;
            }
        }
        Ok(())
    }
}

/// The error for the first number other than 100 in a row of maxima.
fn other_maximum(row: &Row, roles: &Roles) -> Option<Diagnostic> {
    for column in roles.scores {
        if let Some(maximum) = number(row.cell(column))
            && !is_full(maximum)
        {
            return Some(row.at(column, not_percentages(&label_text(row, &roles.names), maximum)));
        }
    }
    None
}

fn student(table: &Table, row: &Row) -> Result<Student> {
    let Table { header, roles, .. } = table;
    require_all_cells(table, row)?;
    for &column in &table.maximum_columns {
        if let Some(maximum) = number(row.cell(column))
            && !is_full(maximum)
        {
            return Err(row.at(column, not_percentages(header.cell(column), maximum)));
        }
    }

    let mut scores = [0; 5];
    for (place, column) in scores.iter_mut().zip(roles.scores) {
        *place = score(row.cell(column)).map_err(|cause| row.at(column, cause))?;
    }

    let name = roles.names[0];
    let [first, last] = match roles.names[..] {
        [first, last] => [row.cell(first), row.cell(last)],
        _ => names::split(row.cell(name), table.order).map_err(|cause| row.at(name, cause))?,
    };
    Student::new(first, last, scores).map_err(|cause| row.at(name, cause))
}

/// Fails unless the row lines up with the header, and has its names and its scores.
fn require_all_cells(table: &Table, row: &Row) -> Result<()> {
    let Table { header, roles, .. } = table;
    let width = header.cells.len();
    let is_typed = table.separator == Separator::Typed;
    if is_typed && width == typed::CELLS {
        typed::require_a_student(row.record.line())?;
    }

    // A typed row has no empty cells, so nothing shows which one a short row lacks.
    if row.width() > width || (is_typed && row.width() < width) {
        let found = format!("the row has {} cells and the header has {width}", row.width());
        return Err(row.complaint_at(
            width,
            &found,
            "quotes around a cell that holds the separator",
        ));
    }

    for &column in roles.names.iter().chain(&roles.scores) {
        if row.cell(column).is_empty() {
            let found = format!("column {} is empty", list_columns(header, [column]));
            return Err(row.complaint_at(column, &found, A_STUDENT_OR_NO_ROW));
        }
    }
    Ok(())
}

/// Two stray quotes, such as ditto marks in two comments, make one cell of all that lies between them. That is
/// legal CSV, but it must not cost a student.
fn refuse_a_swallowed_student(table: &Table, row: &Row) -> Result<()> {
    if !row.record.text.contains('\n') {
        return Ok(());
    }
    for (column, cell) in row.cells.iter().enumerate() {
        let with_quotes = &row.record.text[cell.part.clone()];
        for line in with_quotes.lines().skip(1) {
            let inner = Record { number: row.record.number, text: line.replace('"', "") };
            let inner = inner.split(row.separator);
            let reaches_this_column = inner.cells.len() > column;
            if reaches_this_column && student(table, &inner).is_ok() {
                return Err(OpenQuote { at: cell.part.start }.error(row.record.line()));
            }
        }
    }
    Ok(())
}
