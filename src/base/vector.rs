//! The test vectors of `spec/vectors`, which are built into the crate.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::rule_id::RuleId;

/// An input with its answer, or with the rule that it is refused under.
///
/// `P` is [`Profile`](crate::grades::Profile) for grades. Lineup has no profiles.
///
/// The file also gives each grades answer as `rows`, for other languages. In Rust,
/// [`grades::judge_rows`](crate::grades::judge_rows) tests such values.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[non_exhaustive]
pub struct Vector<P = ()> {
    /// A name that keeps its meaning in later releases. One such as `classic-edge-of-b` follows its band.
    pub name: String,
    /// The rules that it is aimed at.
    pub rules: Vec<RuleId>,
    /// The profile whose policy gives the output.
    #[serde(default)]
    pub profile: P,
    /// The whole input.
    pub input: String,
    /// The oracle's output, unless the input is refused.
    pub output: Option<String>,
    /// Whether `output` is only one of several right orders of tied students. Judge an answer to such
    /// a vector, and do not compare it.
    #[serde(default)]
    pub any_tie_order: bool,
    /// The rules that the input is warned under.
    #[serde(default)]
    pub warnings: Vec<RuleId>,
    /// The rule that the input is refused under.
    pub error: Option<RuleId>,
}

impl<P> Vector<P> {
    /// Whether every conforming program must answer it: it has an output, and no warnings.
    pub fn is_plain(&self) -> bool {
        self.output.is_some() && self.warnings.is_empty()
    }
}

#[derive(Deserialize)]
struct File<V> {
    vectors: Vec<V>,
}

/// The vectors in one of the files.
pub fn read<P: DeserializeOwned + Default>(json: &str) -> Vec<Vector<P>> {
    let file: File<Vector<P>> = serde_json::from_str(json).expect("the vectors are tested");
    file.vectors
}
