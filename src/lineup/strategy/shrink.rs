//! Simpler versions of a case, for shrinking. Each keeps `lineup.limits`.

use crate::lineup::model::{Case, Player, SQUAD, Span};
use crate::lineup::parse::limits::YEARS;

const NAMES: [&str; SQUAD] = [
    "Abe", "Ben", "Cal", "Dan", "Eli", "Fay", "Gus", "Hal", "Ida", "Jay", "Kit", "Leo", "Max",
    "Ned", "Oli", "Pip", "Quy", "Rex", "Sam", "Tom", "Uma", "Vic",
];

/// The boldest changes come first.
pub(crate) fn simpler(case: &Case) -> Vec<Case> {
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
        let unused = NAMES
            .iter()
            .cycle()
            .skip(at)
            .take(SQUAD)
            .find(|name| squad.iter().all(|other| other.name() != **name));
        let careers =
            simpler_spans(player.spans()).into_iter().map(|spans| with_spans(player, &spans));
        for changed in careers.chain(unused.map(|name| renamed(player, player.shirt(), name))) {
            squads.push([&squad[..at], &[changed], &squad[at + 1..]].concat());
        }
    }
    // Only ever going down in weight makes shrinking end.
    let heavy = weight(squad);
    squads.retain(|squad| weight(squad) < heavy);
    squads.into_iter().filter_map(|squad| Case::new(squad, case.formation()).ok()).collect()
}

pub(super) fn simpler_spans(spans: &[Span]) -> Vec<Vec<Span>> {
    let years = years(spans);
    let mut simpler =
        vec![vec![one_span(1)], vec![one_span(years)], vec![one_span(years.div_ceil(2))]];
    if spans.len() > 1 {
        simpler.extend((0..spans.len()).map(|at| [&spans[..at], &spans[at + 1..]].concat()));
    }
    for (at, span) in spans.iter().enumerate() {
        let halved = Span::new(span.first(), span.first().midpoint(span.last())).expect("in order");
        simpler.push([&spans[..at], &[halved], &spans[at + 1..]].concat());
    }
    simpler.retain(|other| career_weight(other) < career_weight(spans));
    simpler.dedup();
    simpler
}

/// The same case with each record written as one span, which is hard to miscount.
pub(crate) fn with_plain_records(case: &Case) -> Case {
    let squad = case.squad().iter().map(|player| with_spans(player, &[one_span(player.record())]));
    Case::new(squad.collect(), case.formation()).expect("the same shirts")
}

fn weight(squad: &[Player]) -> impl Ord + use<> {
    let sum = |part: &dyn Fn(&Player) -> u64| squad.iter().map(part).sum::<u64>();
    let careers = [0, 1, 2].map(|at| sum(&|player| career_weight(player.spans())[at]));
    let unused_names =
        NAMES.iter().filter(|name| squad.iter().all(|player| player.name() != **name)).count();
    (
        careers,
        unused_names,
        sum(&|player| player.shirt().into()),
        !squad.is_sorted_by_key(Player::shirt),
    )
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
