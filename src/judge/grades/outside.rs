//! `grades.complete`: accounts for the text outside the rows, and for the students without one.
//!
//! No word excuses anything. Text about a student must agree with their row, and text in the form of
//! a row that names nobody must hold figures of the class.

use std::cell::OnceCell;
use std::ops::Range;

use super::figures::{Grade, Number, Truth};
use super::layout::{RowReader, breaks, tidy_letter};
use super::register::{Mention, Mentions};
use super::tokens::{Token, around, signed_letter, token, token_start, tokens};
use crate::base::Finding;
use crate::base::RuleId::GradesComplete;
use crate::base::finding::{Ending, PassedOver};
use crate::base::statistics::{GRADED, MEAN};
use crate::base::text::{counted, joined, quoted};
use crate::spec::grades::model::Student;
use crate::spec::grades::policy::Policy;
use crate::spec::grades::relations::{
    Breach, Entry, full_name, missing_row, namesakes, wrong_scores,
};

/// What programs print for a value that was never set.
const UNSET: &str = "null nil none undefined nan";
/// A longer line is looked at in pieces, which bounds the memory.
const LONGEST_PIECE: usize = 256 * 1024;
/// Once a student is known to lack a row, more text than this adds nothing to the message.
const PIECES_TO_EXPLAIN: usize = 2000;
const MOST_SEEN: usize = 200;
const STRAY: &str = "stands between two rows, and is part of neither";
const ROW: &str = "a row has only names, a percentage, a letter, five scores, a rank and labels that all rows share";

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
    /// How they were read, in a line.
    pub layout: Option<String>,
}

impl<'a> Output<'a> {
    pub fn new(class: &'a [Student], text: &'a str, policy: &'a Policy, ending: Ending) -> Self {
        Output { class, text, policy, ending, mentions: Mentions::new(class) }
    }

    /// The breach with the text that shows it, given where each row stands.
    pub fn finding(&self, breach: Breach, rows: &[Range<usize>]) -> Finding {
        let Breach { rule, message, shown_by } = breach;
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

pub struct Outside<'a> {
    output: &'a Output<'a>,
    rows: &'a Rows,
    /// The labels that every row has. They tell nothing about other text.
    labels: Vec<&'a str>,
    /// How many line breaks a row has within it.
    breaks: usize,
    truth: Truth<'a>,
    /// For each student, the index of their row.
    row_of: OnceCell<Vec<Option<u32>>>,
}

/// A row that is no student's, or a line with those that continue it.
#[derive(Default)]
struct Piece<'a> {
    part: Range<usize>,
    fits_the_layout: bool,
    mentions: Vec<Mention>,
    /// Those of its own: no labels, names or letters.
    words: Vec<Token<'a>>,
    numbers: Vec<Number>,
    grades: Vec<Grade>,
}

impl<'a> Outside<'a> {
    pub fn new(output: &'a Output<'a>, rows: &'a Rows, labels: Vec<&'a str>) -> Self {
        let breaks = rows.parts.first().map_or(0, |row| breaks(&output.text[row.clone()]));
        let truth = Truth::new(output.class, &rows.entries, &output.policy.scale);
        Outside { output, rows, labels, breaks, truth, row_of: OnceCell::new() }
    }

