//! A layout is the order of a row's fields and labels. This reads a row by one.

use std::ops::Range;

use smol_str::SmolStr;

use super::register::{Names, Register, last_leads, padded};
use super::tokens::{signed_letter, token, token_start, tokens};
use crate::base::text::{clipped, is_dash, joined, words};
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

    /// Where the first row lies, whoever's it may be, that starts in this part of the text, ends by
    /// `end` and has at most so many line breaks.
    pub fn any_row(
        &mut self,
        mut part: Range<usize>,
        end: usize,
        most: usize,
    ) -> Option<Range<usize>> {
        self.takes = Takes::Anyone;
        loop {
            let (_, row) = self.next_row(part.clone())?;
            if row.end <= end && breaks(&self.text[row.clone()]) <= most {
                return Some(row);
            }
            part.start = token(self.text, row.start)?.end();
        }
    }

    /// The row that was just read, which lies in this part, with a word in place of each field.
    pub fn describe(&self, mut part: Range<usize>) -> Option<String> {
        let student = &self.register.class[self.row.student];
        let mut names = [("FIRST", student.first()), ("LAST", student.last())];
        names.rotate_left(last_leads(student, self.names()?)?.into());
        let [(one, leading), (other, trailing)] = names;
        let mut line = String::new();
        for (&slot, place) in self.slots.iter().zip(&self.places) {
            let written = &self.text[place.clone()];
            let between = written.strip_prefix(leading).and_then(|it| it.strip_suffix(trailing));
            let both = [one, between.filter(|it| !it.is_empty()).unwrap_or(" "), other].concat();
            let word = match slot {
                Slot::Names => &both,
                Slot::OneName => one,
                Slot::OtherName { .. } => other,
                Slot::Rank => "RANK",
                Slot::Percent => "PERCENT",
                Slot::Letter { .. } if !place.is_empty() => "LETTER",
                Slot::Score(0) => "SCORES",
                _ => continue,
            };
            line.extend([&self.text[part.start..place.start], word]);
            part.start =
                if slot == Slot::Score(0) { self.place(Slot::Score(4))?.end } else { place.end };
        }
        line += &self.text[part];
        let line = joined(words(&line.trim().replace('\n', " / ")), " ");
        Some(clipped(&line.replace(" )", ")"), 200))
    }

    /// The line of the row that was just read, if it has a title's or a footer's look: it is set off
    /// by an empty line, or has a phrase of its own beside a row that otherwise takes one line.
    pub fn borrowed_line(&self, part: Range<usize>) -> Option<&'a str> {
        let lines = Vec::from_iter(self.text[part.clone()].trim_end().split_inclusive('\n'));
        let line_of = |at: usize| self.text[part.start..at].matches('\n').count();
        [0, lines.len() - 1].into_iter().filter(|_| lines.len() > 1).find_map(|edge| {
            let slots =
                self.slots.iter().zip(&self.places).filter(|(_, it)| line_of(it.start) == edge);
            let fields = Vec::from_iter(slots.filter(|(slot, _)| !matches!(slot, Slot::Label(_))));
            let is_graded = |slot: &Slot| matches!(slot, Slot::Percent | Slot::Letter { .. });
            let start = part.start + lines[..edge].concat().len();
            let phrase = tokens(self.text, start..fields.first()?.1.start).count();
            let is_set_off = lines[edge.abs_diff(1)].trim().is_empty();
            let is_foreign =
                lines.len() == 2 && phrase >= fields.len() && !lines[edge].starts_with([' ', '\t']);
            (fields.iter().all(|(slot, _)| is_graded(slot)) && (is_set_off || is_foreign))
                .then_some(lines[edge])
        })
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
                Slot::Rank => self.row.rank = Some(token.value? as f32),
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
            self.row.letter = tidy_letter(&self.text[place.clone()]);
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
        let has_digits = self.register.has_digits;
        let letters = letters.take_while(|(_, c)| has_digits || !c.is_ascii_digit());
        let longest = self.register.longest.max(if self.takes == Takes::Anyone { 60 } else { 0 });
        for (count, (offset, c)) in letters.take(longest).enumerate() {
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

/// `B +` is `B+`, and any dash is a minus.
pub fn tidy_letter(letter: &str) -> SmolStr {
    letter.chars().filter(|&c| c != ' ').map(|c| if is_dash(c) { '-' } else { c }).collect()
}

pub fn breaks(row: &str) -> usize {
    row.trim().matches('\n').count()
}
