use std::path::{Path, PathBuf};

use super::document::nearest;
use super::settings::PRESETS;
use super::{Config, ConfigError, Overrides, file, reader, writer};
use crate::rules::{Game, excerpt};

/// A config and the moves played under it. A plain config reads as a game with no moves.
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
    /// The format version that this release writes, and the newest that it reads.
    pub(super) const VERSION: usize = 1;

    /// A game with a config's seats. The rules are the game's.
    pub fn new(config: Config, game: Game) -> Self {
        Self { config: config.with_rules(game.rules()), game }
    }

    /// Reads a config or a saved game. Overrides may not change a saved game's rules.
    pub fn from_ron(text: &str, overrides: &Overrides) -> Result<Self, ConfigError> {
        reader::read(text, overrides)
    }

    /// Reads a config or a saved game from a file, in UTF-8 or in UTF-16 with its mark.
    pub fn load(path: impl AsRef<Path>, overrides: &Overrides) -> Result<Self, ConfigError> {
        let path = path.as_ref();
        let saved = file::read(path).and_then(|text| Self::from_ron(&text, overrides));
        saved.map_err(|error| error.in_file(path))
    }

    /// A new game under a built-in config. See [`Config::preset_names`].
    pub fn preset(name: &str, overrides: &Overrides) -> Result<Self, ConfigError> {
        let wanted = name.to_lowercase().replace('-', "_");
        let wanted = wanted.strip_suffix(".ron").unwrap_or(&wanted);
        match PRESETS.iter().find(|(name, _)| *name == wanted) {
            Some((_, text)) => Self::from_ron(text, overrides).map_err(ConfigError::without_place),
            None => {
                let names: Vec<_> = Config::preset_names().collect();
                let (name, hint) = (excerpt(name), nearest(wanted, &names));
                let names = names.join(", ");
                Err(ConfigError::new(format!(
                    "no preset \"{name}\"{hint}; the presets are {names}"
                )))
            }
        }
    }

    /// The text of a saved game.
    pub fn to_ron(&self) -> String {
        writer::saved_game(self)
    }

    /// Writes the game to a file. A failure or a crash leaves the file as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), ConfigError> {
        file::write(path.as_ref(), &self.to_ron())
    }

    /// Checks that this game can be kept in a file with nothing lost. A file that is not a saved
    /// game is refused. One that holds another game is copied first, and the copy's path returned.
    pub fn prepare_to_save(&self, path: impl AsRef<Path>) -> Result<Option<PathBuf>, ConfigError> {
        let path = path.as_ref();
        file::check_writable(path)?;
        let text = if path.exists() { file::read(path) } else { Ok(String::new()) };
        if text.as_ref().is_ok_and(|text| text.trim().is_empty()) {
            return Ok(None);
        }
        let Some(earlier) = text.ok().and_then(|text| reader::saved_game_only(&text)) else {
            let message = "is not a saved game, so it is left alone; save under another name";
            return Err(ConfigError::new(message).in_file(path));
        };
        let goes_on = earlier.game.rules() == self.game.rules()
            && self.game.history().starts_with(earlier.game.history());
        if goes_on { Ok(None) } else { file::back_up(path).map(Some) }
    }

    /// The rules and the seats.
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
