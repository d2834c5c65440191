//! `lineup.input`: text to cases, one case at a time.

mod fast_path;
pub mod limits;
pub mod write;

use std::io::Read;
use std::ops::Range;
use std::str::FromStr;

use smallvec::SmallVec;

use super::diagnostic::{Diagnostic, Line, Parsed, Result, Warnings};
use super::lines::Lines;
use crate::base::Invalid;
use crate::base::RuleId::{self, LineupFormation, LineupInput, LineupSpan, LineupSquad};
use crate::base::setting::deserialize_from_text;
use crate::base::text::{is_blank, is_dash, quoted};
use crate::spec::lineup::model::{
    Case, Formation, Player, Role, SQUAD, Span, shirt_taken, wrong_size,
};

const FORMATION: &str = "three counts such as 4-4-2";

/// Reads every case of an input.
///
/// Fails at the first place that breaks `lineup.input`, `lineup.squad`, `lineup.span` or
/// `lineup.formation`. Input that only breaks `lineup.limits` is read, with warnings.
pub fn parse(input: &str) -> Result<Parsed<Vec<Case>>, Diagnostic> {
    let mut warnings = Warnings::default();
    let value = read(input.as_bytes(), &mut warnings).collect::<Result<_, _>>()?;
    Ok(Parsed { value, warnings: warnings.kept })
}

/// The cases of a stream of UTF-8, in constant memory. Nothing may be read after an error.
pub fn read(input: impl Read, warnings: &mut Warnings) -> impl Iterator<Item = Result<Case>> {
    let mut lines = Lines::new(input, LineupInput);
    std::iter::from_fn(move || case(&mut lines, warnings).transpose())
}

fn case(lines: &mut Lines<impl Read>, warnings: &mut Warnings) -> Result<Option<Case>> {
    let mut squad = Vec::with_capacity(SQUAD);
    lines.take(|text| fast_path::players(text, &mut squad))?;
    while let Some(line) = lines.next()? {
        let Some(cursor) = Some(Cursor::new(line)).filter(|it| !it.at_end()) else { continue };
        if squad.len() == SQUAD {
            let formation = formation(cursor).map_err(|cause| line.all(cause))?;
            limits::formation(formation).map_or(Ok(()), |cause| warnings.add(line.all(cause)))?;
            return Case::new(squad, formation).map(Some).map_err(|cause| line.all(cause));
        }
        if squad.is_empty() && is_closing_zero(cursor) {
            return close(lines, warnings).map(|()| None);
        }
        match player(cursor, &mut squad, warnings) {
            Ok(()) => {}
            Err(_) if is_closing_zero(cursor) || counts(cursor).is_some() => {
                return Err(line.all(wrong_size(squad.len())));
            }
            Err(error) => return Err(error),
        }
    }
    let unclosed = limits::beyond("the input ends without its closing `0`", "a last line `0`");
    match squad.len() {
        0 => warnings.add(lines.end().all(unclosed)).map(|()| None),
        SQUAD => Err(lines.end().all(no_formation())),
        players => Err(lines.end().all(wrong_size(players))),
    }
}

/// Reads on from the closing `0`, only to see that nothing is there.
fn close(lines: &mut Lines<impl Read>, warnings: &mut Warnings) -> Result<()> {
    let found = "everything after the closing `0` is ignored";
    let cause = limits::beyond(found, "the end of the input");
    loop {
        match lines.next() {
            Ok(None) => return Ok(()),
            Ok(Some(line)) if Cursor::new(line).at_end() => {}
            Ok(Some(line)) => return warnings.add(line.all(cause)),
            Err(_) => return warnings.add(lines.end().all(cause)),
        }
    }
}

fn is_closing_zero(mut cursor: Cursor) -> bool {
    cursor.number() == Some(0) && cursor.blanks() && cursor.at_end()
}

/// Adds the player on this line to the squad.
fn player(mut cursor: Cursor, squad: &mut Vec<Player>, warnings: &mut Warnings) -> Result<()> {
    let line = cursor.line;
    let mut warn = |part: &Range<usize>, cause: Option<Invalid>| {
        cause.map_or(Ok(()), |cause| warnings.add(line.at(part.clone(), cause)))
    };
    let (shirt, shirt_at) = shirt(&mut cursor)?;
    if squad.iter().any(|player| player.shirt() == shirt) {
        return Err(line.at(shirt_at, shirt_taken(squad, shirt)));
    }
    if cursor.at_end() {
        return Err(cursor.unexpected(cursor.at, LineupInput, "name", "a name, a role and spans"));
    }
    let name_at = cursor.word();
    let name = &line.text[name_at.clone()];
    let role = role(&mut cursor)?;
    warn(&shirt_at, limits::shirt(shirt))?;
    warn(&name_at, limits::name(name))?;

    let mut spans = SmallVec::<[Span; 4]>::new();
    while !cursor.at_end() {
        let (span, span_at) = span(&mut cursor)?;
        warn(&span_at, limits::span(span, &spans))?;
        spans.push(span);
    }
    let player = Player::new(shirt, name, role, spans.iter().cloned());
    player.map(|player| squad.push(player)).map_err(|cause| match cause.rule {
        LineupSquad => line.at(shirt_at, cause),
        LineupSpan => line.at(cursor.at..cursor.at, cause),
        _ => line.at(name_at, cause),
    })
}

