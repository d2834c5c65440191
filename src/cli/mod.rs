//! The `roster-spec` command. Only `main` is exported, and it is no part of the API.

mod advice;
mod answer;
mod args;
mod check;
mod explain;
mod files;
mod folders;
mod formats;
mod interrupt;
mod limits;
mod list;
mod orphans;
mod process;
mod program;
mod save;
mod submissions;
mod terminal;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use fastrand::Rng;

use self::args::{Cli, Command, JudgeArgs, ProblemName, TextOrJson, Validate};
use self::terminal::{Stop, tell};
use crate::base::finding::Ending;
use crate::check::Report;
use crate::check::grades::Grades;
use crate::check::lineup::Lineup;
use crate::check::problem::{ANY_SIZE, Problem};
use crate::check::suite::launch_sizes;
use crate::check::text::report_text;
use crate::parse::grades::LARGEST_CLASS;
use crate::{grades, lineup};

/// Runs the command that the arguments name.
pub fn main() -> ExitCode {
    let result = run(Cli::parse().command);
    interrupt::halt_if_interrupted();
    let message = match result {
        Ok(conforms) => return ExitCode::from(u8::from(!conforms)),
        Err(Stop::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Stop::Output(error)) => format!("error: cannot write the output: {error}\n"),
        Err(Stop::Refused(reason)) => format!("error: {reason}\n"),
        Err(Stop::BadInput(message)) => message,
    };
    tell(&message);
    ExitCode::from(2)
}

/// False if an implementation does not conform.
fn run(command: Command) -> Result<bool, Stop> {
    match command {
        Command::Lineup { source, format } => answer::lineup(&source, format)?,
        Command::Grades { source, columns, policy, format } => {
            answer::grades(&source, &columns, &policy.policy(), format)?
        }
        Command::Rules { id, format } => answer::rules(id, format)?,
        Command::Validate(command) => {
            let (problem, policy, dialect) = command.terms();
            return match (problem, command.grades_flag()) {
                (ProblemName::Grades, _) => {
                    validate(&Grades { policy: policy.policy(), dialect }, &command)
                }
                (ProblemName::Lineup, None) => validate(&Lineup, &command),
                (_, Some(flag)) => Err(format!("{flag} is for grades, not for lineup").into()),
            };
        }
    }
    Ok(true)
}

fn validate<P: Problem>(problem: &P, command: &Validate) -> Result<bool, Stop> {
    match *command {
        Validate::Generate { cases, .. }
            if problem.grading().is_some() && cases > LARGEST_CLASS =>
        {
            return Err(format!("a class has at most {LARGEST_CLASS} students").into());
        }
        Validate::Generate { cases, seed, .. } => generate(problem, cases, seed)?,
        Validate::Export { ref dir, .. } => {
            let vectors = problem.vectors();
            for (name, items) in &vectors {
                save::replace(dir, &format!("{name}.in"), &problem.input(items))?;
                save::replace(dir, &format!("{name}.out"), &problem.expected(items))?;
            }
            tell(&format!("wrote {} vectors to {}\n", vectors.len(), files::name(dir)));
        }
        Validate::Judge(ref args) => return judge(args),
        Validate::Check(ref args) => return check::run(problem, args),
    }
    Ok(true)
}

fn generate(problem: &impl Problem, count: usize, seed: u64) -> io::Result<()> {
    let mut out = terminal::stdout();
    let mut rng = Rng::with_seed(seed);
    // An input is its items, then whatever an empty one holds.
    let closing = problem.input(&[]);
    for size in launch_sizes(count, &[], &ANY_SIZE) {
        let input = problem.input(&problem.generate(&mut rng, size));
        out.write_all(&input.as_bytes()[..input.len() - closing.len()])?;
    }
    out.write_all(closing.as_bytes())?;
    out.flush()
}

fn judge(args: &JudgeArgs) -> Result<bool, Stop> {
    let JudgeArgs { input, output, mode, columns, .. } = args;
    if files::is_stdin(input) && files::is_stdin(output) {
        return Err("INPUT and OUTPUT cannot both be standard input".to_owned().into());
    }
    let encoding = args.encoding.encoding;
    let output = || files::output(output, encoding);
    let report = if args.problem == ProblemName::Lineup {
        let compare = mode.compare.unwrap_or(Lineup::COMPARE);
        let cases = files::cases(input, encoding)?;
        let mut judgement = Lineup.judge(&cases, &output()?, compare, Ending::Whole);
        judgement.findings = lineup::with_inputs(judgement.findings, &cases);
        Report::of_output(&Lineup, compare, judgement)
    } else {
        let compare = mode.compare.unwrap_or(Grades::COMPARE);
        let class = files::class(input, encoding, columns.columns.as_ref(), false)?;
        let problem = Grades { policy: args.policy.policy(), dialect: None };
        let mut judgement = problem.judge(&class, &output()?, compare, Ending::Whole);
        judgement.findings = grades::with_inputs(judgement.findings, &class, &problem.policy);
        Report::of_output(&problem, compare, judgement)
    };
    terminal::print(&match args.format {
        TextOrJson::Text => report_text(&report),
        TextOrJson::Json => formats::json(&report),
    })?;
    Ok(report.passed())
}
