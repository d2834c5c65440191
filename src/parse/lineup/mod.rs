//! `lineup.input`: text to cases, one case at a time.
//!
//! A case is 22 lines such as `9 PlayerA M 2000-2001`, and then one such as `4-4-2`. The `fast_path` takes as
//! many players as it can. Each line that it leaves is read by `fields`, which steps along it with a `cursor`
//! and warns of what is beyond the contest's `limits`. A line `0` ends the input.

mod cursor;
mod fast_path;
mod fields;
pub mod limits;
pub mod write;

use std::io::Read;

use self::cursor::Cursor;
use super::diagnostic::{Diagnostic, Parsed, Result, Warnings};
use super::lines::Lines;
use crate::base::RuleId::LineupInput;
use crate::spec::lineup::model::{Case, Player, SQUAD, wrong_size};

/// Reads every case of an input. Input that only breaks `lineup.limits` is read, with warnings.
///
/// # Errors
///
/// Fails at the first place that breaks `lineup.input`, `lineup.squad`, `lineup.span` or
/// `lineup.formation`.
pub fn parse(input: &str) -> Result<Parsed<Vec<Case>>, Diagnostic> {
    let mut warnings = Warnings::default();
    let value = read(input.as_bytes(), &mut warnings).collect::<Result<_>>()?;
    Ok(Parsed { value, warnings: warnings.kept })
}

/// The cases of a stream of UTF-8, in constant memory. The caller must stop at the first error.
pub fn read(input: impl Read, warnings: &mut Warnings) -> impl Iterator<Item = Result<Case>> {
    let mut lines = Lines::new(input, LineupInput);
    std::iter::from_fn(move || next_case(&mut lines, warnings).transpose())
}

/// The next case, or `None` if the input has no more.
fn next_case(lines: &mut Lines<impl Read>, warnings: &mut Warnings) -> Result<Option<Case>> {
    let mut squad = Vec::with_capacity(SQUAD);
    let bytes = fast_path::players(lines.peek()?, &mut squad);
    lines.skip(squad.len(), bytes);

    while let Some(line) = lines.next()? {
        let cursor = Cursor::new(line);
        if cursor.is_at_end() {
            continue;
        }
        if squad.len() == SQUAD {
            return with_formation(squad, cursor, warnings).map(Some);
        }
        if squad.is_empty() && fields::is_closing_zero(cursor) {
            warn_of_more_text(lines, warnings)?;
            return Ok(None);
        }
        if let Err(error) = fields::add_player(cursor, &mut squad, warnings) {
            if fields::is_closing_zero(cursor) || fields::three_counts(cursor).is_some() {
                return Err(line.all(wrong_size(squad.len())));
            }
            return Err(error);
        }
    }

    let end = lines.end();
    match squad.len() {
        0 => warnings.add(end.all(limits::no_closing_zero()))?,
        SQUAD => return Err(end.all(fields::no_formation())),
        players => return Err(end.all(wrong_size(players))),
    }
    Ok(None)
}

/// The case of a full squad and the formation at the cursor.
fn with_formation(squad: Vec<Player>, cursor: Cursor, warnings: &mut Warnings) -> Result<Case> {
    let line = cursor.line;
    let formation = fields::formation(cursor).map_err(|cause| line.all(cause))?;
    if let Some(cause) = limits::formation(formation) {
        warnings.add(line.all(cause))?;
    }
    Case::new(squad, formation).map_err(|cause| line.all(cause))
}

/// Reads on from the closing `0`, only to see that nothing is there. What is there need not even be text.
fn warn_of_more_text(lines: &mut Lines<impl Read>, warnings: &mut Warnings) -> Result<()> {
    let cause = limits::text_after_closing_zero();
    loop {
        match lines.next() {
            Ok(None) => return Ok(()),
            Ok(Some(line)) if Cursor::new(line).is_at_end() => {}
            Ok(Some(line)) => return warnings.add(line.all(cause)),
            Err(_) => return warnings.add(lines.end().all(cause)),
        }
    }
}
