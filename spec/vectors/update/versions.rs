//! `versions.txt` has a line for each version of the specification, such as `1.3 6621477d 1e6d188b`.
//!
//! The two numbers are checksums of the oracle's answers to the lineup and the grades vectors. So a
//! vector's output cannot change under a version that is listed.

use std::error::Error;
use std::fs;

use roster_spec::SPEC_VERSION;

use crate::answers;
use crate::file::VectorFile;

pub const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/spec/vectors/versions.txt");

#[derive(Clone, Debug, PartialEq)]
pub struct Version {
    pub name: String,
    pub lineup: String,
    pub grades: String,
}

impl Version {
    /// The line that the present rules would have, with these vectors.
    pub fn of(lineup: &VectorFile, grades: &VectorFile) -> Version {
        Version { name: SPEC_VERSION.into(), lineup: checksum(lineup), grades: checksum(grades) }
    }
}

/// FNV-1a of the oracle's answers to the vectors that have an output. The standard library's hash may
/// differ from one release to the next.
fn checksum(file: &VectorFile) -> String {
    const OFFSET_BASIS: u32 = 0x811c_9dc5;
    const PRIME: u32 = 0x0100_0193;

    let mut hash = OFFSET_BASIS;
    for vector in file.vectors.iter().filter(|vector| vector.output.is_some()) {
        for byte in answers::output(vector).unwrap_or_default().bytes() {
            hash = (hash ^ u32::from(byte)).wrapping_mul(PRIME);
        }
    }
    format!("{hash:08x}")
}

/// The versions that are listed, oldest first.
pub fn read() -> Result<Vec<Version>, Box<dyn Error>> {
    let mut listed = Vec::new();
    for line in fs::read_to_string(PATH)?.lines().skip(1) {
        let words: Vec<&str> = line.split_whitespace().collect();
        let [name, lineup, grades] = words[..] else {
            return Err(format!("{PATH}: `{line}` is not a version and two checksums").into());
        };
        listed.push(Version { name: name.into(), lineup: lineup.into(), grades: grades.into() });
    }
    if listed.is_empty() {
        return Err(format!("{PATH} lists no version").into());
    }
    Ok(listed)
}

pub fn to_text(listed: &[Version]) -> String {
    let mut text = String::from("version lineup   grades\n");
    for Version { name, lineup, grades } in listed {
        text += &format!("{name:7} {lineup} {grades}\n");
    }
    text
}
