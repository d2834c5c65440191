//! Where the fields of one row stand in the text.

use super::numbers::Number;
use super::scores::ScoreList;
use super::span::Span;
use super::text::{Text, Token};
use crate::spec::grades::relations::sorted;

/// What a row holds besides its scores.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Field {
    /// One of the two names. Either may be the first.
    Name,
    Percent,
    Letter,
}

#[derive(Clone, Copy)]
pub struct Row {
    /// The student's index in the class.
    pub student: usize,
    /// In the order of the text.
    pub names: [Span; 2],
    pub percent: Number,
    /// With its signs. A row without a letter is still a row, and breaks `grades.letter`.
    pub letter: Option<Span>,
    pub list: ScoreList,
    /// From the first field to the last.
    pub span: Span,
}

/// A field, and where it stands.
#[derive(Clone, Copy)]
pub struct Placed {
    pub field: Field,
    pub span: Span,
}

impl Row {
    /// In the order of the text.
    pub fn fields(&self) -> Vec<Placed> {
        let mut fields = vec![
            Placed { field: Field::Name, span: self.names[0] },
            Placed { field: Field::Name, span: self.names[1] },
            Placed { field: Field::Percent, span: self.percent.span },
        ];
        if let Some(span) = self.letter {
            fields.push(Placed { field: Field::Letter, span });
        }
        fields.sort_by_key(|placed| placed.span);
        fields
    }

    /// The words and numbers in this span that are no field of the row, and do not stand among its scores.
    pub fn further_tokens(&self, text: &Text, span: Span) -> Vec<Token> {
        let letter = self.letter.unwrap_or(Span::at(self.span.end));
        let taken =
            sorted([self.names[0], self.names[1], self.percent.span, letter, self.list.span(text)]);

        let mut tokens = Vec::new();
        let mut start = span.start;
        for field in taken {
            tokens.extend(text.tokens_in(Span::new(start, field.start)));
            start = field.end;
        }
        tokens.extend(text.tokens_in(Span::new(start, span.end)));
        tokens
    }
}

/// Whether this field is no mere part of a word, as `Donald` is of `McDonald`. A name that fills its column
/// may still touch another of the row's `fields`, or the label of one: `MaximilianAshGrade: B+`.
pub fn stands_apart(text: &Text, span: Span, fields: &[Placed]) -> bool {
    let starts_well = !text.is_inside_a_token(span.start)
        || fields.iter().any(|other| other.span.end == span.start);
    let ends_well = !text.is_inside_a_token(span.end)
        || fields.iter().any(|other| other.span.start == span.end)
        || text.starts_a_capitalised_word(span.end);
    starts_well && ends_well
}
