//! Reads a whole report by one layout: titles, a row for each student, then a footer.

use std::cmp::Reverse;
use std::ops::Range;

use memchr::{memchr, memrchr};

use super::infer::{Proposal, around, is_label, proposals};
use super::layout::{RowReader, Slot};
use super::outside::Outside;
use super::register::{Mentions, Register};
use super::tokens::{Token, tokens};
use super::{Printed, Reading};
use crate::base::finding::Ending;
use crate::grades::model::Student;
use crate::grades::policy::Scale;

/// How many rows, from how many bytes, show which labels stand before and after the fields.
const SAMPLE_ROWS: usize = 32;
const SAMPLE_BYTES: usize = 64 * 1024;
/// On either side of a row's fields.
const MOST_LABELS: usize = 64;
/// With only one row to go by, more words than this beside it are a prompt or a footer.
const MOST_LONE_LABELS: usize = 3;

/// The reading that finds the most rows and, among those, breaks the fewest rules.
pub fn read<'a>(
    class: &[Student],
    text: &'a str,
    scale: &Scale,
    ending: Ending,
    rules_broken: impl Fn(&Reading) -> usize,
) -> Reading<'a> {
    let mut register = Register::new(class);
    let proposals = proposals(text, &mut register, scale);
    let output = Output { class, text, scale, ending, mentions: Mentions::new(class) };
    let mut best: Option<(_, Reading)> = None;
    'search: for proposal in &proposals {
        for lenient in [false, true] {
            let reading = output.read(
                proposal,
                register.clone(),
                lenient,
                best.as_ref().map_or(&[], |(_, best)| &best.rows),
            );
            let (found, broken) = (reading.rows.len(), rules_broken(&reading));
            let merit = (found, Reverse(broken));
            if best
                .as_ref()
                .is_none_or(|(top, best)| merit > *top && !drops_the_ranks(&reading, best))
            {
                best = Some((merit, reading));
            }
            match best.as_ref().map(|(top, _)| *top) {
                Some((all, Reverse(0))) if all == class.len() => break 'search,
                _ if found == class.len() => break,
                _ => {}
            }
        }
    }
    best.map_or_else(|| output.reading(Vec::new(), Vec::new(), None), |(_, reading)| reading)
}

/// Whether a reading only passes over a number that the other one reads as a rank. A number that
/// changes from row to row is a field, even if passing over it would break fewer rules.
fn drops_the_ranks(reading: &Reading, other: &Reading) -> bool {
    let is_same_but_unranked =
        |(row, ranked): (&Printed, &Printed)| row.rank.is_none() && row.percent == ranked.percent;
    other.rows.windows(2).any(|pair| pair[0].rank != pair[1].rank)
        && reading.rows.len() == other.rows.len()
        && reading.rows.iter().zip(&other.rows).all(is_same_but_unranked)
}

/// An output, and what is known before it is read.
pub struct Output<'a, 'c> {
    pub class: &'c [Student],
    pub text: &'a str,
    pub scale: &'c Scale,
    pub ending: Ending,
    pub mentions: Mentions<'c>,
}

/// The labels that stand on a row's lines before its first field and after its last.
#[derive(Default)]
struct Margins<'a> {
    before: Vec<&'a str>,
    after: Vec<&'a str>,
    /// Rows share a line, as in compact JSON. All that stands between two of them is in `before`.
    share_lines: bool,
}

