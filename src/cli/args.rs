//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::parser::ValueSource::CommandLine;
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};
use encoding_rs::Encoding;

use crate::base::{Compare, RuleId};
use crate::check::setup::{Size, plain_size};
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
    Validate(Box<Validate>),
}

/// The commands that serve other implementations, of either problem.
#[derive(Subcommand)]
pub enum Validate {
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
    io: IoOptions,
    /// Keep the report, and each finding's input and answers, in this folder
    #[arg(long, value_name = "DIR")]
    pub save: Option<PathBuf>,
    /// Build and check every program that this TOML file lists
    #[arg(long, value_name = "FILE", conflicts_with = "command")]
    pub programs: Option<PathBuf>,
    #[command(flatten)]
    pub task: TaskArgs,
    /// The program and its arguments; `{input}` stands for a file that holds the input
    #[arg(last = true, required_unless_present = "programs", help_heading = None)]
    pub command: Vec<String>,
}

// How a program takes its input and gives its answer. Each part is a flag, and a key of a list.
#[derive(Args, Clone, Default)]
pub struct IoOptions {
    /// Give the input as a file of this name; a file of yours with that name is left alone
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub input_file: Option<String>,
    /// Take the answer from the file of this name; a file of yours with that name is left alone
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub output_file: Option<String>,
    /// For grades: send this line after the roster; '' is an empty one
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub closing_line: Option<String>,
    /// How many squads or students a run may hold, such as 1..30
    #[arg(long, value_name = "MIN..MAX", value_parser = size)]
    pub size: Option<Size>,
    #[arg(skip)]
    pub dialect: Option<Dialect>,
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
        policy.rounding = self.rounding.unwrap_or(policy.rounding);
        policy.scale = self.scale.clone().unwrap_or(policy.scale);
        policy
    }
}

impl Validate {
    pub fn terms(&self) -> (ProblemName, &PolicyArgs, Option<Dialect>) {
        match self {
            Validate::Judge(args) => (args.problem, &args.policy, None),
            Validate::Generate { task, .. }
            | Validate::Export { task, .. }
            | Validate::Check(CheckArgs { task, .. }) => (task.problem, &task.policy, task.dialect),
        }
    }
}

impl CheckArgs {
    /// A program's own options, with the flags in place of those that it lacks.
    pub fn io(&self, own: IoOptions) -> IoOptions {
        IoOptions {
            input_file: own.input_file.or(self.io.input_file.clone()),
            output_file: own.output_file.or(self.io.output_file.clone()),
            closing_line: own.closing_line.or(self.io.closing_line.clone()),
            size: own.size.or(self.io.size.clone()),
            dialect: own.dialect.or(self.task.dialect),
        }
    }
}

/// The flags that stand on our command line, each with its value.
pub fn given_flags() -> Vec<(String, String)> {
    let (command, matches) = (Command::command(), Command::command().get_matches());
    let (name, matches) = matches.subcommand().expect("it is required");
    let arguments = command.find_subcommand(name).into_iter().flat_map(|it| it.get_arguments());
    let given = arguments.filter_map(|argument| {
        let (flag, id) = (argument.get_long()?, argument.get_id().as_str());
        let value = matches.get_raw(id)?.next()?.to_string_lossy().into();
        (matches.value_source(id) == Some(CommandLine)).then(|| (format!("--{flag}"), value))
    });
    given.collect()
}

/// Reads `MIN..MAX`, with both included. Either may be left out.
pub fn size(text: &str) -> Result<Size, &'static str> {
    let bound = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse().ok() };
    text.split_once("..")
        .and_then(|(min, max)| plain_size(bound(min, 0)?, bound(max, usize::MAX)?))
        .ok_or("expected MIN..MAX, such as 1..30, that includes a size from 1 to 1000")
}

/// Reads one of these values by its name. The help lists the names.
fn named<T>(all: &'static [T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync,
{
    let names = PossibleValuesParser::new(all.iter().copied().map(name));
    names.try_map(move |given| all.iter().copied().find(|&it| name(it) == given).ok_or("unknown"))
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("expected a label such as windows-1252, utf-16le or shift_jis")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above zero")
}
