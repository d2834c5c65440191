//! Works out how to read a table, from its header and its first rows.
//!
//! For `ID,Student,Q1,Q2,Q3,Q4,Q5,Total`, it finds the `names` in the second column, and the `scores` in the
//! next five. It sees to it that no title states other `maxima` than 100, and notes that `shifts` of a row's
//! cells would show in `Total`.

use super::cells::{Record, Row, Separator};
use super::chosen::Chosen;
use super::columns::{Roles, are_surely_titles, columns, list_columns};
use super::fit::Layout;
use super::labels::Label;
use super::marks::looks_like_a_mark;
use super::maxima::{Maxima, maximum_columns};
use super::names::{self, Order};
use super::scores::Sample;
use super::shifts::Shifts;
use super::write::{CSV_EXPLANATION, CSV_HEADER};
use crate::base::Invalid;
use crate::base::RuleId::GradesInput;
use crate::base::invalid::Remedy;
use crate::parse::diagnostic::{Diagnostic, Result};

/// What says which columns to read.
#[derive(Clone, Copy, PartialEq)]
pub enum Basis {
    /// The titles. The numbers may speak against them, and then the table is refused.
    Titles,
    /// The user's choice. The numbers can only lead to a warning.
    Choice,
    /// The table is our own report in CSV, so nothing is in doubt.
    OwnReport,
}

pub struct Table {
    pub header: Row,
    /// The separator of the rows.
    pub separator: Separator,
    pub basis: Basis,
    pub roles: Roles,
    /// The order of the names, if one column holds both.
    pub order: Order,
    /// The columns that say, in every row, what the score beside them is out of.
    pub maximum_columns: Vec<usize>,
    pub shifts: Shifts,
}

impl Table {
    /// `first` are the first records below the header.
    pub fn new(
        captions: &[Record],
        layout: Layout,
        first: &[Record],
        chosen: Option<&Chosen>,
    ) -> Result<Table> {
        let Layout { header, separator } = layout;
        let rows: Vec<Row> = first.iter().map(|one| one.clone().split(separator)).collect();
        let marked: Vec<&Row> =
            rows.iter().filter(|row| row.texts().any(looks_like_a_mark)).collect();

        let (basis, given) = match (chosen, roles_in_own_report(&header)) {
            (Some(chosen), _) => (Basis::Choice, Some(chosen.find(&header)?)),
            (None, Some(roles)) => (Basis::OwnReport, Some(roles)),
            (None, None) => (Basis::Titles, None),
        };
        let names = match &given {
            Some(roles) => roles.names.clone(),
            None => find_names(&header, &marked)?,
        };

        // With the names known, the students can be told from the rows that have a label.
        let mut students = Vec::new();
        let mut maxima = Maxima { captions, header: &header, rows: Vec::new() };
        for row in marked {
            match Label::of(row, &names) {
                None => students.push(row),
                Some(Label::Maxima) => maxima.rows.push(row),
                Some(_) => {}
            }
        }
        let columns = columns(&header, &students);
        let sample = Sample {
            header: &header,
            rows: &students,
            columns: &columns,
            names: &names,
            maxima: &maxima,
        };
        let scores = match given {
            Some(roles) => roles.scores,
            None => sample.find_scores()?,
        };

        let five = scores.map(|score| &columns[score]);
        maxima.check(&five)?;
        let maximum_columns = maximum_columns(&columns, scores);
        let shifts = Shifts::new(separator, &columns, &five);
        let order = Order::under(header.cell(names[0]));
        Ok(Table {
            header,
            separator,
            basis,
            roles: Roles { names, scores },
            order,
            maximum_columns,
            shifts,
        })
    }

    /// The note that says how the header was read. There is none if we did not have to work that out, unless
    /// the header could be a student, who must not be lost in silence.
    pub fn note(&self, chosen: Option<&Chosen>) -> Option<Diagnostic> {
        let is_known_by_titles = chosen.is_some_and(|chosen| !chosen.are_numbers());
        let is_surely_a_header =
            is_known_by_titles || are_surely_titles(&columns(&self.header, &[]));
        if self.basis != Basis::Titles && is_surely_a_header {
            return None;
        }

        let Roles { names, scores } = &self.roles;
        let mut left_out: Vec<usize> = (0..self.header.width()).collect();
        left_out.retain(|column| !names.contains(column) && !scores.contains(column));

        let names = list_columns(&self.header, names.iter().copied());
        let scores = list_columns(&self.header, *scores);
        let mut text = format!("read names from {names}, and scores from {scores}");
        if !left_out.is_empty() {
            text = format!("{text}; left out {}", list_columns(&self.header, left_out));
        }
        let note = Invalid::note(GradesInput, text).with(Remedy::ChooseColumns);
        Some(self.header.record.line().all(note))
    }
}

/// Rows such as `Average,,73,76,79,70,67` say nothing of the names, and may outnumber a small class.
fn find_names(header: &Row, rows: &[&Row]) -> Result<Vec<usize>> {
    let mut rows = rows.to_vec();
    rows.retain(|row| Label::leading(row).is_none());
    names::find(header, &columns(header, &rows))
}

fn roles_in_own_report(header: &Row) -> Option<Roles> {
    let titles: Vec<&str> = header.texts().collect();
    let titles = titles.strip_suffix(&[CSV_EXPLANATION]).unwrap_or(&titles);
    if titles != CSV_HEADER {
        return None;
    }
    Some(Roles { names: vec![0, 1], scores: [4, 5, 6, 7, 8] })
}
