//! The core types in serde's data model. They count from 1, as all text does, and are checked on
//! the way in.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Cell, Diagram, Game, Move, PlayerId, Rules, Setup};

/// Implements serde for a type through a plainer one, and a conversion each way.
macro_rules! by_way_of {
    ($kind:ty: $plain:ty, $write:expr, $read:expr) => {
        impl Serialize for $kind {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $write(self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $kind {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $read(<$plain>::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    };
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game", deny_unknown_fields)]
pub(crate) struct GameForm {
    pub rules: Rules,
    #[serde(default)]
    pub start: Option<Diagram>,
    pub moves: String,
}

impl GameForm {
    pub fn of(game: &Game) -> Self {
        Self { rules: game.rules(), start: game.start().cloned(), moves: game.notation() }
    }

    pub fn game(self) -> Result<Game, Box<dyn std::error::Error>> {
        let start = self.start.map(|start| Game::from_diagram(self.rules, &start)).transpose()?;
        let mut game = start.unwrap_or_else(|| Game::new(self.rules));
        game.play_moves(&self.moves)?;
        Ok(game)
    }
}

by_way_of!(Cell: String, Cell::to_string, |text: String| text.parse());
by_way_of!(Move: String, Move::to_string, |text: String| text.parse());
by_way_of!(PlayerId: usize, |id: &PlayerId| id.number(), |number: usize| number.to_string().parse());
by_way_of!(Rules: Setup, Rules::setup, Setup::rules);
by_way_of!(Diagram: String, Diagram::to_string, |text: String| text.parse());
by_way_of!(Game: GameForm, GameForm::of, GameForm::game);
