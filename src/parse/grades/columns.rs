//! Which columns of a table hold the names, and which the five scores.

use std::str::FromStr;

use smol_str::SmolStr;

use super::cells::{Record, Splitter};
use super::titles::{Column, column, stated_maximum, stem};
use crate::base::RuleId::GradesScore;
use crate::base::text::{clipped, counted, is_blank, joined, quoted, words};
use crate::base::{BadSetting, Invalid};
use crate::parse::diagnostic::{Diagnostic, Line};

const CHOICE: &str = "two name columns or one, and five of scores; choose them with --columns";
const MOST_LISTED: usize = 40;

/// The columns that the user names, by title or by number from 1: the names, then five scores.
#[derive(Clone, Debug)]
pub struct Chosen(Vec<String>);

impl FromStr for Chosen {
    type Err = BadSetting;

    fn from_str(list: &str) -> Result<Chosen, BadSetting> {
        let mut row = Record::new(Line { number: 1, text: list });
        let is_whole = Splitter::csv(b',').split(&mut row) && row.filled() == row.cells.len();
        if !is_whole || !matches!(row.cells.len(), 6 | 7) {
            let names = "the first and the last name, or one column of both";
            return Err(BadSetting(format!("expected {names}, and then five scores")));
        }
        Ok(Chosen(row.cells.iter().map(|cell| cell.text.to_string()).collect()))
    }
}

impl Chosen {
    /// Where each stands in this header. A list of numbers alone means positions, whatever the titles.
    pub fn find(&self, header: &Record) -> Result<Vec<usize>, Diagnostic> {
        let tidy = |text: &str| joined(words(text), " ").to_lowercase();
        let all = 0..header.cells.len();
        let mut found = Vec::new();
        for wanted in &self.0 {
            let titled = |part: fn(&str) -> &str| {
                let is_wanted = |at: &usize| tidy(part(header.cell(*at))) == tidy(wanted);
                Vec::from_iter(all.clone().filter(|at| !self.are_numbers() && is_wanted(at)))
            };
            let numbered = all.clone().filter(|at| wanted.parse() == Ok(at + 1)).collect();
            let ways = [titled(|title| title), titled(stem), numbered];
            let problem = match ways.into_iter().find(|it| !it.is_empty()).unwrap_or_default()[..] {
                [at] if !found.contains(&at) => {
                    found.push(at);
                    continue;
                }
                [] => "is no column",
                [_] => "is chosen twice",
                _ => "is the title of several columns",
            };
            let columns = list(header, 0..header.width());
            let found = format!("{} {problem}; the columns are {columns}", quoted(wanted));
            return Err(header.fault(0, found, "a title or a number for each of --columns"));
        }
        Ok(found)
    }

    pub fn are_numbers(&self) -> bool {
        self.0.iter().all(|wanted| wanted.parse::<usize>().is_ok())
    }
}

#[derive(Clone, Copy)]
pub enum Names {
    Two {
        first: usize,
        last: usize,
    },
    /// `Last, First`, or two words in the order that the flag gives.
    One {
        at: usize,
        last_leads: bool,
    },
}

impl Names {
    pub fn columns(self) -> Vec<usize> {
        match self {
            Names::Two { first, last } => vec![first, last],
            Names::One { at, .. } => vec![at],
        }
    }
}

pub struct Columns {
    pub names: Names,
    pub scores: [usize; 5],
    /// Columns that say, in every row, what one of those scores is out of.
    pub maxima: Vec<usize>,
    /// The most cells that a row may fill, and the fewest that it must have.
    pub widest: usize,
    pub narrowest: usize,
    /// Whether the names and then the scores are all that there is, as in a typed roster.
    pub is_typed_order: bool,
}

pub fn kinds(header: &Record) -> Vec<Column> {
    let titles = || header.cells.iter().map(|cell| &cell.text);
    // `Grade` once is a result. Five times it is a score.
    let kind = |title: &SmolStr| match column(title, &header.text) {
        Column::NoScore if titles().filter(|other| *other == title).count() == 5 => Column::Unknown,
        kind => kind,
    };
    titles().map(kind).collect()
}

/// The columns whose titles say that they hold the names.
pub fn titled_names(kinds: &[Column]) -> Option<Names> {
    let find = |wanted| kinds.iter().position(|&kind| kind == wanted);
    let both = [true, false].into_iter().find_map(|wanted| {
        kinds.iter().enumerate().find_map(|(at, kind)| match *kind {
            Column::Name { last_leads, says_name } if says_name == wanted => {
                Some(Names::One { at, last_leads })
            }
            _ => None,
        })
    });
    // Beside `Surname`, a column `Name` holds the first name. Failing that, an unknown title does.
    let other = both.map(|both| both.columns()[0]).or(find(Column::Unknown).filter(|&at| at < 2));
    match (find(Column::First), find(Column::Last)) {
        (None, None) => both,
        (first, last) => Some(Names::Two { first: first.or(other)?, last: last.or(other)? }),
    }
}

