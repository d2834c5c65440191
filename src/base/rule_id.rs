//! The id of every rule.

use super::setting::named;

named! {
    /// A rule of the specification, which [`RuleId::summary`] states. Its id never changes.
    #[derive(PartialOrd, Ord)]
    pub enum RuleId {
        LineupPick = "lineup.pick",
        LineupImpossible = "lineup.impossible",
        LineupRecord = "lineup.record",
        LineupCaptain = "lineup.captain",
        LineupCaptainTie = "lineup.captain-tie",
        LineupOrder = "lineup.order",
        LineupComplete = "lineup.complete",
        LineupLayout = "lineup.layout",
        LineupInput = "lineup.input",
        LineupSquad = "lineup.squad",
        LineupSpan = "lineup.span",
        LineupFormation = "lineup.formation",
        LineupLimits = "lineup.limits",

        GradesAverage = "grades.average",
        GradesLetter = "grades.letter",
        GradesRank = "grades.rank",
        GradesRankTie = "grades.rank-tie",
        GradesScoreOrder = "grades.score-order",
        GradesComplete = "grades.complete",
        GradesLayout = "grades.layout",
        GradesInput = "grades.input",
        GradesScore = "grades.score",

        RunExit = "run.exit",
        RunTime = "run.time",
        RunOutput = "run.output",
    }
}

impl RuleId {
    /// Whether it is about how a program runs, and not about its input or its answer.
    pub(crate) fn is_on_running(self) -> bool {
        self.as_str().starts_with("run.")
    }
}
