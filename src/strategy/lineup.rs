//! Proptest strategies for input that keeps `lineup.limits`, aimed at the edges of the rules.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use fastrand::Rng;
use proptest::arbitrary::Arbitrary;
use proptest::sample::{Select, select};
use proptest::strategy::{BoxedStrategy, Strategy};
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::random::{Generated, one_in, pick, word};
use crate::parse::lineup::limits::{HIGHEST_SHIRT, LONGEST_NAME, MOST_SPANS, YEARS};
use crate::spec::lineup::model::{Case, Formation, Player, Role, SQUAD, Span};

/// Cases, rich in captain ties, roles that are just full or one short, namesakes, the extreme
/// shirts and names, many spans and long records.
pub fn cases() -> impl Strategy<Value = Case> + Clone + Send + Sync {
    Generated { aim: (), generate: |rng, ()| generate(rng), shrink: smaller }
}

/// One player's spans: up to 20, in any order, with no year in two of them.
pub fn spans() -> impl Strategy<Value = Vec<Span>> + Clone + Send + Sync {
    let generate = |rng: &mut Rng, (): &()| Careers::generate(rng).spans(rng).into_vec();
    Generated { aim: (), generate, shrink: |spans| smaller_spans(spans) }
}

impl Arbitrary for Case {
    type Parameters = ();
    type Strategy = BoxedStrategy<Case>;

    /// The same as [`cases`].
    fn arbitrary_with((): ()) -> Self::Strategy {
        cases().boxed()
    }
}

impl Arbitrary for Formation {
    type Parameters = ();
    type Strategy = Select<Formation>;

    /// Any of the 36 with at least one of each role.
    fn arbitrary_with((): ()) -> Self::Strategy {
        select(Vec::from_iter(formations()))
    }
}

/// The 36 formations with at least one of each role.
pub(crate) fn formations() -> impl Iterator<Item = Formation> {
    let counts = (1..=8).flat_map(|back| (1..=9 - back).map(move |middle| (back, middle)));
    counts.flat_map(|(back, middle)| Formation::new(back, middle, 10 - back - middle))
}

pub(crate) fn generate(rng: &mut Rng) -> Case {
    let formation = formations().nth(rng.usize(..36)).expect("there are 36");
    let short = one_in(rng, 6).then(|| pick(rng, &Role::ALL));
    generate_for(rng, formation, short)
}

/// A case in this formation, which can be arranged unless a role is to be `short`.
pub(crate) fn generate_for(rng: &mut Rng, formation: Formation, short: Option<Role>) -> Case {
    let roles = roles(rng, formation, short);
    let shirts = shirts(rng);
    let names = names(rng);
    let careers = Careers::generate(rng);
    let mut squad = Vec::with_capacity(SQUAD);
    for ((shirt, role), name) in shirts.into_iter().zip(roles).zip(names.iter().cycle()) {
        squad.push(Player::new(shirt, name, role, careers.spans(rng)).expect("a legal player"));
    }
    Case::new(squad, formation).expect("a legal case")
}

fn roles(rng: &mut Rng, formation: Formation, short: Option<Role>) -> Vec<Role> {
    let mut roles = Vec::with_capacity(SQUAD);
    for role in Role::ALL {
        let places = formation.places(role);
        let is_short = short == Some(role);
        let lacking =
            if is_short && one_in(rng, 4) { 1 + rng.usize(..places) } else { is_short.into() };
        roles.extend(std::iter::repeat_n(role, places - lacking));
    }
    // The substitutes come from some of the roles, which leaves the others exactly full.
    let mut open: Vec<Role> = Role::ALL.into_iter().filter(|&role| Some(role) != short).collect();
    rng.shuffle(&mut open);
    open.truncate(pick(rng, &[1, 2, 3, 3, 4, 4, 4, 4]));
    roles.resize_with(SQUAD, || pick(rng, &open));
    rng.shuffle(&mut roles);
    roles
}

fn shirts(rng: &mut Rng) -> Vec<u32> {
    let lowest = if one_in(rng, 12) { HIGHEST_SHIRT - 25 } else { 1 };
    let highest = if lowest == 1 && one_in(rng, 4) { SQUAD as u32 } else { HIGHEST_SHIRT };
    // At times they are all high, or exactly 1 to 22, or include those that sort oddly as text.
    let mut shirts: Vec<u32> = (lowest..=highest).collect();
    let edges: &[u32] = if one_in(rng, 3) { &[1, 9, 10, HIGHEST_SHIRT] } else { &[] };
    for at in 0..SQUAD {
        let edge =
            edges.get(at).and_then(|edge| shirts[at..].iter().position(|shirt| shirt == edge));
        let chosen = at + edge.unwrap_or_else(|| rng.usize(..shirts.len() - at));
        shirts.swap(at, chosen);
    }
    shirts.truncate(SQUAD);
    rng.shuffle(&mut shirts);
    shirts
}

