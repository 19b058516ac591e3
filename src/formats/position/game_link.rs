//! The link to a game: its share code, a full stop, and then the seats, the identity and any ending,
//! as RON under the code's own encoding. Links stay in people's messages, so no field ever goes.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::code;
use super::error::Cause;
use crate::formats::saved::Progress;
use crate::players::{Control, Swap2Choice};
use crate::rules::{Game, PlayerId};
use crate::table::{Config, Departure, Ending, SavedGame, Seat};

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Details {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    /// As the receiver has them.
    controls: Vec<Control>,
    /// Those with more to them than their controls.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    seats: BTreeMap<PlayerId, Seat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clock: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opening: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    choices: Vec<Swap2Choice>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    draw_offers: BTreeSet<PlayerId>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    left: Vec<Departure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ending: Option<Ending>,
}

impl SavedGame {
    /// The [tag](crate::Table::set_tag) that tells a game from all others, whatever its moves.
    pub const ID_TAG: &str = "id";

    /// One URL-safe word, to follow `#` in an address: the [share code](Game::share_code), and then
    /// the seats, the [identity](Self::ID_TAG), any offers and any ending. It has no variations, and no
    /// times left. Whoever opens it plays the `Human` seats, so give the sender's to `Remote`.
    ///
    /// ```
    /// use inarow::{Config, Control, Move, PositionReader};
    ///
    /// let config = Config::default().with_controls([Control::Remote, Control::Human]);
    /// let mut table = config.table(config.game(), 0);
    /// table.play(Move::drop(3))?;
    /// let link = format!("https://example.org/#{}", table.saved().link());
    /// assert_eq!(PositionReader::default().read_pasted(&link, &Config::default())?, table.saved());
    /// assert_eq!(&PositionReader::default().read(&link)?, table.game());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn link(&self) -> String {
        let (config, rules) = (self.config(), self.game().rules());
        let is_chosen = |(player, seat): &(PlayerId, Seat)| {
            *seat != Seat::usual(rules, *player).with_control(seat.control())
        };
        // A program's own player stays with that program.
        let elsewhere = |it| if it == Control::Custom { Control::Remote } else { it };
        let details = Details {
            id: self.tag(Self::ID_TAG).map(str::to_owned),
            controls: config.controls().map(elsewhere).collect(),
            seats: rules
                .player_ids()
                .zip(config.seats().iter().cloned())
                .filter(is_chosen)
                .collect(),
            clock: config.clock().map(|clock| clock.to_string()),
            opening: config.opening().map(|rule| rule.to_string()),
            choices: self.swap2.clone().unwrap_or_default().choices,
            draw_offers: self.draw_offers.clone(),
            left: self.departures.clone(),
            ending: self.ending,
        };
        let details = ron::to_string(&details).expect("plain data always serializes");
        format!("{}.{}", self.game().share_code(), code::encode(details.into_bytes()))
    }
}

/// The game that a link's code and its decoded details make.
pub(super) fn read(game: Game, details: &[u8]) -> Result<SavedGame, Cause> {
    let unknown =
        || Cause::Other("its seats can't be read; it may be from a newer inarow".to_owned());
    saved_game(game, ron::de::from_bytes(details).map_err(|_| unknown())?).ok_or_else(unknown)
}

fn saved_game(game: Game, details: Details) -> Option<SavedGame> {
    let Details { id, controls, seats, clock, opening, choices, draw_offers, left, ending } =
        details;
    (controls.len() == game.rules().players() && !controls.contains(&Control::Custom))
        .then_some(())?;
    let config = Config::new(game.rules()).with_clock(clock.map(|it| it.parse()).transpose().ok()?);
    let config = config.with_opening(opening.map(|it| it.parse()).transpose().ok()?).ok()?;
    let config =
        seats.into_iter().fold(config, |config, (player, seat)| config.with_seat(player, seat));
    let mut saved = SavedGame::new(config.with_controls(controls), game);
    saved.tags.extend(id.map(|id| (SavedGame::ID_TAG.to_owned(), id)));
    Progress { choices, draw_offers, left, ending }.add_to(saved)
}
