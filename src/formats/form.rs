//! The fields of configs and saved games, and what they mean.

use std::time::Duration;

use serde::Deserialize;

use super::field::{Fault, Field, Source};
use super::seat_list::SeatList;
use super::seating::{crowded, seated};
use super::start_rows::StartRows;
use super::{Config, ConfigError, Overrides, SavedGame};
use crate::players::{Control, Ending};
use crate::rules::{Diagram, Game, Picture, PlayerId, Rules, RulesError, Setup, StartError};

#[derive(Default, Deserialize)]
#[serde(rename = "Config", default, deny_unknown_fields, bound = "S: Source<'de>")]
#[serde(expecting = "a config's fields")]
pub(super) struct ConfigForm<S> {
    width: Field<usize, S>,
    height: Field<usize, S>,
    connect: Field<usize, S>,
    players: Field<usize, S>,
    placement: Field<String, S>,
    surface: Field<String, S>,
    exact: Field<bool, S>,
    misere: Field<bool, S>,
    stones: Field<usize, S>,
    first_stones: Field<usize, S>,
    start: Field<StartRows, S>,
    to_move: Field<PlayerId, S>,
    to_place: Field<usize, S>,
    clock: Field<String, S>,
    seats: SeatList<S>,
}

#[derive(Deserialize)]
#[serde(rename = "SavedGame", deny_unknown_fields, bound = "S: Source<'de>")]
#[serde(expecting = "a saved game's fields")]
pub(super) struct SavedForm<S> {
    version: Field<usize, S>,
    #[serde(deserialize_with = "S::form")]
    config: ConfigForm<S>,
    moves: Field<String, S>,
    #[serde(default)]
    milliseconds_left: Field<Vec<u64>, S>,
    #[serde(default)]
    resigned: Field<PlayerId, S>,
    #[serde(default)]
    draw_agreed: Field<bool, S>,
}

/// All that a saved game in any format is known to have.
#[derive(Deserialize)]
#[serde(bound = "S: Source<'de>")]
pub(super) struct Versioned<S> {
    pub version: Field<usize, S>,
}

pub(super) const SAVED_FIELDS: [&str; 6] =
    ["version", "config", "moves", "milliseconds_left", "resigned", "draw_agreed"];

type Begin = fn(Rules, &Diagram) -> Result<Game, StartError>;

impl<'a, S: Source<'a>> ConfigForm<S> {
    pub fn new_game(&self, overrides: &Overrides) -> Result<SavedGame, Fault<'a>> {
        let game = self.game(overrides, Game::from_start)?;
        Ok(SavedGame::new(self.seated(game.rules(), &overrides.controls)?, game))
    }

    fn game(&self, overrides: &Overrides, begin: Begin) -> Result<Game, Fault<'a>> {
        let mut default = Setup::default();
        default.players = default.players.max(self.seats.len()).max(overrides.controls.len());
        let own = self.diagram(self.setup(default)?)?;
        if let Some(start) = overrides.start.as_ref().or(own.as_ref()) {
            (default.width, default.height) = (start.width(), start.height());
        }
        let stated = self.setup(default)?;
        let rules = overrides.apply(stated).rules();
        let rules = rules.map_err(|error| Fault(error.into(), self.cause(error, overrides)))?;
        if self.seats.len() > stated.players {
            return Err(self.players.fault(crowded(self.seats.len(), stated.players)));
        }

        // The file's turn goes with its own start, and with another only if it has none.
        let start = match (own, &overrides.start) {
            (Some(_), Some(other)) => Some(other.clone()),
            (own, other) => self.with_turn(own.or_else(|| other.clone()), rules)?,
        };
        let Some(start) = overrides.with_turn(start, rules) else { return Ok(Game::new(rules)) };
        begin(rules, &start).map_err(|error| {
            let (name, place) = match error {
                StartError::ToPlace { .. } => ("to_place", self.to_place.text()),
                StartError::NoSuchPlayer { player, .. } if start.to_move() == Some(player) => {
                    ("to_move", self.to_move.text().filter(|_| overrides.to_move.is_none()))
                }
                _ => ("start", self.start.text().filter(|_| overrides.start.is_none())),
            };
            Fault(ConfigError::from(error).about(name), place)
        })
    }

    fn seated(&self, rules: Rules, controls: &[Control]) -> Result<Config, Fault<'a>> {
        let clock =
            self.clock.named("clock", "minutes and seconds a turn in quotes, such as \"5+3\"")?;
        // Seats that an override drops are still checked.
        let config = seated(rules, self.seats.wishes()?, controls);
        Ok(config.map_err(|error| Fault(error, None))?.with_clock(clock))
    }

    /// The rules as they are stated.
    fn setup(&self, default: Setup) -> Result<Setup, Fault<'a>> {
        let (side, stones) = (number(1, Rules::MAX_SIDE), number(1, Rules::MAX_STONES));
        let (run, truth) = ("a whole number from 1 to the board's longer side", "true or false");
        Ok(Setup {
            width: self.width.or(default.width, "width", &side)?,
            height: self.height.or(default.height, "height", &side)?,
            connect: self.connect.or(default.connect, "connect", run)?,
            players: self.players.or(default.players, "players", &number(2, Rules::MAX_PLAYERS))?,
            placement: self.placement.named("placement", "Gravity or Free")?.unwrap_or_default(),
            surface: self.surface.named("surface", "Flat, Cylinder or Torus")?.unwrap_or_default(),
            exact: self.exact.or(default.exact, "exact", truth)?,
            misere: self.misere.or(default.misere, "misere", truth)?,
            stones: self.stones.or(default.stones, "stones", &stones)?,
            first_stones: self.first_stones.or(default.first_stones, "first_stones", &stones)?,
        })
    }

    fn diagram(&self, stated: Setup) -> Result<Option<Diagram>, Fault<'a>> {
        let allowed =
            format!("a list of up to {} rows, such as [\"....\", \"#12.\"]", Rules::MAX_SIDE);
        let text = self.start.get("start", &allowed)?.and_then(StartRows::text);
        let picture = text.map(|text| Picture::read(text, Some(stated))).transpose();
        let picture = picture.map_err(|error| self.start.fault(format_args!("start: {error}")))?;
        Ok(picture.map(|picture| picture.diagram))
    }

    fn with_turn(
        &self,
        start: Option<Diagram>,
        rules: Rules,
    ) -> Result<Option<Diagram>, Fault<'a>> {
        let to_move = self.to_move.get("to_move", &number(1, rules.players()))?.copied();
        let start = Overrides { to_move, ..Overrides::default() }.with_turn(start, rules);
        match self.to_place.get("to_place", &number(1, Rules::MAX_STONES))? {
            Some(_) if to_move.is_none() => Err(self.to_place.fault("to_place needs to_move too")),
            Some(&pieces) => Ok(start.map(|start| start.with_to_place(pieces))),
            None => Ok(start),
        }
    }

    /// The field to blame, unless an override is at fault.
    fn cause(&self, error: RulesError, overrides: &Overrides) -> Option<&'a str> {
        let (width, height) = (self.width.text(), self.height.text());
        let (field, is_overridden) = match error {
            RulesError::Width(_) => (width, overrides.size.is_some()),
            RulesError::Height(_) => (height, overrides.size.is_some()),
            RulesError::Connect { .. } => {
                let field = self.connect.text().or(width).or(height).or(self.start.text());
                (field, overrides.connect.is_some())
            }
            RulesError::Players(_) => (self.players.text(), overrides.players.is_some()),
            RulesError::Misere(_) => (self.misere.text(), overrides.misere.is_some()),
            RulesError::Stones(_) => (self.stones.text(), overrides.stones.is_some()),
            RulesError::FirstStones(_) => {
                (self.first_stones.text(), overrides.first_stones.is_some())
            }
        };
        field.filter(|_| !is_overridden)
    }
}

