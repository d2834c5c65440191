//! Players, formations and cases. Constructors validate, so the rules can answer for every value here,
//! even one that is past the contest's `lineup.limits`.

use std::fmt;

use smallvec::SmallVec;
use smol_str::SmolStr;

use crate::base::Invalid;
use crate::base::RuleId::{LineupFormation, LineupInput, LineupSpan, LineupSquad};
use crate::base::invalid::require_printable;
use crate::base::setting::{debug_as_text, serialize_as_text};
use crate::base::text::{counted, is_blank, is_in_word, joined, quoted, small_string};

/// The number of players in a squad.
pub const SQUAD: usize = 22;
/// How many of them play.
pub const ELEVEN: usize = 11;

/// Where a player plays. Roles compare in the order in which a lineup lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    /// `G`
    Goalkeeper,
    /// `D`
    Defender,
    /// `M`
    Midfielder,
    /// `S`
    Striker,
}

impl Role {
    /// The four roles, from goalkeeper to striker.
    pub const ALL: [Role; 4] = [Role::Goalkeeper, Role::Defender, Role::Midfielder, Role::Striker];

    /// `G`, `D`, `M` or `S`.
    pub fn letter(self) -> char {
        match self {
            Role::Goalkeeper => 'G',
            Role::Defender => 'D',
            Role::Midfielder => 'M',
            Role::Striker => 'S',
        }
    }

    pub(crate) fn noun(self) -> &'static str {
        match self {
            Role::Goalkeeper => "goalkeeper",
            Role::Defender => "defender",
            Role::Midfielder => "midfielder",
            Role::Striker => "striker",
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

serialize_as_text!(Role);

/// The years from `first` to `last`, both included. As text it is `2001-2004`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    first: u32,
    last: u32,
}

impl Span {
    /// # Errors
    ///
    /// `lineup.span`, if `last` is before `first`.
    pub fn new(first: u32, last: u32) -> Result<Span, Invalid> {
        if last < first {
            let found = format!("the span {first}-{last} ends before it starts");
            return Err(Invalid::new(LineupSpan, found, "the earlier year first"));
        }
        Ok(Span { first, last })
    }

    /// The first year.
    pub fn first(self) -> u32 {
        self.first
    }

    /// The last year.
    pub fn last(self) -> u32 {
        self.last
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.first, self.last)
    }
}

debug_as_text!(Span);
serialize_as_text!(Span);

/// A member of a squad. It displays as its line of input.
#[derive(Clone, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Player {
    shirt: u32,
    name: SmolStr,
    role: Role,
    /// Up to four spans need no allocation.
    spans: SmallVec<[Span; 4]>,
}

impl Player {
    /// # Errors
    ///
    /// `lineup.squad` for shirt 0, `lineup.input` unless the name is one printable word, and
    /// `lineup.span` if there is no span.
    pub fn new(
        shirt: u32,
        name: &str,
        role: Role,
        spans: impl IntoIterator<Item = Span>,
    ) -> Result<Player, Invalid> {
        let player =
            Player { shirt, name: small_string(name), role, spans: SmallVec::from_iter(spans) };
        if shirt == 0 {
            return Err(Invalid::new(LineupSquad, "a player wears shirt 0", "a shirt above zero"));
        }
        if name.is_empty() || !name.chars().all(is_in_word) {
            return Err(not_a_word(name));
        }
        if player.spans.is_empty() {
            let found = format!("{} has no span of years", quoted(name));
            return Err(Invalid::new(LineupSpan, found, "a span such as 2001-2004"));
        }
        Ok(player)
    }

    /// The shirt number.
    pub fn shirt(&self) -> u32 {
        self.shirt
    }

    /// The name, which team-mates may share.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The role.
    pub fn role(&self) -> Role {
        self.role
    }

    /// The spans of years in the team, in input order.
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {} {}", self.shirt, self.name, self.role, joined(&self.spans, " "))
    }
}

