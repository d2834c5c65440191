//! How a program takes its input and gives its answer. Each setting is a key of a list, and a flag.

use std::path::{Component, Path, is_separator};

use super::paths::tidy;
use crate::base::text::quoted;
use crate::check::setup::{Size, plain_size};
use crate::grades::Dialect;

#[derive(Clone, Default)]
pub struct Settings {
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub closing_line: Option<String>,
    pub size: Option<Size>,
    pub dialect: Option<Dialect>,
}

impl Settings {
    /// These settings, with the defaults in place of those that are not given.
    pub fn or(self, defaults: Settings) -> Settings {
        Settings {
            input_file: self.input_file.or(defaults.input_file),
            output_file: self.output_file.or(defaults.output_file),
            closing_line: self.closing_line.or(defaults.closing_line),
            size: self.size.or(defaults.size),
            dialect: self.dialect.or(defaults.dialect),
        }
    }

    /// The names of the input file and the output file, where there are any.
    pub fn files(&self) -> impl Iterator<Item = &String> {
        self.input_file.iter().chain(&self.output_file)
    }

    /// Fails if one of those files would lie outside the folder in which the program runs.
    pub fn validate(&self) -> Result<(), String> {
        for (kind, name) in [("input", &self.input_file), ("output", &self.output_file)] {
            if let Some(name) = name
                && !is_a_file_inside(name)
            {
                let wanted = "must be a relative path without `..`, such as Grades";
                return Err(format!("the {kind} file {} {wanted}", quoted(name)));
            }
        }
        Ok(())
    }
}

fn is_a_file_inside(name: &str) -> bool {
    let path = tidy(Path::new(name));
    let is_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
    is_inside && path.file_name().is_some() && !name.ends_with(is_separator)
}

/// Reads `MIN..MAX`, with both included. Either may be left out.
pub fn parse_size(text: &str) -> Result<Size, &'static str> {
    const EXPECTED: &str = "expected MIN..MAX, such as 1..30, that includes a size from 1 to 1000";
    let (min, max) = text.split_once("..").ok_or(EXPECTED)?;
    let min = parse_bound(min, 0).ok_or(EXPECTED)?;
    let max = parse_bound(max, usize::MAX).ok_or(EXPECTED)?;
    plain_size(min, max).ok_or(EXPECTED)
}

fn parse_bound(text: &str, if_left_out: usize) -> Option<usize> {
    if text.is_empty() { Some(if_left_out) } else { text.parse().ok() }
}