    /// The first way in which the report is not complete. Notes the text that is passed over.
    pub fn account(
        &self,
        reader: &mut Option<RowReader>,
        passed: &mut PassedOver,
    ) -> Option<Finding> {
        let Output { class, text, ending, .. } = *self.output;
        let parts = &self.rows.parts;
        let mut left = if parts.len() < class.len() { PIECES_TO_EXPLAIN } else { usize::MAX };
        let starts = [0].into_iter().chain(parts.iter().map(|row| row.end));
        let ends = parts.iter().map(|row| row.start).chain([text.len()]);
        let mut seen: Vec<&str> = Vec::new();
        for (start, end) in starts.zip(ends) {
            let mut at = start;
            let is_cut = ending == Ending::CutOff && end == text.len();
            let is_in_a_line =
                at > 0 && end < text.len() && !text.as_bytes()[at - 1..end].contains(&b'\n');
            let mut has_heading = false;
            let above_a_row = seen.len();
            while let Some(first) = token_start(&text[..end], at).filter(|_| left > 0) {
                let line_start = text[at..first].rfind('\n').map_or(at, |end| at + end + 1);
                let piece = self.next_piece(line_start..end, reader);
                let written = &text[piece.part.clone()];
                let stray = || self.on_the_class(written, STRAY);
                // Words that also stand above a row, as those of a title or a tag do, say nothing new.
                let is_new =
                    |seen: &[&str]| piece.words.iter().any(|word| !seen.contains(&word.text));
                let has_words =
                    is_new(&seen[..if piece.fits_the_layout { above_a_row } else { 0 }]);
                // The title is no heading for a copy of a row's scores.
                let is_headed = has_heading && (start > 0 || piece.numbers.len() < 5);
                let fault = self.fault(&piece, !has_words && !is_headed);
                if let Some(fault) = fault.or_else(|| is_in_a_line.then(stray)).filter(|_| !is_cut)
                {
                    return Some(fault);
                }
                if piece.mentions.is_empty() && is_new(&seen[..above_a_row]) {
                    has_heading = is_new(&seen) && piece.is_heading(written);
                    let words = piece.words.iter().map(|word| word.text);
                    seen.extend(words.take(MOST_SEEN - seen.len()));
                }
                passed.add(written);
                at = piece.part.end;
                left -= 1;
            }
        }
        (parts.len() < class.len() && ending == Ending::Whole).then(|| self.missing())?
    }

