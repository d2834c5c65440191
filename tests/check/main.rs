//! The suite of `check`: what it sends, whom it catches and what it says.
#![cfg(feature = "proptest")]

mod edges;
mod failures;
mod faults;
mod in_process;
#[path = "../support/mod.rs"]
mod support;
