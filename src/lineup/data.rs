//! Cases and lineups as serde data, and the vectors.

use std::sync::LazyLock;

use serde::{Serialize, Serializer};

use super::model::{Formation, Lineup, Role, Span};
use crate::Vector;
use crate::base::data::as_text;

/// Every lineup vector, the worked example first.
///
/// ```
/// # use roster_spec::lineup;
/// # let solve = |input: &str| lineup::output(&lineup::parse(input).unwrap().value);
/// for vector in lineup::vectors().iter().filter(|vector| vector.is_plain()) {
///     assert_eq!(Some(solve(&vector.input)), vector.output, "{}", vector.name);
/// }
/// ```
pub fn vectors() -> &'static [Vector] {
    static VECTORS: LazyLock<Vec<Vector>> =
        LazyLock::new(|| crate::base::vector::read(include_str!("../../spec/vectors/lineup.json")));
    &VECTORS
}

as_text!(Role, Span, Formation);

/// An answer as the `lineup` command prints it in JSON, where it may also be impossible.
#[derive(Serialize)]
pub struct Answer<'a> {
    possible: bool,
    captain: Option<u32>,
    players: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    shirt: u32,
    name: &'a str,
    role: Role,
}

impl<'a> Answer<'a> {
    pub fn new(lineup: Option<&Lineup<'a>>) -> Self {
        let players = lineup.map(Lineup::players).unwrap_or_default().iter();
        Answer {
            possible: lineup.is_some(),
            captain: lineup.map(|lineup| lineup.captain().shirt()),
            players: players
                .map(|one| Row { shirt: one.shirt(), name: one.name(), role: one.role() })
                .collect(),
        }
    }
}

impl Serialize for Lineup<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Answer::new(Some(self)).serialize(serializer)
    }
}
