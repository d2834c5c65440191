//! Checks a Rust function, on the thread that asks for it.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use super::grades::Grades;
use super::lineup::Lineup;
use super::problem::{Implementation, Launch, NoLaunch, Problem, Trial};
use super::report::Report;
use super::suite::Settings;
use crate::base::finding::{Ending, Judgement};
use crate::grades::judge::Answer;
use crate::grades::{self, Claim, Dialect, Policy, Student};
use crate::lineup::{self, Case};
use crate::{Compare, RuleId};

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
#[derive(Clone, Debug)]
#[must_use]
pub struct Check {
    cases: usize,
    seed: u64,
    compare: Option<Compare>,
    dialect: Option<Dialect>,
}

impl Default for Check {
    fn default() -> Check {
        Check { cases: Settings::CASES, seed: 0, compare: None, dialect: None }
    }
}

impl Check {
    /// The vectors, every formation or total, and 10,000 generated cases from seed 0.
    pub fn new() -> Check {
        Check::default()
    }

    /// Sets how many squads or students are generated.
    pub fn cases(self, cases: usize) -> Check {
        Check { cases, ..self }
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
    /// It is judged as by [`lineup::judge_answer`].
    pub fn lineup(&self, mut select: impl FnMut(&Case) -> Option<Vec<u32>>) -> Report {
        let function = Function::new(|_: &Lineup, cases: &[Case]| {
            let answers: Vec<_> = catching(|| cases.iter().map(&mut select).collect())?;
            let shown = cases
                .iter()
                .zip(&answers)
                .map(|(case, shirts)| lineup::judge::shown(case, shirts.as_deref()));
            Ok((shown.collect(), lineup::judge::judge_typed(cases, &answers)))
        });
        Lineup.check(&function, &self.settings(Compare::Values)).expect(STARTS).0
    }

    /// Checks a function from a whole input to a whole output.
    pub fn lineup_text(&self, solve: impl FnMut(&str) -> String) -> Report {
        let settings = self.settings(self.compare.unwrap_or(Lineup::COMPARE));
        Lineup.check(&of_text(solve, settings.compare), &settings).expect(STARTS).0
    }

    /// Checks a function from a class to its rows, best first. It is judged as by
    /// [`grades::judge_rows`].
    pub fn grades(
        &self,
        policy: &Policy,
        mut rank: impl FnMut(&[Student]) -> Vec<Claim>,
    ) -> Report {
        let function = Function::new(|problem: &Grades, class: &[Student]| {
            let rows = catching(|| rank(class))?;
            let shown = rows.iter().map(|row| format!("{row}\n")).collect();
            Ok((shown, grades::judge::judge(class, Answer::Rows(&rows), &problem.policy)))
        });
        let problem = Grades::new(policy.clone(), self.dialect);
        problem.check(&function, &self.settings(Compare::Values)).expect(STARTS).0
    }

    /// Checks a function from a whole roster to a whole report.
    pub fn grades_text(&self, policy: &Policy, solve: impl FnMut(&str) -> String) -> Report {
        let settings = self.settings(self.compare.unwrap_or(Grades::COMPARE));
        let problem = Grades::new(policy.clone(), self.dialect);
        problem.check(&of_text(solve, settings.compare), &settings).expect(STARTS).0
    }

    fn settings(&self, compare: Compare) -> Settings {
        Settings { cases: self.cases, seed: self.seed, compare, size: Settings::ANY_SIZE }
    }
}

const STARTS: &str = "a function always starts";

/// Calls the function under test. It gives the answer as text, judged, or else the words of a panic.
type Call<'a, P> =
    dyn FnMut(&P, &[<P as Problem>::Item]) -> Result<(String, Judgement), String> + 'a;

struct Function<'a, P: Problem>(RefCell<Box<Call<'a, P>>>);

impl<'a, P: Problem> Function<'a, P> {
    fn new(call: impl FnMut(&P, &[P::Item]) -> Result<(String, Judgement), String> + 'a) -> Self {
        Function(RefCell::new(Box::new(call)))
    }
}

fn of_text<'a, P: Problem>(
    mut solve: impl FnMut(&str) -> String + 'a,
    compare: Compare,
) -> Function<'a, P> {
    Function::new(move |problem: &P, items| {
        let input = problem.input(items);
        let output = catching(|| solve(&input))?;
        let judgement = problem.judge(items, &output, compare, Ending::Whole);
        Ok((output, judgement))
    })
}

impl<P: Problem> Implementation<P> for Function<'_, P> {
    const IS_FUNCTION: bool = true;

    fn launch(&self, problem: &P, items: Vec<P::Item>) -> Result<Trial<P::Item>, NoLaunch> {
        let (launch, judgement) = match (self.0.borrow_mut())(problem, &items) {
            Ok((output, judgement)) => (Launch { output, ..Launch::default() }, judgement),
            Err(how) => (
                Launch { broke: Some((RuleId::RunExit, how)), ..Launch::default() },
                Judgement::default(),
            ),
        };
        Ok(Trial::new(items, launch, judgement))
    }
}

thread_local! {
    /// While a function under test runs on this thread, the words for its panic.
    static CAUGHT: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Calls the function, and turns a panic into words in place of printing it.
fn catching<T>(function: impl FnOnce() -> T) -> Result<T, String> {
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
    CAUGHT.set(Some("the function panicked".to_owned()));
    let result = panic::catch_unwind(AssertUnwindSafe(function));
    let how = CAUGHT.take().unwrap_or_default();
    result.map_err(|_| how)
}
