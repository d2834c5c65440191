//! The suite of `check`: what it sends, whom it catches and what it says.
#![cfg(feature = "proptest")]

mod edges;
mod failures;
mod faults;
mod in_process;
#[cfg(all(feature = "cli", target_os = "linux"))]
mod programs;
#[path = "../support/mod.rs"]
mod support;
