//! The `roster-spec` command. Only `main` is exported, and it is no part of the API.

mod advice;
mod answer;
mod args;
mod check;
mod error;
mod explain;
mod files;
mod folders;
mod formats;
mod interrupt;
mod list;
mod patterns;
mod program;
mod save;
mod submissions;
mod terminal;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use fastrand::Rng;

use self::args::{Command, JudgeArgs, ProblemName, TextOrJson, Validate};
use self::error::Error;
use self::terminal::eprint;
use crate::check::Report;
use crate::check::examine::Diagnose;
use crate::check::grades::Grades;
use crate::check::lineup::Lineup;
use crate::check::plan::run_sizes;
use crate::check::problem::Problem;
use crate::check::setup::ANY_SIZE;
use crate::check::text::report_text;
use crate::parse::diagnostic::Warnings;

const GRADES_FLAGS: [&str; 6] =
    ["--profile", "--rounding", "--scale", "--dialect", "--columns", "--closing-line"];

/// Runs the command that the arguments name.
pub fn main() -> ExitCode {
    let result = run(Command::parse());
    crate::run::halt_if_interrupted();
    match result {
        Ok(conforms) => return ExitCode::from(u8::from(!conforms)),
        Err(Error::ClosedPipe) => return ExitCode::SUCCESS,
        Err(Error::NotRun(why)) => eprint(&format!("error: {}\n", why.message)),
        Err(Error::Message(message)) => eprint(&message),
    }
    ExitCode::from(2)
}

/// False if an implementation does not conform.
fn run(command: Command) -> Result<bool, Error> {
    match command {
        Command::Lineup { source, format } => answer::lineup(&source, format)?,
        Command::Grades { source, columns, policy, format } => {
            answer::grades(&source, columns.as_ref(), &policy.policy(), format)?
        }
        Command::Rules { id, format } => answer::rules(id, format)?,
        Command::Validate(command) => {
            let (problem, policy, dialect) = command.terms();
            let flags = || args::given_flags().into_iter().map(|(flag, _)| flag);
            if problem == ProblemName::Grades {
                return validate(&Grades::new(&policy.policy(), dialect), &command);
            } else if let Some(flag) = flags().find(|flag| GRADES_FLAGS.contains(&&**flag)) {
                return Err(format!("{flag} is for grades, not for lineup").into());
            }
            return validate(&Lineup, &command);
        }
    }
    Ok(true)
}

fn validate<P: Diagnose>(problem: &P, command: &Validate) -> Result<bool, Error> {
    match *command {
        Validate::Generate { cases, .. } if cases > P::MOST_ITEMS => {
            return Err(format!("a class has at most {} students", P::MOST_ITEMS).into());
        }
        Validate::Generate { cases, seed, .. } => generate(problem, cases, seed)?,
        Validate::Export { ref dir, .. } => {
            let vectors = problem.vectors();
            for (name, items) in &vectors {
                save::replace(dir, &format!("{name}.in"), &problem.input(items))?;
                save::replace(dir, &format!("{name}.out"), &problem.expected(items))?;
            }
            eprint(&format!("wrote {} vectors to {}\n", vectors.len(), files::name(dir)));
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
    for size in run_sizes(count, &[], &ANY_SIZE) {
        let input = problem.input(&problem.generate(&mut rng, size));
        out.write_all(&input.as_bytes()[..input.len() - closing.len()])?;
    }
    out.write_all(closing.as_bytes())?;
    out.flush()
}

fn judge(args: &JudgeArgs) -> Result<bool, Error> {
    let JudgeArgs { ref input, ref output, ref columns, compare, encoding, .. } = *args;
    if files::is_stdin(input) && files::is_stdin(output) {
        return Err("INPUT and OUTPUT cannot both be standard input".to_owned().into());
    }
    let output = || files::output(output, encoding);
    let report = if args.problem == ProblemName::Lineup {
        Report::of_output(
            &Lineup,
            files::cases(input, encoding)?,
            &output()?,
            compare.unwrap_or(Lineup::COMPARE),
        )
    } else {
        let class = files::class(input, encoding, columns.as_ref(), Warnings::default())?;
        Report::of_output(
            &Grades::new(&args.policy.policy(), None),
            class,
            &output()?,
            compare.unwrap_or(Grades::COMPARE),
        )
    };
    terminal::print(&match args.format {
        TextOrJson::Text => report_text(&report),
        TextOrJson::Json => formats::json(&report),
    })?;
    Ok(report.passed())
}
