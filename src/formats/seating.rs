//! Fills in what a config leaves unsaid about its seats.

use super::{Color, Config, ConfigError, Seat};
use crate::players::{Control, Style};
use crate::rules::{PlayerId, Rules};

/// What a file says of one seat.
#[derive(Default)]
pub(super) struct Wishes {
    pub name: Option<String>,
    pub color: Option<Color>,
    pub control: Option<Control>,
    pub style: Style,
}

/// The controls take the place of those that the first seats wish for.
pub(super) fn seated(
    rules: Rules,
    mut wishes: Vec<Wishes>,
    controls: &[Control],
) -> Result<Config, ConfigError> {
    if controls.len() > rules.players() {
        return Err(ConfigError::new(crowded(controls.len(), rules.players())));
    }
    wishes.resize_with(wishes.len().max(controls.len()), Wishes::default);
    for (wishes, &control) in wishes.iter_mut().zip(controls) {
        wishes.control = Some(control);
    }
    Ok(granted(rules, &wishes))
}

pub(super) fn crowded(seats: usize, players: usize) -> String {
    format!("{seats} seats are more than the {players} players")
}

/// A seat with no colour of its own gets the default one, unless another seat asked for its like.
fn granted(rules: Rules, wishes: &[Wishes]) -> Config {
    let asked: Vec<_> = wishes.iter().filter_map(|wishes| wishes.color).collect();
    let is_free = |seat: &Seat| !asked.iter().any(|color| color.resembles(seat.color()));
    let is_spare = |index: &u8| {
        let owner = wishes.get(usize::from(*index));
        usize::from(*index) >= rules.players() || owner.is_some_and(|owner| owner.color.is_some())
    };
    let mut spares = (0..u8::MAX)
        .filter(is_spare)
        .map(|index| Seat::default_for(PlayerId::new(index)))
        .filter(is_free);
    let (mut config, no_wishes) = (Config::new(rules), Wishes::default());
    for player in rules.player_ids() {
        let (default, wishes) =
            (Seat::default_for(player), wishes.get(player.index()).unwrap_or(&no_wishes));
        let control = wishes.control.unwrap_or(default.control());
        let mut seat = match wishes.color {
            // A default name is that of the default colour.
            Some(color) if color.resembles(default.color()) => default.with_color(color),
            Some(color) => default.with_color(color).with_name(&format!("Player {player}")),
            None if is_free(&default) => default,
            None => match spares.next() {
                // A number in a name is that of the seat.
                Some(spare) if spare.name().starts_with("Player") => {
                    spare.with_name(&format!("Player {player}"))
                }
                spare => spare.unwrap_or(default),
            },
        };
        if let Some(name) = &wishes.name {
            seat = seat.with_name(name);
        }
        config = config.with_seat(player, seat.with_control(control).with_style(wishes.style));
    }
    config
}
