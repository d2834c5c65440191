//! Splits a lineup output into answers, and reads the shirts of each.

use std::ops::Range;

use super::words::{describe, stranger};
use crate::base::text::{is_blank, quoted, words};
use crate::spec::lineup::model::{Case, ELEVEN, SQUAD};
use crate::spec::lineup::relations::{Selection, members, wearer};
use crate::spec::lineup::render::IMPOSSIBLE;

/// What a program said about one case.
pub struct Answer<'a> {
    pub text: &'a str,
    /// As far as it could be read.
    pub selection: Selection,
    /// What is wrong with the text itself: the wording of `IMPOSSIBLE`, or the first unreadable row.
    pub misprint: Option<String>,
}

/// Where each answer lies in an output, with the empty lines after it. Stops soon after `most` answers.
///
/// An answer ends at an empty line, or is an `IMPOSSIBLE` line. A block of rows with no empty line among
/// them is split into elevens if it divides evenly, and is otherwise one answer of the wrong size.
pub fn split(output: &str, most: usize) -> Vec<Range<usize>> {
    let mut starts = Vec::new();
    let mut block = Block::default();
    let mut offset = 0;
    for line in output.split_inclusive('\n') {
        if line.chars().all(is_blank) {
            starts.extend(block.take_answers());
        } else if says_impossible(line) {
            starts.extend(block.take_answers());
            starts.push(offset);
        } else {
            block.add_row(offset);
        }
        if starts.len() > most {
            break;
        }
        offset += line.len();
    }
    starts.extend(block.take_answers());

    // Empty lines above the first answer belong to it.
    if let Some(first) = starts.first_mut() {
        *first = 0;
    }
    starts.push(output.len());
    starts.array_windows().map(|&[start, end]| start..end).collect()
}

/// Rows with no empty line among them.
#[derive(Default)]
struct Block {
    rows: usize,
    /// Where the first row starts, and every eleventh after it.
    elevens: Vec<usize>,
}

impl Block {
    fn add_row(&mut self, offset: usize) {
        if self.rows.is_multiple_of(ELEVEN) {
            self.elevens.push(offset);
        }
        self.rows += 1;
    }

    /// Where each of its answers starts. The block is empty afterwards.
    fn take_answers(&mut self) -> Vec<usize> {
        let Block { rows, mut elevens } = std::mem::take(self);
        if !rows.is_multiple_of(ELEVEN) {
            elevens.truncate(1);
        }
        elevens
    }
}

fn says_impossible(line: &str) -> bool {
    const WORD: &str = "IMPOSSIBLE";
    let start = line.trim_start_matches(is_blank).get(..WORD.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(WORD))
}

/// Reads one of the parts that [`split`] gives.
pub fn read<'a>(case: &Case, text: &'a str) -> Answer<'a> {
    let trimmed = text.lines().map(|line| line.trim_matches(is_blank));
    let mut lines = trimmed.filter(|line| !line.is_empty()).peekable();
    if let Some(line) = lines.next_if(|line| says_impossible(line)) {
        return Answer { text, selection: Selection::Impossible, misprint: misworded(line) };
    }

    let mut shirts = Vec::with_capacity(ELEVEN);
    let mut misprint = None;
    // A row beyond the squad's size repeats a shirt, so the rest add nothing.
    for row in lines.take(SQUAD + 1) {
        match shirt_of(case, row) {
            Ok(shirt) => shirts.push(shirt),
            Err(unreadable) => {
                // A shirt that is listed twice above this row is the earlier mistake.
                misprint = Some(match members(case, &shirts) {
                    Ok(_) => unreadable,
                    Err(fault) => describe(case, &[], fault).message,
                });
                break;
            }
        }
    }
    Answer { text, selection: Selection::Shirts(shirts), misprint }
}

/// What is wrong with a line that starts with `IMPOSSIBLE`, its case and spacing apart.
fn misworded(line: &str) -> Option<String> {
    if words(&line.to_ascii_uppercase()).eq(words(IMPOSSIBLE)) {
        return None;
    }
    Some(format!("the program says {}, not `{IMPOSSIBLE}`", quoted(line)))
}

/// `lineup.complete`: a row has the shirt, the name and the role of a member of the squad.
fn shirt_of(case: &Case, row: &str) -> Result<u32, String> {
    let Some((shirt, name, role)) = fields(row) else {
        return Err(format!("{} cannot be read as `shirt name role`", quoted(row)));
    };
    let Some(player) = wearer(case, shirt) else {
        return Err(format!("{} is listed, but {}", quoted(row), stranger(shirt)));
    };
    if name != player.name() || !role.chars().eq([player.role().letter()]) {
        let right = format!("{shirt} {} {}", player.name(), player.role());
        return Err(format!("{} is listed, but the squad has {}", quoted(row), quoted(&right)));
    }
    Ok(shirt)
}

/// The shirt, the name and the role, if the row has just those three words.
fn fields(row: &str) -> Option<(u32, &str, &str)> {
    let mut words = words(row);
    let shirt = words.next()?.parse().ok()?;
    let name = words.next()?;
    let role = words.next()?;
    match words.next() {
        None => Some((shirt, name, role)),
        Some(_) => None,
    }
}
