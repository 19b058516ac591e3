//! Configs and saved games as RON.

use ron::ser::PrettyConfig;
use ron::value::RawValue;
use serde::{Serialize, Serializer};

use super::{Config, SavedGame, Seat};

#[derive(Serialize)]
struct SavedFile<'a> {
    version: usize,
    config: ConfigFile<'a>,
    moves: String,
}

#[derive(Serialize)]
struct ConfigFile<'a> {
    width: usize,
    height: usize,
    connect: usize,
    players: usize,
    placement: Word,
    seats: Vec<SeatFile<'a>>,
}

#[derive(Serialize)]
struct SeatFile<'a> {
    name: &'a str,
    color: String,
    control: Word,
}

/// Written without quotes.
struct Word(String);

impl Serialize for Word {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawValue::from_ron(&self.0).map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}

impl<'a> From<&'a Seat> for SeatFile<'a> {
    fn from(seat: &'a Seat) -> Self {
        let control = Word(seat.control().to_string());
        Self { name: seat.name(), color: seat.color().to_string(), control }
    }
}

impl<'a> From<&'a Config> for ConfigFile<'a> {
    fn from(config: &'a Config) -> Self {
        let rules = config.rules();
        Self {
            width: rules.width(),
            height: rules.height(),
            connect: rules.connect(),
            players: rules.players(),
            placement: Word(rules.placement().to_string()),
            seats: config.seats().iter().map(SeatFile::from).collect(),
        }
    }
}

pub(super) fn config(config: &Config) -> String {
    pretty(&ConfigFile::from(config), 2)
}

pub(super) fn saved_game(saved: &SavedGame) -> String {
    let (config, moves) = (saved.config().into(), saved.game().notation());
    pretty(&SavedFile { version: SavedGame::VERSION, config, moves }, 3)
}

/// Structs deeper than `depth` stay on one line.
fn pretty(file: &impl Serialize, depth: usize) -> String {
    let style = PrettyConfig::new().depth_limit(depth).new_line("\n");
    ron::ser::to_string_pretty(file, style).expect("numbers, strings and words always serialize")
        + "\n"
}
