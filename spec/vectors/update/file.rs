//! The two files of vectors, field by field. `spec/conformance.md` says what each field means.

use std::error::Error;
use std::fs;

use roster_spec::RuleId;
use roster_spec::grades::{Claim, Profile};
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer, Serialize};

pub const LINEUP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/spec/vectors/lineup.json");
pub const GRADES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/spec/vectors/grades.json");

#[derive(Deserialize, Serialize)]
pub struct VectorFile {
    /// The version in which an answer last changed.
    pub spec: String,
    pub vectors: Vec<StoredVector>,
}

impl VectorFile {
    pub fn read(path: &str) -> Result<VectorFile, Box<dyn Error>> {
        let text = fs::read_to_string(path)?;
        serde_json::from_str(&text).map_err(|error| format!("{path}: {error}").into())
    }
}

/// A vector of either problem. The oracle gives `output`, `rows` and `any_tie_order`, and the vector's
/// author gives the rest.
#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct StoredVector {
    pub name: String,
    pub rules: Vec<RuleId>,
    /// Only a grades vector has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profile: Option<Profile>,
    pub input: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<String>,
    #[serde(default, deserialize_with = "passed_over", skip_serializing_if = "Option::is_none")]
    pub rows: Option<Vec<Claim>>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub any_tie_order: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<RuleId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<RuleId>,
}

/// The stored rows are not needed, since they are all written anew.
fn passed_over<'de, D: Deserializer<'de>>(rows: D) -> Result<Option<Vec<Claim>>, D::Error> {
    IgnoredAny::deserialize(rows)?;
    Ok(None)
}
