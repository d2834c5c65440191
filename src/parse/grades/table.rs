//! `grades.input`, `grades.score`: the rows of a table to students.

use super::cells::{Read, Record, Splitter};
use super::columns::{Chosen, LOW, Names, Sample, kinds, list, short};
use super::titles::{Column, Label, label, stated_maximum};
use super::typed::{self, score};
use crate::base::Invalid;
use crate::base::RuleId::{GradesInput, GradesScore};
use crate::base::statistics::{GREATEST, MEDIAN, Statistics, statistics};
use crate::base::text::{counted, is_blank, is_number, is_separator, joined, quoted, words};
use crate::parse::diagnostic::{Diagnostic, Warnings};
use crate::spec::grades::model::Student;
use crate::spec::grades::relations::sorted;

/// What may follow a comma in a name without being a first name.
const SUFFIXES: [&str; 5] = ["Jr", "Sr", "II", "III", "IV"];

/// Fewer rows than this may show a pattern by chance.
const ENOUGH_ROWS: usize = 5;
/// Beyond so many rows with a label, the others are students.
const MOST_LABELLED: usize = 1000;
const CANVAS_DUMMY: &str = "Student, Test";

/// What a row is that is no student, and what was expected in its place.
type Other = Option<(&'static str, &'static str)>;
const STATISTICS: Other = Some(("statistics of the class", "a student, not statistics"));
const MAXIMA: Other = Some(("maxima", "a student, not maxima"));

#[derive(Clone)]
pub struct Table {
    pub splitter: Splitter,
    names: Names,
    pub scores: [usize; 5],
    /// The columns that say, in every row, what a score is out of, with their titles.
    maxima: Vec<(usize, String)>,
    /// The most cells that a row may fill, and the fewest that it must have.
    widest: usize,
    narrowest: usize,
    /// Whether the names and then the scores are all that there is, as in a typed roster.
    is_typed_order: bool,
}

impl Table {
    /// Also gives the warning that says how the header was read. Fails unless the titles and the first
    /// rows leave no doubt, or if they show that a score is not out of 100.
    pub fn new(
        header: &Record,
        splitter: Splitter,
        rows: &[Record],
        chosen: Option<&Chosen>,
    ) -> Result<(Table, Diagnostic), Diagnostic> {
        // A typed row may have its cells in other places than the titles are.
        let lines_up = |row: &&Record| {
            let is_alike = |at| header.cell(at).is_empty() == row.cell(at).is_empty();
            header.filled() > 7
                || !row.is_typed()
                || (0..header.width().max(row.width())).all(is_alike)
        };
        let mut sample =
            Sample { header, kinds: kinds(header), rows: rows.iter().filter(lines_up).collect() };
        let chosen = chosen.map(|chosen| chosen.find(header)).transpose()?;
        let names = match chosen.as_deref() {
            Some(&[at, _, _, _, _, _]) => {
                let last_leads = matches!(sample.kinds[at], Column::Name { last_leads: true, .. });
                Some(Names::One { at, last_leads })
            }
            Some(both) => Some(Names::Two { first: both[0], last: both[1] }),
            None => sample.names(),
        };
        let taken = names.map_or(Vec::new(), Names::columns);
        sample.rows.retain(|row| row_label(row, &taken).is_none());
        let scores = chosen
            .as_ref()
            .map_or_else(|| sample.scores(&taken), |all| all[taken.len()..].to_vec());
        let (Some(names), Ok(scores)) = (names, <[usize; 5]>::try_from(&scores[..])) else {
            return Err(sample.doubt("", &taken, &scores));
        };
        let used = [&taken[..], &scores].concat();
        let needed = used.iter().max().expect("there are scores") + 1;
        let is_left_out =
            |at: &usize| !used.contains(at) && !sample.rows.is_empty() && sample.has_numbers(*at);
        let left_out = Vec::from_iter((0..header.width()).filter(is_left_out));
        let is_a_maximum = |at: &usize| sample.kinds.get(*at) == Some(&Column::Maximum);
        let beside = scores.iter().map(|at| at + 1).filter(|at| !used.contains(at));
        // A title over both names may have been repeated, or its second cell left empty.
        let is_titled = |at: &usize| !["", header.cell(used[0])].contains(&header.cell(*at));
        let mut table = Table {
            splitter,
            names,
            scores,
            maxima: beside.filter(is_a_maximum).map(|at| (at, header.cell(at).into())).collect(),
            widest: needed.max(header.width()),
            // A row may end early only where no cell can have slipped into a score's column.
            narrowest: needed.max(left_out.last().map_or(0, |last| last + 1)),
            is_typed_order: used.is_sorted()
                && !matches!(names, Names::One { last_leads: true, .. })
                && (0..header.width()).filter(is_titled).all(|at| used.contains(&at)),
        };
        let students =
            rows.iter().filter(|row| table.label(row).is_none()).flat_map(|row| table.student(row));
        let marks = Vec::from_iter(students.map(|student| student.scores()));
        if derived(&marks, 4, 1).is_some() {
            table.narrowest = table.widest;
        }
        table.check(&sample, &marks, chosen.is_some())?;

        let title = |at: &usize| match header.cell(*at) {
            "" => format!("column {}", at + 1),
            title => short(title),
        };
        let mut found = match names {
            Names::Two { first, last } => {
                format!("read first name {}, last name {}", title(&first), title(&last))
            }
            Names::One { at, .. } => format!("read names {}", title(&at)),
        };
        found += &format!(", scores {}", joined(scores.iter().map(title), " "));
        if table.widest > used.len() {
            found += &format!("; left out {}", counted(table.widest - used.len(), "column"));
        }
        if !left_out.is_empty() {
            found += &format!(", with numbers in {}", list(header, &left_out));
        }
        if let Some(highest) = marks.iter().flatten().max().filter(|&&highest| highest <= LOW) {
            found += &format!("; no score is above {highest}, but they are taken as percentages");
        }
        Ok((table, header.fault(0, &found, "this to be the header; --columns reads it otherwise")))
    }

