//! What `spec/class.md` promises of a class, with a file for each part of it.

mod alone;
mod compiled;
mod contents;
mod links;
mod manual;
mod roll;
pub mod support;
mod temporary;
