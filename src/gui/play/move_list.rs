//! The list of moves, and the buttons that step through them.

use iced::widget::{button, column, mouse_area, responsive, row, slider, space, text};
use iced::{Center, Element, Fill};

use super::Message;
use crate::gui::action::Action;
use crate::gui::art::Look;
use crate::gui::board::wheel_lines;
use crate::gui::parts::{faint, one_line};
use crate::gui::style;
use crate::gui::tool::Tool;
use crate::{Cell, Game};

/// About the width of a digit.
const DIGIT: f32 = 7.5;
/// With this much room, a column is called one.
const WORDY: f32 = 125.0;

/// Only the rows that fit are built: those round the move on show.
pub(super) fn view<'a>(
    game: &'a Game,
    looks: &'a [Look],
    shown: usize,
    row_height: f32,
) -> Element<'a, Message> {
    let rules = game.rules();
    let corner = rules.placement().move_to(Cell::new(rules.width() - 1, rules.height() - 1));
    let move_width = 26.0 + DIGIT * corner.to_string().len() as f32;
    let number_width = 14.0 + DIGIT * game.ply().max(10).to_string().len() as f32;
    // A line is a round, or with several pieces a turn, a turn. Gaps before the first move keep it so.
    let (line_length, lead) = match rules.stones() {
        1 => (rules.players(), game.mover_at(0).index()),
        stones => (stones, game.opening_turn().next_multiple_of(stones) - game.opening_turn()),
    };
    let list = responsive(move |room| {
        let across = (((room.width - number_width) / move_width) as usize).clamp(1, line_length);
        let (lead, has_words) = (lead % across, room.width / across as f32 >= WORDY);
        let rows = ((room.height / row_height) as usize).max(1);
        let last_page = (lead + game.ply()).div_ceil(across).saturating_sub(rows);
        let first = ((lead + shown) / across).saturating_sub(rows / 2).min(last_page) * across;
        let line = |start: usize| {
            let moves = (start..start + across)
                .map(|at| listed_move(game, looks, at.wrapping_sub(lead), shown, has_words));
            let number = faint(format!("{}.", start.saturating_sub(lead) + 1));
            let number = number.width(number_width).center();
            row![number].extend(moves).height(row_height).align_y(Center).into()
        };
        match game.ply() {
            0 => faint("No moves yet").width(Fill).center().into(),
            plies => column((first..lead + plies).step_by(across).take(rows).map(line)).into(),
        }
    });
    mouse_area(list).on_scroll(|delta| Message::Scrolled(wheel_lines(delta).y)).into()
}

fn listed_move<'a>(
    game: &Game,
    looks: &[Look],
    ply: usize,
    shown: usize,
    has_words: bool,
) -> Element<'a, Message> {
    let Some(&cell) = game.history().get(ply) else { return space().width(Fill).into() };
    let icon = looks[game.mover_at(ply).index()].icon(18);
    let mv = game.rules().placement().move_to(cell);
    let name = text(if has_words { mv.in_words() } else { mv.to_string() }).size(13);
    let content = row![icon, one_line(name)].spacing(4).align_y(Center).height(Fill);
    let button = button(content).width(Fill).padding([0, 3]).on_press(Message::Show(ply + 1));
    button.style(style::row(ply + 1 == shown)).into()
}

pub(super) fn scrubber<'a>(plies: usize, shown: usize, side: f32) -> Element<'a, Message> {
    let step = |action, is_possible| Tool::of(action, "").only_if(is_possible).square(side);
    let slider = slider(0..=plies.max(1) as u32, shown as u32, |ply| Message::Show(ply as usize));
    row![
        step(Action::First, shown > 0),
        step(Action::Back, shown > 0),
        slider.height(side).style(style::scrubber),
        step(Action::Forward, shown < plies),
        step(Action::Last, shown < plies),
    ]
    .spacing(4)
    .align_y(Center)
    .into()
}
