//! The reports on programs, in the formats that only the commands print.

use std::borrow::Cow;
use std::time::Duration;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::error::NotRun;
use crate::base::text::{counted, is_unprintable, joined, visible};
use crate::check::report::{Report, Status};
use crate::check::terms::{Terms, Verdict};
use crate::check::text::blocks::{MOST_LINES, last_lines};
use crate::check::text::colour::{BOLD, painted, unpainted};
use crate::check::text::{self, Reader, painted_verdict};
use crate::spec::SPEC_VERSION;

/// How one program fared.
#[derive(Serialize)]
pub struct Outcome {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<NotRun>,
    #[serde(flatten)]
    pub report: Report,
    #[serde(skip)]
    pub time: Duration,
}

fn why_not_run(NotRun { stage, message, output }: &NotRun) -> String {
    format!("{stage}: {message}\n{}", last_lines("output", output, MOST_LINES))
}

/// The report on one program, for its author.
pub fn for_author(Outcome { name, error, report, .. }: &Outcome) -> String {
    let not_run = format!("FAIL {}: it could not be run\nProgram: {name}\n\n", report.terms);
    unpainted(&match error {
        Some(why) => not_run + &why_not_run(why),
        None => format!(
            "{}Program: {name}\n{}",
            text::headline(report),
            text::body(report, Reader::Author)
        ),
    })
}

/// A list passes if all of its programs do.
fn verdict(outcomes: &[Outcome]) -> Verdict {
    let passed = outcomes.iter().all(|outcome| outcome.report.passed());
    if passed { Verdict::Pass } else { Verdict::Fail }
}

/// A table of programs against rules, then what there is to say of each program.
pub fn table(outcomes: &[Outcome]) -> String {
    let terms = &outcomes[0].report.terms;
    let passed = outcomes.iter().filter(|outcome| outcome.report.passed()).count();
    let passed = format!("{passed} of {} passed", counted(outcomes.len(), "program"));
    let mut all = format!("{} {terms}: {passed}\n", painted_verdict(verdict(outcomes)));

    let ids = Vec::from_iter(outcomes[0].report.rules.iter().map(|(rule, _)| rule.as_str()));
    let is_kept = |at: &usize| outcomes.iter().all(|one| one.report.rules[*at].1 == Status::Kept);
    let (kept, columns): (Vec<usize>, Vec<usize>) = (0..ids.len()).partition(is_kept);
    if !kept.is_empty() {
        all += &format!("Rules kept by all: {}.\n", joined(kept.iter().map(|&at| ids[at]), ", "));
    }
    let width = outcomes.iter().map(|one| one.name.width()).fold("program".len(), usize::max);
    let row = |name: &str, verdict: &str, cell: &dyn Fn(usize) -> &'static str| {
        let mut row = format!("{name}{}  {verdict}", " ".repeat(width - name.width()));
        for &at in &columns {
            let width = ids[at].len().max(Status::NotJudged.as_str().len());
            row += &format!("  {:width$}", cell(at));
        }
        row.trim_end().to_owned() + "\n"
    };
    all += &format!("\n{}", row("program", "verdict", &|at| ids[at]));
    for Outcome { name, report, .. } in outcomes {
        let verdict = painted_verdict(report.verdict) + "   ";
        all += &row(name, &verdict, &|at| report.rules[at].1.as_str());
    }
    for Outcome { name, report, error, .. } in outcomes {
        all += &format!("\n{}\n", painted(BOLD, &format!("== {name} ==")));
        all += &error.as_ref().map_or_else(|| text::body(report, Reader::Setter), why_not_run);
    }
    all
}

pub fn csv(outcomes: &[Outcome]) -> String {
    let rules = joined(outcomes[0].report.rules.iter().map(|(rule, _)| rule), ",");
    let rows = outcomes.iter().map(|Outcome { name, report, error, .. }| {
        let error = joined(error.iter().map(|it| format!("{}: {}", it.stage, it.message)), "");
        let statuses = joined(report.rules.iter().map(|(_, status)| status), ",");
        format!("{},{},{statuses},{}\n", csv_cell(name), report.verdict, csv_cell(&error))
    });
    format!("name,verdict,{rules},error\n{}", rows.collect::<String>())
}

