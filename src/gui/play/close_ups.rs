//! Over a large board, what each rival has just done.

use iced::widget::{button, column, container, row, space, text};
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
        let name = is_named.then(|| one_line(text(self.name(rival))));
        let place = cell.map(|cell| match game.rules().placement().move_to(cell) {
            mv if !is_named => mv.to_string(),
            mv if is_threat => format!("threatens {mv}"),
            mv => mv.in_words(),
        });
        let title = row![
            looks[rival.index()].icon(20),
            name,
            space().width(Fill),
            place.map(|place| one_line(text(place).size(13)))
        ];
        let picture: Element<_> = match cell {
            Some(cell) => CloseUp { game, looks, cell, is_threat }.into(),
            None => container(faint("No move yet").size(12).center()).center(Fill).into(),
        };
        button(column![title.spacing(6).padding([0, 3]).align_y(Center), picture].spacing(3))
            .width(Fill)
            .padding(if is_named { 6 } else { 3 })
            .style(if is_threat { Emphasis::Grave } else { Emphasis::Flat }.style())
            .on_press(threat.map_or(Message::FindLatest(rival), Message::Find))
            .into()
    }
}

fn height(context: Context) -> f32 {
    if context.size.width < 600.0 { 82.0 } else { 150.0 }
}
