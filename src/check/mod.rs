//! Checks an implementation: names each rule that it breaks, with the smallest input found.
//!
//! [`Check`] does this for a Rust function inside `cargo test`. The `check` command runs the same
//! suite on any program. `spec/conformance.md` says what the suite holds.

mod diff;
mod failure;
mod grades;
mod in_process;
mod lineup;
mod observe;
mod problem;
mod report;
mod send;
mod shrink;
pub(crate) mod suite;
mod text;
mod trial;
mod vectors;

#[cfg(feature = "cli")]
pub(crate) mod files;
#[cfg(feature = "cli")]
pub(crate) mod json;
#[cfg(feature = "cli")]
pub(crate) mod junit;
#[cfg(feature = "cli")]
mod orphans;
#[cfg(feature = "cli")]
pub(crate) mod process;
#[cfg(feature = "cli")]
pub(crate) mod program;
#[cfg(feature = "cli")]
pub(crate) mod programs;
#[cfg(feature = "cli")]
pub(crate) mod table;
#[cfg(feature = "cli")]
pub(crate) mod task;

pub use in_process::{Check, Claim};
pub use report::Report;
