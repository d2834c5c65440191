//! A layout is the order of a row's fields and labels. This reads a row by one.

use std::ops::Range;

use super::register::{Names, Register, padded};
use super::tokens::{signed_letter, token, token_start, tokens};
use crate::base::text::is_dash;
use crate::spec::grades::policy::Scale;
use crate::spec::grades::relations::Entry;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot<'a> {
    /// A word or a number that every row has here.
    Label(&'a str),
    Rank,
    /// Both names, side by side.
    Names,
    /// The earlier of two names that stand apart.
    OneName,
    /// The later of them. Its label may say whether the earlier one is the last name.
    OtherName {
        last_leads: Option<bool>,
    },
    Percent,
    Letter {
        dash_follows: bool,
    },
    /// The score at this index.
    Score(usize),
}

/// Which rows are read.
#[derive(Clone, Copy, PartialEq)]
pub enum Takes {
    /// Those of the students.
    Whole,
    /// Also one that lacks its letter.
    Lenient,
    /// Any with a grade, whoever's it may be.
    Anyone,
}

/// Reads rows by one layout, from the first field to the last.
pub struct RowReader<'a, 'r> {
    text: &'a str,
    slots: &'r [Slot<'r>],
    scale: &'r Scale,
    pub register: Register<'r>,
    pub takes: Takes,
    /// How many more characters may be tried as part of a very long name. It keeps the time linear.
    budget: usize,
    /// The row that is being read, and where each of its slots stands.
    row: Entry,
    places: Vec<Range<usize>>,
}

impl<'a, 'r> RowReader<'a, 'r> {
    pub fn new(text: &'a str, slots: &'r [Slot], scale: &'r Scale, register: Register<'r>) -> Self {
        let budget = text.len().saturating_mul(64);
        let places = vec![0..0; slots.len()];
        let row = Entry::default();
        RowReader { text, slots, scale, register, takes: Takes::Whole, budget, row, places }
    }

    /// The first row that starts in this part of the text, of a student who has none yet, and where
    /// it stands.
    pub fn next_row(&mut self, part: Range<usize>) -> Option<(Entry, Range<usize>)> {
        let mut at = part.start;
        loop {
            let start = token_start(self.text, at).filter(|&start| start < part.end)?;
            if let Some(end) = self.fill(0, start) {
                return Some((self.row.clone(), start..end));
            }
            at = token(self.text, start)?.end();
        }
    }

    /// Whether a row with a grade starts in this part of the text, whoever's it may be.
    pub fn has_any_row(&mut self, part: Range<usize>) -> bool {
        self.takes = Takes::Anyone;
        self.next_row(part.clone()).is_some_and(|(_, row)| row.end <= part.end)
    }

    /// Fills the slots from this one on, from the text at `at`. Says where the row ends.
    fn fill(&mut self, from: usize, mut at: usize) -> Option<usize> {
        for (index, &slot) in self.slots.iter().enumerate().skip(from) {
            let token = match slot {
                Slot::Names | Slot::OneName | Slot::OtherName { .. } => {
                    return self.fill_name(index, at);
                }
                Slot::Letter { dash_follows } => return self.fill_letter(index, at, dash_follows),
                _ => token(self.text, at)?,
            };
            match slot {
                Slot::Rank => self.row.rank = Some((token.value? as f32).trunc()),
                Slot::Percent => self.row.percent = token.value?,
                Slot::Score(nth) => {
                    self.row.scores[nth] =
                        token.value.filter(|&it| it == f64::from(it as u8))? as u8;
                }
                _ => (slot == Slot::Label(token.text)).then_some(())?,
            }
            at = token.end();
            self.places[index] = token.start..at;
        }
        if self.has_a_sixth_score(at) {
            return None;
        }
        if self.takes == Takes::Anyone {
            return token(&self.row.letter, 0)?.is_grade(self.scale).then_some(at);
        }
        self.row.student = self.register.find(self.names()?, self.row.scores)?;
        Some(at)
    }

