//! Reads another program's output into answers, without judging them.

use std::ops::Range;

use crate::base::text::{counted, is_blank, quoted};
use crate::lineup::model::{Case, Player};

/// What a program said about one case.
pub(super) enum Claim<'a> {
    /// The line that starts with `IMPOSSIBLE`.
    Impossible(&'a str),
    /// Eleven different members of the squad, in the order printed.
    Lineup(Vec<&'a Player>),
    /// Anything else, with the reason, and whether it starts with a member of the squad.
    Incomplete { why: String, begun: bool },
}

/// Splits an output into answers, each with the empty lines after it. Stops soon after `most`.
///
/// An answer ends at an empty line, or is an `IMPOSSIBLE` line. Rows with no empty line among them
/// are split into elevens if they divide evenly, and are otherwise one answer of the wrong size.
pub(super) fn answers(output: &str, most: usize) -> Vec<Range<usize>> {
    let (mut starts, mut at, mut rows) = (Vec::new(), 0, 0);
    for line in output.split_inclusive('\n').chain([""]) {
        if words(line).next().is_none() || says_impossible(line) {
            if rows % 11 != 0 {
                starts.truncate(starts.len() - rows / 11);
            }
            rows = 0;
            starts.extend(says_impossible(line).then_some(at));
            if starts.len() > most {
                break;
            }
        } else {
            starts.extend((rows % 11 == 0).then_some(at));
            rows += 1;
        }
        at += line.len();
    }
    // Empty lines above the first answer belong to it.
    starts.iter_mut().take(1).for_each(|first| *first = 0);
    let ends = starts.iter().skip(1).copied().chain([output.len()]);
    starts.iter().zip(ends).map(|(&start, end)| start..end).collect()
}

pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_blank).filter(|word| !word.is_empty())
}

fn says_impossible(line: &str) -> bool {
    let start = line.trim_start_matches(is_blank).get(.."IMPOSSIBLE".len());
    start.is_some_and(|start| start.eq_ignore_ascii_case("IMPOSSIBLE"))
}

/// `lineup.complete`: matches an answer's rows to the squad by shirt.
pub(super) fn claim<'a>(case: &'a Case, answer: &'a str) -> Claim<'a> {
    let mut players = Vec::with_capacity(11);
    for line in
        answer.lines().map(|line| line.trim_matches(is_blank)).filter(|line| !line.is_empty())
    {
        if says_impossible(line) {
            return Claim::Impossible(line);
        }
        match member(case, line, &players) {
            Ok(player) => players.push(player),
            Err(why) => return Claim::Incomplete { why, begun: !players.is_empty() },
        }
    }
    match players.len() {
        11 => Claim::Lineup(players),
        rows => Claim::Incomplete {
            why: format!("the lineup has {}, not 11", counted(rows, "player")),
            begun: true,
        },
    }
}

fn member<'a>(case: &'a Case, line: &str, listed: &[&Player]) -> Result<&'a Player, String> {
    let mut words = words(line);
    let shirt = words.next().and_then(|shirt| shirt.parse::<u32>().ok());
    let (Some(shirt), Some(name), Some(role), None) =
        (shirt, words.next(), words.next(), words.next())
    else {
        return Err(format!("{} cannot be read as `shirt name role`", quoted(line)));
    };
    let Some(player) = case.squad().iter().find(|player| player.shirt() == shirt) else {
        return Err(format!("{} is listed, but nobody in the squad wears {shirt}", quoted(line)));
    };
    if name != player.name() || !role.chars().eq([player.role().letter()]) {
        let own = quoted(&format!("{shirt} {} {}", player.name(), player.role().letter()));
        return Err(format!("{} is listed, but the squad has {own}", quoted(line)));
    }
    if listed.iter().any(|other| other.shirt() == shirt) {
        return Err(format!("{shirt} is listed twice"));
    }
    Ok(player)
}
