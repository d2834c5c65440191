//! How an answer is serialized, which is how the `lineup` command prints it in JSON.

use serde::{Serialize, Serializer};

use super::model::{Lineup, Role};

/// A lineup, or that there is none.
#[derive(Serialize)]
pub struct Answer<'a> {
    possible: bool,
    captain: Option<u32>,
    players: Vec<ListedPlayer<'a>>,
}

#[derive(Serialize)]
struct ListedPlayer<'a> {
    shirt: u32,
    name: &'a str,
    role: Role,
}

impl<'a> Answer<'a> {
    pub fn new(lineup: Option<&Lineup<'a>>) -> Answer<'a> {
        let Some(lineup) = lineup else {
            return Answer { possible: false, captain: None, players: Vec::new() };
        };
        let players = lineup.players().iter().map(|player| ListedPlayer {
            shirt: player.shirt(),
            name: player.name(),
            role: player.role(),
        });
        Answer {
            possible: true,
            captain: Some(lineup.captain().shirt()),
            players: players.collect(),
        }
    }
}

impl Serialize for Lineup<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Answer::new(Some(self)).serialize(serializer)
    }
}
