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
    fn from(row: &Row<'a>) -> Self {
        Cells {
            student: row.student,
            percent: row.percent.into(),
            letter: row.letter.as_str(),
            scores: row.scores,
        }
    }
}

/// The line of each row. They come one by one, so that a large report need not be held in memory.
pub fn lay_out<'a>(
    rows: impl Iterator<Item = Cells<'a>> + Clone,
    profile: Profile,
) -> impl Iterator<Item = String> {
    let layout = match profile {
        Profile::Classic => Layout::Classic,
        Profile::Challenge => Layout::Challenge(Widths::of(rows.clone())),
    };
    rows.map(move |row| match &layout {
        Layout::Classic => classic(&row),
        Layout::Challenge(widths) => challenge(&row, widths),
    })
}

enum Layout {
    /// Each line is laid out by itself.
    Classic,
    /// Its columns are as wide as the whole report needs.
    Challenge(Widths),
}

/// Room for most lines, in bytes.
const USUAL_LINE: usize = 64;

/// ` Richie    Rich       (88%)  (B+) 86   87   88   90   91   `
///
/// The oddities are those of the original program: a first name of ten letters runs into the last name, and a
/// score of one digit takes less room than the others.
fn classic(row: &Cells) -> String {
    const NAME_WIDTH: usize = 10;
    const LETTER_WIDTH: usize = 2;

    let mut line = String::with_capacity(USUAL_LINE);
    line += " ";
    for name in [row.student.first(), row.student.last()] {
        line += name;
        pad(&mut line, java_length(name), NAME_WIDTH);
    }

    line.extend([" (", &row.percent.to_string(), "%)  (", row.letter]);
    pad(&mut line, java_length(row.letter), LETTER_WIDTH);
    line += ") ";

    for score in row.scores {
        push_number(&mut line, score.into());
        line += match digits(score) {
            1 => " ",
            2 => "   ",
            _ => "  ",
        };
    }
    line + "\n"
}

/// The original is in Java, which counts the UTF-16 code units of a string.
fn java_length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// `Rich, Richie    (88%) (B+): 86 87 88 90 91`
fn challenge(row: &Cells, widths: &Widths) -> String {
    let mut line = String::with_capacity(USUAL_LINE);
    line.extend([row.student.last(), ", ", row.student.first()]);
    pad(&mut line, name_width(row.student), widths.name);

    let percent = row.percent.to_string();
    pad(&mut line, percent.len(), widths.percent);
    line.extend([" (", &percent, "%)"]);

    line.extend([" (", row.letter, "):"]);
    pad(&mut line, row.letter.width(), widths.letter);

    for score in row.scores {
        line += " ";
        pad(&mut line, digits(score), widths.score);
        push_number(&mut line, score.into());
    }
    line + "\n"
}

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

        let mut widest = Widths::default();
        for row in rows {
            widest.name = widest.name.max(name_width(row.student));
            widest.percent = widest.percent.max(row.percent.to_string().len());
            widest.letter = widest.letter.max(row.letter.width());
            for score in row.scores {
                widest.score = widest.score.max(digits(score));
            }
        }
        widest.name = widest.name.min(WIDEST_NAME);
        widest
    }
}

/// Appends the spaces that a cell needs, if it has `used` so much of its column's `width`.
fn pad(line: &mut String, used: usize, width: usize) {
    line.extend(repeat_n(' ', width.saturating_sub(used)));
}

fn name_width(student: &Student) -> usize {
    student.last().width() + ", ".len() + student.first().width()
}

fn digits(score: u8) -> usize {
    match score {
        0..10 => 1,
        10..100 => 2,
        100.. => 3,
    }
}
