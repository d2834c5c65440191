//! The columns that the user names with `--columns`.

use std::str::FromStr;

use super::cells::{Record, Separator};
use super::titles::stem;
use crate::base::BadSetting;
use crate::base::text::{joined, quoted, words};
use crate::parse::diagnostic::{Line, Result};

/// By title or by number from 1: the names, then five scores.
#[derive(Clone, Debug)]
pub struct Chosen(Vec<String>);

impl FromStr for Chosen {
    type Err = BadSetting;

    fn from_str(list: &str) -> Result<Chosen, BadSetting> {
        let row = Record::new(Line { number: 1, text: list }).split(Separator::Csv(b','));
        if row.filled() != row.cells.len() || !matches!(row.cells.len(), 6 | 7) {
            let names = "the first and the last name, or one column of both";
            return Err(BadSetting(format!("expected {names}, and then five scores")));
        }
        Ok(Chosen(row.texts().map(String::from).collect()))
    }
}

impl Chosen {
    /// Where each stands in this header. A list of numbers alone means positions, whatever the titles.
    pub fn find(&self, header: &Record) -> Result<Vec<usize>> {
        let tidy = |text: &str| joined(words(text), " ").to_lowercase();
        let refuse = |wanted: &str, problem: &str| {
            let columns = header.list(0..header.width());
            let why = format!("{} {problem}; the columns are {columns}", quoted(wanted));
            Err(header.fault(0, &why, "a title or a number for each of --columns"))
        };
        let (all, mut found) = (0..header.cells.len(), Vec::new());
        for wanted in &self.0 {
            let titled = |part: fn(&str) -> &str| {
                let is_wanted = |at: &usize| tidy(part(header.cell(*at))) == tidy(wanted);
                Vec::from_iter(all.clone().filter(|at| !self.are_numbers() && is_wanted(at)))
            };
            let numbered = all.clone().filter(|at| wanted.parse() == Ok(at + 1)).collect();
            let ways = [titled(|title| title), titled(stem), numbered];
            match ways.into_iter().find(|it| !it.is_empty()).unwrap_or_default()[..] {
                [at] if !found.contains(&at) => found.push(at),
                [] => return refuse(wanted, "is no column"),
                [_] => return refuse(wanted, "is chosen twice"),
                _ => return refuse(wanted, "is the title of several columns"),
            }
        }
        Ok(found)
    }

    pub fn are_numbers(&self) -> bool {
        self.0.iter().all(|wanted| wanted.parse::<usize>().is_ok())
    }
}