fn shirt(cursor: &mut Cursor) -> Result<(u32, Range<usize>)> {
    let start = cursor.at;
    let (shirt, part) = (cursor.number(), start..cursor.at);
    let is_negative = part.is_empty() && cursor.dash_number().is_some();
    let (rule, expected) = match shirt {
        Some(shirt) if cursor.blanks() => return Ok((shirt, part)),
        _ if is_negative => (LineupSquad, "a shirt above zero"),
        _ => (LineupInput, "`shirt name role first-last`"),
    };
    Err(cursor.unexpected(start, rule, "shirt number", expected))
}

#[inline(always)]
fn role(cursor: &mut Cursor) -> Result<Role> {
    let start = cursor.at;
    let word = &cursor.line.text[cursor.word()];
    let expected = "G, D, M or S after a name of one word";
    let letter = word.bytes().next().filter(|_| word.len() == 1);
    let role = letter.and_then(|it| fast_path::ROLES[usize::from(it.to_ascii_uppercase())]);
    role.ok_or_else(|| cursor.unexpected(start, LineupInput, "role", expected))
}

#[inline(always)]
fn span(cursor: &mut Cursor) -> Result<(Span, Range<usize>)> {
    let start = cursor.at;
    let years = cursor.number().and_then(|first| Some((first, cursor.dash_number()?)));
    let part = start..cursor.at;
    let Some((first, last)) = years.filter(|_| cursor.blanks()) else {
        return Err(cursor.unexpected(start, LineupInput, "span", "two years such as 2001-2004"));
    };
    let span = Span::new(first, last).map_err(|cause| cursor.line.at(part.clone(), cause))?;
    Ok((span, part))
}

fn formation(cursor: Cursor) -> Result<Formation, Invalid> {
    let [back, middle, front] = counts(cursor).ok_or_else(|| not_a_formation(cursor))?;
    Formation::new(back, middle, front)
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
    } else if player(cursor, &mut Vec::new(), &mut Warnings::default()).is_ok() {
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
fn alone<T>(text: &str, read: fn(&mut Cursor) -> Result<T>) -> Result<T, Invalid> {
    let mut cursor = Cursor::new(Line { number: 1, text });
    let value = read(&mut cursor).map_err(|error| error.0.cause)?;
    let spare = format!("{} is spare", quoted(cursor.rest()));
    if cursor.at_end() { Ok(value) } else { Err(Invalid::new(LineupInput, spare, "one value")) }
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
        formation(Cursor::new(Line { number: 1, text }))
    }
}

deserialize_from_text!(Role);
deserialize_from_text!(Span);
deserialize_from_text!(Formation);

/// Steps through the words, numbers and dashes of a line.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    line: Line<'a>,
    at: usize,
}

impl<'a> Cursor<'a> {
    /// A cursor at the line's first word.
    fn new(line: Line<'a>) -> Self {
        let mut cursor = Cursor { line, at: 0 };
        cursor.blanks();
        cursor
    }

    fn at_end(&self) -> bool {
        self.at == self.line.text.len()
    }

    fn rest(&self) -> &'a str {
        &self.line.text[self.at..]
    }

    /// Passes the characters that pass the test, and says how many bytes they have. Stepping by bytes is
    /// quicker, so `is_usual` picks out the ASCII characters that are known to pass.
    #[inline(always)]
    fn pass(&mut self, is_usual: impl Fn(u8) -> bool, test: impl Fn(char) -> bool) -> usize {
        let (start, bytes) = (self.at, self.line.text.as_bytes());
        self.at += bytes[start..].iter().take_while(|&&byte| is_usual(byte)).count();
        if bytes.get(self.at).is_some_and(|&byte| !byte.is_ascii() || test(byte.into())) {
            self.at += self.rest().find(|c| !test(c)).unwrap_or(self.rest().len());
        }
        self.at - start
    }

    /// Passes any blanks. True if they, or the end of the line, close a word here.
    #[inline(always)]
    fn blanks(&mut self) -> bool {
        self.pass(|byte| byte == b' ' || byte == b'\t', is_blank) > 0 || self.at_end()
    }

    /// Passes a word and the blanks after it.
    #[inline(always)]
    fn word(&mut self) -> Range<usize> {
        let word = self.at..self.at + self.pass(|byte| byte.is_ascii_graphic(), |c| !is_blank(c));
        self.blanks();
        word
    }

    /// Passes digits. `None` if there are none, or too many.
    #[inline(always)]
    fn number(&mut self) -> Option<u32> {
        let (mut count, mut number) = (0, 0_u64);
        while let Some(digit @ b'0'..=b'9') = self.line.text.as_bytes().get(self.at + count) {
            number = (number * 10 + u64::from(digit - b'0')).min(1 << 32);
            count += 1;
        }
        self.at += count;
        number.try_into().ok().filter(|_| count > 0)
    }

    /// Passes a dash and the number after it.
    #[inline(always)]
    fn dash_number(&mut self) -> Option<u32> {
        self.blanks();
        self.at += self.rest().chars().next().filter(|&c| is_dash(c))?.len_utf8();
        self.blanks();
        self.number()
    }

    /// The error for the word at this byte, which is no `noun`.
    fn unexpected(self, at: usize, rule: RuleId, noun: &str, expected: &'static str) -> Diagnostic {
        let part = Cursor { at, ..self }.word();
        let word = &self.line.text[part.clone()];
        let huge = |digits: &str| !digits.is_empty() && digits.parse::<u32>().is_err();
        let cause = if word.is_empty() {
            Invalid::new(rule, format!("the line ends before the {noun}"), expected)
        } else if word.split(|c: char| !c.is_ascii_digit()).any(huge) {
            Invalid::new(rule, format!("{} is too large", quoted(word)), "at most 4294967295")
        } else {
            Invalid::new(rule, format!("{} is not a {noun}", quoted(word)), expected)
        };
        self.line.at(part, cause)
    }
}
