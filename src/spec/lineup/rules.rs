//! Who plays, who leads, and in what order they are listed.

use super::model::{Case, Lineup, Player, Role};

/// The lineup for a case, or `None` where the answer is `IMPOSSIBLE TO ARRANGE`.
pub fn select(case: &Case) -> Option<Lineup<'_>> {
    let picked = pick(case)?;
    let captain = captain(&picked);
    Some(Lineup { players: order(picked, captain) })
}

/// `lineup.pick`: the lowest shirts of each role fill its places.
/// `lineup.impossible`: there is no lineup if a role runs out.
/// `lineup.complete`: otherwise it has eleven different players of the squad.
fn pick(case: &Case) -> Option<Vec<&Player>> {
    let mut picked = Vec::new();
    for role in Role::ALL {
        let places = case.formation().places(role);
        let candidates = candidates(case, role);
        if candidates.len() < places {
            return None;
        }
        picked.extend(&candidates[..places]);
    }
    Some(picked)
}

/// The squad's players of one role, lowest shirt first.
pub fn candidates(case: &Case, role: Role) -> Vec<&Player> {
    let mut players: Vec<_> = case.squad().iter().filter(|player| player.role() == role).collect();
    players.sort_by_key(|player| player.shirt());
    players
}

impl Player {
    /// `lineup.record`: the years of every span, both ends included.
    pub fn record(&self) -> u64 {
        self.spans().iter().map(|span| u64::from(span.last() - span.first()) + 1).sum()
    }
}

/// `lineup.captain`, `lineup.captain-tie`: the longest record, and among equals the highest shirt.
fn captain<'a>(picked: &[&'a Player]) -> &'a Player {
    let best = picked.iter().max_by_key(|player| (player.record(), player.shirt()));
    best.expect("eleven are picked")
}

/// `lineup.order`: the captain, then the others by role and by shirt.
fn order<'a>(mut picked: Vec<&'a Player>, captain: &'a Player) -> Vec<&'a Player> {
    picked.retain(|player| player.shirt() != captain.shirt());
    picked.sort_by_key(|player| (player.role(), player.shirt()));
    picked.insert(0, captain);
    picked
}
