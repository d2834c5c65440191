//! Checks an implementation: names each rule that it breaks, with the smallest input found.
//!
//! [`Check`] does this inside `cargo test`. The `check` command runs the same suite. `spec/conformance.md`
//! says what the suite holds.

// To read the code, start at `examine`, which has the steps of a check.

// What is checked, and against what.
pub(crate) mod caller;
mod function;
pub(crate) mod grades;
pub(crate) mod implementation;
pub(crate) mod lineup;
mod panics;
#[cfg(feature = "programs")]
pub(crate) mod parallel;
pub(crate) mod problem;
#[cfg(feature = "programs")]
pub(crate) mod program;
pub(crate) mod setup;
mod watchdog;

// The steps.
pub(crate) mod examine;
#[cfg(feature = "programs")]
pub(crate) mod hints;
mod infer_policy;
pub(crate) mod plan;
mod repeat;
mod shrink;
mod suite;

// What they find.
mod coverage;
mod observed;
pub(crate) mod report;
pub(crate) mod results;
pub(crate) mod runs;
pub(crate) mod terms;
pub(crate) mod text;

use std::cell::RefCell;
#[cfg(feature = "programs")]
use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::time::Duration;

use self::caller::Caller;
use self::examine::{Diagnose, examine};
use self::function::{Function, call_grades, call_lineup, call_on_text};
use self::grades::Grades;
use self::implementation::Implementation;
use self::lineup::Lineup;
pub use self::observed::Observed;
pub use self::report::{Report, Status};
use self::runs::JudgedRun;
use self::setup::{ANY_SIZE, LARGEST_RUN, Setup, Size, plain_size};
use self::watchdog::Watchdog;
use crate::base::{Compare, Finding, RuleId};
use crate::grades::{Claim, Dialect, Policy, Student};
use crate::lineup::Case;

/// Runs the suite of the `check` command on a function or, with the feature `programs`, on any program.
/// The crate's front page has examples.
///
/// A function is called on the caller's own thread, so it may use an `Rc` or a thread-local. One that
/// never returns cannot be stopped. After the [`timeout`](Check::timeout), a line on standard error gives
/// its input.
///
/// A panic in a function breaks `run.exit`. To keep such panics out of the test's output, the first
/// check of a function wraps the panic hook; all others still reach it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Check {
    cases: Option<usize>,
    seed: u64,
    compare: Option<Compare>,
    dialect: Option<Dialect>,
    size: Size,
    timeout: Duration,
}

impl Default for Check {
    fn default() -> Check {
        Check::new()
    }
}

