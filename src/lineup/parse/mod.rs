//! `lineup.input`: text to cases, one case at a time.

mod cursor;
mod fast_path;
pub(super) mod limits;

use std::io::Read;
use std::ops::Range;
use std::str::FromStr;

use self::cursor::Cursor;
use self::fast_path::SPAN_LENGTH;
use crate::RuleId::{LineupFormation, LineupInput, LineupSpan, LineupSquad};
use crate::base::diagnostic::Warnings;
use crate::base::lines::{Line, Lines};
use crate::base::text::{is_blank, is_dash, quoted};
use crate::lineup::model::{
    Case, Formation, Player, Role, SQUAD, Span, Spans, free_shirt, wrong_size,
};
use crate::{Diagnostic, Invalid, Parsed};

const FORMATION: &str = "three counts such as 4-4-2";

/// Reads every case of an input.
///
/// Fails at the first place that breaks `lineup.input`, `lineup.squad`, `lineup.span` or
/// `lineup.formation`. Input that only breaks `lineup.limits` is read, with warnings.
pub fn parse(input: &str) -> Result<Parsed<Vec<Case>>, Diagnostic> {
    let mut warnings = Warnings::default();
    let value = Reader::new(input.as_bytes(), &mut warnings).collect::<Result<_, _>>()?;
    Ok(Parsed { value, warnings: warnings.kept })
}

/// The cases of a stream, in constant memory. The first error is the last item.
pub struct Reader<'w, R> {
    lines: Lines<R>,
    warnings: &'w mut Warnings,
    finished: bool,
}

impl<R: Read> Iterator for Reader<'_, R> {
    type Item = Result<Case, Diagnostic>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = if self.finished { None } else { self.case().transpose() };
        self.finished = !matches!(item, Some(Ok(_)));
        item
    }
}

impl<'w, R: Read> Reader<'w, R> {
    /// Reads UTF-8 from `input`, and adds to `warnings` as it goes.
    pub fn new(input: R, warnings: &'w mut Warnings) -> Self {
        Reader { lines: Lines::new(input, LineupInput), warnings, finished: false }
    }

    fn case(&mut self) -> Result<Option<Case>, Diagnostic> {
        let mut squad = Vec::with_capacity(SQUAD);
        loop {
            // An input is written one way throughout, so a miss is not tried again in its squad.
            if squad.is_empty() {
                self.fast_players(&mut squad);
            }
            let Some(line) = self.lines.next()? else { break };
            let Some(cursor) = Cursor::new(line) else { continue };
            if squad.len() == SQUAD {
                let formation = formation(cursor, self.warnings)?;
                return Ok(Some(Case::checked_already(squad, formation)));
            }
            match player(cursor, &squad, self.warnings) {
                Ok(player) => squad.push(player),
                Err(_) if squad.is_empty() && is_closing_zero(cursor) => return self.close(),
                Err(_) if is_closing_zero(cursor) || counts(cursor).is_some() => {
                    return Err(line.all(wrong_size(squad.len())));
                }
                Err(error) => return Err(error),
            }
        }
        let end = self.lines.end();
        match squad.len() {
            0 => self.warnings.add(end.all(limits::no_closing_zero())).map(|()| None),
            SQUAD => Err(end.all(no_formation())),
            players => Err(end.all(wrong_size(players))),
        }
    }

    /// Starts a squad with players, for as long as the fast path takes their lines and their shirts are free.
    fn fast_players(&mut self, squad: &mut Vec<Player>) {
        let bit = |player: &Player| 1_u128 << player.shirt();
        let mut worn = 0;
        while squad.len() < SQUAD
            && let Some((player, length)) = fast_path::player(self.lines.peek())
            && worn & bit(&player) == 0
        {
            worn |= bit(&player);
            squad.push(player);
            self.lines.skip(length);
        }
    }

    /// Reads on from the closing `0`, only to see that nothing is there.
    fn close(&mut self) -> Result<Option<Case>, Diagnostic> {
        let warning = loop {
            match self.lines.next() {
                Ok(None) => return Ok(None),
                Ok(Some(line)) if Cursor::new(line).is_none() => {}
                Ok(Some(line)) => break line.all(limits::text_after_closing_zero()),
                Err(_) => break self.lines.end().all(limits::text_after_closing_zero()),
            }
        };
        self.warnings.add(warning).map(|()| None)
    }
}

fn is_closing_zero(mut cursor: Cursor) -> bool {
    cursor.number() == Some(0) && cursor.blanks() && cursor.at_end()
}

