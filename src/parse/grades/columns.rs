//! Which columns of a table hold the names, and which the five scores.

use std::str::FromStr;

use super::cells::{Record, Splitter, is_scorelike};
use super::titles::{Column, averaged, column, stem};
use super::typed::score;
use crate::base::BadSetting;
use crate::base::text::{clipped, counted, joined, quoted, words};
use crate::parse::diagnostic::{Diagnostic, Line};

const CHOICE: &str = "two name columns or one, and five of scores; choose them with --columns";
const MOST_LISTED: usize = 40;
/// Marks that never pass this are likely to be out of less than 100.
pub const LOW: u8 = 30;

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
            let columns = list(header, &Vec::from_iter(0..header.width()));
            let found = format!("{} {problem}; the columns are {columns}", quoted(wanted));
            return Err(header.fault(0, &found, "a title or a number for each of --columns"));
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

pub fn kinds(header: &Record) -> Vec<Column> {
    // `Grade` once may be a result. Five times it is a score.
    let times = |title: &str| header.cells.iter().filter(|other| other.text == title).count();
    // `Quiz average` sums up the quizzes if they have columns, and else is a score of its own.
    let is_once = |of: String| header.text.to_lowercase().matches(&of).count() == 1;
    let kind = |title: &str| match column(title) {
        Column::NoScore if averaged(title).is_some_and(is_once) => Column::Result,
        Column::Result | Column::About if times(title) == 5 => Column::Unknown,
        kind => kind,
    };
    header.cells.iter().map(|cell| kind(&cell.text)).collect()
}

/// The columns whose titles say that they hold the names. `other` may hold the one that is not named.
pub fn titled_names(kinds: &[Column], other: Option<usize>) -> Option<Names> {
    let find = |wanted| kinds.iter().position(|&kind| kind == wanted);
    let both = [true, false].into_iter().find_map(|wanted| {
        kinds.iter().enumerate().find_map(|(at, kind)| match *kind {
            Column::Name { last_leads, says_name } if says_name == wanted => {
                Some(Names::One { at, last_leads })
            }
            _ => None,
        })
    });
    // Beside `Surname`, a column `Name` holds the first name.
    let other = both.map(|both| both.columns()[0]).or(other);
    match (find(Column::First), find(Column::Last)) {
        (None, None) => both,
        (first, last) => Some(Names::Two { first: first.or(other)?, last: last.or(other)? }),
    }
}

/// A header, and the first rows that line up with it.
pub struct Sample<'a> {
    pub header: &'a Record,
    pub kinds: Vec<Column>,
    pub rows: Vec<&'a Record>,
}

