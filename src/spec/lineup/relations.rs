//! The second definition: each rule as a relation between a case and a claimed answer.
//!
//! `rules` works the answer out. A relation is handed one, and either holds or gives the fault. Nothing
//! here sorts players, takes a maximum or calls `rules`, so the two are unlikely to share a mistake.
//!
//! An answer conforms if `impossible` holds and, where it lists players, `complete` gives an eleven for which
//! all the others hold.

use super::model::{Case, ELEVEN, Player, Role};
use super::render::push_answer;

/// A claimed answer to one case, right or wrong.
pub enum Selection {
    Impossible,
    /// In the order listed, captain first.
    Shirts(Vec<u32>),
}

/// Why a relation does not hold.
pub enum Fault<'a> {
    /// The answer is "impossible", although every role has enough players.
    NoRoleIsShort,
    /// The answer lists players, although this role has too few.
    RoleIsShort { role: Role },
    /// Nobody in the squad wears this shirt.
    Stranger { shirt: u32 },
    /// This shirt is in the answer more than once.
    ListedTwice { shirt: u32 },
    /// The answer lists more or fewer than eleven.
    NotEleven { listed: Vec<&'a Player> },
    /// The formation has more or fewer places for this role.
    WrongCount { role: Role, picked: usize },
    /// Of two players in one role, the higher shirt plays and the lower does not.
    LowerShirtLeftOut { picked: &'a Player, left_out: &'a Player },
    /// One of the eleven has more years than the chosen captain.
    LongerRecord { chosen: &'a Player },
    /// One of the eleven has as many years as the chosen captain, and a higher shirt.
    HigherShirt { chosen: &'a Player },
    /// Two neighbouring rows are the wrong way round.
    Swapped { above: &'a Player, below: &'a Player },
}

/// `lineup.pick`: every role has its places filled, and nobody left out of it has a lower shirt.
pub fn pick<'a>(case: &'a Case, eleven: &[&'a Player]) -> Result<(), Fault<'a>> {
    for role in Role::ALL {
        let picked = count(eleven.iter().copied(), role);
        if picked != case.formation().places(role) {
            return Err(Fault::WrongCount { role, picked });
        }
    }
    for left_out in case.squad().iter().filter(|player| !eleven.contains(player)) {
        for &picked in eleven {
            if picked.role() == left_out.role() && picked.shirt() > left_out.shirt() {
                return Err(Fault::LowerShirtLeftOut { picked, left_out });
            }
        }
    }
    Ok(())
}

/// `lineup.impossible`: the answer is "impossible" exactly when some role is short.
pub fn impossible<'a>(case: &Case, selection: &Selection) -> Result<(), Fault<'a>> {
    match (selection, short_role(case)) {
        (Selection::Impossible, None) => Err(Fault::NoRoleIsShort),
        (Selection::Shirts(_), Some(role)) => Err(Fault::RoleIsShort { role }),
        _ => Ok(()),
    }
}

/// A role that has fewer players than places.
pub fn short_role(case: &Case) -> Option<Role> {
    Role::ALL.into_iter().find(|&role| count(case.squad(), role) < case.formation().places(role))
}

/// `lineup.complete`: the shirts are those of eleven different players of the squad. Gives the eleven.
pub fn complete<'a>(case: &'a Case, shirts: &[u32]) -> Result<Vec<&'a Player>, Fault<'a>> {
    let listed = members(case, shirts)?;
    if listed.len() != ELEVEN {
        return Err(Fault::NotEleven { listed });
    }
    Ok(listed)
}

/// The different players of the squad who wear these shirts.
pub fn members<'a>(case: &'a Case, shirts: &[u32]) -> Result<Vec<&'a Player>, Fault<'a>> {
    let mut listed = Vec::new();
    for &shirt in shirts {
        let player = wearer(case, shirt).ok_or(Fault::Stranger { shirt })?;
        if listed.contains(&player) {
            return Err(Fault::ListedTwice { shirt });
        }
        listed.push(player);
    }
    Ok(listed)
}

/// `lineup.record`, worked out anew so as not to trust `rules`: the years are counted one by one.
pub fn record(player: &Player) -> usize {
    player.spans().iter().map(|span| (span.first()..=span.last()).count()).sum()
}

/// `lineup.captain`: none of the eleven has more years than the chosen one.
pub fn captain<'a>(chosen: &'a Player, eleven: &[&Player]) -> Result<(), Fault<'a>> {
    for other in eleven {
        if record(other) > record(chosen) {
            return Err(Fault::LongerRecord { chosen });
        }
    }
    Ok(())
}

/// `lineup.captain-tie`: none of the eleven with as many years has a higher shirt.
pub fn captain_tie<'a>(chosen: &'a Player, eleven: &[&Player]) -> Result<(), Fault<'a>> {
    for other in eleven {
        if record(other) == record(chosen) && other.shirt() > chosen.shirt() {
            return Err(Fault::HigherShirt { chosen });
        }
    }
    Ok(())
}

/// `lineup.order`: below the captain, each row comes after the one above it by role, and then by shirt.
pub fn order<'a>(eleven: &[&'a Player]) -> Result<(), Fault<'a>> {
    for &[above, below] in eleven[1..].array_windows() {
        if (below.role(), below.shirt()) < (above.role(), above.shirt()) {
            return Err(Fault::Swapped { above, below });
        }
    }
    Ok(())
}

/// `lineup.layout`: an answer is printed as this text, which lays out its own values, right or wrong.
/// One that is not complete has no layout.
pub fn laid_out(case: &Case, selection: &Selection) -> Option<String> {
    let eleven = match selection {
        Selection::Impossible => None,
        Selection::Shirts(shirts) => Some(complete(case, shirts).ok()?),
    };
    let mut text = String::new();
    push_answer(&mut text, eleven.as_deref());
    Some(text)
}

/// The player of the squad who wears this shirt.
pub fn wearer(case: &Case, shirt: u32) -> Option<&Player> {
    case.squad().iter().find(|player| player.shirt() == shirt)
}

/// How many of these players have this role.
pub fn count<'a>(players: impl IntoIterator<Item = &'a Player>, role: Role) -> usize {
    players.into_iter().filter(|player| player.role() == role).count()
}
