//! Shows how the rows were read, and the text that was not judged.

use std::ops::Range;

use super::tokens::{At, Text};
use super::{reading::Reading, row::Row};
use crate::judge::judgement::{RowFormat, Unjudged};
use crate::{base::text::joined, spec::grades::model::Student};

/// The middle row, with a word in place of each field.
pub fn format(class: &[Student], text: &Text, reading: &Reading) -> Option<RowFormat> {
    let nth = reading.rows.len() / 2;
    let row = reading.rows.get(nth)?;
    let student = &class[row.student as usize];
    let from = text.end_before(row.names[0].start);
    let name = |it: &str| text.source[from..].find(it).map(|at| from + at..from + at + it.len());
    let mut fields = [
        (name(student.first()), "FIRST"),
        (name(student.last()), "LAST"),
        (Some(text.bytes(row.percent..row.percent + 1)), "PERCENT"),
        (row.letter.map(|at| text.signed(at, row.spaced_dash_is_sign)), "LETTER"),
        (Some(text.bytes(row.scores[0]..row.scores[4] + 1)), "SCORES"),
    ];
    fields.sort_by_key(|(bytes, _)| bytes.as_ref().map(|bytes| bytes.start));
    let part = reading.part(text, nth);
    let (mut rest, mut line) = (text.line_bytes(part.clone()), String::new());
    for (bytes, word) in fields.into_iter().filter_map(|(bytes, word)| Some((bytes?, word))) {
        line.extend([text.source.get(rest.start..bytes.start).unwrap_or(" "), word]);
        rest.start = bytes.end;
    }
    line += text.source.get(rest).unwrap_or("");
    Some(RowFormat::new(&line, joined(further(text, row, &part), " ")))
}

/// The words and numbers in a row's part of the report that are no field.
fn further<'a>(text: &'a Text, row: &'a Row, part: &Range<At>) -> impl Iterator<Item = &'a str> {
    part.clone().filter(|&at| !row.has_field_at(at)).map(|at| text.token(at))
}

/// The titles and footers, then the text between rows, then what a row has beyond the usual.
pub fn unjudged(text: &Text, reading: &Reading) -> Unjudged {
    let (mut unjudged, count) = (Unjudged::default(), reading.rows.len());
    let parts = Vec::from_iter((0..count).map(|nth| reading.part(text, nth)));
    for nth in [0, count].into_iter().chain(1..count) {
        let start = parts[..nth].last().map_or(0, |above| above.end);
        unjudged.add(text.lines(start..parts.get(nth).map_or(text.count(), |part| part.start)));
    }
    let rows = reading.rows.iter().zip(&parts);
    let usual = rows.clone().nth(count / 2).map(|(row, part)| further(text, row, part).count());
    let unusual = rows.filter(|(row, part)| Some(further(text, row, part).count()) != usual);
    unusual.for_each(|(row, part)| unjudged.add(&joined(further(text, row, part), " ")));
    unjudged
}
