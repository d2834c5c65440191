//! Checks an implementation: names each rule that it breaks, with the smallest input found.
//!
//! [`Check`] does this for a Rust function inside `cargo test`. The `check` command runs the same
//! suite on any program. `spec/conformance.md` says what the suite holds.

pub(crate) mod grades;
mod infer_policy;
pub(crate) mod lineup;
pub(crate) mod problem;
mod repeat;
pub(crate) mod report;
pub(crate) mod shrink;
pub(crate) mod suite;
pub(crate) mod text;

use std::backtrace::Backtrace;
use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use self::problem::{ANY_SIZE, Implementation, JudgedRun, Problem, Results, Run, Setup};
pub use self::report::{Report, Status};
use self::{grades::Grades, lineup::Lineup};
use crate::base::{Compare, Finding, RuleId};
use crate::grades::{Claim, Dialect, Policy, Student};
use crate::judge::{self, grades_values::judge_typed};
use crate::lineup::Case;

/// Runs the suite of the `check` command on a function. The crate's front page has examples.
///
/// The function is called on the caller's own thread, so it may use an `Rc` or a thread-local. One that
/// never returns cannot be stopped.
///
/// A panic in the function breaks `run.exit`. To keep such panics out of the test's output, the first
/// check wraps the panic hook; all others still reach it.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Check {
    cases: Option<usize>,
    seed: u64,
    compare: Option<Compare>,
    dialect: Option<Dialect>,
}

impl Check {
    /// The vectors, every formation or total, and 10,000 generated cases from seed 0.
    pub fn new() -> Check {
        Check::default()
    }

    /// Sets how many squads or students are generated.
    pub fn cases(self, cases: usize) -> Check {
        Check { cases: Some(cases), ..self }
    }

    /// Sets the seed that they are generated from.
    pub fn seed(self, seed: u64) -> Check {
        Check { seed, ..self }
    }

    /// Sets how much layout counts in text. The default is `Lines` for lineup, `Values` for grades.
    pub fn compare(self, compare: Compare) -> Check {
        Check { compare: Some(compare), ..self }
    }

    /// Sets how a class is written. The default is the profile's dialect.
    pub fn dialect(self, dialect: Dialect) -> Check {
        Check { dialect: Some(dialect), ..self }
    }

    /// Checks a function from a case to the eleven shirts, captain first, or `None` if impossible.
    /// It is judged as by [`judge_answer`](crate::lineup::judge_answer).
    pub fn lineup(&self, mut select: impl FnMut(&Case) -> Option<Vec<u32>>) -> Report {
        self.run(&Lineup, Compare::Values, |_, mut cases| {
            let mut answers = Vec::new();
            let (_, run) = catching(|| cases.iter().for_each(|case| answers.push(select(case))));
            // The cases after a panic were never sent.
            cases.truncate(answers.len() + 1);
            let (output, judgement) = judge::lineup::judge_typed(&cases, answers);
            JudgedRun::new(cases, Run { output, ..run }, judgement)
        })
    }

    /// Checks a function from a whole input to a whole output.
    pub fn lineup_text(&self, solve: impl FnMut(&str) -> String) -> Report {
        self.on_text(&Lineup, solve)
    }

    /// Checks a function from a class to its rows, best first. It is judged as by
    /// [`judge_rows`](crate::grades::judge_rows).
    pub fn grades(
        &self,
        policy: &Policy,
        mut rank: impl FnMut(&[Student]) -> Vec<Claim>,
    ) -> Report {
        self.run(&Grades::new(policy, self.dialect), Compare::Values, |problem, class| {
            let (claims, run) = catching(|| rank(&class));
            let output = claims.iter().flatten().map(|claim| format!("{claim}\n")).collect();
            let judgement = claims.map(|claims| judge_typed(&class, &claims, &problem.policy));
            JudgedRun::new(class, Run { output, ..run }, judgement.unwrap_or_default())
        })
    }

