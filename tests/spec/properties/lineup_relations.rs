//! The judge accepts the oracle's answer, and refuses each change to it under the right rule.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use roster_spec::Compare;
use roster_spec::RuleId::{self, *};
use roster_spec::lineup::strategy::cases;
use roster_spec::lineup::{self, Case, Player};

use crate::support::by_hand::claim_in_a_tie;
use crate::support::rules;

/// A case that can be arranged, and its eleven.
fn lineups() -> impl Strategy<Value = (Case, Vec<Player>)> {
    cases().prop_filter_map("impossible", |case| {
        let eleven = lineup::select(&case)?.players().iter().copied().cloned().collect();
        Some((case, eleven))
    })
}

fn text(players: &[Player]) -> String {
    let row = |player: &Player| {
        format!("{} {} {}\n", player.shirt(), player.name(), player.role().letter())
    };
    players.iter().map(row).collect::<String>() + "\n"
}

fn broken(case: &Case, output: &str) -> Vec<RuleId> {
    rules(&lineup::judge(std::slice::from_ref(case), output, Compare::Exact))
}

/// These players, listed rightly under this captain.
fn led_by(captain: u32, mut players: Vec<Player>) -> Vec<Player> {
    players.sort_by_key(|player| (player.shirt() != captain, player.role(), player.shirt()));
    players
}

proptest! {
    #![proptest_config(crate::support::config())]

    /// `lineup.complete`
    #[test]
    fn the_oracles_answer_is_accepted(
        all in prop::collection::vec(cases(), 0..4),
        compare in select(Compare::ALL),
    ) {
        prop_assert_eq!(lineup::judge(&all, &lineup::output(&all), compare), []);
    }

    /// `lineup.pick`
    #[test]
    fn any_substitution_breaks_only_the_pick(
        (case, mut eleven) in lineups(),
        out in 0..11_usize,
        on in 0..11_usize,
    ) {
        eleven[out] =
            case.squad().iter().filter(|player| !eleven.contains(player)).nth(on).unwrap().clone();
        let captain =
            eleven.iter().max_by_key(|it| (it.record(), claim_in_a_tie(it.shirt()))).unwrap().shirt();
        prop_assert_eq!(broken(&case, &text(&led_by(captain, eleven))), [LineupPick]);
    }

    /// `lineup.captain`, `lineup.captain-tie`, `lineup.record`
    #[test]
    fn any_other_captain_breaks_only_the_captaincy(
        (case, eleven) in lineups(),
        other in 1..11_usize,
    ) {
        let rule = if eleven[other].record() == eleven[0].record() {
            LineupCaptainTie
        } else {
            LineupCaptain
        };
        prop_assert_eq!(broken(&case, &text(&led_by(eleven[other].shirt(), eleven))), [rule]);
    }

    /// `lineup.order`
    #[test]
    fn any_other_order_breaks_only_the_order(
        (case, mut eleven) in lineups(),
        one in 0..10_usize,
        step in 1..10_usize,
    ) {
        eleven[1..].swap(one, (one + step) % 10);
        prop_assert_eq!(broken(&case, &text(&eleven)), [LineupOrder]);
    }

    /// `lineup.complete`, `lineup.order`
    #[test]
    fn a_list_of_shirts_is_judged_as_its_text_is(
        (case, mut eleven) in lineups(),
        (one, other) in (0..11_usize, 0..22_usize),
    ) {
        eleven[one] = case.squad()[other].clone();
        let shirts = Vec::from_iter(eleven.iter().map(Player::shirt));
        prop_assert_eq!(
            lineup::judge_answer(&case, Some(&shirts)),
            lineup::judge(&[case], &text(&eleven), Compare::Values)
        );
    }

    /// `lineup.impossible`
    #[test]
    fn the_other_kind_of_answer_breaks_only_impossible(case in cases(), listed in 1..=11_usize) {
        let other = if lineup::select(&case).is_some() {
            "IMPOSSIBLE TO ARRANGE\n\n".to_owned()
        } else {
            text(&case.squad()[..listed])
        };
        prop_assert_eq!(broken(&case, &other), [LineupImpossible]);
    }

    /// `lineup.complete`
    #[test]
    fn a_lost_repeated_or_renamed_player_breaks_only_complete(
        (case, mut eleven) in lineups(),
        at in 0..11_usize,
        change in 0..4,
    ) {
        let player = eleven[at].clone();
        match change {
            0 => drop(eleven.remove(at)),
            1 => eleven.push(player),
            2 => eleven[(at + 1) % 11] = player,
            _ => {
                eleven[at] =
                    Player::new(player.shirt(), "Nobody2", player.role(), player.spans().to_vec())
                        .unwrap()
            }
        }
        prop_assert_eq!(broken(&case, &text(&eleven)), [LineupComplete]);
    }

    /// `lineup.complete`
    #[test]
    fn a_lost_answer_breaks_only_complete(
        mut all in prop::collection::vec(cases(), 1..5),
        lost in any::<Index>(),
    ) {
        let input = all.clone();
        all.remove(lost.index(all.len()));
        prop_assert_eq!(
            rules(&lineup::judge(&input, &lineup::output(&all), Compare::Exact)),
            [LineupComplete]
        );
    }

    /// `lineup.layout`
    #[test]
    fn other_spacing_breaks_only_the_layout(
        all in prop::collection::vec(cases(), 2..4),
        (old, new) in select(&[(" ", "  "), (" ", "\t"), ("\n\n", "\n"), ("\n\n", "\n\n\n")]),
    ) {
        let output = lineup::output(&all).replace(old, new);
        prop_assert_eq!(rules(&lineup::judge(&all, &output, Compare::Lines)), [LineupLayout]);
        prop_assert_eq!(lineup::judge(&all, &output, Compare::Values), []);
    }

    /// `lineup.layout`, `lineup.complete`
    #[test]
    fn any_edit_of_one_character_is_refused(
        all in prop::collection::vec(cases(), 1..3),
        at in any::<Index>(),
        removed in 0..2_usize,
        put in "[ -~\n\r\t]?",
    ) {
        let right = lineup::output(&all);
        let (mut edited, at) = (right.clone(), at.index(right.len()));
        edited.replace_range(at..at + removed, &put);
        prop_assert_eq!(lineup::judge(&all, &edited, Compare::Exact).is_empty(), edited == right);
    }
}
