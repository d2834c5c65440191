//! The commands that answer: `lineup`, `grades` and `rules`.

use std::cell::RefCell;
use std::io::{self, Read, Write};

use serde::Serialize;
use serde_json::{Value, json};

use super::args::{GradesFormat, Source, TextOrJson};
use super::error::Error;
use super::explain::{self, Reason};
use super::formats::csv_cell;
use super::{files, terminal};
use crate::base::RuleId;
use crate::base::text::joined;
use crate::grades::{Policy, Row, rank};
use crate::lineup::{Case, Lineup, select};
use crate::parse::diagnostic::Warnings;
use crate::parse::grades::write::{CSV_EXPLANATION, CSV_HEADER};
use crate::parse::{self, grades::Chosen};
use crate::spec::grades::render::{Cells, lay_out};
use crate::spec::lineup::json::Answer;
use crate::spec::lineup::render::push_answer;

/// Answers each case as it arrives. The answers go out ahead of any message on the input.
pub fn lineup(source: &Source, format: TextOrJson) -> Result<(), Error> {
    let out = RefCell::new(terminal::stdout());
    let input = files::open_text(&source.file, source.encoding)?;
    let input = FlushFirst { input, out: &out };
    let mut warnings = warnings_for(source);
    let mut answers = LineupAnswers::new(source, format);

    let mut parsed = Ok(());
    for case in parse::lineup::read(input, &mut warnings) {
        match case {
            Ok(case) => answers.write(&case, &mut *out.borrow_mut())?,
            Err(error) => {
                parsed = Err(error);
                break;
            }
        }
    }

    let mut out = out.into_inner();
    let flushed = out.flush();
    files::report(&source.file, &warnings, parsed).map_err(Error::Message)?;
    flushed?;
    if format == TextOrJson::Json {
        answers.array.end(&mut out)?;
    }
    Ok(out.flush()?)
}

fn warnings_for(source: &Source) -> Warnings {
    Warnings { strict: source.strict, ..Warnings::default() }
}

struct LineupAnswers {
    format: TextOrJson,
    explain: bool,
    array: JsonArray,
    /// Room for one answer as text, so that each need not allocate its own.
    text: String,
}

impl LineupAnswers {
    fn new(source: &Source, format: TextOrJson) -> Self {
        let explain = source.explain;
        LineupAnswers { format, explain, array: JsonArray::default(), text: String::new() }
    }

    fn write(&mut self, case: &Case, out: &mut impl Write) -> io::Result<()> {
        let lineup = select(case);
        let lineup = lineup.as_ref();
        let explanation = if self.explain { explain::lineup(case, lineup) } else { Vec::new() };
        if self.format == TextOrJson::Json {
            return self.array.push(out, &Explained { answer: Answer::new(lineup), explanation });
        }

        self.text.clear();
        push_answer(&mut self.text, lineup.map(Lineup::players));
        // The reasons stand between the answer and its empty line.
        self.text.insert_str(self.text.len() - 1, &indented(&explanation));
        out.write_all(self.text.as_bytes())
    }
}

/// Sends the answers so far before it waits for more input, so that a slow pipe gets each in time.
struct FlushFirst<'a, R, W> {
    input: R,
    out: &'a RefCell<W>,
}

impl<R: Read, W: Write> Read for FlushFirst<'_, R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // What fails to go out stays in the buffer, and fails again at a later write.
        let _ = self.out.borrow_mut().flush();
        self.input.read(buffer)
    }
}

pub fn grades(
    source: &Source,
    columns: Option<&Chosen>,
    policy: &Policy,
    format: GradesFormat,
) -> Result<(), Error> {
    let class = files::roster(&source.file, source.encoding, columns, warnings_for(source))?;
    let ranking = Ranking { rows: rank(&class, policy), policy, explain: source.explain };

    let mut out = terminal::stdout();
    match format {
        GradesFormat::Text => ranking.write_text(&mut out)?,
        GradesFormat::Json => ranking.write_json(&mut out)?,
        GradesFormat::Csv => ranking.write_csv(&mut out)?,
    }
    Ok(out.flush()?)
}

/// The answer of `grades`, ready to be written in any format.
struct Ranking<'a> {
    rows: Vec<Row<'a>>,
    policy: &'a Policy,
    explain: bool,
}

impl Ranking<'_> {
    /// The reasons for one row, if they were asked for.
    fn reasons(&self, index: usize) -> Vec<Reason> {
        if !self.explain {
            return Vec::new();
        }
        explain::grades(&self.rows, index, self.policy)
    }

    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let lines = lay_out(self.rows.iter().map(Cells::from), self.policy.profile);
        for (index, line) in lines.enumerate() {
            out.write_all(line.as_bytes())?;
            out.write_all(indented(&self.reasons(index)).as_bytes())?;
        }
        Ok(())
    }

    fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let mut array = JsonArray::default();
        for (index, row) in self.rows.iter().enumerate() {
            array.push(out, &Explained { answer: row, explanation: self.reasons(index) })?;
        }
        array.end(out)
    }

    fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        write!(out, "{}", CSV_HEADER.join(","))?;
        if self.explain {
            write!(out, ",{CSV_EXPLANATION}")?;
        }
        writeln!(out)?;

        for (index, row) in self.rows.iter().enumerate() {
            let first = csv_cell(row.student.first());
            let last = csv_cell(row.student.last());
            write!(out, "{first},{last},{},{}", row.percent, row.letter)?;
            for score in row.scores {
                write!(out, ",{score}")?;
            }
            if self.explain {
                write!(out, ",{}", csv_cell(&joined(self.reasons(index), ". ")))?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}

/// Lists all rules, or the one with this id.
pub fn rules(id: Option<RuleId>, format: TextOrJson) -> io::Result<()> {
    let rules = match &id {
        Some(id) => std::slice::from_ref(id),
        None => RuleId::ALL,
    };
    terminal::print(&match format {
        TextOrJson::Text => rules_as_text(rules),
        TextOrJson::Json => rules_as_json(rules),
    })
}

fn rules_as_text(rules: &[RuleId]) -> String {
    let width = rules.iter().map(|rule| rule.as_str().len()).max().unwrap_or(0);
    let lines = rules.iter().map(|rule| format!("{rule:width$}  {}\n", rule.summary()));
    joined(lines, "")
}

fn rules_as_json(rules: &[RuleId]) -> String {
    let objects = rules.iter().map(|rule| json!({ "id": rule, "summary": rule.summary() }));
    format!("{:#}\n", objects.collect::<Value>())
}

fn indented(reasons: &[Reason]) -> String {
    let mut text = String::new();
    for reason in reasons {
        text.push_str("    ");
        text.push_str(&reason.to_string());
        text.push('\n');
    }
    text
}

/// An answer in JSON, with its reasons if there are any.
#[derive(Serialize)]
struct Explained<T> {
    #[serde(flatten)]
    answer: T,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    explanation: Vec<Reason>,
}

/// A JSON array whose items go out as they arrive, each on one line.
#[derive(Default)]
struct JsonArray {
    is_open: bool,
}

impl JsonArray {
    fn push(&mut self, out: &mut impl Write, item: &impl Serialize) -> io::Result<()> {
        out.write_all(if self.is_open { b",\n  " } else { b"[\n  " })?;
        self.is_open = true;
        Ok(serde_json::to_writer(out, item)?)
    }

    fn end(&self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(if self.is_open { b"\n]\n" } else { b"[]\n" })
    }
}
