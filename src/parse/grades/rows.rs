//! `grades.input`, `grades.score`: the rows of a table to students.

use super::cells::{Record, Separator, is_mark, number};
use super::chosen::Chosen;
use super::columns::{self, Column, LOW};
use super::titles::{Kind, Label, could_be_a_name, label, last_name_leads, stated_maximum};
use super::typed::{self, score};
use crate::base::Invalid;
use crate::base::RuleId::{GradesInput, GradesScore};
use crate::base::text::{is_blank, joined, quoted, words};
use crate::parse::diagnostic::{Diagnostic, Result, Warnings};
use crate::spec::grades::model::Student;

/// What may follow a comma in a name without being a first name.
const SUFFIXES: [&str; 5] = ["Jr", "Sr", "II", "III", "IV"];
const DELETE: &str = "names and five scores; delete the row if it is no student";
const DELETE_OR_MOVE: &str =
    "a student; delete the row, or move it between two others if it is one";

pub struct Table {
    header: Record,
    separator: Separator,
    /// The first and the last name, or the one column of both.
    names: Vec<usize>,
    scores: [usize; 5],
    /// The columns that say, in every row, what the score beside them is out of.
    maxima: Vec<usize>,
    /// A column of totals or the like after the scores. A row that leaves it empty may have lost a cell.
    total: Option<usize>,
}

impl Table {
    /// Fails unless the header and the `first` rows leave no doubt, or if it or one of the `titles` above it
    /// states a maximum other than 100 that the marks bear out.
    pub fn new(
        header: Record,
        separator: Separator,
        first: &[Record],
        titles: &[Record],
        chosen: Option<&Chosen>,
    ) -> Result<Table> {
        let rows = Vec::from_iter(first.iter().map(|row| row.split(separator)));
        let mut rows = Vec::from_iter(rows.iter().filter(|row| row.texts().any(is_mark)));
        let chosen = chosen.map(|chosen| chosen.find(&header)).transpose()?;
        let chosen = chosen.as_ref().and_then(|all| all.split_last_chunk());
        let titled = || columns::names(&header, &columns::columns(&header, &rows));
        let names = chosen.map_or_else(titled, |(names, _)| Ok(names.to_vec()))?;
        rows.retain(|row| row_label(row, &names).is_none());
        let all = columns::columns(&header, &rows);
        let titled = || columns::scores(&header, &all, &names);
        let scores = chosen.map_or_else(titled, |(_, scores)| Ok(*scores))?;

        let kept = |at: usize, most| {
            all[at].greatest() > 0.0 && all[at].is_mostly(|it| number(it) <= most)
        };
        let in_header = scores.map(|at| (&header, at, header.cell(at), vec![at]));
        let in_titles = titles.iter().map(|title| (title, 0, &*title.text, scores.to_vec()));
        for (line, at, text, columns) in in_header.into_iter().chain(in_titles) {
            let most = stated_maximum(text).filter(|&most| most != 100.0);
            if let Some(most) = most.filter(|_| columns.iter().all(|&at| kept(at, most))) {
                return Err(line.at(at, not_percentages(text, most)));
            }
        }
        let is_beside =
            |at: usize| !scores.contains(&at) && scores.iter().any(|it| it.abs_diff(at) == 1);
        let maxima =
            (0..all.len()).filter(|&at| all[at].kind == Kind::Maximum && is_beside(at)).collect();
        let is_a_total = |it: &&Column| it.greatest() > LOW && it.is_mostly(is_mark);
        let total = all.get(scores[4] + 1).filter(is_a_total).map(|it| it.at);
        Ok(Table { header, separator, names, scores, maxima, total })
    }

    /// The warning that says how the header was read.
    pub fn how(&self) -> Diagnostic {
        let Table { header, names, scores, .. } = self;
        let others = (0..header.width()).filter(|at| !names.contains(at) && !scores.contains(at));
        let [names, scores, others] =
            [names.clone(), scores.into(), others.collect()].map(|it| header.list(it));
        let found = format!("read names from {names}, and scores from {scores}");
        let found = if others.is_empty() { found } else { format!("{found}; left out {others}") };
        header.fault(0, &found, "this to be the header; --columns reads it otherwise")
    }

