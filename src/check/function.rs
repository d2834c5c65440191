//! A Rust function under test, in each of its three shapes: typed for lineup, typed for grades, or on text.

use std::cell::RefCell;
use std::slice;

use super::grades::Grades;
use super::implementation::{Implementation, Kind};
use super::lineup::Lineup;
use super::problem::Problem;
use super::runs::{JudgedRun, Run};
use super::watchdog::Watchdog;
use crate::base::Compare;
use crate::grades::{Claim, Student};
use crate::judge::judgement::Judgement;
use crate::judge::{self, grades_values};
use crate::lineup::Case;

/// A closure that calls the user's function on one input, and judges what it gives.
pub struct Function<F>(pub RefCell<F>);

impl<P: Problem, F: FnMut(&P, Vec<P::Item>) -> JudgedRun<P>> Implementation<P> for Function<F> {
    fn kind(&self) -> Kind {
        Kind::Function
    }

    fn run(&self, problem: &P, items: Vec<P::Item>) -> JudgedRun<P> {
        self.0.borrow_mut()(problem, items)
    }
}

/// Calls `select` on each case in turn, up to the first panic.
pub fn call_lineup(
    select: &mut impl FnMut(&Case) -> Option<Vec<u32>>,
    watchdog: &Watchdog<Lineup>,
    mut cases: Vec<Case>,
) -> JudgedRun<Lineup> {
    let mut answers = Vec::new();
    let mut panic = None;
    for case in &cases {
        match watchdog.call(slice::from_ref(case), || select(case)) {
            Ok(answer) => answers.push(answer),
            Err(caught) => {
                panic = Some(caught);
                break;
            }
        }
    }
    // The cases after a panic were never sent.
    cases.truncate(answers.len() + 1);

    let (output, judgement) = judge::lineup::judge_typed(&cases, answers);
    let run = match panic {
        Some(panic) => panic.into_run(output),
        None => Run { output, ..Run::default() },
    };
    JudgedRun::new(cases, run, judgement)
}

pub fn call_grades(
    rank: &mut impl FnMut(&[Student]) -> Vec<Claim>,
    watchdog: &Watchdog<Grades>,
    problem: &Grades,
    class: Vec<Student>,
) -> JudgedRun<Grades> {
    match watchdog.call(&class, || rank(&class)) {
        Ok(claims) => {
            let output = claims.iter().map(|claim| format!("{claim}\n")).collect();
            let judgement = grades_values::judge_typed(&class, &claims, &problem.policy);
            JudgedRun::new(class, Run { output, ..Run::default() }, judgement)
        }
        Err(panic) => JudgedRun::new(class, panic.into_run(String::new()), Judgement::default()),
    }
}

pub fn call_on_text<P: Problem>(
    solve: &mut impl FnMut(&str) -> String,
    watchdog: &Watchdog<P>,
    problem: &P,
    items: Vec<P::Item>,
    compare: Compare,
) -> JudgedRun<P> {
    let input = problem.input(&items);
    let run = match watchdog.call(&items, || solve(&input)) {
        Ok(output) => Run { output, ..Run::default() },
        Err(panic) => panic.into_run(String::new()),
    };
    JudgedRun::of_text(problem, items, run, compare)
}
