//! A layout is the order of a row's fields and labels. This reads a row by one.

use std::ops::Range;

use super::Printed;
use super::register::{Names, Register, padded};
use super::tokens::{signed_letter, token, token_start, tokens};
use crate::grades::policy::Scale;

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

/// Reads rows by one layout, from the first field to the last.
pub struct RowReader<'a, 'r> {
    text: &'a str,
    slots: &'r [Slot<'a>],
    scale: &'r Scale,
    pub register: Register<'r>,
    /// Whether a row may lack its letter.
    pub lenient: bool,
    takes_anyone: bool,
    /// How many more characters may be tried as part of a very long name. It keeps the time linear.
    budget: usize,
    row: Printed<'a>,
    names: [&'a str; 2],
    /// What stands between the row's last two scores.
    after_fourth: Range<usize>,
}

impl<'a, 'r> RowReader<'a, 'r> {
    /// Names up to this many characters cost nothing of the budget.
    const ORDINARY_NAMES: usize = 200;

    pub fn new(
        text: &'a str,
        slots: &'r [Slot<'a>],
        scale: &'r Scale,
        register: Register<'r>,
    ) -> Self {
        let (row, names, after_fourth) = Default::default();
        let budget = text.len().saturating_mul(64);
        RowReader {
            text,
            slots,
            scale,
            register,
            lenient: false,
            takes_anyone: false,
            budget,
            row,
            names,
            after_fourth,
        }
    }

    /// The first row that starts in this part of the text, of a student who has none yet.
    pub fn next_row(&mut self, part: Range<usize>) -> Option<Printed<'a>> {
        let mut at = part.start;
        loop {
            let start = token_start(self.text, at).filter(|&start| start < part.end)?;
            if let Some(end) = self.fill(self.slots, start) {
                return Some(Printed { part: start..end, ..self.row });
            }
            at = token(self.text, start)?.end();
        }
    }

    /// Whether a row with a grade starts in this part of the text, whoever's it may be.
    pub fn has_any_row(&mut self, part: Range<usize>) -> bool {
        (self.lenient, self.takes_anyone) = (false, true);
        self.next_row(part.clone()).is_some_and(|row| row.part.end <= part.end)
    }

    /// Fills these slots from the text at `at`, and says where the row ends.
    fn fill(&mut self, slots: &[Slot], mut at: usize) -> Option<usize> {
        for (index, &slot) in slots.iter().enumerate() {
            let rest = &slots[index + 1..];
            match slot {
                Slot::Names | Slot::OneName => return self.fill_name(0, rest, at),
                Slot::OtherName { .. } => return self.fill_name(1, rest, at),
                Slot::Letter { dash_follows } => return self.fill_letter(dash_follows, rest, at),
                _ => {}
            }
            let token = token(self.text, at)?;
            match slot {
                Slot::Rank => self.row.rank = Some(token.value? as i32),
                Slot::Percent => self.row.percent = token.value?,
                Slot::Score(index) => {
                    self.after_fourth = if index == 3 {
                        token.end()..0
                    } else {
                        self.after_fourth.start..token.start
                    };
                    self.row.scores[index] = token.value? as u8;
                    (token.value == Some(self.row.scores[index].into())).then_some(())?;
                }
                _ => (slot == Slot::Label(token.text)).then_some(())?,
            }
            at = token.end();
        }
        if self.has_a_sixth_score(at) {
            return None;
        }
        if self.takes_anyone {
            return token(self.row.letter, 0)
                .is_some_and(|word| word.is_grade(self.scale))
                .then_some(at);
        }
        let names = self.slots.iter().find_map(|slot| match *slot {
            Slot::Names => Some(Names::Together(self.names[0])),
            Slot::OtherName { last_leads } => Some(Names::Apart(self.names, last_leads)),
            _ => None,
        });
        self.row.student = self.register.find(names?, self.row.scores)?;
        Some(at)
    }

    /// Whether a row that ends with its scores goes on, here, as it did after the fourth. Where a row
    /// spans lines, a spare score would otherwise be passed over as text outside it.
    fn has_a_sixth_score(&self, at: usize) -> bool {
        if self.slots.last() != Some(&Slot::Score(4)) {
            return false;
        }
        let marks = |part: Range<usize>| {
            self.text[part]
                .chars()
                .filter(|&c| !c.is_ascii_digit() && !matches!(c, ' ' | '\t' | '-'))
        };
        let labels = tokens(self.text, self.after_fourth.clone()).count();
        let next =
            tokens(self.text, at..self.text.len()).nth(labels).filter(|next| next.value.is_some());
        // With nothing but white space between values, the next number may start the next row.
        let may_start_a_row = matches!(self.slots[0], Slot::Rank | Slot::Percent | Slot::Score(_))
            && marks(self.after_fourth.clone()).all(char::is_whitespace);
        !may_start_a_row
            && next.is_some_and(|next| marks(at..next.start).eq(marks(self.after_fourth.clone())))
    }

    /// Any word may be a wrong letter, but only a grade is looked for on a later line.
    fn fill_letter(&mut self, dash_follows: bool, rest: &[Slot], at: usize) -> Option<usize> {
        let word = token(self.text, at).filter(|word| {
            word.value.is_none()
                && (!self.text[at..word.start].contains('\n') || word.is_grade(self.scale))
        });
        if let Some(part) = word.and_then(|word| signed_letter(self.text, word, dash_follows)) {
            self.row.letter = &self.text[part.clone()];
            if let Some(end) = self.fill(rest, part.end) {
                return Some(end);
            }
        }
        self.row.letter = "";
        self.lenient.then(|| self.fill(rest, at))?
    }

    /// Tries each place where a name could end, the nearest first. A name that fills its column
    /// touches the next one, so it may also end before a capital or a digit.
    fn fill_name(&mut self, which: usize, rest: &[Slot], at: usize) -> Option<usize> {
        let text = self.text;
        let is_punctuation = |c: char| !c.is_alphanumeric();
        let start = token_start(text, at).unwrap_or(text.len());
        let ending_at = |reader: &mut Self, end: usize| {
            reader.names[which] = padded(text, start..end);
            reader.fill(rest, end)
        };
        let (mut chars, mut letters) = (text[start..].char_indices().peekable(), 0);
        while let Some((offset, c)) = chars.next() {
            if is_punctuation(c) {
                continue;
            }
            letters += 1;
            if letters > self.register.longest {
                break;
            }
            if letters > Self::ORDINARY_NAMES {
                self.budget = self.budget.checked_sub(1)?;
            }
            let may_end = chars.peek().is_none_or(|&(_, next)| {
                is_punctuation(next) || next.is_uppercase() || next.is_numeric() != c.is_numeric()
            });
            if may_end && let Some(end) = ending_at(self, start + offset + c.len_utf8()) {
                return Some(end);
            }
        }
        // A student's name may be punctuation alone.
        if self.takes_anyone { None } else { ending_at(self, start) }
    }
}
