//! The id and the sentence of every rule, and the error that a value which breaks one gets.

use std::error::Error;
use std::fmt;
use std::str::FromStr;

use super::setting::{BadSetting, as_text};
use super::text::{is_unprintable, quoted};

macro_rules! rules {
    ($($variant:ident $id:literal $summary:literal)*) => {
        /// A rule of the specification. Its text form, such as `lineup.captain`, never changes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum RuleId {
            $(#[doc = concat!("`", $id, "`: ", $summary)] $variant,)*
        }

        impl RuleId {
            /// Every rule, in the order of the specification.
            pub const ALL: &[RuleId] = &[$(RuleId::$variant),*];

            /// The id, such as `lineup.captain`.
            pub fn as_str(self) -> &'static str {
                [$($id),*][self as usize]
            }

            /// The rule in a sentence or two.
            pub fn summary(self) -> &'static str {
                [$($summary),*][self as usize]
            }
        }
    };
}

rules! {
    LineupPick "lineup.pick"
        "One goalkeeper plays, and the formation's count of each other role: those with the lowest shirts."
    LineupImpossible "lineup.impossible"
        "The answer is `IMPOSSIBLE TO ARRANGE` exactly when some role has too few players."
    LineupRecord "lineup.record"
        "A record adds up `last - first + 1` over all of a player's spans, in whatever order they come."
    LineupCaptain "lineup.captain"
        "Of the eleven picked, the one with the longest record is captain."
    LineupCaptainTie "lineup.captain-tie"
        "When several share the longest record, the highest shirt is captain."
    LineupOrder "lineup.order"
        "The captain is listed first, then the rest by role (G, D, M, S) and within a role by rising shirt."
    LineupComplete "lineup.complete"
        "Every case gets one answer, and a lineup lists eleven different squad members under their own names and roles."
    LineupLayout "lineup.layout"
        "A row is `shirt name role` with single spaces, and an empty line follows every answer."
    LineupInput "lineup.input"
        "A case is a line `shirt name role first-last ...` for each player, then a line `d-m-s`."
    LineupSquad "lineup.squad"
        "A squad has 22 players, whose shirts are above zero and all different."
    LineupSpan "lineup.span"
        "A player has one span or more, and no span ends before it starts."
    LineupFormation "lineup.formation"
        "A formation is three counts that add up to ten."
    LineupLimits "lineup.limits"
        "Input keeps the contest's bounds on shirts, names, spans, years and formations, and ends with a line `0`."

    GradesAverage "grades.average"
        "The percentage is the total of the five scores divided by five, with the policy's rounding."
    GradesLetter "grades.letter"
        "The letter is that of the highest band whose minimum is at or below the percentage."
    GradesRank "grades.rank"
        "A higher percentage is listed before a lower one."
    GradesRankTie "grades.rank-tie"
        "Students with the same percentage stay in input order, unless the policy leaves ties free."
    GradesScoreOrder "grades.score-order"
        "Within a row, the scores rise from lowest to highest."
    GradesComplete "grades.complete"
        "Every student, namesakes included, gets one row with their own names and scores, and nobody else does."
    GradesLayout "grades.layout"
        "The report is spaced and punctuated as the profile says."
    GradesInput "grades.input"
        "A student is one line: a first name, a last name and five whole scores."
    GradesScore "grades.score"
        "No score is below 0 or above 100."

    RunExit "run.exit"
        "The program ends with status 0, without a crash, and uses at most 2 GiB of memory."
    RunTime "run.time"
        "Each launch ends within the time limit."
    RunOutput "run.output"
        "A launch writes at most 64 MiB to standard output, or to any one file."
}

as_text!(RuleId);

impl fmt::Display for RuleId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl FromStr for RuleId {
    type Err = BadSetting;

    fn from_str(id: &str) -> Result<Self, BadSetting> {
        let rule = RuleId::ALL.iter().find(|rule| rule.as_str() == id);
        rule.copied().ok_or_else(|| BadSetting(format!("no rule has the id {}", quoted(id))))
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
