//! Errors and warnings that point into an input.
//!
//! A constructor knows only that `101` is no score, and says so with an [`Invalid`]. The reader knows where
//! the `101` stood, and makes a [`Diagnostic`] of it with [`Line::at`].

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
    ///
    /// A row of a table may hold line breaks. Then only the line on which the part starts is kept.
    pub fn at(self, part: Range<usize>, cause: Invalid) -> Diagnostic {
        let before = &self.text[..part.start];
        let line = self.number + before.matches('\n').count();

        let line_start = before.rfind('\n').map_or(0, |line_break| line_break + 1);
        let rest = &self.text[line_start..];
        let length = rest.find('\n').unwrap_or(rest.len());

        let text = rest[..length].to_owned();
        let part = part.start - line_start..length.min(part.end - line_start);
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

/// The parts of a [`Diagnostic`]. They are boxed to keep each `Result` of the readers small.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Located {
    pub cause: Invalid,
    pub line: usize,
    /// The whole line.
    pub text: String,
    /// The bytes of `text` that are meant.
    pub part: Range<usize>,
}

impl Diagnostic {
    /// The rule that the input breaks.
    pub fn rule(&self) -> RuleId {
        self.0.cause.rule
    }

    /// Whether it only says how the input was read. [`Invalid::note`] makes such a cause, which expects nothing.
    pub(crate) fn is_a_note(&self) -> bool {
        self.0.cause.expected.is_none()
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
    /// How many were not kept.
    pub unlisted: u64,
}

impl Warnings {
    const KEPT_OF_A_KIND: usize = 3;

    /// Notes a warning, or hands it back as an error when strict.
    pub fn add(&mut self, warning: Diagnostic) -> Result<(), Diagnostic> {
        if self.strict {
            return Err(warning);
        }
        if self.kept_like(&warning) < Self::KEPT_OF_A_KIND {
            self.kept.push(warning);
        } else {
            self.unlisted += 1;
        }
        Ok(())
    }

    /// Two warnings are of one kind if they expect the same.
    fn kept_like(&self, warning: &Diagnostic) -> usize {
        let expected = warning.0.cause.expected;
        self.kept.iter().filter(|kept| kept.0.cause.expected == expected).count()
    }
}
