//! The presets, each with a picture and a sentence.

use iced::widget::image::Handle;
use iced::widget::{button, column, container, image, row, space, text};
use iced::{Center, Element, Fill, Size};

use super::Message;
use super::preview::sample;
use crate::Config;
use crate::gui::art::{Look, density, thumbnail};
use crate::gui::parts::{faint, one_line, scrolling, sideways};
use crate::gui::style::{self, Emphasis};

pub(super) const GALLERY: &str = "gallery";
/// A picture's side, and the side where there is more room.
const PICTURES: [f32; 2] = [68.0, 96.0];
const CARD_WIDTH: f32 = 256.0;
/// In a strip the picture is above the words.
const UPRIGHT: Size = Size::new(140.0, 160.0);
const SPACING: f32 = 6.0;

/// A preset's name, its title and its sentence.
const BLURBS: [(&str, &str, &str); 14] = [
    ("default", "Four in a row", "A quick game on a 6×6 rack."),
    ("classic", "Classic", "The 7×6 board that comes in the box."),
    ("tic_tac_toe", "Tic-tac-toe", "Three in a row, and over in a minute."),
    ("gomoku", "Gomoku", "Five in a row, anywhere on a 15×15 grid."),
    ("three_players", "Three players", "Block a rival, or leave it to the next player?"),
    ("four_players", "Four players", "A crowd, with room for everybody to build."),
    ("five_players_100x100", "Five players", "The big one: five in a row on 100×100."),
    ("standard_gomoku", "Standard Gomoku", "Exactly five wins, and six don't count."),
    ("renju", "Renju", "Gomoku in which Black must avoid double threes and fours."),
    ("connect6", "Connect6", "Two stones a turn, and six in a row."),
    ("misere", "Misère", "Whoever makes four in a row loses."),
    ("cylinder", "Cylinder", "A run can leave by one side, and go on from the other."),
    ("five_in_a_row", "Five in a row", "Both edge columns are full from the start."),
    ("obstacles", "Obstacles", "Rocky ground, which no run passes through."),
];

pub(super) struct Preset {
    pub config: Config,
    title: &'static str,
    sentence: &'static str,
    pictures: [Handle; 2],
}

impl Preset {
    pub fn all() -> Vec<Self> {
        let preset = |(name, title, sentence)| {
            let config = Config::preset(name).ok()?;
            let (game, looks) = (sample(&config.game()), Look::of_seats(config.seats()));
            let pictures = PICTURES.map(|side| thumbnail(&game, &looks, side, density()));
            Some(Self { config, title, sentence, pictures })
        };
        BLURBS.into_iter().filter_map(preset).collect()
    }
}

/// In columns that fill this room, or with none, in a strip that scrolls sideways.
pub(super) fn view(
    presets: &[Preset],
    chosen: Option<usize>,
    has_focus: bool,
    room: Option<Size>,
) -> Element<'_, Message> {
    let (count, spacing) = (presets.len(), SPACING - 3.0);
    let across = room.map_or(count, |room| ((room.width / CARD_WIDTH) as usize).max(1));
    let line = room.map_or(0.0, |room| room.height / count.div_ceil(across) as f32);
    let size = usize::from(line >= PICTURES[1] + 18.0);
    let side = PICTURES[size];
    let card = |index: usize| {
        let Preset { title, sentence, pictures, .. } = &presets[index];
        let (picture, title) =
            (image(&pictures[size]).width(side).height(side), one_line(text(*title).size(16)));
        let content: Element<_> = if room.is_some() {
            let words = column![title, faint(*sentence).size(12.5)].padding([0, 4]);
            row![picture, words].spacing(6).align_y(Center).into()
        } else {
            let all = column![picture, title, faint(*sentence).size(12).center()].spacing(2);
            all.width(Fill).height(UPRIGHT.height - 8.0).padding([4, 6]).align_x(Center).into()
        };
        let is_chosen = chosen == Some(index);
        let card =
            button(content).width(Fill).padding(4).clip(true).on_press(Message::Preset(index));
        let card = container(card.style(Emphasis::Flat.chosen_if(is_chosen).style())).padding(1.5);
        card.style(style::row_outline(is_chosen && has_focus))
    };
    if room.is_none() {
        let strip = row((0..count).map(|index| card(index).width(UPRIGHT.width).into()));
        return sideways(GALLERY, strip.spacing(spacing), Some(3));
    }
    let place = |index| if index < count { card(index).into() } else { space().width(Fill).into() };
    let lines = (0..count)
        .step_by(across)
        .map(|first| row((first..first + across).map(place)).spacing(spacing).into());
    scrolling(GALLERY, column(lines).spacing(spacing + 3.0))
}
