use std::path::Path;

use super::{ConfigError, SavedGame, Seat, writer};
use crate::players::Control;
use crate::rules::{Placement, PlayerId, Rules};

pub(super) const PRESETS: [(&str, &str); 7] = [
    ("default", include_str!("../../configs/default.ron")),
    ("classic", include_str!("../../configs/classic.ron")),
    ("tic_tac_toe", include_str!("../../configs/tic_tac_toe.ron")),
    ("gomoku", include_str!("../../configs/gomoku.ron")),
    ("three_players", include_str!("../../configs/three_players.ron")),
    ("four_players", include_str!("../../configs/four_players.ron")),
    ("five_players_100x100", include_str!("../../configs/five_players_100x100.ron")),
];

/// Rules, and a seat for each player.
///
/// ```
/// use inarow::{Config, Control, Level};
///
/// let config = Config::from_ron("(width: 7, seats: [(), (control: expert), ()])")?;
/// assert_eq!(config.rules().players(), 3);
/// assert_eq!(config.seats()[1].control(), Control::Computer(Level::Expert));
/// # Ok::<(), inarow::ConfigError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Config {
    rules: Rules,
    seats: Vec<Seat>,
}

/// Settings that take the place of a file's, as the command line's flags do.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Overrides {
    /// The width and the height.
    pub size: Option<(usize, usize)>,
    /// The run length.
    pub connect: Option<usize>,
    /// The number of players. A lower one drops the last seats.
    pub players: Option<usize>,
    /// The placement.
    pub placement: Option<Placement>,
    /// The controls of the first seats.
    pub controls: Vec<Control>,
}

impl Config {
    /// These rules, with the default seats.
    pub fn new(rules: Rules) -> Self {
        Self { rules, seats: rules.player_ids().map(Seat::default_for).collect() }
    }

    /// Reads a config, or the config of a saved game.
    pub fn from_ron(text: &str) -> Result<Self, ConfigError> {
        SavedGame::from_ron(text, &Overrides::default()).map(|saved| saved.into_parts().0)
    }

    /// Reads a config file, or the config of a saved game.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ConfigError> {
        SavedGame::load(path, &Overrides::default()).map(|saved| saved.into_parts().0)
    }

    /// One of the built-in configs.
    pub fn preset(name: &str) -> Result<Self, ConfigError> {
        SavedGame::preset(name, &Overrides::default()).map(|saved| saved.into_parts().0)
    }

    /// The names of the built-in configs.
    pub fn preset_names() -> impl Iterator<Item = &'static str> + Clone {
        PRESETS.iter().map(|&(name, _)| name)
    }

    /// The text of a config file with every field written out.
    pub fn to_ron(&self) -> String {
        writer::config(self)
    }

    /// Changes the rules, dropping the last seats or adding default ones to fit.
    #[must_use]
    pub fn with_rules(mut self, rules: Rules) -> Self {
        self.seats.truncate(rules.players());
        self.seats.extend(rules.player_ids().skip(self.seats.len()).map(Seat::default_for));
        Self { rules, ..self }
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// One seat for each player, in turn order.
    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    /// Replaces a seat. One that the rules don't have is ignored.
    #[must_use]
    pub fn with_seat(mut self, player: PlayerId, seat: Seat) -> Self {
        if let Some(slot) = self.seats.get_mut(player.index()) {
            *slot = seat;
        }
        self
    }

    /// The seats' controls, as [`Table::new`](crate::Table::new) takes them.
    pub fn controls(&self) -> impl Iterator<Item = Control> {
        self.seats.iter().map(Seat::control)
    }
}

impl Default for Config {
    fn default() -> Self {
        Self::new(Rules::default())
    }
}
