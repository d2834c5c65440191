//! The second definition: each rule as a relation between a case and a claimed answer.
//!
//! Nothing here sorts players, takes a maximum or calls `rules`.

use super::model::{Case, Player, Role};
use super::render::push_answer;
use crate::base::RuleId::{
    self, LineupCaptain, LineupCaptainTie, LineupComplete, LineupImpossible, LineupOrder,
    LineupPick,
};
use crate::base::text::{counted, joined, quoted};

/// A claimed answer to one case, right or wrong.
pub enum Selection {
    Impossible,
    /// In the order listed, captain first.
    Shirts(Vec<u32>),
}

/// How a relation fails: in words, and the players who show it. `None` if it holds.
pub type Evidence<'a> = Option<(String, Vec<&'a Player>)>;

/// The rules that this answer puts to the test, each with what is wrong, if anything is.
pub fn relations<'a>(case: &'a Case, selection: &Selection) -> Vec<(RuleId, Evidence<'a>)> {
    let only = |rule, message: String| vec![(rule, Some((message, Vec::new())))];
    let shirts = match (selection, shortage(case)) {
        (Selection::Impossible, Some(_)) => return vec![(LineupImpossible, None)],
        (Selection::Impossible, None) => {
            let fact = format!("no role is short for {}", case.formation());
            let message = fact + ", but the program says it is impossible";
            return only(LineupImpossible, message);
        }
        (Selection::Shirts(shirts), Some(shortage)) => match shirts.first() {
            None => return only(LineupComplete, "the lineup has no players".into()),
            Some(&shirt) if wearer(case, shirt).is_none() => shirts,
            Some(_) => return only(LineupImpossible, shortage + ", but the program lists players"),
        },
        (Selection::Shirts(shirts), None) => shirts,
    };
    let eleven = match members(case, shirts) {
        Err(message) => return only(LineupComplete, message),
        Ok(listed) if listed.len() != 11 => return vec![(LineupComplete, miscount(case, &listed))],
        Ok(eleven) => eleven,
    };
    let captain = captain(&eleven);
    let has_equal = eleven[1..].iter().any(|other| years(other) == years(eleven[0]));
    let tie = (captain.is_none() && has_equal).then(|| (LineupCaptainTie, captain_tie(&eleven)));
    let pick = (LineupPick, pick(case, &eleven));
    [pick, (LineupCaptain, captain), (LineupOrder, order(&eleven))].into_iter().chain(tie).collect()
}

/// `lineup.impossible`: some role has fewer players than places.
pub fn shortage(case: &Case) -> Option<String> {
    let formation = case.formation();
    let has = |role| count(case.squad(), role);
    let short = Role::ALL.into_iter().find(|&role| has(role) < formation.places(role))?;
    let needs = counted(formation.places(short), short.noun());
    Some(format!("{formation} needs {needs} and the squad has {}", has(short)))
}

/// `lineup.complete`: the shirts are those of different members of the squad.
pub fn members<'a>(case: &'a Case, shirts: &[u32]) -> Result<Vec<&'a Player>, String> {
    let member = |(at, &shirt)| match wearer(case, shirt) {
        None => Err(format!("nobody in the squad wears shirt {shirt}")),
        Some(_) if shirts[..at].contains(&shirt) => Err(format!("shirt {shirt} is listed twice")),
        Some(player) => Ok(player),
    };
    shirts.iter().enumerate().map(member).collect()
}

