//! Each rule in a sentence.

use super::rule_id::RuleId;

impl RuleId {
    /// The rule in a sentence. Its section in the pages of `spec/` starts with the same one.
    pub fn summary(self) -> &'static str {
        match self {
            RuleId::LineupPick => {
                "One goalkeeper plays, and the formation's count of each other role: those \
                 with the lowest shirts."
            }
            RuleId::LineupImpossible => {
                "The answer is `IMPOSSIBLE TO ARRANGE` exactly when some role has too few \
                 players."
            }
            RuleId::LineupRecord => {
                "A record adds up `last - first + 1` over all of a player's spans, in \
                 whatever order they come."
            }
            RuleId::LineupCaptain => {
                "Of the eleven picked, the one with the longest record is captain."
            }
            RuleId::LineupCaptainTie => {
                "When several share the longest record, the highest shirt is captain."
            }
            RuleId::LineupOrder => {
                "The captain is listed first, then the rest by role (G, D, M, S) and within a \
                 role by rising shirt."
            }
            RuleId::LineupComplete => {
                "Every case gets one answer, and a lineup lists eleven different squad \
                 members under their own names and roles."
            }
            RuleId::LineupLayout => {
                "A row is `shirt name role` with single spaces, and an empty line follows \
                 every answer."
            }
            RuleId::LineupInput => {
                "A case is a line `shirt name role first-last ...` for each player, then a \
                 line `d-m-s`."
            }
            RuleId::LineupSquad => {
                "A squad has 22 players, whose shirts are above zero and all different."
            }
            RuleId::LineupSpan => {
                "A player has one span or more, and no span ends before it starts."
            }
            RuleId::LineupFormation => "A formation is three counts that add up to ten.",
            RuleId::LineupLimits => {
                "Input keeps the contest's bounds on shirts, names, spans, years and \
                 formations, and ends with a line `0`."
            }

            RuleId::GradesAverage => {
                "The percentage is the total of the five scores divided by five, with the \
                 policy's rounding."
            }
            RuleId::GradesLetter => {
                "The letter is that of the highest band whose minimum is at or below the \
                 percentage."
            }
            RuleId::GradesRank => "A higher percentage is listed before a lower one.",
            RuleId::GradesRankTie => {
                "Students with the same percentage stay in input order, unless the policy \
                 leaves ties free."
            }
            RuleId::GradesScoreOrder => "Within a row, the scores rise from lowest to highest.",
            RuleId::GradesComplete => {
                "Every student, namesakes included, gets one row with their own names and \
                 scores, and nobody else does."
            }
            RuleId::GradesLayout => "The report is spaced and punctuated as the profile says.",
            RuleId::GradesInput => {
                "A student is one line: a first name, a last name and five whole scores."
            }
            RuleId::GradesScore => "No score is below 0 or above 100.",

            RuleId::RunExit => {
                "The program ends with status 0, without a crash, and uses at most 2 GiB of \
                 memory."
            }
            RuleId::RunTime => "Each run ends within the time limit.",
            RuleId::RunOutput => {
                "A run writes at most 64 MiB to standard output, or to any one file."
            }
        }
    }
}
