//! Which columns of a table hold the names and the five scores. Where that is in doubt, it is refused.

use super::cells::{Record, is_mark, number};
use super::titles::{Kind, is_an_id, kind, last_name_leads, series};
use crate::base::text::{counted, is_separator, quoted};
use crate::parse::diagnostic::{Diagnostic, Result};

const CHOOSE: &str = "--columns, with the two names or the one, and then the five scores";
/// Marks that never pass this are likely to be out of less than 100.
pub const LOW: f64 = 30.0;
/// Fewer rows than this may all be low by chance.
const ENOUGH_ROWS: usize = 5;

/// One column: its title, and its cells in the first rows that have marks and no label.
pub struct Column<'a> {
    pub at: usize,
    title: &'a str,
    pub kind: Kind,
    cells: Vec<&'a str>,
    /// The other columns of its series, as `Q2` to `Q5` are for `Q1`.
    series: Vec<usize>,
}

impl Column<'_> {
    /// Whether at least half of its cells pass the test.
    pub fn is_mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        2 * self.cells.iter().filter(|cell| test(cell)).count() >= self.cells.len()
    }

    pub fn greatest(&self) -> f64 {
        self.cells.iter().filter_map(|cell| number(cell)).fold(0.0, f64::max)
    }

    /// With no rows to tell by, any column may have marks.
    fn has_marks(&self) -> bool {
        let is_a_mark = |cell: &&str| is_mark(cell) && number(cell) <= Some(100.0);
        self.cells.is_empty() || self.cells.iter().any(is_a_mark)
    }
}

pub fn columns<'a>(header: &'a Record, rows: &[&'a Record]) -> Vec<Column<'a>> {
    let stems = Vec::from_iter(header.texts().map(series));
    let column = |(at, title): (usize, &'a str)| {
        let is_alike = |&it: &usize| it != at && !title.is_empty() && stems[it] == stems[at];
        let series = Vec::from_iter((0..stems.len()).filter(is_alike).take(9));
        // `Grade` once may be a result. Five times it is a score.
        let is_a_score = kind(title) == Kind::Doubtful && series.len() == 4;
        let kind = if is_a_score { Kind::Score } else { kind(title) };
        Column { at, title, kind, cells: rows.iter().map(|row| row.cell(at)).collect(), series }
    };
    header.texts().enumerate().map(column).collect()
}

/// The columns of the first and the last name, or the one that has both.
pub fn names(header: &Record, all: &[Column]) -> Result<Vec<usize>> {
    let is_a_name = |cell: &str| cell.contains(char::is_alphabetic) && !is_an_id(cell);
    let texts = || all.iter().filter(|column| column.is_mostly(is_a_name));
    let of = |kind| Vec::from_iter(texts().filter(|it| it.kind == kind).map(|it| it.at));
    let is_one_word = |at: usize| all[at].is_mostly(|cell| !cell.contains(is_separator));
    let scores = all.iter().position(|it| it.kind == Kind::Score && it.has_marks());
    let is_leading = |at: &usize| scores.is_none_or(|first| *at < first);
    let leading = |kind| Vec::from_iter(of(kind).into_iter().filter(is_leading));
    let (either, untitled) = (of(Kind::Name), leading(Kind::Untitled));
    // Beside `Surname`, a column `Name` holds the first name, unless it holds the surname too.
    let beside = |half: usize| {
        let pairs = |at: usize| all[at].cells.iter().zip(&all[half].cells);
        let has_both = |at| !is_one_word(at) && pairs(at).all(|(it, half)| it.contains(half));
        either.iter().chain(&untitled).copied().find(|&at| !has_both(at))
    };
    let are_two = |a: usize, b| b == a + 1 && is_one_word(a) && !last_name_leads(all[a].title);
    // An unknown title such as `Bo Li` may be a student, so that the line is no header.
    let is_a_title = |it: &str| it.split(is_separator).skip(1).all(|it| it == it.to_lowercase());
    let unknown = leading(Kind::Score);
    Ok(match (&of(Kind::First)[..], &of(Kind::Last)[..], &either[..], &untitled[..]) {
        (&[first, ..], &[last, ..], ..) => vec![first, last],
        (&[first], [], ..) if let Some(last) = beside(first) => vec![first, last],
        ([], &[last], ..) if let Some(first) = beside(last) => vec![first, last],
        // One title, or none, may stand over both names.
        ([], [], &[a, b], _) | ([], [], &[a], &[b]) if are_two(a, b) => vec![a, b],
        ([], [], [], &[a, b]) if are_two(a, b) || header.filled() == 0 => vec![a, b],
        (_, _, &[both, ..], []) => vec![both],
        ([], [], [], &[both]) if unknown.is_empty() => vec![both],
        ([], [], [], []) if unknown.len() == 1 && is_a_title(all[unknown[0]].title) => unknown,
        _ => {
            let example = texts().find_map(|column| column.cells.first()).unwrap_or(&all[0].title);
            let problem = format!("no title says whether {} is a first name", quoted(example));
            return Err(doubt(header, 0, &problem));
        }
    })
}

/// The five columns of scores, given those of the names.
pub fn scores(header: &Record, all: &[Column], names: &[usize]) -> Result<[usize; 5]> {
    let of = |kind| all.iter().filter(move |it| it.kind == kind && !names.contains(&it.at));
    // `Q3` is a score like `Q2`, although it may hold nothing. An empty `Q6` is none.
    let marked = |it: &Column| it.series.iter().filter(|&&at| all[at].has_marks()).count();
    let has_marks = |it: &&Column| it.has_marks() || (1..5).contains(&marked(it));
    let (mut scores, unmarked): (Vec<_>, Vec<_>) = of(Kind::Score).partition(has_marks);
    scores.extend(of(Kind::Untitled).filter(|it| it.at > names[0] && it.has_marks()));
    let unmarked = Vec::from_iter(unmarked.into_iter().filter(|it| it.at > names[0]));
    // A title in doubt counts if it stands among the scores or is needed, but not in place of a test.
    let among = scores.first().map_or(0, |it| it.at)..scores.last().map_or(0, |it| it.at);
    let doubtful = of(Kind::Doubtful).filter(|it| it.has_marks());
    let (inner, outer): (Vec<_>, _) =
        doubtful.partition(|it| among.contains(&it.at) && it.greatest() > LOW);
    scores.extend(inner);
    if scores.len() < 5 {
        scores.extend(if unmarked.is_empty() { outer } else { unmarked });
    }
    scores.sort_by_key(|column| column.at);
    // A column beyond five is left out if it follows from those.
    let is_among = |it: &Column, five: &[&Column]| five.iter().any(|own| own.at == it.at);
    let explain =
        |five: &[_]| scores.iter().all(|it| is_among(it, five) || result_of(it, five, 2).is_some());
    let problem = format!("{} could be scores, not five", counted(scores.len(), "column"));
    let five = scores.array_windows().find(|five| explain(*five));
    let five = five.ok_or_else(|| doubt(header, 0, &problem))?;
    for column in five {
        if let Some(why) = why_no_score(column, five, all) {
            let problem = format!("column {} {why} the other scores", header.list([column.at]));
            return Err(doubt(header, column.at, &problem));
        }
    }
    if five.iter().all(|it| it.cells.len() >= ENOUGH_ROWS && it.greatest() <= LOW) {
        return Err(doubt(header, 0, "no mark is above 30, so they may not be out of 100"));
    }
    Ok(five.map(|column| column.at))
}

/// How a column's cells show that it may be no score. If its title is in doubt too, fewer rows are enough.
fn why_no_score(column: &Column, five: &[&Column; 5], all: &[Column]) -> Option<&'static str> {
    let others = Vec::from_iter(five.iter().copied().filter(|it| it.at != column.at));
    let (is_doubtful, greatest) = (column.kind == Kind::Doubtful, column.greatest());
    let is_far_above = |cell: &str| number(cell) > Some(LOW.max(2.0 * greatest));
    let is_telling = column.cells.len() >= 2 && column.kind == Kind::Score;
    let is_far_lower = (is_doubtful || is_telling)
        && (1.0..=LOW).contains(&greatest)
        && others.iter().any(|other| other.is_mostly(is_far_above))
        && column.series.iter().all(|&at| all[at].greatest() <= LOW);
    // A weighted mean comes last, and lies between the marks that it is made from.
    let (rows, is_last) = (figures(column, &others), column.at == five[4].at);
    let sides = |(own, marks): &(f64, Vec<f64>)| marks.iter().filter(|it| *it < own).count();
    let is_between = rows.len() >= 2 && rows.iter().all(|row| (1..4).contains(&sides(row)));
    let fewest = if is_doubtful || (is_last && !others[0].series.is_empty()) { 1 } else { 2 };
    let reason = result_of(column, &others, fewest).or(is_far_lower.then_some("is far lower than"));
    reason.or((is_doubtful && is_last && is_between).then_some("may be a result of"))
}

