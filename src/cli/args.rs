//! The command line.

use std::fmt::Display;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::parser::ValueSource::CommandLine;
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};
use encoding_rs::Encoding;

use crate::base::setting::by_name;
use crate::base::{Compare, RuleId};
use crate::check::grades::Grades;
use crate::check::setup::Size;
use crate::class::settings::{Settings, parse_size};
use crate::grades::{Dialect, Policy, Profile, Rounding, Scale};
use crate::parse::grades::Chosen;

/// The executable specification of two problems: picking a football eleven, and grading a class
#[derive(Parser)]
#[command(name = "roster-spec", bin_name = "roster-spec", version)]
#[command(after_help = "\
Examples:
  roster-spec lineup squads.txt --explain
  roster-spec grades class.csv --profile challenge
  roster-spec check lineup -- ./a.out

Exit status: 0 answered or conforms, 1 does not conform, 2 bad usage or input, a program
that could not be started, or trouble of our own.")]
pub enum Command {
    /// Pick the eleven and the captain of each squad
    #[command(after_help = "\
Examples:
  roster-spec lineup squads.txt
  roster-spec lineup --explain < squads.txt")]
    Lineup {
        /// How to write the answers
        #[arg(long, default_value = "text")]
        format: TextOrJson,
        #[command(flatten)]
        source: Source,
    },
    /// Average, letter and rank a class
    #[command(after_help = "\
Examples:
  roster-spec grades class.txt
  roster-spec grades class.csv --rounding nearest --scale Pass=50,Fail=0 --format csv
  roster-spec grades export.csv --columns Student,Q1,Q2,Q3,Midterm,Final")]
    Grades {
        /// How to write the report
        #[arg(long, default_value = "text")]
        format: GradesFormat,
        #[command(flatten)]
        source: Source,
        /// For a table: the two names, or the one, then five scores, by title or by number from 1
        #[arg(long, value_name = "LIST")]
        columns: Option<Chosen>,
        #[command(flatten)]
        policy: PolicyArgs,
    },
    /// List the rules, or show one
    #[command(after_help = "\
Examples:
  roster-spec rules
  roster-spec rules lineup.captain-tie")]
    Rules {
        /// A rule id
        #[arg(value_parser = named(RuleId::ALL, RuleId::as_str), hide_possible_values = true)]
        id: Option<RuleId>,
        /// How to write them
        #[arg(long, default_value = "text")]
        format: TextOrJson,
    },
    #[command(flatten)]
    Conformance(Box<Conformance>),
}

/// The commands that serve other implementations, of either problem.
#[derive(Subcommand)]
pub enum Conformance {
    /// Print legal input that is aimed at the edges of the rules
    #[command(after_help = "\
Examples:
  roster-spec generate lineup --cases 100 > squads.txt
  roster-spec generate grades --profile challenge --seed 7")]
    Generate {
        #[command(flatten)]
        task: TaskArgs,
        /// How many squads or students
        #[arg(long, value_name = "N", default_value_t = 10, help_heading = None)]
        cases: usize,
        /// The same seed gives the same input
        #[arg(long, value_name = "N", default_value_t = 0, help_heading = None)]
        seed: u64,
    },
    /// Name the rules that one output breaks
    #[command(after_help = "\
Examples:
  roster-spec judge grades class.txt report.txt --profile challenge
  ./a.out < squads.txt | roster-spec judge lineup squads.txt -")]
    Judge(JudgeArgs),
    /// Run a program on many inputs; name each rule that it breaks, with a small input
    #[command(after_help = "\
Examples:
  roster-spec check lineup -- ./a.out
  roster-spec check grades --profile challenge -- python3 grades.py {input}
  roster-spec check grades --input-file Grades -- java -cp build Main
  roster-spec check lineup --programs class.toml --format csv --save reports
  roster-spec check lineup --programs class.toml --save reports --only submissions/al

This is no sandbox: a program runs with all your rights.")]
    Check(CheckArgs),
    /// Write the plain vectors into a folder, as NAME.in and NAME.out
    #[command(after_help = "\
Examples:
  roster-spec export lineup test
  roster-spec export grades test --profile challenge")]
    Export {
        #[command(flatten)]
        task: TaskArgs,
        /// The folder, which is made if need be
        #[arg(help_heading = None)]
        dir: PathBuf,
    },
}

