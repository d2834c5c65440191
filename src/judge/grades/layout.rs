//! A layout says where a row's fields stand, counted outwards from its scores. Numbers are counted
//! and words are skipped, so a label or a remark may have any number of words.

use std::ops::Range;

use super::tokens::{At, Side, Text};
use super::{register::Group, row::Row, scores::Spacing};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Slot {
    /// The flag says that it comes next to the other name, which it may touch.
    Name(bool),
    Percent,
    /// It follows so many words, of which so many look like grades.
    Letter(usize, usize),
    /// Any other number: a further field, or a part of a label.
    Number,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Layout {
    pub spacing: Spacing,
    /// Those before the scores and then those after them, each from the scores outwards.
    slots: Vec<(Side, Slot)>,
    spaced_dash_is_sign: bool,
}

/// Looks for the row of a student in the group, or with no group for anybody's.
pub struct Search<'a> {
    pub text: &'a Text<'a>,
    pub group: Option<Group<'a>>,
}

impl Search<'_> {
    /// The layout that this row has.
    pub fn layout(&self, row: &Row, spacing: Spacing) -> Layout {
        let before = (row.tokens().start..row.scores[0]).rev().map(|at| (Side::Before, at));
        let after = (row.scores[4] + 1..row.tokens().end).map(|at| (Side::After, at));
        let mut slots = Vec::new();
        // On each side, the words and grades since the last slot.
        let mut skipped = [(0, 0); 2];
        for (side, at) in before.chain(after) {
            let (words, grades) = std::mem::take(&mut skipped[side as usize]);
            let follows_a_name = slots.last() == Some(&(side, Slot::Name(false)));
            let mut push = |new: &[Slot]| slots.extend(new.iter().map(|&slot| (side, slot)));
            match row.names.iter().find(|name| name.contains(&at)) {
                Some(name) if at > name.start => {}
                Some(_) if row.names[1].is_empty() => push(&[Slot::Name(false), Slot::Name(true)]),
                Some(_) => push(&[Slot::Name(follows_a_name)]),
                None if Some(at) == row.letter => push(&[Slot::Letter(words, grades)]),
                None if at == row.percent => push(&[Slot::Percent]),
                None if !self.text.is_word(at) => push(&[Slot::Number]),
                None => skipped[side as usize] = (words + 1, grades + self.is_grade(at) as usize),
            }
        }
        Layout { spacing, slots, spaced_dash_is_sign: row.spaced_dash_is_sign }
    }

    /// The row around these scores, if the text there has the layout.
    pub fn read(&self, layout: &Layout, scores: [At; 5]) -> Option<Row> {
        let row = Row { scores, spaced_dash_is_sign: layout.spaced_dash_is_sign, ..Row::default() };
        self.fill(&layout.slots, scores[0]..scores[4] + 1, row)
    }

    /// Fills the slots, outside the tokens that are `taken`. It tries each place for a name or a letter
    /// in turn, since a student may be called `B`.
    fn fill(&self, slots: &[(Side, Slot)], taken: Range<At>, mut row: Row) -> Option<Row> {
        let Some((&(side, slot), rest)) = slots.split_first() else {
            row.names.sort_by_key(|name| (name.start, name.end));
            row.student = self.group.map_or(Some(0), |it| it.student(self.text, &row.names))?;
            return Some(row);
        };
        let go_on = |row: Row, field: Range<At>| {
            self.fill(rest, taken.start.min(field.start)..taken.end.max(field.end), row)
        };
        let number = || self.text.numbers(side, taken.clone()).next();
        match slot {
            Slot::Number => number().and_then(|at| go_on(row, at..at + 1)),
            Slot::Percent => number().and_then(|at| go_on(Row { percent: at, ..row }, at..at + 1)),
            Slot::Letter(words, grades) => {
                let with = |at| go_on(Row { letter: Some(at), ..row.clone() }, at..at + 1);
                let places = self.letters(side, &taken, [words, grades]);
                places.into_iter().flatten().find_map(with).or_else(|| go_on(row, taken.clone()))
            }
            Slot::Name(touches) => self.names(side, &taken, touches).find_map(|name| {
                go_on(Row { names: [name.clone(), row.names[0].clone()], ..row.clone() }, name)
            }),
        }
    }

    /// The places for a letter: the grade that follows so many others, or else the word that does.
    fn letters(&self, side: Side, by: &Range<At>, [words, grades]: [usize; 2]) -> [Option<At>; 3] {
        let text = self.text;
        let nearby = text.outwards(side, by).take_while(|&at| text.is_word(at));
        let usual = nearby.clone().nth(words);
        let is_in_line = |at: At| text.height(at, at.clamp(by.start, by.end - 1)) == 0;
        let is_beside = |at: At| {
            usual.is_none_or(|it| !text.is_grade(it) || text.height(it, at) == 0 || is_in_line(at))
        };
        let no_name = nearby.clone().filter(|&at| self.is_grade(at)).nth(grades);
        let any = nearby.filter(|&at| text.is_grade(at)).nth(grades);
        // Any word may be a wrong letter, but one on the next line may be another row's name.
        let word = usual.filter(|&at| text.could_be_letter(at) && (words > 0 || is_in_line(at)));
        [no_name.filter(|&at| is_beside(at)).or(usual.filter(|&at| text.is_grade(at))), any, word]
    }

    /// The places for a name. It may have digits, so the first number is one. It has no tokens if it
    /// touches the other name, or if it is punctuation alone.
    fn names(&self, side: Side, by: &Range<At>, touches: bool) -> impl Iterator<Item = Range<At>> {
        let (text, nearby) = (self.text, self.text.outwards(side, by));
        let places = nearby.clone().take(nearby.take_while(|&at| text.is_word(at)).count() + 1);
        let names = places.flat_map(move |at| self.group.map(|it| it.names_at(text, side, at)));
        let edge = if side == Side::Before { by.start } else { by.end };
        let may_be_empty = touches || self.group.is_none_or(|group| group.has_name(""));
        names.flatten().chain(may_be_empty.then_some(edge..edge))
    }

    /// Whether this looks like a grade, and is not the name of a student called `B`.
    fn is_grade(&self, at: At) -> bool {
        let is_a_name = || self.group.is_some_and(|group| group.has_name(self.text.token(at)));
        let has_sign = || self.text.signed(at, false).len() > self.text.token(at).len();
        self.text.is_grade(at) && (!is_a_name() || has_sign())
    }
}
