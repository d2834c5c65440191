//! Shows how the rows were read, and the text that was not judged.

use super::reading::Reading;
use super::tokens::{At, Text};
use crate::base::finding::{RowFormat, Unjudged};
use crate::base::text::joined;
use crate::spec::grades::model::Student;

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
    let mut rest = text.line_bytes(reading.part(text, nth));
    let mut line = String::new();
    for (bytes, word) in fields.into_iter().filter_map(|(bytes, word)| Some((bytes?, word))) {
        line.extend([text.source.get(rest.start..bytes.start).unwrap_or(" "), word]);
        rest.start = bytes.end;
    }
    Some(RowFormat::new(&(line + text.source.get(rest).unwrap_or("")), further(text, reading, nth)))
}

/// The tokens of the `nth` row that are no field.
fn spare_tokens(text: &Text, reading: &Reading, nth: usize) -> impl Iterator<Item = At> {
    reading.part(text, nth).filter(move |&at| !reading.rows[nth].has_field_at(at))
}

fn further(text: &Text, reading: &Reading, nth: usize) -> String {
    joined(spare_tokens(text, reading, nth).map(|at| text.token(at)), " ")
}

/// The titles and footers, then the text between rows, then what a row has beyond the usual.
pub fn unjudged(text: &Text, reading: &Reading) -> Unjudged {
    let (mut unjudged, count) = (Unjudged::default(), reading.rows.len());
    let part = |nth: usize| reading.part(text, nth);
    for nth in [0, count].into_iter().chain(1..count) {
        let start = nth.checked_sub(1).map_or(0, |above| part(above).end);
        unjudged.add(text.lines(start..if nth < count { part(nth).start } else { text.count() }));
    }
    let spare = |nth: usize| spare_tokens(text, reading, nth).count();
    let usual = (count > 0).then(|| spare(count / 2));
    let unusual = (0..count).filter(|&nth| Some(spare(nth)) != usual);
    unusual.for_each(|nth| unjudged.add(&further(text, reading, nth)));
    unjudged
}
