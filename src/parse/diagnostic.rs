//! Errors and warnings that point into an input.

use std::error::Error;
use std::fmt;
use std::ops::Range;

use crate::base::{Invalid, RuleId};

pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// One line of input, without its line end.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    /// Places an error at these bytes of the line.
    pub fn at(self, part: Range<usize>, cause: Invalid) -> Diagnostic {
        // A row of a table may hold line breaks. Only the line where the part starts is shown.
        let before = &self.text[..part.start];
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        let line = self.number + before.matches('\n').count();
        let text = self.text[start..].split('\n').next().unwrap_or_default().to_owned();
        let part = part.start - start..text.len().min(part.end - start);
        Diagnostic(Box::new(Located { cause, line, text, part }))
    }

    /// Places an error at the whole line.
    pub fn all(self, cause: Invalid) -> Diagnostic {
        self.at(0..self.text.len(), cause)
    }
}

/// A broken rule at a place in an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(pub(crate) Box<Located>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Located {
    pub cause: Invalid,
    pub line: usize,
    /// The whole line, and the bytes of it that are meant.
    pub text: String,
    pub part: Range<usize>,
}

impl Diagnostic {
    /// The rule that the input breaks.
    pub fn rule(&self) -> RuleId {
        self.0.cause.rule
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// The column, counted in characters from 1.
    pub fn column(&self) -> usize {
        self.0.text[..self.0.part.start].chars().count() + 1
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.line(), self.column(), self.0.cause)
    }
}

impl Error for Diagnostic {}

/// An input that was read, and what was doubtful about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parsed<T> {
    /// The cases or the students.
    pub value: T,
    /// The first three warnings of each kind, in input order.
    pub warnings: Vec<Diagnostic>,
}

/// Collects warnings in bounded memory: a few of each kind, and a count of the rest.
#[derive(Debug, Default)]
pub struct Warnings {
    /// Whether the first warning is an error.
    pub strict: bool,
    pub kept: Vec<Diagnostic>,
    pub unlisted: u64,
}

impl Warnings {
    const KEPT_OF_A_KIND: usize = 3;

    /// Notes a warning, or hands it back as an error when strict.
    pub fn add(&mut self, warning: Diagnostic) -> Result<(), Diagnostic> {
        if self.strict {
            return Err(warning);
        }
        let alike = |kept: &&Diagnostic| kept.0.cause.expected == warning.0.cause.expected;
        if self.kept.iter().filter(alike).count() < Self::KEPT_OF_A_KIND {
            self.kept.push(warning);
        } else {
            self.unlisted += 1;
        }
        Ok(())
    }
}
