//! Reads a whole report by one layout: titles, a row for each student, then a footer.

use std::cmp::Reverse;
use std::ops::Range;

use memchr::{memchr, memrchr};

use super::infer::{Proposal, is_label, proposals};
use super::layout::{RowReader, Slot, Takes};
use super::outside::{Output, Outside, Rows};
use super::register::Register;
use super::tokens::{Token, around, tokens};
use crate::base::Finding;
use crate::base::finding::{Ending, PassedOver};
use crate::spec::grades::policy::Scale;
use crate::spec::grades::relations::{Entry, breaches, letter};

/// How many rows, from how many bytes, show which labels stand before and after the fields.
const SAMPLE_ROWS: usize = 32;
const SAMPLE_BYTES: usize = 64 * 1024;
/// On either side of a row's fields.
const MOST_LABELS: usize = 64;
/// With only one row to go by, more words than this beside it are a prompt or a footer.
const MOST_LONE_LABELS: usize = 3;

/// A report as rows, judged.
pub struct Reading {
    pub rows: Rows,
    pub findings: Vec<Finding>,
    pub is_complete: bool,
    pub passed_over: PassedOver,
}

impl Reading {
    pub fn new(
        output: &Output,
        rows: Rows,
        incomplete: Option<Finding>,
        passed_over: PassedOver,
    ) -> Self {
        let is_complete = incomplete.is_none() && rows.entries.len() == output.class.len();
        let breaches = breaches(output.class, &rows.entries, output.policy, is_complete);
        let findings = breaches.into_iter().map(|breach| output.finding(breach, &rows.parts));
        Reading { findings: findings.chain(incomplete).collect(), rows, is_complete, passed_over }
    }

    /// More rows are better, then fewer rules broken, then fewer wrong letters.
    fn merit(&self, scale: &Scale) -> impl Ord + use<> {
        let wrong = self.rows.entries.iter().filter(|row| letter(row, scale).is_some());
        (self.rows.entries.len(), Reverse(self.findings.len()), Reverse(wrong.count()))
    }
}

/// The reading of the most merit.
pub fn read(output: &Output) -> Reading {
    let register = Register::new(output.class);
    let scale = &output.policy.scale;
    let mut best: Option<Reading> = None;
    for proposal in &proposals(output.text, &register, scale) {
        for lenient in [false, true] {
            let to_beat = best.as_ref().map_or(&[][..], |best| &best.rows.parts);
            let reading = read_by(output, proposal, register.clone(), lenient, to_beat);
            let has_all = reading.rows.entries.len() == output.class.len();
            let is_better = |best: &Reading| {
                reading.merit(scale) > best.merit(scale)
                    && !drops_the_ranks(&reading.rows.entries, &best.rows.entries)
            };
            if best.as_ref().is_none_or(is_better) {
                if has_all && reading.findings.is_empty() {
                    return reading;
                }
                best = Some(reading);
            }
            if has_all {
                break;
            }
        }
    }
    best.unwrap_or_else(|| account(output, Rows::default(), Vec::new(), None, None))
}

/// `borrowed` is a title or a footer that a row has taken a field from.
fn account(
    output: &Output,
    rows: Rows,
    labels: Vec<&str>,
    mut reader: Option<RowReader>,
    borrowed: Option<&str>,
) -> Reading {
    let outside = Outside::new(output, &rows, labels);
    let mut passed_over = PassedOver::default();
    let fault = "reads as a title or a footer, and the row lacks a field without it";
    let borrowed = borrowed.map(|line| outside.on_the_class(line, fault));
    let incomplete = outside.account(&mut reader, &mut passed_over).or(borrowed);
    Reading::new(output, rows, incomplete, passed_over)
}

