//! Finds a student by the names and scores that a report prints.

use std::cell::OnceCell;
use std::ops::Range;

use super::tokens::Token;
use crate::base::text::{joined, words};
use crate::grades::model::{Student, sorted};

const END: u32 = u32::MAX;
/// How many tokens a student's names may have and still be recognised outside the rows.
const MOST_NAME_TOKENS: usize = 12;

/// The names of a row, with the punctuation around them.
#[derive(Clone, Copy)]
pub enum Names<'a> {
    /// Side by side. They may touch, as a long first name makes them do in the classic layout.
    Together(&'a str),
    /// With something between them. The flag, if a label sets it, says that the last name leads.
    Apart([&'a str; 2], Option<bool>),
}

/// The students who are still without a row.
///
/// This is a hash table with chains, not a `HashMap`, because twins must come out in input order and
/// a class of millions must fit. Student `i` has two entries: `2i` with the first name leading, and
/// `2i + 1` with the last name leading.
#[derive(Clone)]
pub struct Register<'c> {
    pub class: &'c [Student],
    /// The most bytes in a student's two names.
    pub longest: usize,
    pub has_row: Vec<bool>,
    heads: Vec<u32>,
    next: Vec<u32>,
}

impl<'c> Register<'c> {
    pub fn new(class: &'c [Student]) -> Self {
        let entries = 2 * class.len();
        let mut register = Register {
            class,
            longest: class
                .iter()
                .map(|one| one.first().len() + one.last().len())
                .max()
                .unwrap_or(0),
            has_row: vec![false; class.len()],
            heads: vec![END; entries.max(1)],
            next: vec![END; entries],
        };
        // Hashing first leaves a short loop, in which the processor overlaps its waits for memory.
        for entry in 0..entries {
            let scores = sorted(class[entry / 2].scores());
            register.next[entry] = register.bucket(names_of(class, entry), scores) as u32;
        }
        for (entry, next) in register.next.iter_mut().enumerate().rev() {
            *next = std::mem::replace(&mut register.heads[*next as usize], entry as u32);
        }
        register
    }

    fn bucket(&self, names: [&str; 2], scores: [u8; 5]) -> usize {
        let hash = scores.into_iter().map(u32::from).fold(names.into_iter().fold(0, hashed), mixed);
        (((hash >> 32) * self.heads.len() as u64) >> 32) as usize
    }

    /// The earliest student without a row who has these names, and these scores in any order.
    pub fn find(&mut self, names: Names, scores: [u8; 5]) -> Option<usize> {
        let scores = sorted(scores);
        let bucket = match names {
            Names::Together(both) => self.bucket([both, ""], scores),
            Names::Apart(parts, _) => self.bucket(parts, scores),
        };
        let (mut before, mut entry) = (None, self.heads[bucket]);
        while entry != END {
            let (at, next) = (entry as usize, self.next[entry as usize]);
            if self.has_row[at / 2] {
                // Unlinking it keeps a class of many twins from taking quadratic time.
                *before.map_or(&mut self.heads[bucket], |before| &mut self.next[before]) = next;
            } else if sorted(self.class[at / 2].scores()) == scores && self.is_named(at, names) {
                return Some(at / 2);
            } else {
                before = Some(at);
            }
            entry = next;
        }
        None
    }

    fn is_named(&self, entry: usize, names: Names) -> bool {
        let own = names_of(self.class, entry);
        match names {
            Names::Together(both) => spells(both, &own),
            Names::Apart([one, other], last_leads) => {
                last_leads.is_none_or(|last_leads| last_leads == (entry % 2 == 1))
                    && spells(one, &own[..1])
                    && spells(other, &own[1..])
            }
        }
    }
}

fn names_of(class: &[Student], entry: usize) -> [&str; 2] {
    let student = &class[entry / 2];
    let (first, last) = (student.first(), student.last());
    if entry.is_multiple_of(2) { [first, last] } else { [last, first] }
}

/// This part of the text with the punctuation on both sides, which may belong to a name.
pub fn padded(text: &str, part: Range<usize>) -> &str {
    let is_punctuation = |c: char| !c.is_alphanumeric();
    let start = text[..part.start].trim_end_matches(is_punctuation).len();
    &text[start..text.len() - text[part.end..].trim_start_matches(is_punctuation).len()]
}

/// Whether the text is these names in turn, with nothing but punctuation around them.
fn spells(text: &str, names: &[&str]) -> bool {
    let exactly = |mut rest: &str| {
        let each = names.iter().all(|name| {
            let first_letter = rest.find(char::is_alphanumeric).unwrap_or(rest.len());
            let start =
                (0..=first_letter).find(|&at| rest.as_bytes()[at..].starts_with(name.as_bytes()));
            start.map(|start| rest = &rest[start + name.len()..]).is_some()
        });
        each && !rest.contains(char::is_alphanumeric)
    };
    exactly(text) || {
        // A name's words may be spaced out, and its quotes doubled as in CSV.
        let text = joined(words(text), " ");
        exactly(&text) || exactly(&text.replace("\"\"", "\""))
    }
}

/// Adds the text's letters and digits to a hash, ignoring their case.
fn hashed(hash: u64, text: &str) -> u64 {
    let lower = |c: char| match c.is_ascii() {
        true => c.to_ascii_lowercase(),
        false => c.to_lowercase().next().unwrap_or(c),
    };
    text.chars().filter(|c| c.is_alphanumeric()).map(|c| lower(c).into()).fold(hash, mixed)
}

fn mixed(hash: u64, value: u32) -> u64 {
    (hash.rotate_left(26) ^ u64::from(value)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Finds a student's names in text that is no row, where the scores may be anything.
pub struct Mentions<'c> {
    class: &'c [Student],
    /// The hash of each entry's names, sorted. Most reports never need it.
    index: OnceCell<Vec<(u64, u32)>>,
}

pub struct Mention {
    pub student: usize,
    /// Where each token of the names starts.
    pub starts: Vec<usize>,
    /// False if the case or the punctuation is not the input's.
    pub is_exact: bool,
}

impl<'c> Mentions<'c> {
    pub fn new(class: &'c [Student]) -> Self {
        Mentions { class, index: OnceCell::new() }
    }

    /// The entries with this hash, in input order.
    fn entries(&self, hash: u64) -> impl Iterator<Item = usize> {
        let index = self.index.get_or_init(|| {
            let hash = |entry| names_of(self.class, entry).into_iter().fold(0, hashed);
            let mut index: Vec<_> =
                (0..2 * self.class.len()).map(|entry| (hash(entry), entry as u32)).collect();
            index.sort_unstable();
            index
        });
        let from = &index[index.partition_point(|&(other, _)| other < hash)..];
        from.iter().take_while(move |(other, _)| *other == hash).map(|&(_, entry)| entry as usize)
    }

    /// The first student whose two names are among these tokens of the text, one after the other.
    pub fn first(&self, text: &str, tokens: &[Token]) -> Option<Mention> {
        (0..tokens.len()).find_map(|from| {
            let mut hash = 0;
            (from..tokens.len()).take(MOST_NAME_TOKENS).find_map(|to| {
                hash = hashed(hash, tokens[to].text);
                let entry = self.entries(hash).next()?;
                let written = padded(text, tokens[from].start..tokens[to].end());
                let is_written = |name: &&str| written.contains(name);
                let is_exact = names_of(self.class, entry).iter().all(is_written);
                // The word `name` in a header is no mention of a student called Na Me.
                let starts = tokens[from..=to].iter().map(|token| token.start).collect();
                (is_exact || to > from).then_some(Mention { student: entry / 2, starts, is_exact })
            })
        })
    }
}