    /// Checks a function from a whole roster to a whole report.
    pub fn grades_text(&self, policy: &Policy, solve: impl FnMut(&str) -> String) -> Report {
        self.on_text(&Grades::new(policy, self.dialect), solve)
    }

    fn on_text<P: Problem>(&self, problem: &P, mut solve: impl FnMut(&str) -> String) -> Report {
        let compare = self.compare.unwrap_or(P::COMPARE);
        self.run(problem, compare, |problem, items| {
            let (output, run) = catching(|| solve(&problem.input(&items)));
            let run = Run { output: output.unwrap_or_default(), ..run };
            let judgement = problem.judge(&items, &run, compare);
            JudgedRun::new(items, run, judgement)
        })
    }

    fn run<P: Problem>(
        &self,
        problem: &P,
        compare: Compare,
        call: impl FnMut(&P, Vec<P::Item>) -> JudgedRun<P>,
    ) -> Report {
        let (Check { cases, seed, .. }, implementation) = (self.clone(), &RefCell::new(call));
        let setup = Setup { problem, implementation, cases, seed, compare, size: ANY_SIZE };
        Report::of_results(&setup, &examine(&setup))
    }
}

/// Sends the whole suite, then shrinks each failure and looks for its cause.
pub(crate) fn examine<P: Problem>(setup: &Setup<P>) -> Results<P> {
    let mut results = suite::send(setup);
    results.unrepeatable = repeat::two_answers(setup, &mut results).or_else(|| {
        shrink::failures(setup, &mut results);
        repeat::two_answers(setup, &mut results)
    });
    if results.unrepeatable.is_none() && !results.overall.tested.is_empty() {
        P::diagnose(setup, &mut results);
    }
    results
}

/// The findings of a judge as a report shows them, for the message of an assertion.
pub fn describe(findings: &[Finding]) -> String {
    // A mistake in the layout would not show among the values.
    let cause = |finding: &Finding| match finding.rule {
        RuleId::LineupLayout | RuleId::GradesLayout => text::cause(finding, Compare::Exact),
        _ => text::cause(finding, Compare::Values),
    };
    text::unpainted(&String::from_iter(findings.iter().map(|it| format!("\n{}", cause(it)))))
}

impl<P: Problem, F: FnMut(&P, Vec<P::Item>) -> JudgedRun<P>> Implementation<P> for RefCell<F> {
    fn run(&self, problem: &P, items: Vec<P::Item>) -> JudgedRun<P> {
        self.borrow_mut()(problem, items)
    }
}

thread_local! {
    /// While a function under test runs on this thread: the words of its panic, and the backtrace.
    static CAUGHT: RefCell<Option<[String; 2]>> = const { RefCell::new(None) };
}

/// Calls the function, and gives its result and how the call went. A panic is recorded, and not printed.
fn catching<T>(function: impl FnOnce() -> T) -> (Option<T>, Run) {
    static WRAP_HOOK: Once = Once::new();
    WRAP_HOOK.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |panic| match CAUGHT.take() {
            Some(_) => CAUGHT.set(Some([panic.to_string().replace('\n', " "), backtrace()])),
            None => earlier(panic),
        }));
    });
    CAUGHT.set(Some(["panicked".to_owned(), String::new()]));
    let result = panic::catch_unwind(AssertUnwindSafe(function));
    let [how, stderr] = CAUGHT.take().unwrap_or_default();
    let broke = Some((RuleId::RunExit, format!("the function {how}")));
    let run = if result.is_ok() { Run::default() } else { Run { stderr, broke, ..Run::default() } };
    (result.ok(), run)
}

/// If `RUST_BACKTRACE` asks for it: the frames from the start of the panic to the function under test.
fn backtrace() -> String {
    // One that was not asked for displays as a few words, which have no such frames.
    let text = Backtrace::capture().to_string();
    let frames = text.split_inclusive('\n').skip_while(|line| !line.contains("core::panicking"));
    frames.take_while(|line| !line.contains("roster_spec::check::")).collect()
}
