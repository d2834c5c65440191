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

#[macro_use]
mod named;

#[cfg(feature = "proptest")]
pub mod check;
pub mod grades;
pub mod lineup;

mod compare;
mod diagnostic;
mod error;
mod finding;
mod lines;
mod rule_id;
mod text;

#[cfg(feature = "proptest")]
mod dice;
#[cfg(feature = "proptest")]
mod drawn;

#[cfg(feature = "cli")]
mod caret;
#[cfg(feature = "cli")]
mod json_array;
#[cfg(feature = "cli")]
mod reason;

pub use compare::Compare;
pub use diagnostic::{Diagnostic, Parsed};
pub use error::{BadSetting, Invalid};
pub use finding::Finding;
pub use rule_id::RuleId;

/// The version of the rules, which moves apart from the crate's.
pub const SPEC_VERSION: &str = "1.0";

/// What the `roster-spec` binary is made of. This is no part of the API, and changes freely.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod __binary {
    pub use crate::caret::error as caret;
    pub use crate::check::files::save;
    pub use crate::check::json::{programs as programs_json, report as report_json};
    pub use crate::check::junit::programs as junit;
    pub use crate::check::process::{INTERRUPTED, lossy};
    pub use crate::check::program::Program;
    pub use crate::check::programs::{Outcome, entries};
    pub use crate::check::suite::Settings;
    pub use crate::check::table::table;
    pub use crate::check::task::{Task, coloured, judge_grades, judge_lineup, set_replay};
    pub use crate::diagnostic::Warnings;
    pub use crate::grades::parse::{LARGEST_CLASS, count as count_class, read as read_class};
    pub use crate::grades::print::Printer as GradesPrinter;
    pub use crate::lineup::parse::Reader as CaseReader;
    pub use crate::lineup::print::Printer as LineupPrinter;
    pub use crate::text::visible;
}

#[cfg(all(doctest, feature = "proptest"))]
#[doc = include_str!("../README.md")]
struct Readme;
