//! `grades.complete`: accounts for the text outside the rows, and for the students without one.

use std::ops::Range;

use super::layout::RowReader;
use super::register::{Mention, Mentions};
use super::tokens::{Token, around, tokens};
use crate::base::Finding;
use crate::base::RuleId::GradesComplete;
use crate::base::finding::{Ending, PassedOver};
use crate::base::text::{counted, joined, quoted};
use crate::spec::grades::model::Student;
use crate::spec::grades::policy::Policy;
use crate::spec::grades::relations::{
    Breach, Entry, full_name, missing_row, namesakes, sorted, wrong_scores,
};

/// Words that excuse a student's names beside numbers.
const SINGLING_OUT: &str = "top best highest lowest worst bottom max min maximum minimum median \
    winner valedictorian honor honors honour honours congratulations failing failed";
/// Words that excuse the form of a row, as do those above.
const SUMMARY: &str = "class average averages avg mean total totals overall summary statistics stats \
    count counts distribution histogram deviation scale range example format students pass";
/// What programs print for a slot that was never filled.
const UNSET: &str = "null nil none undefined nan";
/// A longer line is looked at in pieces, which bounds the memory.
const LONGEST_PIECE: usize = 256 * 1024;
/// Once a student is known to lack a row, more text than this adds nothing to the message.
const PIECES_TO_EXPLAIN: usize = 2000;

/// An output, and what is known before it is read.
pub struct Output<'a> {
    pub class: &'a [Student],
    pub text: &'a str,
    pub policy: &'a Policy,
    pub ending: Ending,
    pub mentions: Mentions<'a>,
}

/// The rows of a report, and where each stands in its text.
#[derive(Default)]
pub struct Rows {
    pub entries: Vec<Entry>,
    pub parts: Vec<Range<usize>>,
}

impl<'a> Output<'a> {
    pub fn new(class: &'a [Student], text: &'a str, policy: &'a Policy, ending: Ending) -> Self {
        Output { class, text, policy, ending, mentions: Mentions::new(class) }
    }

    /// The breach with the text that shows it, given where each row stands.
    pub fn finding(
        &self,
        Breach { rule, message, shown_by }: Breach,
        rows: &[Range<usize>],
    ) -> Finding {
        let Some((students, shown)) = shown_by else {
            return Finding::new(rule, message, self.whole_class(), self.text);
        };
        let text: String = rows[shown].iter().map(|row| &self.text[row.clone()]).collect();
        Finding::new(rule, message, students, &text)
    }

    /// The students of a finding that concerns nobody in particular. The bound keeps it from
    /// costing more memory than the judging did.
    pub fn whole_class(&self) -> Range<usize> {
        0..self.class.len().min(10_000)
    }
}

pub struct Outside<'r> {
    pub output: &'r Output<'r>,
    pub rows: &'r Rows,
    /// The labels that every row has. They tell nothing about other text.
    pub labels: Vec<&'r str>,
}

/// What a piece of text, or the heading above it, says that it is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Excuse {
    None,
    Summary,
    SinglingOut,
}

