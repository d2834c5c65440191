//! Each band of a profile's scale has a vector at its edge.
//!
//! For the classic band `B+=87` it is `classic-edge-of-b-plus`, with one student at 87% and one at 86%.
//! These vectors follow the scale: they come, move and go with their bands.

use roster_spec::RuleId;
use roster_spec::grades::{self, Letter, Policy, Profile, Student};

use crate::file::StoredVector;

/// Replaces each profile's edge vectors, where they stand, with those of its present scale.
pub fn place(vectors: &mut Vec<StoredVector>) {
    for &profile in Profile::ALL {
        let prefix = prefix(profile);
        let first = vectors.iter().position(|vector| vector.name.starts_with(&prefix));
        vectors.retain(|vector| !vector.name.starts_with(&prefix));

        let place = first.unwrap_or(vectors.len());
        vectors.splice(place..place, edges(profile));
    }
}

fn prefix(profile: Profile) -> String {
    format!("{profile}-edge-of-")
}

fn edges(profile: Profile) -> Vec<StoredVector> {
    let mut edges = Vec::new();
    for (letter, minimum) in Policy::new(profile).scale.bands() {
        // Nothing lies below the lowest band.
        if minimum == 0 {
            continue;
        }
        let class = [student("Al", "Ash", minimum), student("Bo", "Bay", minimum - 1)];
        edges.push(StoredVector {
            name: prefix(profile) + &spelled_out(letter),
            rules: vec![RuleId::GradesLetter],
            profile: Some(profile),
            input: grades::input(&class, profile.dialect()),
            ..StoredVector::default()
        });
    }
    edges
}

fn student(first: &str, last: &str, percent: u8) -> Student {
    Student::new(first, last, [percent; 5]).expect("a minimum is at most 100")
}

/// `B+` is `b-plus`.
fn spelled_out(letter: &Letter) -> String {
    let name = letter.as_str().to_lowercase();
    name.replace('-', "-minus").replace('+', "-plus").replace('*', "-star")
}
