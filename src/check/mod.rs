//! Checks an implementation: names each rule that it breaks, with the smallest input found.
//!
//! [`Check`] does this for a Rust function inside `cargo test`. The `check` command runs the same
//! suite on any program. `spec/conformance.md` says what the suite holds.

mod function;
pub(crate) mod grades;
pub(crate) mod infer_policy;
pub(crate) mod lineup;
pub(crate) mod problem;
pub(crate) mod report;
mod shrink;
pub(crate) mod suite;
mod vectors;

pub use function::{Check, Claim};
pub use report::Report;
