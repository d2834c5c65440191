//! Claims about the rules. They hold `src/spec` to the prose, and its two definitions to each other.

mod examples;
mod exhaustive;
mod layout;
mod model;
mod properties;
mod relations;
#[path = "../support/mod.rs"]
mod support;
mod traceability;
mod vectors;
