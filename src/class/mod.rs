//! A class: a list of submissions, their private copies and their saved reports.
//!
//! Follow `each = "submissions/*/src/main.c"`. [`list`] reads it, and [`pattern`] finds
//! `submissions/al/src/main.c`. [`roll`] says that `submissions/al` is that student's work, and accounts for
//! everything else in `submissions`. [`submission`] plans a copy of that work, and [`copy`] makes it. The
//! command builds and checks the program there, and [`saved`] keeps its report.
//!
//! A program that is no submission needs a copy only if it has an input or an output file. [`own_folder`]
//! makes that one, with the same [`copy`].
//!
//! `spec/class.md` states what a teacher may rely on. Nothing here prints, or starts a process.

mod clutter;
mod compiled;
pub mod copy;
pub mod entry;
pub mod kept_file;
pub mod list;
mod mentions;
mod named;
pub mod own_copy;
pub mod own_folder;
mod own_plan;
pub mod paths;
mod pattern;
pub mod planner;
mod roll;
pub mod saved;
pub mod settings;
pub mod snapshot;
pub mod submission;
mod table;
