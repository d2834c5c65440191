//! The plain vectors of `spec/vectors`, which are built into the crate.

use serde::Deserialize;
use serde::de::IgnoredAny;

pub(crate) const LINEUP: &str = include_str!("../../spec/vectors/lineup.json");
pub(crate) const GRADES: &str = include_str!("../../spec/vectors/grades.json");

#[derive(Deserialize)]
struct File {
    vectors: Vec<Vector>,
}

#[derive(Deserialize)]
pub(crate) struct Vector {
    pub name: String,
    pub input: String,
    pub profile: Option<String>,
    output: Option<IgnoredAny>,
    warnings: Option<IgnoredAny>,
}

/// Those with an output and no warnings: the only ones that other programs must read.
pub(crate) fn plain(json: &str) -> impl Iterator<Item = Vector> {
    let file: File = serde_json::from_str(json).expect("the vectors are tested");
    file.vectors.into_iter().filter(|vector| vector.output.is_some() && vector.warnings.is_none())
}
