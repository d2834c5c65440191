//! `grades.input`, `grades.score`: the rows of a table to a class.
//!
//! `Points Possible,100,100,100,100,100` has a label, and is ignored with a warning. `Al Ash,90,80,70,60,50`
//! has none, so it must be a student. Some rows can be read as a student, but their numbers raise a doubt.
//! Such a row is refused, unless the user has chosen the columns.

use super::captions::MARKS_OF_A_ROW;
use super::cells::{Record, Row, Separator};
use super::columns::list_columns;
use super::labels::Label;
use super::marks::{looks_like_a_mark, number, score};
use super::maxima::{check_columns, check_row, may_be_low_maxima};
use super::summary::Summary;
use super::suspects::Suspects;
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
    let mut reader = Reader::new(table, warnings);
    let mut suspects = Suspects::default();
    let mut has_a_group_ended = false;
    for record in records {
        let row = record?.split(table.separator);
        refuse_a_swallowed_student(table, &row)?;
        if let Some(what) = reader.other_than_a_student(&row)? {
            let found = format!("this row is ignored as {what}");
            reader.warnings.add(row.record.complaint(&found, "a student"))?;
            has_a_group_ended = true;
            continue;
        }

        if has_a_group_ended {
            reader.group = Summary::of_nobody();
            has_a_group_ended = false;
        }
        let index = reader.class.len();
        reader.add_student(&row)?;
        suspects.add(index, row.record);
    }

    for doubt in suspects.doubts(&reader.class, table) {
        reader.doubt(doubt)?;
    }
    Ok(reader.class)
}

struct Reader<'a> {
    table: &'a Table,
    warnings: &'a mut Warnings,
    class: Vec<Student>,
    /// All students so far.
    all: Summary,
    /// The newest run of students with no other row among them. A table may have statistics for each group.
    group: Summary,
}

impl<'a> Reader<'a> {
    fn new(table: &'a Table, warnings: &'a mut Warnings) -> Self {
        let class = Vec::new();
        Reader { table, warnings, class, all: Summary::of_nobody(), group: Summary::of_nobody() }
    }

    fn add_student(&mut self, row: &Row) -> Result<()> {
        let student = student(self.table, row)?;
        if let Some(sign) = self.table.shifts.find(row, &self.table.header) {
            self.doubt(sign)?;
        }
        self.all.add(&student);
        self.group.add(&student);
        self.class.push(student);
        Ok(())
    }

    /// Deals with a row that can be read, but may be meant otherwise.
    fn doubt(&mut self, doubt: Diagnostic) -> Result<()> {
        match self.table.basis {
            Basis::Titles => Err(until_confirmed(doubt)),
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

        let numbers = roles.scores.map(|score| number(row.cell(score)));
        let sums_up = self.all.explains(numbers) || self.group.explains(numbers);
        let what = match label {
            Label::Dates => "dates",
            Label::Min if !sums_up && !self.class.is_empty() => return Ok(None),
            Label::Min | Label::Statistics => "statistics of the class",
            Label::Max if sums_up => {
                if *basis == Basis::Titles && may_be_low_maxima(numbers) {
                    check_row(row, roles).map_err(until_confirmed)?;
                }
                "statistics of the class"
            }
            Label::Max | Label::Maxima => {
                check_row(row, roles)?;
                "maxima"
            }
            Label::Dummy if numbers.iter().any(Option::is_some) => {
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

    /// Above the students, `,,,Manual Posting,,` is such a row, and so is `,100,100,100,100,100`.
    fn is_a_part_of_the_header(&self, row: &Row) -> bool {
        let roles = &self.table.roles;
        let is_empty_before_scores = row.texts().take(roles.scores[0]).all(str::is_empty);
        self.class.is_empty() && is_empty_before_scores && check_row(row, roles).is_ok()
    }
}

/// Adds to a refusal that choosing the columns lifts it.
fn until_confirmed(mut refusal: Diagnostic) -> Diagnostic {
    refusal.0.cause.remedy = Some(Remedy::ConfirmColumns);
    refusal
}

fn student(table: &Table, row: &Row) -> Result<Student> {
    let Table { header, roles, .. } = table;
    require_all_cells(table, row)?;
    check_columns(row, header, &table.maximum_columns)?;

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

/// Two stray quotes, such as the ditto marks of `Bo Li,",71,88,93,54,66` and `Cy Wu,",61,48,77,94,83`, make one
/// cell of all that lies between them. That is legal CSV, but it must not cost a student. So a record is refused
/// if its first line and a later one would each be a row without their quotes.
fn refuse_a_swallowed_student(table: &Table, row: &Row) -> Result<()> {
    let text = &row.record.text;
    let Some(line_break) = text.find('\n') else { return Ok(()) };
    let Some(column) = row.cells.iter().position(|cell| cell.part.contains(&line_break)) else {
        return Ok(());
    };

    let mut lines = Vec::new();
    for line in text.lines() {
        let record = Record { number: row.record.number, text: line.replace('"', "") };
        lines.push(record.split(row.separator));
    }

    // Each of the two rows reaches both its scores and its quote.
    let last_column = table.roles.scores.into_iter().fold(column, usize::max);
    let is_whole = lines[0].cells.len() > last_column;
    let mut later_rows = lines[1..].iter().filter(|line| line.cells.len() > last_column);
    if is_whole && later_rows.any(|line| has_a_name_and_marks(table, line)) {
        return Err(OpenQuote { at: row.cells[column].part.start }.error(row.record.line()));
    }
    Ok(())
}

/// Whether a line is a student's rather than a comment's. Its marks may be mistyped or missing.
fn has_a_name_and_marks(table: &Table, line: &Row) -> bool {
    let scores = table.roles.scores.map(|score| line.cell(score));
    let marks = scores.iter().filter(|cell| cell.is_empty() || looks_like_a_mark(cell)).count();
    line.cell(table.roles.names[0]).contains(char::is_alphabetic) && marks >= MARKS_OF_A_ROW
}
