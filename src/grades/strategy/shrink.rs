//! Smaller versions of a student or a class, for shrinking. No score falls below the lowest.

use crate::grades::model::{Student, sorted};

const NAMES: [(&str, &str); 4] = [("Al", "Ash"), ("Bo", "Bay"), ("Cy", "Cox"), ("Di", "Dee")];

/// Smaller versions of the student at this index of a class, the boldest first.
pub(crate) fn smaller(student: &Student, index: usize) -> Vec<Student> {
    let (first, last, scores) = (student.first(), student.last(), student.scores());
    let (short_first, short_last) = NAMES[index % NAMES.len()];
    let even = [0, 1, 2, 3, 4].map(|share| ((student.total() + share) / 5) as u8);
    let versions = [
        (short_first, short_last, scores),
        (short_first, last, scores),
        (first, short_last, scores),
        (first, last, even),
        (first, last, sorted(scores)),
        (shortened(first), last, scores),
        (first, shortened(last), scores),
    ];
    let versions = versions
        .into_iter()
        .filter_map(|(first, last, scores)| Student::new(first, last, scores).ok());
    // Every step must lower the weight, so that shrinking ends.
    let weight = |student: &Student| {
        let odd = |name: &str, short: &str| if name == short { 0 } else { name.len() };
        let scores = student.scores();
        (
            odd(student.first(), short_first) + odd(student.last(), short_last),
            scores != even,
            !scores.is_sorted(),
        )
    };
    versions.filter(|version| weight(version) < weight(student)).collect()
}

fn shortened(name: &str) -> &str {
    name.strip_suffix(|_| true).unwrap_or(name)
}

pub(super) fn smaller_classes(class: &[Student]) -> Vec<Vec<Student>> {
    let replace = |at: usize, with: &[Student]| [&class[..at], with, &class[at + 1..]].concat();
    let halves =
        class.chunks(class.len().div_ceil(2).max(1)).filter(|half| half.len() < class.len());
    let shorter = (0..class.len()).map(|at| replace(at, &[]));
    let changed = class.iter().enumerate().flat_map(|(at, student)| {
        smaller(student, at).into_iter().map(move |student| replace(at, &[student]))
    });
    halves.map(<[_]>::to_vec).chain(shorter).chain(changed).collect()
}
