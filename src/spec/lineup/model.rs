//! Players, formations and cases. Constructors validate, so every value here is legal input.

use std::fmt;

use smallvec::SmallVec;
use smol_str::SmolStr;

use crate::base::Invalid;
use crate::base::RuleId::{LineupFormation, LineupInput, LineupSpan, LineupSquad};
use crate::base::text::{counted, is_blank, is_in_word, quoted};

pub const SQUAD: usize = 22;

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
        ['G', 'D', 'M', 'S'][self as usize]
    }

    pub(crate) fn noun(self) -> &'static str {
        ["goalkeeper", "defender", "midfielder", "striker"][self as usize]
    }
}

/// The years from `first` to `last`, both included. As text it is `2001-2004`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    first: u32,
    last: u32,
}

impl Span {
    /// Fails with `lineup.span` if `last` is before `first`.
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

/// A member of a squad. It displays as its line of input.
#[derive(Clone, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Player {
    shirt: u32,
    name: SmolStr,
    role: Role,
    spans: SmallVec<[Span; 4]>,
}

impl Player {
    /// Fails with `lineup.squad` for shirt 0, with `lineup.input` unless the name is one printable
    /// word, and with `lineup.span` if there is no span.
    pub fn new(
        shirt: u32,
        name: &str,
        role: Role,
        spans: impl IntoIterator<Item = Span>,
    ) -> Result<Player, Invalid> {
        let player = Player { shirt, name: name.into(), role, spans: SmallVec::from_iter(spans) };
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

/// How many defenders, midfielders and strikers play beside the goalkeeper. As text it is `4-4-2`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Formation([usize; 3]);

impl Formation {
    /// Fails with `lineup.formation` unless the counts add up to ten.
    pub fn new(defenders: usize, midfielders: usize, strikers: usize) -> Result<Self, Invalid> {
        let formation = Formation([defenders, midfielders, strikers]);
        let total = defenders.saturating_add(midfielders).saturating_add(strikers);
        if total != 10 {
            let found = format!("the formation {formation} adds up to {total}");
            return Err(Invalid::new(LineupFormation, found, "counts that add up to ten"));
        }
        Ok(formation)
    }

    /// How many players of this role play.
    pub fn places(self, role: Role) -> usize {
        let Formation([defenders, midfielders, strikers]) = self;
        [1, defenders, midfielders, strikers][role as usize]
    }
}

impl fmt::Display for Formation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Formation([defenders, midfielders, strikers]) = self;
        write!(f, "{defenders}-{midfielders}-{strikers}")
    }
}

/// A squad of 22 and the formation that it is to play in. It displays as its 23 lines of input.
#[derive(Clone, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Case {
    squad: Vec<Player>,
    formation: Formation,
}

impl Case {
    /// Fails with `lineup.squad` unless there are 22 players with different shirts.
    pub fn new(squad: Vec<Player>, formation: Formation) -> Result<Case, Invalid> {
        if squad.len() != SQUAD {
            return Err(wrong_size(squad.len()));
        }
        let shirts: [u32; SQUAD] = std::array::from_fn(|at| squad[at].shirt);
        for at in (0..SQUAD).filter(|&at| shirts[..at].contains(&shirts[at])) {
            free_shirt(shirts[at], &squad[..at])?;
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

fn not_a_word(name: &str) -> Invalid {
    let unprintable = Invalid::unless_printable(name, LineupInput).err();
    let spaced = Invalid::new(LineupInput, format!("{} is no name", quoted(name)), "one word");
    unprintable.filter(|_| !name.contains(is_blank)).unwrap_or(spaced)
}

pub fn wrong_size(players: usize) -> Invalid {
    Invalid::new(LineupSquad, format!("the squad has {}", counted(players, "player")), "22 players")
}

pub fn free_shirt(shirt: u32, others: &[Player]) -> Result<(), Invalid> {
    let Some(other) = others.iter().find(|other| other.shirt == shirt) else { return Ok(()) };
    let found = format!("{} already wears shirt {shirt}", quoted(other.name()));
    Err(Invalid::new(LineupSquad, found, "a different shirt for each player"))
}

/// The eleven who play. It displays as its eleven rows.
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