/// Fewer names than players make namesakes.
fn names(rng: &mut Rng) -> Vec<SmolStr> {
    let count = if one_in(rng, 5) { pick(rng, &[1, 3, 11, 21]) } else { SQUAD };
    let mut name = || {
        let letters =
            if one_in(rng, 12) { pick(rng, &[1, LONGEST_NAME as u32]) } else { rng.u32(2..=12) };
        word(rng, letters)
    };
    (0..count).map(|_| name()).collect()
}

/// What the careers of one squad have in common.
struct Careers {
    records: RangeInclusive<u32>,
    /// A year that most of them include.
    era: u32,
    many_spans: bool,
}

impl Careers {
    fn generate(rng: &mut Rng) -> Careers {
        let many_spans = one_in(rng, 25);
        // Some records lie just below 10, 100, 128, 256 or 1,000, where text and small integers fail.
        let least = match rng.u32(1..=10) {
            1 => pick(rng, &[8, 97, 125, 253, 997]),
            2 => rng.u32(100..=8000),
            _ if many_spans => 20,
            _ => rng.u32(1..=6),
        };
        // A narrow spread makes ties and near misses.
        let spread = pick(rng, &[0, 1, 3, 6, 12, 25, 25, 900]);
        let era = if one_in(rng, 3) { rng.u32(10..=100) * 100 } else { rng.u32(1990..=2020) };
        Careers { records: least..=least + spread, era, many_spans }
    }

    fn spans(&self, rng: &mut Rng) -> SmallVec<[Span; 4]> {
        let mut left = rng.u32(self.records.clone());
        let most = MOST_SPANS as u32;
        let count =
            if self.many_spans { rng.u32(most - 12..=most + 12).min(most) } else { rng.u32(1..=4) };
        let count = count.min(left);
        // Room for the years, and for a gap of up to two after each span but the last.
        let room = left + 2 * (count - 1);
        let start = self.era.saturating_sub(rng.u32(0..=room));
        let mut year = start.clamp(*YEARS.start(), YEARS.end() + 1 - room);
        let mut spans = SmallVec::new();
        for later in (0..count).rev() {
            let longest = (left - later).min(2 * left / (later + 1));
            let years = if later == 0 { left } else { rng.u32(1..=longest) };
            spans.push(Span::new(year, year + years - 1).expect("at least a year"));
            left -= years;
            year += years + rng.u32(0..=2);
        }
        if one_in(rng, 2) {
            rng.shuffle(&mut spans);
        }
        spans
    }
}

const NAMES: [&str; SQUAD] = [
    "Abe", "Ben", "Cal", "Dan", "Eli", "Fay", "Gus", "Hal", "Ida", "Jay", "Kit", "Leo", "Max",
    "Ned", "Oli", "Pip", "Quy", "Rex", "Sam", "Tom", "Uma", "Vic",
];

/// Smaller versions of a case, the boldest first. Each keeps `lineup.limits`.
pub(crate) fn smaller(case: &Case) -> Vec<Case> {
    let squad = case.squad();
    let each = |change: &dyn Fn(usize, &Player) -> Player| -> Vec<Player> {
        squad.iter().enumerate().map(|(at, player)| change(at, player)).collect()
    };
    let records = BTreeSet::from_iter(squad.iter().map(Player::record));
    let place = |player: &Player| records.range(..=player.record()).count() as u64;
    let shirt_place = |own: &Player| squad.iter().filter(|it| it.shirt() <= own.shirt()).count();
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

fn smaller_spans(spans: &[Span]) -> Vec<Vec<Span>> {
    let years = years(spans);
    let mut smaller = Vec::from([1, years, years.div_ceil(2)].map(|years| vec![one_span(years)]));
    let with = |at: usize, new: &[Span]| [&spans[..at], new, &spans[at + 1..]].concat();
    let half = |it: Span| Span::new(it.first(), it.first().midpoint(it.last())).expect("in order");
    smaller.extend((0..spans.len()).filter(|_| spans.len() > 1).map(|at| with(at, &[])));
    smaller.extend((0..spans.len()).map(|at| with(at, &[half(spans[at])])));
    smaller.retain(|other| career_weight(other) < career_weight(spans));
    smaller.dedup();
    smaller
}

/// The same cases with their records written in other ways, where the limits allow, and each way in words.
pub(crate) fn rewritings(cases: &[Case]) -> [(&'static str, Option<Vec<Case>>); 2] {
    let rewritten = |most_years: usize, spans: &dyn Fn(u64) -> Vec<Span>| {
        let record = |player: &Player| Some(player.record()).filter(|&it| it <= most_years as u64);
        let player = |player: &Player| Some(with_spans(player, &spans(record(player)?)));
        let squad = |case: &Case| case.squad().iter().map(player).collect::<Option<_>>();
        cases.iter().map(|case| Case::new(squad(case)?, case.formation()).ok()).collect()
    };
    let each_year = |years| (2000..2000 + years as u32).flat_map(|it| Span::new(it, it)).collect();
    let as_one = rewritten(YEARS.count(), &|years| vec![one_span(years)]);
    [("as one span each", as_one), ("year by year", rewritten(MOST_SPANS, &each_year))]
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
