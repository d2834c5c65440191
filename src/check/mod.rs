//! Checks an implementation: names each rule that it breaks, with the smallest input found.
//!
//! [`Check`] does this for a Rust function inside `cargo test`. The `check` command runs the same
//! suite on any program. `spec/conformance.md` says what the suite holds.

// In the order in which a check uses them.
mod function;

pub(crate) mod problem;

pub(crate) mod grades;
pub(crate) mod lineup;

pub(crate) mod suite;

mod shrink;

mod infer_policy;

pub(crate) mod report;

pub use crate::grades::Claim;
pub use function::Check;
pub use report::{Report, Status};
