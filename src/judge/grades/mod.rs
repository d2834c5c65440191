//! Judges a report: reads it into rows, and holds those to the relations.
//!
//! Text is read in steps. `tokens` splits it, `infer` proposes layouts, and `reader` picks one.
//! `layout` reads a row by it, `register` says whose it is, and `outside` accounts for what is left,
//! by its `figures`.

mod figures;
mod infer;
mod layout;
mod outside;
mod reader;
mod register;
mod tokens;

use self::outside::{Output, Rows};
use self::reader::Reading;
use crate::base::RuleId::*;
use crate::base::finding::{Ending, Judgement};
use crate::base::{Compare, Finding};
use crate::spec::grades::model::Student;
use crate::spec::grades::policy::Policy;
use crate::spec::grades::relations::{Claim, Entry, entries, laid_out};

pub fn judge(
    class: &[Student],
    printed: &str,
    policy: &Policy,
    compare: Compare,
    ending: Ending,
) -> Judgement<Entry> {
    let seen = tokens::as_seen(printed, class);
    let text = match ending {
        Ending::Whole => &seen,
        // A crash may cut the last value in two.
        Ending::CutOff => seen.trim_end_matches(|c: char| c.is_alphanumeric() || c == '.'),
    };
    let output = Output::new(class, text, policy, ending);
    let mut judgement = conclude(reader::read(&output));
    let is_complete = judgement.finding(GradesComplete).is_none();
    if is_complete && ending == Ending::Whole && compare != Compare::Values {
        judgement.tested.extend((!class.is_empty()).then_some(GradesLayout));
        let laid_out = laid_out(class, &judgement.answers, policy.profile);
        if let Some(message) = compare.difference(compare.start(printed), &laid_out, true) {
            let finding = Finding::new(GradesLayout, message, output.whole_class(), printed);
            judgement.findings.push(finding);
        }
    }
    judgement
}

/// As [`judge`], for rows that are values. Also gives them as text.
pub fn judge_typed(
    class: &[Student],
    claims: &[Claim],
    policy: &Policy,
) -> (String, Judgement<Entry>) {
    let mut text = String::new();
    let mut lines = Vec::new();
    for claim in claims {
        let start = text.len();
        text += &format!("{claim}\n");
        lines.push(start..text.len());
    }
    let output = Output::new(class, &text, policy, Ending::Whole);
    let (entries, incomplete) = entries(class, claims);
    let (parts, entries) = entries.into_iter().map(|(at, row)| (lines[at].clone(), row)).unzip();
    let incomplete = incomplete.map(|breach| output.finding(breach, &lines));
    let rows = Rows { entries, parts, layout: None };
    let judgement = conclude(Reading::new(&output, rows, incomplete, Default::default()));
    (text, judgement)
}

/// Adds which rules the rows put to the test.
fn conclude(reading: Reading) -> Judgement<Entry> {
    let Reading { rows: Rows { entries, layout, .. }, findings, is_complete, passed_over } =
        reading;
    let ties = || entries.array_windows().map(|[above, below]| above.percent == below.percent);
    let mut tested = Vec::new();
    if !entries.is_empty() {
        tested.extend([GradesAverage, GradesLetter, GradesScoreOrder]);
        tested.extend(ties().any(|is_tie| !is_tie).then_some(GradesRank));
        tested.extend(ties().any(|is_tie| is_tie).then_some(GradesRankTie));
        tested.extend(is_complete.then_some(GradesComplete));
    }
    let tested = tested.into_iter().collect();
    Judgement { findings, tested, answers: entries, passed_over, layout }
}
