//! Finds students by the scores and the names that a report prints.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use super::text::hash;
use super::tokens::{At, Side, Text};
use crate::base::text::{joined, words};
use crate::judge::grades_values::names_of;
use crate::spec::grades::{model::Student, policy::Scale, relations::sorted, relations::sum};

pub struct Register<'a> {
    class: &'a [Student],
    /// For each set of five scores, in order, the part of `names` that has its students.
    groups: Vec<(u64, Range<u32>)>,
    /// Each student under the hash of either name, and of both. Each part is sorted.
    names: Vec<(u32, u32)>,
    /// For a student who has one, the next with the same names and scores: their twin.
    twins: HashMap<u32, u32>,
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
        let key = |&(_, at): &(u64, u32)| sorted(names_of(&class[at as usize]));
        let mut order = Vec::from_iter(class.iter().map(|it| number(it.scores())).zip(0..));
        order.sort_unstable();
        let (mut groups, mut twins) = (Vec::with_capacity(class.len()), HashMap::new());
        let mut names = Vec::with_capacity(3 * class.len());
        for group in order.chunk_by_mut(|one, other| one.0 == other.0) {
            group.sort_by_key(key);
            let start = names.len();
            for alike in group.chunk_by(|one, other| key(one) == key(other)) {
                let [a, b] = key(&alike[0]).map(hash);
                names.extend([a, b, a.wrapping_add(b)].map(|hash| (hash, alike[0].1)));
                twins.extend(alike.array_windows().map(|[one, next]| (one.1, next.1)));
            }
            names[start..].sort_unstable();
            groups.push((group[0].0, start as u32..names.len() as u32));
        }
        Register { class, groups, names, twins, lengths: lengths(class, scale) }
    }

    /// Those who have these scores, in any order.
    pub fn group(&self, scores: [u8; 5]) -> Option<Group<'_>> {
        let at = self.groups.binary_search_by_key(&number(scores), |group| group.0).ok()?;
        let part = &self.groups[at].1;
        Some(Group { register: self, names: &self.names[part.start as usize..part.end as usize] })
    }

    /// A function that returns the student that it is given, and each further time their next twin.
    pub fn in_turn(&self) -> impl FnMut(u32) -> Option<u32> {
        let mut waiting = Vec::from_iter((0..self.class.len() as u32).map(Some));
        move |first| {
            let student = waiting[first as usize]?;
            waiting[first as usize] = self.twins.get(&student).copied();
            Some(student)
        }
    }
}

impl Group<'_> {
    /// Whether this text has the letters of a name, or of both names of one student.
    pub fn has_name(self, text: &str) -> bool {
        self.named(hash(text)).next().is_some()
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
        let is_inside = |at| text.source[..text.bytes(at..at).start].ends_with(char::is_alphabetic);
        if is_inside(one.start) || (other.start > one.end && is_inside(other.start)) {
            return None;
        }
        // Names that are punctuation alone have no tokens to say where they stand.
        let place = if other.end == 0 { text.source } else { text.padded(one.start..other.end) };
        let both = |[a, b]: [&str; 2]| hash(a).wrapping_add(hash(b));
        let letters = both([one, other].map(|name| text.padded(name.clone())));
        self.named(letters).find(|&at| {
            let [a, b] = names_of(&self.register.class[at as usize]);
            both([a, b]) == letters && (spells(place, [a, b]) || spells(place, [b, a]))
        })
    }

    fn named(self, key: u32) -> impl Iterator<Item = u32> {
        let from = &self.names[self.names.partition_point(|name| name.0 < key)..];
        from.iter().take_while(move |name| name.0 == key).map(|name| name.1)
    }
}

/// Five scores as one number. The total leads, so the rows of a ranked report lie together in memory.
fn number(scores: [u8; 5]) -> u64 {
    sorted(scores).into_iter().fold(sum(scores).into(), |all, score| all << 8 | u64::from(score))
}

fn lengths(class: &[Student], scale: &Scale) -> Vec<At> {
    let is_plain = |it: &str| it.bytes().skip(1).all(|byte| byte.is_ascii_lowercase());
    let is_one_word = |name: &str| name.starts_with(char::is_alphabetic) && is_plain(name);
    let count = |name: &str| if is_one_word(name) { 1 } else { Text::new(name, scale).count() };
    let counts: HashSet<_> = class.iter().map(|it| names_of(it).map(count)).collect();
    // Where names touch, a word may be split in another place.
    let lengths = counts.into_iter().flat_map(|[a, b]| [a, b, (a + b).saturating_sub(1), a + b]);
    BTreeSet::from_iter(lengths).into_iter().rev().filter(|&length| length > 0).collect()
}

/// Whether the text has these names in turn, with their own case and punctuation.
fn spells(text: &str, [one, other]: [&str; 2]) -> bool {
    let find = |text: &str| memchr::memmem::find(text.as_bytes(), one.as_bytes());
    let has = |text: &str| find(text).is_some_and(|at| text[at + one.len()..].contains(other));
    // A name's words may be spaced out, and its quotes escaped as in CSV, YAML or JSON.
    let tidy = || joined(words(text), " ").replace("\"\"", "\"").replace("''", "'");
    has(text) || has(&tidy().replace('\\', ""))
}