    fn place(&self, slot: Slot) -> Option<Range<usize>> {
        Some(self.places[self.slots.iter().position(|&other| other == slot)?].clone())
    }

    fn names(&self) -> Option<Names<'a>> {
        let name = |slot| Some(padded(self.text, self.place(slot)?));
        self.slots.iter().find_map(|&slot| match slot {
            Slot::Names => Some(Names::Together(name(slot)?)),
            Slot::OtherName { last_leads } => {
                Some(Names::Apart([name(Slot::OneName)?, name(slot)?], last_leads))
            }
            _ => None,
        })
    }

    /// Whether a row that ends with its scores goes on, here, as it did after the fourth. Where a row
    /// spans lines, a spare score would otherwise be passed over as text outside it.
    fn has_a_sixth_score(&self, at: usize) -> bool {
        let (Some(Slot::Score(4)), Some(fourth)) = (self.slots.last(), self.place(Slot::Score(3)))
        else {
            return false;
        };
        let gap = fourth.end..self.places[self.slots.len() - 1].start;
        let labels = tokens(self.text, gap.clone()).count();
        let next = tokens(self.text, at..self.text.len()).nth(labels);
        // With nothing but white space between values, the next number may start the next row.
        let may_start_a_row = matches!(self.slots[0], Slot::Rank | Slot::Percent | Slot::Score(_))
            && marks(&self.text[gap.clone()]).all(char::is_whitespace);
        next.filter(|next| next.value.is_some() && !may_start_a_row)
            .is_some_and(|next| marks(&self.text[at..next.start]).eq(marks(&self.text[gap])))
    }

    /// Any word may be a wrong letter, but only a grade is looked for on a later line.
    fn fill_letter(&mut self, index: usize, at: usize, dash_follows: bool) -> Option<usize> {
        let word = token(self.text, at).filter(|word| {
            word.value.is_none()
                && (!self.text[at..word.start].contains('\n') || word.is_grade(self.scale))
        });
        let signed = word.and_then(|word| signed_letter(self.text, word, dash_follows));
        let none = (self.takes == Takes::Lenient).then_some(at..at);
        signed.into_iter().chain(none).find_map(|place| {
            // `B +` is `B+`, and any dash is a minus.
            let letter = self.text[place.clone()].chars().filter(|&c| c != ' ');
            self.row.letter = letter.map(|c| if is_dash(c) { '-' } else { c }).collect();
            self.places[index] = place.clone();
            self.fill(index + 1, place.end)
        })
    }

    /// Tries each place where a name could end, the nearest first. A name that fills its column
    /// touches the next one, so it may also end before a capital or a digit.
    fn fill_name(&mut self, index: usize, at: usize) -> Option<usize> {
        // Names up to this many characters cost nothing of the budget.
        const ORDINARY_NAMES: usize = 200;
        let text = self.text;
        let is_punctuation = |c: char| !c.is_alphanumeric();
        let start = token_start(text, at).unwrap_or(text.len());
        let ending_at = |reader: &mut Self, end: usize| {
            reader.places[index] = start..end;
            reader.fill(index + 1, end)
        };
        let letters = text[start..].char_indices().filter(|&(_, c)| !is_punctuation(c));
        for (count, (offset, c)) in letters.take(self.register.longest).enumerate() {
            let end = start + offset + c.len_utf8();
            if count >= ORDINARY_NAMES {
                self.budget = self.budget.checked_sub(1)?;
            }
            let may_end = text[end..].chars().next().is_none_or(|next| {
                is_punctuation(next) || next.is_uppercase() || next.is_numeric() != c.is_numeric()
            });
            if may_end && let Some(end) = ending_at(self, end) {
                return Some(end);
            }
        }
        // A student's name may be punctuation alone.
        if self.takes == Takes::Anyone { None } else { ending_at(self, start) }
    }
}

/// What sets off one value from the next, apart from padding and the numbers in labels.
pub fn marks(gap: &str) -> impl Iterator<Item = char> {
    gap.chars().filter(|&c| !c.is_ascii_digit() && !matches!(c, ' ' | '\t' | '-'))
}
