//! The commands that serve other implementations: `generate`, `export`, `judge` and `check`.

use std::io::Write;
use std::path::Path;

use fastrand::Rng;

use super::args::{Conformance, JudgeArgs, ProblemName, TextOrJson, given_flags};
use super::error::Error;
use super::terminal::{self, eprint};
use super::{check, files, formats};
use crate::check::Report;
use crate::check::examine::Diagnose;
use crate::check::grades::Grades;
use crate::check::lineup::Lineup;
use crate::check::plan::run_sizes;
use crate::check::problem::Problem;
use crate::check::setup::ANY_SIZE;
use crate::check::terms::Verdict;
use crate::check::text::report_text;
use crate::class::saved;
use crate::parse::diagnostic::Warnings;

const GRADES_FLAGS: [&str; 6] =
    ["--profile", "--rounding", "--scale", "--dialect", "--columns", "--closing-line"];

pub fn run(command: &Conformance) -> Result<Verdict, Error> {
    if command.problem() == ProblemName::Grades {
        return run_on(&command.grades(), command);
    }
    for flag in given_flags() {
        if GRADES_FLAGS.contains(&flag.name.as_str()) {
            return Err(format!("{} is for grades, not for lineup", flag.name).into());
        }
    }
    run_on(&Lineup, command)
}

fn run_on<P: Diagnose>(problem: &P, command: &Conformance) -> Result<Verdict, Error> {
    match command {
        Conformance::Generate { cases, seed, .. } => generate(problem, *cases, *seed)?,
        Conformance::Export { dir, .. } => export(problem, dir)?,
        Conformance::Judge(args) => return judge(args),
        Conformance::Check(args) => return check::run(problem, args),
    }
    Ok(Verdict::Pass)
}

fn generate<P: Problem>(problem: &P, count: usize, seed: u64) -> Result<(), Error> {
    if count > P::MOST_ITEMS {
        return Err(format!("a class has at most {} students", P::MOST_ITEMS).into());
    }
    let mut out = terminal::stdout();
    let mut rng = Rng::with_seed(seed);

    // The items are made a part at a time. An input is its items, and then whatever an empty one holds.
    let closing = problem.input(&[]);
    for size in run_sizes(count, &[], &ANY_SIZE) {
        let part = problem.input(&problem.generate(&mut rng, size));
        out.write_all(&part.as_bytes()[..part.len() - closing.len()])?;
    }
    out.write_all(closing.as_bytes())?;
    Ok(out.flush()?)
}

fn export(problem: &impl Problem, folder: &Path) -> Result<(), Error> {
    let vectors = problem.vectors();
    for (name, items) in &vectors {
        saved::replace(folder, &format!("{name}.in"), &problem.input(items))?;
        saved::replace(folder, &format!("{name}.out"), &problem.expected(items))?;
    }
    eprint(&format!("wrote {} vectors to {}\n", vectors.len(), files::name(folder)));
    Ok(())
}

fn judge(args: &JudgeArgs) -> Result<Verdict, Error> {
    if files::is_stdin(&args.input) && files::is_stdin(&args.output) {
        return Err("INPUT and OUTPUT cannot both be standard input".to_owned().into());
    }
    let report = match args.problem {
        ProblemName::Lineup => report(&Lineup, files::cases(&args.input, args.encoding)?, args)?,
        ProblemName::Grades => {
            let columns = args.columns.as_ref();
            let class = files::roster(&args.input, args.encoding, columns, Warnings::default())?;
            report(&Grades::new(&args.policy.policy(), None), class, args)?
        }
    };

    let text = match args.format {
        TextOrJson::Text => report_text(&report),
        TextOrJson::Json => formats::json(&report),
    };
    terminal::print(&text)?;
    Ok(report.verdict)
}

fn report<P: Problem>(problem: &P, items: Vec<P::Item>, args: &JudgeArgs) -> Result<Report, Error> {
    let output = files::output(&args.output, args.encoding)?;
    Ok(Report::of_output(problem, items, &output, args.compare.unwrap_or(P::COMPARE)))
}
