//! What the fields of configs and saved games mean.

use super::document::{Field, Fields};
use super::{Config, ConfigError, Overrides, SavedGame, Seat, file};
use crate::rules::{Game, Placement, PlayerId, Rules, RulesError};

const CONFIG_FIELDS: [&str; 6] = ["width", "height", "connect", "players", "placement", "seats"];
const SEAT_FIELDS: [&str; 3] = ["name", "color", "control"];
const SAVED_FIELDS: [&str; 3] = ["version", "config", "moves"];

pub(super) fn read(text: &str, overrides: &Overrides) -> Result<SavedGame, ConfigError> {
    let fields = top_level(text)?;
    if let Some(version) = fields.get("version") {
        return saved_game(fields, version, overrides);
    }
    if let Some(field) = fields.get("config").or(fields.get("moves")) {
        return Err(field.error("only a saved game has this field, and it needs a `version` too"));
    }
    let config = config(&fields.only(&CONFIG_FIELDS)?, overrides)?;
    let game = Game::new(config.rules());
    Ok(SavedGame::new(config, game))
}

pub(super) fn is_saved_game(text: &str) -> bool {
    top_level(text).is_ok_and(|fields| fields.get("version").is_some())
        && read(text, &Overrides::default()).is_ok()
}

fn top_level(text: &str) -> Result<Fields<'_>, ConfigError> {
    if text.len() > file::MAX_BYTES {
        return Err(file::too_large());
    }
    let text = text.trim_start_matches('\u{feff}');
    Fields::read(text, text)
}

fn saved_game(
    fields: Fields,
    version: Field,
    overrides: &Overrides,
) -> Result<SavedGame, ConfigError> {
    // The version comes first, because a newer format may have fields that this one lacks.
    let newest = SavedGame::VERSION;
    match version.parse::<usize>("a whole number from 1")? {
        0 => return Err(version.must_be("a whole number from 1")),
        number if number > newest => {
            return Err(version.error(format!(
                "this game was saved in format {number} by a newer inarow; this one reads up to format {newest}"
            )));
        }
        _ => {}
    }
    let fields = fields.only(&SAVED_FIELDS)?;
    let required = |name| {
        fields
            .get(name)
            .ok_or_else(|| version.error(format!("a saved game needs a `{name}` field too")))
    };
    let settings = required("config")?.fields()?.only(&CONFIG_FIELDS)?;
    let rules = config(&settings, &Overrides::default())?.rules();
    let config = config(&settings, overrides)?;
    if config.rules() != rules {
        return Err(ConfigError::new(format!(
            "a saved game's rules cannot be changed from {rules}"
        )));
    }
    let moves = required("moves")?;
    let notation: String = moves.parse("a string of moves, such as \"4 4 5\"")?;
    let game = Game::from_moves(rules, &notation).map_err(|error| moves.error(error))?;
    Ok(SavedGame::new(config, game))
}

fn config(fields: &Fields, overrides: &Overrides) -> Result<Config, ConfigError> {
    let list = fields.get("seats");
    let seats =
        list.map(|list| list.items("a list, such as [(control: Human), ()]")).transpose()?;
    let seats = seats.unwrap_or_default();
    let stated = number(fields, "players", 2, Rules::MAX_PLAYERS)?;
    if let Some(&extra) = seats.get(stated.unwrap_or(Rules::MAX_PLAYERS)) {
        let most = stated.map_or("the limit of 255 players".into(), |n| format!("the {n} players"));
        return Err(extra.error(format!("{} seats are more than {most}", seats.len())));
    }
    let controls = overrides.controls.len();
    let players = overrides.players.or(stated).unwrap_or(seats.len().max(controls).max(2));
    if controls > players {
        return Err(ConfigError::new(format!(
            "{controls} seats are more than the {players} players"
        )));
    }
    let rules = board(fields, overrides)?.with_players(players)?;

    let mut config = Config::new(rules);
    // Seats that an override drops are still checked.
    for (index, field) in (0..=u8::MAX).zip(seats) {
        let player = PlayerId::new(index);
        config = config.with_seat(player, seat(field, player)?);
    }
    for (player, &control) in rules.player_ids().zip(&overrides.controls) {
        let seat = config.seats()[player.index()].clone().with_control(control);
        config = config.with_seat(player, seat);
    }
    Ok(config)
}

fn board(fields: &Fields, overrides: &Overrides) -> Result<Rules, ConfigError> {
    let default = Rules::default();
    let side = |name| number(fields, name, 1, Rules::MAX_SIDE);
    let size =
        (side("width")?.unwrap_or(default.width()), side("height")?.unwrap_or(default.height()));
    let (width, height) = overrides.size.unwrap_or(size);
    let connect = overrides.connect.or(side("connect")?).unwrap_or(default.connect());
    let placement = fields.get("placement").map(placement).transpose()?;
    let rules = Rules::new(width, height, connect).map_err(|error| {
        let is_the_files =
            matches!(error, RulesError::Connect { .. }) && overrides.connect.is_none();
        match ["connect", "width", "height"].into_iter().find_map(|name| fields.get(name)) {
            Some(field) if is_the_files => field.locate(error.into()),
            _ => error.into(),
        }
    })?;
    Ok(rules.with_placement(overrides.placement.or(placement).unwrap_or_default()))
}

fn number(
    fields: &Fields,
    name: &str,
    least: usize,
    most: usize,
) -> Result<Option<usize>, ConfigError> {
    let Some(field) = fields.get(name) else { return Ok(None) };
    let allowed = match name {
        "connect" => format!("a whole number from 1 to the board's longer side (at most {most})"),
        _ => format!("a whole number from {least} to {most}"),
    };
    let number = field.parse(&allowed)?;
    if (least..=most).contains(&number) { Ok(Some(number)) } else { Err(field.must_be(&allowed)) }
}

fn placement(field: Field) -> Result<Placement, ConfigError> {
    Placement::from_name(&field.word()).ok_or_else(|| field.must_be("Gravity or Free"))
}

fn seat(field: Field, player: PlayerId) -> Result<Seat, ConfigError> {
    let mut seat = Seat::default_for(player);
    let fields = field.fields()?.only(&SEAT_FIELDS)?;
    if let Some(color) = fields.get("color") {
        let color = color.word().parse().map_err(|error| color.error(error))?;
        if color != seat.color() {
            // The default name is that of the default colour.
            seat = seat.with_color(color).with_name(&format!("Player {player}"));
        }
    }
    if let Some(name) = fields.get("name") {
        seat = seat.with_name(&name.parse::<String>("text in double quotes")?);
    }
    if let Some(control) = fields.get("control") {
        seat = seat.with_control(control.word().parse().map_err(|error| control.error(error))?);
    }
    Ok(seat)
}
