//! `grades.complete`: every student has a row, no row has a field too many, and no other text is a row.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::text::hash;
use super::tokens::{At, Kind, Side, Text};
use super::{infer::Report, layout::Search, reading::Reading, row::Row};
use crate::base::text::quoted;
use crate::judge::grades_words::{Evidence, missing_row};
use crate::spec::grades::model::Student;
use crate::spec::grades::relations::{sorted, sum};

/// What is wrong, and the text that shows it.
type Fault<'a> = (Evidence, &'a str);

/// The first fault. An output that was cut off lacks nothing.
pub fn fault<'a>(report: &Report<'a>, reading: &Reading, is_cut: bool) -> Option<Fault<'a>> {
    let text = &report.text;
    if reading.rows.len() < report.class.len() && !is_cut {
        return lost_student(report, reading);
    }
    let rows_end = reading.rows.last().map_or(0, |row| row.tokens().end);
    let faults = [
        (spare_row(report, reading), "is a row too many"),
        (unfilled_slot(text, reading), "is a row for no student"),
        (sixth_score(text, reading, Side::Before), "has a sixth score"),
        (sixth_score(text, reading, Side::After), "has a sixth score"),
        (second_name(report, reading), "has the names of two students"),
    ];
    faults.into_iter().find_map(|(tokens, fault)| {
        let lines = text.whole_lines(tokens.filter(|it| !is_cut || it.start < rows_end)?);
        let message = format!("{} {fault}", quoted(text.lines(lines).trim()));
        Some((Evidence { message, students: Vec::new() }, text.source))
    })
}

/// Says who has no row, and quotes the text that comes closest to being theirs.
fn lost_student<'a>(report: &Report<'a>, reading: &Reading) -> Option<Fault<'a>> {
    let Report { class, text, lists, .. } = report;
    let listed: HashSet<usize> = reading.rows.iter().map(|row| row.student as usize).collect();
    let (at, lost) = class.iter().enumerate().find(|(at, _)| !listed.contains(at))?;
    let is_named = |lines: &&str| lines.contains(lost.first()) && lines.contains(lost.last());
    let own = lists.iter().filter(|it| sorted(text.scores(it.scores)) == sorted(lost.scores()));
    let scored =
        own.map(|it| it.scores[0]..it.scores[4] + 1).rfind(|it| reading.is_free(it.clone()));
    let named = || free_lines(text, reading).map(|it| text.lines(it)).filter(is_named).last();
    let (lines, why) = match scored.map(|scores| text.lines(text.whole_lines(scores))) {
        Some(it) if is_named(&it) => (it, "lacks a percentage, or is laid out unlike the others"),
        Some(lines) => (lines, "has those scores, but not in a row with those names"),
        None => (named().unwrap_or(""), "has those names, but not with those five scores"),
    };
    let Evidence { mut message, students } = missing_row(class, at, listed.len());
    message.extend((!lines.is_empty()).then(|| format!(". {} {why}", quoted(lines.trim()))));
    Some((Evidence { message, students }, lines))
}

/// The first text outside the rows that is a row too. After the last row, two such texts are a summary:
/// a right copy of a row under a heading, and the class's means.
pub fn spare_row(report: &Report, reading: &Reading) -> Option<Range<At>> {
    let (text, rows) = (&report.text, &reading.rows);
    let looks = LazyCell::new(|| HashSet::<u64>::from_iter(rows.iter().map(|row| row.look(text))));
    let numbers = (0..text.count()).filter(|&at| !text.is_word(at) && reading.is_free(at..at + 1));
    let found = numbers.filter_map(|first| any_row(report, reading, first));
    let spares = Vec::from_iter(found.filter(|(row, _)| looks.contains(&row.look(text))));
    let [rows_end, spares_end] = [rows.last()?, &spares.last()?.0].map(|row| row.tokens().end);
    let first_copy = spares.iter().find(|it| it.1).map_or(0, |(row, _)| row.tokens().start);
    let has_heading = has_new_word(text, rows_end..first_copy, spares_end);
    let means = means(report.class);
    let is_summary = |row: &Row, is_right_copy| {
        let is_mean = |(&mean, at): (&f64, At)| (text.value(at) - mean).abs() < 1.0;
        let has_means = means.iter().any(|means| means.iter().zip(row.scores).all(is_mean));
        row.scores[0] >= rows_end && if is_right_copy { has_heading } else { has_means }
    };
    spares.iter().find(|(row, is_copy)| !is_summary(row, *is_copy)).map(|(row, _)| row.tokens())
}

