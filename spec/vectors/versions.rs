//! `versions.txt` has a line for each version of the specification, with a checksum of each problem's
//! vectors as the oracle answers them. So an answer cannot change under a version that is listed.

use roster_spec::grades::{self, Policy};
use roster_spec::{Vector, lineup};

pub const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/spec/vectors/versions.txt");

/// The oracle's output, unless the input is refused.
pub fn lineup_output(_: &Vector, input: &str) -> Option<String> {
    Some(lineup::output(&lineup::parse(input).ok()?.value))
}

pub fn grades_output(vector: &Vector<grades::Profile>, input: &str) -> Option<String> {
    Some(grades::output(&grades::parse(input).ok()?.value, &Policy::new(vector.profile)))
}

/// FNV-1a of these outputs. The standard library's hash may differ from one release to the next.
pub fn checksum(outputs: impl Iterator<Item = Option<String>>) -> String {
    let step = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    format!("{:08x}", String::from_iter(outputs.flatten()).bytes().fold(0x811c_9dc5, step))
}

/// Each version that is listed, oldest first, with its checksums for lineup and for grades.
pub fn listed() -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(PATH).expect(PATH);
    text.lines().skip(1).map(|line| line.split_whitespace().map(String::from).collect()).collect()
}