/// Whether a reading only passes over a number that the other one reads as a rank. A number that
/// changes from row to row is a field, even if passing over it would break fewer rules.
fn drops_the_ranks(rows: &[Entry], other: &[Entry]) -> bool {
    other.windows(2).any(|pair| pair[0].rank != pair[1].rank)
        && rows.len() == other.len()
        && rows.iter().all(|row| row.rank.is_none())
        && rows.iter().zip(other).all(|(row, ranked)| row.percent == ranked.percent)
}

/// The labels that stand on a row's lines before its first field and after its last.
struct Margins<'a> {
    before: Vec<&'a str>,
    after: Vec<&'a str>,
    /// Rows share a line, as in compact JSON. All that stands between two of them is in `before`.
    share_lines: bool,
}

/// A lenient reading takes a row without its letter, and a first row that follows a prompt. It is
/// tried second, so that such a line never takes the place of a student's proper row.
///
/// It gives up once it has fallen too far behind the best rows so far to overtake them.
fn read_by(
    output: &Output,
    proposal: &Proposal,
    register: Register,
    lenient: bool,
    best: &[Range<usize>],
) -> Reading {
    let Output { class, text, .. } = *output;
    let mut reader = RowReader::new(text, &proposal.slots, &output.policy.scale, register);
    let first = proposal.rows.iter().fold(usize::MAX, |it, row| it.min(row.start));
    let margins = Margins::learn(output, &mut reader, first);
    reader.takes = if lenient { Takes::Lenient } else { Takes::Whole };
    let slack = class.len() - best.len() + 1;
    let limit = |found: usize| best.get(found + slack).map_or(text.len(), |row| row.end);
    let mut rows = Rows::default();
    let mut borrowed = None;
    let mut at = 0;
    while rows.parts.len() < class.len()
        && let Some((row, fields)) = reader.next_row(at..limit(rows.parts.len()))
    {
        let lines = lines_of(text, at, fields.clone());
        at = fields.end;
        let start =
            margins.start(output, lines.start..fields.start, rows.parts.is_empty(), lenient);
        // What is cut off is held against no rule, and that may be a row's letter.
        if let (Some(start), Some(end)) = (start, margins.end(text, at..lines.end))
            && (output.ending == Ending::Whole || !row.letter.is_empty())
        {
            if rows.parts.is_empty() {
                rows.layout = reader.describe(start..end);
                // In a larger class, the other rows show which lines are a row's own.
                borrowed = reader.borrowed_line(start..end).filter(|_| class.len() == 1);
            }
            reader.register.take(row.student);
            rows.entries.push(row);
            rows.parts.push(start..end);
            at = end;
        }
    }
    let inner = proposal.slots.iter().filter_map(|slot| match slot {
        Slot::Label(label) => Some(*label),
        _ => None,
    });
    let labels = inner.chain(margins.before).chain(margins.after).collect();
    account(output, rows, labels, Some(reader), borrowed)
}

impl<'a> Margins<'a> {
    /// What most of the rows near this place have before and after their fields.
    fn learn(output: &Output<'a>, reader: &mut RowReader, place: usize) -> Self {
        let text = output.text;
        let mut sample = around(text, place..place, SAMPLE_BYTES);
        let mut rows = Vec::new();
        while rows.len() < SAMPLE_ROWS
            && let Some((row, fields)) = reader.next_row(sample.clone())
        {
            rows.push((row.student, lines_of(text, sample.start, fields.clone()), fields.clone()));
            sample.start = fields.end;
        }
        let pairs = rows.array_windows().map(|[(.., one), (.., next)]| &text[one.end..next.end]);
        let sharing = pairs.filter(|text| !text.contains('\n')).count();
        let mut share_lines = sharing > 0 && 2 * sharing >= rows.len() - 1;
        let befores = rows.iter().map(|(_, lines, row)| lines.start..row.start);
        let afters = rows.iter().map(|(_, lines, row)| row.end..lines.end);
        let mut before = usual(output, befores.skip(share_lines.into()));
        let mut after = usual(output, afters.filter(|_| !share_lines));
        if let [(student, ..)] = rows[..] {
            let names = [output.class[student].first(), output.class[student].last()];
            let has_a_name = |labels: &[&str]| labels.iter().any(|label| names.contains(label));
            if before.len() > MOST_LONE_LABELS || has_a_name(&before) {
                before.clear();
            }
            if has_a_name(&after) {
                after.clear();
            }
            share_lines = after.len() > MOST_LONE_LABELS;
        }
        Margins { before, after, share_lines }
    }

