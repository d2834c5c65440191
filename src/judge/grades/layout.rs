//! A layout says where a row's fields stand, counted outwards from its scores.
//!
//! ```text
//! 1. Al Ash (total 442)
//!    88%, grade B+: 86 87 88 90 91
//! ```
//!
//! Walking back from the scores, we meet a colon, the letter, and then the percentage. One line break and one
//! number further back we meet a name, and then the other name. The `1.` lies outside the row.

use smallvec::SmallVec;

use super::letters::SpacedDash;
use super::row::{Field, Placed, Row};
use super::scores::Spacing;
use super::span::{Side, Span};
use super::text::Text;
use crate::base::text::{is_blank, is_dash};

/// The punctuation of a gap, and where it has words: `%) Final grade: (` has the look `%)w:(`.
type Look = SmallVec<[char; 8]>;

/// What stands in a look for any run of words.
const WORDS: char = 'w';

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Layout {
    pub spacing: Spacing,
    pub between_scores: [Gap; 4],
    /// Those before the scores and then those after them, each side from the scores outwards.
    pub steps: Vec<Step>,
    pub spaced_dash: SpacedDash,
}

/// From the fields that are known to the next one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Step {
    pub side: Side,
    pub gap: Gap,
    pub field: Field,
}

/// What stands between two fields.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Gap {
    pub numbers: usize,
    line_breaks: usize,
    look: Look,
    /// Whether a name stands in it. Somebody else's may have more words or none, so words are then left out
    /// of the look.
    has_a_name: bool,
}

impl Layout {
    /// The layout that this row has.
    pub fn of(text: &Text, row: &Row, spaced_dash: SpacedDash) -> Layout {
        Layout::of_fields(text, row, &row.fields(), spaced_dash)
    }

    /// The layout that this row has, with any text in the place of its names.
    pub fn without_names(text: &Text, row: &Row, spaced_dash: SpacedDash) -> Layout {
        let mut fields = row.fields();
        fields.retain(|placed| placed.field != Field::Name);
        Layout::of_fields(text, row, &fields, spaced_dash)
    }

    fn of_fields(text: &Text, row: &Row, fields: &[Placed], spaced_dash: SpacedDash) -> Layout {
        let scores = row.list.span(text);
        let (before, after) =
            fields.split_at(fields.partition_point(|placed| placed.span < scores));

        let mut steps = Vec::new();
        for (side, fields) in [(Side::Before, before), (Side::After, after)] {
            let mut known = scores;
            for placed in side.nearest_first(fields.to_vec()) {
                let gap = Gap::in_row(text, row, known.gap_to(placed.span));
                steps.push(Step { side, gap, field: placed.field });
                known = placed.span;
            }
        }

        let between_scores = row.list.gaps(text).map(|gap| Gap::in_row(text, row, gap));
        Layout { spacing: row.list.spacing, between_scores, steps, spaced_dash }
    }

    /// The lines that a row around these scores would have.
    pub fn lines_around(&self, text: &Text, scores: Span) -> Span {
        let mut lines = text.whole_lines(scores);
        for step in &self.steps {
            for _ in 0..step.gap.line_breaks {
                lines = text.with_next_line(step.side, lines);
            }
        }
        lines
    }

    /// The same layout for a row that lacks its letter. The gaps on both sides of the letter become one,
    /// which has the counts and the marks of both.
    pub fn without_letter(&self) -> Layout {
        let mut layout = self.clone();
        let Some(index) = self.steps.iter().position(|step| step.field == Field::Letter) else {
            return layout;
        };
        let removed = layout.steps.remove(index);
        if let Some(next) = layout.steps.get_mut(index)
            && next.side == removed.side
        {
            next.gap.numbers += removed.gap.numbers;
            next.gap.line_breaks += removed.gap.line_breaks;
            next.gap.look.extend(removed.gap.look);
        }
        layout
    }
}

impl Gap {
    fn in_row(text: &Text, row: &Row, span: Span) -> Gap {
        let has_a_name = row.names.iter().any(|&name| span.contains(name));
        let mut gap = Gap {
            numbers: text.numbers_in(span).len(),
            line_breaks: text.line_breaks(span),
            look: Look::new(),
            has_a_name,
        };
        gap.look = gap.look_of(text.get(span));
        gap
    }

    /// Whether this span has as many numbers and line breaks as the gap.
    pub fn has_the_counts_of(&self, text: &Text, span: Span) -> bool {
        text.line_breaks(span) == self.line_breaks && text.numbers_in(span).len() == self.numbers
    }

    pub fn has_the_look_of(&self, text: &Text, span: Span) -> bool {
        self.look_of(text.get(span)) == self.look
    }

    /// Whether this span has the end of a record where the gap has none, as `"B+"}, {"name": "Bo"` does.
    pub fn would_cross_a_records_end(&self, text: &Text, span: Span) -> bool {
        text.get(span).contains('}') && !self.look.contains(&'}')
    }

    /// One print statement gives a gap the same look in every row.
    fn look_of(&self, gap: &str) -> Look {
        let mut look = Look::new();
        for c in gap.chars() {
            if varies_from_row_to_row(c) {
                continue;
            }
            let mark = if c.is_alphabetic() { WORDS } else { c };
            let is_left_out = mark == WORDS && self.has_a_name;
            // A run counts once, since a ruler or a row of dots may be as long as the names need.
            if !is_left_out && look.last() != Some(&mark) {
                look.push(mark);
            }
        }
        look
    }
}

/// Padding, and the characters that come and go with the values: `-3.5`, `B+`, `O'Neil`.
fn varies_from_row_to_row(c: char) -> bool {
    let is_padding = is_blank(c) && c != '\n';
    is_padding || c.is_ascii_digit() || is_dash(c) || matches!(c, '+' | '*' | '.' | '\'')
}
