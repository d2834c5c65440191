//! How lenient the readers are: of input as people save it, and of output as programs print it.
#![cfg(feature = "proptest")]

mod grades_causes;
mod grades_input;
mod grades_judge;
mod grades_layouts;
mod lineup_input;
mod lineup_judge;
mod parsers;
mod report_contract;
#[path = "../support/mod.rs"]
mod support;
mod tables;
