//! Finds out whether an implementation keeps state or is random. Its inputs then explain nothing.

use super::problem::Problem;
use super::results::{Failures, Results};
use super::runs::JudgedRun;
use super::setup::Setup;
use crate::base::RuleId;

/// A program that answers at random may repeat itself once by chance.
const REPEATS: usize = 2;

/// Two runs on the same input that did not go alike.
pub struct TwoAnswers<P: Problem> {
    earlier: JudgedRun<P>,
    later: JudgedRun<P>,
    /// When the later was made, in words.
    when: &'static str,
}

/// Sends the failing inputs again, and gives the smallest that gets another answer.
pub fn two_answers<P: Problem>(setup: &Setup<P>, results: &Results<P>) -> Option<TwoAnswers<P>> {
    if results.failures.is_empty() {
        return None;
    }
    // The very first input is sent again too. It shows a state that has since got stuck.
    let mut runs: Vec<&JudgedRun<P>> = results.first.iter().collect();
    runs.extend(results.failures.values());
    runs.retain(|judged| !judged.run.was_stopped);
    runs.sort_by_key(|judged| judged.items.len());
    runs.dedup_by(|one, other| one.items == other.items);

    for earlier in runs {
        let Some(later) = other_answer(setup, earlier) else { continue };
        let when = "when it was sent again after other inputs";
        let found = TwoAnswers { earlier: earlier.clone(), later, when };
        return Some(on_the_least_input(setup, &earlier.items).unwrap_or(found));
    }
    None
}

/// Two answers to just the first of these items, one straight after the other.
fn on_the_least_input<P: Problem>(setup: &Setup<P>, items: &[P::Item]) -> Option<TwoAnswers<P>> {
    let earlier = setup.run(&items[..setup.fewest().min(items.len())]);
    let later = other_answer(setup, &earlier)?;
    Some(TwoAnswers { earlier, later, when: "when it was sent again at once" })
}

fn other_answer<P: Problem>(setup: &Setup<P>, earlier: &JudgedRun<P>) -> Option<JudgedRun<P>> {
    for _ in 0..REPEATS {
        let later = setup.run(&earlier.items);
        if !later.run.was_stopped && faults(&later) != faults(earlier) {
            return Some(later);
        }
    }
    None
}

/// What two runs must share to have the same answer: the same things are wrong.
///
/// Titles may differ, as a time of day does. So may the words for a crash, which are no answer, and often
/// have an address or the id of a thread.
fn faults<P: Problem>(judged: &JudgedRun<P>) -> Vec<(RuleId, &str)> {
    let mut faults = Vec::new();
    for violation in &judged.judgement.violations {
        let words = if violation.rule.is_on_running() { "" } else { &violation.message };
        faults.push((violation.rule, words));
    }
    faults
}

impl<P: Problem> TwoAnswers<P> {
    /// `noun` is "function" or "program".
    pub fn in_words(&self, noun: &str) -> String {
        format!(
            "The {noun} keeps state, or is random: the input below got another answer {}.\n\
             first: {}\n\
             then:  {}",
            self.when,
            first_fault(&self.earlier),
            first_fault(&self.later),
        )
    }

    /// The one failure that is worth showing: the first wrong run of the two.
    pub fn into_failure(self) -> Failures<P> {
        for judged in [self.earlier, self.later] {
            if let Some(violation) = judged.judgement.violations.first() {
                return Failures::from([(violation.rule, judged)]);
            }
        }
        unreachable!("two right answers do not differ");
    }
}

fn first_fault<P: Problem>(judged: &JudgedRun<P>) -> String {
    match judged.judgement.violations.first() {
        Some(violation) => format!("{}: {}", violation.rule, violation.message),
        None => "right".to_owned(),
    }
}