    /// Where a row starts, given the part of its line before its first field. `None` if that part
    /// is not what the other rows have there.
    fn start(
        &self,
        output: &Output,
        part: Range<usize>,
        is_first: bool,
        lenient: bool,
    ) -> Option<usize> {
        let before = tokens(output.text, part.clone());
        if texts(before.clone()).eq(self.before.iter().copied()) {
            return Some(part.start);
        }
        if !(self.share_lines || (is_first && lenient)) {
            return None;
        }
        let before: Vec<Token> = before.collect();
        let pairs = before.iter().rev().zip(self.before.iter().rev());
        let shared = pairs.take_while(|(token, label)| token.text == **label).count();
        let (prompt, labels) = before.split_at(before.len() - shared);
        let nearest = &prompt[prompt.len().saturating_sub(MOST_LABELS)..];
        let is_prompt = || {
            prompt.iter().any(|token| token.value.is_none())
                && output.mentions.all(output.text, nearest).is_empty()
        };
        // What stands before the labels is left outside the row, and is judged there.
        let has_labels = shared == self.before.len() || (is_first && self.share_lines);
        let fits = has_labels && (!is_first || prompt.is_empty() || is_prompt());
        fits.then(|| labels.first().map_or(part.end, |label| label.start))
    }

    /// The same for its end, given the part of its line after its last field.
    fn end(&self, text: &str, part: Range<usize>) -> Option<usize> {
        if self.share_lines {
            return Some(part.start);
        }
        texts(tokens(text, part.clone())).eq(self.after.iter().copied()).then_some(part.end)
    }
}

/// The commonest labels in these parts of the text, and of equally common ones the fewest.
fn usual<'a>(output: &Output<'a>, parts: impl Iterator<Item = Range<usize>>) -> Vec<&'a str> {
    let Output { text, policy, .. } = *output;
    let all: Vec<Vec<Token>> =
        parts.map(|part| tokens(text, part).take(MOST_LABELS).collect()).collect();
    let labels = |one: &[Token<'a>]| Vec::from_iter(texts(one.iter().copied()));
    let count = |one: &[Token<'a>]| all.iter().filter(|other| labels(other) == labels(one)).count();
    let usual = all.iter().max_by_key(|one| (count(one), Reverse(one.len())));
    let are_labels = |usual: &&Vec<Token<'a>>| {
        let varies = output.class.len() == 1
            && 2 * count(usual) <= all.len()
            && usual.iter().any(|it| it.value.is_some());
        !varies
            && (0..usual.len()).all(|at| is_label(text, usual, at, at > 0, &policy.scale))
            && (usual.len() < 2 || output.mentions.all(text, usual).is_empty())
    };
    usual.filter(are_labels).map_or(Vec::new(), |usual| labels(usual))
}

fn texts<'a>(tokens: impl Iterator<Item = Token<'a>>) -> impl Iterator<Item = &'a str> {
    tokens.map(|token| token.text)
}

/// The whole lines that a part lies on, but nothing before `floor`. On a very long line the search
/// for the end gives up, so that a report on one line takes linear time.
fn lines_of(text: &str, floor: usize, part: Range<usize>) -> Range<usize> {
    const FARTHEST_END: usize = 1024;
    let bytes = text.as_bytes();
    let limit = text.floor_char_boundary(part.end + FARTHEST_END);
    let start = memrchr(b'\n', &bytes[floor..part.start]).map_or(floor, |at| floor + at + 1);
    start..memchr(b'\n', &bytes[part.end..limit]).map_or(limit, |at| part.end + at + 1)
}