    /// Reads the students. Any other row gets a warning, or is refused.
    pub fn class(
        &self,
        rows: impl Iterator<Item = Result<Record>>,
        warnings: &mut Warnings,
    ) -> Result<Vec<Student>> {
        let (mut class, mut first, mut last) = (Vec::new(), None, None);
        for row in rows {
            let row = row?.split(self.separator);
            if let Some(label) = row_label(&row, &self.names) {
                let what = self.other_row(&row, label, class.is_empty())?;
                warnings
                    .add(row.refusal(&format!("this row is ignored as {what}"), "a student"))?;
            } else {
                class.push(self.student(&row)?);
                *(if first.is_none() { &mut first } else { &mut last }) = Some(row);
            }
        }
        let Some((first, last)) = first.zip(last) else { return Ok(class) };
        if may_be_maxima(&class, 0) {
            Err(first.refusal("nobody beats this row, so it may hold maxima", DELETE_OR_MOVE))
        } else if may_be_maxima(&class, class.len() - 1) || ends_with_a_summary(&class) {
            Err(last.refusal("this row may sum up those above it", DELETE_OR_MOVE))
        } else {
            Ok(class)
        }
    }

    /// What a row with a label is. Fails if it has maxima other than 100, or could be a student.
    fn other_row(&self, row: &Record, label: Label, is_above: bool) -> Result<&str> {
        let numbers = self.scores.iter().filter_map(|&at| Some((at, number(row.cell(at))?)));
        let other = numbers.clone().find(|&(_, it)| it != 100.0);
        let are_round = numbers.clone().all(|(_, it)| it % 5.0 == 0.0 && it <= 100.0);
        let has_text = row.texts().take(self.scores[0]).any(|cell| !cell.is_empty());
        match (label, other) {
            (Label::Dates, _) => Ok("dates"),
            (Label::Statistics, _) => Ok("statistics of the class"),
            (Label::Total, _) if !is_above && !are_round => Ok("statistics of the class"),
            (Label::Maxima | Label::Total, None) => Ok("maxima"),
            (Label::Maxima | Label::Total, Some((at, most))) => {
                Err(row.at(at, not_percentages(&name(row, &self.names), most)))
            }
            (Label::Dummy, _) if numbers.count() == 0 => Ok("a gradebook's test student"),
            (Label::Dummy, _) => Err(row.refusal("this may be a gradebook's test student", DELETE)),
            (Label::Nameless, None) if is_above && !has_text => Ok("a part of the header"),
            (Label::Nameless, _) => Err(row.fault(self.names[0], "the row has no name", DELETE)),
        }
    }

    fn student(&self, row: &Record) -> Result<Student> {
        let Table { header, names, scores, .. } = self;
        let width = header.cells.len();
        if self.separator == Separator::Blanks && width == 7 {
            typed::student(row.line())?;
        }
        if row.width() > width || (self.separator == Separator::Blanks && row.width() < width) {
            let found = format!("the row has {} cells and the header has {width}", row.width());
            return Err(row.fault(width, &found, "quotes around a cell that holds the separator"));
        }
        let mut needed = names.iter().chain(scores).chain(&self.total);
        if let Some(&at) = needed.find(|&&at| row.cell(at).is_empty()) {
            return Err(row.fault(at, &format!("column {} is empty", header.list([at])), DELETE));
        }
        let mut maxima = self.maxima.iter().filter_map(|&at| Some((at, number(row.cell(at))?)));
        if let Some((at, most)) = maxima.find(|&(_, most)| most != 100.0) {
            return Err(row.at(at, not_percentages(header.cell(at), most)));
        }
        let mut marks = [0; 5];
        for (mark, &at) in marks.iter_mut().zip(scores) {
            *mark = score(row.cell(at)).map_err(|cause| row.at(at, cause))?;
        }
        let both = match names[..] {
            [first, last] => Ok([row.cell(first), row.cell(last)]),
            _ => split_name(row.cell(names[0]), last_name_leads(header.cell(names[0]))),
        };
        let student = both.and_then(|[first, last]| Student::new(first, last, marks));
        student.map_err(|cause| row.at(names[0], cause))
    }
}

