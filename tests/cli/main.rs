//! Runs the binary as its users do.

mod answers;
mod input;
mod messages;
mod support;

// These use shell scripts as the programs under test.
#[cfg(unix)]
mod checking;
#[cfg(unix)]
mod class;
#[cfg(unix)]
mod isolation;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(unix)]
mod originals;
#[cfg(unix)]
mod own_files;
#[cfg(unix)]
mod processes;
#[cfg(unix)]
mod programs;
#[cfg(unix)]
mod readme;
#[cfg(unix)]
mod saving;
#[cfg(unix)]
mod ways;
