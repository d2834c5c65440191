//! Holds the library to the specification, and the specification to itself.

mod edges;
mod examples;
mod exhaustive;
mod faults;
mod grades_input;
mod grades_judge;
mod in_process;
mod layout;
mod lineup_input;
mod lineup_judge;
mod model;
mod properties;
mod support;
mod traceability;
mod vectors;