debug_as_text!(Player);

/// Why this name is not one printable word.
fn not_a_word(name: &str) -> Invalid {
    if !name.contains(is_blank)
        && let Err(unprintable) = require_printable(name, LineupInput)
    {
        return unprintable;
    }
    Invalid::new(LineupInput, format!("{} is no name", quoted(name)), "one word")
}

/// How many defenders, midfielders and strikers play beside the goalkeeper. As text it is `4-4-2`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Formation {
    defenders: usize,
    midfielders: usize,
    strikers: usize,
}

impl Formation {
    /// # Errors
    ///
    /// `lineup.formation`, unless the counts add up to ten.
    pub fn new(defenders: usize, midfielders: usize, strikers: usize) -> Result<Self, Invalid> {
        let formation = Formation { defenders, midfielders, strikers };
        let total = defenders.saturating_add(midfielders).saturating_add(strikers);
        if total != 10 {
            let found = format!("the formation {formation} adds up to {total}");
            return Err(Invalid::new(LineupFormation, found, "counts that add up to ten"));
        }
        Ok(formation)
    }

    /// How many players of this role play.
    pub fn places(self, role: Role) -> usize {
        match role {
            Role::Goalkeeper => 1,
            Role::Defender => self.defenders,
            Role::Midfielder => self.midfielders,
            Role::Striker => self.strikers,
        }
    }
}

impl fmt::Display for Formation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}-{}", self.defenders, self.midfielders, self.strikers)
    }
}

debug_as_text!(Formation);
serialize_as_text!(Formation);

/// A squad of 22 and the formation that it is to play in. It displays as its 23 lines of input.
#[derive(Clone, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Case {
    squad: Vec<Player>,
    formation: Formation,
}

impl Case {
    /// # Errors
    ///
    /// `lineup.squad`, unless there are 22 players with different shirts.
    pub fn new(squad: Vec<Player>, formation: Formation) -> Result<Case, Invalid> {
        if squad.len() != SQUAD {
            return Err(wrong_size(squad.len()));
        }
        let shirts: [u32; SQUAD] = std::array::from_fn(|index| squad[index].shirt);
        for (index, shirt) in shirts.iter().enumerate() {
            if shirts[..index].contains(shirt) {
                return Err(shirt_taken(&squad, *shirt));
            }
        }
        Ok(Case { squad, formation })
    }

    /// The 22 players, in input order.
    pub fn squad(&self) -> &[Player] {
        &self.squad
    }

    /// The formation.
    pub fn formation(&self) -> Formation {
        self.formation
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", joined(&self.squad, "\n"), self.formation)
    }
}

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Case {} ", self.formation)?;
        f.debug_list().entries(&self.squad).finish()
    }
}

pub fn wrong_size(players: usize) -> Invalid {
    Invalid::new(LineupSquad, format!("the squad has {}", counted(players, "player")), "22 players")
}

/// The error for a second player in a shirt that one of these wears.
pub fn shirt_taken(players: &[Player], shirt: u32) -> Invalid {
    let wearer = players.iter().find(|player| player.shirt == shirt).expect("the shirt is worn");
    let found = format!("{} already wears shirt {shirt}", quoted(wearer.name()));
    Invalid::new(LineupSquad, found, "a different shirt for each player")
}

/// The eleven who play. It displays as its eleven rows of output.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Lineup<'a> {
    pub(super) players: Vec<&'a Player>,
}

impl<'a> Lineup<'a> {
    /// The captain.
    pub fn captain(&self) -> &'a Player {
        self.players[0]
    }

    /// The eleven as they are listed, captain first.
    pub fn players(&self) -> &[&'a Player] {
        &self.players
    }

    /// Their shirts, in the same order.
    pub fn shirts(&self) -> Vec<u32> {
        self.players.iter().map(|player| player.shirt).collect()
    }
}
