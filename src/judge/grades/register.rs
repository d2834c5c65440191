//! Finds students by the scores and the names that a report prints.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::tokens::{At, Side, Text};
use crate::base::text::{hash, joined, words};
use crate::judge::grades_values::likeness;
use crate::spec::grades::{model::Student, policy::Scale, relations::sorted};

pub struct Register<'a> {
    class: &'a [Student],
    /// For each set of five scores, the part of `names` that has its students.
    groups: HashMap<[u8; 5], Range<u32>>,
    /// Each student under the hash of either name, and of both in either order. Each part is sorted.
    names: Vec<(u32, u32)>,
    /// For each student, the next one with the same names and scores: their twin.
    twins: Vec<Option<u32>>,
    /// The numbers of tokens that a name may take, or two names that touch, the greatest first.
    pub lengths: Vec<At>,
}

/// The students who have the same five scores.
#[derive(Clone, Copy)]
pub struct Group<'a> {
    register: &'a Register<'a>,
    names: &'a [(u32, u32)],
}

impl<'a> Register<'a> {
    pub fn new(class: &'a [Student], scale: &Scale) -> Self {
        let key = |&(_, at): &([u8; 5], u32)| likeness(&class[at as usize]).0;
        let mut order = Vec::from_iter(class.iter().map(|it| sorted(it.scores())).zip(0..));
        order.sort_by(|one, other| one.0.cmp(&other.0).then_with(|| key(one).cmp(&key(other))));
        let (mut groups, mut names) = (HashMap::with_capacity(class.len()), Vec::new());
        let mut twins = vec![None; class.len()];
        for group in order.chunk_by(|one, other| one.0 == other.0) {
            let start = names.len();
            for alike in group.chunk_by(|one, other| key(one) == key(other)) {
                let [a, b] = key(&alike[0]);
                let forms = [[a, ""], [b, ""], [a, b], [b, a]];
                names.extend(forms.map(|parts| (hash(parts) as u32, alike[0].1)));
                alike.array_windows().for_each(|[one, next]| twins[one.1 as usize] = Some(next.1));
            }
            names[start..].sort_unstable();
            groups.insert(group[0].0, start as u32..names.len() as u32);
        }
        Register { class, groups, names, twins, lengths: lengths(class, scale) }
    }

    /// Those who have these scores, in any order.
    pub fn group(&self, scores: [u8; 5]) -> Option<Group<'_>> {
        let part = self.groups.get(&sorted(scores))?;
        Some(Group { register: self, names: &self.names[part.start as usize..part.end as usize] })
    }

    /// A function that returns the student that it is given, and each further time their next twin.
    pub fn in_turn(&self) -> impl FnMut(u32) -> Option<u32> {
        let mut waiting = Vec::from_iter((0..self.class.len() as u32).map(Some));
        move |first| {
            let student = waiting[first as usize]?;
            waiting[first as usize] = self.twins[student as usize];
            Some(student)
        }
    }
}

impl Group<'_> {
    /// Whether this text has the letters of a name, or of both names of one student.
    pub fn has_name(self, text: &str) -> bool {
        self.named(hash([text, ""])).next().is_some()
    }

    /// The names that reach outwards from this token, the longest first.
    pub fn names_at(self, text: &Text, side: Side, at: At) -> impl Iterator<Item = Range<At>> {
        let all = self.register.lengths.iter().filter_map(move |&length| match side {
            Side::Before => Some((at + 1).checked_sub(length)?..at + 1),
            Side::After => Some(at..at + length).filter(|it| it.end <= text.count()),
        });
        all.filter(move |name| self.has_name(text.padded(name.clone())))
    }

    /// The earliest student whose names these tokens spell, in either order.
    pub fn student(self, text: &Text, [one, other]: &[Range<At>; 2]) -> Option<u32> {
        // A row that says `McDonald` is not Donald's, but the two names may touch each other.
        let is_in_a_word =
            |at| text.source[..text.bytes(at..at).start].ends_with(char::is_alphabetic);
        if is_in_a_word(one.start) || (other.start > one.end && is_in_a_word(other.start)) {
            return None;
        }
        // Names that are punctuation alone have no tokens to say where they stand.
        let place = if other.end == 0 { text.source } else { text.padded(one.start..other.end) };
        let letters = hash([one, other].map(|name| text.padded(name.clone())));
        let fits = |own| hash(own) == letters && spells(place, own);
        self.named(letters).find(|&at| {
            let student = &self.register.class[at as usize];
            fits([student.first(), student.last()]) || fits([student.last(), student.first()])
        })
    }

    fn named(self, hash: u64) -> impl Iterator<Item = u32> {
        let key = hash as u32;
        let from = &self.names[self.names.partition_point(|name| name.0 < key)..];
        from.iter().take_while(move |name| name.0 == key).map(|name| name.1)
    }
}

fn lengths(class: &[Student], scale: &Scale) -> Vec<At> {
    let count = |name: &str| Text::new(name, scale).count();
    let mut lengths = BTreeSet::new();
    for [first, last] in class.iter().map(|it| [it.first(), it.last()].map(count)) {
        // Where names touch, a word may be split in another place.
        lengths.extend([first, last, (first + last).saturating_sub(1), first + last]);
    }
    lengths.into_iter().rev().filter(|&length| length > 0).collect()
}

/// Whether the text has these names in turn, with their own case and punctuation.
fn spells(text: &str, [one, other]: [&str; 2]) -> bool {
    let has = |text: &str| text.split_once(one).is_some_and(|(_, rest)| rest.contains(other));
    // A name's words may be spaced out, and its quotes escaped as in CSV, YAML or JSON.
    let tidy = || joined(words(text), " ").replace("\"\"", "\"").replace("''", "'");
    has(text) || has(&tidy().replace('\\', ""))
}
