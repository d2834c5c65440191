//! The commands that answer: `lineup`, `grades` and `rules`.

use std::cell::RefCell;
use std::io::{self, Read, Write};

use serde::Serialize;

use super::args::{ColumnsArg, GradesFormat, Source, TextOrJson};
use super::error::Error;
use super::explain::{self, Reason};
use super::formats::csv_cell;
use super::{files, terminal};
use crate::base::RuleId;
use crate::base::text::joined;
use crate::grades::{Policy, Row, rank};
use crate::lineup::{Case, Lineup, select};
use crate::parse;
use crate::spec::grades::render::{Cells, lay_out};
use crate::spec::lineup::render::push_answer;

/// Answers each case as it arrives.
pub fn lineup(source: &Source, format: TextOrJson) -> Result<(), Error> {
    let out = RefCell::new(terminal::stdout());
    let input = files::open_text(&source.file, source.encoding.encoding)?;
    let mut array = (format == TextOrJson::Json).then(JsonArray::default);
    let mut text = String::new();
    let mut answer = |case: &Case| {
        let lineup = select(case);
        let explanation =
            if source.explain { explain::lineup(case, lineup.as_ref()) } else { Vec::new() };
        if let Some(array) = &mut array {
            let answer = parse::lineup::write::json(lineup.as_ref());
            return array.push(&mut *out.borrow_mut(), Explained { answer, explanation });
        }
        text.clear();
        push_answer(&mut text, lineup.as_ref().map(Lineup::players));
        // The reasons stand between the answer and its empty line.
        text.insert_str(text.len() - 1, &indented(&explanation));
        out.borrow_mut().write_all(text.as_bytes())
    };
    let parsed = files::parsing(&source.file, source.strict, |warnings| {
        for case in parse::lineup::read(FlushFirst { input, out: &out }, warnings) {
            // The answers so far go out ahead of any message.
            let case = case.inspect_err(|_| drop(out.borrow_mut().flush()))?;
            if let Err(error) = answer(&case) {
                return Ok(Err(error));
            }
        }
        Ok(out.borrow_mut().flush())
    });
    parsed.map_err(Error::Message)??;
    array.map_or(Ok(()), |array| array.finish(&mut *out.borrow_mut()))?;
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
    columns: &ColumnsArg,
    policy: &Policy,
    format: GradesFormat,
) -> Result<(), Error> {
    let Source { file, explain, strict, encoding } = source;
    let class = files::class(file, encoding.encoding, columns.columns.as_ref(), *strict)?;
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
            let mut array = JsonArray::default();
            for (at, answer) in rows.iter().enumerate() {
                array.push(&mut out, Explained { answer, explanation: reasons(at) })?;
            }
            array.finish(&mut out)?;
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
    terminal::print(&match format {
        TextOrJson::Text => {
            rules.map(|rule| format!("{rule:width$}  {}\n", rule.summary())).collect()
        }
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

/// A JSON array of answers that is written as they arrive, one to a line.
#[derive(Default)]
struct JsonArray {
    started: bool,
}

impl JsonArray {
    fn push(&mut self, out: &mut impl Write, answer: impl Serialize) -> io::Result<()> {
        out.write_all(if self.started { b",\n  " } else { b"[\n  " })?;
        self.started = true;
        Ok(serde_json::to_writer(out, &answer)?)
    }

    fn finish(self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(if self.started { b"\n]\n" } else { b"[]\n" })
    }
}
