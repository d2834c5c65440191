//! Judges a lineup output: splits it into answers, and holds each to the relations of its case.

use super::difference::{difference, difference_at_the_end};
use std::ops::Range;

use crate::base::Compare;
use crate::base::RuleId::*;
use crate::base::text::{counted, is_blank, quoted, words};
use crate::judge::judgement::{Ending, Judgement, Violation};
use crate::spec::lineup::model::{Case, SQUAD};
use crate::spec::lineup::relations::{Selection, laid_out, members, relations, shortage, wearer};
use crate::spec::lineup::render::IMPOSSIBLE;

/// A case's lines of plain input: the players, then the formation.
pub const CASE_LINES: usize = SQUAD + 1;

/// What a program said about one case.
struct Answer<'a> {
    text: &'a str,
    selection: Selection,
    /// What is wrong with the text itself: the wording of `IMPOSSIBLE`, or the first unreadable row.
    misprint: Option<String>,
}

pub fn judge(cases: &[Case], output: &str, compare: Compare, ending: Ending) -> Judgement<()> {
    let output = match ending {
        Ending::Whole => compare.trim_start(output),
        Ending::CutOff => {
            compare.trim_start(&output[..output.rfind('\n').map_or(0, |end| end + 1)])
        }
    };
    let parts = split(output, cases.len());
    let answers: Vec<Answer> =
        cases.iter().zip(&parts).map(|(case, part)| read(case, &output[part.clone()])).collect();
    // If some answer is missing or spare, only those that clearly fit their case are judged.
    let fitting = || cases.iter().zip(&answers).take_while(|(case, one)| fits(case, one)).count();
    let mut judgement = Judgement::default();
    let aligned = match (ending, parts.len() == cases.len()) {
        (Ending::Whole, true) => cases.len(),
        (Ending::Whole, false) => {
            let message = miscount(cases.len(), parts.len(), answers.get(fitting()));
            let violation = Violation::new(LineupComplete, message, 0..cases.len(), output);
            judgement.violations.push(violation);
            // With answers to spare, the last one that fits may be the start of a longer one.
            fitting().saturating_sub(usize::from(parts.len() > cases.len()))
        }
        // Every case has an answer, and only the last can be cut off.
        (Ending::CutOff, true) => fitting().max(cases.len().saturating_sub(1)),
        (Ending::CutOff, false) => fitting(),
    };
    if ending == Ending::Whole && cases.is_empty() && parts.is_empty() {
        let spare = difference_at_the_end(output, "", compare);
        judgement.violations.extend(spare.map(|why| Violation::new(LineupLayout, why, [], output)));
    }
    for (index, answer) in answers.iter().enumerate().take(aligned) {
        note(&mut judgement, cases, index, answer);
        let is_last = index + 1 == parts.len();
        let may_be_cut = is_last && ending == Ending::CutOff;
        if compare == Compare::Values || answer.misprint.is_some() || may_be_cut {
            continue;
        }
        let Some(laid_out) = laid_out(&cases[index], &answer.selection) else { continue };
        judgement.tested.insert(LineupLayout);
        if judgement.violation(LineupLayout).is_none()
            && let Some(message) = if is_last {
                difference_at_the_end(answer.text, &laid_out, compare)
            } else {
                difference(answer.text, &laid_out, compare)
            }
        {
            // What separates two answers may show only when the second is there.
            let last = (index + 1).min(aligned - 1);
            let printed = &output[parts[index].start..parts[last].end];
            let message = placed(cases, index, message);
            judgement.violations.push(Violation::new(LineupLayout, message, index..=last, printed));
        }
    }
    finish(judgement, cases)
}

/// As [`judge`], for answers that are lists of shirts, one for each case. Also gives them as text.
pub fn judge_typed(cases: &[Case], answers: Vec<Option<Vec<u32>>>) -> (String, Judgement<()>) {
    let mut judgement = Judgement::default();
    let mut output = String::new();
    for (index, (case, shirts)) in cases.iter().zip(answers).enumerate() {
        let row = |&shirt: &u32| match wearer(case, shirt) {
            Some(player) => format!("{shirt} {} {}\n", player.name(), player.role()),
            None => format!("{shirt} ? ?\n"),
        };
        let rows = shirts.as_ref().map(|shirts| shirts.iter().map(row).collect());
        let text = &(rows.unwrap_or(format!("{IMPOSSIBLE}\n")) + "\n");
        let selection = shirts.map_or(Selection::Impossible, Selection::Shirts);
        note(&mut judgement, cases, index, &Answer { text, selection, misprint: None });
        output += text;
    }
    (output, finish(judgement, cases))
}

/// Adds what one answer establishes. Only the first case that breaks a rule gets a violation.
fn note(judgement: &mut Judgement<()>, cases: &[Case], index: usize, answer: &Answer) {
    let case = &cases[index];
    let mut results = relations(case, &answer.selection);
    let is_legible = |shirts| answer.misprint.is_none() && members(case, shirts).is_ok();
    let (rule, is_read) = match &answer.selection {
        Selection::Impossible => (LineupImpossible, true),
        Selection::Shirts(shirts) => (LineupComplete, is_legible(shirts)),
    };
    // An answer of the wrong kind is wrong whatever its text.
    if answer.misprint.is_some() && !matches!(results[..], [(LineupImpossible, Some(_))]) {
        results = vec![(rule, answer.misprint.clone().map(|misprint| (misprint, Vec::new())))];
    }
    judgement.answers.extend(is_read.then_some(()));
    for (rule, wrong) in results {
        judgement.tested.insert(rule);
        let Some((message, players)) = wrong.filter(|_| judgement.violation(rule).is_none()) else {
            continue;
        };
        let marks_formation =
            rule == LineupImpossible || (rule == LineupPick && players.is_empty());
        let is_marked = |&line: &usize| {
            case.squad().get(line).map_or(marks_formation, |it| players.contains(&it))
        };
        let marked = (0..CASE_LINES).filter(is_marked).map(|line| index * CASE_LINES + line);
        let violation = Violation::new(rule, placed(cases, index, message), [index], answer.text);
        judgement.violations.push(Violation { marked: marked.collect(), ..violation });
    }
}

