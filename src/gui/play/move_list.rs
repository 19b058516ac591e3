//! The list of moves, and the buttons that step through them.

use iced::widget::{button, column, mouse_area, responsive, row, slider, space, text};
use iced::{Center, Element, Fill};

use super::Message;
use crate::gui::action::Action;
use crate::gui::art::{Icon, Look};
use crate::gui::board::wheel_lines;
use crate::gui::parts::{faint, list_row, one_line, tinted};
use crate::gui::style;
use crate::gui::tool::Tool;
use crate::{Cell, Game, MoveTree, Variation};

/// About the width of a digit.
const DIGIT: f32 = 7.5;
/// With this much room, a column is called one.
const WORDY: f32 = 125.0;

/// A branch's row has this many of its moves.
const BRANCH_MOVES: usize = 12;

/// A line of the list: the moves from a place in it, or a branch that leaves one of those above it.
enum Entry<'a> {
    Moves(usize),
    Branch(Variation<'a>),
}

/// Only the rows that fit are built: those round the move on show. With a tree, it has its branches
/// and marks its comments.
pub(super) fn view<'a>(
    game: &'a Game,
    tree: Option<&'a MoveTree>,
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
        let (branches, comments) =
            tree.map(|it| (it.variations_of(game), it.comments_of(game))).unwrap_or_default();
        let current = (lead + shown.saturating_sub(1)) / across;
        let last = (lead + game.ply().saturating_sub(1)) / across;
        let near = (current.saturating_sub(rows)..=last.min(current + rows)).flat_map(|row| {
            let own =
                branches.iter().filter(move |it| ((lead + it.after) / across).min(last) == row);
            [Entry::Moves(row * across)].into_iter().chain(own.copied().map(Entry::Branch))
        });
        let near = Vec::from_iter(near);
        let at = near
            .iter()
            .position(|it| matches!(it, &Entry::Moves(start) if start == current * across));
        let first =
            at.unwrap_or(0).saturating_sub((rows - 1) / 2).min(near.len().saturating_sub(rows));
        let line = |entry: &Entry| match *entry {
            Entry::Branch(branch) => branch_row(game, looks, branch, row_height),
            Entry::Moves(start) => {
                let moves = (start..start + across).map(|at| at.wrapping_sub(lead)).map(|ply| {
                    let has_comment = comments.contains_key(&ply.wrapping_add(1));
                    listed_move(game, looks, ply, shown, has_words, has_comment)
                });
                let number = faint(format!("{}.", start.saturating_sub(lead) + 1));
                let number = number.width(number_width).center();
                row![number].extend(moves).height(row_height).align_y(Center).into()
            }
        };
        match game.ply() + branches.len() {
            0 => faint("No moves yet").width(Fill).center().into(),
            _ => column(near[first..].iter().take(rows).map(line)).into(),
        }
    });
    mouse_area(list).on_scroll(|delta| Message::Scrolled(wheel_lines(delta).y)).into()
}

fn branch_row<'a>(
    game: &Game,
    looks: &[Look],
    branch: Variation,
    height: f32,
) -> Element<'a, Message> {
    let name = |&cell| game.rules().placement().move_to(cell).to_string();
    let moves = Vec::from_iter(branch.cells.iter().take(BRANCH_MOVES).map(name)).join(" ");
    let (piece, ply) = (looks[game.mover_at(branch.after).index()].icon(14), branch.after + 1);
    let words = one_line(tinted(moves, |colors| colors.accent)).size(13);
    let content =
        row![space().width(16), Icon::BRANCH.sized(14), faint(format!("{ply}.")), piece, words];
    list_row(content.spacing(4), height, false, Message::Branch { line: branch.line, ply }).into()
}

fn listed_move<'a>(
    game: &Game,
    looks: &[Look],
    ply: usize,
    shown: usize,
    has_words: bool,
    has_comment: bool,
) -> Element<'a, Message> {
    let Some(&cell) = game.history().get(ply) else { return space().width(Fill).into() };
    let icon = looks[game.mover_at(ply).index()].icon(18);
    let mv = game.rules().placement().move_to(cell);
    let name = text(if has_words { mv.in_words() } else { mv.to_string() }).size(13);
    let content = row![icon, one_line(name), has_comment.then(|| Icon::PENCIL.sized(12))]
        .spacing(4)
        .align_y(Center)
        .height(Fill);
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