fn player(
    mut cursor: Cursor,
    squad: &[Player],
    warnings: &mut Warnings,
) -> Result<Player, Diagnostic> {
    let line = cursor.line;
    let mut warn = |part: &Range<usize>, cause: Option<Invalid>| match cause {
        Some(cause) => warnings.add(line.at(part.clone(), cause)),
        None => Ok(()),
    };
    let (shirt, shirt_at) = shirt(&mut cursor)?;
    free_shirt(shirt, squad).map_err(|cause| line.at(shirt_at.clone(), cause))?;
    if cursor.at_end() {
        return Err(cursor.unexpected(LineupInput, "name", "a name, a role and spans"));
    }
    let name_at = cursor.word();
    let name = &line.text[name_at.clone()];
    let role = role(&mut cursor)?;
    warn(&shirt_at, limits::shirt(shirt))?;
    warn(&name_at, limits::name(name))?;

    let (mut spans, mut latest) = (Spans::new(), 0);
    while !cursor.at_end() {
        let (span, span_at) = span(&mut cursor)?;
        if !limits::is_next_span(span, &spans, latest) {
            warn(&span_at, limits::span(span, &spans))?;
        }
        latest = latest.max(span.last());
        spans.push(span);
    }
    Player::from_parts(shirt, name, role, spans).map_err(|cause| match cause.rule {
        LineupSquad => line.at(shirt_at, cause),
        LineupSpan => line.at(cursor.at..cursor.at, cause),
        _ => line.at(name_at, cause),
    })
}

#[inline]
fn shirt(cursor: &mut Cursor) -> Result<(u32, Range<usize>), Diagnostic> {
    let start = *cursor;
    let (shirt, part) = (cursor.number(), start.at..cursor.at);
    match shirt {
        Some(shirt) if cursor.blanks() => Ok((shirt, part)),
        _ if start.rest().starts_with(is_dash) && { start }.dash_number().is_some() => {
            Err(start.unexpected(LineupSquad, "shirt number", "a shirt above zero"))
        }
        _ => Err(start.unexpected(LineupInput, "shirt number", "`shirt name role first-last`")),
    }
}

#[inline]
fn role(cursor: &mut Cursor) -> Result<Role, Diagnostic> {
    let start = *cursor;
    let role = match cursor.line.text.as_bytes()[cursor.word()] {
        [letter] => fast_path::ROLES[usize::from(letter.to_ascii_uppercase())],
        _ => None,
    };
    role.ok_or_else(|| {
        start.unexpected(LineupInput, "role", "G, D, M or S after a name of one word")
    })
}

#[inline]
fn span(cursor: &mut Cursor) -> Result<(Span, Range<usize>), Diagnostic> {
    let start = *cursor;
    let years = match cursor.rest().as_bytes().first_chunk().and_then(fast_path::years) {
        Some(years) if !cursor.rest()[SPAN_LENGTH..].starts_with(|c: char| c.is_ascii_digit()) => {
            cursor.at += SPAN_LENGTH;
            Some(years)
        }
        _ => cursor.number().and_then(|first| Some((first, cursor.dash_number()?))),
    };
    let part = start.at..cursor.at;
    match years {
        Some((first, last)) if cursor.blanks() => match Span::new(first, last) {
            Ok(span) => Ok((span, part)),
            Err(cause) => Err(start.line.at(part, cause)),
        },
        _ => Err(start.unexpected(LineupInput, "span", "two years such as 2001-2004")),
    }
}

fn formation(cursor: Cursor, warnings: &mut Warnings) -> Result<Formation, Diagnostic> {
    let line = cursor.line;
    let Some([defenders, midfielders, strikers]) = counts(cursor) else {
        return Err(line.all(not_a_formation(cursor)));
    };
    let formation =
        Formation::new(defenders, midfielders, strikers).map_err(|cause| line.all(cause))?;
    if let Some(cause) = limits::formation(formation) {
        warnings.add(line.all(cause))?;
    }
    Ok(formation)
}

/// The numbers of a line `d-m-s`.
fn counts(mut cursor: Cursor) -> Option<[usize; 3]> {
    let counts = [cursor.number()?, cursor.dash_number()?, cursor.dash_number()?];
    cursor.blanks();
    cursor.at_end().then_some(counts.map(|count| count as usize))
}

fn not_a_formation(cursor: Cursor) -> Invalid {
    if is_closing_zero(cursor) {
        no_formation()
    } else if player(cursor, &[], &mut Warnings::default()).is_ok() {
        Invalid::new(LineupSquad, "this is a 23rd player", "a formation after 22 players")
    } else {
        let text = quoted(cursor.rest().trim_end_matches(is_blank));
        Invalid::new(LineupFormation, format!("{text} is not a formation"), FORMATION)
    }
}

fn no_formation() -> Invalid {
    Invalid::new(LineupFormation, "the squad has no formation", FORMATION)
}

/// Reads a text that is one value and nothing else, as it would be read in a line of input.
fn alone<T>(
    text: &str,
    read: impl FnOnce(&mut Cursor) -> Result<T, Diagnostic>,
) -> Result<T, Invalid> {
    let mut cursor = Cursor { line: Line { number: 1, text }, at: 0 };
    cursor.blanks();
    let value = read(&mut cursor).map_err(|error| error.0.cause)?;
    match cursor.at_end() {
        true => Ok(value),
        false => Err(Invalid::new(
            LineupInput,
            format!("{} is spare", quoted(cursor.rest())),
            "one value",
        )),
    }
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
        alone(text, span).map(|(span, _)| span)
    }
}

impl FromStr for Formation {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Formation, Invalid> {
        alone(text, |cursor| {
            let formation = formation(*cursor, &mut Warnings::default());
            cursor.at = text.len();
            formation
        })
    }
}