impl<'a> Output<'a, '_> {
    /// A lenient reading takes a row without its letter, and a first row that follows a prompt. It
    /// is tried second, so that such a line never takes the place of a student's proper row.
    ///
    /// It gives up once it has fallen too far behind the best rows so far to overtake them.
    fn read(
        &self,
        proposal: &Proposal<'a>,
        register: Register,
        lenient: bool,
        best: &[Printed],
    ) -> Reading<'a> {
        let text = self.text;
        let mut reader = RowReader::new(text, &proposal.slots, self.scale, register);
        let margins = self.margins(&mut reader, proposal.start);
        reader.lenient = lenient;
        let (mut rows, mut at) = (Vec::<Printed>::with_capacity(self.class.len()), 0);
        let slack = self.class.len() - best.len() + 1;
        let limit = |found: usize| best.get(found + slack).map_or(text.len(), |row| row.part.end);
        while rows.len() < self.class.len()
            && let Some(row) = reader.next_row(at..limit(rows.len()))
        {
            let lines = lines_of(text, at, row.part.clone());
            at = row.part.end;
            let is_first = rows.is_empty();
            let start = self.start(lines.start..row.part.start, &margins, is_first, lenient);
            let end = match margins.share_lines {
                true => Some(at),
                false => texts(tokens(text, at..lines.end))
                    .eq(margins.after.iter().copied())
                    .then_some(lines.end),
            };
            // What is cut off is held against no rule, and that may be a row's letter.
            let is_whole = self.ending == Ending::Whole || !row.letter.is_empty();
            if let (Some(start), Some(end), true) = (start, end, is_whole) {
                reader.register.has_row[row.student] = true;
                rows.push(Printed { part: start..end, ..row });
                at = end;
            }
        }
        let inner = proposal.slots.iter().filter_map(|slot| match slot {
            Slot::Label(label) => Some(*label),
            _ => None,
        });
        self.reading(rows, inner.chain(margins.before).chain(margins.after).collect(), Some(reader))
    }

    fn reading(
        &self,
        rows: Vec<Printed<'a>>,
        labels: Vec<&str>,
        reader: Option<RowReader>,
    ) -> Reading<'a> {
        let (incomplete, passed_over) =
            Outside { output: self, rows: &rows, labels }.account(reader);
        Reading { text: self.text, rows, incomplete, passed_over, is_typed: false }
    }

    /// Where a row starts, given the part of its line before its first field. `None` if that part
    /// is not what the other rows have there.
    fn start(
        &self,
        part: Range<usize>,
        margins: &Margins,
        is_first: bool,
        lenient: bool,
    ) -> Option<usize> {
        let before = tokens(self.text, part.clone());
        if texts(before.clone()).eq(margins.before.iter().copied()) {
            return Some(part.start);
        }
        if !(margins.share_lines || (is_first && lenient)) {
            return None;
        }
        let before: Vec<Token> = before.collect();
        let pairs = before.iter().rev().zip(margins.before.iter().rev());
        let shared = pairs.take_while(|(token, label)| token.text == **label).count();
        let (prompt, labels) = before.split_at(before.len() - shared);
        let is_prompt = prompt.iter().any(|token| token.value.is_none())
            && self
                .mentions
                .first(self.text, &prompt[prompt.len().saturating_sub(MOST_LABELS)..])
                .is_none();
        let has_labels = shared == margins.before.len();
        // What stands before the labels is left outside the row, and is judged there.
        let fits = match is_first {
            true => (has_labels || margins.share_lines) && (is_prompt || prompt.is_empty()),
            false => has_labels,
        };
        fits.then(|| labels.first().map_or(part.end, |label| label.start))
    }

    /// What most of the rows near this place have before and after their fields.
    fn margins(&self, reader: &mut RowReader<'a, '_>, place: usize) -> Margins<'a> {
        let text = self.text;
        let sample = around(text, place..place, SAMPLE_BYTES);
        let (mut at, mut rows, mut student) = (sample.start, Vec::new(), 0);
        while rows.len() < SAMPLE_ROWS
            && let Some(row) = reader.next_row(at..sample.end)
        {
            rows.push((lines_of(text, at, row.part.clone()), row.part.clone()));
            (at, student) = (row.part.end, row.student);
        }
        let sharing = rows
            .windows(2)
            .filter(|pair| !text[pair[0].1.end..pair[1].1.end].contains('\n'))
            .count();
        let share_lines = sharing > 0 && 2 * sharing >= rows.len() - 1;
        let befores =
            rows.iter().skip(share_lines.into()).map(|(lines, row)| lines.start..row.start);
        let afters = rows.iter().filter(|_| !share_lines).map(|(lines, row)| row.end..lines.end);
        let mut margins =
            Margins { before: self.usual(befores), after: self.usual(afters), share_lines };
        if rows.len() == 1 {
            let names = [self.class[student].first(), self.class[student].last()];
            let has_a_name = |labels: &[&str]| labels.iter().any(|label| names.contains(label));
            if margins.before.len() > MOST_LONE_LABELS || has_a_name(&margins.before) {
                margins.before.clear();
            }
            if has_a_name(&margins.after) {
                margins.after.clear();
            }
            margins.share_lines = margins.after.len() > MOST_LONE_LABELS;
        }
        margins
    }

    /// The commonest labels in these parts of the text, and of equally common ones the fewest.
    fn usual(&self, parts: impl Iterator<Item = Range<usize>>) -> Vec<&'a str> {
        let all: Vec<Vec<Token>> =
            parts.map(|part| tokens(self.text, part).take(MOST_LABELS).collect()).collect();
        let count = |one: &[Token]| {
            let is_same =
                |other: &&Vec<Token>| texts(other.iter().copied()).eq(texts(one.iter().copied()));
            all.iter().filter(is_same).count()
        };
        let usual = all.iter().max_by_key(|one| (count(one), Reverse(one.len())));
        let are_labels = |usual: &&Vec<Token>| {
            (0..usual.len()).all(|at| is_label(self.text, usual, at, at > 0, self.scale))
                && (usual.len() < 2 || self.mentions.first(self.text, usual).is_none())
        };
        usual.filter(are_labels).map_or(Vec::new(), |usual| texts(usual.iter().copied()).collect())
    }
}

fn texts<'a>(tokens: impl Iterator<Item = Token<'a>>) -> impl Iterator<Item = &'a str> {
    tokens.map(|token| token.text)
}

/// The whole lines that a part lies on, but nothing before `floor`. On a very long line the search
/// for the end gives up, so that a report on one line takes linear time.
fn lines_of(text: &str, floor: usize, part: Range<usize>) -> Range<usize> {
    const FARTHEST_END: usize = 1024;
    let (bytes, limit) = (text.as_bytes(), text.floor_char_boundary(part.end + FARTHEST_END));
    let start = memrchr(b'\n', &bytes[floor..part.start]).map_or(floor, |at| floor + at + 1);
    start..memchr(b'\n', &bytes[part.end..limit]).map_or(limit, |at| part.end + at + 1)
}