/// Users' text as a cell of CSV. It stays one cell whichever separator a spreadsheet expects, and
/// what would run as a formula gets an apostrophe in front.
pub fn csv_cell(text: &str) -> Cow<'_, str> {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let text = if is_formula { format!("'{text}").into() } else { Cow::from(text) };
    let needs_quotes = text.contains([',', ';', '\t', '"', '\n', '\r']);
    if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")).into() } else { text }
}

pub fn json_list(programs: &[Outcome]) -> String {
    #[derive(Serialize)]
    struct List<'a> {
        #[serde(flatten)]
        terms: &'a Terms,
        verdict: Verdict,
        programs: &'a [Outcome],
    }
    json(&List { terms: &programs[0].report.terms, verdict: verdict(programs), programs })
}

pub fn json(value: &impl Serialize) -> String {
    let json = serde_json::to_string_pretty(value).expect("every key is text") + "\n";
    // JSON may hold DEL and the C1 controls as they are, but a terminal would obey them.
    let escaped = |c: char| format!("\\u{:04x}", u32::from(c));
    let safe = |c| if c != '\n' && is_unprintable(c) { escaped(c) } else { c.into() };
    json.chars().map(safe).collect()
}

/// A test suite for each program, and a test case for each rule.
pub fn junit(outcomes: &[Outcome]) -> String {
    let suites: String = outcomes.iter().map(junit_suite).collect();
    // Jenkins' schema allows no `skipped` here.
    let root = format!("<testsuites name=\"roster-spec\" {}>", junit_totals(outcomes));
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{root}\n{suites}</testsuites>\n")
}

fn junit_totals(outcomes: &[Outcome]) -> String {
    let sum = |count: fn(&Outcome) -> usize| outcomes.iter().map(count).sum::<usize>();
    let errors = sum(|outcome| outcome.error.iter().count());
    let tests = errors + sum(|outcome| outcome.report.rules.len());
    let failures = sum(|outcome| outcome.report.findings.len());
    let time = outcomes.iter().map(|outcome| outcome.time).sum::<Duration>().as_secs_f64();
    format!(r#"tests="{tests}" failures="{failures}" errors="{errors}" time="{time:.3}""#)
}

fn junit_suite(outcome: &Outcome) -> String {
    let Outcome { report, error, .. } = outcome;
    let name = xml(&outcome.name);
    // The same runs test every rule, so only the suite has a time of its own.
    let case = |test: &str, result: &str| {
        format!(r#"<testcase name="{test}" classname="{name}" time="0">{result}</testcase>"#)
    };
    let failed = |element: &str, test: &str, message: &str, text: &str| {
        let [message, text] = [&visible(message), text].map(xml);
        case(test, &format!(r#"<{element} message="{message}" type="{test}">{text}</{element}>"#))
    };
    let property = |name, value| format!(r#"<property name="{name}" value="{}"/>"#, xml(value));
    let terms = report.terms.to_string();
    let properties = property("spec", SPEC_VERSION) + &property("terms", &terms);
    let mut lines = vec![format!("<properties>{properties}</properties>")];
    lines.extend(error.iter().map(|it| failed("error", it.stage, &it.message, &why_not_run(it))));
    for &(rule, status) in &report.rules {
        let otherwise = if status == Status::NotJudged { "<skipped/>" } else { "" };
        let finding = report.findings.iter().find(|finding| finding.rule == rule);
        let text = |it| text::cause(it, report.terms.compare);
        let failure = finding.map(|it| failed("failure", rule.as_str(), &it.message, &text(it)));
        lines.push(failure.unwrap_or_else(|| case(rule.as_str(), otherwise)));
    }
    lines.push(format!("<system-out>{}</system-out>", xml(&text::body(report, Reader::Setter))));
    let skipped = report.rules.iter().filter(|(_, status)| *status == Status::NotJudged).count();
    let totals = junit_totals(std::slice::from_ref(outcome));
    let start = format!(r#"<testsuite name="{name}" {totals} skipped="{skipped}">"#);
    format!("  {start}\n    {}\n  </testsuite>\n", lines.join("\n    "))
}

/// The text must have been through `visible`, which escapes what XML cannot hold at all.
fn xml(text: &str) -> String {
    html_escape::encode_double_quoted_attribute(&unpainted(text)).into()
}
