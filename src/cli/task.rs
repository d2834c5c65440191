//! A problem chosen at run time, and what the commands do with it.

use std::io::{self, Write};
use std::path::Path;

use super::run::{Program, shell_line};
use super::save as files;
use crate::base::text::counted;
use crate::check::grades::Grades;
use crate::check::lineup::Lineup;
use crate::check::problem::Problem;
use crate::check::report::Report;
use crate::check::report::text::{Colours, report_text};
use crate::check::suite::{self, Progress, Settings, launch_sizes};
use crate::grades::{Dialect, Policy, Student};
use crate::lineup::Case;
use crate::{Compare, Finding};
use fastrand::Rng;

/// Which problem, and under what terms.
#[derive(Clone, Debug)]
pub enum Task {
    /// Lineup.
    Lineup,
    /// Grades, with the form in which classes are written.
    Grades(Policy, Dialect),
}

/// Evaluates the body with `$problem` bound to the task's problem, whichever type that has.
macro_rules! with_problem {
    ($task:expr, $problem:ident => $body:expr) => {
        match $task {
            Task::Lineup => {
                let $problem = &Lineup;
                $body
            }
            Task::Grades(policy, dialect) => {
                let $problem = &Grades { policy, dialect: *dialect };
                $body
            }
        }
    };
}

impl Task {
    /// Writes one input with so many squads or students.
    pub fn generate(&self, out: &mut impl Write, count: usize, seed: u64) -> io::Result<()> {
        let mut rng = Rng::with_seed(seed);
        with_problem!(self, problem => {
            // An input is its items, then whatever an empty one holds.
            let closing = problem.input(&[]);
            for size in launch_sizes(count, &[]) {
                let input = problem.input(&problem.generate(&mut rng, size));
                out.write_all(&input.as_bytes()[..input.len() - closing.len()])?;
            }
            out.write_all(closing.as_bytes())
        })
    }

    /// Writes the plain vectors as `NAME.in` and `NAME.out`, and says how many there are.
    pub fn export(&self, dir: &Path) -> Result<usize, String> {
        with_problem!(self, problem => {
            let vectors = problem.vectors();
            for (name, items) in &vectors {
                files::write(dir, name, &[("in", &problem.input(items)), ("out", &problem.expected(items))])?;
            }
            Ok(vectors.len())
        })
    }

    /// Runs the suite on a program. Fails, with the reason, if it cannot be started.
    pub fn check(
        &self,
        program: &Program,
        settings: &Settings,
        progress: Progress,
    ) -> Result<Report, String> {
        with_problem!(self, problem => {
            suite::run(problem, &|_, input, cancel| program.launch(input, cancel), settings, progress)
        })
    }

    /// The report of a check that never began.
    pub(crate) fn unchecked(&self, settings: &Settings) -> Report {
        let mut report = with_problem!(self, problem => Report::new(problem, settings.compare));
        report.seed = Some(settings.seed);
        report
    }
}

/// The report on one output for these cases.
pub fn judge_lineup(cases: &[Case], output: &str, compare: Option<Compare>) -> Report {
    judged(&Lineup, cases.len(), compare, |compare| crate::lineup::judge(cases, output, compare))
}

/// The report on one output for this class.
pub fn judge_grades(
    class: &[Student],
    output: &str,
    policy: &Policy,
    compare: Option<Compare>,
) -> Report {
    let problem = Grades { policy, dialect: policy.profile.dialect() };
    judged(&problem, class.len(), compare, |compare| {
        crate::grades::judge(class, output, policy, compare)
    })
}

fn judged<P: Problem>(
    problem: &P,
    count: usize,
    compare: Option<Compare>,
    judge: impl Fn(Compare) -> Vec<Finding>,
) -> Report {
    let mut report = Report::new(problem, compare);
    report.cases = count;
    report.findings = judge(report.compare);
    report.covered = format!("Covered {}.", counted(count, P::ITEM));
    report
}

/// Gives the report the command that repeats it: `start` and then the program, run in `dir`.
pub fn set_replay(report: &mut Report, start: &[String], program: &Program, dir: Option<&Path>) {
    let arguments = program.arguments();
    let line = shell_line(start.iter().chain(&arguments).map(String::as_str));
    report.replay = Some(match dir {
        Some(dir) => format!("(cd {} && {line})", shell_line([&*dir.to_string_lossy()])),
        None => line,
    });
}

/// The report as text, with colour codes.
pub fn coloured(report: &Report) -> String {
    report_text(report, Colours::On)
}
