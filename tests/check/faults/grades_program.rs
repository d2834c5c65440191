//! A classic grades solution that can make any one mistake of the catalogue.

use std::cmp::{Ordering, Reverse};
use std::fmt::Write;

use serde::Deserialize;

use super::catalogue::GradesMistake as Mistake;
use crate::support::by_hand::{self, CLASSIC};

struct Student<'a> {
    first: &'a str,
    last: &'a str,
    scores: Vec<u32>,
    total: u32,
    percent: f64,
}

/// One line of the report as values, under the names that a vector's `rows` use.
#[derive(Debug, PartialEq, Deserialize)]
pub struct Row {
    first: String,
    last: String,
    percent: f64,
    letter: String,
    scores: Vec<u32>,
}

pub fn solve(input: &str, mistake: Mistake) -> String {
    rows(input, mistake).iter().map(|row| line(row, mistake)).collect()
}

pub fn rows(input: &str, mistake: Mistake) -> Vec<Row> {
    let mut class = read_class(input, mistake);
    sort(&mut class, mistake);
    class.iter().map(|student| row(student, mistake)).collect()
}

fn read_class(input: &str, mistake: Mistake) -> Vec<Student<'_>> {
    let mut class = Vec::new();
    let mut total = 0;
    for line in input.lines() {
        let words: Vec<&str> = line.split(' ').collect();
        let scores: Vec<u32> = words[2..].iter().map(|score| score.parse().unwrap()).collect();
        if mistake != Mistake::TotalIsNeverReset {
            total = 0;
        }
        total += scores.iter().sum::<u32>();
        let percent = percent(total, &scores, mistake);
        let student = Student { first: words[0], last: words[1], scores, total, percent };
        store(&mut class, student, mistake);
    }

    match mistake {
        Mistake::LosesTheLastLine => drop(class.pop()),
        Mistake::ArrayHolds999 => class.truncate(999),
        Mistake::ArrayHolds100 => class.truncate(100),
        _ => {}
    }
    class
}

/// Adds the student to the class. A solution that keeps a map loses one of two students with the same key.
fn store<'a>(class: &mut Vec<Student<'a>>, student: Student<'a>, mistake: Mistake) {
    let earlier = class.iter().position(|other| have_one_key(other, &student, mistake));
    match (earlier, mistake) {
        (None, _) => class.push(student),
        (Some(index), Mistake::MapOverwritesNamesakes | Mistake::MapOverwritesLastNames) => {
            class[index] = student;
        }
        (Some(_), _) => {}
    }
}

fn have_one_key(a: &Student, b: &Student, mistake: Mistake) -> bool {
    match mistake {
        Mistake::MapKeyedByName | Mistake::MapOverwritesNamesakes => {
            a.first == b.first && a.last == b.last
        }
        Mistake::MapKeyedByLastName | Mistake::MapOverwritesLastNames => a.last == b.last,
        Mistake::MapKeyedByPercentage => best_first(a, b).is_eq(),
        _ => false,
    }
}

fn percent(total: u32, scores: &[u32], mistake: Mistake) -> f64 {
    let average = f64::from(total) / 5.0;
    match mistake {
        Mistake::RoundsToNearest => average.round(),
        Mistake::RoundsUp => average.ceil(),
        Mistake::PrintsTheFraction => average,
        Mistake::DividesEachScore => sum(scores, |score| (score / 5.0).floor()),
        Mistake::TotalIsOneByte => f64::from(total % 256 / 5),
        Mistake::TakesTheMedian => f64::from(rising(scores)[2]),
        // Each of these four can come out just below a whole average, such as 86.99999999999999.
        Mistake::WeighsScoresAsFloats => sum(scores, |score| score * 0.2).floor(),
        Mistake::WeighsSortedScoresAsFloats => sum(&rising(scores), |score| score * 0.2).floor(),
        Mistake::DividesScoresAsFloats => sum(scores, |score| score / 5.0).floor(),
        Mistake::ScalesAFractionOf500 => (f64::from(total) / 500.0 * 100.0).floor(),
        _ => average.floor(),
    }
}

fn sum(scores: &[u32], share: fn(f64) -> f64) -> f64 {
    scores.iter().map(|&score| share(score.into())).sum()
}

fn rising(scores: &[u32]) -> Vec<u32> {
    let mut scores = scores.to_vec();
    scores.sort_unstable();
    scores
}

