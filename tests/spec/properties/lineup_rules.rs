//! What never changes a lineup, and what always holds of one.

use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, any, prop_assert_eq, proptest};
use proptest::sample::{Index, subsequence};
use roster_spec::lineup::strategy::{cases, spans};
use roster_spec::lineup::{self, Case, Player, Role, Span};

fn shirts(case: &Case) -> Option<Vec<u32>> {
    lineup::select(case).map(|eleven| eleven.shirts())
}

fn records(case: &Case) -> Vec<u64> {
    case.squad().iter().map(Player::record).collect()
}

fn with_each_player(case: &Case, change: impl Fn(&Player) -> Player) -> Case {
    Case::new(case.squad().iter().map(change).collect(), case.formation()).unwrap()
}

fn with_each_career(case: &Case, spans: impl Fn(&Player) -> Vec<Span>) -> Case {
    with_each_player(case, |player| {
        Player::new(player.shirt(), player.name(), player.role(), spans(player)).unwrap()
    })
}

/// The indices below `count`, in any order.
fn orders(count: usize) -> impl Strategy<Value = Vec<usize>> {
    Just((0..count).collect::<Vec<_>>()).prop_shuffle()
}

fn span(first: u32, last: u32) -> Span {
    Span::new(first, last).unwrap()
}

/// Two spans that part after one of this span's years. If that is its last year, it stays whole.
fn split(whole: Span, cut: Index) -> Vec<Span> {
    let years: Vec<u32> = (whole.first()..=whole.last()).collect();
    let year = *cut.get(&years);
    if year == whole.last() {
        return vec![whole];
    }
    vec![span(whole.first(), year), span(year + 1, whole.last())]
}

fn shifted(old: Span, years: i32) -> Span {
    span(old.first().strict_add_signed(years), old.last().strict_add_signed(years))
}

/// The lowest shirt of the squad gets the first of these numbers, and so on.
fn renumbered(shirt: u32, case: &Case, numbers: &[u32]) -> u32 {
    let lower = case.squad().iter().filter(|player| player.shirt() < shirt);
    numbers[lower.count()]
}

fn is_short(case: &Case, role: Role) -> bool {
    let players = case.squad().iter().filter(|player| player.role() == role);
    players.count() < case.formation().places(role)
}

proptest! {
    #![proptest_config(crate::support::config())]

    /// `lineup.pick`, `lineup.captain-tie`, `lineup.order`
    #[test]
    fn the_order_of_players_is_irrelevant(case in cases(), order in orders(22)) {
        let squad = order.iter().map(|&index| case.squad()[index].clone()).collect();
        let shuffled = Case::new(squad, case.formation()).unwrap();
        prop_assert_eq!(lineup::output(&[shuffled]), lineup::output(&[case]));
    }

    /// `lineup.record`
    #[test]
    fn the_order_of_spans_is_irrelevant(case in cases(), order in orders(20)) {
        let shuffled = with_each_career(&case, |player| {
            order.iter().filter_map(|&index| player.spans().get(index).copied()).collect()
        });
        prop_assert_eq!(shirts(&shuffled), shirts(&case));
    }

    /// `lineup.record`
    #[test]
    fn splitting_a_span_changes_nothing(case in cases(), cut in any::<Index>()) {
        let after = with_each_career(&case, |player| {
            player.spans().iter().flat_map(|&whole| split(whole, cut)).collect()
        });
        prop_assert_eq!(records(&after), records(&case));
        prop_assert_eq!(shirts(&after), shirts(&case));
    }

    /// `lineup.record`
    #[test]
    fn shifting_all_years_changes_nothing(case in cases(), by in -1000..100_000) {
        let after = with_each_career(&case, |player| {
            player.spans().iter().map(|&old| shifted(old, by)).collect()
        });
        prop_assert_eq!(shirts(&after), shirts(&case));
    }

    /// `lineup.captain`
    #[test]
    fn a_substitutes_record_never_changes_the_lineup(case in cases(), years in spans()) {
        let eleven = shirts(&case).unwrap_or_default();
        let after = with_each_career(&case, |player| {
            if eleven.contains(&player.shirt()) { player.spans().to_vec() } else { years.clone() }
        });
        prop_assert_eq!(shirts(&after), shirts(&case));
    }

    /// `lineup.pick`, `lineup.captain-tie`, `lineup.order`
    #[test]
    fn renumbering_that_keeps_order_keeps_the_lineup(
        case in cases(),
        numbers in subsequence((1..200).collect::<Vec<u32>>(), 22),
    ) {
        let after = with_each_player(&case, |player| {
            let shirt = renumbered(player.shirt(), &case, &numbers);
            Player::new(shirt, player.name(), player.role(), player.spans().to_vec()).unwrap()
        });
        let mut expected = shirts(&case);
        for shirt in expected.iter_mut().flatten() {
            *shirt = renumbered(*shirt, &case, &numbers);
        }
        prop_assert_eq!(shirts(&after), expected);
    }

    /// `lineup.captain`
    #[test]
    fn a_longer_record_never_costs_the_captaincy(case in cases(), more in spans()) {
        let captain = shirts(&case).map(|eleven| eleven[0]);
        let after = with_each_career(&case, |player| {
            let mut spans = player.spans().to_vec();
            if Some(player.shirt()) == captain {
                spans.extend(&more);
            }
            spans
        });
        prop_assert_eq!(shirts(&after), shirts(&case));
    }

    /// `lineup.impossible`
    #[test]
    fn a_case_is_impossible_exactly_when_a_role_is_short(case in cases()) {
        let has_a_short_role = Role::ALL.into_iter().any(|role| is_short(&case, role));
        prop_assert_eq!(lineup::select(&case).is_none(), has_a_short_role);
    }

    /// `lineup.complete`, `lineup.layout`
    #[test]
    fn cases_are_independent(all in vec(cases(), 0..4)) {
        let parsed = lineup::parse(&lineup::input(&all)).unwrap();
        let mut one_by_one = String::new();
        for case in &all {
            one_by_one += &lineup::render(lineup::select(case).as_ref());
        }
        prop_assert_eq!(lineup::output(&parsed.value), one_by_one);
    }
}
