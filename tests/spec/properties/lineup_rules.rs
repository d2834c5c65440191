//! What never changes a lineup, and what always holds of one.

use proptest::prelude::*;
use proptest::sample::{Index, subsequence};
use roster_spec::lineup::strategy::{cases, spans};
use roster_spec::lineup::{self, Case, Player, Role, Span};

fn shirts(case: &Case) -> Option<Vec<u32>> {
    lineup::select(case).map(|eleven| eleven.shirts())
}

fn each_player(case: &Case, change: impl Fn(&Player) -> (u32, Vec<Span>)) -> Case {
    let changed = |player: &Player| {
        let (shirt, spans) = change(player);
        Player::new(shirt, player.name(), player.role(), spans).unwrap()
    };
    Case::new(case.squad().iter().map(changed).collect(), case.formation()).unwrap()
}

fn each_career(case: &Case, change: impl Fn(&Player) -> Vec<Span>) -> Case {
    each_player(case, |player| (player.shirt(), change(player)))
}

fn span(first: u32, last: u32) -> Span {
    Span::new(first, last).unwrap()
}

proptest! {
    #![proptest_config(crate::support::config())]

    /// `lineup.pick`, `lineup.captain-tie`, `lineup.order`
    #[test]
    fn the_order_of_players_is_irrelevant(
        case in cases(),
        order in Just(Vec::from_iter(0..22)).prop_shuffle(),
    ) {
        let squad = order.iter().map(|&at: &usize| case.squad()[at].clone()).collect();
        let shuffled = Case::new(squad, case.formation()).unwrap();
        prop_assert_eq!(lineup::output(&[shuffled]), lineup::output(&[case]));
    }

    /// `lineup.record`
    #[test]
    fn the_order_of_spans_is_irrelevant(
        case in cases(),
        order in Just(Vec::from_iter(0..20)).prop_shuffle(),
    ) {
        let shuffled = each_career(&case, |player| {
            order.iter().filter_map(|&at: &usize| player.spans().get(at).copied()).collect()
        });
        prop_assert_eq!(shirts(&shuffled), shirts(&case));
    }

    /// `lineup.record`
    #[test]
    fn splitting_a_span_changes_nothing(case in cases(), cut in any::<Index>()) {
        let split = |whole: &Span| match whole.first()
            + cut.index((whole.last() - whole.first() + 1) as usize) as u32
        {
            year if year == whole.last() => vec![*whole],
            year => vec![span(whole.first(), year), span(year + 1, whole.last())],
        };
        let after = each_career(&case, |player| player.spans().iter().flat_map(split).collect());
        prop_assert!(
            after.squad().iter().map(Player::record).eq(case.squad().iter().map(Player::record))
        );
        prop_assert_eq!(shirts(&after), shirts(&case));
    }

    /// `lineup.record`
    #[test]
    fn shifting_all_years_changes_nothing(case in cases(), by in -1000..100_000) {
        let shift =
            |old: &Span| span(old.first().strict_add_signed(by), old.last().strict_add_signed(by));
        prop_assert_eq!(
            shirts(&each_career(&case, |player| player.spans().iter().map(shift).collect())),
            shirts(&case)
        );
    }

    /// `lineup.captain`
    #[test]
    fn a_substitutes_record_never_changes_the_lineup(case in cases(), years in spans()) {
        let eleven = shirts(&case).unwrap_or_default();
        let after = each_career(&case, |player| {
            if eleven.contains(&player.shirt()) { player.spans().to_vec() } else { years.clone() }
        });
        prop_assert_eq!(shirts(&after), shirts(&case));
    }

    /// `lineup.pick`, `lineup.captain-tie`, `lineup.order`
    #[test]
    fn renumbering_that_keeps_order_keeps_the_lineup(
        case in cases(),
        numbers in subsequence(Vec::from_iter(1..200), 22),
    ) {
        let new = |shirt: u32| {
            numbers[case.squad().iter().filter(|player| player.shirt() < shirt).count()]
        };
        let after = each_player(&case, |player| (new(player.shirt()), player.spans().to_vec()));
        prop_assert_eq!(
            shirts(&after),
            shirts(&case).map(|eleven| eleven.into_iter().map(new).collect())
        );
    }

    /// `lineup.captain`
    #[test]
    fn a_longer_record_never_costs_the_captaincy(case in cases(), more in spans()) {
        let captain = shirts(&case).map(|eleven| eleven[0]);
        let after = each_career(&case, |player| {
            [player.spans(), if Some(player.shirt()) == captain { &more } else { &[] }].concat()
        });
        prop_assert_eq!(shirts(&after), shirts(&case));
    }

    /// `lineup.impossible`
    #[test]
    fn a_case_is_impossible_exactly_when_a_role_is_short(case in cases()) {
        let short = |role| {
            case.squad().iter().filter(|player| player.role() == role).count()
                < case.formation().places(role)
        };
        prop_assert_eq!(lineup::select(&case).is_none(), Role::ALL.into_iter().any(short));
    }

    /// `lineup.complete`, `lineup.layout`
    #[test]
    fn cases_are_independent(all in prop::collection::vec(cases(), 0..4)) {
        let together = lineup::output(&lineup::parse(&lineup::input(&all)).unwrap().value);
        prop_assert_eq!(
            together,
            all.iter()
                .map(|case| lineup::render(lineup::select(case).as_ref()))
                .collect::<String>()
        );
    }
}