    /// The piece that this part of the text starts with.
    fn next_piece(&self, part: Range<usize>, reader: &mut Option<RowReader>) -> Piece<'a> {
        let text = self.output.text;
        let line_from = |at: usize| {
            let limit = text.floor_char_boundary(part.end.min(at + LONGEST_PIECE));
            at..text[at..limit].find('\n').map_or(limit, |end| at + end + 1)
        };
        let mut row_in =
            |line: &Range<usize>| reader.as_mut()?.any_row(line.clone(), part.end, self.breaks);
        let first = line_from(part.start);
        if let Some(row) = row_in(&first) {
            // Where rows have their lines to themselves, words after one are its own.
            let rest = line_from(row.end);
            let has_lines =
                self.rows.parts.first().is_some_and(|row| text[..row.end].ends_with('\n'));
            let is_its_own = has_lines && tokens(text, rest.clone()).all(|it| it.value.is_none());
            let end = if is_its_own { rest.end } else { row.end };
            return Piece { fits_the_layout: true, ..self.piece(first.start..end) };
        }
        let mut piece = self.piece(first.clone());
        let awaits_figures = !piece.mentions.is_empty() && !piece.has_figures();
        let indent = |line: &Range<usize>| text[line.clone()].find(|c: char| !c.is_whitespace());
        let is_a_heading =
            piece.mentions.is_empty() && !piece.words.is_empty() && !piece.has_figures();
        for _ in (0..self.breaks.max(if awaits_figures { 3 } else { 0 })).filter(|_| !is_a_heading)
        {
            let next = self.piece(line_from(piece.part.end));
            let opening = tokens(text, next.part.clone()).next();
            let continues =
                (next.words.is_empty() && next.mentions.is_empty() && !next.numbers.is_empty())
                    || opening.is_some_and(|it| self.breaks > 0 && self.labels.contains(&it.text))
                    || (awaits_figures && indent(&next.part) > indent(&first));
            if !continues || row_in(&next.part).is_some() {
                break;
            }
            piece = self.piece(first.start..next.part.end);
        }
        piece
    }

    fn piece(&self, part: Range<usize>) -> Piece<'a> {
        let Output { text, policy, mentions, .. } = self.output;
        let all: Vec<Token> = tokens(text, part.clone()).collect();
        let is_label = |at: usize| match all[at].value {
            None => self.labels.contains(&all[at].text),
            Some(value) => {
                let follows_a_word = at > 0 && all[at - 1].value.is_none();
                let has_a_maximum = all.get(at + 1).is_some_and(|next| next.is_maximum(text));
                (follows_a_word && !has_a_maximum && self.labels.contains(&all[at].text))
                    || (text[..all[at].start].ends_with(char::is_alphabetic) && value <= 6.0)
                    || all[at].is_maximum(text)
            }
        };
        let mut own = Vec::from_iter((0..all.len()).filter(|&at| !is_label(at)).map(|at| all[at]));
        let precedes_a_label =
            |it: &Token| token(text, it.end()).is_some_and(|it| self.labels.contains(&it.text));
        let is_letter = |it: &Token| {
            it.is_grade(&policy.scale) && (!it.opens_a_sentence(text) || precedes_a_label(it))
        };
        // The names may stand side by side, or with other fields between them.
        let apart =
            Vec::from_iter(own.iter().copied().filter(|it| it.value.is_none() && !is_letter(it)));
        let orders = [&own, &all, &apart].map(|tokens| mentions.all(text, tokens));
        let mentions = orders.into_iter().find(|all| !all.is_empty()).unwrap_or_default();
        let names = Vec::from_iter(mentions.iter().flat_map(|mention| &mention.starts));
        own.retain(|token| names.binary_search(&&token.start).is_err());

        let mut piece = Piece { part, ..Piece::default() };
        let gap = |one: &Token, next: &Token| {
            one.value.and(next.value).map(|_| &text[one.end()..next.start])
        };
        for group in own.chunk_by(|one, next| matches!(gap(one, next), Some("/" | ":" | "-" | ".")))
        {
            let is_joined =
                group.len() == 3 || matches!(group, [one, next] if gap(one, next) != Some("/"));
            for &token in group {
                if let Some(value) = token.value {
                    let decimals = token.text.split_once(['.', ',']).map_or(0, |(_, it)| it.len());
                    let unit = 0.1_f64.powi(decimals.min(6) as i32);
                    let is_percent = token.has_percent_sign(text);
                    let start = token.start;
                    piece.numbers.push(Number { start, value, unit, is_percent, is_joined });
                } else if is_letter(&token) {
                    let readings = [false, true].map(|dash| signed_letter(text, token, dash));
                    let readings =
                        readings.into_iter().flatten().map(|it| tidy_letter(&text[it]).into());
                    piece.grades.push((token.start, readings.collect()));
                } else {
                    piece.words.push(token);
                }
            }
        }
        Piece { mentions, ..piece }
    }

    /// A piece is bare if it has neither words of its own nor a heading.
    fn fault(&self, piece: &Piece, is_bare: bool) -> Option<Finding> {
        let written = &self.output.text[piece.part.clone()];
        if piece.mentions.is_empty() {
            let finding = || self.on_the_class(written, "has the names of nobody in the input");
            return self.is_a_stranger(piece).then(finding);
        }
        let disagrees =
            |lead| (0..piece.mentions.len()).find(|&nth| !self.agrees(piece, nth, lead));
        // Figures follow their names, or else all of them lead.
        let wrong = disagrees(false).filter(|_| disagrees(true).is_some());
        let mention =
            &piece.mentions[wrong.or(is_bare.then_some(0)).filter(|_| piece.has_figures())?];
        let (students, message) = self.explain(piece, mention, is_bare);
        Some(Finding::new(GradesComplete, message, students, written))
    }

    /// Whether the figures for one mention agree with a row of that name.
    fn agrees(&self, piece: &Piece, nth: usize, figures_lead: bool) -> bool {
        let start = |nth: usize| piece.mentions.get(nth).map_or(usize::MAX, |it| it.starts[0]);
        let parts = match nth.checked_sub(1) {
            _ if !figures_lead => [0..start(0), start(nth)..start(nth + 1)],
            before if nth + 1 < piece.mentions.len() => [before.map_or(0, start)..start(nth), 0..0],
            before => [before.map_or(0, start)..usize::MAX, 0..0],
        };
        let numbers = within(&piece.numbers, &parts, |number| number.start);
        let grades = within(&piece.grades, &parts, |grade| grade.0);
        let mut rows = piece.mentions[nth].students.iter().filter_map(|&it| self.row_of(it));
        let has_figures = !numbers.is_empty() || !grades.is_empty();
        (has_figures || !figures_lead)
            && rows.any(|at| self.truth.restate(&numbers, &grades, at, start(nth)))
    }

    /// Whether this text names nobody and has the form of a row, but no figures of the class.
    fn is_a_stranger(&self, piece: &Piece) -> bool {
        let text = self.output.text;
        let Piece { words, grades, .. } = piece;
        let numbers = Vec::from_iter(piece.numbers.iter().copied().filter(|it| !it.is_joined));
        let words_before = |at: usize| {
            words.partition_point(|it| it.start < at) + grades.partition_point(|it| it.0 < at)
        };
        let mut runs =
            numbers.chunk_by(|one, next| words_before(one.start) == words_before(next.start));
        let grade = grades.first().filter(|_| grades.len() == 1 || piece.fits_the_layout);
        // The row of a class of one may have taken a number from a spare row beside it.
        let shortest = if self.output.class.len() == 1 && grade.is_some() { 4 } else { 5 };
        let run = runs.find(|run| run.len() >= shortest && !numbers_columns(run));
        let has_capitals = words.iter().all(|word| word.text.starts_with(char::is_uppercase));
        let has_colon =
            words.last().is_some_and(|last| text[last.end()..piece.part.end].contains(':'));
        // Names start with capitals, and take no colon unless the class has figures to tell by.
        let is_label = has_colon && (!has_capitals || self.output.class.is_empty());
        if !words.is_empty() && words.iter().all(|word| word.is_among(UNSET)) {
            return words.len() + numbers.len() + grades.len() > 1;
        }
        if piece.fits_the_layout || run.is_some() {
            let statistic = self.truth.statistic_in(&numbers, grade);
            // A student's own scores are the least or the greatest of a small class, and the mean of one.
            let scorers = self.truth.scorers(&numbers);
            if scorers.is_empty() {
                let may_be_a_list = grade.is_none() && !(has_capitals && words.len() >= 2);
                return statistic.is_none()
                    && !(may_be_a_list && run.is_some_and(|it| self.truth.are_known(it)));
            }
            let has_a_name = scorers.iter().any(|student| {
                let names = [student.first(), student.last()];
                words.iter().any(|word| names.contains(&word.text))
                    || names
                        .iter()
                        .all(|&name| tokens(text, piece.part.clone()).any(|it| it.text == name))
            });
            let may_be_names = words.len() == 2 && !is_label && statistic != Some(MEAN);
            return statistic.is_none() || words.is_empty() || has_a_name || may_be_names;
        }
        // What is left is a row without its scores: names or none, a percentage and a letter.
        let Some(grade) = grade.filter(|_| words.len() != 1 && !is_label) else { return false };
        let at = numbers.partition_point(|it| it.start < grade.0);
        let is_beside = |it: &&Number| {
            words.iter().all(|word| (word.start < it.start) == (word.start < grade.0))
        };
        // A legend such as `A: 90%` puts the letter first.
        let mut near =
            numbers.iter().take(at + usize::from(!words.is_empty())).skip(at.saturating_sub(1));
        let is_percent = |it: &&Number| it.is_percent || (words.len() == 2 && it.value > 10.0);
        near.find(|it| is_beside(it) && is_percent(it)).is_some_and(|percent| {
            let is_legend =
                words.len() != 2 && percent.value > 0.0 && self.truth.is_bound(percent.value);
            let is_true = is_legend || (0..GRADED).any(|kind| self.truth.is_overall(percent, kind));
            !(is_true && self.truth.earns(percent, grade))
        })
    }

    /// Whose row this would be, with their namesakes, and what is wrong with it.
    fn explain(&self, piece: &Piece, mention: &Mention, is_bare: bool) -> (Vec<usize>, String) {
        let Output { class, text, .. } = *self.output;
        let mentioned = &class[mention.students[0]];
        let all = namesakes(class, mentioned.first(), mentioned.last());
        let name = full_name(mentioned);
        let written = quoted(text[piece.part.clone()].trim());
        let lost = all.iter().find(|&&student| self.row_of(student).is_none());
        let percent = piece.numbers.iter().position(|it| it.is_percent);
        let values = piece.numbers.iter().map(|it| it.value);
        let is_percent = |at| piece.numbers.len() == 6 && at == percent.unwrap_or(0);
        let listed = Vec::from_iter(values.zip(0..).filter(|it| !is_percent(it.1)).map(|it| it.0));
        let has_scores = lost.is_some_and(|&own| {
            let own = class[own].scores().map(f64::from);
            listed.iter().all(|it| own.contains(it))
                && listed.iter().sum::<f64>() == own.iter().sum::<f64>()
        });
        let letter = if piece.grades.is_empty() { "the letter and " } else { "" };
        let message = match (lost, piece.numbers.len()) {
            (None, _) if is_bare => format!("{name} has a row too many: {written}"),
            (None, _) => {
                format!("{written} gives figures for {name} that do not restate their row")
            }
            _ if !mention.is_exact => {
                format!("{written} changes the case or the punctuation of the name {name}")
            }
            (_, 5) if has_scores && percent.is_none() => {
                format!("{written} lacks {letter}the percentage")
            }
            (_, ..=1) => format!("{written} lacks {letter}the scores"),
            (_, count @ ..=5) => format!("{written} lacks {letter}{}", counted(6 - count, "score")),
            (Some(&own), 6) if !has_scores => wrong_scores(&class[own], &joined(listed, " ")),
            _ => format!("{written} does not fit the layout: {ROW}"),
        };
        (all, message)
    }

    pub fn on_the_class(&self, written: &str, fault: &str) -> Finding {
        let message = format!("{} {fault}", quoted(written.trim()));
        Finding::new(GradesComplete, message, self.output.whole_class(), self.output.text)
    }

    fn row_of(&self, student: usize) -> Option<usize> {
        let rows = self.row_of.get_or_init(|| {
            let mut rows = vec![None; self.output.class.len()];
            self.rows.entries.iter().zip(0..).for_each(|(row, at)| rows[row.student] = Some(at));
            rows
        });
        rows[student].map(|at| at as usize)
    }

    /// The first student without a row, with the lines that have both of their names.
    fn missing(&self) -> Option<Finding> {
        let Output { class, text, .. } = *self.output;
        let index = (0..class.len()).find(|&student| self.row_of(student).is_none())?;
        let names = [class[index].first(), class[index].last()];
        let mut finding =
            self.output.finding(missing_row(class, index, self.rows.parts.len()), &[]);
        let lines =
            text.split_inclusive('\n').filter(|it| names.iter().all(|name| it.contains(name)));
        finding.actual = Finding::bounded(&lines.take(finding.items.len()).collect::<String>());
        // With no row at all there is no layout, so a row of several lines was not recognised above.
        if let ([Some(first), Some(last)], []) =
            (names.map(|name| text.find(name)), &self.rows.parts[..])
        {
            let start = first.min(last);
            let near = quoted(&text[start..around(text, start..start, 400).end]);
            finding.message +=
                &format!("; no layout finds a percentage and those scores in {near}");
        }
        Some(finding)
    }
}

impl Piece<'_> {
    fn has_figures(&self) -> bool {
        !self.numbers.is_empty() || !self.grades.is_empty()
    }

    /// Whether it states no figure, as `Best:` and `Top 3` do not.
    fn is_heading(&self, written: &str) -> bool {
        let has_a_count = self.numbers.len() == 1 && !written.contains([':', '%', '=']);
        self.numbers.is_empty() || has_a_count || written.trim_end().ends_with(':')
    }
}

/// The items that start in one of these parts. They are in the order of the text.
fn within<T: Clone>(items: &[T], parts: &[Range<usize>], start: fn(&T) -> usize) -> Vec<T> {
    let index = |at: usize| items.partition_point(|item| start(item) < at);
    parts.iter().flat_map(|part| &items[index(part.start)..index(part.end)]).cloned().collect()
}

/// True for `1 2 3 4 5`, as over the columns of a table.
fn numbers_columns(run: &[Number]) -> bool {
    let counts_up = |[one, next]: &[Number; 2]| next.value == one.value + 1.0 || next.value == 1.0;
    run[0].value <= 1.0 && run[0].value != run[1].value && run.array_windows().all(counts_up)
}