/// For each row: its number in this column, and those in the others.
fn figures(column: &Column, others: &[&Column]) -> Vec<(f64, Vec<f64>)> {
    let marks = |row: usize| others.iter().map(|it| number(it.cells[row])).collect::<Option<_>>();
    (0..column.cells.len()).filter_map(|row| number(column.cells[row]).zip(marks(row))).collect()
}

/// How a column follows from the others in every row, if so many rows show it.
fn result_of(column: &Column, others: &[&Column], fewest: usize) -> Option<&'static str> {
    let rows = figures(column, others);
    // The mean of marks that are close together, or that fall evenly, is among them anyway.
    let is_last = others.iter().all(|other| other.at < column.at);
    let is_even = |own: f64, all: &[f64]| all.iter().all(|it| all.contains(&(2.0 * own - it)));
    let is_spread = |own: f64, all: &[f64]| all.iter().any(|it| (it - own).abs() > 2.0);
    let telling =
        rows.iter().filter(|(own, it)| is_spread(*own, it) && (is_last || !is_even(*own, it)));
    let is = |share: f64| {
        rows.iter().all(|(own, it)| (own - it.iter().sum::<f64>() / share).abs() < 1.0)
    };
    let reasons = [(1.0, "is the sum of"), (others.len() as f64, "is the mean of")];
    let reason = reasons.into_iter().find(|it| is(it.0))?.1;
    (column.series.is_empty() && telling.count() >= fewest).then_some(reason)
}

fn doubt(header: &Record, at: usize, problem: &str) -> Diagnostic {
    let columns = header.list(0..header.cells.len());
    header.fault(at, &format!("{problem}; the columns are {columns}"), CHOOSE)
}
