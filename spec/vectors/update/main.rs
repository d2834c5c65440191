//! Brings all that follows from the rules up to date: `cargo run --example update`.
//!
//! Say that the classic scale now starts `A=93,A-=90`. This adds the vector `classic-edge-of-a-minus`,
//! and writes the oracle's answer into every vector. Then it runs the tests, and lets them write their
//! snapshots. What has changed is left for review in `git diff`.

mod answers;
mod edges;
mod file;
mod folder;
mod json;
mod versions;

use std::error::Error;
use std::process::{Command, ExitCode};
use std::{env, fs};

use folder::Folder;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let mut folder = Folder::read()?;
    folder.update();
    for (path, text) in folder.texts()? {
        // The vectors are built into the crate, so touching a file would make Cargo build it again.
        if fs::read_to_string(path)? != text {
            fs::write(path, text)?;
        }
    }

    // This command's arguments go to `cargo test`, so that it can run the long tests too.
    let status = Command::new(env!("CARGO"))
        .args(["test", "--no-fail-fast"])
        .args(env::args_os().skip(1))
        .env("INSTA_UPDATE", "always")
        .status()?;
    Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
