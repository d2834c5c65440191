//! Judges a lineup output.
//!
//! `answers` splits the output, and reads the shirts of each answer. This file pairs the answers with the
//! cases. `trials` holds each pair to the relations, and `words` says what a fault means.

mod answers;
mod trials;
mod words;

use self::answers::Answer;
use self::trials::{Trial, trials};
use self::words::Evidence;
use super::difference::{difference, difference_at_the_end};
use super::judgement::{Ending, Judgement, Violation};
use crate::base::Compare;
use crate::base::RuleId::{
    LineupCaptain, LineupCaptainTie, LineupComplete, LineupLayout, LineupRecord,
};
use crate::base::text::counted;
use crate::spec::lineup::model::{Case, ELEVEN, SQUAD};
use crate::spec::lineup::relations::{Selection, laid_out, members, short_role, wearer};
use crate::spec::lineup::render::IMPOSSIBLE;

/// A case's lines of plain input: the players, then the formation.
pub const CASE_LINES: usize = SQUAD + 1;

pub fn judge(cases: &[Case], output: &str, compare: Compare, ending: Ending) -> Judgement<()> {
    let output = match ending {
        Ending::Whole => compare.trim_start(output),
        Ending::CutOff => compare.trim_start(whole_lines(output)),
    };
    let parts = answers::split(output, cases.len());
    let mut answers = Vec::new();
    for (case, part) in cases.iter().zip(&parts) {
        answers.push(answers::read(case, &output[part.clone()]));
    }
    let printed = Printed { answers, count: parts.len(), ending };

    let mut judgement = Judgement::default();
    if ending == Ending::Whole && printed.count != cases.len() {
        let message = wrong_count(cases, &printed);
        judgement.add(Violation::new(LineupComplete, message, 0..cases.len(), output));
    } else if ending == Ending::Whole
        && cases.is_empty()
        && let Some(message) = difference_at_the_end(output, "", compare)
    {
        judgement.add(Violation::new(LineupLayout, message, [], output));
    }

    let paired = paired_count(cases, &printed);
    for (index, answer) in printed.answers[..paired].iter().enumerate() {
        judge_values(&mut judgement, cases, index, answer);
    }
    if compare != Compare::Values {
        judge_layouts(&mut judgement, cases, &printed, compare);
    }
    finish(judgement, cases)
}

/// As [`judge`], for answers that are lists of shirts, one for each case. Also gives them as text.
pub fn judge_typed(cases: &[Case], answers: Vec<Option<Vec<u32>>>) -> (String, Judgement<()>) {
    let mut judgement = Judgement::default();
    let mut output = String::new();
    for (index, (case, shirts)) in cases.iter().zip(answers).enumerate() {
        let selection = shirts.map_or(Selection::Impossible, Selection::Shirts);
        let text = as_text(case, &selection);
        let answer = Answer { text: &text, selection, misprint: None };
        judge_values(&mut judgement, cases, index, &answer);
        output += &text;
    }
    (output, finish(judgement, cases))
}

/// A selection as a program would print it. A shirt that nobody wears has `?` for its name and role.
fn as_text(case: &Case, selection: &Selection) -> String {
    let Selection::Shirts(shirts) = selection else {
        return format!("{IMPOSSIBLE}\n\n");
    };
    let mut text = String::new();
    for &shirt in shirts {
        text += &match wearer(case, shirt) {
            Some(player) => format!("{shirt} {} {}\n", player.name(), player.role()),
            None => format!("{shirt} ? ?\n"),
        };
    }
    text + "\n"
}

/// The text without a last line that has no end.
fn whole_lines(text: &str) -> &str {
    match text.rfind('\n') {
        Some(end) => &text[..=end],
        None => "",
    }
}

/// An output, as answers.
struct Printed<'a> {
    /// At most one for each case, in the order printed.
    answers: Vec<Answer<'a>>,
    /// How many there are. Spare ones are counted only until it is clear that there are too many.
    count: usize,
    ending: Ending,
}

/// How many of the first answers surely belong to the first cases. Only those are judged.
fn paired_count(cases: &[Case], printed: &Printed) -> usize {
    let fitting = fitting_count(cases, &printed.answers);
    match printed.ending {
        Ending::Whole if printed.count == cases.len() => cases.len(),
        // With answers to spare, the last one that fits may be the start of a longer one.
        Ending::Whole if printed.count > cases.len() => fitting.saturating_sub(1),
        // Every case has an answer, and only the last can be cut off.
        Ending::CutOff if printed.count == cases.len() => {
            fitting.max(cases.len().saturating_sub(1))
        }
        _ => fitting,
    }
}

