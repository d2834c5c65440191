//! Reads another program's output into answers, without judging them.

use std::ops::Range;

use crate::base::text::{is_blank, quoted, words};
use crate::lineup::model::{Case, Player};
use crate::lineup::render::IMPOSSIBLE;

/// What a program said about one case.
pub enum Claim<'a> {
    /// The line that starts with `IMPOSSIBLE`.
    Impossible(&'a str),
    /// Different members of the squad, in the order listed.
    Players(Vec<&'a Player>),
    /// Anything else, with the reason, and whether it starts with a member of the squad.
    Unreadable { why: String, begun: bool },
}

/// Splits an output into answers, each with the empty lines after it. Stops soon after `most`.
///
/// An answer ends at an empty line, or is an `IMPOSSIBLE` line. Rows with no empty line among them
/// are split into elevens if they divide evenly, and are otherwise one answer of the wrong size.
pub fn answers(output: &str, most: usize) -> Vec<Range<usize>> {
    let (mut starts, mut at, mut rows) = (Vec::new(), 0, 0);
    for line in lines(output).chain([""]) {
        if is_empty(line) || says_impossible(line) {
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

/// Each line with its end. On lines as short as these, `split_inclusive` is slower.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let (ends, mut start) = (memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1), 0);
    let lines =
        ends.chain([text.len()]).map(move |end| &text[std::mem::replace(&mut start, end)..end]);
    lines.filter(|line| !line.is_empty())
}

fn is_empty(line: &str) -> bool {
    line.chars().all(is_blank)
}

fn says_impossible(line: &str) -> bool {
    let start = line.trim_start_matches(is_blank).get(.."IMPOSSIBLE".len());
    start.is_some_and(|start| start.eq_ignore_ascii_case("IMPOSSIBLE"))
}

/// `lineup.complete`: matches an answer's rows to the squad by shirt.
pub fn claim<'a>(case: &'a Case, answer: &'a str) -> Claim<'a> {
    let mut lines = lines(answer).filter(|line| !is_empty(line)).peekable();
    match lines.next_if(|line| says_impossible(line)) {
        Some(line) => Claim::Impossible(line.trim_matches(is_blank)),
        None => players(lines.map(|line| member(case, line))),
    }
}

/// The same for an answer that is a list of shirts.
pub fn typed_claim<'a>(case: &'a Case, shirts: Option<&[u32]>) -> Claim<'a> {
    let member = |&shirt: &u32| {
        wearer(case, shirt).ok_or_else(|| format!("nobody in the squad wears shirt {shirt}"))
    };
    shirts.map_or(Claim::Impossible(IMPOSSIBLE), |shirts| players(shirts.iter().map(member)))
}

fn players<'a>(rows: impl Iterator<Item = Result<&'a Player, String>>) -> Claim<'a> {
    let mut listed = Vec::<&Player>::with_capacity(11);
    for row in rows {
        let why = match row {
            Ok(player) if listed.iter().all(|other| other.shirt() != player.shirt()) => {
                listed.push(player);
                continue;
            }
            Ok(player) => format!("shirt {} is listed twice", player.shirt()),
            Err(why) => why,
        };
        return Claim::Unreadable { why, begun: !listed.is_empty() };
    }
    Claim::Players(listed)
}

pub fn wearer(case: &Case, shirt: u32) -> Option<&Player> {
    case.squad().iter().find(|player| player.shirt() == shirt)
}

fn member<'a>(case: &'a Case, line: &str) -> Result<&'a Player, String> {
    let (mut words, row) = (words(line), || quoted(line.trim_matches(is_blank)));
    let shirt = words.next().and_then(|shirt| shirt.parse::<u32>().ok());
    let (Some(shirt), Some(name), Some(role), None) =
        (shirt, words.next(), words.next(), words.next())
    else {
        return Err(format!("{} cannot be read as `shirt name role`", row()));
    };
    let Some(player) = wearer(case, shirt) else {
        return Err(format!("{} is listed, but nobody in the squad wears shirt {shirt}", row()));
    };
    if name != player.name() || !role.chars().eq([player.role().letter()]) {
        let own = quoted(&format!("{shirt} {} {}", player.name(), player.role()));
        return Err(format!("{} is listed, but the squad has {own}", row()));
    }
    Ok(player)
}
