//! The id of every rule, and the error that a value which breaks one gets.

use std::error::Error;
use std::fmt;
use std::sync::LazyLock;

use super::setting::named;
use super::text::{is_unprintable, quoted};

named! {
    /// A rule of the specification, which [`RuleId::summary`] states. Its id never changes.
    #[derive(PartialOrd, Ord)]
    RuleId {
        LineupPick "lineup.pick",
        LineupImpossible "lineup.impossible",
        LineupRecord "lineup.record",
        LineupCaptain "lineup.captain",
        LineupCaptainTie "lineup.captain-tie",
        LineupOrder "lineup.order",
        LineupComplete "lineup.complete",
        LineupLayout "lineup.layout",
        LineupInput "lineup.input",
        LineupSquad "lineup.squad",
        LineupSpan "lineup.span",
        LineupFormation "lineup.formation",
        LineupLimits "lineup.limits",

        GradesAverage "grades.average",
        GradesLetter "grades.letter",
        GradesRank "grades.rank",
        GradesRankTie "grades.rank-tie",
        GradesScoreOrder "grades.score-order",
        GradesComplete "grades.complete",
        GradesLayout "grades.layout",
        GradesInput "grades.input",
        GradesScore "grades.score",

        RunExit "run.exit",
        RunTime "run.time",
        RunOutput "run.output",
    }
}

impl RuleId {
    /// Whether it is about how a program runs, and not about its input or its answer.
    pub(crate) fn is_on_running(self) -> bool {
        self.as_str().starts_with("run.")
    }

    /// The rule in a sentence: the first paragraph under its heading in the pages of `spec/`.
    pub fn summary(self) -> &'static str {
        const PAGES: &str = concat!(
            include_str!("../../spec/lineup.md"),
            include_str!("../../spec/grades.md"),
            include_str!("../../spec/conformance.md")
        );
        static ALL: LazyLock<Vec<&str>> = LazyLock::new(|| {
            let below =
                |rule| PAGES.lines().skip_while(move |it| *it != format!("### `{rule}`")).nth(2);
            RuleId::ALL.iter().map(|rule| below(rule).expect("each rule has a section")).collect()
        });
        ALL[self as usize]
    }
}

/// A value that breaks a rule, such as a score of 101.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Invalid {
    pub(crate) rule: RuleId,
    pub(crate) found: String,
    pub(crate) expected: &'static str,
}

impl Invalid {
    pub(crate) fn new(rule: RuleId, found: impl Into<String>, expected: &'static str) -> Self {
        Invalid { rule, found: found.into(), expected }
    }

    /// Refuses a name that could not be printed as it was meant.
    pub(crate) fn unless_printable(name: &str, rule: RuleId) -> Result<(), Invalid> {
        let (fault, expected) = if name.contains(char::REPLACEMENT_CHARACTER) {
            ("was not decoded properly", "the file's own encoding, named with --encoding")
        } else if name.contains(is_unprintable) {
            ("holds a control character", "printable characters")
        } else {
            return Ok(());
        };
        Err(Invalid::new(rule, format!("the name {} {fault}", quoted(name)), expected))
    }

    /// The rule that the value breaks.
    pub fn rule(&self) -> RuleId {
        self.rule
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}; expected {}", self.rule, self.found, self.expected)
    }
}

impl Error for Invalid {}
