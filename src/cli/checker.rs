//! Checks one entry of a class, from its build to its report.

use std::time::Instant;

use super::advice;
use super::args::CheckArgs;
use super::error::{Error, NotRun, Stage};
use super::mark::Mark;
use super::prepare::prepare;
use super::program::Program;
use super::replay::Replay;
use crate::base::{Compare, RuleId};
use crate::check::Report;
use crate::check::caller::Caller;
use crate::check::examine::{Diagnose, Examination, examine};
use crate::check::hints::report_with_hints;
use crate::check::implementation::Implementation;
use crate::check::program::ProgramUnderTest;
use crate::check::results::{Failures, Results};
use crate::check::runs::JudgedRun;
use crate::check::setup::{ANY_SIZE, Setup};
use crate::class::entry::Entry;
use crate::class::planner::Bounds;
use crate::run;

/// What the checks of all entries have in common.
pub struct Checker<'a, P> {
    pub problem: &'a P,
    pub args: &'a CheckArgs,
    pub bounds: &'a Bounds,
    pub replay: Replay,
}

/// What the check of one entry gave.
pub struct Checked<P: Diagnose> {
    pub mark: Mark,
    /// On what its copy left out.
    pub warnings: Vec<String>,
    /// The run that each finding shows.
    failures: Failures<P>,
}

impl<P: Diagnose> Checker<'_, P> {
    /// In a list, a program that cannot be built or started gets a mark too.
    pub fn check(&self, entry: &Entry) -> Result<Checked<P>, Error> {
        let started = Instant::now();
        let mut warnings = Vec::new();
        let prepared = prepare(entry, self.bounds, self.args.timeout, &mut warnings);
        let examined = prepared.and_then(|program| self.examine(entry, &program));
        run::halt_if_interrupted();

        let (report, failures, error) = match examined {
            Ok((report, failures)) => (report, failures, None),
            Err(Error::NotRun(why)) if self.args.programs.is_some() => {
                (self.report_of_no_runs(entry), Failures::new(), Some(why))
            }
            Err(error) => return Err(error),
        };
        let mark = Mark { name: entry.name.clone(), error, report, time: started.elapsed() };
        Ok(Checked { mark, warnings, failures })
    }

    /// Whether an earlier check stands, though others ran beside it. It does if the input of each finding
    /// breaks its rule in the same way again. That takes a few runs, where a whole second check would take a hundred.
    pub fn confirms(&self, entry: &Entry, earlier: &Checked<P>) -> bool {
        if let Some(NotRun { stage, .. }) = earlier.mark.error {
            return stage == Stage::Missing;
        }
        if earlier.mark.report.passed() {
            return true;
        }
        if earlier.mark.report.unrepeatable.is_some() {
            return false;
        }

        let Ok(program) = prepare(entry, self.bounds, self.args.timeout, &mut Vec::new()) else {
            return false;
        };
        let problem = self.problem.in_dialect(entry.settings.dialect);
        let under_test = self.under_test(&program);
        for (&rule, failure) in &earlier.failures {
            let again = under_test.run(&problem, failure.items.clone());
            if how_it_breaks(rule, &again) != how_it_breaks(rule, failure) {
                return false;
            }
        }
        true
    }

    fn examine(&self, entry: &Entry, program: &Program) -> Result<(Report, Failures<P>), Error> {
        let problem = self.problem.in_dialect(entry.settings.dialect);
        let under_test = self.under_test(program);
        let replay = self.replay.line_for(entry);
        let setup = Setup { replay: Some(&replay), ..self.setup(entry, &problem, &under_test) };

        let examination = examine(&setup);
        let mut report = report_with_hints(&setup, &examination);
        if let Some(error) = under_test.error() {
            return Err(error.clone().into());
        }
        advice::advise(&mut report, &setup, &examination, program);
        Ok((report, examination.results.failures))
    }

    /// The report on a program that could not be run: it fails, and no rule is judged.
    fn report_of_no_runs(&self, entry: &Entry) -> Report {
        let no_program = run::Program::default();
        let under_test = ProgramUnderTest::new(&no_program, self.compare(), self.args.timeout);
        let setup = self.setup(entry, self.problem, &under_test);
        Report::of_check(&setup, &Examination::of(Results::new(setup.problem)))
    }

    fn under_test<'a>(&self, program: &'a Program) -> ProgramUnderTest<'a> {
        let under_test = ProgramUnderTest::new(program, self.compare(), self.args.timeout);
        under_test.with_jobs(self.args.inputs_at_once())
    }

    fn setup<'a>(
        &self,
        entry: &Entry,
        problem: &'a P,
        implementation: &'a ProgramUnderTest,
    ) -> Setup<'a, P> {
        Setup {
            problem,
            implementation,
            cases: self.args.cases,
            seed: self.args.seed,
            compare: self.compare(),
            size: entry.settings.size.clone().unwrap_or(ANY_SIZE),
            caller: Caller::Command,
            replay: None,
        }
    }

    fn compare(&self) -> Compare {
        self.args.compare.unwrap_or(P::COMPARE)
    }
}

fn how_it_breaks<P: Diagnose>(rule: RuleId, run: &JudgedRun<P>) -> Option<&str> {
    Some(&run.judgement.violation(rule)?.message)
}
