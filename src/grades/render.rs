//! `grades.layout`: reports to text. Also classes to plain input.

use std::fmt;
use std::iter::repeat_n;

use unicode_width::UnicodeWidthStr;

use super::model::starts_like_number;
use super::model::{Claim, Row, Student, is_separator};
use super::policy::{Dialect, Profile};
use crate::base::text::{joined, push_number};

/// These rows as text, in the profile's layout.
pub fn render(rows: &[Row], profile: Profile) -> String {
    let padding = Padding::new(profile, rows.iter().map(Cells::from));
    let mut out = String::new();
    rows.iter().for_each(|row| padding.push(&mut out, row.into()));
    out
}

/// What a row shows. The judge lays out wrong values too, so a percentage may be any number.
#[derive(Clone, Copy)]
pub(crate) struct Cells<'a> {
    pub student: &'a Student,
    pub percent: f64,
    pub letter: &'a str,
    pub scores: [u8; 5],
}

impl<'a> From<&Row<'a>> for Cells<'a> {
    fn from(row: &Row<'a>) -> Self {
        let Row { student, percent, letter, scores } = *row;
        Cells { student, percent: percent.into(), letter: letter.as_str(), scores }
    }
}

/// How a profile lays out the rows of one report.
pub(crate) enum Padding {
    Classic,
    /// The width of each kind of column.
    Challenge {
        name: usize,
        percent: usize,
        letter: usize,
        score: usize,
    },
}

impl Padding {
    /// One very long name does not push every other row out.
    const WIDEST_NAME: usize = 60;

    pub fn new<'a>(profile: Profile, rows: impl Iterator<Item = Cells<'a>>) -> Padding {
        if profile == Profile::Classic {
            return Padding::Classic;
        }
        let [mut name, mut percent, mut letter, mut score] = [0; 4];
        for row in rows {
            name = name.max(name_width(row.student).min(Self::WIDEST_NAME));
            percent = percent.max(percent_width(row.percent));
            letter = letter.max(width(row.letter));
            score = row.scores.into_iter().map(digits).fold(score, usize::max);
        }
        Padding::Challenge { name, percent, letter, score }
    }

    pub fn push(&self, out: &mut String, row: Cells) {
        let (first, last) = (row.student.first(), row.student.last());
        match *self {
            Padding::Classic => {
                out.push(' ');
                for name in [first, last] {
                    out.push_str(name);
                    pad(out, utf16_length(name), 10);
                }
                out.push_str(" (");
                push_percent(out, row.percent);
                out.extend(["%)  (", row.letter]);
                pad(out, utf16_length(row.letter), 2);
                out.push_str(") ");
                for score in row.scores {
                    push_number(out, score.into());
                    out.push_str([" ", "   ", "  "][digits(score) - 1]);
                }
            }
            Padding::Challenge { name, percent, letter, score: score_width } => {
                out.extend([last, ", ", first]);
                pad(out, name_width(row.student), name);
                pad(out, percent_width(row.percent), percent + 1);
                out.push('(');
                push_percent(out, row.percent);
                out.extend(["%) (", row.letter, "):"]);
                pad(out, width(row.letter), letter);
                for score in row.scores {
                    pad(out, digits(score), score_width + 1);
                    push_number(out, score.into());
                }
            }
        }
        out.push('\n');
    }
}

fn pad(out: &mut String, used: usize, width: usize) {
    out.extend(repeat_n(' ', width.saturating_sub(used)));
}

fn utf16_length(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.encode_utf16().count() }
}

fn width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.width() }
}

fn name_width(student: &Student) -> usize {
    width(student.last()) + ", ".len() + width(student.first())
}

fn digits(number: u8) -> usize {
    1 + usize::from(number >= 10) + usize::from(number >= 100)
}

fn whole(percent: f64) -> Option<u8> {
    Some(percent as u8).filter(|&whole| f64::from(whole) == percent)
}

fn percent_width(percent: f64) -> usize {
    whole(percent).map_or_else(|| percent.to_string().len(), digits)
}

fn push_percent(out: &mut String, percent: f64) {
    match whole(percent) {
        Some(whole) => push_number(out, whole.into()),
        None => out.push_str(&percent.to_string()),
    }
}

/// This class as input. A student with a name of several words gets the comma in either dialect.
pub fn input(class: &[Student], dialect: Dialect) -> String {
    let mut out = String::new();
    for student in class {
        let is_spaced = dialect == Dialect::Plain && needs_no_comma(student);
        push_name(&mut out, student.first());
        out.push_str(if is_spaced { " " } else { " , " });
        push_name(&mut out, student.last());
        for score in student.scores() {
            out.push(' ');
            push_number(&mut out, score.into());
        }
        out.push('\n');
    }
    out
}

/// Whether a space alone can separate this student's names.
pub(crate) fn needs_no_comma(student: &Student) -> bool {
    [student.first(), student.last()].iter().all(|name| !name.contains(' ') && !needs_quotes(name))
}

fn needs_quotes(name: &str) -> bool {
    name.starts_with('"')
        || name.split(' ').any(|word| word.contains(is_separator) || starts_like_number(word))
}

fn push_name(out: &mut String, name: &str) {
    if needs_quotes(name) {
        out.extend(["\"", &name.replace('"', "\"\""), "\""]);
    } else {
        out.push_str(name);
    }
}

impl fmt::Display for Student {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(input(std::slice::from_ref(self), Dialect::Plain).trim_end())
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Claim { first, last, percent, letter, scores } = self;
        write!(f, "{first} {last} ({percent}%) ({letter}) {}", joined(scores, " "))
    }
}

impl fmt::Display for Row<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", Claim::from(*self))
    }
}

// A failing property prints its class, so `Debug` keeps a student to one line, even under `{:#?}`.

impl fmt::Debug for Student {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Student({:?}, {:?}, {:?})", self.first(), self.last(), self.scores())
    }
}

impl fmt::Debug for Row<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Row({self})")
    }
}
