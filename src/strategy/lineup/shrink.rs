//! Lists the smaller versions of a case.
//!
//! A squad always has 22 players, so it is the players who become simpler. Step by step,
//! `57 Hefyg D 1994-1997 2003-2008` may become `1 Abe D 2000-2000`. The roles and the formation stay.

use std::collections::BTreeSet;

use super::rewrite::{one_span, span, with_spans, years};
use crate::spec::lineup::model::{Case, Player, SQUAD, Span};

/// The names that shrinking gives to the players.
const STOCK_NAMES: [&str; SQUAD] = [
    "Abe", "Ben", "Cal", "Dan", "Eli", "Fay", "Gus", "Hal", "Ida", "Jay", "Kit", "Leo", "Max",
    "Ned", "Oli", "Pip", "Quy", "Rex", "Sam", "Tom", "Uma", "Vic",
];

/// Smaller versions of a case, the boldest first. Each keeps `lineup.limits`.
pub fn smaller(case: &Case) -> Vec<Case> {
    let squad = case.squad();
    let mut versions = vec![
        with_one_year_each(squad),
        with_short_records(squad),
        with_low_shirts(squad),
        in_order_of_shirts(squad),
        with_stock_names(squad),
    ];
    for index in 0..squad.len() {
        for simpler in simpler_players(squad, index) {
            let mut version = squad.to_vec();
            version[index] = simpler;
            versions.push(version);
        }
    }

    let before = Weight::of_squad(squad);
    let mut cases = Vec::new();
    for version in versions {
        if Weight::of_squad(&version) < before {
            cases.push(Case::new(version, case.formation()).expect("the shirts still differ"));
        }
    }
    cases
}

fn with_one_year_each(squad: &[Player]) -> Vec<Player> {
    squad.iter().map(|player| with_spans(player, one_span(1))).collect()
}

/// Records keep their order and their ties: 7, 30 and 7 become 1, 2 and 1.
fn with_short_records(squad: &[Player]) -> Vec<Player> {
    let records: BTreeSet<u64> = squad.iter().map(Player::record).collect();
    let mut version = Vec::new();
    for player in squad {
        let place = place_among(&records, &player.record());
        version.push(with_spans(player, one_span(place)));
    }
    version
}

/// Shirts keep their order, and become 1 to 22.
fn with_low_shirts(squad: &[Player]) -> Vec<Player> {
    let shirts: BTreeSet<u32> = squad.iter().map(Player::shirt).collect();
    let mut version = Vec::new();
    for player in squad {
        let place = place_among(&shirts, &player.shirt());
        version.push(relabelled(player, place, player.name()));
    }
    version
}

/// The lowest value has place 1.
fn place_among<T: Ord>(values: &BTreeSet<T>, value: &T) -> u32 {
    let place = values.range(..=value).count();
    u32::try_from(place).expect("a squad is small")
}

fn in_order_of_shirts(squad: &[Player]) -> Vec<Player> {
    let mut version = squad.to_vec();
    version.sort_by_key(Player::shirt);
    version
}

fn with_stock_names(squad: &[Player]) -> Vec<Player> {
    let pairs = squad.iter().zip(STOCK_NAMES);
    pairs.map(|(player, name)| relabelled(player, player.shirt(), name)).collect()
}

/// The player at this index with each smaller career, and then with a stock name that nobody has.
fn simpler_players(squad: &[Player], index: usize) -> Vec<Player> {
    let player = &squad[index];
    let mut versions = Vec::new();
    for spans in smaller_careers(player.spans()) {
        versions.push(with_spans(player, spans));
    }

    let mut names = STOCK_NAMES;
    names.rotate_left(index);
    if let Some(name) = names.iter().find(|name| is_unused(squad, name)) {
        versions.push(relabelled(player, player.shirt(), name));
    }
    versions
}

/// Smaller versions of one player's spans: a single span, then one span fewer, then one span halved.
pub fn smaller_careers(spans: &[Span]) -> Vec<Vec<Span>> {
    let record = years(spans);
    let mut versions = vec![one_span(1), one_span(record), one_span(record.div_ceil(2))];
    if spans.len() > 1 {
        for index in 0..spans.len() {
            let mut version = spans.to_vec();
            version.remove(index);
            versions.push(version);
        }
    }
    for (index, whole) in spans.iter().enumerate() {
        let middle = whole.first().midpoint(whole.last());
        let mut version = spans.to_vec();
        version[index] = span(whole.first(), middle);
        versions.push(version);
    }

    let before = Weight::of_career(spans);
    versions.retain(|version| Weight::of_career(version) < before);
    versions.dedup();
    versions
}

fn relabelled(player: &Player, shirt: u32, name: &str) -> Player {
    let spans = player.spans().iter().copied();
    Player::new(shirt, name, player.role(), spans).expect("a legal player")
}

fn is_unused(squad: &[Player], name: &str) -> bool {
    squad.iter().all(|player| player.name() != name)
}

/// What shrinking makes smaller, the most important first. Every step lowers it, so shrinking ends.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Weight {
    spans: usize,
    years: u32,
    /// The careers that `one_span` would write in another way.
    unusual_careers: usize,
    unused_stock_names: usize,
    sum_of_shirts: u32,
    is_unsorted: bool,
}

impl Weight {
    fn of_squad(squad: &[Player]) -> Weight {
        let mut weight = Weight::default();
        for player in squad {
            weight.add_career(player.spans());
            weight.sum_of_shirts += player.shirt();
        }
        weight.unused_stock_names =
            STOCK_NAMES.iter().filter(|name| is_unused(squad, name)).count();
        weight.is_unsorted = !squad.is_sorted_by_key(Player::shirt);
        weight
    }

    fn of_career(spans: &[Span]) -> Weight {
        let mut weight = Weight::default();
        weight.add_career(spans);
        weight
    }

    fn add_career(&mut self, spans: &[Span]) {
        let record = years(spans);
        self.spans += spans.len();
        self.years += record;
        if spans != one_span(record) {
            self.unusual_careers += 1;
        }
    }
}
