//! What the list says of one game.

use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use chrono::{DateTime, Local};
use iced::widget::image::Handle;

use crate::config::{Config, Seat};
use crate::gui::art::{Look, thumbnail};
use crate::gui::parts::counted;
use crate::gui::{store, wording};
use crate::players::Control;

pub(super) const PICTURE: f32 = 72.0;
const MOST_NAMED: usize = 3;

#[derive(Clone, Debug)]
pub(in crate::gui) struct Entry {
    pub file: PathBuf,
    /// None if the file can't be read.
    pub picture: Option<Handle>,
    pub result: String,
    pub players: String,
    pub rules: String,
    pub date: String,
}

impl Entry {
    pub fn read(file: &Path, written: SystemTime, density: f32) -> Self {
        let seconds =
            written.duration_since(UNIX_EPOCH).ok().and_then(|it| it.as_secs().try_into().ok());
        let date = seconds.and_then(|seconds| DateTime::from_timestamp(seconds, 0));
        let date =
            date.map(|date| date.with_timezone(&Local).format("%-d %b %Y at %H:%M").to_string());
        let unread = Self {
            file: file.to_owned(),
            picture: None,
            result: "Can't be read".to_owned(),
            players: file.file_name().unwrap_or_default().display().to_string(),
            rules: "Open it to see why".to_owned(),
            date: date.unwrap_or_default(),
        };
        let Ok(saved) = store::load(file) else { return unread };
        let (config, game) = (saved.config(), saved.game());
        let result = match saved.outcome() {
            Some(outcome) => {
                match wording::result(config, config.only_person(), outcome, saved.ending()) {
                    (result, Some(cause)) => format!("{result} ({cause})"),
                    (result, None) => result,
                }
            }
            None => "Unfinished".to_owned(),
        };
        Self {
            picture: Some(thumbnail(game, &Look::of_seats(config.seats()), PICTURE, density)),
            result,
            players: players(config),
            rules: game.rules().to_string(),
            date: format!("{}, {}", unread.date, counted(game.ply(), "move")),
            ..unread
        }
    }
}

fn players(config: &Config) -> String {
    let you = config.only_person().map(|you| &config.seats()[you.index()]);
    let name = |seat: &Seat| match seat.control() {
        Control::Human => wording::name_of(seat),
        computer => format!("{}, {}", wording::name_of(seat), wording::control_name(computer)),
    };
    let mut seats =
        config.seats().iter().filter(|&seat| !you.is_some_and(|you| std::ptr::eq(you, seat)));
    let Some(first) = you.or_else(|| seats.next()) else { return String::new() };
    let rivals: Vec<_> = seats.collect();
    let rivals = match rivals[..] {
        [rival] => name(rival),
        _ if rivals.len() <= MOST_NAMED => {
            Vec::from_iter(rivals.into_iter().map(wording::name_of)).join(", ")
        }
        _ => format!("{} others", rivals.len()),
    };
    match (you, name(first)) {
        (Some(_), name) if name != "You" => format!("{name} (you) against {rivals}"),
        (_, name) => format!("{name} against {rivals}"),
    }
}
