//! Checks a Rust function, without a process.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, Once, PoisonError};

use super::grades::Grades;
use super::lineup::Lineup;
use super::problem::Problem;
use super::problem::Run;
use super::report::Report;
use super::suite::{self, Settings};
use crate::base::text::joined;
use crate::grades::{Dialect, Policy, Row, Student};
use crate::lineup::{Case, render};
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
/// A panic in the function breaks `run.exit`. To keep such panics out of the test's output, the
/// first check wraps the panic hook; all others still reach it. A function that never returns
/// cannot be stopped.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Check {
    settings: Settings,
    dialect: Option<Dialect>,
}

/// A row as an implementation under test gives it, right or wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    /// The first name.
    pub first: String,
    /// The last name.
    pub last: String,
    /// The percentage.
    pub percent: u8,
    /// The letter.
    pub letter: String,
    /// The scores, in the order in which the row lists them.
    pub scores: [u8; 5],
}

impl From<Row<'_>> for Claim {
    fn from(row: Row) -> Claim {
        let (first, last) = (row.student().first().to_owned(), row.student().last().to_owned());
        Claim {
            first,
            last,
            percent: row.percent(),
            letter: row.letter().to_string(),
            scores: row.scores(),
        }
    }
}

impl Check {
    /// The vectors, every formation or total, and 10,000 generated cases from seed 0.
    pub fn new() -> Check {
        Check::default()
    }

    /// Sets how many squads or students are generated.
    pub fn cases(mut self, cases: usize) -> Check {
        self.settings.cases = cases;
        self
    }

    /// Sets the seed that they are generated from.
    pub fn seed(mut self, seed: u64) -> Check {
        self.settings.seed = seed;
        self
    }

    /// Sets how much layout counts in text. The default is `Lines` for lineup, `Values` for grades.
    pub fn compare(mut self, compare: Compare) -> Check {
        self.settings.compare = Some(compare);
        self
    }

    /// Sets how a class is written. The default is the profile's dialect.
    pub fn dialect(mut self, dialect: Dialect) -> Check {
        self.dialect = Some(dialect);
        self
    }

    /// Checks a function from a case to the eleven shirts, captain first, or `None` if impossible.
    pub fn lineup(&self, mut select: impl FnMut(&Case) -> Option<Vec<u32>> + Send) -> Report {
        let mut answer = move |case: &Case| {
            let row = |shirt| match case.squad().iter().find(|player| player.shirt() == shirt) {
                Some(player) => format!("{shirt} {} {}\n", player.name(), player.role().letter()),
                None => format!("{shirt} ? ?\n"),
            };
            select(case).map_or(format!("{}\n", render::IMPOSSIBLE), |shirts| {
                shirts.into_iter().map(row).collect()
            }) + "\n"
        };
        self.clone()
            .compare(Compare::Values)
            .run(&Lineup, |cases, _| cases.iter().map(&mut answer).collect())
    }

    /// Checks a function from a whole input to a whole output.
    pub fn lineup_text(&self, mut solve: impl FnMut(&str) -> String + Send) -> Report {
        self.run(&Lineup, |_, input| solve(input))
    }

    /// Checks a function from a class to its rows, best first.
    pub fn grades(
        &self,
        policy: &Policy,
        mut rank: impl FnMut(&[Student]) -> Vec<Claim> + Send,
    ) -> Report {
        let row = |Claim { first, last, percent, letter, scores }| {
            format!("{first} {last} ({percent}%) ({letter}) {}\n", joined(scores, " "))
        };
        let typed = self.clone().compare(Compare::Values);
        typed.run(&self.problem(policy), |class, _| rank(class).into_iter().map(row).collect())
    }

    /// Checks a function from a whole roster to a whole report.
    pub fn grades_text(
        &self,
        policy: &Policy,
        mut solve: impl FnMut(&str) -> String + Send,
    ) -> Report {
        self.run(&self.problem(policy), |_, input| solve(input))
    }

    fn problem<'a>(&self, policy: &'a Policy) -> Grades<'a> {
        Grades { policy, dialect: self.dialect.unwrap_or(policy.profile.dialect()) }
    }

    fn run<P: Problem>(
        &self,
        problem: &P,
        function: impl FnMut(&[P::Item], &str) -> String + Send,
    ) -> Report {
        let function = Mutex::new(function);
        let launch = |items: &[P::Item], input: &str, _: &_| {
            let mut function = function.lock().unwrap_or_else(PoisonError::into_inner);
            Ok(match catching(|| function(items, input)) {
                Ok(output) => Run { output, ..Run::default() },
                Err(how) => Run { fault: Some((RuleId::RunExit, how)), ..Run::default() },
            })
        };
        let mut report = suite::run(problem, &launch, &self.settings, &|_, _| ())
            .expect("a function always starts");
        // The hint names a flag of the command.
        report.hint = None;
        report
    }
}

thread_local! {
    /// While a function under test runs on this thread, the words for its panic.
    static CAUGHT: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Calls the function, and turns a panic into words in place of printing it.
fn catching(function: impl FnOnce() -> String) -> Result<String, String> {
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
