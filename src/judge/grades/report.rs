//! A report, with all that is known of it before its layout is.

use super::letters::{Letters, Likeness, tidied};
use super::lists::score_lists;
use super::numbers::Number;
use super::register::Register;
use super::row::{Field, Placed, Row, stands_apart};
use super::scores::ScoreList;
use super::span::{Side, Span};
use super::text::Text;
use crate::judge::grades_values::Answer;
use crate::spec::grades::model::Student;
use crate::spec::grades::policy::Policy;
use crate::spec::grades::relations::{self, Entry, sorted};

pub struct Report<'a> {
    pub class: &'a [Student],
    pub policy: &'a Policy,
    pub text: Text<'a>,
    pub register: Register,
    pub letters: Letters<'a>,
    /// The places that list some student's scores, in the order of the text.
    pub lists: Vec<ScoreList>,
}

impl<'a> Report<'a> {
    pub fn new(class: &'a [Student], seen: &'a str, policy: &'a Policy) -> Report<'a> {
        let text = Text::new(seen);
        let register = Register::new(class);
        let letters = Letters::new(&policy.scale);
        let lists = score_lists(&text, &register, &letters);
        Report { class, policy, text, register, letters, lists }
    }

    /// The row that this list makes with these fields. There is none unless they have a percentage and the
    /// two names of a student with those scores. Of twins, the row is the earliest's.
    pub fn row(&self, list: ScoreList, fields: &[Placed]) -> Option<Row> {
        let text = &self.text;
        let mut span = list.span(text);
        let mut names = Vec::new();
        let mut percent = None;
        let mut letter = None;
        for placed in fields {
            if !stands_apart(text, placed.span, fields) {
                return None;
            }
            span = span.join(placed.span);
            match placed.field {
                Field::Name => names.push(placed.span),
                Field::Percent => percent = text.numbers_in(placed.span).first().copied(),
                Field::Letter => letter = Some(placed.span),
            }
        }

        // Only a letter of the scale may touch a name. The `Mc` of `McBay` is no wrong letter.
        if let Some(letter) = letter
            && self.likeness(letter) < Likeness::OfTheScale
            && (text.is_inside_a_token(letter.start) || text.is_inside_a_token(letter.end))
        {
            return None;
        }

        let names: [Span; 2] = sorted(names.try_into().ok()?);
        let student = self.register.student(list.scores(text), names.map(|name| text.get(name)))?;
        Some(Row { student, names, percent: percent?, letter, list, span })
    }

    /// What the row says.
    #[expect(clippy::cast_possible_truncation, reason = "a huge percentage is wrong all the same")]
    pub fn answer(&self, row: &Row) -> Answer {
        let entry = Entry {
            student: row.student,
            percent: row.percent.value.floor() as i32,
            letter: tidied(row.letter.map_or("", |letter| self.text.get(letter))),
            scores: row.list.scores(&self.text),
        };
        Answer { entry, percent: row.percent.value }
    }

    /// Whether the percentage, the letter and the order of the scores are all right.
    pub fn is_right(&self, answer: &Answer) -> bool {
        answer.average(self.policy.rounding).is_ok()
            && relations::letter(&answer.entry, &self.policy.scale).is_ok()
            && relations::score_order(&answer.entry).is_ok()
    }

    /// Whether this number is within 1 of the exact average, as it is under any rounding.
    pub fn is_near_the_average(&self, number: Number, list: ScoreList) -> bool {
        (number.value - list.average(&self.text)).abs() <= 1.0
    }

    pub fn looks_like_a_percentage(&self, number: Number, list: ScoreList) -> bool {
        self.text.has_percent_sign(number) || self.is_near_the_average(number, list)
    }

    /// Whether the row's letter is that of its own percentage.
    pub fn has_the_right_letter(&self, row: &Row) -> bool {
        row.letter.is_some()
            && relations::letter(&self.answer(row).entry, &self.policy.scale).is_ok()
    }

    pub fn likeness(&self, letter: Span) -> Likeness {
        self.letters.likeness(self.text.get(letter))
    }

    /// Whether the row has a letter that is at least so like one.
    pub fn has_letter(&self, row: &Row, likeness: Likeness) -> bool {
        row.letter.is_some_and(|letter| self.likeness(letter) >= likeness)
    }

    /// The text on one side of the list with this index that its row may have. It stops at the line of the
    /// next list, or at that list itself if the two share a line. So a row borrows nothing from its neighbour.
    pub fn room(&self, side: Side, index: usize) -> Span {
        let text = &self.text;
        let own = self.lists[index].span(text);
        let Some(neighbour) = self.neighbour(side, index) else {
            let all = Span::at(text.all().edge(side));
            return own.gap_to(all);
        };

        let lines = text.whole_lines(neighbour);
        own.gap_to(if lines.overlaps(own) { neighbour } else { lines })
    }

    /// The nearest list on this side that belongs to another row. A row may have its own scores a second
    /// time, as typed and as sorted.
    fn neighbour(&self, side: Side, index: usize) -> Option<Span> {
        // Where many numbers are equal, lists overlap. Not more than so many need be passed.
        const MOST_PASSED: usize = 32;

        let text = &self.text;
        let own = self.lists[index];
        let others = match side {
            Side::Before => &self.lists[index.saturating_sub(MOST_PASSED)..index],
            Side::After => &self.lists[index + 1..self.lists.len().min(index + 1 + MOST_PASSED)],
        };

        let mut passed = own.span(text);
        let mut has_passed_a_copy = false;
        for other in side.nearest_first(others.to_vec()) {
            let span = other.span(text);
            let is_alike = other.spacing == own.spacing
                && text.line_breaks(span) == text.line_breaks(own.span(text));
            if !is_alike || span.overlaps(passed) {
                continue;
            }
            if has_passed_a_copy || sorted(other.scores(text)) != sorted(own.scores(text)) {
                return Some(span);
            }
            has_passed_a_copy = true;
            passed = passed.join(span);
        }
        None
    }
}
