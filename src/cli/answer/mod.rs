//! The commands that answer: `lineup`, `grades` and `rules`.

mod grades;
mod lineup;

use std::cell::RefCell;
use std::fmt;
use std::io::{self, Read, Write};

use crate::RuleId;
use crate::grades::Policy;
use crate::lineup::parse::Reader;
use serde::Serialize;

use crate::cli::args::{GradesFormat, Source, TextOrJson};
use crate::cli::{Stop, files};

pub fn lineup(source: &Source, format: TextOrJson) -> Result<(), Stop> {
    let out = RefCell::new(files::stdout());
    let input = FlushFirst { input: files::open_text(&source.file, source.encoding)?, out: &out };
    let mut printer = lineup::Printer::new(format == TextOrJson::Json, source.explain);
    let written = files::parsing(&source.file, source.strict, |warnings| {
        let mut written = Ok(());
        for case in Reader::new(input, warnings) {
            // The answers so far go out ahead of any message.
            let case = case.inspect_err(|_| drop(out.borrow_mut().flush()))?;
            written = printer.answer(&mut *out.borrow_mut(), &case);
            if written.is_err() {
                break;
            }
        }
        let mut out = out.borrow_mut();
        Ok(written.and_then(|()| printer.finish(&mut *out)).and_then(|()| out.flush()))
    });
    Ok(written??)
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

pub fn grades(source: &Source, policy: &Policy, format: GradesFormat) -> Result<(), Stop> {
    let class = files::class(&source.file, source.encoding, source.strict)?;
    let (printer, mut out) =
        (grades::Printer::new(&class, policy, source.explain), files::stdout());
    match format {
        GradesFormat::Text => printer.text(&mut out)?,
        GradesFormat::Json => printer.json(&mut out)?,
        GradesFormat::Csv => printer.csv(&mut out)?,
    }
    Ok(out.flush()?)
}

pub fn rules(id: Option<RuleId>, format: TextOrJson) -> Result<(), Stop> {
    let rules = RuleId::ALL.iter().filter(|&&rule| id.is_none_or(|id| id == rule));
    let text = match format {
        TextOrJson::Text => {
            let width = rules.clone().map(|rule| rule.as_str().len()).max().unwrap_or(0);
            rules.map(|rule| format!("{rule:width$}  {}\n", rule.summary())).collect()
        }
        TextOrJson::Json => {
            let json = |rule: &RuleId| serde_json::json!({ "id": rule.as_str(), "summary": rule.summary() });
            format!("{:#}\n", rules.map(json).collect::<serde_json::Value>())
        }
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

#[derive(Serialize)]
pub(crate) struct Reason {
    rule: &'static str,
    message: String,
}

impl Reason {
    pub fn new(rule: RuleId, message: String) -> Reason {
        Reason { rule: rule.as_str(), message }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.rule, self.message)
    }
}

#[derive(Default)]
pub(crate) struct JsonArray {
    started: bool,
}

impl JsonArray {
    pub fn push(&mut self, out: &mut impl Write, item: &impl Serialize) -> io::Result<()> {
        out.write_all(if self.started { b",\n  " } else { b"[\n  " })?;
        self.started = true;
        Ok(serde_json::to_writer(out, item)?)
    }

    pub fn finish(self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(if self.started { b"\n]\n" } else { b"[]\n" })
    }
}