/// The row with a letter whose scores start here, under any names or none, and whether it is a right
/// copy of a student's.
fn any_row(report: &Report, reading: &Reading, first: At) -> Option<(Row, bool)> {
    let (text, layout) = (&report.text, &reading.layout);
    let mut scores = [first; 5];
    for nth in 0..4 {
        let mut numbers = text.numbers(Side::After, first..scores[nth] + 1);
        scores[nth + 1] = numbers.nth(layout.spacing[nth].into())?;
    }
    let search = report.search(scores);
    let copy = search.group.and_then(|_| search.read(layout, scores));
    let is_right_copy = copy.as_ref().is_some_and(|row| report.is_right(row));
    let row = copy.or_else(|| Search { text, group: None }.read(layout, scores))?;
    let has_letter = row.letter.is_some_and(|at| text.is_grade(at) || text.is_unset(at));
    (has_letter && reading.is_free(row.tokens())).then_some((row, is_right_copy))
}

/// Whether these tokens after the last row have a word that is new in the report. The rest of that row
/// does not count: what is on its line, and what comes `again` after the last copy.
fn has_new_word(text: &Text, tokens: Range<At>, again: At) -> bool {
    let known: HashSet<&str> = (0..tokens.start).map(|at| text.token(at)).collect();
    let recurs = |&(at, other): &(At, At)| !text.is_word(at) || text.token(at) == text.token(other);
    let repeated = tokens.clone().zip(again..text.count()).take_while(recurs).count() as At;
    let next_line = (tokens.start..=tokens.end).find(|&at| text.starts_line(at)).unwrap_or(0);
    let is_new = |at| text.is_word(at) && !known.contains(text.token(at));
    (next_line.max(tokens.start + repeated)..tokens.end).any(is_new)
}

/// The mean of each of the five scores: as the input has them, and from low to high.
fn means(class: &[Student]) -> [[f64; 5]; 2] {
    [Student::scores, |student: &Student| sorted(student.scores())].map(|scores| {
        let total = |nth: usize| class.iter().map(|it| f64::from(scores(it)[nth])).sum::<f64>();
        std::array::from_fn(|nth| total(nth) / class.len() as f64)
    })
}

/// The tokens of each line that has no part of a row.
fn free_lines(text: &Text, reading: &Reading) -> impl Iterator<Item = Range<At>> {
    let ends = (1..=text.count()).filter(|&at| text.starts_line(at));
    let lines = ends.scan(0, |start, end| Some(std::mem::replace(start, end)..end));
    lines.filter(|line| reading.is_free(line.clone()))
}

/// A line such as `null null 0% F` or `0% F 0 0 0 0 0`, with no other words than the rows' labels. A line
/// that counts a letter, such as `A: 0 (NaN%)`, starts with that letter.
fn unfilled_slot(text: &Text, reading: &Reading) -> Option<Range<At>> {
    let first_row = reading.rows.first().map_or(0..0, |row| text.whole_lines(row.tokens()));
    let labels: HashSet<&str> = first_row.map(|at| text.token(at)).collect();
    free_lines(text, reading).find(|line| {
        let is_label = |at: At| text.kind(at) == Kind::Word && labels.contains(text.token(at));
        let all = Vec::from_iter(line.clone().filter(|&at| text.is_unset(at) || !is_label(at)));
        let (unset, values): (Vec<At>, Vec<At>) = all.iter().partition(|&&at| text.is_unset(at));
        let count = |kind| values.iter().filter(|&&at| text.kind(at) == kind).count();
        let [words, grades, zeros] = [Kind::Word, Kind::Grade, Kind::Score(0)].map(count);
        let is_no_count = all.len() >= 2 && !text.is_grade(all[0]);
        let follows_a_row = !reading.is_free(line.start.saturating_sub(1)..line.start);
        let is_unset = unset.len() >= 2 || (unset.len() == 1 && is_no_count);
        let is_all_zero = grades == 1 && grades + zeros == values.len();
        let is_blank = is_all_zero && (zeros >= 5 || (follows_a_row && is_no_count));
        words == 0 && grades <= 1 && (is_unset || is_blank)
    })
}

