//! The judge accepts the oracle's answer, and refuses each change to it under the right rule.

use std::fmt::Write;

use proptest::collection::vec;
use proptest::prelude::{Strategy, any, prop_assert_eq, proptest};
use proptest::sample::{Index, select};
use roster_spec::lineup::strategy::cases;
use roster_spec::lineup::{self, Case, Player};
use roster_spec::{Compare, RuleId};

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
    let mut text = String::new();
    for player in players {
        writeln!(text, "{} {} {}", player.shirt(), player.name(), player.role()).unwrap();
    }
    text + "\n"
}

fn broken(case: &Case, output: &str) -> Vec<RuleId> {
    rules(&lineup::judge(std::slice::from_ref(case), output, Compare::Exact))
}

/// These players, listed rightly under this captain.
fn led_by(captain: u32, mut players: Vec<Player>) -> Vec<Player> {
    players.sort_by_key(|player| (player.shirt() != captain, player.role(), player.shirt()));
    players
}

fn captain_by_hand(eleven: &[Player]) -> u32 {
    let captain =
        eleven.iter().max_by_key(|player| (player.record(), claim_in_a_tie(player.shirt())));
    captain.unwrap().shirt()
}

fn renamed(player: &Player) -> Player {
    Player::new(player.shirt(), "Nobody2", player.role(), player.spans().to_vec()).unwrap()
}

#[derive(Clone, Copy, Debug)]
enum RowChange {
    Lose,
    Repeat,
    CopyOverTheNext,
    Rename,
}

const ROW_CHANGES: &[RowChange] =
    &[RowChange::Lose, RowChange::Repeat, RowChange::CopyOverTheNext, RowChange::Rename];

proptest! {
    #![proptest_config(crate::support::config())]

    /// `lineup.complete`
    #[test]
    fn the_oracles_answer_is_accepted(
        all in vec(cases(), 0..4),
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
        let mut substitutes = case.squad().iter().filter(|player| !eleven.contains(player));
        eleven[out] = substitutes.nth(on).unwrap().clone();
        let listed = led_by(captain_by_hand(&eleven), eleven);
        prop_assert_eq!(broken(&case, &text(&listed)), [RuleId::LineupPick]);
    }

    /// `lineup.captain`, `lineup.captain-tie`, `lineup.record`
    #[test]
    fn any_other_captain_breaks_only_the_captaincy(
        (case, eleven) in lineups(),
        other in 1..11_usize,
    ) {
        let rule = if eleven[other].record() == eleven[0].record() {
            RuleId::LineupCaptainTie
        } else {
            RuleId::LineupCaptain
        };
        let listed = led_by(eleven[other].shirt(), eleven);
        prop_assert_eq!(broken(&case, &text(&listed)), [rule]);
    }

    /// `lineup.order`
    #[test]
    fn any_other_order_breaks_only_the_order(
        (case, mut eleven) in lineups(),
        one in 0..10_usize,
        step in 1..10_usize,
    ) {
        eleven[1..].swap(one, (one + step) % 10);
        prop_assert_eq!(broken(&case, &text(&eleven)), [RuleId::LineupOrder]);
    }

    /// `lineup.complete`, `lineup.order`
    #[test]
    fn a_list_of_shirts_is_judged_as_its_text_is(
        (case, mut eleven) in lineups(),
        (one, other) in (0..11_usize, 0..22_usize),
    ) {
        eleven[one] = case.squad()[other].clone();
        let shirts: Vec<u32> = eleven.iter().map(Player::shirt).collect();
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
        prop_assert_eq!(broken(&case, &other), [RuleId::LineupImpossible]);
    }

    /// `lineup.complete`
    #[test]
    fn a_lost_repeated_or_renamed_player_breaks_only_complete(
        (case, mut eleven) in lineups(),
        at in 0..11_usize,
        change in select(ROW_CHANGES),
    ) {
        let player = eleven[at].clone();
        match change {
            RowChange::Lose => drop(eleven.remove(at)),
            RowChange::Repeat => eleven.push(player),
            RowChange::CopyOverTheNext => eleven[(at + 1) % 11] = player,
            RowChange::Rename => eleven[at] = renamed(&player),
        }
        prop_assert_eq!(broken(&case, &text(&eleven)), [RuleId::LineupComplete]);
    }

    /// `lineup.complete`
    #[test]
    fn a_lost_answer_breaks_only_complete(
        all in vec(cases(), 1..5),
        lost in any::<Index>(),
    ) {
        let mut answered = all.clone();
        answered.remove(lost.index(all.len()));
        let findings = lineup::judge(&all, &lineup::output(&answered), Compare::Exact);
        prop_assert_eq!(rules(&findings), [RuleId::LineupComplete]);
    }

    /// `lineup.layout`
    #[test]
    fn other_spacing_breaks_only_the_layout(
        all in vec(cases(), 2..4),
        (old, new) in select(&[(" ", "  "), (" ", "\t"), ("\n\n", "\n"), ("\n\n", "\n\n\n")]),
    ) {
        let output = lineup::output(&all).replace(old, new);
        let findings = lineup::judge(&all, &output, Compare::Lines);
        prop_assert_eq!(rules(&findings), [RuleId::LineupLayout]);
        prop_assert_eq!(lineup::judge(&all, &output, Compare::Values), []);
    }

    /// `lineup.layout`, `lineup.complete`
    #[test]
    fn any_edit_of_one_character_is_refused(
        all in vec(cases(), 1..3),
        at in any::<Index>(),
        removed in 0..2_usize,
        put in "[ -~\n\r\t]?",
    ) {
        let right = lineup::output(&all);
        let at = at.index(right.len());
        let mut edited = right.clone();
        edited.replace_range(at..at + removed, &put);
        prop_assert_eq!(lineup::judge(&all, &edited, Compare::Exact).is_empty(), edited == right);
    }
}
