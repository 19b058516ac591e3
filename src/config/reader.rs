//! What the fields of configs and saved games mean.

use super::document::{Field, Fields};
use super::seating::{Wishes, seated};
use super::{Config, ConfigError, Overrides, SavedGame, file};
use crate::rules::{Game, Placement, Rules, RulesError};

const CONFIG_FIELDS: [&str; 6] = ["width", "height", "connect", "players", "placement", "seats"];
const SEAT_FIELDS: [&str; 3] = ["name", "color", "control"];
const SAVED_FIELDS: [&str; 3] = ["version", "config", "moves"];

pub(super) fn read(text: &str, overrides: &Overrides) -> Result<SavedGame, ConfigError> {
    // The parser ends a comment only at a line feed.
    if text.contains('\r') && !text.contains('\n') {
        return read(&text.replace('\r', "\n"), overrides);
    }
    let fields = top_level(text)?;
    if let Some(version) = fields.get("version") {
        return saved_game(fields, version, overrides);
    }
    if let Some(field) = fields.get("config").or(fields.get("moves")) {
        fields.only(&[&SAVED_FIELDS[..], &CONFIG_FIELDS].concat())?;
        return Err(field.error("only a saved game has this field, and it needs a `version` too"));
    }
    let config = config(&fields.only(&CONFIG_FIELDS)?, overrides)?;
    let game = Game::new(config.rules());
    Ok(SavedGame::new(config, game))
}

pub(super) fn saved_game_only(text: &str) -> Option<SavedGame> {
    let fields = top_level(text).ok()?;
    let version = fields.get("version")?;
    saved_game(fields, version, &Overrides::default()).ok()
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

    // Seats that an override drops are still checked.
    let mut config = seated(rules, seats.into_iter().map(seat).collect::<Result<_, _>>()?);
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
    field.word().parse().map_err(|_| field.must_be("Gravity or Free"))
}

fn seat(field: Field) -> Result<Wishes, ConfigError> {
    let fields = field.fields()?.only(&SEAT_FIELDS)?;
    let name = fields.get("name").map(|name| name.parse::<String>("text in double quotes"));
    let name = name.transpose()?.filter(|name| !name.trim().is_empty());
    Ok(Wishes {
        name,
        color: fields.get("color").map(Field::named).transpose()?,
        control: fields.get("control").map(Field::named).transpose()?,
    })
}