fn sort(class: &mut [Student], mistake: Mistake) {
    match mistake {
        Mistake::DoesNotSort => {}
        Mistake::SortsWorstFirst => class.sort_by(|a, b| best_first(b, a)),
        Mistake::SortsPercentagesAsText => {
            class.sort_by_key(|student| Reverse(student.percent.to_string()));
        }
        Mistake::BubblesOnlyOnce => {
            for index in 1..class.len() {
                class[index - 1..=index].sort_by(best_first);
            }
        }
        Mistake::SortsByTotal => class.sort_by_key(|student| Reverse(student.total)),
        Mistake::SortsThenReverses => {
            class.sort_by(|a, b| best_first(b, a));
            class.reverse();
        }
        Mistake::BreaksTiesByName => {
            class.sort_by(|a, b| best_first(a, b).then(a.last.cmp(b.last)));
        }
        Mistake::UsesSelectionSort => selection_sort(class),
        // The `std::sort` of C++ is stable only on short lists.
        Mistake::SortIsUnstableAbove16 if class.len() > 16 => selection_sort(class),
        _ => class.sort_by(best_first),
    }
}

fn best_first(a: &Student, b: &Student) -> Ordering {
    b.percent.total_cmp(&a.percent)
}

fn selection_sort(class: &mut [Student]) {
    for index in 0..class.len() {
        let best = (index..class.len()).min_by(|&a, &b| best_first(&class[a], &class[b]));
        class.swap(index, best.unwrap());
    }
}

fn row(student: &Student, mistake: Mistake) -> Row {
    Row {
        first: first_name(student.first, mistake),
        last: cut(student.last, mistake).to_owned(),
        percent: student.percent,
        letter: letter(student, mistake).to_owned(),
        scores: listed_scores(student, mistake),
    }
}

fn first_name(name: &str, mistake: Mistake) -> String {
    match mistake {
        Mistake::TitleCasesNames => name[..1].to_uppercase() + &name[1..].to_lowercase(),
        Mistake::ReadsNamesAsWordCharacters => name.replace(['\'', '-'], ""),
        _ => cut(name, mistake).to_owned(),
    }
}

fn cut(name: &str, mistake: Mistake) -> &str {
    let room = match mistake {
        Mistake::CutsNamesToTheColumn => 10,
        Mistake::NameBufferHolds23 => 23,
        _ => return name,
    };
    &name[..name.len().min(room)]
}

fn letter(student: &Student, mistake: Mistake) -> &'static str {
    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_sign_loss,
        reason = "a percentage is small and not negative, and its fraction does not count"
    )]
    let whole = student.percent as u32;
    let percent = match mistake {
        Mistake::LetterFromTheNearestPercentage => (student.total + 2) / 5,
        Mistake::BandExcludesItsMinimum => whole.saturating_sub(1),
        _ => whole,
    };

    let letter = by_hand::letter(CLASSIC, percent);
    let next = by_hand::letter(CLASSIC, percent + 1);
    let only_the_sign_changes = next[..1] == letter[..1];
    match mistake {
        Mistake::HundredIsAMinus if percent == 100 => "A-",
        Mistake::HasAnAPlus if percent >= 97 => "A+",
        Mistake::MinusEndsOneEarly if only_the_sign_changes && letter.ends_with('-') => next,
        Mistake::PlusStartsOneEarly if only_the_sign_changes && next.ends_with('+') => next,
        Mistake::FailHasASign if letter == "F" && percent % 10 <= 3 => "F-",
        _ => letter,
    }
}

fn listed_scores(student: &Student, mistake: Mistake) -> Vec<u32> {
    let mut scores = rising(&student.scores);
    match mistake {
        Mistake::ScoresStayUnsorted => scores.clone_from(&student.scores),
        Mistake::ScoresFall => scores.reverse(),
        Mistake::ScoresSortAsText => scores.sort_by_key(u32::to_string),
        Mistake::KeepsScoresInASet => scores.dedup(),
        _ => {}
    }
    scores
}

fn line(row: &Row, mistake: Mistake) -> String {
    let Row { first, last, percent, letter, scores } = row;
    let names = match mistake {
        Mistake::AlwaysSeparatesTheNames => format!("{first:9} {last:10}"),
        _ => format!("{first:10}{last:10}"),
    };
    let letter_width = if mistake == Mistake::LeavesTheLetterUnpadded { 1 } else { 2 };

    let mut line = format!(" {names} ({percent}%)  ({letter:letter_width$}) ");
    for &score in scores {
        let width = if score < 10 && mistake != Mistake::PadsOneDigitScores { 2 } else { 5 };
        write!(line, "{score:<width$}").unwrap();
    }
    line + "\n"
}
