//! **The specification.** Values go in and values come out: nothing here parses or guesses.
//!
//! For each problem, `model` has the values. `rules` states each rule as a function that gives the
//! answer, and `render` lays that out. `relations` states each rule again, as a test of a claimed
//! answer. Neither of the two calls the other.

/// The version of the rules, which moves apart from the crate's.
pub const SPEC_VERSION: &str = "1.3";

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
