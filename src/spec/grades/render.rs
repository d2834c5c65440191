//! `grades.layout`: reports to text.

use std::iter::repeat_n;

use unicode_width::UnicodeWidthStr;

use super::model::{Row, Student};
use super::policy::Profile;
use crate::base::text::push_number;

/// These rows as text, in the profile's layout.
pub fn render(rows: &[Row], profile: Profile) -> String {
    lay_out(rows.iter().map(Cells::from), profile).collect()
}

/// What a row shows. The relations lay out wrong values too, so a percentage may be any number.
pub struct Cells<'a> {
    pub student: &'a Student,
    pub percent: i32,
    pub letter: &'a str,
    pub scores: [u8; 5],
}

impl<'a> From<&Row<'a>> for Cells<'a> {
    fn from(&Row { student, percent, letter, scores }: &Row<'a>) -> Self {
        Cells { student, percent: percent.into(), letter: letter.as_str(), scores }
    }
}

/// The line of each row.
pub fn lay_out<'a>(
    rows: impl Iterator<Item = Cells<'a>> + Clone,
    profile: Profile,
) -> impl Iterator<Item = String> {
    let widths = (profile == Profile::Challenge).then(|| Widths::of(rows.clone()));
    rows.map(move |row| match &widths {
        None => classic(&row),
        Some(widths) => challenge(&row, widths),
    })
}

fn classic(row: &Cells) -> String {
    let length = |text: &str| text.encode_utf16().count();
    let mut line = String::with_capacity(USUAL_LINE) + " ";
    for name in [row.student.first(), row.student.last()] {
        line += name;
        pad(&mut line, length(name), 10);
    }
    line.extend([" (", &row.percent.to_string(), "%)  (", row.letter]);
    pad(&mut line, length(row.letter), 2);
    line += ") ";
    for score in row.scores {
        push_number(&mut line, score.into());
        line += [" ", "   ", "  "][digits(score) - 1];
    }
    line + "\n"
}

fn challenge(row: &Cells, widths: &Widths) -> String {
    let percent = row.percent.to_string();
    let mut line = String::with_capacity(USUAL_LINE);
    line.extend([row.student.last(), ", ", row.student.first()]);
    pad(&mut line, name_width(row.student), widths.name);
    pad(&mut line, percent.len(), widths.percent);
    line.extend([" (", &percent, "%) (", row.letter, "):"]);
    pad(&mut line, row.letter.width(), widths.letter);
    for score in row.scores {
        pad(&mut line, digits(score), widths.score + 1);
        push_number(&mut line, score.into());
    }
    line + "\n"
}

const USUAL_LINE: usize = 64;

/// The widest of each kind of column in a report.
#[derive(Default)]
struct Widths {
    name: usize,
    percent: usize,
    letter: usize,
    score: usize,
}

impl Widths {
    fn of<'a>(rows: impl Iterator<Item = Cells<'a>>) -> Widths {
        // One very long name does not push every other row out.
        const WIDEST_NAME: usize = 60;
        rows.fold(Widths::default(), |widest, row| Widths {
            name: widest.name.max(name_width(row.student).min(WIDEST_NAME)),
            percent: widest.percent.max(row.percent.to_string().len()),
            letter: widest.letter.max(row.letter.width()),
            score: row.scores.into_iter().map(digits).fold(widest.score, usize::max),
        })
    }
}

fn pad(line: &mut String, used: usize, width: usize) {
    line.extend(repeat_n(' ', width.saturating_sub(used)));
}

fn name_width(student: &Student) -> usize {
    student.last().width() + ", ".len() + student.first().width()
}

fn digits(number: u8) -> usize {
    1 + usize::from(number >= 10) + usize::from(number >= 100)
}
