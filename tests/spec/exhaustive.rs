//! Whole domains, against answers worked out apart from the rules.

use roster_spec::grades::{self, Claim, Rounding, Student};
use roster_spec::lineup::{self, Case, Formation, Player, Role, Span};
use roster_spec::{Compare, RuleId};

use crate::support::by_hand::{self, CHALLENGE, CLASSIC, claim_in_a_tie};
use crate::support::{policy, read, rules};

/// Each rounding, and how many totals it gives 0%. Each later percentage has five.
const ROUNDINGS: [(Rounding, usize); 3] =
    [(Rounding::Floor, 5), (Rounding::Nearest, 3), (Rounding::Ceil, 1)];

fn with_total(total: u16) -> Student {
    let scores = [0, 100, 200, 300, 400].map(|before| total.saturating_sub(before).min(100) as u8);
    Student::new("Al", "Ash", scores).unwrap()
}

#[test]
fn all_501_totals_match_the_table_under_each_rounding_and_profile() {
    for (profile, table) in [("classic", CLASSIC), ("challenge", CHALLENGE)] {
        for (rounding, zeros) in ROUNDINGS {
            let mut policy = policy(profile);
            policy.rounding = rounding;
            let percents =
                vec![0; zeros].into_iter().chain((1..=100).flat_map(|percent| [percent; 5]));
            let totals: Vec<(u16, u8)> = (0..=500).zip(percents).collect();
            assert_eq!(totals.len(), 501);
            for (total, percent) in totals {
                let letter = by_hand::letter(table, percent.into());
                let class = [with_total(total)];
                let row = grades::grade(&class[0], &policy);
                assert_eq!(
                    (row.percent(), row.letter().as_str()),
                    (percent, letter),
                    "{total} {profile} {rounding}"
                );

                let [a, b, c, d, e] = row.scores();
                let judged = |percent: i16| {
                    let claim = format!("Al Ash ({percent}%) {letter} {a} {b} {c} {d} {e}");
                    rules(&grades::judge(&class, &claim, &policy, Compare::Values))
                };
                let percent = i16::from(percent);
                assert_eq!(judged(percent), [], "{total} {profile} {rounding}");
                for wrong in [percent - 1, percent + 1] {
                    assert!(
                        judged(wrong).contains(&RuleId::GradesAverage),
                        "{total} {rounding} {wrong}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_profiles_disagree_as_often_as_the_page_says() {
    let (classic, challenge) = (policy("classic"), policy("challenge"));
    let (mut totals, mut letters) = (0, 0);
    for student in (0..=500).map(with_total) {
        let (one, other) = (grades::grade(&student, &classic), grades::grade(&student, &challenge));
        totals += usize::from(one != other);
        letters += usize::from(one.letter() != other.letter());
    }
    let claim =
        format!("on {totals} of the 501 possible totals, and on the letter for {letters} of");
    assert!(read("spec/grades.md").replace('\n', " ").contains(&claim), "{claim}");
}

#[test]
fn all_36_formations_meet_all_2300_ways_to_share_the_roles() {
    let formations: Vec<[u32; 4]> =
        (1..=8).flat_map(|d| (1..=9 - d).map(move |m| [1, d, m, 10 - d - m])).collect();
    let shares: Vec<[u32; 4]> = (0..=22)
        .flat_map(|g| {
            (0..=22 - g).flat_map(move |d| (0..=22 - g - d).map(move |m| [g, d, m, 22 - g - d - m]))
        })
        .collect();
    assert_eq!((formations.len(), shares.len()), (36, 2300));
    for has in shares {
        // Role r wears shirts from 24 r + 1 on, listed from the highest down. All records tie.
        let shirts = |counts: [u32; 4]| {
            (0..4).flat_map(move |role| {
                (1..=counts[role]).map(move |nth| (role, 24 * role as u32 + nth))
            })
        };
        let player = |(role, shirt)| {
            Player::new(shirt, "A", Role::ALL[role], [Span::new(2000, 2000).unwrap()]).unwrap()
        };
        let squad: Vec<Player> = shirts(has).rev().map(player).collect();
        for &needs in &formations {
            let [_, d, m, s] = needs.map(|count| count as usize);
            let case = [Case::new(squad.clone(), Formation::new(d, m, s).unwrap()).unwrap()];
            let expected = (0..4).all(|role| has[role] >= needs[role]).then(|| {
                let mut eleven: Vec<u32> = shirts(needs).map(|(_, shirt)| shirt).collect();
                let captain = (0..11).max_by_key(|&at| claim_in_a_tie(eleven[at])).unwrap();
                eleven[..=captain].rotate_right(1);
                eleven
            });
            let says_impossible = lineup::judge(&case, "IMPOSSIBLE TO ARRANGE", Compare::Values);
            assert_eq!(says_impossible.is_empty(), expected.is_none(), "{has:?} {needs:?}");
            assert_eq!(
                lineup::select(&case[0]).map(|eleven| eleven.shirts()),
                expected,
                "{has:?} {needs:?}"
            );
        }
    }
}

#[test]
fn all_177147_ways_to_give_the_eleven_a_short_a_middle_or_a_long_record() {
    every_order_of_records(101);
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn each_of_those_ways_refuses_another_captain() {
    every_order_of_records(1);
}

/// Holds the oracle and the judge to the truth on every way, and tries another captain on one in so many.
fn every_order_of_records(one_in: u32) {
    // Shirts in the order of the rows, which is not their own. The substitutes outlast them all.
    const ELEVEN: [u32; 11] = [6, 2, 5, 8, 11, 1, 4, 7, 10, 3, 9];
    let role = |at: usize| Role::ALL[[0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3][at]];
    let player = |shirt, role, years: u32| {
        Player::new(shirt, "A", role, [Span::new(2000, 1999 + years).unwrap()]).unwrap()
    };
    let substitutes = Vec::from_iter((0..11).map(|at| player(20 + at as u32, role(at), 9)));
    let starters =
        Vec::from_iter((0..11).map(|at| [1, 2, 3].map(|it| player(ELEVEN[at], role(at), it))));
    for way in 0..3_u32.pow(11) {
        let years: [u32; 11] = std::array::from_fn(|at| 1 + way / 3_u32.pow(at as u32) % 3);
        let eleven = (0..11).map(|at| starters[at][years[at] as usize - 1].clone());
        let squad = eleven.chain(substitutes.iter().cloned()).collect();
        let case = Case::new(squad, Formation::new(4, 4, 2).unwrap()).unwrap();

        let has = |shirt, record| (0..11).any(|at| (ELEVEN[at], years[at]) == (shirt, record));
        let captain = [3, 2, 1].into_iter().find_map(|record| {
            (1..=11).filter(|&shirt| has(shirt, record)).max_by_key(|&it| claim_in_a_tie(it))
        });
        let led_by = |captain: u32| {
            Vec::from_iter(
                [captain].into_iter().chain(ELEVEN.into_iter().filter(|&shirt| shirt != captain)),
            )
        };
        let right = led_by(captain.unwrap());
        assert_eq!(lineup::select(&case).unwrap().shirts(), right, "{years:?}");
        assert_eq!(lineup::judge_answer(&case, Some(&right)), [], "{years:?}");
        if way % one_in != 0 {
            continue;
        }

        // One other captain for each way, and another for the next.
        let other = right[1 + way as usize % 10];
        let is_level = (1..=3).any(|record| has(other, record) && has(right[0], record));
        let rule = if is_level { RuleId::LineupCaptainTie } else { RuleId::LineupCaptain };
        assert_eq!(rules(&lineup::judge_answer(&case, Some(&led_by(other)))), [rule], "{years:?}");
    }
}

#[test]
fn every_class_of_up_to_six_over_three_percentages_each_from_two_totals() {
    // Under `floor` these are 90%, 80% and 70%, twice each.
    const TOTALS: [u16; 6] = [450, 454, 400, 404, 350, 354];
    let (policy, mut classes) = (policy("classic"), 0);
    for size in 0..=6 {
        for way in 0..6_usize.pow(size) {
            let kinds = Vec::from_iter((0..size).map(|at| way / 6_usize.pow(at) % 6));
            let student = |(&kind, name)| {
                Student::new(name, "Ash", with_total(TOTALS[kind]).scores()).unwrap()
            };
            let class = Vec::from_iter(
                kinds.iter().zip(["Fay", "Al", "Ed", "Bo", "Di", "Cy"]).map(student),
            );
            let with_percent = |nth| {
                class
                    .iter()
                    .zip(&kinds)
                    .filter(move |(_, kind)| *kind / 2 == nth)
                    .map(|(student, _)| student)
            };
            let rows = grades::rank(&class, &policy);
            assert!(
                rows.iter().map(|row| row.student()).eq((0..3).flat_map(with_percent)),
                "{kinds:?}"
            );

            let mut claims = Vec::from_iter(rows.into_iter().map(Claim::from));
            assert_eq!(grades::judge_rows(&class, &claims, &policy), [], "{kinds:?}");
            if let Some(at) = way.checked_rem(claims.len().saturating_sub(1)) {
                claims.swap(at, at + 1);
                let is_tie = claims[at].percent == claims[at + 1].percent;
                let rule = if is_tie { RuleId::GradesRankTie } else { RuleId::GradesRank };
                assert_eq!(
                    rules(&grades::judge_rows(&class, &claims, &policy)),
                    [rule],
                    "{kinds:?}"
                );
            }
            classes += 1;
        }
    }
    assert_eq!(classes, 55_987);
}
