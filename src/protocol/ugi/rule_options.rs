//! The rules and the start as options: ours to be set, and another program's to set.

use std::ops::RangeInclusive;

use anyhow::anyhow;
use inarow::{
    Config, Diagram, Game, Overrides, Placement, PlayerId, PositionError, PositionReader, Rules,
    Setup, Surface,
};

use super::options::{announce_combo, announce_spin, checked, number};
use super::send;

/// How the protocol writes a string with nothing in it.
const EMPTY: &str = "<empty>";
const SIDE: RangeInclusive<usize> = 1..=Rules::MAX_SIDE;
const PLAYERS: RangeInclusive<usize> = 2..=Rules::MAX_PLAYERS;
const STONES: RangeInclusive<usize> = 1..=Rules::MAX_STONES;
/// With 0, the numbers of pieces say who moves.
const TO_MOVE: RangeInclusive<usize> = 0..=Rules::MAX_PLAYERS;

pub struct RuleOptions {
    /// The rules that the engine was started with.
    defaults: Rules,
    /// What flags and options have said, which a position must agree with.
    stated: Overrides,
    /// Whether a config has fixed the other rules too.
    is_fixed: bool,
    /// An error is reported only when the game is needed, as the rules are set one at a time.
    game: Result<Game, PositionError>,
}

impl RuleOptions {
    pub fn new(game: &Game, mut stated: Overrides, is_fixed: bool) -> Self {
        if is_fixed {
            stated.start = game.start().cloned();
        }
        Self { defaults: game.rules(), stated, is_fixed, game: Ok(game.restarted()) }
    }

    /// The game before its first move.
    pub fn game(&self) -> anyhow::Result<&Game> {
        self.game.as_ref().map_err(advised)
    }

    /// A position in any form. Moves are played from the start.
    pub fn read(&self, position: &str) -> anyhow::Result<Game> {
        let reader = match self.is_fixed {
            true => PositionReader::continuing(self.game()?.clone(), &self.stated),
            false => self.reader(),
        };
        reader.read(position).map_err(|error| advised(&error))
    }

    pub fn announce(&self) {
        let Self { defaults, stated, .. } = self;
        let (width, height) = self.size();
        announce_spin("width", width, SIDE);
        announce_spin("height", height, SIDE);
        announce_spin("connect", stated.connect.unwrap_or(defaults.connect()), SIDE);
        announce_spin("players", stated.players.unwrap_or(defaults.players()), PLAYERS);
        let placement = stated.placement.unwrap_or(defaults.placement());
        announce_combo("placement", placement, &[Placement::Gravity, Placement::Free]);
        announce_combo("surface", stated.surface.unwrap_or(defaults.surface()), Surface::ALL);
        let exact = stated.exact.unwrap_or(defaults.is_exact());
        let misere = stated.misere.unwrap_or(defaults.is_misere());
        send(format_args!("option name exact type check default {exact}"));
        send(format_args!("option name misere type check default {misere}"));
        let renju = stated.renju.unwrap_or(defaults.is_renju());
        send(format_args!("option name renju type check default {renju}"));
        announce_spin("stones", stated.stones.unwrap_or(defaults.stones()), STONES);
        let first_stones = stated.first_stones.unwrap_or(defaults.first_stones());
        announce_spin("first_stones", first_stones, STONES);
        let start = stated.start.as_ref().map_or(EMPTY.to_owned(), Diagram::to_string);
        send(format_args!("option name start type string default {start}"));
        announce_spin("to_move", stated.to_move.map_or(0, PlayerId::number), TO_MOVE);
    }

    /// Returns whether the option is one of these.
    pub fn set(&mut self, name: &str, value: &str) -> anyhow::Result<bool> {
        let ((width, height), stated) = (self.size(), &mut self.stated);
        let number = |range| number(name, value, range);
        let switch = || checked(name, value, value.to_lowercase().parse().ok(), "true or false");
        match name {
            "width" => stated.size = Some((number(SIDE)?, height)),
            "height" => stated.size = Some((width, number(SIDE)?)),
            "connect" => stated.connect = Some(number(SIDE)?),
            "players" => stated.players = Some(number(PLAYERS)?),
            "placement" => {
                stated.placement =
                    Some(checked(name, value, value.parse().ok(), "gravity or free")?)
            }
            "surface" => stated.surface = Some(value.parse()?),
            "exact" => stated.exact = Some(switch()?),
            "misere" => stated.misere = Some(switch()?),
            "renju" => stated.renju = Some(switch()?),
            "stones" => stated.stones = Some(number(STONES)?),
            "first_stones" => stated.first_stones = Some(number(STONES)?),
            "start" if matches!(value, "" | EMPTY) => stated.start = None,
            "start" => stated.start = Some(value.parse()?),
            "to_move" => {
                stated.to_move =
                    number(TO_MOVE)?.checked_sub(1).map(|index| PlayerId::new(index as u8))
            }
            _ => return Ok(false),
        }
        self.game = self.reader().read("-");
        Ok(true)
    }

    fn reader(&self) -> PositionReader {
        PositionReader::new(&Config::new(self.defaults), &self.stated)
    }

    fn size(&self) -> (usize, usize) {
        let of_start = self.stated.start.as_ref().map(|start| (start.width(), start.height()));
        self.stated.size.or(of_start).unwrap_or((self.defaults.width(), self.defaults.height()))
    }
}

fn advised(error: &PositionError) -> anyhow::Error {
    anyhow!("{error}{}", if error.is_floating() { "; try placement free" } else { "" })
}

/// An option's value for a game.
pub struct Setting {
    pub name: &'static str,
    pub value: String,
    /// Whether a program that can't be told this would play another game. One that lacks an option
    /// for the size, say, may be made for that size.
    pub is_needed: bool,
}

/// Every rule of a game, and its start.
pub fn settings(game: &Game) -> Vec<Setting> {
    let Setup { width, height, connect, players, placement, surface, .. } = game.rules().setup();
    let Setup { exact, misere, renju, stones, first_stones, .. } = game.rules().setup();
    let (start, to_move) = start_and_turn(game);
    let setting = |name, value: &dyn ToString, is_needed| Setting {
        name,
        value: value.to_string(),
        is_needed,
    };
    vec![
        setting("width", &width, false),
        setting("height", &height, false),
        setting("connect", &connect, false),
        setting("players", &players, false),
        setting("placement", &placement.to_string().to_lowercase(), false),
        setting("surface", &surface.to_string().to_lowercase(), surface != Surface::Flat),
        setting("exact", &exact, exact),
        setting("misere", &misere, misere),
        setting("renju", &renju, renju),
        setting("stones", &stones, stones > 1),
        setting("first_stones", &first_stones, first_stones > 1),
        setting("start", &start.as_deref().unwrap_or(EMPTY), start.is_some()),
        setting("to_move", &to_move.map_or(0, PlayerId::number), to_move.is_some()),
    ]
}

/// Only a start in the middle of a turn needs more than its rows.
fn start_and_turn(game: &Game) -> (Option<String>, Option<PlayerId>) {
    let Some(start) = game.start() else { return (None, None) };
    if start.to_place().is_some() {
        return (Some(start.to_string()), None);
    }
    let has_squares = !game.starting_squares().is_empty();
    (has_squares.then(|| start.rows().join("/")), start.to_move())
}
