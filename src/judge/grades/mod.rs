//! Judges a grade report: finds its rows, and holds them to the relations.
//!
//! We know each student's scores and names, so those find the rows. `tokens` splits the text, `scores`
//! finds the lists of scores, and `infer` proposes a `layout` for what stands around them. `reading` reads
//! the report by the best one. `complete` looks for rows that are missing or spare. All
//! other text is `unjudged`.

mod complete;
mod infer;
mod layout;
mod reading;
mod register;
mod row;
mod scores;
mod text;
mod tokens;
mod unjudged;

use self::infer::{FULL_POINTS, Report, SAMPLE};
use self::text::unescaped;
use self::{reading::Reading, row::Row};
use super::difference::difference_at_the_end;
use super::grades_values::{Answer, incomplete, judge_answers, whole_class};
use crate::base::Compare;
use crate::base::RuleId::{GradesComplete, GradesLayout};
use crate::judge::judgement::{Ending, Judgement, Violation};
use crate::spec::grades::{model::Student, policy::Policy, relations::laid_out};

pub fn judge(
    class: &[Student],
    printed: &str,
    policy: &Policy,
    compare: Compare,
    ending: Ending,
) -> Judgement<Answer> {
    let mut judgement = judge_values(class, &unescaped(printed), policy, ending == Ending::CutOff);
    // A layout has no place for a fraction, so only whole values are laid out.
    let are_whole = judgement.answers.iter().all(|row| row.percent == f64::from(row.entry.percent));
    let is_complete = ending == Ending::Whole && judgement.violation(GradesComplete).is_none();
    if compare != Compare::Values && is_complete && are_whole {
        judgement.tested.extend((!class.is_empty()).then_some(GradesLayout));
        let entries = judgement.answers.iter().map(|row| &row.entry);
        let laid_out = laid_out(class, entries, policy.profile);
        let difference = difference_at_the_end(compare.trim_start(printed), &laid_out, compare);
        let violation = |why| Violation::new(GradesLayout, why, whole_class(class), printed);
        judgement.violations.extend(difference.map(violation));
    }
    judgement
}

fn judge_values(class: &[Student], seen: &str, policy: &Policy, is_cut: bool) -> Judgement<Answer> {
    // A crash may cut the last value in two, and the last row before its letter.
    let seen = seen.trim_end_matches(|c: char| is_cut && (c.is_alphanumeric() || c == '.'));
    let report = Report::new(class, seen, policy);
    let mut reading = best_reading(&report);
    reading.rows.pop_if(|row| is_cut && row.letter.is_none());
    let fault = complete::fault(&report, &reading, is_cut).map(|it| incomplete(class, it.0, it.1));
    // Only the text is still needed, and the rest takes much memory.
    let text = { report }.text;
    let answer = |row: &Row| Answer { entry: row.entry(&text), percent: text.value(row.percent) };
    let shown = |nth| text.lines(reading.part(&text, nth)).to_owned();
    Judgement {
        format: unjudged::format(class, &text, &reading),
        unjudged: unjudged::unjudged(&text, &reading),
        ..judge_answers(class, reading.rows.iter().map(answer).collect(), policy, fault, shown)
    }
}

/// The reading with the most points. But a row can borrow a field from a spare row beside it, and so hide
/// it. Among readings that are right in every value, one that finds a spare row comes first.
fn best_reading(report: &Report) -> Reading {
    let (count, mut best) = (report.class.len(), None);
    for (layout, look) in report.proposals() {
        let reading = Reading::new(report, layout, look);
        let points = reading.points(report);
        // A large class does not get full points by chance, so no other layout need be tried.
        if count > SAMPLE && points == FULL_POINTS * count + (count - 1) {
            return reading;
        }
        let is_right = reading.rows.iter().filter(|row| report.is_right(row)).count() == count;
        let merit = (is_right && complete::spare_row(report, &reading).is_some(), points);
        best = best.filter(|(most, _)| *most >= merit).or(Some((merit, reading)));
    }
    best.map_or_else(|| Reading::new(report, Default::default(), 0), |(_, reading)| reading)
}