/// How many of the first answers fit their cases.
fn fitting_count(cases: &[Case], answers: &[Answer]) -> usize {
    cases.iter().zip(answers).take_while(|(case, answer)| fits(case, answer)).count()
}

/// Whether the answer has eleven rows for players of this squad, or rightly says that there is no lineup.
fn fits(case: &Case, answer: &Answer) -> bool {
    match &answer.selection {
        Selection::Impossible => short_role(case).is_some(),
        Selection::Shirts(shirts) => answer.misprint.is_none() && shirts.len() == ELEVEN,
    }
}

/// Says that there are too few or too many answers, and what is odd in the first that does not fit.
fn wrong_count(cases: &[Case], printed: &Printed) -> String {
    let answers = if printed.count > cases.len() {
        "more answers than that".to_owned()
    } else {
        counted(printed.count, "answer")
    };
    let message =
        format!("the input has {} and the output has {answers}", counted(cases.len(), "case"));

    match printed.answers.get(fitting_count(cases, &printed.answers)) {
        Some(Answer { selection: Selection::Shirts(shirts), misprint, .. }) => match misprint {
            Some(misprint) => format!("{message}; {misprint}"),
            None => format!("{message}; one has {}", counted(shirts.len(), "player")),
        },
        _ => message,
    }
}

/// Adds what the answer to the case with this index establishes, its layout apart.
fn judge_values(judgement: &mut Judgement<()>, cases: &[Case], index: usize, answer: &Answer) {
    let case = &cases[index];
    let was_read = match &answer.selection {
        Selection::Impossible => true,
        Selection::Shirts(shirts) => answer.misprint.is_none() && members(case, shirts).is_ok(),
    };
    if was_read {
        judgement.answers.push(());
    }

    for Trial { rule, failure } in trials(case, answer) {
        judgement.tested.insert(rule);
        if let Some(evidence) = failure {
            let marked = marked_lines(case, index, &evidence);
            let message = with_case_number(cases, index, evidence.message);
            let violation = Violation::new(rule, message, [index], answer.text);
            judgement.add(Violation { marked, ..violation });
        }
    }
}

/// The lines of the whole input that the evidence points to, for the case with this index.
fn marked_lines(case: &Case, index: usize, evidence: &Evidence) -> Vec<usize> {
    let first_line = index * CASE_LINES;
    let mut lines = Vec::new();
    for (line, player) in case.squad().iter().enumerate() {
        if evidence.players.contains(&player) {
            lines.push(first_line + line);
        }
    }
    if evidence.shows_the_formation {
        lines.push(first_line + SQUAD);
    }
    lines
}

/// Finds the first answer whose text is not its own values, laid out rightly.
fn judge_layouts(
    judgement: &mut Judgement<()>,
    cases: &[Case],
    printed: &Printed,
    compare: Compare,
) {
    let paired = &printed.answers[..paired_count(cases, printed)];
    for (index, answer) in paired.iter().enumerate() {
        let is_last = index + 1 == printed.count;
        if answer.misprint.is_some() || (is_last && printed.ending == Ending::CutOff) {
            continue;
        }
        let Some(laid_out) = laid_out(&cases[index], &answer.selection) else { continue };
        judgement.tested.insert(LineupLayout);

        let difference = if is_last {
            difference_at_the_end(answer.text, &laid_out, compare)
        } else {
            difference(answer.text, &laid_out, compare)
        };
        if let Some(message) = difference {
            // What separates two answers may show only when the second is there too.
            let shown = index..paired.len().min(index + 2);
            let text: String = paired[shown.clone()].iter().map(|answer| answer.text).collect();
            let message = with_case_number(cases, index, message);
            judgement.add(Violation::new(LineupLayout, message, shown, &text));
            return;
        }
    }
}

fn with_case_number(cases: &[Case], index: usize, message: String) -> String {
    if cases.len() > 1 { format!("case {}: {message}", index + 1) } else { message }
}

/// Adds the two rules that only the whole output puts to the test.
fn finish(mut judgement: Judgement<()>, cases: &[Case]) -> Judgement<()> {
    if !cases.is_empty() && judgement.answers.len() == cases.len() {
        judgement.tested.insert(LineupComplete);
    }

    // An output shows no records. A right captain is the only sign that they were counted rightly.
    let has_a_wrong_captain = judgement.breaks(LineupCaptain) || judgement.breaks(LineupCaptainTie);
    if judgement.tested.contains(&LineupCaptain) && !has_a_wrong_captain {
        judgement.tested.insert(LineupRecord);
    }
    judgement
}
