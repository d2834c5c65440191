//! The words for each fault that the lineup relations find.

use crate::base::text::{counted, joined, quoted};
use crate::spec::lineup::model::{Case, Player};
use crate::spec::lineup::relations::{Fault, captain, captain_tie, count, record, short_role};

/// What is wrong with an answer, and the lines of its case that show it.
pub struct Evidence<'a> {
    pub message: String,
    pub players: Vec<&'a Player>,
    pub shows_the_formation: bool,
}

impl<'a> Evidence<'a> {
    pub fn by_players(message: String, players: Vec<&'a Player>) -> Self {
        Evidence { message, players, shows_the_formation: false }
    }

    pub fn by_the_formation(message: String) -> Self {
        Evidence { message, players: Vec::new(), shows_the_formation: true }
    }
}

/// Puts a fault into words. `eleven` is empty for a fault that is found before the answer is known to be
/// complete.
pub fn describe<'a>(case: &'a Case, eleven: &[&'a Player], fault: Fault<'a>) -> Evidence<'a> {
    let formation = case.formation();
    match fault {
        Fault::NoRoleIsShort => Evidence::by_the_formation(format!(
            "no role is short for {formation}, but the program says it is impossible"
        )),
        Fault::RoleIsShort { role } => {
            let places = counted(formation.places(role), role.noun());
            let players = count(case.squad(), role);
            Evidence::by_the_formation(format!(
                "{formation} needs {places} and the squad has {players}, \
                 but the program lists players"
            ))
        }
        Fault::Stranger { shirt } => Evidence::by_players(stranger(shirt), Vec::new()),
        Fault::ListedTwice { shirt } => {
            Evidence::by_players(format!("shirt {shirt} is listed twice"), Vec::new())
        }
        Fault::NotEleven { listed } => not_eleven(case, &listed),
        Fault::WrongCount { role, picked } => {
            let places = counted(formation.places(role), role.noun());
            let remark = remark_on_the_first_row(case, eleven);
            Evidence::by_the_formation(format!(
                "{formation} plays {places}; the program picked {picked}{remark}"
            ))
        }
        Fault::LowerShirtLeftOut { picked, left_out } => {
            let message = format!(
                "the lowest shirts play, but the program picked shirt {} and left out shirt {}, \
                 also a {}{}",
                picked.shirt(),
                left_out.shirt(),
                left_out.role().noun(),
                remark_on_the_first_row(case, eleven),
            );
            Evidence::by_players(message, vec![left_out, picked])
        }
        Fault::LongerRecord { chosen } | Fault::HigherShirt { chosen } => {
            wrong_captain(chosen, eleven)
        }
        Fault::Swapped { above, below } => {
            let message = format!(
                "{} belongs above {}; the program lists them the other way round",
                shirt_and_role(below),
                shirt_and_role(above),
            );
            Evidence::by_players(message, vec![above, below])
        }
    }
}

pub fn stranger(shirt: u32) -> String {
    format!("nobody in the squad wears shirt {shirt}")
}

fn shirt_and_role(player: &Player) -> String {
    format!("shirt {} ({})", player.shirt(), player.role().noun())
}

/// Says who is spare and who is missing.
fn not_eleven<'a>(case: &'a Case, listed: &[&'a Player]) -> Evidence<'a> {
    // A few names point to the cause. Any more would hide it.
    const MOST_NAMED: usize = 3;

    // Where there is no lineup, nobody can be said to be missing from it. An answer that has players
    // there was found wrong before it came here.
    if short_role(case).is_some() {
        return Evidence::by_players("the lineup has no players".to_owned(), Vec::new());
    }

    let spare = listed.iter().copied().filter(|player| is_substitute(case, player));
    let should_play = case.squad().iter().filter(|player| !is_substitute(case, player));
    let missing = should_play.filter(|player| !listed.contains(player));
    let named: Vec<&Player> = spare.chain(missing).take(MOST_NAMED).collect();

    let size = counted(listed.len(), "player");
    let details = joined(named.iter().map(|player| spare_or_missing(player, listed)), "; ");
    Evidence::by_players(format!("the lineup has {size}, not 11: {details}"), named)
}

fn spare_or_missing(player: &Player, listed: &[&Player]) -> String {
    let who = format!("shirt {}, {},", player.shirt(), quoted(player.name()));
    let has_a_namesake = listed.iter().any(|other| other.name() == player.name());
    match listed.iter().position(|&other| other == player) {
        Some(0) => format!("the first row, {who} is a substitute"),
        Some(_) => format!("{who} is a substitute"),
        None if has_a_namesake => format!("{who} is missing, though a namesake is listed"),
        None => format!("{who} is missing"),
    }
}

/// If only the first row is a substitute, the program has probably taken its captain from the whole squad.
fn remark_on_the_first_row(case: &Case, eleven: &[&Player]) -> String {
    let others_belong = !eleven[1..].iter().any(|player| is_substitute(case, player));
    if is_substitute(case, eleven[0]) && others_belong {
        return format!("; the first row, shirt {}, is a substitute", eleven[0].shirt());
    }
    String::new()
}

/// Whether lower shirts fill all the places of this player's role.
fn is_substitute(case: &Case, player: &Player) -> bool {
    let lower = case.squad().iter().filter(|other| other.shirt() < player.shirt());
    count(lower, player.role()) >= case.formation().places(player.role())
}

/// Names the rightful captain, who is the one player for whom both relations hold.
fn wrong_captain<'a>(chosen: &'a Player, eleven: &[&'a Player]) -> Evidence<'a> {
    let rightful = eleven
        .iter()
        .find(|player| captain(player, eleven).is_ok() && captain_tie(player, eleven).is_ok())
        .expect("every eleven has a captain");

    let right = rightful.shirt();
    let wrong = chosen.shirt();
    let its_years = counted(record(rightful), "year");
    let reason = if record(rightful) == record(chosen) {
        format!("shirt {wrong} and shirt {right} both have {its_years}")
    } else {
        format!("shirt {right} has {its_years} and shirt {wrong} has {}", record(chosen))
    };
    let message = format!("{reason}, so shirt {right} is captain; the program chose shirt {wrong}");
    Evidence::by_players(message, vec![rightful, chosen])
}
