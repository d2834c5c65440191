//! Lists the smaller versions of a student or of a class.
//!
//! `Hefyg Gyba 97 64 95 87 96` may become `Al Ash 87 88 88 88 88` in two steps: the names become stock
//! names, and the scores become even. The total stays, and so does the grade that may be the cause.

use crate::spec::grades::model::Student;

/// The first and last names that shrinking gives to the students of a class, in turn.
const STOCK_NAMES: [[&str; 2]; 4] = [["Al", "Ash"], ["Bo", "Bay"], ["Cy", "Cox"], ["Di", "Dee"]];

/// Smaller versions of a class, the boldest first.
pub fn smaller_classes(class: &[Student]) -> Vec<Vec<Student>> {
    let mut versions = Vec::new();
    if class.len() > 1 {
        let (front, back) = class.split_at(class.len().div_ceil(2));
        versions.push(front.to_vec());
        versions.push(back.to_vec());
    }
    for index in 0..class.len() {
        let mut version = class.to_vec();
        version.remove(index);
        versions.push(version);
    }
    for (index, student) in class.iter().enumerate() {
        for simpler in smaller(student, index) {
            let mut version = class.to_vec();
            version[index] = simpler;
            versions.push(version);
        }
    }
    versions
}

/// Smaller versions of the student at this index of a class, the boldest first.
pub fn smaller(student: &Student, index: usize) -> Vec<Student> {
    let [stock_first, stock_last] = stock_names(index);
    let first = student.first();
    let last = student.last();
    let scores = student.scores();
    let mut sorted_scores = scores;
    sorted_scores.sort_unstable();

    let versions = [
        Student::new(stock_first, stock_last, scores),
        Student::new(stock_first, last, scores),
        Student::new(first, stock_last, scores),
        Student::new(first, last, even_scores(student)),
        Student::new(first, last, sorted_scores),
        Student::new(shortened(first), last, scores),
        Student::new(first, shortened(last), scores),
    ];
    // A name of one letter is no name once it is shortened.
    let legal = versions.into_iter().flatten();
    let before = Weight::of(student, index);
    legal.filter(|version| Weight::of(version, index) < before).collect()
}

fn stock_names(index: usize) -> [&'static str; 2] {
    STOCK_NAMES[index % STOCK_NAMES.len()]
}

/// The student's total, shared out as evenly as can be. 439 gives `87 88 88 88 88`.
fn even_scores(student: &Student) -> [u8; 5] {
    let shares = [0, 1, 2, 3, 4].map(|extra| (student.total() + extra) / 5);
    shares.map(|share| u8::try_from(share).expect("a total is at most 500"))
}

fn shortened(name: &str) -> &str {
    let mut characters = name.chars();
    characters.next_back();
    characters.as_str()
}

/// What shrinking makes smaller, the most important first. Every step lowers it, so shrinking ends.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Weight {
    /// The length of those names that are not the stock names.
    own_letters: usize,
    is_uneven: bool,
    is_unsorted: bool,
}

impl Weight {
    fn of(student: &Student, index: usize) -> Weight {
        let mut own_letters = 0;
        for (name, stock) in [student.first(), student.last()].into_iter().zip(stock_names(index)) {
            if name != stock {
                own_letters += name.len();
            }
        }
        Weight {
            own_letters,
            is_uneven: student.scores() != even_scores(student),
            is_unsorted: !student.scores().is_sorted(),
        }
    }
}
