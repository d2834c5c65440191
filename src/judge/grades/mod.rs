//! Judges a grade report: finds its rows in the text, and holds them to the relations.
//!
//! We know each student's scores and names, so those find the rows. Take this line of a report:
//!
//! ```text
//! 1. Al Ash (88%) grade B+: 86 87 88 90 91
//! ```
//!
//! 1. `lists` finds that its last five numbers are Al's scores, and `register` knows Al's names.
//! 2. `guess` picks 88 for the percentage and `B+` for the letter. From such guesses, `learn` chooses one
//!    `layout` for the whole report. `check` does this only once for a program, with [`learn_layout`].
//! 3. `follow` goes from each list of scores to the other fields, as the layout says. `reading` gives the rows
//!    to the students.
//! 4. `twice` looks for a row that says a field twice, and `complete` for rows that are missing or too many.
//!    All other text, such as the `1.`, is `unjudged`.

mod complete;
mod escapes;
mod follow;
mod guess;
mod layout;
mod learn;
mod letters;
mod lists;
mod lost;
mod numbers;
mod quote;
mod reading;
mod register;
mod report;
mod row;
mod scores;
mod span;
mod spare;
mod summary;
mod surroundings;
mod text;
mod twice;
mod unfilled;
mod unjudged;

use self::complete::Excess;
use self::layout::Layout;
use self::learn::{Attempt, best_attempt};
use self::reading::Reading;
use self::report::Report;
use self::spare::spare_rows;
use self::twice::{Habits, said_twice};
use super::difference::difference_at_the_end;
use super::grades_values::{Answer, judge_answers, whole_class};
use super::judgement::{Ending, Judgement, Violation};
use crate::base::Compare;
use crate::base::RuleId::{GradesComplete, GradesLayout};
use crate::spec::grades::model::Student;
use crate::spec::grades::policy::Policy;
use crate::spec::grades::relations::laid_out;

/// How one program lays out its reports.
#[derive(Clone)]
pub struct LearnedLayout {
    layout: Layout,
    habits: Habits,
}

/// The layout of this report, if it gives most of the class a row.
pub fn learn_layout(class: &[Student], printed: &str, policy: &Policy) -> Option<LearnedLayout> {
    let seen = escapes::as_seen(printed, class);
    let (learned, reading) = search(&Report::new(class, &seen, policy))?;
    (2 * reading.rows.len() > class.len()).then_some(learned)
}

/// Judges a report. Without a `known` layout, one is searched for in the report itself.
pub fn judge(
    class: &[Student],
    printed: &str,
    policy: &Policy,
    compare: Compare,
    ending: Ending,
    known: Option<&LearnedLayout>,
) -> Judgement<Answer> {
    let seen = escapes::as_seen(printed, class);
    let seen = match ending {
        Ending::Whole => &seen,
        // A crash may cut the last value in two.
        Ending::CutOff => seen.trim_end_matches(|c: char| c.is_alphanumeric() || c == '.'),
    };
    let mut judgement = judge_values(&Report::new(class, seen, policy), ending, known);

    if compare != Compare::Values && ending == Ending::Whole && can_be_laid_out(&judgement) {
        if !class.is_empty() {
            judgement.tested.insert(GradesLayout);
        }
        let entries = judgement.answers.iter().map(|answer| &answer.entry);
        let laid_out = laid_out(class, entries, policy.profile);
        if let Some(why) = difference_at_the_end(compare.trim_start(printed), &laid_out, compare) {
            judgement.add(Violation::new(GradesLayout, why, whole_class(class), printed));
        }
    }
    judgement
}

/// A profile's layout has a place for one row a student, and in that for one whole percentage.
fn can_be_laid_out(judgement: &Judgement<Answer>) -> bool {
    !judgement.breaks(GradesComplete)
        && judgement.answers.iter().all(Answer::has_one_whole_percentage)
}

fn search(report: &Report) -> Option<(LearnedLayout, Reading)> {
    let Attempt { layout, reading } = best_attempt(report)?;
    let habits = Habits::learn(report, &reading, layout.spaced_dash);
    Some((LearnedLayout { layout, habits }, reading))
}

/// The report's rows, and the layout that they were read by. Without a layout there are no rows.
fn read(report: &Report, known: Option<&LearnedLayout>) -> (Option<LearnedLayout>, Reading) {
    if let Some(known) = known {
        return (Some(known.clone()), Reading::new(report, &known.layout));
    }
    match search(report) {
        Some((learned, reading)) => (Some(learned), reading),
        None => (None, Reading::default()),
    }
}

fn judge_values(
    report: &Report,
    ending: Ending,
    known: Option<&LearnedLayout>,
) -> Judgement<Answer> {
    let (learned, mut reading) = read(report, known);
    if ending == Ending::CutOff {
        // A crash may cut the last row off before its letter.
        reading.rows.pop_if(|row| row.letter.is_none());
    }
    let mut answers: Vec<Answer> = reading.rows.iter().map(|row| report.answer(row)).collect();

    let mut excess = Excess::default();
    if let Some(LearnedLayout { layout, habits }) = &learned {
        excess.spare = spare_rows(report, layout, &reading);
        // The text beside a row is known to be its own only if every row has been found.
        let has_all_rows = reading.rows.len() == report.class.len() || ending == Ending::CutOff;
        if has_all_rows && excess.spare.fault.is_none() {
            excess.overfull = said_twice(report, &reading, *habits, &mut answers);
        }
    }

    let text = &report.text;
    let incomplete = complete::violation(report, &reading, &excess, ending);
    let text_of_row = |index| text.get(reading.lines_of(text, index)).to_owned();
    Judgement {
        format: unjudged::format(report, &reading),
        unjudged: unjudged::unjudged(text, &reading),
        ..judge_answers(
            report.class,
            answers,
            report.policy,
            incomplete,
            excess.order(),
            text_of_row,
        )
    }
}