/// What stands in the place of a row's names. If nothing does, its first cell speaks for it.
fn name(row: &Record, names: &[usize]) -> String {
    let is_text = |cell: &&str| cell.contains(char::is_alphabetic);
    let text = joined(names.iter().map(|&at| row.cell(at)).filter(is_text), " ");
    if text.is_empty() { row.texts().find(is_text).unwrap_or("").to_owned() } else { text }
}

fn row_label(row: &Record, names: &[usize]) -> Option<Label> {
    let name = name(row, names);
    let filled = names.iter().filter(|&&at| !row.cell(at).is_empty()).count();
    let is_a_name = filled == names.len() && could_be_a_name(&name);
    label(&name).filter(|_| !is_a_name).or((filled == 0).then_some(Label::Nameless))
}

/// Whether the names are written as a label is, like `Point value`.
fn is_a_phrase(it: &Student) -> bool {
    let [first, last] = [it.first(), it.last()].map(|name| name.chars().all(char::is_lowercase));
    first != last
}

/// Whether this student's row may say what each test is out of, under a label that we do not know.
fn may_be_maxima(class: &[Student], at: usize) -> bool {
    let (first, last, own) = (class[at].first(), class[at].last(), class[at].scores());
    let beats = |other: &Student| other.scores().iter().zip(own).any(|(&it, own)| it > own);
    let is_a_label =
        is_a_phrase(&class[at]) || label(&format!("{first} {last}")) == Some(Label::Maxima);
    let repeats = at == 0 && own != [100; 5] && (1..5).any(|nth| own[..nth].contains(&own[nth]));
    own.iter().all(|it| it % 5 == 0 && *it > 0)
        && (is_a_label || repeats)
        && !class.iter().any(beats)
}

/// Whether the last row has the mean, the least or the greatest of each column above it.
fn ends_with_a_summary(class: &[Student]) -> bool {
    let [above @ .., last] = class else { return false };
    let own = last.scores();
    let column = |nth: usize| above.iter().map(move |it| f64::from(it.scores()[nth]));
    let has = |figure: &dyn Fn(usize) -> f64| {
        (0..5).all(|it| (figure(it) - f64::from(own[it])).abs() < 1.0)
    };
    let is_a_summary = has(&|nth| column(nth).sum::<f64>() / above.len() as f64)
        || has(&|nth| column(nth).fold(100.0, f64::min))
        || has(&|nth| column(nth).fold(0.0, f64::max));
    let is_unusual = own != [own[0]; 5] && above.iter().all(|it| it.scores() != own);
    is_a_summary && (is_unusual || is_a_phrase(last))
}

fn not_percentages(source: &str, maximum: f64) -> Invalid {
    let found = format!("{} gives a maximum of {maximum}", quoted(source));
    Invalid::new(GradesScore, found, "marks out of 100; turn them into percentages first")
}

/// The first and the last name in one cell.
fn split_name(cell: &str, last_leads: bool) -> Result<[&str; 2], Invalid> {
    let parts: Vec<&str> = cell.split([',', '，']).collect();
    let words: Vec<&str> = words(cell).collect();
    let is_suffix = |part: &str| SUFFIXES.contains(&part.trim().trim_end_matches('.'));
    match (&parts[..], &words[..]) {
        // The challenge writes `First , Last`, with a space before the comma.
        (&[first, last], _) if first.ends_with(is_blank) && !last_leads => Ok([first, last]),
        (&[last, first], _) if !is_suffix(first) => Ok([first, last]),
        (&[_, suffix, first], _) if is_suffix(suffix) => {
            Ok([first, &cell[..cell.len() - first.len()]])
        }
        ([_], &[last, first]) if last_leads => Ok([first, last]),
        ([_], &[first, last]) => Ok([first, last]),
        _ => {
            let found = format!("cannot tell the first name from the last in {}", quoted(cell));
            Err(Invalid::new(GradesInput, found, "`Last, First` or two words, or no such row"))
        }
    }
}