impl Sample<'_> {
    /// With no rows to tell by, any column may have numbers.
    pub fn has_numbers(&self, at: usize) -> bool {
        let is_number =
            |cell: &str| is_scorelike(cell) && !cell.trim_end_matches([' ', '%']).contains(' ');
        self.rows.is_empty() || self.rows.iter().any(|row| is_number(row.cell(at)))
    }

    /// Whether most cells of this column pass the test.
    fn is_mostly(&self, at: usize, test: fn(&str) -> bool) -> bool {
        2 * self.rows.iter().filter(|row| test(row.cell(at))).count() > self.rows.len()
    }

    pub fn names(&self) -> Option<Names> {
        let is_text = |cell: &str| cell.contains(char::is_alphabetic) && !is_scorelike(cell);
        let has_text = |&at: &usize| {
            self.is_mostly(at, is_text)
                || (self.rows.is_empty() && at < self.header.width().min(7).saturating_sub(5))
        };
        let first_score =
            (0..self.kinds.len()).find(|at| self.kinds[*at] == Column::Unknown && !has_text(at));
        let is_open = |at: &usize| {
            matches!(self.kinds[*at], Column::Unknown | Column::Untitled | Column::Name { .. })
        };
        let leading = 0..first_score.unwrap_or(self.kinds.len());
        let texts = Vec::from_iter(leading.filter(is_open).filter(has_text));
        let is_one_word = |cell: &str| words(cell).count() == 1 && !cell.contains(',');
        match (titled_names(&self.kinds, texts.first().copied()), &texts[..]) {
            // Under `Name`, single words are half a name if another column of text stands beside them.
            (Some(Names::One { at, .. }), &[first, last])
                if texts.contains(&at) && self.is_mostly(at, is_one_word) =>
            {
                Some(Names::Two { first, last })
            }
            // Titles in another language are taken to be in the order of a typed roster.
            (None, &[first, last]) => Some(Names::Two { first, last }),
            (None, &[at]) => Some(Names::One { at, last_leads: false }),
            (titled, _) => titled,
        }
    }

    /// The columns that could be scores, given those of the names.
    pub fn scores(&self, taken: &[usize]) -> Vec<usize> {
        let free = || (0..self.kinds.len()).filter(|at| !taken.contains(at));
        let of = |kinds: &[_]| Vec::from_iter(free().filter(|&at| kinds.contains(&self.kinds[at])));
        // One title may stand for all five scores, as a merged cell does, and some may have none.
        let after_names = taken.iter().max().map_or(0, |last| last + 1);
        let five = after_names..after_names + 5;
        let all = of(&[Column::Unknown, Column::Result, Column::About]);
        let titled = after_names..self.header.width();
        let has_gap = of(&[Column::Untitled]).iter().any(|at| titled.contains(at));
        let is_all = self.header.filled() <= taken.len() + all.len()
            && all.iter().all(|at| five.contains(at));
        if !taken.is_empty() && is_all && (self.header.width() <= after_names + 1 || has_gap) {
            return five.collect();
        }
        // A title in doubt counts only if it is needed, and never in place of a test with no marks yet.
        let sure = of(&[Column::Unknown]);
        let with_numbers = |columns: &[usize]| {
            Vec::from_iter(columns.iter().copied().filter(|&at| self.has_numbers(at)))
        };
        let mut likely = with_numbers(&all);
        let is_high = |cell: &str| score(cell).is_ok_and(|score| score > LOW);
        likely.retain(|&at| self.kinds[at] != Column::About || self.is_mostly(at, is_high));
        let doubtful = [likely, with_numbers(&all)];
        let choices = [with_numbers(&sure), sure.clone()].into_iter().chain(doubtful);
        choices.into_iter().find(|columns| columns.len() == 5).unwrap_or(with_numbers(&sure))
    }

    /// The error that lists the columns, after any reason why one is no score.
    pub fn doubt(&self, reason: &str, taken: &[usize], scores: &[usize]) -> Diagnostic {
        let problem = match scores.len() {
            _ if taken.is_empty() => "no title says which columns hold the names".to_owned(),
            count @ 6.. => format!("{count} columns could be scores"),
            count => format!("only {} could be scores", counted(count, "column")),
        };
        let is_other = |at: &usize| !scores.contains(at) && !taken.contains(at);
        let others = Vec::from_iter((0..self.header.width()).filter(is_other));
        let groups = [("", scores), ("; names", taken), ("; no scores", &others)];
        let groups = groups.iter().filter(|(_, columns)| !columns.is_empty());
        let groups =
            groups.map(|(words, columns)| format!("{words}: {}", list(self.header, columns)));
        self.header.fault(0, &format!("{reason}{problem}{}", joined(groups, "")), CHOICE)
    }
}

/// These columns by number and title.
pub fn list(header: &Record, columns: &[usize]) -> String {
    let more = if columns.len() > MOST_LISTED { ", ..." } else { "" };
    let titled = |&at: &usize| format!("{} {}", at + 1, short(header.cell(at)));
    joined(columns.iter().take(MOST_LISTED).map(titled), ", ") + more
}

pub fn short(title: &str) -> String {
    quoted(&clipped(&stem(title).replace('\n', " "), 30))
}
