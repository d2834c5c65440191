//! The executable specification of two problems: [`lineup`] picks a football eleven and its
//! captain, and [`grades`] averages, letters and ranks a class.
//!
//! Both modules have the same shape. Constructors and `parse` validate input, so the rules
//! ([`lineup::select`], [`grades::rank`]) cannot fail. `render` writes an answer as text, `input` a
//! whole input and `output` its expected output. `judge` names each [`RuleId`] that another program's output breaks.
//!
//! | Feature | Adds |
//! |---|---|
//! | none | The rules, the parsers and the judges. |
//! | `proptest` | A `strategy` module for each problem, and `check`, which tests a function of yours. |
//! | `cli` (default) | The `roster-spec` binary. |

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

/// The version of the rules, which moves apart from the crate's.
pub const SPEC_VERSION: &str = "1.0";

#[cfg(all(doctest, feature = "proptest"))]
#[doc = include_str!("../README.md")]
struct Readme;
