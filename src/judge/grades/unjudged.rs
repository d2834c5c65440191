//! Shows how the rows were read, and the text that was not judged.
//!
//! The row `1. Ash, Al (88%) B+ 86 87 88 90 91 PASS` is shown as `1. LAST, FIRST (PERCENT%) LETTER SCORES PASS`,
//! and its `1` and `PASS` as not judged.

use super::reading::Reading;
use super::report::Report;
use super::row::Row;
use super::span::Span;
use super::text::Text;
use crate::base::text::{joined, words};
use crate::judge::judgement::{RowFormat, Unjudged};

/// The middle row, with a word in place of each field. The first row may have a prompt before it.
pub fn format(report: &Report, reading: &Reading) -> Option<RowFormat> {
    let text = &report.text;
    let index = reading.rows.len() / 2;
    let row = reading.rows.get(index)?;

    let first_name = report.class[row.student].first();
    let starts_with_first = words(text.get(row.names[0])).eq(words(first_name));
    let titles = if starts_with_first { ["FIRST", "LAST"] } else { ["LAST", "FIRST"] };
    let mut fields = vec![
        (row.names[0], titles[0]),
        (row.names[1], titles[1]),
        (row.percent.span, "PERCENT"),
        (row.list.span(text), "SCORES"),
    ];
    if let Some(letter) = row.letter {
        fields.push((letter, "LETTER"));
    }
    fields.sort_unstable();

    let mut rest = reading.lines_of(text, index);
    let mut line = String::new();
    for (field, title) in fields {
        line += text.get(Span::new(rest.start, field.start));
        line += title;
        rest.start = field.end;
    }
    line += text.get(rest);
    let further = further(text, row, reading.lines_of(text, index));
    Some(RowFormat::new(&line, joined(further, " ")))
}

/// The words and numbers on a row's lines that are no field.
fn further<'a>(text: &Text<'a>, row: &Row, lines: Span) -> Vec<&'a str> {
    let tokens = row.further_tokens(text, lines);
    tokens.into_iter().map(|token| text.get(token.span())).collect()
}

/// The titles and footers, then the text between rows, and then what a row has beyond the usual.
pub fn unjudged(text: &Text, reading: &Reading) -> Unjudged {
    let mut unjudged = Unjudged::default();
    let count = reading.rows.len();
    let lines: Vec<Span> = (0..count).map(|index| reading.lines_of(text, index)).collect();
    let (Some(&first), Some(&last)) = (lines.first(), lines.last()) else {
        unjudged.add(text.get(text.all()));
        return unjudged;
    };

    unjudged.add(text.before(first));
    unjudged.add(text.after(last));
    for [above, below] in lines.array_windows() {
        unjudged.add(text.get(above.gap_to(*below)));
    }

    let usual = further(text, &reading.rows[count / 2], lines[count / 2]).len();
    for (row, own_lines) in reading.rows.iter().zip(lines) {
        let tokens = further(text, row, own_lines);
        if tokens.len() != usual {
            unjudged.add(&tokens.join(" "));
        }
    }
    unjudged
}
