//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use super::task::Task;
use crate::check::suite::Settings;
use crate::grades::{Dialect, Policy, Profile, Rounding, Scale};
use crate::{Compare, RuleId};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use encoding_rs::Encoding;

/// The default of `--timeout`, in seconds.
pub const TIMEOUT: &str = "10";

/// The executable specification of two problems: picking a football eleven, and grading a class
#[derive(Parser)]
#[command(
    name = "roster-spec",
    version,
    after_help = "\
Examples:
  roster-spec lineup squads.txt --explain
  roster-spec grades class.csv --profile challenge
  roster-spec check lineup -- ./a.out

Exit status: 0 answered or conforms, 1 does not conform, 2 bad usage or input, or a program
that could not be started."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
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
  roster-spec grades class.csv --rounding nearest --scale Pass=50,Fail=0 --format csv")]
    Grades {
        /// How to write the report
        #[arg(long, default_value = "text")]
        format: GradesFormat,
        #[command(flatten)]
        source: Source,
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
        #[arg(value_parser = rule_id)]
        id: Option<RuleId>,
        /// How to write them
        #[arg(long, default_value = "text")]
        format: TextOrJson,
    },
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
  roster-spec check lineup --programs class.toml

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
    /// The encoding of a file that is not UTF-8 and has no byte-order mark, such as windows-1252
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
    pub problem: Problem,
    #[command(flatten)]
    pub policy: PolicyArgs,
    /// Write names as `First Last` or as `First , Last`, whatever the profile
    #[arg(long, value_parser = named(Dialect::ALL, Dialect::as_str))]
    pub dialect: Option<Dialect>,
}

#[derive(Args)]
pub struct JudgeArgs {
    /// Which problem
    pub problem: Problem,
    /// The input that the program was given; `-` is standard input
    pub input: PathBuf,
    /// What the program printed; `-` is standard input
    pub output: PathBuf,
    /// Ignored; online-judge-tools passes one
    pub answer: Option<PathBuf>,
    #[command(flatten)]
    pub mode: Mode,
    /// How to write the report
    #[arg(long, default_value = "text")]
    pub format: TextOrJson,
    #[command(flatten)]
    pub policy: PolicyArgs,
}

#[derive(Args)]
pub struct Mode {
    /// How much layout counts; the default is lines for lineup, values for grades
    #[arg(long, value_name = "MODE", value_parser = named(Compare::ALL, Compare::as_str))]
    pub compare: Option<Compare>,
}

#[derive(Args)]
#[command(override_usage = "roster-spec check <PROBLEM> [OPTIONS] -- <COMMAND> [ARG]...
       roster-spec check <PROBLEM> [OPTIONS] --programs <FILE>")]
pub struct CheckArgs {
    #[command(flatten)]
    pub mode: Mode,
    /// How to write the report
    #[arg(long, default_value = "text")]
    pub format: CheckFormat,
    /// How many generated squads or students follow the fixed ones
    #[arg(long, value_name = "N", default_value_t = Settings::default().cases)]
    pub cases: usize,
    /// The same seed gives the same inputs
    #[arg(long, value_name = "N", default_value_t = Settings::default().seed)]
    pub seed: u64,
    /// The time limit for one launch
    #[arg(long, value_name = "SECONDS", default_value = TIMEOUT, value_parser = seconds)]
    pub timeout: Duration,
    /// How many launches run at once; the default is one for each core
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub jobs: Option<u16>,
    /// Run each launch in a fresh folder that holds the input under this name
    #[arg(long, value_name = "NAME")]
    pub input_file: Option<String>,
    /// Keep each finding's input and answers in this folder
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

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Problem {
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
}

impl PolicyArgs {
    pub fn policy(&self) -> Policy {
        let mut policy = self.profile.map_or_else(Policy::default, Policy::new);
        policy.rounding = self.rounding.unwrap_or(policy.rounding);
        policy.scale = self.scale.clone().unwrap_or(policy.scale);
        policy
    }

    pub fn task(&self, problem: Problem, dialect: Option<Dialect>) -> Result<Task, String> {
        if problem == Problem::Grades {
            let policy = self.policy();
            let dialect = dialect.unwrap_or(policy.profile.dialect());
            return Ok(Task::Grades(policy, dialect));
        }
        match self.flags(dialect).first() {
            Some((flag, _)) => Err(format!("{flag} is for grades, not for lineup")),
            None => Ok(Task::Lineup),
        }
    }

    /// The flags that were given, with their values.
    pub fn flags(&self, dialect: Option<Dialect>) -> Vec<(&'static str, String)> {
        let flags = [
            self.profile.map(|profile| ("--profile", profile.to_string())),
            self.rounding.map(|rounding| ("--rounding", rounding.to_string())),
            self.scale.as_ref().map(|scale| ("--scale", scale.to_string())),
            dialect.map(|dialect| ("--dialect", dialect.to_string())),
        ];
        flags.into_iter().flatten().collect()
    }
}

impl TaskArgs {
    pub fn task(&self) -> Result<Task, String> {
        self.policy.task(self.problem, self.dialect)
    }
}

fn named<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let value = move |given: String| {
        all.iter().copied().find(|&value| name(value) == given).ok_or("unknown")
    };
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(value)
}

fn rule_id(id: &str) -> Result<RuleId, String> {
    id.parse().map_err(|error| format!("{error}; `roster-spec rules` lists them"))
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("expected a label such as windows-1252, utf-16le or shift_jis")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above zero")
}
