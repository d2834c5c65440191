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
//! | launch, trial | One run of a program or call of a function; and that run with its input, judged. |
//! | sweep | The part of the suite that has every formation, or every total. |
//! | runaway | A launch that had to be stopped, for its time or its output. |
//!
//! # The source
//!
//! Imports run from `cli` to `check`, to `lineup` and `grades`, to `base`, and never back. In each
//! problem, read `model.rs` and `rules.rs` first; the folders beside them can wait.

// Some of the library's private items serve only `check` or the commands.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

mod base;
#[cfg(feature = "proptest")]
pub mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod grades;
pub mod lineup;

pub use base::compare::Compare;
pub use base::diagnostic::{Diagnostic, Parsed};
pub use base::error::{BadSetting, Invalid};
pub use base::finding::Finding;
pub use base::rule_id::RuleId;
#[cfg(feature = "serde")]
pub use base::vector::Vector;

/// The version of the rules, which moves apart from the crate's.
pub const SPEC_VERSION: &str = "1.1";

#[cfg(all(doctest, feature = "proptest"))]
#[doc = include_str!("../README.md")]
struct Readme;
