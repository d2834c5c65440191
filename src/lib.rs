//! The executable specification of two problems: [`lineup`] picks a football eleven and its captain, and
//! [`grades`] averages, letters and ranks a class.
//!
//! ```
//! use roster_spec::grades::{self, Policy};
//! use roster_spec::{Compare, RuleId};
//!
//! let class = grades::parse("Al Ash 90 80 70 60 50").unwrap().value;
//! let policy = Policy::default();
//! assert_eq!(grades::rank(&class, &policy)[0].percent(), 70);
//!
//! let findings = grades::judge(&class, "Al Ash 71% C- 50 60 70 80 90", &policy, Compare::Values);
//! assert_eq!(findings[0].rule, RuleId::GradesAverage);
//! ```
//!
//! The *oracle* gives the right answer. A *judge* says which rules a given output breaks. A *check* sends many
//! inputs to an implementation, and judges each output.
//!
//! The rules are [`lineup::select`] and [`grades::rank`]. [`RuleId`] lists them, and `spec/lineup.md` and
//! `spec/grades.md` state them in prose. The feature `serde` adds `Serialize` and the test vectors,
//! `proptest` adds strategies and `check`, `programs` lets that check any program, and `cli`, which is the
//! default, adds the command.
//!
#![cfg_attr(feature = "proptest", doc = include_str!("../spec/library.md"))]
// The specification is the folder `src/spec`. Below, each module imports only those above it.

// Some of the library's private items serve only `check` or the commands.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

/// What both problems are built on: rule ids, errors, findings and text.
mod base {
    mod compare;
    #[cfg(feature = "programs")]
    pub mod decode;
    pub mod finding;
    pub mod invalid;
    mod rule_id;
    pub mod setting;
    mod summary;
    pub mod text;
    #[cfg(feature = "serde")]
    pub mod vector;

    pub use self::compare::Compare;
    pub use self::finding::Finding;
    pub use self::invalid::Invalid;
    pub use self::rule_id::RuleId;
    pub use self::setting::BadSetting;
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
    mod difference;
    pub mod grades;
    pub mod grades_values;
    mod grades_words;
    pub mod judgement;
    pub mod lineup;
}

/// Generates input that is aimed at the edges of the rules, and shrinks it.
#[cfg(feature = "proptest")]
mod strategy {
    mod generated;
    pub mod grades;
    pub mod lineup;
    mod random;
}

pub mod grades;
pub mod lineup;

#[cfg(feature = "programs")]
mod run;

#[cfg(feature = "proptest")]
pub mod check;

#[cfg(feature = "cli")]
mod class;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

#[cfg(feature = "serde")]
pub use base::vector::Vector;
pub use base::{BadSetting, Compare, Finding, Invalid, RuleId};
pub use parse::diagnostic::{Diagnostic, Parsed};
pub use spec::SPEC_VERSION;

#[cfg(all(doctest, feature = "programs"))]
#[doc = include_str!("../README.md")]
struct Readme;