#[derive(Args)]
pub struct Source {
    /// The input; `-` is standard input
    #[arg(default_value = "-")]
    pub file: PathBuf,
    /// Say why, rule by rule
    #[arg(long)]
    pub explain: bool,
    /// Make every warning an error
    #[arg(long)]
    pub strict: bool,
    /// The WHATWG label, such as windows-1252, of a file that is not UTF-8 and has no byte-order mark
    #[arg(long, value_name = "LABEL", value_parser = encoding)]
    pub encoding: Option<&'static Encoding>,
}

#[derive(Args)]
#[command(next_help_heading = "Grading policy")]
pub struct PolicyArgs {
    /// The original program's policy (the default), or the published statement's
    #[arg(long, value_parser = named(Profile::ALL, Profile::as_str))]
    pub profile: Option<Profile>,
    /// Replace the profile's rounding
    #[arg(long, value_parser = named(Rounding::ALL, Rounding::as_str))]
    pub rounding: Option<Rounding>,
    /// Replace the profile's scale, as in A=90,B=80,C=70,F=0
    #[arg(long, value_name = "LIST")]
    pub scale: Option<Scale>,
}

#[derive(Args)]
pub struct TaskArgs {
    /// Which problem
    pub problem: ProblemName,
    #[command(flatten)]
    pub policy: PolicyArgs,
    /// Write names as `First Last` or as `First , Last`, whatever the profile
    #[arg(long, value_parser = named(Dialect::ALL, Dialect::as_str))]
    pub dialect: Option<Dialect>,
}

#[derive(Args)]
pub struct JudgeArgs {
    /// Which problem
    pub problem: ProblemName,
    /// The input that the program was given; `-` is standard input
    pub input: PathBuf,
    /// What the program printed; `-` is standard input
    pub output: PathBuf,
    /// Ignored; online-judge-tools passes one
    pub answer: Option<PathBuf>,
    /// How much layout counts; the default is lines for lineup, values for grades
    #[arg(long, value_name = "MODE", value_parser = named(Compare::ALL, Compare::as_str))]
    pub compare: Option<Compare>,
    /// How to write the report
    #[arg(long, default_value = "text")]
    pub format: TextOrJson,
    /// The WHATWG label, such as windows-1252, of both INPUT and OUTPUT, where they have no byte-order mark
    #[arg(long, value_name = "LABEL", value_parser = encoding)]
    pub encoding: Option<&'static Encoding>,
    /// The columns of INPUT, as for the `grades` command
    #[arg(long, value_name = "LIST")]
    pub columns: Option<Chosen>,
    #[command(flatten)]
    pub policy: PolicyArgs,
}

#[derive(Args)]
#[command(override_usage = "roster-spec check <PROBLEM> [OPTIONS] -- <COMMAND> [ARG]...
       roster-spec check <PROBLEM> [OPTIONS] --programs <FILE>")]
pub struct CheckArgs {
    /// How much layout counts; the default is lines for lineup, values for grades
    #[arg(long, value_name = "MODE", value_parser = named(Compare::ALL, Compare::as_str))]
    pub compare: Option<Compare>,
    /// How to write the report
    #[arg(long, default_value = "text")]
    pub format: CheckFormat,
    /// How many generated squads or students follow the fixed ones; the default is ten full runs
    #[arg(long, value_name = "N")]
    pub cases: Option<usize>,
    /// The same seed gives the same inputs
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// The time limit for one run
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub timeout: Duration,
    /// How many programs of a list are checked at once (one for each core), or how many inputs one command gets at once (1)
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub jobs: Option<u16>,
    #[command(flatten)]
    ways: WayArgs,
    /// Keep the report, and each finding's input and answers, in this folder
    #[arg(long, value_name = "DIR")]
    pub save: Option<PathBuf>,
    /// Build and check every program that this TOML file lists
    #[arg(long, value_name = "FILE", conflicts_with = "command")]
    pub programs: Option<PathBuf>,
    /// Of that list, check only the program of this name, or those in this student's folder; it may be repeated
    #[arg(long, value_name = "NAME", conflicts_with = "command", allow_hyphen_values = true)]
    pub only: Vec<String>,
    #[command(flatten)]
    pub task: TaskArgs,
    /// The program and its arguments; `{input}` stands for a file that holds the input
    #[arg(last = true, required_unless_present = "programs", help_heading = None)]
    pub command: Vec<String>,
}

