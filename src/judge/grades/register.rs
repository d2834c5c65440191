//! Finds a student by the names and scores that a report prints.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::ops::Range;

use super::tokens::Token;
use crate::base::text::{joined, words};
use crate::spec::grades::model::Student;
use crate::spec::grades::relations::sorted;

/// How many tokens a student's names may have and still be recognised outside the rows.
const MOST_NAME_TOKENS: usize = 12;
/// How many students of one name such text is held against.
const MOST_NAMESAKES: usize = 1000;

/// The names of a row, with the punctuation around them.
#[derive(Clone, Copy)]
pub enum Names<'a> {
    /// Side by side. They may touch, as a long first name makes them do in the classic layout.
    Together(&'a str),
    /// With something between them. The flag, if a label sets it, says that the last name leads.
    Apart([&'a str; 2], Option<bool>),
}

/// The students who are still without a row.
#[derive(Clone)]
pub struct Register<'c> {
    pub class: &'c [Student],
    /// The most bytes in a student's two names.
    pub longest: usize,
    /// Whether any name has a digit.
    pub has_digits: bool,
    has_row: Vec<bool>,
    /// For each [`key`], the earliest student who has no row.
    waiting: HashMap<u64, Option<u32>>,
    /// For each student, the next one with the same key.
    next: Vec<Option<u32>>,
}

impl<'c> Register<'c> {
    pub fn new(class: &'c [Student]) -> Self {
        let mut waiting = HashMap::with_capacity(class.len());
        let mut next = vec![None; class.len()];
        for (at, student) in class.iter().enumerate().rev() {
            next[at] =
                waiting.insert(key(names_of(student), student.scores()), Some(at as u32)).flatten();
        }
        let lengths = class.iter().map(|one| one.first().len() + one.last().len());
        let longest = lengths.max().unwrap_or(0);
        let has_digits =
            class.iter().flat_map(names_of).any(|it| it.bytes().any(|c| c.is_ascii_digit()));
        Register { class, longest, has_digits, has_row: vec![false; class.len()], waiting, next }
    }

    /// The earliest student without a row who has these names, and these scores in any order.
    pub fn find(&self, names: Names, scores: [u8; 5]) -> Option<usize> {
        let key = match names {
            Names::Together(both) => key([both, ""], scores),
            Names::Apart(parts, _) => key(parts, scores),
        };
        let alike = std::iter::successors(*self.waiting.get(&key)?, |&at| self.next[at as usize]);
        alike.map(|at| at as usize).filter(|&at| !self.has_row[at]).find(|&at| {
            let student = &self.class[at];
            sorted(student.scores()) == sorted(scores) && last_leads(student, names).is_some()
        })
    }

    /// Notes that a student has a row.
    pub fn take(&mut self, at: usize) {
        self.has_row[at] = true;
        // Twins take their rows in turn, so moving past this one keeps the time linear.
        if self.next[at].is_some() {
            let student = &self.class[at];
            let earliest =
                self.waiting.entry(key(names_of(student), student.scores())).or_default();
            while let Some(at) = earliest.filter(|&at| self.has_row[at as usize]) {
                *earliest = self.next[at as usize];
            }
        }
    }
}

/// A hash of the letters of both names and of the scores, whatever the order of either.
fn key(names: [&str; 2], scores: [u8; 5]) -> u64 {
    let letters = names.into_iter().flat_map(str::chars).filter(|c| c.is_alphanumeric());
    let sum = letters.map(|c| mixed(mixed(0, c.into()), 0)).fold(0, u64::wrapping_add);
    sorted(scores).into_iter().map(u32::from).fold(sum, mixed)
}

fn names_of(student: &Student) -> [&str; 2] {
    [student.first(), student.last()]
}

/// Whether these names start with the student's last one. `None` if they are not the student's.
pub fn last_leads(student: &Student, names: Names) -> Option<bool> {
    [false, true].into_iter().find(|&last_leads| {
        let mut own = names_of(student);
        own.rotate_left(last_leads.into());
        match names {
            Names::Together(both) => spells(both, &own),
            Names::Apart(_, Some(labelled)) if labelled != last_leads => false,
            Names::Apart([one, other], _) => spells(one, &own[..1]) && spells(other, &own[1..]),
        }
    })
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
    let lower = |c: char| c.to_lowercase().next().unwrap_or(c);
    text.chars().filter(|c| c.is_alphanumeric()).map(|c| lower(c).into()).fold(hash, mixed)
}

fn mixed(hash: u64, value: u32) -> u64 {
    (hash.rotate_left(26) ^ u64::from(value)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Finds a student's names in text that is no row, where the scores may be anything.
pub struct Mentions<'c> {
    class: &'c [Student],
    /// Each student under the hash of their names in both orders, sorted. Most reports never need it.
    index: OnceCell<Vec<(u64, u32)>>,
}

pub struct Mention {
    /// The first of those who have these names, whatever their case and order.
    pub students: Vec<usize>,
    /// Where each token of the names starts.
    pub starts: Vec<usize>,
    /// False if the case or the punctuation is not the input's.
    pub is_exact: bool,
}

impl<'c> Mentions<'c> {
    pub fn new(class: &'c [Student]) -> Self {
        Mentions { class, index: OnceCell::new() }
    }

    /// The students with this hash, in input order.
    fn students(&self, hash: u64) -> impl Iterator<Item = usize> {
        let index = self.index.get_or_init(|| {
            let both = self.class.iter().map(names_of).zip(0..).flat_map(|([first, last], at)| {
                [(hashed(hashed(0, first), last), at), (hashed(hashed(0, last), first), at)]
            });
            let mut index = Vec::from_iter(both);
            index.sort_unstable();
            index
        });
        let from = &index[index.partition_point(|&(other, _)| other < hash)..];
        from.iter().take_while(move |(other, _)| *other == hash).map(|&(_, at)| at as usize)
    }

    /// Each place where a student's two names are among these tokens, one after the other.
    pub fn all(&self, text: &str, tokens: &[Token]) -> Vec<Mention> {
        let mut all = Vec::new();
        let mut rest = tokens;
        while !rest.is_empty() {
            let mention = self.opening(text, rest);
            rest = &rest[mention.as_ref().map_or(1, |mention| mention.starts.len())..];
            all.extend(mention);
        }
        all
    }

    fn opening(&self, text: &str, tokens: &[Token]) -> Option<Mention> {
        let mut hash = 0;
        let starts_a_name = tokens[0].value.is_none();
        (0..tokens.len()).take_while(|&to| starts_a_name && to < MOST_NAME_TOKENS).find_map(|to| {
            hash = hashed(hash, tokens[to].text);
            let students = Vec::from_iter(self.students(hash).take(MOST_NAMESAKES));
            let names = names_of(&self.class[*students.first()?]);
            let written = padded(text, tokens[0].start..tokens[to].end());
            let is_exact = names.iter().all(|name| written.contains(name));
            // Neither `Name` nor `de la` mentions a student called Na Me or De La, nor `B C` anybody.
            let is_meant = is_exact || (to > 0 && written.contains(char::is_uppercase));
            let is_letters = tokens[..=to].iter().all(|token| token.text.len() == 1);
            let starts = tokens[..=to].iter().map(|token| token.start).collect();
            (is_meant && !is_letters).then_some(Mention { students, starts, is_exact })
        })
    }
}
