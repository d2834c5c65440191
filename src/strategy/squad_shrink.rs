//! Smaller versions of a case, for shrinking. Each keeps `lineup.limits`.

use crate::parse::lineup::limits::{MOST_SPANS, YEARS};
use crate::spec::lineup::model::{Case, Player, SQUAD, Span};

const NAMES: [&str; SQUAD] = [
    "Abe", "Ben", "Cal", "Dan", "Eli", "Fay", "Gus", "Hal", "Ida", "Jay", "Kit", "Leo", "Max",
    "Ned", "Oli", "Pip", "Quy", "Rex", "Sam", "Tom", "Uma", "Vic",
];

/// The boldest changes come first.
pub fn smaller(case: &Case) -> Vec<Case> {
    let squad = case.squad();
    let each = |change: &dyn Fn(usize, &Player) -> Player| -> Vec<Player> {
        squad.iter().enumerate().map(|(at, player)| change(at, player)).collect()
    };
    let mut records: Vec<u64> = squad.iter().map(Player::record).collect();
    records.sort_unstable();
    records.dedup();
    let place =
        |player: &Player| records.partition_point(|&record| record <= player.record()) as u64;
    let shirt_place =
        |player: &Player| squad.iter().filter(|other| other.shirt() <= player.shirt()).count();
    let mut by_shirt = squad.to_vec();
    by_shirt.sort_by_key(Player::shirt);

    let mut squads = vec![
        each(&|_, player| with_spans(player, &[one_span(1)])),
        each(&|_, player| with_spans(player, &[one_span(place(player))])),
        each(&|_, player| renamed(player, shirt_place(player) as u32, player.name())),
        by_shirt,
        each(&|at, player| renamed(player, player.shirt(), NAMES[at])),
    ];
    for (at, player) in squad.iter().enumerate() {
        let unused = NAMES[at..].iter().chain(&NAMES).find(|name| is_unused(squad, name));
        let careers =
            smaller_spans(player.spans()).into_iter().map(|spans| with_spans(player, &spans));
        for changed in careers.chain(unused.map(|name| renamed(player, player.shirt(), name))) {
            squads.push([&squad[..at], &[changed], &squad[at + 1..]].concat());
        }
    }
    // Every step must lower the weight, so that shrinking ends.
    let before = weight(squad);
    squads.retain(|squad| weight(squad) < before);
    squads.into_iter().filter_map(|squad| Case::new(squad, case.formation()).ok()).collect()
}

pub fn smaller_spans(spans: &[Span]) -> Vec<Vec<Span>> {
    let years = years(spans);
    let mut smaller =
        vec![vec![one_span(1)], vec![one_span(years)], vec![one_span(years.div_ceil(2))]];
    if spans.len() > 1 {
        smaller.extend((0..spans.len()).map(|at| [&spans[..at], &spans[at + 1..]].concat()));
    }
    for (at, span) in spans.iter().enumerate() {
        let halved = Span::new(span.first(), span.first().midpoint(span.last())).expect("in order");
        smaller.push([&spans[..at], &[halved], &spans[at + 1..]].concat());
    }
    smaller.retain(|other| career_weight(other) < career_weight(spans));
    smaller.dedup();
    smaller
}

/// The same case with each record written as one span, if four-digit years can hold it.
pub fn with_one_span(case: &Case) -> Option<Case> {
    rewritten(case, YEARS.count(), |years| vec![one_span(years)])
}

/// The same case with a span for each year of each record, if that is not too many spans.
pub fn year_by_year(case: &Case) -> Option<Case> {
    let year = |nth: u64| Span::new(2000 + nth as u32, 2000 + nth as u32).expect("one year");
    rewritten(case, MOST_SPANS, |years| (0..years).map(year).collect())
}

fn rewritten(case: &Case, most_years: usize, spans: impl Fn(u64) -> Vec<Span>) -> Option<Case> {
    let rewrite = |player: &Player| {
        (player.record() <= most_years as u64).then(|| with_spans(player, &spans(player.record())))
    };
    Case::new(case.squad().iter().map(rewrite).collect::<Option<_>>()?, case.formation()).ok()
}

/// What shrinking makes smaller, the most important first.
fn weight(squad: &[Player]) -> impl Ord + use<> {
    let sum = |part: &dyn Fn(&Player) -> u64| squad.iter().map(part).sum::<u64>();
    let careers = [0, 1, 2].map(|at| sum(&|player| career_weight(player.spans())[at]));
    let unused_names = NAMES.iter().filter(|name| is_unused(squad, name)).count();
    let shirts = sum(&|player| player.shirt().into());
    (careers, unused_names, shirts, !squad.is_sorted_by_key(Player::shirt))
}

fn is_unused(squad: &[Player], name: &str) -> bool {
    squad.iter().all(|player| player.name() != name)
}

fn career_weight(spans: &[Span]) -> [u64; 3] {
    [spans.len() as u64, years(spans), u64::from(spans != [one_span(years(spans))])]
}

fn years(spans: &[Span]) -> u64 {
    spans.iter().map(|span| u64::from(span.last() - span.first()) + 1).sum()
}

/// So many years from 2000, or from as near to it as four digits allow.
fn one_span(years: u64) -> Span {
    let first = 2000.min(YEARS.end() + 1 - years as u32);
    Span::new(first, first + years as u32 - 1).expect("at least a year")
}

fn with_spans(player: &Player, spans: &[Span]) -> Player {
    Player::new(player.shirt(), player.name(), player.role(), spans.iter().copied())
        .expect("a legal player")
}

fn renamed(player: &Player, shirt: u32, name: &str) -> Player {
    Player::new(shirt, name, player.role(), player.spans().iter().copied()).expect("a legal player")
}
