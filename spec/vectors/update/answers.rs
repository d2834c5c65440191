//! The fields of a vector that the oracle gives.

use roster_spec::grades::{self, Claim, Policy, Student, Ties};
use roster_spec::lineup;

use crate::file::StoredVector;

/// The oracle's output, unless the input is refused.
pub fn output(vector: &StoredVector) -> Option<String> {
    if let Some(profile) = vector.profile {
        let class = grades::parse(&vector.input).ok()?.value;
        Some(grades::output(&class, &Policy::new(profile)))
    } else {
        let cases = lineup::parse(&vector.input).ok()?.value;
        Some(lineup::output(&cases))
    }
}

pub fn fill_in(vector: &mut StoredVector) {
    vector.output = output(vector);

    if let Some(profile) = vector.profile
        && let Ok(parsed) = grades::parse(&vector.input)
    {
        let policy = Policy::new(profile);
        let rows = rows(&parsed.value, &policy);
        vector.any_tie_order = policy.ties == Ties::Any && has_a_tie(&rows);
        vector.rows = Some(rows);
    }
}

fn rows(class: &[Student], policy: &Policy) -> Vec<Claim> {
    grades::rank(class, policy).into_iter().map(Claim::from).collect()
}

/// Whether two rows differ and yet share a percentage, so that their order can be seen.
fn has_a_tie(rows: &[Claim]) -> bool {
    rows.windows(2).any(|pair| pair[0].percent == pair[1].percent && pair[0] != pair[1])
}