/// A row with a number on this side of its scores, set off as they are, unless that is a further field.
fn sixth_score(text: &Text, reading: &Reading, side: Side) -> Option<Range<At>> {
    let Reading { layout, rows, .. } = reading;
    let gap = |one: At, other: At| {
        let between = text.padded(one.min(other) + 1..one.max(other)).chars();
        between.filter(|&c| !c.is_ascii_digit() && !" \t\r-".contains(c))
    };
    let beside = |(place, row): (u32, &Row)| {
        let [first, .., last] = row.scores;
        let mut numbers = text.numbers(side, first..last + 1);
        let at = numbers.nth(layout.spacing[0].into()).filter(|&at| !row.has_field_at(at))?;
        let is_alike = |&[one, next]: &[At; 2]| gap(one, next).eq(gap(at.clamp(first, last), at));
        let is_own = row.tokens().contains(&at) || reading.is_free(at..at + 1);
        let figures = [text.value(at), sum(text.scores(row.scores)).into(), place.into()];
        (is_own && row.scores.array_windows().all(is_alike)).then(|| (row.tokens(), figures))
    };
    let column = Vec::from_iter((1..).zip(rows).filter_map(beside));
    let is_a_field = 2 * column.len() >= rows.len() && is_a_further_field(&column, rows.len());
    column.first().filter(|_| !is_a_field).map(|(tokens, _)| tokens.clone())
}

/// Whether a column holds totals, averages, places or ids. Each value comes with its row's total and place.
fn is_a_further_field(column: &[(Range<At>, [f64; 3])], rows: usize) -> bool {
    let all = |holds: &dyn Fn([f64; 3]) -> bool| column.iter().all(|&(_, figures)| holds(figures));
    let different: HashSet<u64> = column.iter().map(|(_, [value, ..])| value.to_bits()).collect();
    let could_be_ids = all(&|[id, ..]| id > 100.0 || (1.0..=rows as f64).contains(&id));
    all(&|[value, total, _]| value == total)
        || all(&|[value, total, _]| (value - total / 5.0).abs() < 1.0)
        || all(&|[value, _, place]| (1.0..=place).contains(&value))
        || (could_be_ids && different.len() == column.len())
}

/// A row whose name starts with another student's, as when a variable is never cleared. The first row
/// may follow a prompt that has names.
fn second_name(report: &Report, reading: &Reading) -> Option<Range<At>> {
    let Report { class, text, register, .. } = report;
    let both = |it: &Student| hash(it.first()).wrapping_add(hash(it.last()));
    let everyone = LazyCell::new(|| class.iter().map(both).zip(*class).collect::<HashMap<_, _>>());
    let has_two = |row: &&Row| {
        let (start, own) = (row.names[0].start, &class[row.student as usize]);
        let before = register.lengths.iter().filter_map(|&it| Some(start.checked_sub(it)?..start));
        let before = before.filter(|it| text.height(it.start, start) == 0);
        let mut names = before.filter(|it| reading.is_free(it.clone())).map(|it| text.padded(it));
        let is_in = |name: &str, it: &Student| hash(name) != both(own) && name.contains(it.last());
        let is_another = |name| everyone.get(&hash(name)).is_some_and(|it| is_in(name, it));
        text.padded(start..start).trim_matches(' ').is_empty() && names.any(is_another)
    };
    reading.rows.iter().skip(1).find(has_two).map(Row::tokens)
}