impl Check {
    /// The vectors, every formation or total, and 10,000 generated cases from seed 0.
    pub fn new() -> Check {
        Check {
            cases: None,
            seed: 0,
            compare: None,
            dialect: None,
            size: ANY_SIZE,
            timeout: Duration::from_secs(10),
        }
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

    /// Sets how many squads or students one input may hold. The default is `0..=1000`, as in plain input.
    /// Unless [`cases`](Check::cases) is set, enough are generated to fill ten inputs, and at least 100.
    ///
    /// # Panics
    ///
    /// If the range has no size from 1 to 1000.
    #[track_caller]
    pub fn size(self, size: RangeInclusive<usize>) -> Check {
        let Some(size) = plain_size(*size.start(), *size.end()) else {
            panic!("the range {size:?} has no size from 1 to {LARGEST_RUN}");
        };
        Check { size, ..self }
    }

    /// Sets how long one run of a program may take, or one call of a function before that is reported.
    /// The default is 10 seconds.
    pub fn timeout(self, timeout: Duration) -> Check {
        Check { timeout, ..self }
    }

    /// Checks a function from a case to the eleven shirts, captain first, or `None` if impossible.
    /// It is judged as by [`judge_answer`](crate::lineup::judge_answer).
    pub fn lineup(&self, mut select: impl FnMut(&Case) -> Option<Vec<u32>>) -> Report {
        let watchdog = Watchdog::start(Lineup, self.timeout);
        self.function(&Lineup, Compare::Values, |_, cases| {
            call_lineup(&mut select, &watchdog, cases)
        })
    }

    /// Checks a function from a whole input to a whole output.
    pub fn lineup_text(&self, solve: impl FnMut(&str) -> String) -> Report {
        self.function_on_text(&Lineup, solve)
    }

    /// Checks a function from a class to its rows, best first. It is judged as by
    /// [`judge_rows`](crate::grades::judge_rows).
    pub fn grades(
        &self,
        policy: &Policy,
        mut rank: impl FnMut(&[Student]) -> Vec<Claim>,
    ) -> Report {
        let problem = Grades::new(policy, self.dialect);
        let watchdog = Watchdog::start(problem.clone(), self.timeout);
        self.function(&problem, Compare::Values, |problem, class| {
            call_grades(&mut rank, &watchdog, problem, class)
        })
    }

    /// Checks a function from a whole roster to a whole report.
    pub fn grades_text(&self, policy: &Policy, solve: impl FnMut(&str) -> String) -> Report {
        self.function_on_text(&Grades::new(policy, self.dialect), solve)
    }

    fn function_on_text<P: Diagnose>(
        &self,
        problem: &P,
        mut solve: impl FnMut(&str) -> String,
    ) -> Report {
        let compare = self.compare.unwrap_or(P::COMPARE);
        let watchdog = Watchdog::start(problem.clone(), self.timeout);
        self.function(problem, compare, |problem, items| {
            call_on_text(&mut solve, &watchdog, problem, items, compare)
        })
    }

    fn function<P: Diagnose>(
        &self,
        problem: &P,
        compare: Compare,
        call: impl FnMut(&P, Vec<P::Item>) -> JudgedRun<P>,
    ) -> Report {
        let function = Function(RefCell::new(call));
        let setup = self.setup(problem, &function, compare);
        Report::of_check(&setup, &examine(&setup))
    }

    fn setup<'a, P: Diagnose>(
        &self,
        problem: &'a P,
        implementation: &'a dyn Implementation<P>,
        compare: Compare,
    ) -> Setup<'a, P> {
        Setup {
            problem,
            implementation,
            cases: self.cases,
            seed: self.seed,
            compare,
            size: self.size.clone(),
            caller: Caller::Test,
            replay: None,
        }
    }
}

/// A `command` is a program and its arguments, with no shell between. It runs in the current folder, and
/// gets each input on standard input. If a word has `{input}`, it gets the path of a file there instead.
///
/// These install no signal handler, and end no process but the program and what it has started.
#[cfg(feature = "programs")]
impl Check {
    /// Checks a program, as `roster-spec check lineup` does.
    ///
    /// # Panics
    ///
    /// If the program cannot be run at all, with the cause.
    #[track_caller]
    pub fn lineup_program(&self, command: impl IntoIterator<Item: AsRef<OsStr>>) -> Report {
        self.program(&Lineup, command)
    }

    /// Checks a program, as `roster-spec check grades` does.
    ///
    /// # Panics
    ///
    /// If the program cannot be run at all, with the cause.
    #[track_caller]
    pub fn grades_program(
        &self,
        policy: &Policy,
        command: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Report {
        self.program(&Grades::new(policy, self.dialect), command)
    }

    #[track_caller]
    fn program<P: Diagnose>(
        &self,
        problem: &P,
        command: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Report {
        let words: Vec<_> = command.into_iter().map(|word| word.as_ref().to_owned()).collect();
        assert!(!words.is_empty(), "the command is empty");
        let folder = std::env::current_dir().expect("cannot find the current folder");
        let program = crate::run::Program { words, folder, ..Default::default() };

        let compare = self.compare.unwrap_or(P::COMPARE);
        let under_test = program::ProgramUnderTest::new(&program, compare, self.timeout);
        let setup = self.setup(problem, &under_test, compare);
        let report = hints::report_with_hints(&setup, &examine(&setup));
        if let Some(error) = under_test.error() {
            panic!("{error}");
        }
        report
    }
}

/// The findings of a judge as a report shows them, for the message of an assertion.
pub fn describe(findings: &[Finding]) -> String {
    let mut description = String::new();
    for finding in findings {
        // A mistake in the layout would not show among the values.
        let compare = match finding.rule {
            RuleId::LineupLayout | RuleId::GradesLayout => Compare::Exact,
            _ => Compare::Values,
        };
        description += "\n";
        description += &text::cause(finding, compare);
    }
    text::colour::unpainted(&description)
}
