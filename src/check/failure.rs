//! From the first input that breaks each rule to a finding.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::problem::Problem;
use super::shrink::Shrinker;
use super::trial::{Subject, Trial};
use crate::finding::Breach;
use crate::{Finding, RuleId};

/// For all findings together.
const SHRINKING_TIME: Duration = Duration::from_secs(6);

/// A program that failed on every input, or ran away, is not launched again and again.
pub(super) fn shrink_all<P: Problem>(
    subject: &Subject<P>,
    failures: BTreeMap<RuleId, Trial<P::Item>>,
    always_failed: bool,
) -> Vec<(Breach, Trial<P::Item>)> {
    let (end, count) = (Instant::now() + SHRINKING_TIME, failures.len());
    let shrink = |(done, (rule, mut best)): (usize, (RuleId, Trial<P::Item>))| {
        if !always_failed && !best.is_runaway() {
            let share = end.saturating_duration_since(Instant::now()) / (count - done) as u32;
            best = Shrinker { subject, rule, deadline: Instant::now() + share, best }.shrink();
        }
        (best.breach(rule).expect("shrinking keeps the rule failing").clone(), best)
    };
    failures.into_iter().enumerate().map(shrink).collect()
}

/// Runs the final input again, to see whether the answer repeats.
pub(super) fn finding<P: Problem>(
    subject: &Subject<P>,
    mut breach: Breach,
    trial: &Trial<P::Item>,
) -> Finding {
    let differs = |again: Trial<P::Item>| {
        (&again.run.output, &again.run.fault) != (&trial.run.output, &trial.run.fault)
    };
    // A program that answers at random may repeat itself once, so a quick one gets more tries.
    let started = Instant::now();
    let mut tries =
        (0..5).take_while(|&done| done == 0 || started.elapsed() < Duration::from_millis(100));
    if !trial.is_runaway() && tries.any(|_| subject.retry(trial.items.clone()).is_some_and(differs))
    {
        breach.message += ". The program answered differently on a second try with the same input, so this may not repeat";
    }
    let printed = if trial.run.fault.is_some() { &breach.printed } else { &trial.run.output };
    let breach = Breach::new(breach.rule, breach.message.clone(), [], printed);
    let finding = Finding::new(
        &breach,
        subject.problem.input(&trial.items),
        subject.problem.expected(&trial.items),
    );
    Finding { stderr: trial.run.stderr.clone(), ..finding }
}
