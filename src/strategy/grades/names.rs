//! The names of generated students.
//!
//! Each starts as one capitalised word, such as `Gyba`. `check` then gives a few students one of the rarer
//! names that plain input allows, such as `O'Gyba` or `GYBA`.

use fastrand::Rng;
use smol_str::SmolStr;

use crate::spec::grades::model::Student;
use crate::strategy::random::{one_in, pick, word};

/// The most characters that a name has in plain input.
const LONGEST_NAME: usize = 24;

/// How many words a name may have in the input that is sent.
#[derive(Clone, Copy)]
pub enum NameWords {
    One,
    UpToThree,
}

/// A name that is sometimes a single letter, or about as wide as the classic layout's column of ten.
pub fn name(rng: &mut Rng) -> SmolStr {
    let length = if one_in(rng, 6) { pick(rng, &[1, 9, 10, 11, 16]) } else { rng.u32(2..=8) };
    word(rng, length as usize)
}

/// The same student, at times with one of the rarer names of plain input.
pub fn renamed(rng: &mut Rng, student: Student, words: NameWords) -> Student {
    let mut names = [student.first(), student.last()];
    let which = rng.usize(..names.len());
    let Some(rarer) = rarer_form(rng, names[which], words) else {
        return student;
    };
    names[which] = &rarer;

    let [first, last] = names;
    Student::new(first, last, student.scores()).expect("a legal student")
}

/// Each form comes up once in a hundred times. Otherwise the name stays as it is.
fn rarer_form(rng: &mut Rng, name: &str, words: NameWords) -> Option<String> {
    let space = match words {
        NameWords::One => "",
        NameWords::UpToThree => " ",
    };
    match rng.u32(..100) {
        0 => Some(name.to_lowercase()),
        1 => Some(name.to_uppercase()),
        2 => Some(format!("O'{name}")),
        3 => Some(format!("{name}-{}", word(rng, 5))),
        4 => Some(format!("{name}{space}{}", word(rng, 4))),
        5 => Some(format!("Van{space}Der{space}{name}")),
        6 => Some(format!("{name:o<LONGEST_NAME$}")),
        _ => None,
    }
}