impl Outside<'_> {
    /// The first way in which the report is not complete, and the text that was passed over.
    pub fn account(&self, mut reader: Option<RowReader>) -> (Option<Finding>, PassedOver) {
        let Output { class, text, ending, .. } = *self.output;
        let mut passed_over = PassedOver::default();
        let mut left =
            if self.rows.parts.len() < class.len() { PIECES_TO_EXPLAIN } else { usize::MAX };
        let row_lines = self.rows.parts.first().map_or(1, |row| {
            text[row.clone()].lines().filter(|line| line.contains(char::is_alphanumeric)).count()
        });
        let starts = [0].into_iter().chain(self.rows.parts.iter().map(|row| row.end));
        let ends = self.rows.parts.iter().map(|row| row.start).chain([text.len()]);
        for (start, end) in starts.zip(ends).filter(|(start, end)| start < end) {
            let is_cut = ending == Ending::CutOff && end == text.len();
            let is_within_a_line =
                start > 0 && end < text.len() && !text.as_bytes()[start - 1..end].contains(&b'\n');
            let mut heading = Excuse::None;
            for piece in pieces(text, start..end, row_lines).take(left) {
                left -= 1;
                if !is_cut
                    && let Some(finding) =
                        self.judge(piece.clone(), &mut heading, start > 0, reader.as_mut())
                {
                    return (Some(finding), passed_over);
                }
                if is_within_a_line && tokens(text, piece.clone()).next().is_some() {
                    let message = format!(
                        "{} stands between two rows, and is part of neither",
                        quoted(text[piece].trim())
                    );
                    return (
                        Some(Finding::new(
                            GradesComplete,
                            message,
                            self.output.whole_class(),
                            text,
                        )),
                        passed_over,
                    );
                }
                passed_over.add(&text[piece]);
            }
        }
        (self.missing().filter(|_| ending == Ending::Whole), passed_over)
    }

    /// A finding, if this piece is a row that went wrong. A heading speaks for the pieces below it.
    fn judge(
        &self,
        piece: Range<usize>,
        heading: &mut Excuse,
        follows_a_row: bool,
        reader: Option<&mut RowReader>,
    ) -> Option<Finding> {
        let Output { text, policy: Policy { scale, .. }, mentions, .. } = self.output;
        let all: Vec<Token> = tokens(text, piece.clone()).collect();
        let is_kept = |token: &&Token| token.value.is_some() || !self.labels.contains(&token.text);
        let mut own: Vec<Token> = all.iter().filter(is_kept).copied().collect();
        let has_labels = own.len() < all.len();
        let has_numbers = own.iter().any(|token| token.value.is_some());
        // The names may stand side by side, or with other fields between them.
        let is_word = |token: &Token| token.value.is_none() && !token.is_grade(scale);
        let words: Vec<Token> = own.iter().copied().filter(is_word).collect();
        let mention = [&own, &words]
            .into_iter()
            .filter(|_| has_numbers)
            .find_map(|tokens| mentions.first(text, tokens));
        own.retain(|token| {
            mention.as_ref().is_none_or(|mention| !mention.starts.contains(&token.start))
        });

        // Words on a line below the names are about something else.
        let name_at = mention.as_ref().map_or(piece.end, |mention| mention.starts[0]);
        let last = text[name_at..piece.end].find('\n').map_or(piece.end, |end| name_at + end);
        let says = |words| {
            own.iter().any(|token| token.start < last && token.is_among(words) && is_word(token))
        };
        let excuse = match (says(SINGLING_OUT), says(SUMMARY)) {
            (true, _) => Excuse::SinglingOut,
            (_, true) => Excuse::Summary,
            _ => Excuse::None,
        };
        let written = text[piece.clone()].trim();
        // Above the rows, a line such as `Class report` is a title and speaks for nothing.
        let opens_list = excuse == Excuse::SinglingOut && written.ends_with(':');
        if mention.is_none() && (opens_list || (follows_a_row && !has_numbers)) {
            *heading = excuse.max(*heading);
        }
        let excuse = excuse.max(*heading);
        let has_row_form = || self.has_row_form(&own, has_labels, follows_a_row);
        // A prompt may name the student whose scores it asks for.
        let is_prompt = || says("enter") && !has_row_form();
        let fits_the_layout =
            || has_numbers && reader.is_some_and(|reader| reader.has_any_row(piece.clone()));
        match mention {
            Some(mention) if excuse < Excuse::SinglingOut && !is_prompt() => {
                let (student, message) = self.explain(&mention, &own, written);
                Some(Finding::new(GradesComplete, message, [student], &text[piece]))
            }
            None if excuse == Excuse::None && has_row_form() => {
                let message = format!("{} has the names of nobody in the input", quoted(written));
                Some(Finding::new(GradesComplete, message, self.output.whole_class(), text))
            }
            None if excuse == Excuse::None => fits_the_layout().then(|| {
                let message = format!("{} is a row too many", quoted(written));
                Finding::new(GradesComplete, message, self.output.whole_class(), text)
            }),
            _ => None,
        }
    }

    /// Five numbers in a run, or two names with a percentage and a letter, or unset values.
    fn has_row_form(&self, tokens: &[Token], has_labels: bool, follows_a_row: bool) -> bool {
        let Output { text, policy: Policy { scale, .. }, .. } = *self.output;
        let mut runs = tokens.chunk_by(|one, next| one.value.is_some() && next.value.is_some());
        let has_scores = runs.any(|run| run[0].value.is_some() && are_scores(text, run));

        let count =
            |test: &dyn Fn(&Token) -> bool| tokens.iter().filter(|token| test(token)).count();
        let (grades, numbers) =
            (count(&|word| word.is_grade(scale)), count(&|token| token.value.is_some()));
        let words = tokens.len() - grades - numbers;
        let is_graded = |number: &Token, grade: &Token| {
            let is_percent = number.has_percent_sign(text) || (follows_a_row && words == 2);
            grades == 1 && grade.is_grade(scale) && number.value.is_some() && is_percent
        };
        let has_grade = tokens.array_windows().any(|[one, next]| match words {
            // A legend such as `A: 90%` puts the letter first.
            0 => !has_labels && is_graded(one, next),
            1 => false,
            _ => is_graded(one, next) || is_graded(next, one),
        });
        let unset = count(&|word| word.is_among(UNSET));
        has_scores || has_grade || unset > 1 || (unset == 1 && words == 1 && numbers > 0)
    }

    /// Whose row this would be, and what is wrong with it. `values` are its tokens but the names.
    fn explain(&self, mention: &Mention, values: &[Token], written: &str) -> (usize, String) {
        let Output { class, text, policy: Policy { scale, .. }, .. } = *self.output;
        let mentioned = &class[mention.student];
        let name = full_name(mentioned);
        let written = quoted(written);
        if !mention.is_exact {
            return (
                mention.student,
                format!("{written} changes the case or the punctuation of the name {name}"),
            );
        }
        let is_field =
            |token: &&Token| !self.labels.contains(&token.text) || !numbers_a_label(text, token);
        let fields: Vec<Option<f64>> =
            values.iter().filter(is_field).map(|token| token.value).collect();
        let numbers: Vec<f64> = fields.iter().flatten().copied().collect();
        let has_scores = |student: &usize| {
            let own = sorted(class[*student].scores()).map(f64::from);
            fields.array_windows().any(|run: &[_; 5]| {
                let mut run = run.map(|value| value.unwrap_or(f64::NAN));
                run.sort_by(f64::total_cmp);
                run == own
            })
        };
        let namesakes = namesakes(class, mentioned.first(), mentioned.last());
        let has_row = self.has_row();
        let mut without_row = namesakes.iter().copied().filter(|&student| !has_row[student]);
        let Some(student) = without_row.clone().find(has_scores).or(without_row.next()) else {
            return (mention.student, format!("{name} has a row too many: {written}"));
        };
        let percent = values
            .iter()
            .filter(is_field)
            .filter(|token| token.value.is_some())
            .position(|token| token.has_percent_sign(text));
        let letter =
            if values.iter().any(|word| word.is_grade(scale)) { "" } else { "the letter and " };
        let message = match numbers.len() {
            5 if has_scores(&student) && percent.is_none() => {
                format!("{written} lacks {letter}the percentage")
            }
            ..=1 => format!("{written} lacks {letter}the scores"),
            count @ ..=5 => format!("{written} lacks {letter}{}", counted(6 - count, "score")),
            6 if !has_scores(&student) => {
                let mut listed = numbers.clone();
                listed.remove(percent.unwrap_or(0));
                wrong_scores(&class[student], &joined(listed, " "))
            }
            _ => format!(
                "{written} does not fit the layout: a row has only names, a percentage, a letter, five scores, a rank and labels that all rows share"
            ),
        };
        (student, message)
    }

    fn has_row(&self) -> Vec<bool> {
        let mut has_row = vec![false; self.output.class.len()];
        self.rows.entries.iter().for_each(|row| has_row[row.student] = true);
        has_row
    }

    /// The first student without a row, with the lines that have both of their names.
    fn missing(&self) -> Option<Finding> {
        let Output { class, text, .. } = *self.output;
        let index = self.has_row().iter().position(|has_row| !has_row)?;
        let names = [class[index].first(), class[index].last()];
        let mut finding =
            self.output.finding(missing_row(class, index, self.rows.parts.len()), &[]);
        let lines =
            text.split_inclusive('\n').filter(|line| names.iter().all(|name| line.contains(name)));
        finding.actual = Finding::bounded(&lines.take(finding.items.len()).collect::<String>());
        // With no row at all there is no layout, so a row of several lines was not recognised above.
        if self.rows.parts.is_empty()
            && let [Some(first), Some(last)] = names.map(|name| text.find(name))
        {
            let start = first.min(last);
            let near = quoted(&text[start..around(text, start..start, 400).end]);
            finding.message +=
                &format!("; no layout finds a percentage and those scores in {near}");
        }
        Some(finding)
    }
}

