//! The second definition: each rule as a relation between a case and a claimed answer.
//!
//! Nothing here sorts players, takes a maximum or calls `rules`.

use super::reader::Claim;
use crate::RuleId::{
    self, LineupCaptain, LineupCaptainTie, LineupComplete, LineupImpossible, LineupOrder,
    LineupPick,
};
use crate::base::text::{counted, joined, quoted, words};
use crate::lineup::model::{Case, Player, Role};
use crate::lineup::render::{IMPOSSIBLE, push_answer};

/// How a relation fails: in words, and which players show it.
type Wrong<'a> = Option<(String, Vec<&'a Player>)>;

/// The rules that this claim puts to the test, each with what is wrong, if anything is.
pub fn relations<'a>(case: &'a Case, claim: &Claim<'a>) -> Vec<(RuleId, Wrong<'a>)> {
    let only = |rule, message: String| vec![(rule, Some((message, Vec::new())))];
    match (claim, shortage(case)) {
        (Claim::Impossible(line), Some(_)) if is_worded_rightly(line) => {
            vec![(LineupImpossible, None)]
        }
        (Claim::Impossible(line), Some(_)) => {
            only(LineupImpossible, format!("the program says {}, not `{IMPOSSIBLE}`", quoted(line)))
        }
        (Claim::Impossible(_), None) => {
            let formation = case.formation();
            only(
                LineupImpossible,
                format!("no role is short for {formation}, but the program says it is impossible"),
            )
        }
        (Claim::Players(listed), Some(_)) if listed.is_empty() => {
            only(LineupComplete, "the lineup has no players".into())
        }
        (Claim::Players(_) | Claim::Unreadable { begun: true, .. }, Some(shortage)) => {
            only(LineupImpossible, format!("{shortage}, but the program lists players"))
        }
        (Claim::Unreadable { why, .. }, _) => only(LineupComplete, why.clone()),
        (Claim::Players(listed), None) if listed.len() != 11 => {
            vec![(LineupComplete, wrong_size(case, listed))]
        }
        (Claim::Players(eleven), None) => {
            let years: Vec<usize> = eleven.iter().map(|player| years(player)).collect();
            let captain = captain(eleven, &years);
            let is_tied = captain.is_none() && years[1..].contains(&years[0]);
            let mut relations = vec![
                (LineupPick, pick(case, eleven)),
                (LineupCaptain, captain),
                (LineupOrder, order(eleven)),
            ];
            relations.extend(is_tied.then(|| (LineupCaptainTie, captain_tie(eleven, &years))));
            relations
        }
    }
}

/// `lineup.impossible`: some role has fewer players than places.
pub fn shortage(case: &Case) -> Option<String> {
    let formation = case.formation();
    Role::ALL.into_iter().find_map(|role| {
        let (has, needs) = (count(case.squad(), role), formation.places(role));
        (has < needs).then(|| {
            format!("{formation} needs {} and the squad has {has}", counted(needs, role.noun()))
        })
    })
}

fn is_worded_rightly(line: &str) -> bool {
    words(&line.to_ascii_uppercase()).eq(words(IMPOSSIBLE))
}

/// A substitute has as many lower shirts in their role as the role has places.
fn is_substitute(case: &Case, player: &Player) -> bool {
    let lower = case.squad().iter().filter(|other| other.shirt() < player.shirt());
    count(lower, player.role()) >= case.formation().places(player.role())
}