    /// Refuses a column whose cells show that it is not what it was taken for.
    fn check(&self, sample: &Sample, marks: &[[u8; 5]], is_chosen: bool) -> Result<(), Diagnostic> {
        let header = sample.header;
        for (nth, at) in self.scores.into_iter().enumerate() {
            let is_respected = |&most: &u32| marks.iter().all(|row| u32::from(row[nth]) <= most);
            if let Some(most) =
                stated_maximum(header.cell(at)).filter(is_respected).filter(|&it| it != 100)
            {
                return Err(header.at(at, not_percentages(header.cell(at), &most.to_string())));
            }
            // Where the title is in doubt too, one row is enough.
            let rows_for = |kinds: &[Column]| match sample.kinds.get(at) {
                Some(kind) if kinds.contains(kind) => 1,
                _ => ENOUGH_ROWS,
            };
            let is_apart = marks.len() >= rows_for(&[Column::Result, Column::About])
                && is_on_another_scale(marks, nth);
            let reason = derived(marks, nth, rows_for(&[Column::Result]));
            if let Some(reason) =
                reason.or(is_apart.then_some("on another scale than")).filter(|_| !is_chosen)
            {
                let reason = format!("{} is {reason} the other four; ", quoted(header.cell(at)));
                let others = Vec::from_iter(self.scores.into_iter().filter(|&other| other != at));
                return Err(sample.doubt(&reason, &self.names.columns(), &others));
            }
        }
        let is_an_id = |cell: &str| {
            let letters = cell.matches(char::is_lowercase).count();
            cell.contains('@') || (cell.contains(char::is_numeric) && letters < 3)
        };
        let has_ids = |&at: &usize| sample.rows.iter().all(|row| is_an_id(row.cell(at)));
        match self.names.columns().into_iter().find(has_ids).zip(sample.rows.first()) {
            Some((at, row)) if !is_chosen => {
                let title = short(header.cell(at));
                let found = format!("{title} holds ids such as {}", quoted(row.cell(at)));
                Err(row.fault(at, &found, "names; choose the columns with --columns"))
            }
            _ => Ok(()),
        }
    }

    pub fn label(&self, row: &Record) -> Option<Label> {
        row_label(row, &self.names.columns())
    }

