//! `lineup.input`: the full parser for one line. It is a player, a formation or the closing `0`.
//!
//! `9 PlayerA M 2000-2001 2003-2006` is read from left to right, and an error points at the first field that
//! is wrong.

use std::ops::Range;
use std::str::FromStr;

use smallvec::SmallVec;

use super::cursor::Cursor;
use super::fast_path::ROLES;
use super::limits;
use crate::base::Invalid;
use crate::base::RuleId::{LineupFormation, LineupInput, LineupSpan, LineupSquad};
use crate::base::setting::deserialize_from_text;
use crate::base::text::{is_blank, quoted};
use crate::parse::diagnostic::{Line, Result, Warnings};
use crate::spec::lineup::model::{Formation, Player, Role, Span, shirt_taken};

const A_FORMATION: &str = "three counts such as 4-4-2";

/// A value, and the bytes of the line that it was read from.
struct Field<T> {
    value: T,
    part: Range<usize>,
}

/// Adds the player on this line to the squad.
pub fn add_player(
    mut cursor: Cursor,
    squad: &mut Vec<Player>,
    warnings: &mut Warnings,
) -> Result<()> {
    let line = cursor.line;
    let shirt = shirt(&mut cursor)?;
    if squad.iter().any(|player| player.shirt() == shirt.value) {
        return Err(line.at(shirt.part, shirt_taken(squad, shirt.value)));
    }
    let name = name(&mut cursor)?;
    let role = role(&mut cursor)?;

    if let Some(cause) = limits::shirt(shirt.value) {
        warnings.add(line.at(shirt.part.clone(), cause))?;
    }
    if let Some(cause) = limits::name(name.value) {
        warnings.add(line.at(name.part.clone(), cause))?;
    }

    let mut spans = SmallVec::<[Span; 4]>::new();
    while !cursor.is_at_end() {
        let span = span(&mut cursor)?;
        if let Some(cause) = limits::span(span.value, &spans) {
            warnings.add(line.at(span.part, cause))?;
        }
        spans.push(span.value);
    }

    match Player::new(shirt.value, name.value, role, spans.iter().copied()) {
        Ok(player) => squad.push(player),
        Err(cause) => {
            let part = match cause.rule {
                LineupSquad => shirt.part,
                LineupSpan => cursor.at..cursor.at,
                _ => name.part,
            };
            return Err(line.at(part, cause));
        }
    }
    Ok(())
}

fn shirt(cursor: &mut Cursor) -> Result<Field<u32>> {
    let start = *cursor;
    let number = cursor.number();
    let part = start.at..cursor.at;
    if let Some(value) = number
        && cursor.end_word()
    {
        return Ok(Field { value, part });
    }

    let is_negative = part.is_empty() && cursor.dash_and_number().is_some();
    if is_negative {
        return Err(start.unexpected(LineupSquad, "shirt number", "a shirt above zero"));
    }
    Err(start.unexpected(LineupInput, "shirt number", "`shirt name role first-last`"))
}

fn name<'a>(cursor: &mut Cursor<'a>) -> Result<Field<&'a str>> {
    if cursor.is_at_end() {
        return Err(cursor.unexpected(LineupInput, "name", "a name, a role and spans"));
    }
    let part = cursor.word();
    Ok(Field { value: &cursor.line.text[part.clone()], part })
}

#[expect(clippy::inline_always, reason = "it runs for each player, and is short")]
#[inline(always)]
fn role(cursor: &mut Cursor) -> Result<Role> {
    let start = *cursor;
    let word = &cursor.line.text.as_bytes()[cursor.word()];
    if let [letter] = word
        && let Some(role) = ROLES[usize::from(letter.to_ascii_uppercase())]
    {
        return Ok(role);
    }
    Err(start.unexpected(LineupInput, "role", "G, D, M or S after a name of one word"))
}

#[expect(clippy::inline_always, reason = "it runs for each span, and is short")]
#[inline(always)]
fn span(cursor: &mut Cursor) -> Result<Field<Span>> {
    let start = *cursor;
    if let Some(first) = cursor.number()
        && let Some(last) = cursor.dash_and_number()
    {
        let part = start.at..cursor.at;
        if cursor.end_word() {
            return match Span::new(first, last) {
                Ok(value) => Ok(Field { value, part }),
                Err(cause) => Err(start.line.at(part, cause)),
            };
        }
    }
    Err(start.unexpected(LineupInput, "span", "two years such as 2001-2004"))
}

/// Reads the line that follows a full squad. If it is no formation, the error says what else it is.
pub fn formation(cursor: Cursor) -> Result<Formation, Invalid> {
    if let Some([defenders, midfielders, strikers]) = three_counts(cursor) {
        return Formation::new(defenders, midfielders, strikers);
    }
    if is_closing_zero(cursor) {
        return Err(no_formation());
    }
    if add_player(cursor, &mut Vec::new(), &mut Warnings::default()).is_ok() {
        let expected = "a formation after 22 players";
        return Err(Invalid::new(LineupSquad, "this is a 23rd player", expected));
    }
    let text = quoted(cursor.rest().trim_end_matches(is_blank));
    Err(Invalid::new(LineupFormation, format!("{text} is not a formation"), A_FORMATION))
}

pub fn no_formation() -> Invalid {
    Invalid::new(LineupFormation, "the squad has no formation", A_FORMATION)
}

/// The numbers of a line such as `4-4-2`, whatever they add up to.
pub fn three_counts(mut cursor: Cursor) -> Option<[usize; 3]> {
    let counts = [cursor.number()?, cursor.dash_and_number()?, cursor.dash_and_number()?];
    cursor.pass_blanks();
    if !cursor.is_at_end() {
        return None;
    }
    Some(counts.map(|count| count as usize))
}

pub fn is_closing_zero(mut cursor: Cursor) -> bool {
    cursor.number() == Some(0) && cursor.end_word() && cursor.is_at_end()
}

/// Reads a text that is one field and nothing else, as that field would be read in a line.
fn alone<T>(text: &str, read: fn(&mut Cursor) -> Result<T>) -> Result<T, Invalid> {
    let mut cursor = Cursor::new(Line { number: 1, text });
    let value = read(&mut cursor).map_err(|error| error.0.cause)?;
    if !cursor.is_at_end() {
        let found = format!("{} is spare", quoted(cursor.rest()));
        return Err(Invalid::new(LineupInput, found, "one value"));
    }
    Ok(value)
}

impl FromStr for Role {
    type Err = Invalid;

    /// Reads `G`, `D`, `M` or `S`, in either case.
    fn from_str(text: &str) -> Result<Role, Invalid> {
        alone(text, role)
    }
}

impl FromStr for Span {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Span, Invalid> {
        Ok(alone(text, span)?.value)
    }
}

impl FromStr for Formation {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Formation, Invalid> {
        formation(Cursor::new(Line { number: 1, text }))
    }
}

deserialize_from_text!(Role);
deserialize_from_text!(Span);
deserialize_from_text!(Formation);