// How a program takes its input and gives its answer. A doc comment here would become a part of the help.
#[derive(Args)]
struct WayArgs {
    /// Give the input as a file of this name; a file of yours with that name is left alone
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    input_file: Option<String>,
    /// Take the answer from the file of this name; a file of yours with that name is left alone
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    output_file: Option<String>,
    /// For grades: send this line after the roster; '' is an empty one
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    closing_line: Option<String>,
    /// How many squads or students a run may hold, such as 1..30
    #[arg(long, value_name = "MIN..MAX", value_parser = parse_size)]
    size: Option<Size>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum ProblemName {
    Lineup,
    Grades,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum TextOrJson {
    Text,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum GradesFormat {
    Text,
    Json,
    Csv,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum CheckFormat {
    Text,
    Json,
    Junit,
    Csv,
}

impl PolicyArgs {
    pub fn policy(&self) -> Policy {
        let mut policy = self.profile.map_or_else(Policy::default, Policy::new);
        if let Some(rounding) = self.rounding {
            policy.rounding = rounding;
        }
        if let Some(scale) = &self.scale {
            policy.scale = scale.clone();
        }
        policy
    }
}

impl Conformance {
    pub fn problem(&self) -> ProblemName {
        match self {
            Conformance::Judge(args) => args.problem,
            Conformance::Generate { task, .. } | Conformance::Export { task, .. } => task.problem,
            Conformance::Check(args) => args.task.problem,
        }
    }

    /// The grades problem, as the flags set it.
    pub fn grades(&self) -> Grades {
        let task = match self {
            Conformance::Judge(args) => return Grades::new(&args.policy.policy(), None),
            Conformance::Generate { task, .. } | Conformance::Export { task, .. } => task,
            Conformance::Check(args) => &args.task,
        };
        Grades::new(&task.policy.policy(), task.dialect)
    }
}

impl CheckArgs {
    pub fn settings(&self) -> Settings {
        Settings {
            input_file: self.ways.input_file.clone(),
            output_file: self.ways.output_file.clone(),
            closing_line: self.ways.closing_line.clone(),
            size: self.ways.size.clone(),
            dialect: self.task.dialect,
        }
    }

    /// In a list, `--jobs` counts programs. The default is one for each core.
    pub fn programs_at_once(&self) -> usize {
        match self.jobs {
            Some(jobs) => usize::from(jobs),
            None => thread::available_parallelism().map_or(1, usize::from),
        }
    }

    /// For a single command, `--jobs` counts inputs.
    pub fn inputs_at_once(&self) -> usize {
        match self.jobs {
            Some(jobs) if self.programs.is_none() => usize::from(jobs),
            _ => 1,
        }
    }
}

/// A flag as it was typed, such as `--seed` and `7`.
pub struct Flag {
    pub name: String,
    pub value: String,
}

/// The flags that stand on our command line. Those that only have their default are left out.
pub fn given_flags() -> Vec<Flag> {
    let all_matches = Command::command().get_matches();
    let (name, matches) = all_matches.subcommand().expect("a command is required");
    let definitions = Command::command();
    let command = definitions.find_subcommand(name).expect("it has been matched");

    let mut flags = Vec::new();
    for argument in command.get_arguments() {
        let id = argument.get_id().as_str();
        let Some(long) = argument.get_long() else { continue };
        if matches.value_source(id) != Some(CommandLine) {
            continue;
        }
        for value in matches.get_raw(id).into_iter().flatten() {
            let value = value.to_string_lossy().into_owned();
            flags.push(Flag { name: format!("--{long}"), value });
        }
    }
    flags
}

/// Reads one of these values by its name. The help lists the names.
fn named<T>(all: &'static [T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: Copy + Display + Send + Sync,
{
    let names = PossibleValuesParser::new(all.iter().copied().map(name));
    names.try_map(move |given| by_name(all, &given))
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("expected a label such as windows-1252, utf-16le or shift_jis")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    const EXPECTED: &str = "expected a number of seconds above zero";
    let seconds: f64 = text.parse().map_err(|_| EXPECTED)?;
    match Duration::try_from_secs_f64(seconds) {
        Ok(duration) if !duration.is_zero() => Ok(duration),
        _ => Err(EXPECTED),
    }
}