/// `lineup.complete`: there are not eleven players. Says who is spare and who is missing.
fn wrong_size<'a>(case: &'a Case, listed: &[&'a Player]) -> Wrong<'a> {
    // A few names point to the cause. Any more would hide it.
    const MOST_NAMED: usize = 3;
    let spare = listed.iter().copied().filter(|player| is_substitute(case, player));
    let missing = case
        .squad()
        .iter()
        .filter(|player| !is_substitute(case, player) && !listed.contains(player));
    let named: Vec<&Player> = spare.chain(missing).take(MOST_NAMED).collect();
    let describe = |&player: &&Player| {
        let who = format!("shirt {}, {},", player.shirt(), quoted(player.name()));
        match listed.iter().position(|other| *other == player) {
            Some(0) => format!("the first row, {who} is a substitute"),
            Some(_) => format!("{who} is a substitute"),
            None if listed.iter().any(|other| other.name() == player.name()) => {
                format!("{who} is missing, though a namesake is listed")
            }
            None => format!("{who} is missing"),
        }
    };
    let details = joined(named.iter().map(describe), "; ");
    Some((format!("the lineup has {}, not 11: {details}", counted(listed.len(), "player")), named))
}

/// `lineup.pick`: every role has its places filled, and nobody left out has a lower shirt.
fn pick<'a>(case: &'a Case, eleven: &[&'a Player]) -> Wrong<'a> {
    let formation = case.formation();
    let miscounted = Role::ALL.into_iter().find_map(|role| {
        let (listed, places) = (count(eleven.iter().copied(), role), formation.places(role));
        (listed != places).then(|| {
            let places = counted(places, role.noun());
            (format!("{formation} plays {places}; the program picked {listed}"), Vec::new())
        })
    });
    let shirts: [u32; 11] = std::array::from_fn(|at| eleven[at].shirt());
    let is_left_out = |player: &&Player| !shirts.contains(&player.shirt());
    let passed_over = |out: &'a Player| {
        let picked = eleven
            .iter()
            .find(|picked| picked.role() == out.role() && picked.shirt() > out.shirt())?;
        let (noun, low, high) = (out.role().noun(), out.shirt(), picked.shirt());
        let message = format!(
            "the lowest shirts play, but the program picked shirt {high} and left out shirt {low}, also a {noun}"
        );
        Some((message, vec![out, *picked]))
    };
    let (mut message, players) =
        miscounted.or_else(|| case.squad().iter().filter(is_left_out).find_map(passed_over))?;
    if eleven.iter().rposition(|player| is_substitute(case, player)) == Some(0) {
        message += &format!("; the first row, shirt {}, is a substitute", eleven[0].shirt());
    }
    Some((message, players))
}

/// The player who yields the captaincy to nobody: no other has more years, or as many and a higher
/// shirt.
fn unbeaten<'a>(eleven: &[&'a Player], years: &[usize]) -> (&'a Player, usize) {
    let all = || eleven.iter().copied().zip(years.iter().copied());
    let yields = |&(one, own): &(&Player, usize)| {
        all().any(|(other, theirs)| theirs > own || (theirs == own && other.shirt() > one.shirt()))
    };
    all().find(|one| !yields(one)).expect("shirts differ")
}

/// `lineup.captain`: nobody listed has more years than the first.
fn captain<'a>(eleven: &[&'a Player], years: &[usize]) -> Wrong<'a> {
    years.iter().any(|&other| other > years[0]).then(|| {
        let ((rival, most), fewer) = (unbeaten(eleven, years), years[0]);
        let (most, right, chosen) = (counted(most, "year"), rival.shirt(), eleven[0].shirt());
        let message = format!(
            "shirt {right} has {most} and shirt {chosen} has {fewer}, so shirt {right} is captain; the program chose shirt {chosen}"
        );
        (message, vec![rival, eleven[0]])
    })
}

/// `lineup.captain-tie`: nobody with as many years as the first has a higher shirt.
fn captain_tie<'a>(eleven: &[&'a Player], years: &[usize]) -> Wrong<'a> {
    let chosen = eleven[0].shirt();
    let mut equals = eleven.iter().zip(years).filter(|(_, own)| **own == years[0]);
    equals.any(|(other, _)| other.shirt() > chosen).then(|| {
        let (rival, most) = unbeaten(eleven, years);
        let (most, right) = (counted(most, "year"), rival.shirt());
        let message = format!(
            "shirt {chosen} and shirt {right} both have {most}, so shirt {right} is captain; the program chose shirt {chosen}"
        );
        (message, vec![rival, eleven[0]])
    })
}

/// `lineup.order`: below the captain, each row comes after the one above by role and shirt.
fn order<'a>(eleven: &[&'a Player]) -> Wrong<'a> {
    let place = |player: &Player| (player.role(), player.shirt());
    let pair = eleven[1..].windows(2).find(|pair| place(pair[1]).cmp(&place(pair[0])).is_lt())?;
    let [above, below] = [pair[0], pair[1]]
        .map(|player| format!("shirt {} ({})", player.shirt(), player.role().noun()));
    Some((
        format!("{below} belongs above {above}; the program lists them the other way round"),
        pair.to_vec(),
    ))
}

/// `lineup.layout`: laying out what was read must give the text back.
pub fn laid_out(claim: &Claim) -> Option<String> {
    let mut text = String::with_capacity(256);
    match claim {
        Claim::Impossible(line) if is_worded_rightly(line) => push_answer(&mut text, None),
        Claim::Players(eleven) if eleven.len() == 11 => push_answer(&mut text, Some(eleven)),
        _ => return None,
    }
    Some(text)
}

/// `lineup.record`: the years are counted, one by one.
fn years(player: &Player) -> usize {
    player.spans().iter().map(|span| (span.first()..=span.last()).count()).sum()
}

fn count<'a>(players: impl IntoIterator<Item = &'a Player>, role: Role) -> usize {
    players.into_iter().filter(|player| player.role() == role).count()
}
