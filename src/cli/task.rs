//! What the commands need of a problem, beyond what the suite does.

use super::args::JudgeArgs;
use super::run::Program;
use super::{Stop, files};
use crate::Compare;
use crate::base::finding::Ending;
use crate::check::grades::Grades;
use crate::check::lineup::Lineup;
use crate::check::problem::{NoLaunch, Problem};
use crate::check::report::Report;
use crate::check::suite::{Results, Settings};
use crate::grades::judge::Answer;
use crate::grades::parse::LARGEST_CLASS;
use crate::grades::{self, Dialect, Student};
use crate::lineup::{self, Case};

pub trait Task: Problem + Clone {
    /// The most items that the problem's own command reads.
    const MOST_ITEMS: usize;

    fn check_program(
        &self,
        program: &Program,
        settings: &Settings,
    ) -> Result<(Report, Results<Self::Item>), NoLaunch>;

    /// The report on a program that could not be checked.
    fn unchecked(&self, settings: &Settings) -> Report {
        Report::of_suite(self, settings, false, None)
    }

    /// Reads the two files of `judge`, and judges the one by the other.
    fn judge_files(&self, args: &JudgeArgs, compare: Compare) -> Result<Report, Stop>;

    /// The same task with its input written in this dialect. `None` if the problem has only one way
    /// to write its input, and so no closing line either.
    fn in_dialect(&self, _dialect: Dialect) -> Option<Self> {
        None
    }

    fn dialect(&self) -> Option<Dialect> {
        None
    }
}

impl Task for Lineup {
    const MOST_ITEMS: usize = usize::MAX;

    fn check_program(
        &self,
        program: &Program,
        settings: &Settings,
    ) -> Result<(Report, Results<Case>), NoLaunch> {
        self.check(program, settings)
    }

    fn judge_files(&self, args: &JudgeArgs, compare: Compare) -> Result<Report, Stop> {
        let input = files::open_text(&args.input, args.encoding.encoding)?;
        let cases: Vec<Case> = files::parsing(&args.input, false, |warnings| {
            lineup::parse::Reader::new(input, warnings).collect()
        })?;
        let judgement = self.judge(
            &cases,
            &files::output(&args.output, args.encoding.encoding)?,
            compare,
            Ending::Whole,
        );
        Ok(Report::of_output(self, compare, lineup::with_inputs(judgement, &cases)))
    }
}

impl Task for Grades {
    const MOST_ITEMS: usize = LARGEST_CLASS;

    fn check_program(
        &self,
        program: &Program,
        settings: &Settings,
    ) -> Result<(Report, Results<Student>), NoLaunch> {
        self.check(program, settings)
    }

    fn unchecked(&self, settings: &Settings) -> Report {
        Report {
            policy: Some(self.policy.clone()),
            ..Report::of_suite(self, settings, false, None)
        }
    }

    fn judge_files(&self, args: &JudgeArgs, compare: Compare) -> Result<Report, Stop> {
        let class = files::class(
            &args.input,
            args.encoding.encoding,
            args.columns.columns.as_ref(),
            false,
        )?;
        let output = files::output(&args.output, args.encoding.encoding)?;
        let judgement =
            grades::judgement(&class, Answer::Text(&output, compare, Ending::Whole), &self.policy);
        Ok(Report {
            policy: Some(self.policy.clone()),
            ..Report::of_output(self, compare, judgement)
        })
    }

    fn in_dialect(&self, dialect: Dialect) -> Option<Grades> {
        Some(Grades { dialect, ..self.clone() })
    }

    fn dialect(&self) -> Option<Dialect> {
        Some(self.dialect)
    }
}