/// True for the numbers of `Test1` and `Test 1:`.
fn numbers_a_label(text: &str, number: &Token) -> bool {
    text[..number.start].ends_with(char::is_alphabetic) || text[number.end()..].starts_with(':')
}

/// Whether a run of numbers holds five that are no date, time or range, and do not number columns.
fn are_scores(text: &str, run: &[Token]) -> bool {
    let is_joined =
        |one: &Token, next: &Token| matches!(&text[one.end()..next.start], "/" | ":" | "-" | ".");
    let groups = run.chunk_by(is_joined).filter(|group| !matches!(group.len(), 2 | 3));
    let values: Vec<f64> = groups.flatten().filter_map(|token| token.value).collect();
    let counts_up = |&[one, next]: &[f64; 2]| next == one + 1.0 || (next == 1.0 && one > 1.0);
    values.len() >= 5 && !(values[0] <= 1.0 && values.array_windows().all(counts_up))
}

/// Splits a part into pieces with as many lines of text as a row has. An empty line ends a piece.
fn pieces(text: &str, part: Range<usize>, row_lines: usize) -> impl Iterator<Item = Range<usize>> {
    let mut at = part.start;
    std::iter::from_fn(move || {
        let start = at;
        let mut lines = 0;
        let limit = text.floor_char_boundary(part.end.min(start + LONGEST_PIECE));
        for line in text[start..limit].split_inclusive('\n') {
            at += line.len();
            lines += usize::from(line.contains(char::is_alphanumeric));
            if lines >= row_lines || line.trim().is_empty() {
                break;
            }
        }
        (at > start).then_some(start..at)
    })
}
