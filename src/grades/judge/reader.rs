//! `grades.complete`: matches the rows of another program's report to the students of the input.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use smallvec::SmallVec;
use smol_str::SmolStr;

use super::values::Tokens;
use crate::RuleId::GradesComplete;
use crate::base::finding::Breach;
use crate::base::text::{joined, quoted};
use crate::grades::model::Student;
use crate::grades::policy::Scale;

/// A row that has a student's own names and scores.
pub(crate) struct Printed<'a> {
    /// The student's index in the class.
    pub student: usize,
    pub percent: f64,
    pub letter: SmolStr,
    pub scores: [u8; 5],
    pub line: &'a str,
}

/// The rows that could be read, and the first way in which the report is not complete.
pub(crate) fn read<'a>(
    class: &[Student],
    output: &'a str,
    scale: &Scale,
) -> (Vec<Printed<'a>>, Option<Breach>) {
    let mut register = Register::new(class, scale);
    let (mut rows, mut breach, mut strays) = (Vec::new(), None, 0);
    for line in output.split_inclusive('\n') {
        match register.row(line) {
            Ok(row) => rows.extend(row),
            Err((message, student)) => {
                breach.get_or_insert_with(|| match student {
                    Some(student) => Breach::new(GradesComplete, message, [student], line),
                    None => Breach::new(GradesComplete, message, 0..class.len(), output),
                });
                strays += 1;
            }
        }
        if strays > class.len() {
            break;
        }
    }
    let missing =
        || register.seen.iter().position(|seen| !seen).map(|index| missing(class, index, output));
    (rows, breach.or_else(missing))
}

fn missing(class: &[Student], index: usize, output: &str) -> Breach {
    let (student, name) = (&class[index], full_name(&class[index]));
    let is_namesake = |other: &usize| {
        (class[*other].first(), class[*other].last()) == (student.first(), student.last())
    };
    let namesakes: Vec<usize> = (0..class.len()).filter(is_namesake).collect();
    let mentions = |line: &&str| line.contains(student.first()) && line.contains(student.last());
    let printed: String =
        output.split_inclusive('\n').filter(mentions).take(namesakes.len()).collect();
    let message = match printed.lines().find(|line| Tokens::around("", line).number_count() < 6) {
        Some(line) => unreadable(line),
        None => format!("there is no row for {name}, who scored {}", joined(student.scores(), " ")),
    };
    Breach::new(GradesComplete, message, namesakes, &printed)
}

pub(super) fn full_name(student: &Student) -> String {
    quoted(&format!("{} {}", student.first(), student.last()))
}

fn unreadable(line: &str) -> String {
    format!(
        "{} cannot be read as names, a percentage, a letter and five scores",
        quoted(line.trim())
    )
}

/// The class, by name. A key is the letters and digits of both names, in either order.
struct Register<'c> {
    class: &'c [Student],
    scale: &'c Scale,
    named: HashMap<SmolStr, usize>,
    /// Who has this key and these sorted scores, last in the input first.
    waiting: HashMap<(SmolStr, [u8; 5]), SmallVec<[usize; 2]>>,
    seen: Vec<bool>,
    longest_key: usize,
}

/// Why a line is no sound row, and whose names are on it.
type Stray = (String, Option<usize>);

impl<'c> Register<'c> {
    fn new(class: &'c [Student], scale: &'c Scale) -> Self {
        let (mut named, mut waiting) = (HashMap::new(), HashMap::<_, SmallVec<_>>::new());
        for (index, student) in class.iter().enumerate().rev() {
            for [one, other] in
                [[student.first(), student.last()], [student.last(), student.first()]]
            {
                let key: SmolStr =
                    one.chars().chain(other.chars()).filter(|c| c.is_alphanumeric()).collect();
                waiting.entry((key.clone(), sorted(student.scores()))).or_default().push(index);
                named.insert(key, index);
            }
        }
        let longest_key = named.keys().map(|key| key.len()).max().unwrap_or(0);
        Register { class, scale, named, waiting, seen: vec![false; class.len()], longest_key }
    }