/// `lineup.complete`: there are not eleven players. Says who is spare and who is missing.
fn miscount<'a>(case: &'a Case, listed: &[&'a Player]) -> Evidence<'a> {
    // A few names point to the cause. Any more would hide it.
    const MOST_NAMED: usize = 3;
    let spare = listed.iter().copied().filter(|player| is_substitute(case, player));
    let is_missing = |player: &&Player| !is_substitute(case, player) && !listed.contains(player);
    let missing = case.squad().iter().filter(is_missing);
    let named: Vec<&Player> = spare.chain(missing).take(MOST_NAMED).collect();
    let describe = |&player: &&Player| {
        let who = format!("shirt {}, {},", player.shirt(), quoted(player.name()));
        let has_namesake = listed.iter().any(|other| other.name() == player.name());
        match listed.iter().position(|other| *other == player) {
            Some(0) => format!("the first row, {who} is a substitute"),
            Some(_) => format!("{who} is a substitute"),
            None if has_namesake => format!("{who} is missing, though a namesake is listed"),
            None => format!("{who} is missing"),
        }
    };
    let details = joined(named.iter().map(describe), "; ");
    Some((format!("the lineup has {}, not 11: {details}", counted(listed.len(), "player")), named))
}

/// `lineup.pick`: every role has its places filled, and nobody left out has a lower shirt.
fn pick<'a>(case: &'a Case, eleven: &[&'a Player]) -> Evidence<'a> {
    let formation = case.formation();
    let miscounted = |role| {
        let listed = count(eleven.iter().copied(), role);
        (listed != formation.places(role)).then(|| {
            let places = counted(formation.places(role), role.noun());
            (format!("{formation} plays {places}; the program picked {listed}"), Vec::new())
        })
    };
    let wrongly_left_out = |out: &'a Player| {
        let is_behind = |one: &&&Player| one.role() == out.role() && one.shirt() > out.shirt();
        let picked = eleven.iter().find(is_behind)?;
        let choice = format!("picked shirt {} and left out shirt {}", picked.shirt(), out.shirt());
        let noun = out.role().noun();
        let message = format!("the lowest shirts play, but the program {choice}, also a {noun}");
        Some((message, vec![out, *picked]))
    };
    let is_left_out = |player: &&Player| eleven.iter().all(|one| one.shirt() != player.shirt());
    let mut left_out = case.squad().iter().filter(is_left_out);
    let wrong = Role::ALL.into_iter().find_map(miscounted);
    let (mut message, players) = wrong.or_else(|| left_out.find_map(wrongly_left_out))?;
    if eleven.iter().rposition(|player| is_substitute(case, player)) == Some(0) {
        message += &format!("; the first row, shirt {}, is a substitute", eleven[0].shirt());
    }
    Some((message, players))
}

/// A substitute has as many lower shirts in their role as the role has places.
fn is_substitute(case: &Case, player: &Player) -> bool {
    let lower = case.squad().iter().filter(|other| other.shirt() < player.shirt());
    count(lower, player.role()) >= case.formation().places(player.role())
}

/// `lineup.record`: the years are counted, one by one.
fn years(player: &Player) -> usize {
    player.spans().iter().map(|span| (span.first()..=span.last()).count()).sum()
}

/// `lineup.captain`: nobody listed has more years than the first.
fn captain<'a>(eleven: &[&'a Player]) -> Evidence<'a> {
    let own = years(eleven[0]);
    eleven.iter().find(|other| years(other) > own)?;
    wrong_captain(eleven, |right, most, chosen| {
        format!("shirt {right} has {most} and shirt {chosen} has {own}")
    })
}

/// `lineup.captain-tie`: a player yields to one with more years, or with as many and a higher shirt.
fn yields(player: &Player, to: &Player) -> bool {
    years(to) > years(player) || (years(to) == years(player) && to.shirt() > player.shirt())
}

/// The first yields to nobody, given that nobody has more years.
fn captain_tie<'a>(eleven: &[&'a Player]) -> Evidence<'a> {
    eleven.iter().find(|other| yields(eleven[0], other))?;
    wrong_captain(eleven, |right, most, chosen| {
        format!("shirt {chosen} and shirt {right} both have {most}")
    })
}

/// Names the player who yields to nobody. `why` gets their shirt and years, and the chosen shirt.
fn wrong_captain<'a>(
    eleven: &[&'a Player],
    why: impl Fn(u32, String, u32) -> String,
) -> Evidence<'a> {
    let unbeaten = eleven.iter().find(|one| !eleven.iter().any(|other| yields(one, other)))?;
    let [right, chosen] = [unbeaten, eleven[0]].map(Player::shirt);
    let why = why(right, counted(years(unbeaten), "year"), chosen);
    let message = format!("{why}, so shirt {right} is captain; the program chose shirt {chosen}");
    Some((message, vec![unbeaten, eleven[0]]))
}

/// `lineup.order`: below the captain, each row comes after the one above by role and shirt.
fn order<'a>(eleven: &[&'a Player]) -> Evidence<'a> {
    let place = |player: &Player| (player.role(), player.shirt());
    let pair = eleven[1..].array_windows().find(|[above, below]| place(below) < place(above))?;
    let [above, below] = pair.map(|one| format!("shirt {} ({})", one.shirt(), one.role().noun()));
    let fact = format!("{below} belongs above {above}");
    Some((fact + "; the program lists them the other way round", pair.to_vec()))
}

/// `lineup.layout`: an answer is printed as laying out its own values gives it. `None` if it is not
/// complete.
pub fn laid_out(case: &Case, selection: &Selection) -> Option<String> {
    let eleven = match selection {
        Selection::Impossible => None,
        Selection::Shirts(shirts) => {
            Some(members(case, shirts).ok().filter(|all| all.len() == 11)?)
        }
    };
    let mut text = String::new();
    push_answer(&mut text, eleven.as_deref());
    Some(text)
}

pub fn wearer(case: &Case, shirt: u32) -> Option<&Player> {
    case.squad().iter().find(|player| player.shirt() == shirt)
}

fn count<'a>(players: impl IntoIterator<Item = &'a Player>, role: Role) -> usize {
    players.into_iter().filter(|player| player.role() == role).count()
}