fn number(least: usize, most: usize) -> String {
    format!("a whole number from {least} to {most}")
}

impl<'a, S: Source<'a>> SavedForm<S> {
    pub fn saved_game(&self, overrides: &Overrides) -> Result<SavedGame, Fault<'a>> {
        check_version(&self.version)?;
        // A game that was read from a finished diagram has a start that is already won.
        let mut game = self.config.game(&Overrides::default(), Game::from_diagram)?;
        overrides.check_against(&game, "a saved game").map_err(|error| Fault(error, None))?;
        let config = self.config.seated(game.rules(), &overrides.controls)?;
        let allowed = "a string of moves, such as \"4 4 5\"";
        let moves = self.moves.get("moves", allowed)?;
        let moves = moves.ok_or_else(|| self.moves.must_be("moves", allowed))?;
        game.play_moves(moves).map_err(|error| self.moves.fault(format_args!("moves: {error}")))?;
        let (time_left, ending) = (self.time_left(&config)?, self.ending(&game)?);
        Ok(SavedGame::new(config, game).with_state(time_left, ending))
    }

    fn time_left(&self, config: &Config) -> Result<Vec<Duration>, Fault<'a>> {
        let (field, name) = (&self.milliseconds_left, "milliseconds_left");
        let allowed = "a list with a whole number for each player";
        match field.get(name, allowed)? {
            Some(_) if config.clock().is_none() => {
                Err(field.fault(format_args!("{name} needs a clock in the config")))
            }
            Some(times) if times.len() != config.seats().len() => Err(field.must_be(name, allowed)),
            times => Ok(times.into_iter().flatten().copied().map(Duration::from_millis).collect()),
        }
    }

    fn ending(&self, game: &Game) -> Result<Option<Ending>, Fault<'a>> {
        let (players, is_drawn) =
            (game.rules().players(), self.draw_agreed.or(false, "draw_agreed", "true or false")?);
        let resigned = self.resigned.get("resigned", &number(1, players))?.copied();
        let place = self.resigned.text().or(self.draw_agreed.text());
        match resigned.map(Ending::Resigned).or(is_drawn.then_some(Ending::DrawAgreed)) {
            _ if resigned.is_some_and(|player| player.index() >= players) => {
                Err(self.resigned.must_be("resigned", &number(1, players)))
            }
            Some(_) if game.outcome().is_some() || (is_drawn && resigned.is_some()) => {
                let message = "a game ends in one way: by its moves, resigned or draw_agreed";
                Err(Fault(ConfigError::new(message), place))
            }
            ending => Ok(ending),
        }
    }
}

pub(super) fn check_version<'a>(version: &Field<usize, impl Source<'a>>) -> Result<(), Fault<'a>> {
    let (newest, allowed) = (SavedGame::VERSION, "a whole number from 1");
    match version.or(0, "version", allowed)? {
        0 => Err(version.must_be("version", allowed)),
        number if number > newest => Err(version.fault(format_args!(
            "version: this game was saved in format {number} by a newer inarow; this one reads up to format {newest}"
        ))),
        _ => Ok(()),
    }
}
