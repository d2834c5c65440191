//! Tries other ways to run a program that gave no answer, and names the flags of one that helps.
//!
//! A program that reads `First , Last` and writes `report.txt` prints nothing. It is run again in each other
//! way of taking its input, and then with each file that it wrote as its answer. The first way that gets an
//! answer is the advice: `--output-file report.txt --dialect comma`.

use std::path::Path;
use std::time::Duration;

use super::program::Program;
use super::terminal::{shell_word, shell_words};
use crate::check::Report;
use crate::check::examine::Examination;
use crate::check::implementation::Implementation;
use crate::check::problem::Problem;
use crate::check::program::ProgramUnderTest;
use crate::check::runs::JudgedRun;
use crate::check::setup::Setup;
use crate::grades::Dialect;

/// Of the files that a program writes, this many are tried as its answer.
const MOST_FILES_TRIED: usize = 8;

/// Adds advice to the report, if none of the first runs was answered.
pub fn advise<P: Problem>(
    report: &mut Report,
    setup: &Setup<P>,
    examination: &Examination<P>,
    program: &Program,
) {
    let Some(first) = &examination.results.first else { return };
    let has_other_trouble = examination.unrepeatable.is_some() || !setup.implementation.can_go_on();
    if examination.results.tally.made_a_start() || has_other_trouble {
        return;
    }

    if let Some(flags) = flags_that_help(setup, program, first) {
        let flags = flags.join(" ");
        report.hint =
            Some(format!("The first run got no whole answer. It gets one with:\n{flags}"));
    } else if program.settings.input_file.is_none() && speaks_of_a_file(first, program) {
        let advice = "If it opens one of a fixed name, give that name:\n--input-file NAME";
        report.untried = Some(format!("The program speaks of a file. {advice}"));
    }
}

/// The first flags under which the first input is answered, if it fails again without them.
fn flags_that_help<P: Problem>(
    setup: &Setup<P>,
    program: &Program,
    first: &JudgedRun<P>,
) -> Option<Vec<String>> {
    let mut as_given = Way { program: program.clone(), flags: Vec::new() };
    if first.run.was_stopped {
        as_given.program.timeout = shortened(program.timeout);
    }
    let helpful = way_that_helps(setup, &as_given, first)?;

    // A program that was only slow to start is now answered in any way.
    if as_given.run(setup, &first.items).is_answered() {
        return None;
    }
    Some(helpful.flags)
}

/// A program that hangs would otherwise cost its whole time limit for each way that is tried.
fn shortened(timeout: Duration) -> Duration {
    const SHORTEST_TRY: Duration = Duration::from_secs(2);
    (timeout / 5).max(SHORTEST_TRY).min(timeout)
}

fn way_that_helps<P: Problem>(
    setup: &Setup<P>,
    as_given: &Way,
    first: &JudgedRun<P>,
) -> Option<Way> {
    let mut ways_that_end = Vec::new();
    if !first.run.was_stopped {
        ways_that_end.push(as_given.clone());
    }
    for way in other_ways_of_input(setup.problem, as_given) {
        let judged = way.run(setup, &first.items);
        if judged.is_answered() {
            return Some(way);
        }
        if !judged.run.was_stopped {
            ways_that_end.push(way);
        }
    }

    // The answer may be in a file that one of those ways writes.
    for way in ways_that_end {
        let input = setup.problem.in_dialect(way.program.settings.dialect).input(&first.items);
        for name in way.program.files_written(&input).into_iter().take(MOST_FILES_TRIED) {
            let with_the_file = way.with_output_file(name);
            if with_the_file.run(setup, &first.items).is_answered() {
                return Some(with_the_file);
            }
        }
    }
    None
}

/// One difference in how a program is given its input.
enum Change {
    Dialect(Dialect),
    EmptyClosingLine,
    PathAsArgument,
}

/// Each combination of the changes that can be made.
fn other_ways_of_input<P: Problem>(problem: &P, as_given: &Way) -> Vec<Way> {
    let Program { settings, command, .. } = &as_given.program;
    let mut changes: Vec<Change> =
        problem.other_dialects().into_iter().map(Change::Dialect).collect();
    if !P::HAS_A_CLOSING_LINE && settings.closing_line.is_none() {
        changes.push(Change::EmptyClosingLine);
    }
    if settings.input_file.is_none() && !command.iter().any(|word| word.contains("{input}")) {
        changes.push(Change::PathAsArgument);
    }

    let mut ways = vec![as_given.clone()];
    for change in &changes {
        let further: Vec<Way> = ways.iter().map(|way| way.with(change)).collect();
        ways.extend(further);
    }
    ways.remove(0);
    ways
}

/// A way to run a program, and the flags that ask for it.
#[derive(Clone)]
struct Way {
    program: Program,
    flags: Vec<String>,
}

impl Way {
    fn with(&self, change: &Change) -> Way {
        let Way { mut program, mut flags } = self.clone();
        match *change {
            Change::Dialect(dialect) => {
                flags.push(format!("--dialect {dialect}"));
                program.settings.dialect = Some(dialect);
            }
            Change::EmptyClosingLine => {
                flags.push("--closing-line ''".to_owned());
                program.settings.closing_line = Some(String::new());
            }
            Change::PathAsArgument => {
                flags.push(format!("-- {} {{input}}", shell_words(&program.command)));
                program.command.push("{input}".to_owned());
            }
        }
        Way { program, flags }
    }

    fn with_output_file(&self, name: String) -> Way {
        let Way { mut program, mut flags } = self.clone();
        // It goes first, since no flag can follow `--`.
        flags.insert(0, format!("--output-file {}", shell_word(&name)));
        program.settings.output_file = Some(name);
        Way { program, flags }
    }

    fn run<P: Problem>(&self, setup: &Setup<P>, items: &[P::Item]) -> JudgedRun<P> {
        let problem = setup.problem.in_dialect(self.program.settings.dialect);
        let under_test = ProgramUnderTest::new(&self.program, setup.compare, self.program.timeout);
        under_test.run(&problem, items.to_vec())
    }
}

/// Whether the run printed a line such as `java.io.FileNotFoundException: marks.txt (No such file)`.
fn speaks_of_a_file<P: Problem>(first: &JudgedRun<P>, program: &Program) -> bool {
    // In `env: 'python': No such file or directory`, the file is not the input.
    if first.run.lacked_a_command {
        return false;
    }
    for line in first.run.stderr.lines().chain(first.run.output.lines()) {
        // Each of these is about the program's own source: `  File "main.py", line 3` in a traceback, and
        // `main.sh: Syntax error: end of file unexpected`.
        let is_about_the_source = line.starts_with(' ') || names_the_program(line, program);
        if line.to_lowercase().contains("file") && !is_about_the_source {
            return true;
        }
    }
    false
}

/// Whether a word of the line and a word of the command name the same file, whatever its folder.
fn names_the_program(line: &str, program: &Program) -> bool {
    let words = line.split([' ', ':', ',', '\'', '"', '`']);
    let mut names = words.filter_map(|word| Path::new(word).file_name());
    names.any(|name| program.command.iter().any(|own| Path::new(own).file_name() == Some(name)))
}
