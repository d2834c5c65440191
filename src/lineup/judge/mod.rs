//! Judges a whole output: lines its answers up with the cases, and holds each to the `relations`.

mod reader;
mod relations;

use self::reader::{Claim, answers, claim, typed_claim, wearer};
use self::relations::{laid_out, relations, shortage};
use super::model::{Case, SQUAD};
use super::render::IMPOSSIBLE;
use crate::RuleId::{
    LineupCaptain, LineupCaptainTie, LineupComplete, LineupImpossible, LineupLayout, LineupPick,
    LineupRecord,
};
use crate::base::finding::{Ending, Judgement};
use crate::base::text::counted;
use crate::{Compare, Finding};

/// A case's lines of plain input: the players, then the formation.
pub const CASE_LINES: usize = SQUAD + 1;

pub fn judge(cases: &[Case], output: &str, compare: Compare, ending: Ending) -> Judgement {
    let output = match ending {
        Ending::Whole => compare.start(output),
        Ending::CutOff => compare.start(&output[..output.rfind('\n').map_or(0, |end| end + 1)]),
    };
    let answers = answers(output, cases.len());
    let claims: Vec<Claim> =
        cases.iter().zip(&answers).map(|(case, part)| claim(case, &output[part.clone()])).collect();
    let mut judgement = Judgement::default();
    let mut aligned = claims.len();
    if answers.len() != cases.len() || ending == Ending::CutOff {
        // Some answer is missing or spare, so only those that clearly fit their case are judged.
        let fitting =
            cases.iter().zip(&claims).take_while(|(case, claim)| fits(case, claim)).count();
        aligned = fitting;
        if ending == Ending::Whole {
            // With answers to spare, the last one that fits may be the start of a longer one.
            aligned = fitting.saturating_sub(usize::from(answers.len() > cases.len()));
            let message = miscount(cases.len(), answers.len(), claims.get(fitting));
            judgement.findings.push(Finding::new(LineupComplete, message, 0..cases.len(), output));
        } else if answers.len() == cases.len() {
            // Every case has an answer, so they are aligned. Only the last can be cut off.
            aligned = fitting.max(cases.len().saturating_sub(1));
        }
    } else if cases.is_empty() {
        let message = compare.difference(output, "", true);
        judgement
            .findings
            .extend(message.map(|message| Finding::new(LineupLayout, message, [], output)));
    }
    for (index, claim) in claims.iter().enumerate().take(aligned) {
        let (printed, is_last) = (&output[answers[index].clone()], index + 1 == answers.len());
        note(&mut judgement, cases, index, claim, printed);
        if compare == Compare::Values || (is_last && ending == Ending::CutOff) {
            continue;
        }
        let Some(laid_out) = laid_out(claim) else { continue };
        judgement.tested.insert(LineupLayout);
        if judgement.finding(LineupLayout).is_none()
            && let Some(message) = compare.difference(printed, &laid_out, is_last)
        {
            // What separates two answers may show only when the second is there.
            let last = (index + 1).min(aligned - 1);
            let printed = &output[answers[index].start..answers[last].end];
            let message = placed(cases, index, message);
            judgement.findings.push(Finding::new(LineupLayout, message, index..=last, printed));
        }
    }
    finish(judgement, cases)
}

/// As [`judge`], for answers that are lists of shirts. There is one for each case.
pub fn judge_typed(cases: &[Case], answers: &[Option<Vec<u32>>]) -> Judgement {
    let mut judgement = Judgement::default();
    for (index, (case, shirts)) in cases.iter().zip(answers).enumerate() {
        let (claim, printed) =
            (typed_claim(case, shirts.as_deref()), shown(case, shirts.as_deref()));
        note(&mut judgement, cases, index, &claim, &printed);
    }
    finish(judgement, cases)
}

/// A list of shirts as the rows that it stands for.
pub fn shown(case: &Case, shirts: Option<&[u32]>) -> String {
    let row = |&shirt: &u32| match wearer(case, shirt) {
        Some(player) => format!("{shirt} {} {}\n", player.name(), player.role()),
        None => format!("{shirt} ? ?\n"),
    };
    shirts.map_or(format!("{IMPOSSIBLE}\n"), |shirts| shirts.iter().map(row).collect()) + "\n"
}

/// Adds what one answer establishes. Only the first case that breaks a rule gets a finding.
fn note(judgement: &mut Judgement, cases: &[Case], index: usize, claim: &Claim, printed: &str) {
    let case = &cases[index];
    judgement.answered += usize::from(!matches!(claim, Claim::Unreadable { .. }));
    for (rule, wrong) in relations(case, claim) {
        judgement.tested.insert(rule);
        let Some((message, players)) = wrong.filter(|_| judgement.finding(rule).is_none()) else {
            continue;
        };
        let mut lines: Vec<usize> =
            (0..SQUAD).filter(|&at| players.contains(&&case.squad()[at])).collect();
        lines.extend(
            (rule == LineupImpossible || (rule == LineupPick && lines.is_empty())).then_some(SQUAD),
        );
        let marked = lines.iter().map(|line| index * CASE_LINES + line).collect();
        let finding = Finding::new(rule, placed(cases, index, message), [index], printed);
        judgement.findings.push(Finding { marked, ..finding });
    }
}

fn finish(mut judgement: Judgement, cases: &[Case]) -> Judgement {
    judgement.findings.sort_by_key(|finding| finding.rule);
    if judgement.answered == cases.len() && !cases.is_empty() {
        judgement.tested.insert(LineupComplete);
    }
    // An output shows no records. A right captain is the only sign that they were counted rightly.
    let is_broken = |rule| judgement.finding(rule).is_some();
    if judgement.tested.contains(&LineupCaptain)
        && !is_broken(LineupCaptain)
        && !is_broken(LineupCaptainTie)
    {
        judgement.tested.insert(LineupRecord);
    }
    judgement
}

fn placed(cases: &[Case], index: usize, message: String) -> String {
    if cases.len() > 1 { format!("case {}: {message}", index + 1) } else { message }
}

fn fits(case: &Case, claim: &Claim) -> bool {
    match claim {
        Claim::Impossible(_) => shortage(case).is_some(),
        Claim::Players(listed) => listed.len() == 11,
        Claim::Unreadable { .. } => false,
    }
}

fn miscount(cases: usize, answers: usize, first_misfit: Option<&Claim>) -> String {
    let answers = if answers > cases {
        "more answers than that".to_owned()
    } else {
        counted(answers, "answer")
    };
    let message = format!("the input has {} and the output has {answers}", counted(cases, "case"));
    match first_misfit {
        Some(Claim::Unreadable { why, .. }) => format!("{message}; {why}"),
        Some(Claim::Players(listed)) => {
            format!("{message}; one has {}", counted(listed.len(), "player"))
        }
        _ => message,
    }
}