    /// Reads the students. Any other row gets a warning, or is an error if it has maxima other than 100.
    pub fn class(
        &self,
        rows: impl Iterator<Item = Read>,
        warnings: &mut Warnings,
    ) -> Result<Vec<Student>, Diagnostic> {
        let mut class = Vec::new();
        let mut labelled = Vec::new();
        for row in rows {
            let row = row?;
            match self.label(&row).filter(|_| labelled.len() < MOST_LABELLED) {
                Some(label) => labelled.push((class.len(), label, row)),
                None => class.push(self.student(&row)?),
            }
        }
        if labelled.is_empty() {
            return Ok(class);
        }
        let column = |nth: usize| class.iter().map(|it| it.scores()[nth].into()).collect();
        let columns = [0, 1, 2, 3, 4].map(column).map(statistics);
        let mut added = 0;
        for (place, label, row) in labelled {
            let first = row.cells.iter().position(|cell| !cell.text.is_empty()).unwrap_or(0);
            if let Some((what, expected)) = self.other_row(&row, label, place == 0, &columns)? {
                let found = format!("this row is passed over as {what}");
                warnings.add(row.fault(first, &found, expected))?;
            } else {
                class.insert(place + added, self.student(&row)?);
                added += 1;
                let expected = "names that are no label, or figures that bear it out";
                warnings.add(row.fault(first, "this row is read as a student", expected))?;
            }
        }
        Ok(class)
    }

    /// What a row with a label is. `None` if its cells do not bear the label out.
    fn other_row(
        &self,
        row: &Record,
        label: Label,
        is_above: bool,
        columns: &[Statistics; 5],
    ) -> Result<Other, Diagnostic> {
        let cells = self.scores.map(|at| row.cell(at));
        let is_alike = cells.iter().all(|cell| *cell == cells[0]);
        let marks = self.student(row).ok().map(|student| student.scores());
        let all = |test: &dyn Fn(f64, &Statistics) -> bool| {
            marks.is_none_or(|marks| {
                marks.iter().zip(columns).all(|(&it, column)| test(it.into(), column))
            })
        };
        let are_statistics =
            (0..columns[0].len()).any(|kind| all(&|it, column| (it - column[kind]).abs() <= 1.0));
        let are_maxima = (is_above && is_alike)
            || all(&|it, column| it % 5.0 == 0.0 && it >= column[GREATEST].max(0.0));
        let name = joined(self.names.columns().iter().map(|&at| row.cell(at)), " ");
        let name = if name.trim().is_empty() {
            row.text.split(char::is_numeric).next().unwrap_or_default()
        } else {
            &name
        };
        let is_last_word =
            !is_above && are_statistics && !(is_alike && name.to_lowercase().contains("max"));
        Ok(match label {
            Label::Dates if marks.is_none() => Some(("dates", "a student, not dates")),
            Label::Statistics if are_statistics => STATISTICS,
            Label::Either if is_last_word => STATISTICS,
            Label::Maxima | Label::Either if are_maxima => {
                let is_other = |&at: &usize| !row.cell(at).is_empty() && !is_hundred(row.cell(at));
                if let Some(at) = self.scores.into_iter().find(is_other) {
                    let name = name.trim_matches(is_separator);
                    return Err(row.at(at, not_percentages(name, row.cell(at))));
                }
                MAXIMA
            }
            Label::Nobody if is_above && cells.iter().all(|cell| is_hundred(cell)) => MAXIMA,
            // Canvas has a row of posting policies under its header, and a dummy student at the end.
            Label::Nobody
                if !cells.iter().any(|cell| is_number(cell))
                    && (is_above && row.width() > self.scores[0] || name == CANVAS_DUMMY) =>
            {
                Some(("a row with no student's scores", "a name and five scores"))
            }
            _ => None,
        })
    }

    fn student(&self, row: &Record) -> Result<Student, Diagnostic> {
        let Table { names, scores, widest, narrowest, .. } = *self;
        if self.is_typed(row) {
            return typed::student(row.line());
        }
        if row.width() > widest || row.cells.len() < narrowest {
            let cells = counted(row.width().max(row.cells.len().min(widest)), "cell");
            let found = format!("the row has {cells} and the header has {widest}");
            let expected =
                "a cell under each title, with quotes around one that holds the separator";
            return Err(row.fault(widest, &found, expected));
        }
        let mut used = names.columns().into_iter().chain(scores);
        if let Some(at) = used.find(|&at| row.cell(at).is_empty()) {
            return Err(row.fault(at, "a cell is empty", "a name or a score in this column"));
        }
        if let Some((at, title)) = self.maxima.iter().find(|(at, _)| !is_hundred(row.cell(*at))) {
            return Err(row.at(*at, not_percentages(title, row.cell(*at))));
        }
        let mut marks = [0; 5];
        for (mark, at) in marks.iter_mut().zip(scores) {
            *mark = score(row.cell(at)).map_err(|cause| row.at(at, cause))?;
        }
        let student = match names {
            Names::Two { first, last } => Student::new(row.cell(first), row.cell(last), marks),
            Names::One { at, last_leads } => split_name(row.cell(at), last_leads)
                .and_then(|[first, last]| Student::new(first, last, marks)),
        };
        student.map_err(|cause| row.at(names.columns()[0], cause))
    }

