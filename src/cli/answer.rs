//! The commands that answer: `lineup`, `grades` and `rules`.

use std::cell::RefCell;
use std::io::{self, BufWriter, Read, Write};

use serde::Serialize;

use super::args::{GradesFormat, Source, TextOrJson};
use super::error::Error;
use super::explain::{self, Reason};
use super::formats::csv_cell;
use super::{files, terminal};
use crate::base::RuleId;
use crate::base::text::joined;
use crate::grades::{Policy, Row, rank};
use crate::lineup::{Case, Lineup, select};
use crate::parse::{self, grades::Chosen};
use crate::spec::grades::render::{Cells, lay_out};
use crate::spec::lineup::json;
use crate::spec::lineup::render::push_answer;

/// Answers each case as it arrives.
pub fn lineup(source: &Source, format: TextOrJson) -> Result<(), Error> {
    let out = RefCell::new(terminal::stdout());
    let input = files::open_text(&source.file, source.encoding)?;
    let (mut text, mut count) = (String::new(), 0);
    let mut answer = |case: &Case, out: &mut BufWriter<_>| {
        let lineup = select(case);
        let explained = source.explain.then(|| explain::lineup(case, lineup.as_ref()));
        let explanation = explained.unwrap_or_default();
        count += 1;
        if format == TextOrJson::Json {
            let answer = json::Answer::new(lineup.as_ref());
            return write_json(out, count - 1, Explained { answer, explanation });
        }
        text.clear();
        push_answer(&mut text, lineup.as_ref().map(Lineup::players));
        // The reasons stand between the answer and its empty line.
        text.insert_str(text.len() - 1, &indented(&explanation));
        out.write_all(text.as_bytes())
    };
    let parsed = files::parsing(&source.file, source.strict, |warnings| {
        for case in parse::lineup::read(FlushFirst { input, out: &out }, warnings) {
            // The answers so far go out ahead of any message.
            let case = case.inspect_err(|_| drop(out.borrow_mut().flush()))?;
            if let Err(error) = answer(&case, &mut out.borrow_mut()) {
                return Ok(Err(error));
            }
        }
        Ok(out.borrow_mut().flush())
    });
    parsed.map_err(Error::Message)??;
    if format == TextOrJson::Json {
        end_json(&mut *out.borrow_mut(), count)?;
    }
    Ok(out.into_inner().flush()?)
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
    columns: Option<Chosen>,
    policy: &Policy,
    format: GradesFormat,
) -> Result<(), Error> {
    let Source { file, explain, strict, encoding } = source;
    let class = files::class(file, *encoding, columns.as_ref(), *strict)?;
    let rows = rank(&class, policy);
    let reasons = |at| if *explain { explain::grades(&rows, at, policy) } else { Vec::new() };
    let mut out = terminal::stdout();
    match format {
        GradesFormat::Text => {
            for (at, line) in lay_out(rows.iter().map(Cells::from), policy.profile).enumerate() {
                out.write_all((line + &indented(&reasons(at))).as_bytes())?;
            }
        }
        GradesFormat::Json => {
            for (at, answer) in rows.iter().enumerate() {
                write_json(&mut out, at, Explained { answer, explanation: reasons(at) })?;
            }
            end_json(&mut out, rows.len())?;
        }
        GradesFormat::Csv => {
            write!(out, "first,last,percent,letter,score1,score2,score3,score4,score5")?;
            writeln!(out, "{}", if *explain { ",explanation" } else { "" })?;
            for (at, row) in rows.iter().enumerate() {
                let Row { student, percent, letter, scores: [a, b, c, d, e] } = row;
                let [first, last] = [student.first(), student.last()].map(csv_cell);
                write!(out, "{first},{last},{percent},{letter},{a},{b},{c},{d},{e}")?;
                if *explain {
                    write!(out, ",{}", csv_cell(&joined(reasons(at), ". ")))?;
                }
                writeln!(out)?;
            }
        }
    }
    Ok(out.flush()?)
}

pub fn rules(id: Option<RuleId>, format: TextOrJson) -> io::Result<()> {
    let rules = RuleId::ALL.iter().filter(|&&rule| id.is_none_or(|id| id == rule));
    let width = rules.clone().map(|rule| rule.as_str().len()).max().unwrap_or(0);
    let json = |rule: &RuleId| serde_json::json!({ "id": rule, "summary": rule.summary() });
    let line = |rule: &RuleId| format!("{rule:width$}  {}\n", rule.summary());
    terminal::print(&match format {
        TextOrJson::Text => rules.map(line).collect(),
        TextOrJson::Json => format!("{:#}\n", rules.map(json).collect::<serde_json::Value>()),
    })
}

fn indented(reasons: &[Reason]) -> String {
    reasons.iter().map(|reason| format!("    {reason}\n")).collect()
}

#[derive(Serialize)]
struct Explained<T> {
    #[serde(flatten)]
    answer: T,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    explanation: Vec<Reason>,
}

/// Writes the `nth` answer of a JSON array. Each takes one line, and goes out as it arrives.
fn write_json(out: &mut impl Write, nth: usize, answer: impl Serialize) -> io::Result<()> {
    out.write_all(if nth == 0 { b"[\n  " } else { b",\n  " })?;
    Ok(serde_json::to_writer(out, &answer)?)
}

fn end_json(out: &mut impl Write, count: usize) -> io::Result<()> {
    out.write_all(if count == 0 { b"[]\n" } else { b"\n]\n" })
}
