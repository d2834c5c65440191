//! Every formation with every share of the roles, and every eleven over three lengths of record.

use roster_spec::lineup::{self, Case, Formation, Player, Role, Span};
use roster_spec::{Compare, RuleId};

use super::digits;
use crate::support::by_hand::claim_in_a_tie;
use crate::support::rules;

/// A number of players for each of `Role::ALL`.
type Counts = [usize; 4];

fn player(shirt: u32, role: Role, record: u32) -> Player {
    Player::new(shirt, "A", role, [Span::new(2000, 1999 + record).unwrap()]).unwrap()
}

/// These shirts, with the captain's moved to the front.
fn led_by(captain: u32, shirts: &[u32]) -> Vec<u32> {
    let mut listed = vec![captain];
    listed.extend(shirts.iter().filter(|&&shirt| shirt != captain));
    listed
}

/// What each formation of plain input needs.
fn all_needs() -> Vec<Counts> {
    let mut all = Vec::new();
    for defenders in 1..=8 {
        for midfielders in 1..=9 - defenders {
            all.push([1, defenders, midfielders, 10 - defenders - midfielders]);
        }
    }
    all
}

/// Every way to share 22 players among the roles.
fn all_shares() -> Vec<Counts> {
    let mut all = Vec::new();
    for goalkeepers in 0..=22 {
        for defenders in 0..=22 - goalkeepers {
            for midfielders in 0..=22 - goalkeepers - defenders {
                let strikers = 22 - goalkeepers - defenders - midfielders;
                all.push([goalkeepers, defenders, midfielders, strikers]);
            }
        }
    }
    all
}

/// So many of each role, in the order of a lineup. Each role has its own range of shirts, and all records tie.
fn players(counts: Counts) -> Vec<Player> {
    const FIRST_SHIRTS: [u32; 4] = [1, 25, 49, 73];
    let mut players = Vec::new();
    for (index, role) in Role::ALL.into_iter().enumerate() {
        for shirt in (FIRST_SHIRTS[index]..).take(counts[index]) {
            players.push(player(shirt, role, 1));
        }
    }
    players
}

#[test]
fn all_36_formations_meet_all_2300_ways_to_share_the_roles() {
    let all_needs = all_needs();
    let all_shares = all_shares();
    assert_eq!(all_needs.len(), 36);
    assert_eq!(all_shares.len(), 2300);
    let squads: Vec<Vec<Player>> = all_shares.iter().map(|&has| players(has)).collect();

    for needs in all_needs {
        let [_, defenders, midfielders, strikers] = needs;
        let formation = Formation::new(defenders, midfielders, strikers).unwrap();
        let picked: Vec<u32> = players(needs).iter().map(Player::shirt).collect();
        let captain = picked.iter().max_by_key(|&&shirt| claim_in_a_tie(shirt)).unwrap();
        let eleven = led_by(*captain, &picked);

        for (has, squad) in all_shares.iter().zip(&squads) {
            // The input lists the shirts from the highest down.
            let case = Case::new(squad.iter().rev().cloned().collect(), formation).unwrap();
            let is_possible = has.iter().zip(needs).all(|(&has, needs)| has >= needs);
            let expected = is_possible.then_some(&eleven);
            let selected = lineup::select(&case).map(|lineup| lineup.shirts());
            assert_eq!(selected.as_ref(), expected, "{has:?} {needs:?}");

            let findings = lineup::judge(&[case], "IMPOSSIBLE TO ARRANGE", Compare::Values);
            assert_eq!(findings.is_empty(), !is_possible, "{has:?} {needs:?}");
        }
    }
}

#[test]
fn all_177147_ways_to_give_the_eleven_a_short_a_middle_or_a_long_record() {
    try_every_way_to_give_records(101);
}

#[test]
#[ignore = "a long run, for .ci/run"]
fn each_of_those_ways_refuses_another_captain() {
    try_every_way_to_give_records(1);
}

/// The shirts of a 4-4-2 in the order of its rows, which is not their own.
const ELEVEN: [u32; 11] = [6, 2, 5, 8, 11, 1, 4, 7, 10, 3, 9];
const RECORDS: [u32; 3] = [1, 2, 3];

/// The captain's shirt, where each of `ELEVEN` has this level of record.
fn captain_by_hand(levels: &[usize]) -> u32 {
    let highest = levels.iter().max().unwrap();
    let contenders = ELEVEN.into_iter().zip(levels).filter(|(_, level)| *level == highest);
    contenders.map(|(shirt, _)| shirt).max_by_key(|&shirt| claim_in_a_tie(shirt)).unwrap()
}

fn level_of(shirt: u32, levels: &[usize]) -> usize {
    levels[ELEVEN.iter().position(|&other| other == shirt).unwrap()]
}

/// Holds the oracle and the judge to the truth on every way, and tries another captain on one in so many.
fn try_every_way_to_give_records(one_in: usize) {
    let formation = Formation::new(4, 4, 2).unwrap();
    let roles = Role::ALL.into_iter().flat_map(|role| vec![role; formation.places(role)]);
    // Each starter comes in a version for each record. The substitutes outlast them all.
    let mut starters = Vec::new();
    let mut substitutes = Vec::new();
    for (shirt, role) in ELEVEN.into_iter().zip(roles) {
        starters.push(RECORDS.map(|record| player(shirt, role, record)));
        substitutes.push(player(shirt + 20, role, 9));
    }

    for way in 0..RECORDS.len().pow(11) {
        let levels = digits(way, RECORDS.len(), ELEVEN.len());
        let eleven = starters.iter().zip(&levels).map(|(versions, &level)| &versions[level]);
        let squad = eleven.chain(&substitutes).cloned().collect();
        let case = Case::new(squad, formation).unwrap();

        let captain = captain_by_hand(&levels);
        let right = led_by(captain, &ELEVEN);
        assert_eq!(lineup::select(&case).unwrap().shirts(), right, "{levels:?}");
        assert_eq!(lineup::judge_answer(&case, Some(&right)), [], "{levels:?}");
        if way % one_in != 0 {
            continue;
        }

        // One of the other ten leads, and another of them in the next way.
        let other = right[1 + way % 10];
        let is_tie = level_of(other, &levels) == level_of(captain, &levels);
        let rule = if is_tie { RuleId::LineupCaptainTie } else { RuleId::LineupCaptain };
        let findings = lineup::judge_answer(&case, Some(&led_by(other, &ELEVEN)));
        assert_eq!(rules(&findings), [rule], "{levels:?}");
    }
}
