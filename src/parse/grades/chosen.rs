//! The columns that a user chooses, where the titles do not say enough.
//!
//! The list `Student,Q1,Q2,Q3,Essay,9` has one column for both names, and then five scores. Each is looked up
//! in the header by its title, or else taken as a number from 1.

use std::str::FromStr;

use super::cells::{FEWEST_CELLS, Record, Row, Separator};
use super::columns::{Roles, list_columns};
use super::titles::stem;
use super::typed;
use crate::base::BadSetting;
use crate::base::text::{joined, quoted, words};
use crate::parse::diagnostic::{Diagnostic, Result};

/// By title or by number from 1: the names, and then five scores.
#[derive(Clone, Debug)]
pub struct Chosen(Vec<String>);

impl FromStr for Chosen {
    type Err = BadSetting;

    fn from_str(list: &str) -> Result<Chosen, BadSetting> {
        let row = Record { number: 1, text: list.to_owned() }.split(Separator::COMMA);
        let has_a_gap = row.texts().any(str::is_empty);
        if has_a_gap || !matches!(row.cells.len(), FEWEST_CELLS | typed::CELLS) {
            let names = "the first and the last name, or one column of both";
            return Err(BadSetting(format!("expected {names}, and then five scores")));
        }
        Ok(Chosen(row.texts().map(String::from).collect()))
    }
}

impl Chosen {
    /// A list of numbers alone means positions, even under a header whose titles are numbers.
    pub fn are_numbers(&self) -> bool {
        self.0.iter().all(|wanted| wanted.parse::<usize>().is_ok())
    }

    /// Where each stands in this header.
    pub fn find(&self, header: &Row) -> Result<Roles> {
        let mut found = Vec::new();
        for wanted in &self.0 {
            match self.matches(wanted, header)[..] {
                [] => return Err(refusal(header, wanted, "is no column")),
                [column] if found.contains(&column) => {
                    return Err(refusal(header, wanted, "is chosen twice"));
                }
                [column] => found.push(column),
                _ => return Err(refusal(header, wanted, "is the title of several columns")),
            }
        }

        let (names, scores) = found.split_last_chunk().expect("a list ends with five scores");
        Ok(Roles { names: names.to_vec(), scores: *scores })
    }

    /// The columns with just this title, or else with this title before a bracket, or else with this number.
    fn matches(&self, wanted: &str, header: &Row) -> Vec<usize> {
        if !self.are_numbers() {
            let by_title = positions(wanted, header.texts());
            if !by_title.is_empty() {
                return by_title;
            }
            let by_stem = positions(wanted, header.texts().map(stem));
            if !by_stem.is_empty() {
                return by_stem;
            }
        }
        match wanted.parse::<usize>() {
            Ok(number) if (1..=header.cells.len()).contains(&number) => vec![number - 1],
            _ => Vec::new(),
        }
    }
}

/// Where this title stands among those, in any case and with any blanks.
fn positions<'a>(wanted: &str, titles: impl Iterator<Item = &'a str>) -> Vec<usize> {
    let wanted = tidy(wanted);
    let mut positions = Vec::new();
    for (column, title) in titles.enumerate() {
        if tidy(title) == wanted {
            positions.push(column);
        }
    }
    positions
}

fn tidy(title: &str) -> String {
    joined(words(title), " ").to_lowercase()
}

fn refusal(header: &Row, wanted: &str, problem: &str) -> Diagnostic {
    let columns = list_columns(header, 0..header.width());
    let found = format!("{} {problem}; the columns are {columns}", quoted(wanted));
    header.complaint_at(0, &found, "a title or a number for each chosen column")
}
