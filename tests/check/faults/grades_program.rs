//! A classic grades solution that can make any one of these mistakes.

use Mistake::*;

use crate::support::by_hand::{self, CLASSIC};

super::mistakes! { 2;
    RoundsToNearest: GradesAverage,
    RoundsUp: GradesAverage,
    PrintsTheFraction: GradesAverage,
    DividesEachScore: GradesAverage,
    TotalIsOneByte: GradesAverage,
    TotalIsNeverReset: GradesAverage,
    TakesTheMedian: GradesAverage,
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

struct Student<'a> {
    first: &'a str,
    last: &'a str,
    scores: Vec<u32>,
    total: u32,
    percent: f64,
}

pub fn solve(input: &str, mistake: Option<Mistake>) -> String {
    let mut class: Vec<Student> = Vec::new();
    for line in input.lines() {
        let words: Vec<&str> = line.split(' ').collect();
        let scores: Vec<u32> = words[2..].iter().map(|score| score.parse().unwrap()).collect();
        let carried = class
            .last()
            .filter(|_| mistake == Some(TotalIsNeverReset))
            .map_or(0, |last| last.total);
        let total = carried + scores.iter().sum::<u32>();
        let student = Student {
            first: words[0],
            last: words[1],
            percent: percent(total, &scores, mistake),
            scores,
            total,
        };
        let is_taken = class.iter().any(|other| match mistake {
            Some(MapKeyedByName) => (other.first, other.last) == (student.first, student.last),
            Some(MapKeyedByLastName) => other.last == student.last,
            Some(MapKeyedByPercentage) => other.percent == student.percent,
            _ => false,
        });
        let overwritten = class.iter_mut().find(|other| match mistake {
            Some(MapOverwritesNamesakes) => {
                (other.first, other.last) == (student.first, student.last)
            }
            Some(MapOverwritesLastNames) => other.last == student.last,
            _ => false,
        });
        match overwritten {
            Some(other) => *other = student,
            None => class.extend((!is_taken).then_some(student)),
        }
    }
    match mistake {
        Some(LosesTheLastLine) => drop(class.pop()),
        Some(ArrayHolds999) => class.truncate(999),
        Some(ArrayHolds100) => class.truncate(100),
        _ => {}
    }
    sort(&mut class, mistake);
    class.iter().map(|student| row(student, mistake)).collect()
}

fn percent(total: u32, scores: &[u32], mistake: Option<Mistake>) -> f64 {
    let average = f64::from(total) / 5.0;
    match mistake {
        Some(RoundsToNearest) => average.round(),
        Some(RoundsUp) => average.ceil(),
        Some(PrintsTheFraction) => average,
        Some(DividesEachScore) => scores.iter().map(|score| f64::from(score / 5)).sum(),
        Some(TotalIsOneByte) => f64::from(total % 256 / 5),
        Some(TakesTheMedian) => f64::from(*scores.to_vec().select_nth_unstable(2).1),
        _ => average.floor(),
    }
}

fn letter(student: &Student, mistake: Option<Mistake>) -> String {
    let percent = match mistake {
        Some(LetterFromTheNearestPercentage) => (student.total + 2) / 5,
        Some(BandExcludesItsMinimum) => (student.percent as u32).saturating_sub(1),
        _ => student.percent as u32,
    };
    let of = |percent| by_hand::letter(CLASSIC, percent);
    // The letter of the next percentage, if that differs only in its sign.
    let next =
        Some(of(percent + 1)).filter(|next| next[..1] == of(percent)[..1]).unwrap_or(of(percent));
    match (percent, mistake) {
        (100, Some(HundredIsAMinus)) => "A-",
        (97.., Some(HasAnAPlus)) => "A+",
        (_, Some(MinusEndsOneEarly)) if of(percent).ends_with('-') => next,
        (_, Some(PlusStartsOneEarly)) if next.ends_with('+') => next,
        (_, Some(FailHasASign)) if of(percent) == "F" && percent % 10 <= 3 => "F-",
        _ => of(percent),
    }
    .to_owned()
}

fn sort(class: &mut [Student], mistake: Option<Mistake>) {
    let best_first = |one: &Student, other: &Student| other.percent.total_cmp(&one.percent);
    let selection_sort = |class: &mut [Student]| {
        for at in 0..class.len() {
            class.swap(
                at,
                (at..class.len()).min_by(|&a, &b| best_first(&class[a], &class[b])).unwrap(),
            );
        }
    };
    match mistake {
        Some(DoesNotSort) => {}
        Some(SortsWorstFirst) => class.sort_by(|one, other| best_first(other, one)),
        Some(SortsPercentagesAsText) => {
            class.sort_by_key(|student| std::cmp::Reverse(student.percent.to_string()))
        }
        Some(BubblesOnlyOnce) => {
            (1..class.len()).for_each(|at| class[at - 1..=at].sort_by(best_first))
        }
        Some(SortsByTotal) => class.sort_by_key(|student| 500 - student.total),
        Some(SortsThenReverses) => {
            class.sort_by(|one, other| best_first(other, one));
            class.reverse();
        }
        Some(BreaksTiesByName) => {
            class.sort_by(|one, other| best_first(one, other).then(one.last.cmp(other.last)))
        }
        Some(UsesSelectionSort) => selection_sort(class),
        // As a C++ `std::sort`, which is stable only on short lists.
        Some(SortIsUnstableAbove16) if class.len() > 16 => selection_sort(class),
        _ => class.sort_by(best_first),
    }
}

fn row(student: &Student, mistake: Option<Mistake>) -> String {
    let Student { first, last, percent, .. } = student;
    let mut scores = student.scores.clone();
    match mistake {
        Some(ScoresStayUnsorted) => {}
        Some(ScoresFall) => scores.sort_by_key(|score| 100 - score),
        Some(ScoresSortAsText) => scores.sort_by_key(u32::to_string),
        _ => scores.sort(),
    }
    if mistake == Some(KeepsScoresInASet) {
        scores.dedup();
    }
    let names = match mistake {
        Some(CutsNamesToTheColumn) => format!("{first:10.10}{last:10.10}"),
        Some(TitleCasesNames) => {
            format!("{:10}{last:10}", first[..1].to_uppercase() + &first[1..].to_lowercase())
        }
        Some(ReadsNamesAsWordCharacters) => {
            format!("{:10}{last:10}", first.replace(['\'', '-'], ""))
        }
        Some(NameBufferHolds23) => format!("{first:10.23}{last:10.23}"),
        Some(AlwaysSeparatesTheNames) => format!("{first:9} {last:10}"),
        _ => format!("{first:10}{last:10}"),
    };
    let cell = |&score: &u32| {
        if score < 10 && mistake != Some(PadsOneDigitScores) {
            format!("{score} ")
        } else {
            format!("{score:<5}")
        }
    };
    let (letter, width) =
        (letter(student, mistake), if mistake == Some(LeavesTheLetterUnpadded) { 1 } else { 2 });
    format!(
        " {names} ({percent}%)  ({letter:width$}) {}\n",
        scores.iter().map(cell).collect::<String>()
    )
}