    /// Under a header in the order of a typed roster, a row may be typed too: with other separators,
    /// or with as many tabs as make it line up on the screen.
    fn is_typed(&self, row: &Record) -> bool {
        let Table { names, scores, is_typed_order, .. } = *self;
        let used = [names.columns(), scores.to_vec()].concat();
        let lines_up = row.width() == scores[4] + 1
            && (0..row.width()).all(|at| used.contains(&at) || row.cell(at).is_empty());
        // In a column of both names, an unquoted `Ash, Al` would be read the wrong way round.
        let is_split_name = matches!(self.splitter, Splitter::Csv { separator: b',', .. })
            && matches!(names, Names::One { .. })
            && row.width() > scores[4] + 1;
        let has_index = is_number(row.cell(0)) && !used.contains(&0);
        is_typed_order
            && !has_index
            && (matches!(self.splitter, Splitter::Words) || !(lines_up || is_split_name))
    }
}

/// What the names of a row say that it may be. With no names, its first cell speaks for it.
fn row_label(row: &Record, names: &[usize]) -> Option<Label> {
    let text = joined(names.iter().map(|&at| row.cell(at)), " ");
    let first = row.cells.iter().find(|cell| !cell.text.is_empty()).map_or("", |cell| &cell.text);
    match text.trim() {
        "" if !names.is_empty() => label(first).or(Some(Label::Nobody)),
        CANVAS_DUMMY => Some(Label::Nobody),
        text => label(text),
    }
}

/// How the score at this index follows from the other four in every row, if so many rows show it.
fn derived(marks: &[[u8; 5]], nth: usize, rows: usize) -> Option<&'static str> {
    let rest =
        |row: &[u8; 5]| row.iter().map(|&it| i32::from(it)).sum::<i32>() - i32::from(row[nth]);
    // Scores that are close together, or evenly spaced, have their mean among them anyway.
    let is_telling = |row: &&[u8; 5]| {
        let steps = Vec::from_iter(sorted(**row).array_windows().map(|[low, high]| high - low));
        steps.iter().sum::<u8>() > 2 && steps.iter().any(|&step| step != steps[0])
    };
    let is_sum = marks.iter().all(|row| rest(row) == i32::from(row[nth]));
    let is_mean = marks.iter().all(|row| (rest(row) - 4 * i32::from(row[nth])).abs() < 4);
    let reason = if is_sum { "in every row the sum of" } else { "in every row the mean of" };
    ((is_sum || is_mean) && marks.iter().filter(is_telling).count() >= rows).then_some(reason)
}

/// Whether the column at this index numbers the rows, or is all low where the others are not, or the
/// other way round.
fn is_on_another_scale(marks: &[[u8; 5]], nth: usize) -> bool {
    let own = statistics(marks.iter().map(|row| row[nth].into()).collect());
    let others =
        marks.iter().flat_map(|row| (0..5).filter(|&at| at != nth).map(|at| row[at].into()));
    let others = statistics(others.collect());
    let is_below = |low: Statistics, high: Statistics| {
        low[GREATEST] <= LOW.into() && 2.0 * low[GREATEST] < high[MEDIAN]
    };
    let counts_up = marks.len() > LOW.into()
        && marks.iter().zip(1..).all(|(row, number)| usize::from(row[nth]) == number);
    is_below(own, others) || is_below(others, own) || counts_up
}

fn not_percentages(source: &str, maximum: &str) -> Invalid {
    let [source, maximum] = [source, maximum].map(quoted);
    let found = format!("{source} gives a maximum of {maximum}, so the scores are not percentages");
    Invalid::new(GradesScore, found, "scores out of 100")
}

fn is_hundred(text: &str) -> bool {
    score(text) == Ok(100)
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
            Err(Invalid::new(GradesInput, found, "`Last, First`, or two words"))
        }
    }
}
