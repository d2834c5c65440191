//! Whole domains, against answers worked out apart from the rules.

use roster_spec::grades::{self, Rounding, Student};
use roster_spec::lineup::{self, Case, Formation, Player, Role, Span};
use roster_spec::{Compare, RuleId};

use crate::support::{policy, rules};

/// Each letter, and the lowest total that earns it under `floor`, `nearest` and `ceil`.
type Table = [(&'static str, [u16; 3])];

const CLASSIC: &Table = &[
    ("A", [450, 448, 446]),
    ("B+", [435, 433, 431]),
    ("B", [420, 418, 416]),
    ("B-", [400, 398, 396]),
    ("C+", [385, 383, 381]),
    ("C", [370, 368, 366]),
    ("C-", [350, 348, 346]),
    ("D+", [335, 333, 331]),
    ("D", [320, 318, 316]),
    ("D-", [300, 298, 296]),
    ("F", [0, 0, 0]),
];

const CHALLENGE: &Table = &[
    ("A", [465, 463, 461]),
    ("A-", [450, 448, 446]),
    ("B+", [435, 433, 431]),
    ("B", [415, 413, 411]),
    ("B-", [400, 398, 396]),
    ("C+", [385, 383, 381]),
    ("C", [365, 363, 361]),
    ("C-", [350, 348, 346]),
    ("D+", [335, 333, 331]),
    ("D", [315, 313, 311]),
    ("D-", [300, 298, 296]),
    ("F", [0, 0, 0]),
];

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
        for (column, (rounding, zeros)) in ROUNDINGS.into_iter().enumerate() {
            let mut policy = policy(profile);
            policy.rounding = rounding;
            let percents =
                vec![0; zeros].into_iter().chain((1..=100).flat_map(|percent| [percent; 5]));
            let totals: Vec<(u16, u8)> = (0..=500).zip(percents).collect();
            assert_eq!(totals.len(), 501);
            for (total, percent) in totals {
                let (letter, _) = table.iter().find(|(_, lowest)| total >= lowest[column]).unwrap();
                let class = [with_total(total)];
                let row = grades::grade(&class[0], &policy);
                assert_eq!(
                    (row.percent(), row.letter().as_str()),
                    (percent, *letter),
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
fn the_profiles_disagree_on_218_totals_and_on_48_letters() {
    let (classic, challenge) = (policy("classic"), policy("challenge"));
    let (mut totals, mut letters) = (0, 0);
    for student in (0..=500).map(with_total) {
        let (one, other) = (grades::grade(&student, &classic), grades::grade(&student, &challenge));
        totals += usize::from(one != other);
        letters += usize::from(one.letter() != other.letter());
    }
    assert_eq!((totals, letters), (218, 48));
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
                eleven.rotate_right(1);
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
