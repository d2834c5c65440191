//! Every total, and every small class over a few totals.

use roster_spec::grades::{self, Claim, Policy, Rounding, Row, Student};
use roster_spec::{Compare, RuleId};

use super::digits;
use crate::support::by_hand::{self, CHALLENGE, CLASSIC};
use crate::support::{policy, read, rules};

/// Each rounding, and how many totals it gives 0%. Each later percentage has five.
const ROUNDINGS: [(Rounding, usize); 3] =
    [(Rounding::Floor, 5), (Rounding::Nearest, 3), (Rounding::Ceil, 1)];

/// 250 gives `100 100 50 0 0`.
fn scores_with_total(total: u16) -> [u8; 5] {
    let scores = [0, 100, 200, 300, 400].map(|before| total.saturating_sub(before).min(100));
    scores.map(|score| score.try_into().unwrap())
}

fn with_total(total: u16) -> Student {
    Student::new("Al", "Ash", scores_with_total(total)).unwrap()
}

/// The rules that a report breaks, if it gives this student this percentage and letter.
fn broken(student: &Student, percent: i16, letter: &str, policy: &Policy) -> Vec<RuleId> {
    let mut scores = student.scores();
    scores.sort_unstable();
    let scores = scores.map(|score| score.to_string()).join(" ");
    let report = format!("Al Ash ({percent}%) {letter} {scores}");
    rules(&grades::judge(std::slice::from_ref(student), &report, policy, Compare::Values))
}

/// The oracle gives this grade. The judge accepts it, and refuses the percentage on either side.
fn assert_grade(total: u16, percent: u8, letter: &str, policy: &Policy) {
    let student = with_total(total);
    let row = grades::grade(&student, policy);
    assert_eq!(row.percent(), percent, "{total} {policy:?}");
    assert_eq!(row.letter().as_str(), letter, "{total} {policy:?}");

    let percent = i16::from(percent);
    assert_eq!(broken(&student, percent, letter, policy), [], "{total} {policy:?}");
    for wrong in [percent - 1, percent + 1] {
        let broken = broken(&student, wrong, letter, policy);
        assert!(broken.contains(&RuleId::GradesAverage), "{total} as {wrong}% {policy:?}");
    }
}

#[test]
fn all_501_totals_match_the_table_under_each_rounding_and_profile() {
    for (profile, table) in [("classic", CLASSIC), ("challenge", CHALLENGE)] {
        for (rounding, zeros) in ROUNDINGS {
            let mut policy = policy(profile);
            policy.rounding = rounding;

            let mut percent_of_total = vec![0; zeros];
            for percent in 1..=100 {
                percent_of_total.extend([percent; 5]);
            }
            for total in 0..=500_u16 {
                let percent: u8 = percent_of_total[usize::from(total)];
                assert_grade(total, percent, by_hand::letter(table, percent.into()), &policy);
            }
        }
    }
}

#[test]
fn the_profiles_disagree_as_often_as_the_page_says() {
    let classic = policy("classic");
    let challenge = policy("challenge");
    let mut totals = 0;
    let mut letters = 0;
    for student in (0..=500).map(with_total) {
        let classic_row = grades::grade(&student, &classic);
        let challenge_row = grades::grade(&student, &challenge);
        totals += usize::from(classic_row != challenge_row);
        letters += usize::from(classic_row.letter() != challenge_row.letter());
    }
    let claim =
        format!("on {totals} of the 501 possible totals, and on the letter for {letters} of");
    assert!(
        read("spec/grades.md").replace('\n', " ").contains(&claim),
        "spec/grades.md lacks: {claim}"
    );
}

/// Under `floor`, the two totals of a pair share a percentage: 90%, 80% and 70%.
const PAIRS_OF_TOTALS: [[u16; 2]; 3] = [[450, 454], [400, 404], [350, 354]];
/// These are not in the order of the alphabet.
const FIRST_NAMES: [&str; 6] = ["Fay", "Al", "Ed", "Bo", "Di", "Cy"];

/// The class of this size that has this number.
fn small_class(size: usize, number: usize) -> Vec<Student> {
    let totals = PAIRS_OF_TOTALS.as_flattened();
    let mut class = Vec::new();
    for (choice, name) in digits(number, totals.len(), size).into_iter().zip(FIRST_NAMES) {
        class.push(Student::new(name, "Ash", scores_with_total(totals[choice])).unwrap());
    }
    class
}

fn ranked_by_hand(class: &[Student]) -> Vec<&Student> {
    let mut ranked = Vec::new();
    for pair in PAIRS_OF_TOTALS {
        ranked.extend(class.iter().filter(|student| pair.contains(&student.total())));
    }
    ranked
}

#[test]
fn every_class_of_up_to_six_over_three_percentages_each_from_two_totals() {
    let policy = policy("classic");
    for (size, classes) in [1, 6, 36, 216, 1296, 7776, 46_656].into_iter().enumerate() {
        for number in 0..classes {
            let class = small_class(size, number);
            let rows = grades::rank(&class, &policy);
            assert!(rows.iter().map(Row::student).eq(ranked_by_hand(&class)), "{class:?}");

            let mut claims: Vec<Claim> = rows.into_iter().map(Claim::from).collect();
            assert_eq!(grades::judge_rows(&class, &claims, &policy), [], "{class:?}");
            if size < 2 {
                continue;
            }

            // Two neighbours change places, and another two in the next class.
            let upper = number % (size - 1);
            claims.swap(upper, upper + 1);
            let is_tie = claims[upper].percent == claims[upper + 1].percent;
            let rule = if is_tie { RuleId::GradesRankTie } else { RuleId::GradesRank };
            assert_eq!(rules(&grades::judge_rows(&class, &claims, &policy)), [rule], "{class:?}");
        }
    }
}