    /// The row on this line, or `None` for a title, a rule or a header.
    fn row<'a>(&mut self, line: &'a str) -> Result<Option<Printed<'a>>, Stray> {
        let text = without_colours(line);
        let whole = Tokens::around("", &text);
        if whole.number_count() < 5 {
            return Ok(None);
        }
        let (mut best, mut stray) = (None, None);
        for (key, at) in self.names(&text) {
            match self.row_of(key, &text, at, line) {
                Ok((row, true)) => return Ok(Some(self.accept(row))),
                Ok((row, false)) => best = best.or(Some(row)),
                Err(why) => stray = stray.or(Some(why)),
            }
        }
        match best {
            Some(row) => Ok(Some(self.accept(row))),
            None if whole.look_like_a_row() => Err(stray.unwrap_or_else(|| {
                (format!("{} has the names of nobody in the input", quoted(text.trim())), None)
            })),
            None => Ok(None),
        }
    }

    fn accept<'a>(&mut self, row: Printed<'a>) -> Printed<'a> {
        self.seen[row.student] = true;
        row
    }

    /// Each key that the line spells from one of its first words on: leftmost, then longest.
    fn names(&self, text: &str) -> Vec<(SmolStr, Range<usize>)> {
        let after_gap = |at: usize| !text[..at].ends_with(char::is_alphanumeric);
        let starts =
            text.match_indices(char::is_alphanumeric).map(|(at, _)| at).filter(|&at| after_gap(at));
        let mut found = Vec::new();
        for start in starts.take(12) {
            let (mut key, first) = (String::new(), found.len());
            for (at, letter) in text[start..].match_indices(char::is_alphanumeric) {
                key.push_str(letter);
                let end = start + at + letter.len();
                if key.len() > self.longest_key {
                    break;
                }
                if ends_name(&text[end..]) && self.named.contains_key(key.as_str()) {
                    found.insert(first, (key.as_str().into(), start..end));
                }
            }
        }
        // Names of punctuation alone have the empty key, which every line spells.
        found.extend(self.named.contains_key("").then_some((SmolStr::default(), 0..0)));
        found
    }

    /// Reads the line around the name. The flag says that exactly one word can be its letter.
    fn row_of<'a>(
        &mut self,
        key: SmolStr,
        text: &str,
        name: Range<usize>,
        line: &'a str,
    ) -> Result<(Printed<'a>, bool), Stray> {
        let tokens = Tokens::around(&text[..name.start], &text[name.end..]);
        let readings = tokens.readings();
        let mut repeated = false;
        for numbers in &readings {
            let scores = numbers.scores.map(|score| score as u8);
            let queue = self.waiting.get_mut(&(key.clone(), sorted(scores)));
            let Some(queue) = queue.filter(|_| scores.map(f64::from) == numbers.scores) else {
                continue;
            };
            while queue.last().is_some_and(|&student| self.seen[student]) {
                queue.pop();
            }
            if let Some(&student) = queue.last() {
                let letters = tokens.letters(self.scale);
                let letter = letters.join(" ").into();
                return Ok((
                    Printed { student, percent: numbers.percent, letter, scores, line },
                    letters.len() == 1,
                ));
            }
            repeated = true;
        }
        let student = self.named[&key];
        let (name, own) =
            (full_name(&self.class[student]), joined(self.class[student].scores(), " "));
        let message = match readings.first() {
            None => unreadable(text),
            Some(_) if repeated => format!("{name} has a row too many"),
            Some(numbers) => {
                format!("{name} scored {own}; the program lists {}", joined(numbers.scores, " "))
            }
        };
        Err((message, Some(student)))
    }
}

/// A name ends with its word, or touches a number or a one-letter grade in the next column.
fn ends_name(rest: &str) -> bool {
    let mut letters = rest.chars().take_while(|c| c.is_alphabetic());
    letters.next().is_none_or(|letter| letter.is_uppercase() && letters.next().is_none())
}

pub(crate) fn sorted(mut scores: [u8; 5]) -> [u8; 5] {
    scores.sort_unstable();
    scores
}

/// The line without a terminal's colour codes, whose digits would pass for scores.
fn without_colours(line: &str) -> Cow<'_, str> {
    let Some((plain, coloured)) = line.split_once("\x1b[") else { return line.into() };
    let after_code = |part| str::trim_start_matches(part, |c: char| c.is_ascii_digit() || c == ';');
    let parts =
        coloured.split("\x1b[").map(after_code).map(|part| part.strip_prefix('m').unwrap_or(part));
    [plain].into_iter().chain(parts).collect::<String>().into()
}
