//! Checks an implementation: names each rule that it breaks, with the smallest input found.
//!
//! [`Check`] does this for a Rust function inside `cargo test`. The `check` command runs the same
//! suite on any program. `spec/conformance.md` says what the suite holds.

pub(crate) mod grades;
mod infer_policy;
pub(crate) mod lineup;
pub(crate) mod problem;
pub(crate) mod report;
pub(crate) mod shrink;
pub(crate) mod suite;
pub(crate) mod text;

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use self::grades::Grades;
use self::lineup::Lineup;
use self::problem::{ANY_SIZE, Implementation, Launch, Problem, Settings, Setup, Trial, Tried};
pub use self::report::{Report, Status};
use crate::base::finding::{Ending, Judgement};
use crate::base::text::counted;
use crate::base::{Compare, Finding, RuleId};
pub use crate::grades::Claim;
use crate::grades::{Dialect, Policy, Student};
use crate::judge;
use crate::lineup::Case;

/// Runs the suite of the `check` command on a function.
///
/// ```
/// use roster_spec::check::Check;
/// use roster_spec::{RuleId, lineup};
///
/// // Right, but for the empty line after each answer.
/// let solve = |input: &str| lineup::output(&lineup::parse(input).unwrap().value).replace("\n\n", "\n");
///
/// let report = Check::new().cases(100).lineup_text(solve);
/// assert_eq!(report.findings()[0].rule, RuleId::LineupLayout);
/// ```
///
/// The function is called on the caller's own thread, so it may use an `Rc` or a thread-local.
///
/// A panic in the function breaks `run.exit`. To keep such panics out of the test's output, the
/// first check wraps the panic hook; all others still reach it. A function that never returns
/// cannot be stopped.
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
        self.run(&Lineup, Compare::Values, |_, cases, calls| {
            let answers = cases.iter().map(|case| catching(calls, || select(case)));
            Ok(judge::lineup::judge_typed(cases, answers.collect::<Result<_, _>>()?))
        })
    }

    /// Checks a function from a whole input to a whole output.
    pub fn lineup_text(&self, solve: impl FnMut(&str) -> String) -> Report {
        self.run_on_text(&Lineup, solve)
    }

    /// Checks a function from a class to its rows, best first. It is judged as by
    /// [`judge_rows`](crate::grades::judge_rows).
    pub fn grades(
        &self,
        policy: &Policy,
        mut rank: impl FnMut(&[Student]) -> Vec<Claim>,
    ) -> Report {
        self.run(&self.grades_under(policy), Compare::Values, |problem, class, calls| {
            let claims = catching(calls, || rank(class))?;
            Ok(judge::grades_values::judge_typed(class, &claims, &problem.policy))
        })
    }

    /// Checks a function from a whole roster to a whole report.
    pub fn grades_text(&self, policy: &Policy, solve: impl FnMut(&str) -> String) -> Report {
        self.run_on_text(&self.grades_under(policy), solve)
    }

    fn grades_under(&self, policy: &Policy) -> Grades {
        Grades { policy: policy.clone(), dialect: self.dialect }
    }

    fn run_on_text<P: Problem>(
        &self,
        problem: &P,
        mut solve: impl FnMut(&str) -> String,
    ) -> Report {
        let compare = self.compare.unwrap_or(P::COMPARE);
        self.run(problem, compare, |problem, items, calls| {
            let output = catching(calls, || solve(&problem.input(items)))?;
            let judgement = problem.judge(items, &output, compare, Ending::Whole);
            Ok((output, judgement))
        })
    }

    fn run<P: Problem>(
        &self,
        problem: &P,
        compare: Compare,
        call: impl FnMut(&P, &[P::Item], &Calls) -> Called<P>,
    ) -> Report {
        let settings = &Settings::new(self.cases, self.seed, compare, ANY_SIZE);
        let function = Function { call: RefCell::new(call), calls: Calls::default() };
        let setup = Setup { problem, implementation: &function, settings };
        let (mut report, _) = Report::of_suite(&setup).expect("a function always starts");
        if !report.passed() {
            let calls = counted(function.calls.get(), "call");
            report.covered += &format!(" Shrinking and diagnosis brought that to {calls}.");
        }
        report
    }
}

/// The findings of a judge as a report shows them, for the message of an assertion.
///
/// ```
/// use roster_spec::grades::{self, Policy};
///
/// let class = grades::parse("Al Ash 50 50 50 50 50").unwrap().value;
/// let findings = grades::judge_rows(&class, &[], &Policy::default());
/// assert!(roster_spec::check::describe(&findings).contains("  input:\n    Al Ash 50 50 50 50 50\n"));
/// ```
pub fn describe(findings: &[Finding]) -> String {
    let causes =
        findings.iter().map(|finding| format!("\n{}", text::cause(finding, Compare::Lines)));
    text::unpainted(&String::from_iter(causes))
}

/// The answer of the function under test, as text and judged. Or else the words of its panic.
type Called<P> = Result<(String, Judgement<<P as Problem>::Answer>), String>;

/// How often the function under test has been called.
type Calls = Cell<usize>;

struct Function<F> {
    call: RefCell<F>,
    calls: Calls,
}

impl<P: Problem, F: FnMut(&P, &[P::Item], &Calls) -> Called<P>> Implementation<P> for Function<F> {
    fn calls(&self) -> Option<usize> {
        Some(self.calls.get())
    }

    fn launch(&self, problem: &P, items: Vec<P::Item>) -> Tried<Trial<P>> {
        let called = (self.call.borrow_mut())(problem, &items, &self.calls);
        let broke = called.as_ref().err().map(|how| (RuleId::RunExit, how.clone()));
        let (output, judgement) = called.unwrap_or_default();
        Ok(Trial::new(
            items,
            Launch { output, stderr: String::new(), broke, was_stopped: false },
            judgement,
        ))
    }
}

thread_local! {
    /// While a function under test runs on this thread, the words for its panic.
    static CAUGHT: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Calls the function, and turns a panic into words in place of printing it.
fn catching<T>(calls: &Calls, function: impl FnOnce() -> T) -> Result<T, String> {
    static WRAP_HOOK: Once = Once::new();
    WRAP_HOOK.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            let note = |caught: &mut String| {
                *caught = format!("the function {}", panic.to_string().replace('\n', " "))
            };
            if CAUGHT.with_borrow_mut(|caught| caught.as_mut().map(note)).is_none() {
                earlier(panic);
            }
        }));
    });
    calls.update(|calls| calls + 1);
    CAUGHT.set(Some("the function panicked".to_owned()));
    let result = panic::catch_unwind(AssertUnwindSafe(function));
    let how = CAUGHT.take().unwrap_or_default();
    result.map_err(|_| how)
}
