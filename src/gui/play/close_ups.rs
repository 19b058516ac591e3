//! Over a large board, what each rival has just done.

use iced::widget::{button, column, container, row, text};
use iced::{Center, Element, Fill};

use super::{Message, Play};
use crate::gui::board::CloseUp;
use crate::gui::context::Context;
use crate::gui::history::latest_of;
use crate::gui::parts::{faint, one_line};
use crate::gui::stage::Stage;
use crate::gui::style::Emphasis;
use crate::rules::PlayerId;

const MOST: usize = 6;
const NARROWEST: f32 = 76.0;
/// A narrower card has no room for a name.
const NAMED: f32 = 150.0;
const LOWEST_WINDOW: f32 = 600.0;

impl Play {
    fn rivals(&self) -> impl Iterator<Item = PlayerId> {
        self.shown().rules().player_ids().filter(|&player| Some(player) != self.session.you())
    }

    /// About what each card gets.
    fn close_up_width(&self, context: Context) -> f32 {
        let share = if context.is_narrow() { 0.95 } else { 0.66 };
        share * context.size.width / self.rivals().count() as f32
    }

    pub(super) fn has_close_ups(&self, context: Context, stage: &mut Stage<Message>) -> bool {
        let is_crowd = self.shown().rules().players() > 2 && self.rivals().count() <= MOST;
        let is_wanted = is_crowd && self.camera.is_large() && self.lines.is_none();
        let has_room =
            context.size.height >= LOWEST_WINDOW && self.close_up_width(context) >= NARROWEST;
        let is_in_the_way = self.review.is_some() || self.shows_result();
        match context.is_narrow() {
            true => is_wanted && has_room && !is_in_the_way && stage.fits(height(context)),
            false => is_wanted && has_room,
        }
    }

    pub(super) fn close_ups(&self, context: Context) -> Element<'_, Message> {
        let is_named = self.close_up_width(context) >= NAMED;
        let cards = self.rivals().map(|rival| self.close_up(rival, is_named));
        row(cards).spacing(6).height(height(context)).into()
    }

    fn close_up(&self, rival: PlayerId, is_named: bool) -> Element<'_, Message> {
        let (game, looks) = (self.shown(), self.session.looks());
        let threat = self.urgent.filter(|threat| threat.player() == rival).map(|it| it.cell());
        let (cell, is_threat) = (threat.or_else(|| latest_of(game, rival)), threat.is_some());
        let name = || one_line(text(self.name(rival)));
        let content = match cell {
            Some(cell) => {
                let mv = game.rules().placement().move_to(cell);
                let lead = match is_named {
                    true if is_threat => "can win at",
                    false if is_threat => "block",
                    _ if self.is_free() => "at",
                    true => "column",
                    false => "col",
                };
                // Two texts, because the software renderer sets up the font afresh for every space.
                let place = [lead.to_owned(), mv.to_string()]
                    .map(|word| one_line(text(word)).size(if is_named { 13 } else { 12 }).into());
                let place = row(place).spacing(3);
                let icon = looks[rival.index()].icon(if is_named { 20 } else { 18 });
                let title = row![icon, is_named.then(|| name().width(Fill)), place];
                let threatened_by = is_threat.then_some(rival);
                let title = title.spacing(4).padding([0, 2]).align_y(Center);
                column![title, CloseUp { game, looks, cell, threatened_by }].spacing(3)
            }
            None => column![
                looks[rival.index()].icon(if is_named { 64 } else { 40 }),
                name().size(if is_named { 18 } else { 13 }),
                is_named.then(|| one_line(faint(self.role(rival)))),
            ]
            .spacing(2)
            .align_x(Center),
        };
        button(container(content).center(Fill))
            .clip(true)
            .width(Fill)
            .padding(if is_named { 7 } else { 4 })
            .style(if is_threat { Emphasis::Grave } else { Emphasis::Flat }.style())
            .on_press(threat.map_or(Message::FindLatest(rival), Message::Find))
            .into()
    }
}

fn height(context: Context) -> f32 {
    if context.size.width < 600.0 { 82.0 } else { 156.0 }
}
