use super::{Config, Seat};
use crate::rules::Game;

/// A config and the moves played under it. A plain config file reads as a game with no moves.
/// With serde it has the fields of a saved game's file.
///
/// ```
/// use inarow::{Config, Game, Overrides, Rules, SavedGame};
///
/// let game = Game::from_moves(Rules::default(), "3 4")?;
/// let text = SavedGame::new(Config::default(), game.clone()).to_ron();
/// assert_eq!(SavedGame::from_ron(&text, &Overrides::default())?.game(), &game);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct SavedGame {
    config: Config,
    game: Game,
}

impl SavedGame {
    /// The newest format version.
    pub(super) const VERSION: usize = 2;

    /// A game with a config's seats. The rules and the start are the game's.
    pub fn new(config: Config, game: Game) -> Self {
        Self { config: config.for_game(&game), game }
    }

    /// The oldest format version that can hold this game, so that older releases read what they can.
    pub(super) fn version(&self) -> usize {
        let is_plain = self.game.rules().is_plain() && self.game.start().is_none();
        if is_plain && self.config.seats().iter().all(Seat::is_plain) { 1 } else { 2 }
    }

    /// The rules, the start and the seats.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The game, at its last position.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The config and the game.
    pub fn into_parts(self) -> (Config, Game) {
        (self.config, self.game)
    }
}