fn finish(mut judgement: Judgement<()>, cases: &[Case]) -> Judgement<()> {
    judgement.violations.sort_by_key(|violation| violation.rule);
    if judgement.answers.len() == cases.len() && !cases.is_empty() {
        judgement.tested.insert(LineupComplete);
    }
    // An output shows no records. A right captain is the only sign that they were counted rightly.
    let wrong_captain =
        judgement.violation(LineupCaptain).or(judgement.violation(LineupCaptainTie));
    if judgement.tested.contains(&LineupCaptain) && wrong_captain.is_none() {
        judgement.tested.insert(LineupRecord);
    }
    judgement
}

fn placed(cases: &[Case], index: usize, message: String) -> String {
    if cases.len() > 1 { format!("case {}: {message}", index + 1) } else { message }
}

fn fits(case: &Case, answer: &Answer) -> bool {
    match &answer.selection {
        Selection::Impossible => shortage(case).is_some(),
        Selection::Shirts(shirts) => answer.misprint.is_none() && shirts.len() == 11,
    }
}

fn miscount(cases: usize, answers: usize, first_misfit: Option<&Answer>) -> String {
    let answers =
        if answers > cases { "more answers than that".into() } else { counted(answers, "answer") };
    let message = format!("the input has {} and the output has {answers}", counted(cases, "case"));
    let Some(Answer { selection: Selection::Shirts(shirts), misprint, .. }) = first_misfit else {
        return message;
    };
    let size = format!("one has {}", counted(shirts.len(), "player"));
    format!("{message}; {}", misprint.as_ref().unwrap_or(&size))
}

/// Splits an output into answers, each with the empty lines after it. Stops soon after `most`.
///
/// An answer ends at an empty line, or is an `IMPOSSIBLE` line. Rows with no empty line among them
/// are split into elevens if they divide evenly, and are otherwise one answer of the wrong size.
fn split(output: &str, most: usize) -> Vec<Range<usize>> {
    let mut starts = Vec::new();
    let [mut at, mut rows] = [0; 2];
    for line in output.split_inclusive('\n').chain([""]) {
        if line.chars().all(is_blank) || says_impossible(line) {
            if rows % 11 != 0 {
                starts.truncate(starts.len() - rows / 11);
            }
            rows = 0;
            starts.extend(says_impossible(line).then_some(at));
            if starts.len() > most {
                break;
            }
        } else {
            starts.extend((rows % 11 == 0).then_some(at));
            rows += 1;
        }
        at += line.len();
    }
    // Empty lines above the first answer belong to it.
    starts.iter_mut().take(1).for_each(|first| *first = 0);
    let ends = starts.iter().skip(1).copied().chain([output.len()]);
    starts.iter().zip(ends).map(|(&start, end)| start..end).collect()
}

fn says_impossible(line: &str) -> bool {
    let start = line.trim_start_matches(is_blank).get(.."IMPOSSIBLE".len());
    start.is_some_and(|start| start.eq_ignore_ascii_case("IMPOSSIBLE"))
}

fn read<'a>(case: &Case, text: &'a str) -> Answer<'a> {
    let lines = text.lines().map(|line| line.trim_matches(is_blank)).filter(|it| !it.is_empty());
    if let Some(line) = lines.clone().next().filter(|line| says_impossible(line)) {
        let is_misworded = words(&line.to_ascii_uppercase()).ne(words(IMPOSSIBLE));
        let misprint = format!("the program says {}, not `{IMPOSSIBLE}`", quoted(line));
        let misprint = is_misworded.then_some(misprint);
        return Answer { text, selection: Selection::Impossible, misprint };
    }
    let mut shirts = Vec::with_capacity(11);
    // A row beyond the squad's size repeats a shirt, so the rest add nothing.
    let mut rows = lines.take(SQUAD + 1).map(|row| shirt(case, row));
    let misprint = rows.try_for_each(|shirt| shirt.map(|shirt| shirts.push(shirt))).err();
    let misprint = misprint.map(|misprint| members(case, &shirts).err().unwrap_or(misprint));
    Answer { text, selection: Selection::Shirts(shirts), misprint }
}

/// `lineup.complete`: a row has the shirt, the name and the role of a member of the squad.
fn shirt(case: &Case, row: &str) -> Result<u32, String> {
    let mut words = words(row);
    let shirt = words.next().and_then(|shirt| shirt.parse::<u32>().ok());
    let (Some(shirt), [Some(name), Some(role), None]) = (shirt, [(); 3].map(|()| words.next()))
    else {
        return Err(format!("{} cannot be read as `shirt name role`", quoted(row)));
    };
    let own = wearer(case, shirt);
    if own.is_some_and(|own| name == own.name() && role.chars().eq([own.role().letter()])) {
        return Ok(shirt);
    }
    let own = own.map(|own| quoted(&format!("{shirt} {} {}", own.name(), own.role())));
    let nobody = format!("nobody in the squad wears shirt {shirt}");
    let fact = own.map_or(nobody, |own| format!("the squad has {own}"));
    Err(format!("{} is listed, but {fact}", quoted(row)))
}
