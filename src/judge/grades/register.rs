//! Finds students by what a report prints: first by their five scores, and then by their names.
//!
//! For `Al Ash 88% B+ 86 87 88 90 91`, the scores give a [`Group`], which knows that `Al` and `Ash` are
//! names to look for. Scores and names together then give the student.

use std::collections::HashMap;
use std::num::NonZeroUsize;

use smallvec::SmallVec;
use smol_str::SmolStr;

use super::span::{Side, Span};
use super::text::Text;
use crate::base::text::{is_blank, small_string, words};
use crate::judge::grades_values::names_of;
use crate::spec::grades::model::Student;
use crate::spec::grades::relations::{sorted, sum};

/// So many names are looked for in one stretch. A row may have both twice, and one of them may be a letter too.
const MOST_PLACES: usize = 6;

pub struct Register {
    /// Every first and last name, sorted.
    names: Vec<Name>,
    /// The earliest student with each identity.
    students: HashMap<Identity, usize>,
    /// For each student, the next with the same identity: their twin. A next twin never has the index 0, so
    /// `NonZeroUsize` will do, and halves the list's size.
    next_twins: Vec<Option<NonZeroUsize>>,
    /// Whether any name has several words.
    has_blanks: bool,
}

/// Five scores, whatever their order, as one number that is quick to compare. It starts with their total, so
/// that the rows of a ranked report are looked up in neighbouring memory.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Scores(u64);

impl Scores {
    fn new(scores: [u8; 5]) -> Scores {
        let mut number = u64::from(sum(scores));
        for score in sorted(scores) {
            number = 256 * number + u64::from(score);
        }
        Scores(number)
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Name {
    scores: Scores,
    /// In characters.
    length: usize,
    /// A copy, since a search through a large class is slow if each name lies somewhere else.
    text: SmolStr,
}

/// All that a row can show of a student. Either name may come first and the two may touch, so
/// `Jo Ann, Lee` and `Ann Lee, Jo` cannot always be told apart.
#[derive(PartialEq, Eq, Hash)]
struct Identity {
    scores: Scores,
    /// Both names without blanks, in whichever order sorts first.
    spelling: SmolStr,
}

impl Identity {
    fn new(scores: [u8; 5], [one, other]: [&str; 2]) -> Identity {
        let mut forwards = [one, other].concat();
        let mut backwards = [other, one].concat();
        if forwards.contains(is_blank) {
            forwards.retain(|c| !is_blank(c));
            backwards.retain(|c| !is_blank(c));
        }
        Identity { scores: Scores::new(scores), spelling: small_string(&forwards.min(backwards)) }
    }
}

impl Register {
    pub fn new(class: &[Student]) -> Register {
        let mut names = Vec::with_capacity(2 * class.len());
        for student in class {
            let scores = Scores::new(student.scores());
            for text in names_of(student) {
                names.push(Name { scores, length: text.chars().count(), text: small_string(text) });
            }
        }
        names.sort_unstable();
        names.dedup();

        let mut students = HashMap::with_capacity(class.len());
        let mut next_twins = vec![None; class.len()];
        for (index, student) in class.iter().enumerate().rev() {
            let identity = Identity::new(student.scores(), names_of(student));
            if let Some(twin) = students.insert(identity, index) {
                next_twins[index] = NonZeroUsize::new(twin);
            }
        }
        let has_blanks = class.iter().flat_map(names_of).any(|name| name.contains(' '));
        Register { names, students, next_twins, has_blanks }
    }

    /// Whether somebody has these scores, in any order.
    pub fn has_scores(&self, scores: [u8; 5]) -> bool {
        self.names.binary_search_by_key(&Scores::new(scores), |name| name.scores).is_ok()
    }

    /// Those who have these scores, in any order.
    pub fn group(&self, scores: [u8; 5]) -> Group<'_> {
        let scores = Scores::new(scores);
        let start = self.names.partition_point(|name| name.scores < scores);
        let end = self.names.partition_point(|name| name.scores <= scores);
        let mut rest = &self.names[start..end];

        let mut by_length = SmallVec::new();
        while let Some(first) = rest.first() {
            let count = rest.partition_point(|name| name.length == first.length);
            by_length.push(&rest[..count]);
            rest = &rest[count..];
        }
        by_length.reverse();
        Group { by_length, has_blanks: self.has_blanks }
    }

    /// The earliest student who has these scores and these names.
    pub fn student(&self, scores: [u8; 5], names: [&str; 2]) -> Option<usize> {
        self.students.get(&Identity::new(scores, names)).copied()
    }

    pub fn next_twin(&self, student: usize) -> Option<usize> {
        self.next_twins[student].map(NonZeroUsize::get)
    }
}

/// The names of the students who have the same five scores. Mostly there are just two.
pub struct Group<'a> {
    /// A sorted list for each length of name, the longest first.
    by_length: SmallVec<[&'a [Name]; 12]>,
    has_blanks: bool,
}

impl Group<'_> {
    pub fn has_name(&self, spelling: &str) -> bool {
        self.by_length.iter().any(|names| has(names, spelling))
    }

    /// The places where a walk through this stretch meets one of the names. A name may reach out of the
    /// stretch at its far end.
    pub fn places(&self, text: &Text, side: Side, stretch: Span) -> impl Iterator<Item = Span> {
        let edges = text.edges(side, stretch);
        edges.flat_map(move |edge| self.names_from(text, side, edge)).take(MOST_PLACES)
    }

    /// The names that reach from this position to that side, the longest first.
    fn names_from(&self, text: &Text, side: Side, edge: usize) -> impl Iterator<Item = Span> {
        // Where every name is one word, none reaches over a blank.
        let longest = if self.has_blanks { usize::MAX } else { text.bytes_to_a_blank(side, edge) };
        let short_enough = self.by_length.iter().filter(move |names| names[0].length <= longest);
        short_enough.filter_map(move |names| {
            let place = text.characters(side, edge, names[0].length)?;
            has(names, text.get(place)).then_some(place)
        })
    }
}

/// Whether one of these sorted names is spelt so, however widely its words are spaced.
fn has(names: &[Name], spelling: &str) -> bool {
    if spelling.contains(is_blank) {
        return names.binary_search_by(|name| words(&name.text).cmp(words(spelling))).is_ok();
    }
    names.binary_search_by_key(&spelling, |name| &name.text).is_ok()
}
