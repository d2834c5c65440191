//! Generates cases.
//!
//! The formation comes first. For `4-4-2`, the squad gets the eleven roles that fill it, or too few of one
//! role if the case is to be impossible. Substitutes make it up to 22. Shirts, names and careers are then
//! chosen apart from the roles, and dealt out.

use std::iter;
use std::sync::LazyLock;

use fastrand::Rng;
use smol_str::SmolStr;

use super::careers::Careers;
use crate::parse::lineup::limits::{HIGHEST_SHIRT, LONGEST_NAME};
use crate::spec::lineup::model::{Case, Formation, Player, Role, SQUAD};
use crate::strategy::random::{one_in, pick, word};

/// The two extreme shirts, and two that come in the wrong order if they are sorted as text.
const EDGE_SHIRTS: &[u32] = &[1, 9, 10, HIGHEST_SHIRT];

static FORMATIONS: LazyLock<Vec<Formation>> = LazyLock::new(|| {
    let mut formations = Vec::new();
    for defenders in 1..=8 {
        for midfielders in 1..=9 - defenders {
            let strikers = 10 - defenders - midfielders;
            let formation = Formation::new(defenders, midfielders, strikers);
            formations.push(formation.expect("the counts add up to ten"));
        }
    }
    formations
});

/// The 36 formations with at least one of each role.
pub fn formations() -> impl Iterator<Item = Formation> {
    FORMATIONS.iter().copied()
}

/// A case in any formation. One in six is impossible.
pub fn generate(rng: &mut Rng) -> Case {
    let formation = pick(rng, &FORMATIONS);
    let short = if one_in(rng, 6) { Some(pick(rng, &Role::ALL)) } else { None };
    generate_for(rng, formation, short)
}

/// A case in this formation, which can be arranged unless a role is to be `short`.
pub fn generate_for(rng: &mut Rng, formation: Formation, short: Option<Role>) -> Case {
    let roles = roles(rng, formation, short);
    let shirts = shirts(rng);
    let names = names(rng);
    let careers = Careers::generate(rng);

    let mut squad = Vec::with_capacity(SQUAD);
    for index in 0..SQUAD {
        let name = &names[index % names.len()];
        let player = Player::new(shirts[index], name, roles[index], careers.spans(rng));
        squad.push(player.expect("a legal player"));
    }
    Case::new(squad, formation).expect("a legal case")
}

/// The role of each player.
fn roles(rng: &mut Rng, formation: Formation, short: Option<Role>) -> Vec<Role> {
    let mut roles = Vec::with_capacity(SQUAD);
    for role in Role::ALL {
        let places = formation.places(role);
        let players = if short == Some(role) { too_few(rng, places) } else { places };
        roles.extend(iter::repeat_n(role, players));
    }

    // The substitutes come from some of the roles, which leaves the others exactly full.
    let mut spare_roles = Role::ALL.to_vec();
    spare_roles.retain(|&role| short != Some(role));
    rng.shuffle(&mut spare_roles);
    spare_roles.truncate(pick(rng, &[1, 2, 3, 3, 4, 4, 4, 4]));
    roles.resize_with(SQUAD, || pick(rng, &spare_roles));

    rng.shuffle(&mut roles);
    roles
}

/// A number of players that does not fill these places. Mostly it is just one too few.
fn too_few(rng: &mut Rng, places: usize) -> usize {
    let lacking = if one_in(rng, 4) { rng.usize(1..=places) } else { 1 };
    places - lacking
}

/// A different shirt for each player. At times they include the edge shirts, as far as the pool has them.
fn shirts(rng: &mut Rng) -> Vec<u32> {
    let mut pool = shirt_pool(rng);
    let wanted = if one_in(rng, 3) { EDGE_SHIRTS } else { &[] };

    // Each chosen shirt moves to the front of the pool.
    for index in 0..SQUAD {
        let unchosen = &mut pool[index..];
        // The first turns each take one of the wanted shirts. The others take any.
        let edge =
            wanted.get(index).and_then(|edge| unchosen.iter().position(|shirt| shirt == edge));
        let chosen = edge.unwrap_or_else(|| rng.usize(..unchosen.len()));
        unchosen.swap(0, chosen);
    }

    pool.truncate(SQUAD);
    rng.shuffle(&mut pool);
    pool
}

/// The shirts to choose from: at times only high ones, or exactly 1 to 22, and mostly all.
fn shirt_pool(rng: &mut Rng) -> Vec<u32> {
    if one_in(rng, 12) {
        (HIGHEST_SHIRT - 25..=HIGHEST_SHIRT).collect()
    } else if one_in(rng, 4) {
        (1..).take(SQUAD).collect()
    } else {
        (1..=HIGHEST_SHIRT).collect()
    }
}

/// At times there are fewer names than players, which makes namesakes.
fn names(rng: &mut Rng) -> Vec<SmolStr> {
    let count = if one_in(rng, 5) { pick(rng, &[1, 3, 11, 21]) } else { SQUAD };
    (0..count).map(|_| name(rng)).collect()
}

/// A name that is sometimes as short or as long as a name can be.
fn name(rng: &mut Rng) -> SmolStr {
    let is_extreme = one_in(rng, 12);
    let length = if is_extreme { pick(rng, &[1, LONGEST_NAME]) } else { rng.u32(2..=12) as usize };
    word(rng, length)
}
