//! The mistakes, each with the one rule that it breaks.
//!
//! `with 17` says that it takes 17 students or squads to show the mistake, where the usual is fewer.

use roster_spec::RuleId;

pub struct Entry<M> {
    pub mistake: M,
    pub rule: RuleId,
    /// The most squads or students that it takes to show it.
    pub size: usize,
}

/// Declares an enum of mistakes, with `Nothing` for a right solution, and a list of their entries.
macro_rules! catalogue {
    ($type:ident in $list:ident, usually $usual:literal; $($name:ident: $rule:ident $(with $size:literal)?,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum $type {
            Nothing,
            $($name,)*
        }

        pub const $list: &[Entry<$type>] = &[$(Entry {
            mistake: $type::$name,
            rule: RuleId::$rule,
            size: [$($size,)? $usual][0],
        },)*];
    };
}

catalogue! {
    LineupMistake in LINEUP, usually 1;
    PicksInInputOrder: LineupPick,
    PicksHighestShirts: LineupPick,
    PicksByShirtAsText: LineupPick,
    PicksLongestRecords: LineupPick,
    KeepsTheLastGoalkeeper: LineupPick,
    HoldsElevenOfARole: LineupPick,
    HoldsTwentyOfARole: LineupComplete,
    ExactlyFullIsShort: LineupImpossible,
    ForgetsToCheckTheGoalkeeper: LineupImpossible,
    ForgetsToCheckStrikers: LineupImpossible,
    ShirtLoopStopsAt98: LineupImpossible,
    ImpossibleFlagIsNeverReset: LineupImpossible with 2,
    MisspellsImpossible: LineupImpossible,
    SpanLacksThePlusOne: LineupRecord,
    ReadsOnlyTheFirstSpan: LineupRecord,
    KeepsOnlyTheLongestSpan: LineupRecord,
    CountsFromEarliestToLatest: LineupRecord,
    AssumesSpansRise: LineupRecord,
    HoldsNineteenSpans: LineupRecord,
    ReadsTwoDigitsOfAYear: LineupRecord,
    SubtractsTheWrongWayRound: LineupRecord,
    CountsTheSpans: LineupRecord,
    NeverClearsItsRecords: LineupCaptain with 2,
    KeepsRecordsByShirt: LineupCaptain with 2,
    RecordIsOneByte: LineupCaptain,
    RecordsCompareAsText: LineupCaptain,
    ShortestRecordLeads: LineupCaptain,
    TieGoesTheOtherWay: LineupCaptainTie,
    TieGoesToTheLastListed: LineupCaptainTie,
    TieGoesToTheLastRead: LineupCaptainTie,
    TieComparesShirtsAsText: LineupCaptainTie,
    TieGoesToTheLastName: LineupCaptainTie,
    TieGoesToTheEarliestDebut: LineupCaptainTie,
    TieGoesToTheFewestSpans: LineupCaptainTie,
    ListsByShirtAlone: LineupOrder,
    ListsRolesAlphabetically: LineupOrder,
    ListsShirtsAsText: LineupOrder,
    SwapsTheCaptainToTheFront: LineupOrder,
    TakesTheCaptainFromAll22: LineupComplete,
    CapitalisesNames: LineupComplete,
    Holds999Cases: LineupComplete with 1000,
    ListsTheCaptainTwice: LineupComplete,
    DropsTheCaptainsNamesakes: LineupComplete,
    PrintsTheIndexForTheShirt: LineupComplete,
    NameBufferHolds19: LineupComplete,
    AnswersOnlyTheFirstCase: LineupComplete with 2,
    StopsAtAnImpossibleCase: LineupComplete with 2,
    SaysImpossibleForEachShortRole: LineupComplete,
    OmitsTheEmptyLine: LineupLayout with 2,
    OmitsTheEmptyLineAfterImpossible: LineupLayout with 2,
    PadsTheShirt: LineupLayout,
}

catalogue! {
    GradesMistake in GRADES, usually 2;
    RoundsToNearest: GradesAverage,
    RoundsUp: GradesAverage,
    PrintsTheFraction: GradesAverage,
    DividesEachScore: GradesAverage,
    TotalIsOneByte: GradesAverage,
    TotalIsNeverReset: GradesAverage,
    TakesTheMedian: GradesAverage,
    WeighsScoresAsFloats: GradesAverage,
    WeighsSortedScoresAsFloats: GradesAverage,
    DividesScoresAsFloats: GradesAverage,
    ScalesAFractionOf500: GradesAverage,
    BandExcludesItsMinimum: GradesLetter,
    MinusEndsOneEarly: GradesLetter,
    PlusStartsOneEarly: GradesLetter,
    HundredIsAMinus: GradesLetter,
    HasAnAPlus: GradesLetter,
    FailHasASign: GradesLetter,
    LetterFromTheNearestPercentage: GradesLetter,
    DoesNotSort: GradesRank,
    SortsWorstFirst: GradesRank,
    SortsPercentagesAsText: GradesRank,
    BubblesOnlyOnce: GradesRank with 3,
    SortsByTotal: GradesRankTie,
    SortsThenReverses: GradesRankTie,
    BreaksTiesByName: GradesRankTie,
    UsesSelectionSort: GradesRankTie with 3,
    SortIsUnstableAbove16: GradesRankTie with 17,
    ScoresStayUnsorted: GradesScoreOrder,
    ScoresFall: GradesScoreOrder,
    ScoresSortAsText: GradesScoreOrder,
    MapKeyedByName: GradesComplete,
    MapOverwritesNamesakes: GradesComplete,
    MapOverwritesLastNames: GradesComplete,
    TitleCasesNames: GradesComplete,
    ReadsNamesAsWordCharacters: GradesComplete,
    NameBufferHolds23: GradesComplete,
    ArrayHolds999: GradesComplete with 1000,
    MapKeyedByLastName: GradesComplete,
    MapKeyedByPercentage: GradesComplete,
    LosesTheLastLine: GradesComplete,
    ArrayHolds100: GradesComplete with 101,
    CutsNamesToTheColumn: GradesComplete,
    KeepsScoresInASet: GradesComplete,
    AlwaysSeparatesTheNames: GradesLayout,
    PadsOneDigitScores: GradesLayout,
    LeavesTheLetterUnpadded: GradesLayout,
}
