//! The game screen's layout: the board, and beside it the turn, the players and the buttons.

use iced::widget::{column, container, row, scrollable, text};
use iced::{Center, Element, Fill, border};

use super::app::Message;
use super::board::Board;
use super::painter::shape;
use super::play::{self, Play};
use super::style::{self, action, faint, warning};
use crate::rules::{Cell, Outcome, Placement, PlayerId};

const WIDTH: f32 = 240.0;
const LONGEST_NAME: usize = 24;

pub(super) fn board_and_panel(play: &Play) -> Element<'_, Message> {
    let board = Element::from(board(play)).map(Message::Play);
    row![board, panel(play)].spacing(16).padding(16).into()
}

fn board(play: &Play) -> Board<'_, play::Message> {
    let (game, aim) = (play.table.game(), play.aim.cell());
    let rules = game.rules();
    let is_free = rules.placement() == Placement::Free;
    let is_aiming = game.outcome().is_none() && rules.player_ids().any(|p| play.table.is_human(p));
    Board {
        game,
        seats: play.config.seats(),
        aim: is_aiming.then_some(aim.column()),
        preview: game.landing(rules.placement().move_to(aim)).ok().zip(play.person_to_move()),
        cursor: (is_aiming && is_free).then_some(aim),
        names_cells: is_free,
        on_hover: play::Message::Hovered,
        on_click: play::Message::Clicked,
    }
}

fn panel(play: &Play) -> Element<'_, Message> {
    let rules = play.config.rules();
    let is_over = play.table.game().outcome().is_some();
    let prompt = match (&play.hint, play.aim.typed()) {
        _ if is_over => text("Play again?"),
        (Some(hint), _) => warning(hint),
        (None, "") => faint(instructions(play)),
        (None, typed) => text(format!("Column {typed}_")).size(20),
    };
    let headline = text(play.status()).size(24).wrapping(text::Wrapping::WordOrGlyph);
    let players = column(rules.player_ids().map(|player| player_row(play, player)));
    let again = action(if is_over { "Play again" } else { "Start over" }, "R", is_over);
    let content = column![
        container(headline).max_height(64).clip(true),
        container(prompt).height(56),
        faint("Last move").size(12).width(Fill).align_x(iced::Right),
        scrollable(players).spacing(2).height(Fill),
        play.save_error.as_ref().map(warning),
        faint(rules.to_string()),
        again.on_press(Message::Play(play::Message::Restart)),
        action("New game", "N", false).on_press(Message::OpenSetup),
    ];
    container(content.spacing(8)).padding(16).width(WIDTH).height(Fill).style(style::card).into()
}

fn instructions(play: &Play) -> &'static str {
    let rules = play.config.rules();
    match rules.placement() {
        _ if !rules.player_ids().any(|player| play.table.is_human(player)) => "",
        Placement::Free => "Click a cell, or aim with the arrows and press Enter.",
        Placement::Gravity if rules.width() <= 9 => {
            "Click a column, press its number, or use the arrows and Enter."
        }
        Placement::Gravity => "Click a column, or type its number and press Enter. Arrows aim too.",
    }
}

fn player_row(play: &Play, player: PlayerId) -> Element<'_, Message> {
    const SIDE: f32 = 24.0;
    let (seat, game) = (play.seat(player), play.table.game());
    let color = style::seat_color(seat.color());
    // On a board this large, pieces have shapes for want of room for numbers.
    let corners = if game.rules().width().max(game.rules().height()) > 30 {
        shape(player, SIDE)
    } else {
        SIDE.into()
    };
    let piece = container(text(player.number()).size(12).color(style::ink_on(color)))
        .center(SIDE)
        .style(move |_| container::background(color).border(border::rounded(corners)));
    let name: String = seat.name().chars().take(LONGEST_NAME).collect();
    let name = container(text(name).wrapping(text::Wrapping::None)).width(Fill).clip(true);
    let latest = game
        .history()
        .iter()
        .rev()
        .take(game.rules().players())
        .find(|&&cell| game.owner(cell) == Some(player));
    let latest = latest.map(|&cell| game.rules().placement().move_to(cell).to_string());
    let far_corner = Cell::new(game.rules().width() - 1, game.rules().height() - 1);
    let move_width = 9 * game.rules().placement().move_to(far_corner).to_string().len() as u32 + 6;
    let latest = text(latest.unwrap_or_default()).size(14).width(move_width).align_x(iced::Right);
    let is_current = game.to_move() == Some(player) || game.outcome() == Some(Outcome::Won(player));
    container(
        row![piece, name, faint(seat.control().to_string()), latest].spacing(6).align_y(Center),
    )
    .padding(6)
    .style(style::row_highlight(is_current))
    .into()
}
