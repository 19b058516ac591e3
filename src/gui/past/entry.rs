//! What the list says of one game.

use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

use chrono::{DateTime, Local};
use iced::widget::image::Handle;

use crate::gui::art::{Look, thumbnail};
use crate::gui::editor::Draft;
use crate::gui::parts::counted;
use crate::gui::session::Unrated;
use crate::gui::store::{Slot, Stored};
use crate::gui::wording;
use crate::{Config, ConfigError, Control, ListedGame, Outcome, PlayerId, Seat};

pub(super) const PICTURE: f32 = 80.0;
const MOST_NAMED: usize = 3;

/// Where a game of the list is.
#[derive(Clone, Debug)]
pub(in crate::gui) enum Source {
    /// Among the past games, with when it was written.
    Past(SystemTime, PathBuf),
    /// In a file that was opened, which is only read.
    Listed(ListedGame),
}

impl Source {
    pub fn load(&self) -> Result<Stored, ConfigError> {
        match self {
            Self::Past(_, file) => Stored::load(file),
            Self::Listed(game) => Ok(Stored { saved: game.open()?, slot: Slot::default() }),
        }
    }

    fn name(&self) -> String {
        let (file, number) = match self {
            Self::Past(_, file) => (file.as_path(), None),
            Self::Listed(game) => (game.path(), game.number()),
        };
        let name = wording::legible(&file.file_name().unwrap_or_default().to_string_lossy(), 60);
        number.map_or(name.clone(), |number| format!("{name}, game {number}"))
    }
}

fn date(time: SystemTime) -> Option<String> {
    let seconds = time.duration_since(UNIX_EPOCH).ok()?.as_secs().try_into().ok()?;
    let date = DateTime::from_timestamp(seconds, 0)?.with_timezone(&Local);
    Some(date.format("%-d %b %Y, %H:%M").to_string())
}

#[derive(Clone, Debug)]
pub(in crate::gui) struct Entry {
    pub source: Source,
    /// None if the file can't be read.
    pub picture: Option<Handle>,
    pub result: String,
    pub is_unfinished: bool,
    /// Whether the one person won it, if anybody did.
    pub is_won: Option<bool>,
    pub players: String,
    pub rules: String,
    /// Its date or its file, and its length.
    pub origin: String,
    /// Why it doesn't count among the results.
    pub note: Option<String>,
}

impl Entry {
    pub fn read(source: Source, density: f32) -> Self {
        let date = if let Source::Past(written, _) = source { date(written) } else { None };
        let unread = Self {
            picture: None,
            result: "Can't be read".to_owned(),
            is_unfinished: false,
            is_won: None,
            players: source.name(),
            rules: "Open it to see why".to_owned(),
            origin: date.clone().unwrap_or_default(),
            note: None,
            source,
        };
        let Ok(stored) = unread.source.load() else { return unread };
        let (saved, config, game) = (&stored.saved, stored.saved.config(), stored.saved.game());
        let result = match wording::result(saved, config.only_person()) {
            _ if Draft::of(&stored).is_some() => "A position being set up".to_owned(),
            (result, Some(cause)) => format!("{result} ({cause})"),
            (result, None) => result,
        };
        let is_won = match saved.outcome() {
            Some(Outcome::Won(winner)) => config.only_person().map(|you| you == winner),
            _ => None,
        };
        Self {
            picture: Some(thumbnail(game, &Look::of_seats(config.seats()), PICTURE, density)),
            result,
            is_unfinished: saved.outcome().is_none(),
            is_won,
            players: players(config),
            rules: game.rules().to_string(),
            origin: format!(
                "{} · {}",
                date.unwrap_or_else(|| unread.source.name()),
                counted(game.ply(), "move")
            ),
            note: Unrated::explain(saved).map(|why| format!("It doesn't count, as {why}.")),
            ..unread
        }
    }
}

/// A name that is only a colour gives way to "You" or to a level.
fn players(config: &Config) -> String {
    let (you, rules) = (config.only_person(), config.rules());
    let name = |player: PlayerId| {
        let seat = &config.seats()[player.index()];
        let (own, is_usual) =
            (wording::name(config, player), seat.name() == Seat::usual(rules, player).name());
        match seat.control() {
            _ if Some(player) == you && is_usual => "You".to_owned(),
            _ if Some(player) == you => format!("{own} (you)"),
            Control::Computer(_) if rules.players() == 2 => {
                let level = wording::control_name(seat.control());
                if is_usual { level } else { format!("{own}, {level}") }
            }
            _ => own,
        }
    };
    let first = you.unwrap_or(PlayerId::FIRST);
    let rivals = match rules.players() - 1 {
        ..=MOST_NAMED => {
            Vec::from_iter(rules.player_ids().filter(|&it| it != first).map(name)).join(", ")
        }
        many => format!("{many} others"),
    };
    format!("{} against {rivals}", name(first))
}
