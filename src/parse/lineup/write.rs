//! The way back: cases as plain input, and as `Display`, `Debug` and serde show them.

use std::fmt;

use crate::base::setting::{as_text, debug_as_text};
use crate::base::text::{joined, push_number};
#[cfg(feature = "serde")]
use crate::spec::lineup::model::Lineup;
use crate::spec::lineup::model::{Case, Formation, Player, Role, Span};
use crate::spec::lineup::render::push_player;

/// These cases as plain input, with the closing `0`.
pub fn input(cases: &[Case]) -> String {
    const USUAL_CASE: usize = 1024;
    let mut out = String::with_capacity(USUAL_CASE * cases.len());
    for case in cases {
        for player in case.squad() {
            push_player(&mut out, player);
            for span in player.spans() {
                out.push(' ');
                push_number(&mut out, span.first());
                out.push('-');
                push_number(&mut out, span.last());
            }
            out.push('\n');
        }
        out += &format!("{}\n", case.formation());
    }
    out + "0\n"
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {} {}", self.shirt(), self.name(), self.role(), joined(self.spans(), " "))
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", joined(self.squad(), "\n"), self.formation())
    }
}

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Case {} ", self.formation())?;
        f.debug_list().entries(self.squad()).finish()
    }
}

as_text!(Role, Span, Formation);
debug_as_text!(Span, Formation, Player);

/// An answer as the `lineup` command prints it in JSON, where it may also be impossible.
#[cfg(feature = "serde")]
pub fn json<'a>(lineup: Option<&Lineup<'a>>) -> impl serde::Serialize + use<'a> {
    #[derive(serde::Serialize)]
    struct Answer<'a> {
        possible: bool,
        captain: Option<u32>,
        players: Vec<Listed<'a>>,
    }
    #[derive(serde::Serialize)]
    struct Listed<'a> {
        shirt: u32,
        name: &'a str,
        role: Role,
    }
    let players = lineup.map(Lineup::players).unwrap_or_default().iter();
    let players = players.map(|it| Listed { shirt: it.shirt(), name: it.name(), role: it.role() });
    let captain = lineup.map(|lineup| lineup.captain().shirt());
    Answer { possible: lineup.is_some(), captain, players: players.collect() }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Lineup<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json(Some(self)).serialize(serializer)
    }
}
