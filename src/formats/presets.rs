//! The configs that are built in.

use super::document::did_you_mean;
use super::{ConfigError, Overrides};
use crate::rules::excerpt;
use crate::table::{Config, SavedGame};

const PRESETS: [(&str, &str); 14] = [
    ("default", include_str!("../../configs/default.ron")),
    ("classic", include_str!("../../configs/classic.ron")),
    ("tic_tac_toe", include_str!("../../configs/tic_tac_toe.ron")),
    ("gomoku", include_str!("../../configs/gomoku.ron")),
    ("three_players", include_str!("../../configs/three_players.ron")),
    ("four_players", include_str!("../../configs/four_players.ron")),
    ("five_players_100x100", include_str!("../../configs/five_players_100x100.ron")),
    ("standard_gomoku", include_str!("../../configs/standard_gomoku.ron")),
    ("renju", include_str!("../../configs/renju.ron")),
    ("connect6", include_str!("../../configs/connect6.ron")),
    ("misere", include_str!("../../configs/misere.ron")),
    ("cylinder", include_str!("../../configs/cylinder.ron")),
    ("five_in_a_row", include_str!("../../configs/five_in_a_row.ron")),
    ("obstacles", include_str!("../../configs/obstacles.ron")),
];

impl Config {
    /// One of the built-in configs.
    pub fn preset(name: &str) -> Result<Self, ConfigError> {
        SavedGame::preset(name, &Overrides::default()).map(|saved| saved.into_parts().0)
    }

    /// The names of the built-in configs.
    pub fn preset_names() -> impl Iterator<Item = &'static str> + Clone {
        PRESETS.iter().map(|&(name, _)| name)
    }
}

impl SavedGame {
    /// A new game under a built-in config. See [`Config::preset_names`].
    pub fn preset(name: &str, overrides: &Overrides) -> Result<Self, ConfigError> {
        let wanted = name.to_lowercase().replace('-', "_");
        let wanted = wanted.strip_suffix(".ron").unwrap_or(&wanted);
        match PRESETS.iter().find(|(name, _)| *name == wanted) {
            Some((_, text)) => Self::from_ron(text, overrides).map_err(ConfigError::without_place),
            None => {
                let names: Vec<_> = Config::preset_names().collect();
                let (name, hint) = (excerpt(name), did_you_mean(wanted, &names));
                let names = names.join(", ");
                Err(ConfigError::new(format!(
                    "no preset \"{name}\"{hint}; the presets are {names}"
                )))
            }
        }
    }
}
