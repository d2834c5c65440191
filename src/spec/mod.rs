//! **The specification.** Values go in and values come out. Nothing here reads a problem's input or a
//! program's output.
//!
//! For each problem, `model` has the values. Each rule on values is then defined twice:
//!
//! - `rules` has a function that gives the answer. This is the oracle.
//! - `relations` has a test of a claimed answer. The folder `judge` applies those tests.
//!
//! Neither calls the other. The layout is defined only once, in `render`, which serves both.

/// The version of the rules, which moves apart from the crate's.
pub const SPEC_VERSION: &str = "1.4";

pub mod lineup {
    #[cfg(feature = "serde")]
    pub mod json;
    pub mod model;
    pub mod relations;
    pub mod render;
    pub mod rules;
}

pub mod grades {
    pub mod model;
    pub mod policy;
    pub mod relations;
    pub mod render;
    pub mod rules;
}
