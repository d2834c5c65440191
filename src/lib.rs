//! The executable specification of two problems: [`lineup`] picks a football eleven and its
//! captain, and [`grades`] averages, letters and ranks a class.
//!
//! Both modules have the same shape. Constructors and `parse` validate input, so the rules
//! ([`lineup::select`], [`grades::rank`]) cannot fail. `render` writes an answer as text, `input` a
//! whole input and `output` its expected output. `judge` names each [`RuleId`] that another program's
//! output breaks; [`lineup::judge_answer`] and [`grades::judge_rows`] do that for values.
//!
//! | Feature | Adds |
//! |---|---|
//! | none | The rules, the parsers and the judges. |
//! | `serde` | `Serialize` for inputs, answers and findings, and `vectors()` for each problem. |
//! | `proptest` | `serde`; `Arbitrary` and a `strategy` module for each problem; and `check`. |
//! | `cli` (default) | `proptest`, and the `roster-spec` binary. |
//!
#![cfg_attr(feature = "proptest", doc = include_str!("../spec/library.md"))]
//!
//! # Words
//!
//! | Word | Means |
//! |---|---|
//! | oracle | The rules as functions, in each problem's `rules.rs`. |
//! | judge | The rules again, as relations between an input and an answer. It never calls the oracle. |
//! | plain input | The strict form of input that every conforming program must read. |
//! | parse, read | Inputs are parsed. The outputs of other programs are read. |
//! | finding | A broken rule, with an input that shows it. |
//! | run, trial | One run of a program or call of a function; and that run with its input, judged. |
//! | sweep | The part of the suite that has every formation, or every total. |
//! | runaway | A run that had to be stopped, for its time or its output. |

// The specification is the folder `spec`. Below, each module imports only those above it.

// Some of the library's private items serve only `check` or the commands.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

/// What both problems are built on: rule ids, errors, findings and text.
mod base {
    pub mod finding;
    mod rule_id;
    pub mod setting;
    pub mod text;
    #[cfg(feature = "serde")]
    pub mod vector;

    pub use self::finding::{Compare, Finding};
    pub use self::{rule_id::Invalid, rule_id::RuleId, setting::BadSetting};
}

mod spec;

/// Input text to values, and the way back.
mod parse {
    pub mod diagnostic;
    pub mod grades;
    mod lines;
    pub mod lineup;
}

/// A program's output to values, which go to the relations. Nothing here calls the rules.
mod judge {
    pub mod grades;
    pub mod grades_values;
    pub mod lineup;
}

/// Generates input that is aimed at the edges of the rules, and shrinks it.
#[cfg(feature = "proptest")]
mod strategy {
    pub mod grades;
    pub mod lineup;
    mod random;
}

pub mod grades;
pub mod lineup;

#[cfg(feature = "proptest")]
pub mod check;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

#[cfg(feature = "serde")]
pub use base::vector::Vector;
pub use base::{BadSetting, Compare, Finding, Invalid, RuleId};
pub use parse::diagnostic::{Diagnostic, Parsed};
pub use spec::SPEC_VERSION;

#[cfg(all(doctest, feature = "proptest"))]
#[doc = include_str!("../README.md")]
struct Readme;