impl Columns {
    /// Fails unless the header leaves no doubt, or if it says that a score is not out of 100.
    pub fn of(header: &Record, chosen: Option<&Chosen>) -> Result<Columns, Diagnostic> {
        let kinds = kinds(header);
        let (names, scores) = match chosen.map(|chosen| chosen.find(header)).transpose()?.as_deref()
        {
            Some([at, scores @ ..]) if scores.len() == 5 => {
                let last_leads = matches!(kinds[*at], Column::Name { last_leads: true, .. });
                (Some(Names::One { at: *at, last_leads }), scores.to_vec())
            }
            Some(both) => (Some(Names::Two { first: both[0], last: both[1] }), both[2..].to_vec()),
            None => by_title(header, &kinds),
        };
        let (Some(names), Ok(scores)) = (names, <[usize; 5]>::try_from(&scores[..])) else {
            return Err(doubtful(header, names, &scores));
        };
        for at in scores {
            let maximum = stated_maximum(header.cell(at)).or(shared_maximum(header, scores));
            if let Some(maximum) = maximum.filter(|&maximum| maximum != 100) {
                return Err(header.at(at, not_percentages(header.cell(at), &maximum.to_string())));
            }
        }
        let used = [names.columns(), scores.to_vec()].concat();
        let needed = used.iter().max().expect("there are scores") + 1;
        // A title over both names may have been repeated, or its second cell left empty.
        let is_titled = |at: &usize| !["", header.cell(used[0])].contains(&header.cell(*at));
        // A row may end early only where no cell can have slipped into a score's column.
        let has_number = |kind: &Column| !matches!(kind, Column::Remarks | Column::Untitled);
        let beside = scores.iter().map(|at| at + 1);
        Ok(Columns {
            names,
            scores,
            maxima: beside.filter(|&at| kinds.get(at) == Some(&Column::Maximum)).collect(),
            widest: needed.max(header.width()),
            narrowest: needed.max(kinds.iter().rposition(has_number).map_or(0, |last| last + 1)),
            is_typed_order: used.is_sorted()
                && !matches!(names, Names::One { last_leads: true, .. })
                && (0..header.width()).filter(is_titled).all(|at| used.contains(&at)),
        })
    }

    /// The warning that says how the header was read.
    pub fn describe(&self, header: &Record) -> Diagnostic {
        let title = |at: usize| match header.cell(at) {
            "" => format!("column {}", at + 1),
            title => short(title),
        };
        let names = match self.names {
            Names::Two { first, last } => {
                format!("first name {}, last name {}", title(first), title(last))
            }
            Names::One { at, .. } => format!("names {}", title(at)),
        };
        let mut found = format!("read {names}, scores {}", joined(self.scores.map(title), " "));
        match self.widest - self.names.columns().len() - self.scores.len() {
            0 => {}
            others => found += &format!("; left out {}", counted(others, "column")),
        }
        header.fault(0, found, "this to be the header; --columns reads it otherwise")
    }
}

/// The names, and every column that could be a score.
fn by_title(header: &Record, kinds: &[Column]) -> (Option<Names>, Vec<usize>) {
    let of_kind = |wanted| (0..kinds.len()).filter(move |&at| kinds[at] == wanted);
    let mut scores: Vec<usize> = of_kind(Column::Unknown).collect();
    // Titles in another language are taken to be in the order of a typed roster.
    let names = titled_names(kinds).or(match scores[..] {
        [first, last, _, _, _, _, _] => Some(Names::Two { first, last }),
        [at, _, _, _, _, _] if header.filled() == 6 => Some(Names::One { at, last_leads: false }),
        _ => None,
    });
    let taken = names.map_or(Vec::new(), Names::columns);
    scores.retain(|at| !taken.contains(at));
    // One title may stand for all five scores, as a merged cell does, and some may have none.
    let after_names = taken.iter().max().map_or(0, |last| last + 1);
    let five = after_names..after_names + 5;
    let is_all =
        header.filled() == taken.len() + scores.len() && scores.iter().all(|at| five.contains(at));
    let has_gap = of_kind(Column::Untitled).any(|at| (after_names..header.width()).contains(&at));
    if names.is_some() && is_all && (header.width() <= after_names + 1 || has_gap) {
        scores = five.collect();
    }
    (names, scores)
}

/// The number in brackets after all five titles, if they have the same. It cannot be an id.
fn shared_maximum(header: &Record, scores: [usize; 5]) -> Option<u32> {
    let numbers = scores.map(|at| {
        let rest = header.cell(at).strip_prefix(stem(header.cell(at)))?;
        rest.trim_matches(|c: char| is_blank(c) || "()[]".contains(c)).parse().ok()
    });
    numbers[0].filter(|_| numbers.iter().all(|number| *number == numbers[0]))
}

pub fn not_percentages(source: &str, maximum: &str) -> Invalid {
    let [source, maximum] = [source, maximum].map(quoted);
    let found = format!("{source} gives a maximum of {maximum}, so the scores are not percentages");
    Invalid::new(GradesScore, found, "scores out of 100")
}

fn doubtful(header: &Record, names: Option<Names>, scores: &[usize]) -> Diagnostic {
    let problem = match names {
        None => "no title says which columns hold the names".to_owned(),
        Some(_) if scores.len() > 5 => format!("{} columns could be scores", scores.len()),
        Some(_) => format!("only {} could be scores", counted(scores.len(), "column")),
    };
    let taken = names.map_or(Vec::new(), Names::columns);
    let others = (0..header.width()).filter(|at| !scores.contains(at));
    let (named, others): (Vec<usize>, Vec<usize>) = others.partition(|at| taken.contains(at));
    let groups = [("", scores), ("; names", &named), ("; no scores", &others)];
    let groups = groups.iter().filter(|(_, columns)| !columns.is_empty());
    let groups = groups
        .map(|(words, columns)| format!("{words}: {}", list(header, columns.iter().copied())));
    header.fault(0, problem + &joined(groups, ""), CHOICE)
}

/// These columns by number and title.
fn list(header: &Record, columns: impl ExactSizeIterator<Item = usize>) -> String {
    let more = if columns.len() > MOST_LISTED { ", ..." } else { "" };
    let each = columns.take(MOST_LISTED).map(|at| format!("{} {}", at + 1, short(header.cell(at))));
    joined(each, ", ") + more
}

fn short(title: &str) -> String {
    quoted(&clipped(&stem(title).replace('\n', " "), 30))
}
