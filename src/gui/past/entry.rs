//! What the list says of one game.

use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use chrono::{DateTime, Local};
use iced::widget::image::Handle;

use crate::gui::art::{Look, thumbnail};
use crate::gui::editor::Draft;
use crate::gui::parts::counted;
use crate::gui::session::Unrated;
use crate::gui::store::Stored;
use crate::gui::wording;
use crate::{Config, Control, Outcome, PlayerId, Seat};

pub(super) const PICTURE: f32 = 80.0;
const MOST_NAMED: usize = 3;

#[derive(Clone, Debug)]
pub(in crate::gui) struct Entry {
    pub file: PathBuf,
    /// None if the file can't be read.
    pub picture: Option<Handle>,
    pub result: String,
    pub is_unfinished: bool,
    /// Whether the one person won it, if anybody did.
    pub is_won: Option<bool>,
    pub players: String,
    pub rules: String,
    pub date: String,
    /// Why it doesn't count among the results.
    pub note: Option<String>,
}

impl Entry {
    pub fn read(file: &Path, written: SystemTime, density: f32) -> Self {
        let seconds =
            written.duration_since(UNIX_EPOCH).ok().and_then(|it| it.as_secs().try_into().ok());
        let date = seconds.and_then(|seconds| DateTime::from_timestamp(seconds, 0));
        let date =
            date.map(|date| date.with_timezone(&Local).format("%-d %b %Y, %H:%M").to_string());
        let unread = Self {
            file: file.to_owned(),
            picture: None,
            result: "Can't be read".to_owned(),
            is_unfinished: false,
            is_won: None,
            players: file.file_name().unwrap_or_default().display().to_string(),
            rules: "Open it to see why".to_owned(),
            date: date.unwrap_or_default(),
            note: None,
        };
        let Ok(stored) = Stored::load(file) else { return unread };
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
            date: format!("{} · {}", unread.date, counted(game.ply(), "move")),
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
