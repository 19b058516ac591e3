//! Configs and saved games on their way out, as RON or in any serde format.

use std::time::Duration;

use ron::ser::PrettyConfig;
use serde::{Serialize, Serializer};

use super::{Config, SavedGame, Seat};
use crate::players::Ending;
use crate::rules::{Diagram, Placement, PlayerId, Setup, Surface};

/// The fields of version 2 are left out at their defaults, so that release 0.1 reads the rest.
#[derive(Serialize)]
#[serde(rename = "Config")]
struct ConfigFile<'a> {
    width: usize,
    height: usize,
    connect: usize,
    players: usize,
    placement: Placement,
    #[serde(skip_serializing_if = "is_default")]
    surface: Surface,
    #[serde(skip_serializing_if = "is_default")]
    exact: bool,
    #[serde(skip_serializing_if = "is_default")]
    misere: bool,
    #[serde(skip_serializing_if = "is_one")]
    stones: usize,
    #[serde(skip_serializing_if = "is_one")]
    first_stones: usize,
    #[serde(skip_serializing_if = "is_default")]
    start: Vec<String>,
    #[serde(skip_serializing_if = "is_default", serialize_with = "without_some")]
    to_move: Option<PlayerId>,
    #[serde(skip_serializing_if = "is_default", serialize_with = "without_some")]
    to_place: Option<usize>,
    #[serde(skip_serializing_if = "is_default", serialize_with = "without_some")]
    clock: Option<String>,
    seats: &'a [Seat],
}

#[derive(Serialize)]
#[serde(rename = "SavedGame")]
struct SavedFile<'a> {
    version: usize,
    config: ConfigFile<'a>,
    moves: String,
    #[serde(skip_serializing_if = "is_default")]
    milliseconds_left: Vec<u64>,
    #[serde(skip_serializing_if = "is_default", serialize_with = "without_some")]
    resigned: Option<PlayerId>,
    #[serde(skip_serializing_if = "is_default")]
    draw_agreed: bool,
}

impl<'a> ConfigFile<'a> {
    fn new(config: &'a Config, start: Option<&Diagram>) -> Self {
        let Setup {
            width,
            height,
            connect,
            players,
            placement,
            surface,
            exact,
            misere,
            stones,
            first_stones,
        } = config.rules().setup();
        Self {
            width,
            height,
            connect,
            players,
            placement,
            surface,
            exact,
            misere,
            stones,
            first_stones,
            start: start.map(Diagram::rows).unwrap_or_default(),
            to_move: start.and_then(Diagram::to_move),
            to_place: start.and_then(Diagram::to_place),
            clock: config.clock().map(|clock| clock.to_string()),
            seats: config.seats(),
        }
    }
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn is_one(count: &usize) -> bool {
    *count == 1
}

fn without_some<S: Serializer>(value: &Option<impl Serialize>, to: S) -> Result<S::Ok, S::Error> {
    match value {
        Some(value) => value.serialize(to),
        None => to.serialize_none(),
    }
}

impl Serialize for Config {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ConfigFile::new(self, self.start()).serialize(serializer)
    }
}

impl Serialize for SavedGame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let millis = |left: &Duration| left.as_millis().try_into().unwrap_or(u64::MAX);
        let file = SavedFile {
            version: self.version(),
            config: ConfigFile::new(self.config(), self.game().start()),
            moves: self.game().notation(),
            milliseconds_left: self.time_left.iter().map(millis).collect(),
            resigned: self
                .ending()
                .filter(|it| matches!(it, Ending::Resigned(_)))
                .and_then(Ending::loser),
            draw_agreed: self.ending() == Some(Ending::DrawAgreed),
        };
        file.serialize(serializer)
    }
}

impl Config {
    /// The text of a config file.
    pub fn to_ron(&self) -> String {
        pretty(self, 2)
    }
}

impl SavedGame {
    /// The text of a saved game.
    pub fn to_ron(&self) -> String {
        pretty(self, 3)
    }
}

/// Structs deeper than `depth` stay on one line.
fn pretty(file: &impl Serialize, depth: usize) -> String {
    let style = PrettyConfig::new().depth_limit(depth).new_line("\n");
    ron::ser::to_string_pretty(file, style).expect("numbers, strings and words always serialize")
        + "\n"
}
